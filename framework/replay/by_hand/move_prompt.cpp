#include "replay/by_hand/move_prompt.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <cstdio>
#include <sstream>
#include <utility>

#include "model/game.hpp"
#include "model/text/names.hpp"
#include "model/text/printable.hpp"
#include "os/interruption.hpp"

namespace tourney::host {

MovePrompt::MovePrompt(std::vector<std::string> actions, std::function<void()> help)
    : actions_(std::move(actions)), help_(std::move(help)) {}

std::optional<std::string> MovePrompt::read_line() {
  std::array<char, 4096> block{};
  while (unread_.find('\n') == std::string::npos && unread_.size() < block.size()) {
    // A read would go on after Ctrl-C, and a poll ends.
    pollfd input{STDIN_FILENO, POLLIN, 0};
    if (DeferInterrupts::interrupted()) return std::nullopt;
    if (poll(&input, 1, 100) <= 0) continue;
    const ssize_t size = read(STDIN_FILENO, block.data(), block.size());
    if (size <= 0 && unread_.empty()) return std::nullopt;
    if (size <= 0) break;
    unread_.append(block.data(), size);
  }
  // A very long line is cut at a space, if it has one.
  std::size_t end = unread_.find('\n');
  if (end == std::string::npos && unread_.size() >= block.size()) end = unread_.rfind(' ');
  const std::string line = unread_.substr(0, end);
  unread_.erase(0, line.size() + 1);
  return boost::trim_copy(line);
}

std::vector<std::uint8_t> MovePrompt::meanings(const std::string& typed) const {
  std::vector<std::uint8_t> same;
  std::vector<std::uint8_t> begun;
  for (std::size_t i = 0; i < actions_.size() && !typed.empty(); ++i) {
    const auto action = static_cast<std::uint8_t>(i);
    if (actions_[i] == typed) return {action};
    if (boost::iequals(actions_[i], typed)) same.push_back(action);
    const bool in_words = (names_cooperation(typed) && names_cooperation(actions_[i])) ||
                          (names_defection(typed) && names_defection(actions_[i]));
    if (in_words || boost::istarts_with(actions_[i], typed)) begun.push_back(action);
  }
  return same.empty() ? begun : same;
}

std::optional<std::string> MovePrompt::next_answer() {
  const bool typed_here = words_.empty() && isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0;
  if (words_.empty()) {
    const std::optional<std::string> line = read_line();
    if (!line) return std::nullopt;
    std::istringstream stream(meanings(*line).empty() ? *line : "");
    for (std::string word; stream >> word;) words_.push_back(word);
    if (words_.empty()) words_.push_back(*line);
  }
  std::string answer = std::move(words_.front());
  words_.pop_front();
  if (!typed_here) fmt::print("{}\n", printable(answer));
  return answer;
}

std::optional<std::uint8_t> MovePrompt::ask(const std::string& question) {
  const std::string choices =
      printable(actions_.size() <= 8 ? fmt::format("{}", fmt::join(actions_, "/"))
                                     : fmt::format("{} ... {}", actions_.front(), actions_.back()));
  while (true) {
    fmt::print("{} [{}]: ", printable(question), choices);
    std::fflush(stdout);
    const std::optional<std::string> answer = next_answer();
    if (!answer) fmt::print("\n");
    if (!answer) return std::nullopt;
    const std::vector<std::uint8_t> meant = meanings(*answer);
    if (meant.size() == 1) return meant.front();
    if (meant.empty() && (boost::iequals(*answer, "q") || boost::iequals(*answer, "quit"))) {
      return std::nullopt;
    }
    if (*answer == "?") {
      help_();
    } else if (!answer->empty()) {
      words_.clear();
      fmt::print("  {} {}. Type one of {}; ? shows the game, and quit stops.\n", shown(*answer),
                 meant.empty() ? "is not a move" : "could mean several moves",
                 printable(fmt::format("{}", fmt::join(actions_, ", "))));
    }
  }
}

}  // namespace tourney::host
