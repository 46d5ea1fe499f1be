#include <fmt/format.h>

#include "cli/command.hpp"
#include "cli/shipped_specs.hpp"
#include "model/text/names.hpp"
#include "os/files.hpp"
#include "spec/yaml/yaml.hpp"

namespace tourney::host::cli {
namespace {

/// A shipped spec begins with a comment, whose first sentence says what the spec is for.
std::string first_sentence(const std::filesystem::path& file) {
  std::string sentence;
  for (const std::string& word : words_of(opening_comment(read_file(file)))) {
    sentence += word + ' ';
    if (word.ends_with('?') || word.ends_with('.')) break;
  }
  return sentence;
}

Status list_specs(const Arguments& /*arguments*/) {
  for (const auto& [name, file] : shipped_specs()) {
    fmt::print("{}\n", name);
    for (const std::string& line : wrapped(first_sentence(file), 76)) fmt::print("    {}\n", line);
  }
  fmt::print(
      "\nGive a name in place of a file, as in `tourney run cjal-vs-classics`.\nThe files are in "
      "{}.\n",
      (shared_folder() / "tournaments").string());
  return done;
}

const bool offered = offer({
    .name = "specs",
    .order = 21,
    .summary = "List the specs that come with tourney. Commands take them by name.",
    .examples = {"tourney specs"},
    .run = list_specs,
});

}  // namespace
}  // namespace tourney::host::cli
