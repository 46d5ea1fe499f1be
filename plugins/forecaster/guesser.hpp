#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <tourney/strategy.hpp>
#include <vector>

#include "forecaster/replies.hpp"

namespace forecaster {

/// Finds patterns in the history, and makes from each some guesses at the others' next joint move.
///
/// A pattern says what both sides will do next. It gives the plain guess, and guesses for others
/// who have seen the same pattern and think one, two or three steps ahead of it.
class Guesser {
 public:
  static constexpr int no_guess = -1;
  static int count();
  static std::uint64_t footprint(const tourney::Setup& setup);

  explicit Guesser(const tourney::Setup& setup);

  /// Fills `guesses` for a round in this state.
  void guess(int state, const Replies& replies, std::vector<int>& guesses);
  /// Counts the round that was last guessed at.
  void learn(const tourney::Round& last);
  void add_to_history(const tourney::Round& last);
  void clear_history();
  void learned(tourney::Archive& archive);

 private:
  /// The three ways to read a history: by its own moves, by the others', and by both.
  enum View { own, others, both, views };

  /// How often each side made each move after the last `order` rounds of one view.
  struct Counts {
    View view;
    int order;
    /// What is left of the earlier counts when a context recurs.
    float retained;
    /// Whether there are more contexts than rows, so that some share a row.
    bool hashed;
    std::uint64_t rows;
    /// [row]: its own moves, then the others'.
    std::vector<float> cells{};
    std::uint64_t row = 0;
  };

  /// The recent rounds in one view.
  struct History {
    std::vector<std::uint16_t> rounds;
    /// [round]: for how many rounds the history up to there agrees with the history up to now.
    std::vector<std::uint16_t> agreement;
    /// The round after the latest of the longest agreements, or `no_guess`.
    int sequel = no_guess;

    void add(int symbol);
  };

  static std::vector<Counts> empty_counts(const tourney::Setup& setup);
  [[nodiscard]] std::span<float> row_of(Counts& counts) const;

  int actions_;
  int replies_;
  std::vector<Counts> counts_;
  std::array<History, views> histories_;
};

}  // namespace forecaster
