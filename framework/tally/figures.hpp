#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "model/rules.hpp"
#include "tally/tally.hpp"

namespace tourney::host {

/// A mean with its standard error over repetitions: 0 where the figure cannot vary, and none for
/// one repetition of a random pairing. The mean is NaN where there was nothing to average.
struct Estimate {
  double mean = 0;
  std::optional<double> se;
  /// The matches behind it. Few may last until a late point of a curve.
  std::uint64_t matches = 0;
  /// The part of the squared error that allows for rare outcomes (rare_outcomes.hpp).
  double allowance = 0;
};

/// What is averaged over rounds. The last two apply only if the game has cooperation.
enum class Measure { payoff, opponent_payoff, margin, relative, cooperation, mutual_cooperation };

/// The rounds of each match over which a measure is averaged.
struct Window {
  enum class Kind { whole, last, point } kind = Kind::whole;
  std::size_t point = 0;

  static Window whole() { return {}; }
  static Window last() { return {Kind::last}; }
  static Window curve(std::size_t point) { return {Kind::point, point}; }
};

/// A set of seats, one bit each. A figure for several is the mean of theirs, as in self-play.
using Seats = std::uint32_t;

struct EventCounts;

/// A tally, which must outlive it and stay as it is. In a sparse game it remembers which counts are
/// not zero, so keep one to read many figures.
class TallyView {
 public:
  TallyView(const Tally& tally) : tally_(&tally) {}
  const Tally* operator->() const { return tally_; }

 private:
  friend class Figures;
  struct Scanned {
    std::vector<std::uint32_t> occurred;
    /// Of a window's counts, once they are needed: the total of each feature.
    std::vector<Count> features;
  };
  const Tally* tally_;
  /// By where the counts start.
  mutable std::map<const Count*, Scanned> scanned_;
};

/// Reads the tallies of matches under these rules, in one thread. Make one a tournament, not one a
/// pairing.
class Figures {
 public:
  explicit Figures(const Rules& rules);

  /// Throws DamagedData if a tally from a file does not fit the rules.
  void validate(const Tally& tally) const;

  [[nodiscard]] std::uint64_t repetitions(const TallyView& tally) const;
  [[nodiscard]] Count rounds(const TallyView& tally, Window window = {}) const;
  /// Whether any of its matches drew a random number.
  [[nodiscard]] bool random(const TallyView& tally) const;

  /// A total over all repetitions, divided by their rounds.
  [[nodiscard]] double mean(const TallyView& tally, Seats seats, Measure measure,
                            Window window = {}) const;
  [[nodiscard]] Estimate estimate(const TallyView& tally, Seats seats, Measure measure,
                                  Window window = {}) const;
  /// The share of rounds that were played in a state of the game.
  [[nodiscard]] Estimate state_share(const TallyView& tally, std::size_t state,
                                     Window window = {}) const;
  /// The share of repetitions that met `until_stable`, or NaN without it.
  [[nodiscard]] double stable(const TallyView& tally) const;
  /// The share of matches in which the seat earned more than every other.
  [[nodiscard]] Estimate wins(const TallyView& tally, Seats seats) const;

  /// Rounds in the window by event. By outcome: matches that began with it, and that ended in it.
  /// A match ends in an outcome that fills three quarters or more of its final window.
  [[nodiscard]] std::span<const Count> outcomes(const TallyView& tally, Window window = {}) const;
  [[nodiscard]] std::span<const Count> first_outcomes(const TallyView& tally) const;
  [[nodiscard]] std::span<const Count> endings(const TallyView& tally) const;
  /// For any of those three: in order, the indices of all the counts that may not be zero.
  [[nodiscard]] std::span<const std::uint32_t> occurred(const TallyView& tally,
                                                        std::span<const Count> counts) const;
  [[nodiscard]] Count total(const TallyView& tally, std::span<const Count> counts) const;
  /// Over the matches that ended in an outcome, the mean round (from 1) at which it took over:
  /// the start of its first run of ten rounds after the last such run of any other outcome.
  [[nodiscard]] double settle_round(const TallyView& tally) const;

  /// In a game of two with cooperation, and otherwise NaN: how often the seat cooperated in the
  /// round after an outcome, numbered from its own side, and the share of matches in which it
  /// cooperated at least as often as its opponent.
  [[nodiscard]] double cooperation_after(const TallyView& tally, Seats seats,
                                         std::size_t seen) const;
  [[nodiscard]] double good_partner(const TallyView& tally, Seats seats) const;

  /// The last round (from 1) of each point of a curve. A point averages the rounds since the one
  /// before, and probes are read after its last. Empty unless curves or probes are recorded.
  [[nodiscard]] const std::vector<std::uint64_t>& points() const;

 private:
  struct Tables;
  [[nodiscard]] EventCounts counts(const TallyView& tally, Window window) const;

  std::shared_ptr<const Tables> tables_;
};

}  // namespace tourney::host
