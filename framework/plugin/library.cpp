#include "plugin/library.hpp"

#include <dlfcn.h>
#include <elf.h>
#include <fmt/format.h>

#include <boost/dll/runtime_symbol_info.hpp>
#include <boost/dll/shared_library.hpp>
#include <cfenv>
#include <cstring>
#include <fstream>
#include <span>

#include "match/abi_size.hpp"
#include "match/guard_signals.hpp"
#include "model/error.hpp"
#include "model/text/names.hpp"
#include "plugin/wrapping.hpp"

namespace tourney::host {
namespace {

std::string text_of(const char* text) { return text != nullptr ? text : ""; }

ParameterInfo describe(const tourney_parameter& p) {
  return {text_of(p.name),
          text_of(p.help),
          p.type,
          (p.flags & TOURNEY_REQUIRED) != 0,
          {p.fallback.integer, p.fallback.real, text_of(p.fallback.text)},
          p.minimum,
          p.maximum,
          words_of(text_of(p.choices)),
          (p.flags & TOURNEY_OMIT_DEFAULT) != 0};
}

Elf64_Ehdr header_of(const std::filesystem::path& file) {
  Elf64_Ehdr header{};
  std::ifstream(file, std::ios::binary).read(reinterpret_cast<char*>(&header), sizeof header);
  return header;
}

/// Why the file cannot be loaded, where dlopen would crash or give a misleading reason. Else empty.
std::string defect_of(const std::filesystem::path& file) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(file, error);
  if (error) return error.message();
  const Elf64_Ehdr header = header_of(file);
  if (std::memcmp(header.e_ident, ELFMAG, std::min<std::size_t>(size, SELFMAG)) != 0) {
    return "this is not a shared library for Linux; a plugin must be compiled to a .so file";
  }
  static const Elf64_Ehdr own = header_of("/proc/self/exe");
  if (size >= sizeof header &&
      (header.e_ident[EI_CLASS] != own.e_ident[EI_CLASS] || header.e_machine != own.e_machine)) {
    return "it was built for another processor architecture; build it again on this machine";
  }
  // The table of sections ends the file.
  if (size < std::max(sizeof header, header.e_shoff + header.e_shnum * header.e_shentsize)) {
    return fmt::format("the library is truncated at {} bytes; build or copy it again", size);
  }
  return "";
}

constexpr std::uint32_t known_needs = TOURNEY_NEEDS_TWO_PLAYERS | TOURNEY_NEEDS_TWO_ACTIONS |
                                      TOURNEY_NEEDS_SAME_ACTIONS | TOURNEY_NEEDS_OPPONENT_PAYOFFS;
constexpr std::uint32_t known_flags = TOURNEY_REQUIRED | TOURNEY_PER_LANE | TOURNEY_OMIT_DEFAULT;
constexpr std::uint32_t last_known_type = TOURNEY_BIG_INTEGER;

/// In this function and the next, `owner` names the plugin and the part of it that is at fault.
void check_size(const auto& given, const char* type, const std::string& owner) {
  if (!is_too_short(given)) return;
  throw SpecError(fmt::format(
      "{0} has a `size` of {1}, and a {2} has at least {3} bytes; set `size` to sizeof({2})", owner,
      given.size, type, released_size(given)));
}

[[noreturn]] void refuse_unknown(const std::string& owner, const char* member,
                                 std::uint32_t value) {
  throw SpecError(
      fmt::format("{} has the value {} in `{}`, which this tourney does not know; use a newer "
                  "tourney, or build the plugin again with this one's headers",
                  owner, value, member));
}

}  // namespace

