#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <sstream>

#include "cli/command.hpp"
#include "report/output_file.hpp"
#include "run/discovery.hpp"
#include "run/shell_word.hpp"
#include "spec/error.hpp"
#include "spec/strategy_index.hpp"

namespace tourney::cli {
namespace {

namespace fs = std::filesystem;
using run::shell_word;

struct Template {
  /// Under cli/templates. Its folder is a language, `compiled` or `all`.
  const char* path;
  const char* text;
};
constexpr Template templates[] = {
#include "templates.inc"
};

struct Language {
  const char* source;
  /// For CMake's `project`, or null where there is nothing to build.
  const char* compilers;
};

Language language_named(const std::string& name) {
  if (name == "cpp") return {"strategy.cpp", "CXX"};
  if (name == "c") return {"strategy.c", "C CXX"};
  if (name == "python") return {"strategy.py", nullptr};
  throw spec::Error(fmt::format("--language is cpp, c or python, not '{}'", name));
}

/// The folder's name in lower case with hyphens, changed until no known strategy answers to it.
std::string id_for(const fs::path& folder) {
  std::string id;
  for (const unsigned char c : folder.filename().string()) {
    if (std::isalnum(c) != 0) {
      id += static_cast<char>(std::tolower(c));
    } else if (!id.empty() && id.back() != '-') {
      id += '-';
    }
  }
  if (id.ends_with('-')) id.pop_back();
  if (id.empty()) id = "my-strategy";

  const spec::StrategyIndex known(run::discover());
  while (!known.builds(id).empty() || !known.tagged(id).empty()) id.insert(0, "my-");
  return id;
}

std::string filled(std::string_view text, const std::map<std::string_view, std::string>& blanks) {
  std::string result;
  while (!text.empty()) {
    const auto blank = std::find_if(blanks.begin(), blanks.end(),
                                    [&](const auto& b) { return text.starts_with(b.first); });
    result += blank != blanks.end() ? blank->second : text.substr(0, 1);
    text.remove_prefix(blank != blanks.end() ? blank->first.size() : 1);
  }
  return result;
}

/// How to call this very program from a shell.
std::string program_word() {
  const char* variable = std::getenv("PATH");
  std::istringstream folders(variable != nullptr ? variable : "");
  std::error_code absent;
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (fs::equivalent(fs::path(folder) / "tourney", run::tourney_program(), absent))
      return "tourney";
  }
  return shell_word(run::tourney_program().native());
}

void print_next_steps(const fs::path& folder, const Language& language, const fs::path& prefix,
                      const std::string& plugin) {
  const auto in = [&](const std::string& file) { return shell_word((folder / file).native()); };
  const std::string program = program_word();
  fmt::print("Next:\n");
  if (language.compilers != nullptr) {
    fmt::print("  cmake -S {} -B {} && cmake --build {}\n", shell_word(folder.native()),
               in("build"), in("build"));
  }
  fmt::print("  {} run {}\n\nAfter each change to {}:\n", program, in("tournament.yaml"),
             in(language.source));
  if (language.compilers != nullptr) {
    fmt::print("  cmake --build {0} && ctest --test-dir {0} --output-on-failure\n", in("build"));
  } else {
    // The package is here unless pip installed it.
    const fs::path package = prefix / "lib/tourney/python";
    fmt::print("  {}python3 {}\n",
               fs::exists(package) ? "PYTHONPATH=" + shell_word(package.native()) + " " : "",
               in("strategy_test.py"));
  }
  fmt::print("  {} check {}\n", program, in(plugin));
}

Status create(const Arguments& arguments) {
  const std::string name = arguments.value("language").value_or("cpp");
  const Language language = language_named(name);
  const bool compiled = language.compilers != nullptr;
  const fs::path folder = arguments.words[0];
  if (folder.empty() || (fs::exists(folder) && !fs::is_directory(folder))) {
    throw spec::Error(fmt::format("'{}' cannot be a folder; choose another name", folder.string()));
  }

  std::map<fs::path, const char*> files;
  for (const auto& [path, text] : templates) {
    const std::string group = fs::path(path).parent_path();
    if (group != name && group != "all" && !(compiled && group == "compiled")) continue;
    const fs::path file = folder / fs::path(path).filename();
    if (fs::exists(fs::symlink_status(file))) {
      throw spec::Error(fmt::format("{} already exists; choose another name", file.string()));
    }
    files.emplace(file, text);
  }

  fs::create_directories(folder);
  const std::string id = id_for(fs::canonical(folder));
  const std::string plugin = compiled ? fmt::format("build/{}.so", id) : language.source;
  const fs::path prefix = run::tourney_program().parent_path().parent_path();
  for (const auto& [file, text] : files) {
    report::OutputFile out(file);
    out.write(filled(text, {{"@id@", id},
                            {"@plugin@", plugin},
                            {"@source@", language.source},
                            {"@languages@", compiled ? language.compilers : ""},
                            {"@prefix@", prefix}}));
    out.commit();
  }
  fmt::print("Wrote the strategy {}, a test and a tournament to {}.\n\n", id,
             shell_word(folder.native()));
  print_next_steps(folder, language, prefix, plugin);
  return done;
}

const bool offered = offer({
    .name = "new",
    .order = 80,
    .words = "NAME",
    .summary = "Start a working plugin project in the folder NAME.",
    .flags = {{"language", "LANGUAGE", "cpp (the default), c or python."}},
    .examples = {"tourney new my-idea", "tourney new my-idea --language python"},
    .run = create,
});

}  // namespace
}  // namespace tourney::cli
