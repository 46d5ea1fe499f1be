#include "replay/by_hand/dialogue.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "output/game_table.hpp"
#include "output/text_table.hpp"
#include "output/wording.hpp"
#include "replay/by_hand/move_prompt.hpp"
#include "replay/sights.hpp"
#include "replay/stretch.hpp"

namespace tourney::host {
namespace {

std::string points(double payoff) { return fmt::format("{:.6g}", payoff); }

class Dialogue {
 public:
  Dialogue(HandMatch& match, const std::vector<std::string>& names)
      : match_(match),
        rules_(match.rules()),
        game_(rules_.game),
        own_(match.own_seat()),
        names_(names),
        prompt_(game_.actions[own_], [this] { print_game(); }),
        played_(game_),
        seen_scores_(game_.seats()) {}

  void play() {
    print_game();
    fmt::print(
        "Type a move, or its first letters, and press Enter. ? shows the game, and quit "
        "stops.\n\n");
    while (!match_.done()) {
      const std::optional<std::uint8_t> move =
          match_.wants_move() ? prompt_.ask(title() + ", your move") : 0;
      if (!move) break;
      if (!match_.wants_move()) fmt::print("{}\n", printable(title()));
      const std::optional<RoundReport> round = match_.step(*move);
      if (!round) break;
      print_round(*round);
    }
    print_totals();
  }

 private:
  void print_game() const {
    fmt::print("\n");
    GameTable(game_).print(stdout);
    fmt::print("You are player {} of {}.\n", own_ + 1, game_.seats());
  }

  [[nodiscard]] std::string title() const {
    std::string text =
        fmt::format("{} {}", match_.in_opening() ? "Random opening" : "Round", match_.round() + 1);
    if (!match_.in_opening() && !rules_.lengths_vary() && rules_.until_stable == 0) {
      text += fmt::format(" of {}", rules_.rounds);
    }
    if (rules_.episodes > 1) text += fmt::format(" in episode {}", match_.episode() + 1);
    if (!game_.states.empty()) text += ", state " + game_.states[match_.state()].name;
    return text;
  }

  /// The event with the others' moves as the user saw them.
  [[nodiscard]] std::size_t seen_event(const RoundReport& round) const {
    if (!game_.signals.empty()) return round.event;
    std::size_t outcome = 0;
    auto seen = seen_by(round, own_).begin();
    for (std::size_t seat = 0; seat < game_.seats(); ++seat) {
      outcome =
          outcome * game_.actions[seat].size() + (seat == own_ ? round.executed[own_] : *seen++);
    }
    return game_.event(game_.state_of(round.event), game_.shock_of(round.event), outcome);
  }

  void print_round(const RoundReport& round) {
    const std::size_t event = seen_event(round);
    std::vector<std::string> moves;
    std::vector<std::string> scores;
    for (std::size_t i = 0; i < (game_.signals.empty() ? game_.seats() : 1); ++i) {
      // The user comes first.
      const std::size_t seat = i == 0 ? own_ : i - (i <= own_ ? 1 : 0);
      const std::vector<std::string>& actions = game_.actions[seat];
      std::string move = names_[seat] + ": " + actions[game_.action_of(event, seat)];
      if (is_idle(game_, round, seat)) {
        move += " stands";
      } else if (seat == own_ && round.intended[seat] != round.executed[seat]) {
        move += fmt::format(", as noise changed your {}", actions[round.intended[seat]]);
      }
      if (!round.opening) {
        const double payoff = game_.payoffs[seat][event];
        move += fmt::format(" ({}{})", payoff >= 0 ? "+" : "", points(payoff));
        scores.push_back(points(seen_scores_[seat] += payoff));
      }
      moves.push_back(std::move(move));
    }
    if (!game_.signals.empty()) {
      moves.push_back("signal: " + game_.signals[own_].names[seen_by(round, own_)[0]]);
    }
    if (!round.opening) {
      played_.add(game_, round);
      moves.push_back(fmt::format("score: {}", fmt::join(scores, " to ")));
    }
    fmt::print("  {}\n", printable(fmt::format("{}", fmt::join(moves, "   "))));
  }

  void print_totals() const {
    fmt::print("\n{} after {}.\n", match_.done() ? "The match is over" : "Stopped",
               counted(played_.rounds, "round"));
    if (played_.rounds == 0) return;
    TextTable table({{"player", TextTable::Align::left}, {"total"}, {"per round"}});
    for (std::size_t seat = 0; seat < game_.seats(); ++seat) {
      const double total = played_.total(game_.payoffs[seat]);
      table.add({names_[seat], points(total),
                 rounded(total / static_cast<double>(played_.rounds), largest_payoff(game_))});
    }
    table.print(stdout);
    if (const std::uint64_t mistaken = played_.mistaken_rounds[own_]; mistaken > 0) {
      fmt::print("These count the true moves. You saw a move wrongly in {}.\n",
                 counted(mistaken, "round"));
    }
  }

  HandMatch& match_;
  const Rules& rules_;
  const Game& game_;
  std::size_t own_;
  const std::vector<std::string>& names_;
  MovePrompt prompt_;
  Stretch played_;
  /// [seat]: of the rounds as the user saw them.
  std::vector<double> seen_scores_;
};

}  // namespace

void play_by_hand(HandMatch& match, const std::vector<std::string>& names) {
  Dialogue(match, names).play();
}

}  // namespace tourney::host
