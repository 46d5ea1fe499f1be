// Shell completion. Each shell's script asks the hidden command `complete` for the candidates, and
// falls back on file names where there are none.
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "cli/command.hpp"
#include "cli/shipped_specs.hpp"
#include "model/error.hpp"
#include "model/text/names.hpp"

namespace tourney::host::cli {
namespace {

using Words = std::vector<std::string>;

const std::map<std::string, std::string_view> scripts{{"bash", R"script(_tourney() {
  local program=${1/#\~\//$HOME/}
  mapfile -t COMPREPLY < <("$program" complete -- "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _tourney tourney
)script"},
                                                      {"fish", R"script(function __tourney_complete
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    $words[1] complete -- $words[2..] "$current" 2>/dev/null
end
function __tourney_has_no_candidates
    not __tourney_complete | string length -q
end
complete -c tourney -f -a '(__tourney_complete)'
complete -c tourney -F -n __tourney_has_no_candidates
)script"},
                                                      {"zsh", R"script(#compdef tourney
_tourney() {
  local -a found=(${(f)"$(${~words[1]} complete -- "${(@)words[2,CURRENT]}" 2>/dev/null)"})
  compadd -a found || _files
}
if [[ $funcstack[1] == _tourney ]]; then _tourney; else compdef _tourney tourney; fi
)script"}};

bool begins_a_file_name(const std::string& typed) {
  const std::filesystem::path path = std::filesystem::path(".") / typed;
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator(path.parent_path(), absent)) {
    if (entry.path().native().starts_with(path.native())) return true;
  }
  return false;
}

/// What may stand in the place of the last word, which is the one being typed.
Words candidates(const Words& words) {
  Words found;
  const auto commands = listed_commands();
  if (words.size() == 1 || (words.size() == 2 && words[0] == "help")) {
    if (words.back().starts_with('-')) return {"--help", "--version"};
    for (const Command& command : commands) found.push_back(command.name);
    return found;
  }
  const auto command = std::find_if(commands.begin(), commands.end(),
                                    [&](const Command& c) { return c.name == words[0]; });
  if (command == commands.end()) return {};
  const Flag* before = command->flag(words[words.size() - 2]);
  if (before != nullptr && !before->value.empty()) return {};

  if (words.back().starts_with('-')) {
    for (const Flag& flag : command->flags) found.push_back("--" + flag.name);
    found.emplace_back("--help");
  } else if (command->words == "SHELL") {
    for (const auto& [shell, script] : scripts) found.push_back(shell);
  } else if (command->words.starts_with("SPEC") && !begins_a_file_name(words.back())) {
    for (const auto& [name, file] : shipped_specs()) found.push_back(name);
  }
  return found;
}

Status print_candidates(const Arguments& arguments) {
  for (const std::string& word : candidates(arguments.words)) {
    if (word.starts_with(arguments.words.back())) fmt::print("{}\n", word);
  }
  return done;
}

Status print_script(const Arguments& arguments) {
  const auto script = scripts.find(arguments.words[0]);
  if (script == scripts.end()) {
    throw SpecError("the shell is bash, fish or zsh, not " + shown(arguments.words[0]));
  }
  fmt::print("{}", script->second);
  return done;
}

const bool offered =
    offer({.name = "completion",
           .order = 900,
           .words = "SHELL",
           .summary = "Print the script that completes commands in bash, fish or zsh.",
           .examples = {"source <(tourney completion bash)", "tourney completion fish | source"},
           .run = print_script}) &&
    offer({.name = "complete",
           .words = "WORD...",
           .summary = "List the completions of the last word, for a shell.",
           .run = print_candidates});

}  // namespace
}  // namespace tourney::host::cli
