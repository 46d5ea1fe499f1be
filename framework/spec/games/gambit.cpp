#include "spec/games/gambit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "model/limits.hpp"
#include "model/text/names.hpp"
#include "model/text/number.hpp"
#include "spec/yaml/field.hpp"

namespace tourney::host {
namespace {

using Nodes = std::vector<NodePtr>;

/// Reads braces, quoted texts and words. A comma only separates them.
class Scanner {
 public:
  Scanner(std::string_view bytes, SpecLocation start) : rest_(bytes), location_(std::move(start)) {
    if (rest_.starts_with(byte_order_mark)) rest_.remove_prefix(byte_order_mark.size());
    skip_space();
  }

  [[nodiscard]] const SpecLocation& location() const { return location_; }
  [[nodiscard]] bool ended() const { return rest_.empty(); }
  [[nodiscard]] bool at(char mark) const { return rest_.starts_with(mark); }

  bool take(char brace) {
    if (!at(brace)) return false;
    advance(1);
    return true;
  }
  void expect(char brace, std::string_view purpose) {
    if (!take(brace)) throw unexpected(fmt::format("a {} to {}", brace, purpose));
  }

  NodePtr word(std::string_view wanted) {
    const std::size_t size = std::min(rest_.find_first_of(" \t\r\n,{}\""), rest_.size());
    if (size == 0) throw unexpected(wanted);
    NodePtr node = Node::scalar(std::string(rest_.substr(0, size)), location_);
    advance(size);
    return node;
  }

  NodePtr quoted(std::string_view wanted) {
    if (!at('"')) throw unexpected(fmt::format("{} in quotes", wanted));
    std::string text;
    std::size_t end = 1;
    for (; end < rest_.size() && rest_[end] != '"'; ++end) {
      if (rest_.substr(end, 2) == "\\\"" || rest_.substr(end, 2) == "\\\\") ++end;
      text += rest_[end];
    }
    if (end == rest_.size()) throw location_.error("a quote is never closed");
    NodePtr node = Node::scalar(std::move(text), location_);
    advance(end + 1);
    return node;
  }

  [[nodiscard]] SpecError unexpected(std::string_view wanted) const {
    const std::string_view line = rest_.substr(0, rest_.find_first_of("\r\n"));
    return location_.error(fmt::format("expected {}, and found {}", wanted,
                                       ended() ? "the end of the file" : shown(line)));
  }

 private:
  void pass(std::size_t size) {
    const std::string_view passed = rest_.substr(0, size);
    rest_.remove_prefix(passed.size());
    if (!ended())
      location_.line += static_cast<int>(std::count(passed.begin(), passed.end(), '\n'));
  }
  void skip_space() { pass(rest_.find_first_not_of(" \t\r\n,")); }
  void advance(std::size_t size) {
    pass(size);
    skip_space();
  }

