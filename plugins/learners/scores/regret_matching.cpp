#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "learners/scores/learner.hpp"

namespace tourney::scores {
namespace {

/// Conditional regrets have a row for each previous move. A lane's scores are the row of its last
/// intended move, or zeros before its first, and `stored_` has the others.
class RegretMatching : public Learner {
 public:
  static constexpr std::array parameters{
      Parameter::choice("regret", "unconditional", "unconditional conditional",
                        "Whether it sums regret over all rounds (unconditional), or over those in "
                        "which it played the same move as last time (conditional).")};

  static tourney_lane_bytes footprint(const Setup& setup) {
    return {Learner::footprint(setup).fixed + sizeof(double) * stored_size(setup), 0};
  }

  explicit RegretMatching(const Setup& setup)
      : RegretMatching(setup, learning::UnitPayoffs(setup)) {}

  void observe(const tourney_round& round) {
    for (std::size_t lane = 0; conditional() && lane < round.lanes; ++lane) {
      if (previous_[lane] != round.intended[lane]) enter(lane, round.intended[lane]);
    }
    Learner::observe(round);
  }

  void move_lane(std::uint32_t from, std::uint32_t to) {
    Learner::move_lane(from, to);
    if (!conditional()) return;
    stored_[to] = stored_[from];
    previous_[to] = previous_[from];
  }

  void start_episode() {
    Learner::start_episode();
    for (std::size_t lane = 0; lane < previous_.size(); ++lane) enter(lane, none);
    weigh_all();
  }

  void learned(std::uint32_t lane, Archive& archive) {
    if (conditional()) {
      store(lane);
      archive(stored_[lane]);
      fetch(lane);
    } else {
      archive_by_action(row::score, lane, archive);
    }
    archive(at(row::rounds, lane));
    weigh(lane);
  }

  void probe(std::uint32_t lane, Probes& out) {
    const bool stored = conditional() && previous_[lane] == none;
    names().add(out, [&](int own) {
      const double regret = stored ? stored_[lane][own] : at(row::score(own), lane);
      return payoffs_.difference(regret) / std::max(at(row::rounds, lane), 1.0);
    });
  }

 private:
  static constexpr int none = -1;

  static std::size_t stored_size(const Setup& setup) {
    return setup.text("regret") == "conditional" ? setup.actions() * setup.actions() : 0;
  }

  RegretMatching(const Setup& setup, learning::UnitPayoffs payoffs)
      : Learner(setup, Rule::regret_matching, payoffs.table(), "regret", stored_size(setup) > 0),
        payoffs_(std::move(payoffs)),
        stored_(stored_size(setup) > 0 ? lanes() : 0, std::vector<double>(stored_size(setup))),
        previous_(stored_.size(), none) {
    start_lanes(setup,
                [&](const Setup& /*own*/, std::size_t lane) { at(row::previous, lane) = none; });
  }

  [[nodiscard]] bool conditional() const { return !stored_.empty(); }

  void store(std::size_t lane) {
    for (std::size_t own = 0; previous_[lane] != none && own < actions(); ++own)
      stored_[lane][previous_[lane] * actions() + own] = at(row::score(own), lane);
  }
  void fetch(std::size_t lane) {
    const int previous = previous_[lane];
    at(row::previous, lane) = previous;
    for (std::size_t own = 0; own < actions(); ++own)
      at(row::score(own), lane) = previous == none ? 0 : stored_[lane][previous * actions() + own];
  }
  void enter(std::size_t lane, int previous) {
    store(lane);
    previous_[lane] = previous;
    fetch(lane);
  }

  void policy_at(std::size_t lane, int memory, double* weights) override {
    if (!conditional()) return Learner::policy_at(lane, memory, weights);
    const int previous = previous_[lane];
    enter(lane, memory - 1);
    weigh(lane);
    Learner::policy_at(lane, memory, weights);
    enter(lane, previous);
    weigh(lane);
  }

  learning::UnitPayoffs payoffs_;
  /// [lane][previous][action]. Both are empty for unconditional regrets.
  std::vector<std::vector<double>> stored_;
  std::vector<int> previous_;
};
TOURNEY_LANE_STRATEGY(RegretMatching, "regret-matching",
                      "Plays each action in proportion to its regret: how much more it would have "
                      "earned so far by playing that action.",
                      .source = "Hart and Mas-Colell (2000)", .tags = "learners",
                      .handles = handles::states | handles::signals);

}  // namespace
}  // namespace tourney::scores
