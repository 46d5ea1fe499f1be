#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "model/rules.hpp"

namespace tourney::host {

/// The most rounds that a match under these rules can last.
std::uint64_t longest_match(const Rules& rules);
/// The same for all the episodes of a repetition.
inline std::uint64_t longest_repetition(const Rules& rules) {
  return longest_match(rules) * rules.episodes;
}

/// What the cells of a tally mean. They are stored, so a change here is a new journal format.
///
/// After the counts of whole matches come the windows: the whole match, its final window, and each
/// point of the curve. A window holds how many matches reached it, its rounds by event, and the
/// sum over matches of each product of two features, from which standard errors follow exactly.
///
/// With episodes, a match here is a whole repetition. Only the first and last outcomes are counted
/// for each episode.
///
/// A feature is a whole number that is linear in a match's rounds by event. In a small game the
/// features are those counts themselves. In a large one they are the rounds, each seat's relative
/// payoff, each seat's payoff cut into digits narrow enough that no cell can overflow, and, if
/// the game has it, each seat's cooperation and everyone's.
class Layout {
 public:
  explicit Layout(const Rules& rules);

  static constexpr std::size_t matches = 0;
  static constexpr std::size_t random_matches = 1;
  static constexpr std::size_t settle_rounds = 2;
  static constexpr std::size_t first_outcomes = 3;
  [[nodiscard]] std::size_t endings() const { return first_outcomes + outcomes; }
  [[nodiscard]] std::size_t wins() const { return endings() + outcomes; }
  /// Only if `dilemma`: by seat; cooperation by [outcome before][seat]; matches by last outcome.
  [[nodiscard]] std::size_t good_partners() const { return wins() + seats; }
  [[nodiscard]] std::size_t replies() const { return good_partners() + 2; }
  [[nodiscard]] std::size_t last_outcomes() const { return replies() + 8; }

  static constexpr std::size_t whole_window = 0;
  static constexpr std::size_t final_window = 1;
  static constexpr std::size_t first_point = 2;
  [[nodiscard]] std::size_t window(std::size_t number) const {
    return (dilemma ? last_outcomes() + 4 : good_partners()) +
           number * (state_products() + (small || states == 1 ? 0 : 2 * states));
  }
  /// Where a window of a large game goes on with two cells for each state: the sums over matches of
  /// the state's rounds times themselves, and times all the rounds.
  [[nodiscard]] std::size_t state_products() const {
    return 1 + events + features * (features + 1) / 2;
  }
  /// Only with `until_stable`: the matches that met it.
  [[nodiscard]] std::size_t stable_matches() const {
    return window(first_point + (curves ? points.size() : 0));
  }
  [[nodiscard]] std::size_t cells() const { return stable_matches() + (until_stable ? 1 : 0); }

  /// The features of a large game.
  static constexpr std::size_t rounds_feature = 0;
  [[nodiscard]] static std::size_t relative_feature(std::size_t seat) { return 1 + seat; }
  [[nodiscard]] std::size_t payoff_feature(std::size_t seat, std::size_t digit) const {
    return 1 + seats + seat * digits + digit;
  }
  /// Seat `seats` stands for all at once.
  [[nodiscard]] std::size_t cooperation_feature(std::size_t seat) const {
    return payoff_feature(seats, 0) + seat;
  }

  /// [feature of a large game]: what a round adds to it, in any game. Event `events` adds nothing.
  [[nodiscard]] const std::int64_t* steps(std::size_t event) const {
    return &steps_[event * largest_steps.size()];
  }

  std::size_t seats;
  std::size_t outcomes;
  std::size_t events;
  std::size_t states;
  bool two_by_two;
  /// A game of two with cooperation.
  bool dilemma;
  bool curves;
  bool until_stable;
  /// The count of rounds, or of episodes if there are any, at which each point of a curve or probe
  /// ends.
  std::vector<std::uint64_t> points;

  bool small;
  /// Whether it is a plain game with so many outcomes that a match has few of them. Loops then keep
  /// to the events that occurred.
  bool sparse;
  std::size_t features = 0;
  unsigned digit_bits;
  std::size_t digits = 1;
  /// How many of the payoffs' units (exact_payoffs.hpp) make 1.
  long double units_in_one = 1;
  /// [feature of a large game]: the largest size of its steps.
  std::vector<std::uint64_t> largest_steps;
  /// [seat][event]: the seat's payoff less that of seat 0, rounded only once.
  std::vector<std::vector<double>> leads;

 private:
  std::vector<std::int64_t> steps_;
};

}  // namespace tourney::host
