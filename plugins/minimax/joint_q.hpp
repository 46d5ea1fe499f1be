// What minimax-Q, friend-or-foe Q and Nash-Q share. Each learns a value for every joint action,
//
//   Q(s, a) <- (1 - rate) Q(s, a) + rate ((1 - discount) r + discount V(s'))
//
// and they differ in how they solve a stage's table of Q-values for a policy and its value V. The
// factor 1 - discount makes every value a payoff per round, in the units of UnitPayoffs.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <tourney/learning.hpp>
#include <tourney/stages.hpp>
#include <vector>

namespace minimax {

using namespace tourney;
using namespace tourney::learning;

class JointQ {
 public:
  static constexpr auto alpha =
      Parameter::real("alpha", 1, 0, 1,
                      "The learning rate. In a game with states, it falls each time that the same "
                      "outcome recurs in a state.");
  static constexpr Parameter epsilon(double fallback) {
    return Parameter::real("epsilon", fallback, 0, 1,
                           "The chance of a uniformly random move, at the start.");
  }
  static constexpr auto epsilon_decay =
      Parameter::real("epsilon_decay", 0.999, 0, 1,
                      "Each visit to a state multiplies that state's epsilon by this.");

  /// It explores until epsilon is 0.01.
  static RoundsNeeded rounds_needed(const Parameters& given) {
    return match_after_exploring(
        rounds_to_fall(given.real("epsilon"), given.real("epsilon_decay"), 0.01), 0);
  }
  static std::uint64_t footprint(const Setup& setup) {
    return 4 * sizeof(double) * setup.states() * setup.outcomes();
  }

  [[gnu::always_inline]] int act(Situation now, Random& random) const {
    const int stage = stages_->at(now);
    return random.chance(epsilons_[stage])
               ? random.below(actions_)
               : random.pick(std::span(policies_).subspan(stage * actions_, actions_));
  }
  void policy(Situation now, std::span<double> chances) const {
    std::copy_n(&policies_[stages_->at(now) * actions_], actions_, chances.begin());
  }
  [[nodiscard]] int remember(int /*memory*/, const Round& last) const {
    return stages_->remember(last);
  }
  void learned(Archive& archive) { archive(epsilons_, policies_, visits_, estimates_); }

  void probe(Probes& out) const {
    for (int stage = 0; stage < stages_->probed(); ++stage) {
      const Estimates& own = estimates_.front();
      out.add(stages_->label("value", stage), own.payoffs->payoff(own.values[stage]));
    }
    stages_->probe_choices(out, "policy",
                           [&](int stage, int own) { return policies_[stage * actions_ + own]; });
  }

 protected:
  /// It learns the values of the first `players` players, itself first. All start at `initial`.
  JointQ(const Setup& setup, int players, double initial)
      : stages_(setup.keep(Stages(setup))),
        players_(players),
        actions_(setup.actions()),
        outcomes_(setup.outcomes()),
        alpha_(setup.real("alpha")),
        decay_(setup.real("epsilon_decay")),
        discount_(discount_of(setup, *stages_)),
        visits_(stages_->count() > 1 ? stages_->cells() : 0),
        epsilons_(stages_->count(), setup.real("epsilon")),
        policies_(stages_->count() * actions_) {
    for (int player = 0; player < players; ++player) {
      estimates_[player] = {setup.keep(UnitPayoffs::in_every_state(setup, player)),
                            std::vector(stages_->cells(), initial),
                            std::vector(stages_->count(), initial)};
    }
    for (int stage = 0; stage < stages_->count(); ++stage) {
      std::fill_n(mixture(stage).begin(), shape(stage).rows, 1.0 / shape(stage).rows);
    }
  }

  /// Which Q-value a round changed, within its stage's table, and whether the learner's own rose.
  struct Change {
    int stage;
    int cell;
    bool rose;
  };

  /// Learns from a round, and then calls `solve(change)`.
  template <class Solve>
  void learn(const Round& last, Solve solve) {
    if (last.opening()) return;
    const int stage = stages_->of(last);
    const int cell = stages_->cell(last.state(), last.outcome());
    move_towards(epsilons_[stage], 0, 1 - decay_);
    // With one stage, Q soon holds the payoffs, and most rounds teach it nothing.
    const auto knows = [&](const Estimates& player) {
      return player.q[cell] == player.payoffs->at(cell);
    };
    if (visits_.empty() && knows(estimates_[0]) && (players_ == 1 || knows(estimates_[1]))) return;
    const bool rose = update(last, cell);
    solve(Change{stage, cell - shape(stage).first_cell, rose});
  }

  [[nodiscard]] const Stage& shape(int stage) const { return (*stages_)[stage]; }
  /// A player's Q-values in a stage, with a row for each of the learner's own choices.
  [[nodiscard]] std::span<const double> table(int stage, int player = 0) const {
    const Stage& part = shape(stage);
    return std::span(estimates_[player].q).subspan(part.first_cell, part.rows * part.columns);
  }
  double& value(int stage, int player = 0) { return estimates_[player].values[stage]; }
  std::span<double> mixture(int stage) {
    return std::span(policies_).subspan(stage * actions_, shape(stage).rows);
  }

 private:
  /// One player's Q by cell, and V by stage.
  struct Estimates {
    const UnitPayoffs* payoffs = nullptr;
    std::vector<double> q;
    std::vector<double> values;
    void learned(Archive& archive) { archive(q, values); }
  };

  /// With one stage a target is certain, and the rate need not fall. Otherwise it falls as 1/visits
  /// in the end, but only after some horizons, so that the initial values are forgotten.
  double next_rate(int cell) {
    if (visits_.empty()) return alpha_;
    const double patience = 4 / (1 - discount_);
    return alpha_ * patience / (patience + visits_[cell]++);
  }

  /// Returns whether the learner's own Q-value rose.
  bool update(const Round& last, int cell) {
    const double rate = next_rate(cell);
    const double before = estimates_[0].q[cell];
    for (Estimates& player : std::span(estimates_).first(players_)) {
      const double paid = player.payoffs->at(last.state() * outcomes_ + last.outcome());
      const double next = player.values[stages_->after(last)];
      move_towards(player.q[cell], paid + discount_ * (next - paid), rate);
    }
    return estimates_[0].q[cell] > before;
  }

  const Stages* stages_;
  int players_;
  int actions_;
  int outcomes_;
  double alpha_;
  double decay_;
  double discount_;
  std::vector<double> visits_;
  std::vector<double> epsilons_;
  /// [stage][action]
  std::vector<double> policies_;
  std::array<Estimates, 2> estimates_;
};

}  // namespace minimax
