#include "cli/shipped_specs.hpp"

#include <fmt/format.h>

#include <string_view>
#include <vector>

#include "model/error.hpp"
#include "model/text/names.hpp"
#include "plugin/plugins.hpp"

namespace tourney::host::cli {

namespace fs = std::filesystem;

fs::path shared_folder() { return install_prefix() / "share/tourney"; }

std::map<std::string, fs::path> shipped_specs() {
  std::map<std::string, fs::path> specs;
  std::error_code absent;
  const fs::path folder = fs::canonical(shared_folder() / "tournaments", absent);
  for (const fs::path& file : fs::recursive_directory_iterator(folder, absent)) {
    if (file.extension() != ".yaml") continue;
    specs.emplace(file.lexically_relative(folder).replace_extension(), file);
  }
  return specs;
}

fs::path find_spec(const std::string& typed) {
  std::error_code unreadable;
  const fs::file_status status = fs::status(typed, unreadable);
  if (status.type() != fs::file_type::not_found && !is_directory(status)) return typed;

  const auto specs = shipped_specs();
  std::vector<std::string_view> names;
  for (const auto& [name, file] : specs) {
    if (typed == name && fs::exists(typed + ".yaml", unreadable)) {
      throw SpecError(
          fmt::format("{0} could mean your {0}.yaml or the shipped spec {1}. Give the path of one",
                      typed, file.string()));
    }
    if (typed == name || typed == "tournaments/" + name + ".yaml") return file;
    names.push_back(name);
  }
  if (is_directory(status) || fs::path(typed).has_extension()) return typed;
  throw SpecError(
      fmt::format("{} is neither a file nor a shipped spec{}\n`tourney specs` lists those.",
                  shown(typed), suggestion(typed, names)));
}

}  // namespace tourney::host::cli