void check_strategy(const tourney_strategy& strategy, const std::string& plugin) {
  check_size(strategy, "tourney_strategy", plugin + ": a strategy");
  const std::string id = text_of(strategy.id);
  if (const std::uint32_t unknown = strategy.needs & ~known_needs)
    refuse_unknown(fmt::format("{}: the strategy '{}'", plugin, id), "needs", unknown);
  for (const tourney_parameter* p : std::span(strategy.parameters, strategy.parameter_count)) {
    check_size(*p, "tourney_parameter", fmt::format("{}: a parameter of '{}'", plugin, id));
    const auto owner = fmt::format("{}: the parameter '{}' of '{}'", plugin, text_of(p->name), id);
    if (const std::uint32_t unknown = p->flags & ~known_flags)
      refuse_unknown(owner, "flags", unknown);
    if (p->type > last_known_type) refuse_unknown(owner, "type", p->type);
  }
}

void check_library_file(const std::filesystem::path& file, const std::string& name) {
  if (const std::string defect = defect_of(file); !defect.empty())
    throw SpecError(name + ": " + defect);
}

std::shared_ptr<void> open_library(const std::string& path, const std::string& name) {
  namespace mode = boost::dll::load_mode;
  // A library linked with -ffast-math turns on flush-to-zero as it loads.
  std::fenv_t arithmetic;
  std::fegetenv(&arithmetic);
  std::error_code error;
  const auto library = std::make_shared<boost::dll::shared_library>();
  library->load(path, error, mode::rtld_now | mode::rtld_local);
  std::fesetenv(&arithmetic);
  if (!error) return {library, library->native()};
  std::string cause = text_of(dlerror());
  if (cause.starts_with(path + ": ")) cause.erase(0, path.size() + 2);
  throw SpecError(name + ": " + cause);
}

const tourney_library& load_library(const std::filesystem::path& file, std::string name) {
  if (name.empty()) name = file;
  check_library_file(file, name);
  // Never destroyed, since the strategies may be in use until the process ends.
  static auto* const loaded = new std::vector<std::shared_ptr<void>>;
  return strategies_of(loaded->emplace_back(open_library(absolute(file), name)).get(), name);
}

const tourney_library& strategies_of(void* handle, const std::string& name) {
  const auto refuse = [&](const std::string& cause) { return SpecError(name + ": " + cause); };
  auto* const entry = reinterpret_cast<tourney_entry_function*>(dlsym(handle, TOURNEY_ENTRY_NAME));
  if (entry == nullptr) throw refuse("this library is not a tourney plugin");
  const tourney_library* offered = entry();
  if (offered == nullptr) throw refuse("this plugin offers no strategies");
  if (TOURNEY_HAS(tourney_library, offered, abi_version) &&
      offered->abi_version != TOURNEY_ABI_VERSION) {
    throw refuse(
        fmt::format("it was built for ABI version {}, and this tourney has version {}; build it "
                    "again with this tourney's headers",
                    offered->abi_version, TOURNEY_ABI_VERSION));
  }
  check_size(*offered, "tourney_library", name + ": its list of strategies");
  for (const tourney_strategy* strategy : strategies_in(*offered)) check_strategy(*strategy, name);
  return *offered;
}

std::vector<StrategyInfo> describe(const tourney_library& library) {
  std::vector<StrategyInfo> infos;
  for (const tourney_strategy* given : strategies_in(library)) {
    const tourney_strategy s = known_members(*given);
    StrategyInfo& info = infos.emplace_back();
    info.id = text_of(s.id);
    info.summary = text_of(s.summary);
    info.source = text_of(s.source);
    info.tags = words_of(text_of(s.tags));
    info.aliases = words_of(text_of(s.aliases));
    info.needs = s.needs;
    if (extension_of(*given, SlowMoveRequest::id) != nullptr) {
      info.needs |= StrategyInfo::needs_slow_calls;
    }
    for (const tourney_parameter* parameter : std::span(s.parameters, s.parameter_count)) {
      info.parameters.push_back(describe(known_members(*parameter)));
    }
  }
  return infos;
}

const std::filesystem::path& program_file() {
  static const std::filesystem::path file = boost::dll::program_location();
  return file;
}

}  // namespace tourney::host
