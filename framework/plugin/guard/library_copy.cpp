#include "plugin/guard/library_copy.hpp"

#include <dlfcn.h>
#include <link.h>
#include <unistd.h>

#include <array>
#include <cfenv>
#include <cstdlib>
#include <map>
#include <span>

#include "os/files.hpp"
#include "plugin/guard/outside_calls.hpp"
#include "plugin/library.hpp"

extern "C" void* __tls_get_addr(std::array<std::size_t, 2>* module_and_offset);
// The C++ runtime's own functions, which libc++ declares in no header.
int acquire_guard(void* guard) asm("__cxa_guard_acquire");
void release_guard(void* guard) asm("__cxa_guard_release");

namespace tourney::host {
namespace {

/// A path to the descriptor that no earlier copy had. The loader knows a library by its path, and
/// does not always unload one.
std::string unused_path(int descriptor) {
  static std::uint64_t copies = 0;
  std::string path = "/proc/self/fd/";
  for (std::uint64_t bits = ++copies; bits != 0; bits /= 2) path += bits % 2 == 1 ? "./" : "/";
  return path + std::to_string(descriptor);
}

}  // namespace

/// Stand-ins for the functions by which a plugin initialises its static variables.
struct LibraryCopy::Hooks {
  static bool recording() { return running != nullptr && running->initialising_ > 0; }
  static void* added(void* block, std::size_t bytes) {
    if (recording() && block != nullptr) running->memory.add_block(block, bytes);
    return block;
  }
  static void* dropped(void* block) {
    if (recording()) running->memory.drop_block(block);
    return block;
  }

  static void* new_object(std::size_t bytes) { return added(::operator new(bytes), bytes); }
  static void* new_array(std::size_t bytes) { return added(::operator new[](bytes), bytes); }
  static void* allocate(std::size_t bytes) { return added(std::malloc(bytes), bytes); }
  static void* allocate_zeros(std::size_t count, std::size_t each) {
    return added(std::calloc(count, each), count * each);
  }
  static void* reallocate(void* block, std::size_t bytes) {
    return added(std::realloc(dropped(block), bytes), bytes);
  }
  static void delete_object(void* block) { ::operator delete(dropped(block)); }
  static void delete_array(void* block) { ::operator delete[](dropped(block)); }
  static void release(void* block) { std::free(dropped(block)); }

  static int begin_static(void* guard) {
    if (running != nullptr && running->initialising_ == 0) running->memory.changed();
    const int first_use = acquire_guard(guard);
    if (running != nullptr) running->initialising_ += first_use;
    return first_use;
  }
  static void end_static(void* guard) {
    release_guard(guard);
    if (running == nullptr || --running->initialising_ > 0) return;
    running->initialised_late = true;
    running->memory.take_snapshot();
    if (running->after_late_initialisation) running->after_late_initialisation();
  }

  static void* replacement(std::string_view symbol) {
    const auto address = [](auto* function) { return reinterpret_cast<void*>(function); };
    static const std::map<std::string_view, void*> hooks{
        {"_Znwm", address(new_object)},
        {"_Znam", address(new_array)},
        {"_ZdlPv", address(delete_object)},
        {"_ZdlPvm", address(delete_object)},
        {"_ZdaPv", address(delete_array)},
        {"_ZdaPvm", address(delete_array)},
        {"malloc", address(allocate)},
        {"calloc", address(allocate_zeros)},
        {"realloc", address(reallocate)},
        {"free", address(release)},
        {"__cxa_guard_acquire", address(begin_static)},
        {"__cxa_guard_release", address(end_static)}};
    const auto found = hooks.find(symbol);
    return found != hooks.end() ? found->second : outside_call_replacement(symbol);
  }
};

LibraryCopy::LibraryCopy(const LibraryImage& image, bool watched) {
  handle_ = open_library(unused_path(file_in_memory(image.bytes).number()), image.name);
  link_map* map = nullptr;
  dlinfo(handle_.get(), RTLD_DI_LINKMAP, &map);
  char* const base = reinterpret_cast<char*>(map->l_addr);

  if (watched) {
    for (const auto& [place, symbol] : image.imports) {
      if (void* hook = Hooks::replacement(symbol)) *reinterpret_cast<void**>(base + place) = hook;
    }
    for (const auto& [start, bytes] : image.variables) memory.add_variables(base + start, bytes);
    if (image.thread_local_bytes > 0) {
      std::array<std::size_t, 2> start{};
      dlinfo(handle_.get(), RTLD_DI_TLS_MODID, start.data());
      memory.add_variables(__tls_get_addr(&start), image.thread_local_bytes);
    }
  }

  // A library linked with -ffast-math turns on flush-to-zero in an initialiser.
  std::fenv_t arithmetic;
  std::fegetenv(&arithmetic);
  running = this;
  initialising_ = 1;
  const std::shared_ptr<void> reset(nullptr, [](void*) { running = nullptr; });
  using Initialiser = void (*)(int, char**, char**);
  const auto [first, bytes] = image.initialisers;
  for (const Initialiser run :
       std::span(reinterpret_cast<Initialiser*>(base + first), bytes / sizeof(Initialiser))) {
    run(0, environ, environ);
  }
  library_ = &strategies_of(handle_.get(), image.name);
  initialising_ = 0;
  std::fesetenv(&arithmetic);
  memory.take_snapshot();
}

}  // namespace tourney::host
