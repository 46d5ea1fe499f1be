#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tourney::host::cli {

enum Status { done = 0, failed = 1, bad_input = 2, disqualified = 3, interrupted = 130 };

inline constexpr std::string_view purpose =
    "plays tournaments of repeated games between strategy plugins";

struct Flag {
  std::string name;
  /// What `--help` calls its value. Empty for a switch.
  std::string value;
  std::string help;
  bool repeatable = false;

  [[nodiscard]] std::string usage() const {
    return "--" + name + (value.empty() ? "" : " ") + value;
  }
};

/// A parsed command line. Values are text, for the spec's own number parser.
struct Arguments {
  std::vector<std::string> words;
  std::map<std::string, std::vector<std::string>> flags;

  [[nodiscard]] bool has(const std::string& flag) const { return flags.contains(flag); }
  [[nodiscard]] std::vector<std::string> all(const std::string& flag) const {
    return has(flag) ? flags.at(flag) : std::vector<std::string>{};
  }
  [[nodiscard]] std::optional<std::string> value(const std::string& flag) const {
    return has(flag) ? std::optional(flags.at(flag).front()) : std::nullopt;
  }
};

struct Command {
  std::string name;
  /// Its place in `--help`, lowest first. 0 hides it.
  int order = 0;
  /// Such as "SPEC [PLAYER]" or "DIR...". The parser takes the number of words from it.
  std::string words{};
  std::string summary;
  std::vector<Flag> flags{};
  std::vector<std::string> examples{};
  /// A SpecError that escapes exits with `bad_input`, and any other exception with `failed`.
  Status (*run)(const Arguments&) = nullptr;

  [[nodiscard]] std::string usage() const {
    return "tourney " + name + (words.empty() ? "" : " ") + words + " [FLAGS]";
  }
  /// The flag that is typed so, with its dashes, or null.
  [[nodiscard]] const Flag* flag(std::string_view typed) const;
};

/// The commands that `--help` shows, in its order.
std::span<const Command> listed_commands();

/// Each command's file calls this once, to initialise a constant.
bool offer(Command command);

/// Runs the command that the arguments after the program's name ask for.
int dispatch(const std::vector<std::string>& arguments);

}  // namespace tourney::host::cli
