#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/entrant.hpp"
#include "model/inputs.hpp"
#include "model/pairings.hpp"
#include "model/population/evolution.hpp"
#include "model/rules.hpp"

namespace tourney::host {

struct SlowSettings;
struct Training;

/// The figure behind `rank`, in the order of the words that `rank_by` takes.
enum class RankBy {
  average,
  final_window,
  relative,
  wins,
  worst_case,
  aggregate,
  nash_average,
  alpha_rank
};

/// `ratings: {alpha: 100, population: 50}`: asks for Nash averaging and alpha-rank, and gives
/// alpha-rank's strength of selection and size of population.
struct FieldRatings {
  double alpha = 100;
  std::uint32_t population = 50;
};

/// `budget: {seconds: 60, megabytes: 2048}`
struct Budget {
  /// The longest that one call into a plugin may take.
  double seconds = 60;
  /// The memory of one worker.
  std::uint64_t megabytes = 2048;
  /// The `slow` section (model/slow_settings.hpp). Null allows no call to a slow player.
  std::shared_ptr<const SlowSettings> slow{};
  /// The longest that a player which is not bundled may take over one match, or 0 for no limit.
  double match_seconds = 0;
};

/// `policies: {discount: 0.95, force: D, rounds: 25}`: how recorded policies are tested.
struct PolicyTests {
  /// Without it, each learner's own is used.
  std::optional<double> discount;
  /// The name of the forced action, or empty for the best reply.
  std::string force;
  /// The rounds of the response, the forced one included.
  std::uint32_t rounds = 25;
  /// Whether to work out the exact figures at all.
  bool exact = true;
};

/// One combination of a sweep, or the whole of a spec without one.
struct Tournament {
  /// One for each of `Spec::sweep_keys`, as the result files show it.
  std::vector<std::string> sweep_values;
  Rules rules;
  /// Whether the spec leaves the length of its matches to the default.
  bool default_rounds = false;
  /// With `precision`, the most that a pairing gets.
  std::uint64_t repetitions = 100;
  /// `precision: 0.01` plays a pairing until each side's avg_payoff_se is at most this.
  std::optional<double> precision;
  /// With `precision`, the fewest repetitions at which a pairing may stop.
  std::uint64_t min_repetitions = 0;
  /// Shared between the tournaments of a sweep that does not change them.
  std::shared_ptr<const std::vector<Entrant>> entrants;
  Pairings pairings;
  /// Whether the pairings with one entrant in every seat count in the leaderboard.
  bool rank_self_play = false;
  RankBy rank_by = RankBy::average;
  /// Set if the spec has `ratings`, or ranks by one of them.
  std::optional<FieldRatings> ratings;
  std::optional<Evolution> evolve;
  PolicyTests policy_tests;
  /// The `train` section (model/training.hpp). Null unless some parameter is searched.
  std::shared_ptr<const Training> train;
};

/// A validated spec, with every default filled in.
struct Spec {
  /// The file's name without its extension.
  std::string name;
  /// The comment that opens the file, without its marks.
  std::string question;
  std::vector<std::string> sweep_keys;
  std::vector<Tournament> tournaments;
  Budget budget;
  /// The spec as canonical JSON, defaults included and families unexpanded. Specs that differ
  /// only in how they were typed, or in where they are, have the same text.
  std::string resolved;
  Inputs inputs;
  /// For each name that two plugins offer, a clause that says which one plays.
  std::vector<std::string> name_clashes;

  [[nodiscard]] bool is_society() const { return bool{tournaments.front().rules.society}; }

  /// The suffix of a message: " (in the tournament with noise=0.1)", or nothing without a sweep.
  [[nodiscard]] std::string tournament_suffix(const std::vector<std::string>& values) const;
};

}  // namespace tourney::host
