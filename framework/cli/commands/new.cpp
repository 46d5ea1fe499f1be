#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <map>

#include "cli/command.hpp"
#include "model/error.hpp"
#include "os/shell_word.hpp"
#include "output/output_file.hpp"
#include "plugin/outside/installations.hpp"
#include "plugin/plugins.hpp"
#include "spec/players/strategy_index.hpp"
#include "worker/discovery.hpp"

namespace tourney::host::cli {
namespace {

namespace fs = std::filesystem;

/// What the user typed to start the Python package's launcher, quoted for a shell.
constexpr const char* command_variable = "TOURNEY_COMMAND";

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
  /// The command, where there is no CMake. Null if there is nothing to build.
  const char* compiler = nullptr;
  /// For CMake's `project`.
  const char* cmake_languages = "";
};

Language language_named(const std::string& name) {
  if (name == "cpp") return {"strategy.cpp", "c++ -std=c++20", "CXX"};
  if (name == "c") return {"strategy.c", "cc", "C CXX"};
  if (name == "python") return {"strategy.py"};
  throw SpecError(fmt::format("--language is cpp, c or python, not '{}'", name));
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

  const StrategyIndex known(discover());
  while (!known.with_id(id).empty() || !known.tagged(id).empty()) id.insert(0, "my-");
  return id;
}

std::string filled(std::string_view text,
                   const std::map<std::string_view, std::string>& placeholders) {
  std::string result;
  while (!text.empty()) {
    const auto placeholder = std::find_if(placeholders.begin(), placeholders.end(),
                                          [&](const auto& b) { return text.starts_with(b.first); });
    result += placeholder != placeholders.end() ? placeholder->second : text.substr(0, 1);
    text.remove_prefix(placeholder != placeholders.end() ? placeholder->first.size() : 1);
  }
  return result;
}

bool on_path(const char* program) { return !find_program(program, {}).empty(); }

/// The commands that build a project, and that build and test it again. Nothing builds Python.
struct Steps {
  std::string build;
  std::string test;
};

Steps python_steps(const fs::path& folder) {
  const char* chosen = std::getenv("TOURNEY_PYTHON");
  std::string test =
      fmt::format("{} {}", shell_word(chosen != nullptr && *chosen != '\0' ? chosen : "python3"),
                  shell_word((folder / "strategy_test.py").native()));
  // An interpreter that started tourney has the package already.
  if (std::getenv(command_variable) == nullptr) {
    test.insert(
        0, "PYTHONPATH=" + shell_word((install_prefix() / "lib/tourney/python").native()) + " ");
  }
  return {"", test};
}

Steps compiled_steps(const fs::path& folder, const Language& language, const std::string& plugin) {
  const auto in = [&](const std::string& file) { return shell_word((folder / file).native()); };
  if (on_path("cmake") || !on_path("c++")) {
    return {
        fmt::format("cmake -S {0} -B {1} && cmake --build {1}", shell_word(folder.native()),
                    in("build")),
        fmt::format("cmake --build {0} && ctest --test-dir {0} --output-on-failure", in("build"))};
  }
  const std::string include = shell_word((install_prefix() / "include").native());
  const std::string compile = fmt::format(
      "{} -O3 -ffp-contract=off -DTOURNEY_WIDE_LOOPS -fvisibility=hidden -fPIC -shared -I {} {} -o "
      "{}",
      language.compiler, include, in(language.source), in(plugin));
  return {fmt::format("mkdir -p {} && {}", in("build"), compile),
          fmt::format("{0} && c++ -std=c++20 -I {1} {2} {3} -o {4} && {4}", compile, include,
                      in("strategy_test.cpp"), in(plugin), in("build/strategy_test"))};
}

void print_next_steps(const fs::path& folder, const Language& language, const std::string& plugin) {
  const auto in = [&](const std::string& file) { return shell_word((folder / file).native()); };
  const char* launcher = std::getenv(command_variable);
  const std::string program = launcher != nullptr ? launcher : shell_word(program_invocation_name);
  const Steps steps = language.compiler != nullptr ? compiled_steps(folder, language, plugin)
                                                   : python_steps(folder);
  fmt::print("Next:\n");
  if (!steps.build.empty()) fmt::print("  {}\n", steps.build);
  fmt::print("  {} run {}\n\n", program, in("tournament.yaml"));
  fmt::print("After each change to {}:\n  {}\n", in(language.source), steps.test);
  fmt::print("  {} check {}\n", program, in(plugin));
}

Status create(const Arguments& arguments) {
  const std::string name = arguments.value("language").value_or("cpp");
  const Language language = language_named(name);
  const bool compiled = language.compiler != nullptr;
  const fs::path folder = arguments.words[0];
  if (folder.empty() || (fs::exists(folder) && !fs::is_directory(folder))) {
    throw SpecError(fmt::format("'{}' cannot be a folder; choose another name", folder.string()));
  }

  std::map<fs::path, const char*> files;
  for (const auto& [path, text] : templates) {
    const std::string group = fs::path(path).parent_path();
    if (group != name && group != "all" && !(compiled && group == "compiled")) continue;
    const fs::path file = folder / fs::path(path).filename();
    if (fs::exists(fs::symlink_status(file))) {
      throw SpecError(fmt::format("{} already exists; choose another name", file.string()));
    }
    files.emplace(file, text);
  }

  fs::create_directories(folder);
  const std::string id = id_for(fs::canonical(folder));
  const std::string plugin = compiled ? fmt::format("build/{}.so", id) : language.source;
  for (const auto& [file, text] : files) {
    OutputFile out(file);
    out.write(filled(text, {{"@id@", id},
                            {"@plugin@", plugin},
                            {"@source@", language.source},
                            {"@languages@", language.cmake_languages},
                            {"@prefix@", install_prefix()}}));
    out.commit();
  }
  fmt::print("Wrote the strategy {}, a test and a tournament to {}.\n\n", id,
             shell_word(folder.native()));
  print_next_steps(folder, language, plugin);
  return done;
}

const bool offered = offer({
    .name = "new",
    .order = 80,
    .words = "NAME",
    .summary = "Create the folder NAME, with a working strategy for you to edit.",
    .flags = {{"language", "LANGUAGE", "cpp (the default), c or python."}},
    .examples = {"tourney new my-idea", "tourney new my-idea --language python"},
    .run = create,
});

}  // namespace
}  // namespace tourney::host::cli
