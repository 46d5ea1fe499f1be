#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace tourney::host {

/// Asks for moves on standard output, and reads them from standard input, which may be a script.
class MovePrompt {
 public:
  /// `help` is called when the user types `?`.
  MovePrompt(std::vector<std::string> actions, std::function<void()> help);

  /// Asks until it gets a move. None if the user quits, the input ends or a signal interrupts.
  std::optional<std::uint8_t> ask(const std::string& question);

 private:
  /// The next thing typed: a whole line that names an action, or else one word of a line.
  std::optional<std::string> next_answer();
  std::optional<std::string> read_line();
  /// The action of that name, or those that have it in another case, or those that it begins.
  [[nodiscard]] std::vector<std::uint8_t> meanings(const std::string& typed) const;

  std::vector<std::string> actions_;
  std::function<void()> help_;
  std::string unread_;
  std::deque<std::string> words_;
};

}  // namespace tourney::host
