#include "run/reuse/pure_symbols.hpp"

#include <algorithm>
#include <initializer_list>
#include <string>

namespace tourney::host {
namespace {

/// Each also stands for its forms that end in `f` and `l`.
constexpr std::string_view mathematics =
    " acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf erfc exp exp10 exp2"
    " expm1 fabs fdim floor fma fmax fmin fmod frexp hypot ilogb ldexp lgamma llrint llround log"
    " log10 log1p log2 logb lrint lround modf nan nearbyint nextafter pow remainder rint round"
    " scalbn sin sincos sinh sqrt tan tanh tgamma trunc ";

/// Without the underscores that some begin with.
constexpr std::string_view runtime =
    " aligned_alloc calloc free malloc msync posix_memalign realloc"
    " bcmp bsearch memchr memcmp memcpy memmove memset qsort qsort_r"
    " stpcpy strcasecmp strcat strchr strcmp strcpy strcspn strdup strlen strncat strncmp strncpy"
    " strnlen strpbrk strrchr strspn strstr strtok_r"
    " abs atof atoi atol labs llabs sscanf strtod strtof strtol strtold strtoll strtoul strtoull"
    " ctype_b_loc ctype_tolower_loc ctype_toupper_loc isalnum isalpha isdigit isspace tolower "
    "toupper"
    " fflush fprintf fputc fputs fwrite printf putc putchar puts snprintf sprintf stderr stdout"
    " vfprintf vsnprintf"
    " abort assert_fail dynamic_cast errno_location gmon_start__ gxx_personality_v0"
    " libc_single_threaded stack_chk_fail stack_chk_guard tls_get_addr"
    " divti3 floattidf floatuntidf modti3 popcountdi2 powidf2 udivti3 umodti3 ";

bool lists(std::string_view words, std::string_view word) {
  return words.find(" " + std::string(word) + " ") != std::string_view::npos;
}

bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> prefixes) {
  return std::any_of(prefixes.begin(), prefixes.end(),
                     [&](std::string_view prefix) { return text.starts_with(prefix); });
}

std::string_view without_leading(std::string_view text, const char* letters) {
  return text.substr(std::min(text.find_first_not_of(letters), text.size()));
}

bool is_pure_mangled(std::string_view symbol) {
  for (const char* outside : {"file", "fstream", "4__fs", "random_device", "chrono", "thread",
                              "3cin", "4wcin", "6localeC1EPKc", "6localeC2EPKc"}) {
    if (symbol.find(outside) != std::string_view::npos) return false;
  }
  // What is left begins with the namespace, in which `S` is std, or is `new`, `delete` or the
  // description of a built-in type.
  const std::string_view name = without_leading(symbol, "_ZNKTIV");
  return name.size() <= 2 ||
         starts_with_any(name, {"S", "10__cxxabiv1", "3hwy", "nw", "na", "dl", "da"});
}

}  // namespace

bool is_pure_symbol(std::string_view symbol) {
  if (symbol.starts_with("_Z")) return is_pure_mangled(symbol);
  if (starts_with_any(symbol, {"__cxa_", "_Unwind_", "_ITM_", "__asan_", "__ubsan_"})) return true;
  // With an old glibc, libstdc++ reads only its address, to learn whether there can be threads.
  if (symbol == "__pthread_key_create") return true;
  std::string_view name = without_leading(symbol, "_");
  // The C library's headers rename some functions, as __isoc99_sscanf and __memcpy_chk.
  if (starts_with_any(name, {"isoc99_", "isoc23_"})) name.remove_prefix(name.find('_') + 1);
  if (name.ends_with("_chk")) name = name.substr(0, name.rfind('_'));
  if (lists(runtime, name) || lists(mathematics, name)) return true;
  return (name.ends_with('f') || name.ends_with('l')) &&
         lists(mathematics, name.substr(0, name.size() - 1));
}

}  // namespace tourney::host
