// A far-sighted best responder. It counts the others' replies in each state (the last few joint
// actions) and maximises its average payoff in that model. As in R-max, it takes a state that it
// hardly knows to pay the most for ever, which makes it explore.
#include <algorithm>
#include <bit>
#include <cstdint>
#include <string>
#include <tourney/learning.hpp>
#include <vector>

namespace {

using namespace tourney;
using namespace tourney::learning;

int count_states(const Setup& setup) {
  constexpr std::int64_t most_counts = 1 << 15;
  std::int64_t states = 1;
  for (auto rounds = setup.integer("memory"); rounds > 0; --rounds) {
    states *= setup.outcomes();
    if (states * setup.replies() > most_counts) {
      throw Refusal("in this game, `memory` " + std::to_string(setup.integer("memory")) +
                    " makes a model of more than " + std::to_string(most_counts) + " counts");
    }
  }
  return static_cast<int>(states);
}

class Planner {
 public:
  static constexpr std::array parameters{
      Parameter::integer("memory", 1, 1, 7, "Rounds that the opponent is taken to remember."),
      Parameter::integer("trials", 5, 1, 1e9, "Visits to a state before it trusts its counts.")};

  static std::uint64_t footprint(const Setup& setup) {
    return sizeof(double) * count_states(setup) * (setup.replies() + 3);
  }

  explicit Planner(const Setup& setup)
      : payoffs_(setup.keep(UnitPayoffs(setup))),
        trials_(setup.integer("trials")),
        states_(count_states(setup)),
        outcomes_(setup.outcomes()),
        counts_(states_ * setup.replies()),
        visits_(states_),
        values_(states_) {}

  [[nodiscard]] int act() const {
    return first_best(payoffs_->actions(), [&](int own) { return action_value(state_, own); });
  }

  void observe(const Round& last) {
    const int state = state_;
    state_ = successors(state) + last.outcome();
    if (last.opening()) return;
    const double agreeing = ++counts_[state * payoffs_->replies() + last.others()];
    const std::uint64_t visits = ++visits_[state];
    if (visits == trials_) known_.push_back(state);
    // Plan again when a state becomes known, and when its visits double, unless all replies agree.
    stale_ |= visits == trials_ || (visits > trials_ && std::has_single_bit(visits) &&
                                    agreeing != static_cast<double>(visits));
    work_owed_ = std::max<std::int64_t>(work_owed_ - work_per_round, 0);
    if (stale_ && work_owed_ < most_work_owed) plan();
  }

  void probe(Probes& out) const {
    out.add("expected payoff", payoffs_->payoff(gain_));
    out.add("known states", static_cast<double>(known_.size()));
  }

 private:
  // Each round allows `work_per_round` multiplications of planning. Planning waits while it is more
  // than `most_work_owed` ahead of that, so a round's mean cost is bounded however large the model.
  static constexpr std::int64_t work_per_round = 1 << 10;
  static constexpr std::int64_t most_work_owed = 1 << 17;

  /// The first of the states that can follow, which are in the order of their outcomes.
  [[nodiscard]] int successors(int state) const {
    return states_ == outcomes_ ? 0 : state * outcomes_ % states_;
  }

  /// The expected payoff of a move, with the value of the state that it leads to.
  [[nodiscard]] double action_value(int state, int own) const {
    const int replies = payoffs_->replies();
    const int next = successors(state) + own * replies;
    const bool unseen = visits_[state] == 0;
    double total = 0;
    for (int reply = 0; reply < replies; ++reply) {
      const double count = unseen ? 1 : counts_[state * replies + reply];
      total += count * (payoffs_->at(own, reply) + values_[next + reply]);
    }
    return total / (unseen ? replies : static_cast<double>(visits_[state]));
  }

  /// Value iteration for the average payoff. Values are measured from that of an unknown state,
  /// which earns 1 a round. Short steps keep them from oscillating on a periodic cycle.
  void plan() {
    constexpr double step = 0.75;
    constexpr double precision = 1e-6;
    // A plan that earns about the highest payoff, as one that explores does, needs no more sweeps.
    constexpr double near_top = 1e-3;
    // Only a model whose parts cannot reach each other, or barely can, needs them all.
    constexpr int most_sweeps = 1000;
    std::fill(values_.begin(), values_.end(), 0);
    std::vector<double> changes(known_.size());
    for (int sweep = 0; sweep < most_sweeps; ++sweep) {
      std::transform(known_.begin(), known_.end(), changes.begin(), [&](int state) {
        const auto value = [&](int own) { return action_value(state, own); };
        return max_over(payoffs_->actions(), value) - 1 - values_[state];
      });
      for (std::size_t i = 0; i < known_.size(); ++i) values_[known_[i]] += step * changes[i];
      work_owed_ += static_cast<std::int64_t>(known_.size()) * outcomes_;
      const auto [least, most] = std::minmax_element(changes.begin(), changes.end());
      gain_ = 1 + *least;
      if (*least > -near_top || (*most - *least < precision && !can_explore())) break;
    }
    stale_ = false;
  }

  /// Whether a known state can lead to an unknown one, in which case the values have not converged.
  [[nodiscard]] bool can_explore() const {
    const int replies = payoffs_->replies();
    return std::any_of(known_.begin(), known_.end(), [&](int state) {
      for (int outcome = 0; outcome < outcomes_; ++outcome) {
        const bool possible = counts_[state * replies + outcome % replies] > 0;
        if (possible && visits_[successors(state) + outcome] < trials_) return true;
      }
      return false;
    });
  }

  const UnitPayoffs* payoffs_;
  std::uint64_t trials_;
  int states_;
  int outcomes_;
  std::vector<double> counts_;
  std::vector<std::uint64_t> visits_;
  std::vector<double> values_;
  std::vector<int> known_;
  int state_ = 0;
  bool stale_ = false;
  std::int64_t work_owed_ = 0;
  double gain_ = 1;
};
TOURNEY_STRATEGY(Planner, "planner",
                 "Learns how the opponent reacts, and plays the long-run best response to that.",
                 .source = "After R-max, Brafman and Tennenholtz (2002)", .tags = "learners");

}  // namespace
