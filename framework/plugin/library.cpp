#include "plugin/library.hpp"

#include <dlfcn.h>
#include <elf.h>
#include <fmt/format.h>

#include <boost/dll/runtime_symbol_info.hpp>
#include <boost/dll/shared_library.hpp>
#include <cfenv>
#include <cstring>
#include <fstream>
#include <iterator>
#include <span>
#include <sstream>

#include "model/error.hpp"

namespace tourney::host {
namespace {

std::string text_of(const char* text) { return text != nullptr ? text : ""; }

std::vector<std::string> words_of(const char* text) {
  std::istringstream stream(text_of(text));
  return {std::istream_iterator<std::string>(stream), {}};
}

ParameterInfo describe(const tourney_parameter& p) {
  return {text_of(p.name),
          text_of(p.help),
          p.type,
          (p.flags & TOURNEY_REQUIRED) != 0,
          {p.fallback.integer, p.fallback.real, text_of(p.fallback.text)},
          p.minimum,
          p.maximum,
          words_of(p.choices)};
}

Elf64_Ehdr header_of(const std::filesystem::path& file) {
  Elf64_Ehdr header{};
  std::ifstream(file, std::ios::binary).read(reinterpret_cast<char*>(&header), sizeof header);
  return header;
}

/// What the loader would crash on, or give a misleading reason for. Empty if there is nothing.
std::string defect_of(const std::filesystem::path& file) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(file, error);
  if (error) return error.message();
  const Elf64_Ehdr header = header_of(file);
  if (std::memcmp(header.e_ident, ELFMAG, std::min<std::size_t>(size, SELFMAG)) != 0) {
    return "this is no shared library for Linux; a plugin must be compiled to a .so file";
  }
  const Elf64_Ehdr own = header_of("/proc/self/exe");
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

}  // namespace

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
  if (entry == nullptr) throw refuse("this library is no tourney plugin");
  const tourney_library* offered = entry();
  if (offered == nullptr) throw refuse("this plugin offers no strategies");
  if (offered->abi_version != TOURNEY_ABI_VERSION) {
    throw refuse(
        fmt::format("it was built for ABI version {}, and this tourney has version {}; build it "
                    "again with this tourney's headers",
                    offered->abi_version, TOURNEY_ABI_VERSION));
  }
  return *offered;
}

std::vector<StrategyInfo> describe(const tourney_library& library) {
  std::vector<StrategyInfo> infos;
  for (const tourney_strategy* s : std::span(library.strategies, library.strategy_count)) {
    StrategyInfo& info = infos.emplace_back();
    info.id = text_of(s->id);
    info.summary = text_of(s->summary);
    info.source = text_of(s->source);
    info.tags = words_of(s->tags);
    info.aliases = words_of(s->aliases);
    info.needs = s->needs;
    for (const tourney_parameter* parameter : std::span(s->parameters, s->parameter_count)) {
      info.parameters.push_back(describe(*parameter));
    }
  }
  return infos;
}

const std::filesystem::path& program_file() {
  static const std::filesystem::path file = boost::dll::program_location();
  return file;
}

}  // namespace tourney::host