  std::string_view rest_;
  SpecLocation location_;
};

/// The quoted texts up to a closing brace.
Nodes read_names(Scanner& in, std::string_view what, std::size_t most) {
  Nodes names;
  while (!in.take('}')) {
    if (names.size() == most) {
      throw in.location().error(fmt::format("{} passes the limit of {}", what, most));
    }
    names.push_back(in.quoted(what));
  }
  return names;
}

/// A player's strategies, given by name or by count. They are numbered from 1 unless each has a
/// name of its own, which Gambit does not require.
NodePtr read_strategies(Scanner& in) {
  const SpecLocation location = in.location();
  Nodes names;
  if (in.take('{')) {
    names = read_names(in, "a strategy's name", limits::actions);
  } else {
    const Field count(in.word("each player's strategies"), "a player's count of strategies");
    names.assign(count.whole(2, limits::actions), Node::scalar("", location));
  }
  std::set<std::string> distinct;
  for (const NodePtr& name : names) {
    name->require_utf8();
    if (name->text.find_first_not_of(' ') != std::string::npos) distinct.insert(name->text);
  }
  for (std::size_t i = 0; distinct.size() < names.size() && i < names.size(); ++i) {
    names[i] = Node::scalar(std::to_string(i + 1), location);
  }
  if (names.size() < 2) throw location.error("each player needs at least 2 strategies");
  return Node::list(std::move(names), location);
}

/// The rest of the file, which must be exactly `count` words.
Nodes read_words(Scanner& in, std::size_t count, std::string_view what) {
  const std::string needed = fmt::format("the game needs {} {}", grouped(count), what);
  Nodes words;
  while (words.size() < count && !in.ended()) words.push_back(in.word("a number"));
  if (words.size() < count) {
    throw in.location().error(
        fmt::format("{}, and the file has {}", needed, grouped(words.size())));
  }
  if (!in.ended()) {
    throw in.location().error(needed + ", and the file has more; a number takes no comma or space");
  }
  return words;
}

/// The outcome form, after its first brace: a list of outcomes, then the number of one for each
/// joint action. Outcome 0 pays nothing. It returns what the payoff form would have.
Nodes read_outcomes(Scanner& in, std::size_t players, std::size_t joint_actions) {
  Nodes outcomes(players, Node::scalar("0", in.location()));
  while (!in.take('}')) {
    if (outcomes.size() > limits::outcomes * limits::seats) {
      throw in.location().error("there are more outcomes than the largest game has");
    }
    in.expect('{', "open an outcome");
    in.quoted("the outcome's name");
    for (std::size_t player = 0; player < players; ++player) {
      outcomes.push_back(in.word("a payoff for each player"));
    }
    in.expect('}', "close the outcome, after a payoff for each player");
  }
  Nodes payoffs;
  for (const NodePtr& word : read_words(in, joint_actions, "outcome numbers")) {
    const auto number = Field(word, "an outcome's number").whole(0, outcomes.size() / players - 1);
    const auto first = outcomes.begin() + static_cast<std::ptrdiff_t>(number * players);
    payoffs.insert(payoffs.end(), first, first + static_cast<std::ptrdiff_t>(players));
  }
  return payoffs;
}

/// The part of a player's matrix that starts at `first`, where the players before `player` have
/// chosen. In the file, the first player's strategy changes fastest.
NodePtr matrix(const Nodes& payoffs, const Nodes& strategies, std::size_t player, std::size_t first,
               std::size_t stride) {
  if (player == strategies.size()) return payoffs[first];
  const std::size_t count = strategies[player]->values.size();
  Nodes items;
  for (std::size_t i = 0; i < count; ++i) {
    items.push_back(matrix(payoffs, strategies, player + 1, first + i * stride, stride * count));
  }
  return Node::list(std::move(items), payoffs[first]->location);
}

}  // namespace

NodePtr parse_gambit(const std::string& bytes, const SpecLocation& start) {
  Scanner in(bytes, start);
  const auto header = [&] { return in.word("NFG 1 R")->text; };
  if (header() != "NFG" || header() != "1" || header().find_first_not_of("RD") != bytes.npos) {
    throw start.error("a Gambit game in normal form is UTF-8 text that starts with NFG 1 R");
  }
  in.quoted("the game's title");
  in.expect('{', "open the list of players");
  const std::size_t players = read_names(in, "a player's name", limits::seats).size();
  if (players < 2) throw start.error("a game needs at least 2 players");

  in.expect('{', "open the list of strategies");
  Nodes strategies;
  std::size_t joint_actions = 1;
  while (strategies.size() < players) {
    joint_actions *= strategies.emplace_back(read_strategies(in))->values.size();
    if (joint_actions > limits::outcomes) {
      throw in.location().error(
          fmt::format("the game passes the limit of {} joint actions", grouped(limits::outcomes)));
    }
  }
  in.expect('}', fmt::format("close the strategies of the {} players", players));
  if (in.at('"')) in.quoted("a comment");

  const Nodes payoffs = in.take('{') ? read_outcomes(in, players, joint_actions)
                                     : read_words(in, players * joint_actions, "payoffs");
  Nodes matrices;
  for (std::size_t player = 0; player < players; ++player) {
    matrices.push_back(matrix(payoffs, strategies, 0, player, players));
  }
  return Node::empty_map(start)
      ->with("actions", Node::list(strategies, start))
      ->with("matrices", Node::list(matrices, start));
}

}  // namespace tourney::host
