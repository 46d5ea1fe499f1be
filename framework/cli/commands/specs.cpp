#include <fmt/format.h>

#include <fstream>
#include <sstream>

#include "cli/command.hpp"
#include "cli/shipped_specs.hpp"

namespace tourney::host::cli {
namespace {

/// A shipped spec begins with a comment, whose first sentence says what the spec is for.
std::vector<std::string> first_sentence(const std::filesystem::path& file) {
  std::vector<std::string> words;
  std::ifstream text(file);
  for (std::string line; std::getline(text, line) && line.starts_with('#');) {
    std::istringstream rest(line.substr(1));
    for (std::string word; rest >> word;) {
      words.push_back(word);
      if (word.ends_with('?') || word.ends_with('.')) return words;
    }
  }
  return words;
}

Status list_specs(const Arguments& /*arguments*/) {
  constexpr std::size_t width = 80;
  for (const auto& [name, file] : shipped_specs()) {
    fmt::print("{}", name);
    std::size_t column = width;
    for (const std::string& word : first_sentence(file)) {
      if (column + 1 + word.size() > width) {
        fmt::print("\n   ");
        column = 3;
      }
      fmt::print(" {}", word);
      column += 1 + word.size();
    }
    fmt::print("\n");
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
    .words = "",
    .summary = "List the specs that come with tourney. Commands take them by name.",
    .flags = {},
    .examples = {"tourney specs"},
    .run = list_specs,
});

}  // namespace
}  // namespace tourney::host::cli
