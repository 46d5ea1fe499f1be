// A far-sighted best responder. It counts the others' replies in each situation (the last few joint
// actions, and the game's state), counts where each joint action leads the game, and maximises its
// average payoff in that model. As in R-max, it takes what it hardly knows to pay the most for
// ever, which makes it explore.
#include <algorithm>
#include <cstdint>
#include <string>
#include <tourney/learning.hpp>
#include <vector>

namespace {

using namespace tourney;
using namespace tourney::learning;

int count_memories(const Setup& setup) {
  constexpr std::int64_t most_counts = 1 << 15;
  std::int64_t memories = 1;
  for (auto rounds = setup.integer("memory"); rounds > 0; --rounds) {
    memories *= setup.outcomes();
    if (memories * setup.states() * std::max(setup.replies(), setup.states()) > most_counts) {
      throw Refusal("in this game, `memory` " + std::to_string(setup.integer("memory")) +
                    " makes a model of more than " + std::to_string(most_counts) + " counts");
    }
  }
  return static_cast<int>(memories);
}

/// How often each of several cases has had each result.
class Counts {
 public:
  Counts(int cases, int results) : results_(results), counts_(cases * results), visits_(cases) {}

  [[nodiscard]] const double* row(int index) const { return &counts_[index * results_]; }
  [[nodiscard]] std::uint64_t visits(int row) const { return visits_[row]; }

  /// Returns whether to plan again: when the case becomes known, and when its visits double, unless
  /// all its results agree.
  bool add(int row, int result, std::uint64_t trials) {
    const double agreeing = ++counts_[row * results_ + result];
    const std::uint64_t visits = ++visits_[row];
    // std::has_single_bit would call a library function on a plain x86-64.
    const bool doubled = (visits & (visits - 1)) == 0;
    return visits == trials ||
           (doubled && visits > trials && agreeing != static_cast<double>(visits));
  }
  void learned(Archive& archive) { archive(counts_, visits_); }

 private:
  int results_;
  std::vector<double> counts_;
  std::vector<std::uint64_t> visits_;
};

class Planner {
 public:
  static constexpr std::array parameters{
      Parameter::integer("memory", 1, 1, 7,
                         "How many past rounds it assumes that the opponent reacts to."),
      Parameter::integer(
          "trials", 5, 1, 1e9,
          "How often it must have seen a history before it trusts what it learned there.")};

  static std::uint64_t footprint(const Setup& setup) {
    const int transitions = setup.states() > 1 ? setup.outcomes() * (setup.states() + 1) : 0;
    return sizeof(double) * setup.states() *
           (count_memories(setup) * (setup.replies() + 3) + transitions);
  }

  explicit Planner(const Setup& setup)
      : payoffs_(setup.keep(UnitPayoffs::in_every_state(setup))),
        moves_(setup.keep(states_with_a_move(setup))),
        trials_(setup.integer("trials")),
        memories_(count_memories(setup)),
        states_(setup.states()),
        outcomes_(setup.outcomes()),
        replies_(memories_ * states_, setup.replies()),
        transitions_(states_ > 1 ? states_ * outcomes_ : 0, states_),
        values_(memories_ * states_) {}

  [[nodiscard]] int act(Situation now) const { return policy(now); }

  void observe(const Round& last, Situation then) {
    if (last.opening()) return;
    const int situation = number(then);
    if (replies_.add(situation, last.others(), trials_)) [[unlikely]] {
      stale_ = true;
      if (replies_.visits(situation) == trials_) known_.push_back(then);
    }
    if (states_ > 1) {
      stale_ |=
          transitions_.add(then.state * outcomes_ + last.outcome(), last.next_state(), trials_);
    }
    work_owed_ = std::max<std::int64_t>(work_owed_ - work_per_round, 0);
    if (stale_ && work_owed_ < most_work_owed) plan();
  }

  [[nodiscard]] int policy(Situation now) const {
    return states_ == 1 ? best_move<false>(now) : best_move<true>(now);
  }
  [[nodiscard]] int remember(int memory, const Round& last) const {
    return successors(memory) + last.outcome();
  }
  void learned(Archive& archive) {
    archive(replies_, transitions_, values_, stale_, work_owed_, gain_);
    if (!archive.loading()) return;
    known_.clear();
    for (int situation = 0; situation < memories_ * states_; ++situation) {
      if (replies_.visits(situation) < trials_) continue;
      known_.push_back({.memory = situation / states_, .state = situation % states_});
    }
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

  static std::vector<char> states_with_a_move(const Setup& setup) {
    std::vector<char> moves(setup.states());
    for (int state = 0; state < setup.states(); ++state)
      moves[state] = setup.moves_in(state) ? 1 : 0;
    return moves;
  }

  [[nodiscard]] int number(Situation at) const { return at.memory * states_ + at.state; }

  /// The first of the memories that can follow, which are in the order of their outcomes.
  [[nodiscard]] int successors(int memory) const {
    return memories_ == outcomes_ ? 0 : memory * outcomes_ % memories_;
  }

  /// The expected value of the situation that follows a cell (a state and outcome) of the game.
  [[nodiscard]] double value_after(int cell, int memory) const {
    if (transitions_.visits(cell) < trials_) return 0;
    double total = 0;
    for (int state = 0; state < states_; ++state) {
      total += transitions_.row(cell)[state] * values_[number({memory, state})];
    }
    return total / static_cast<double>(transitions_.visits(cell));
  }

  /// The expected payoff of a move, with the value of the situation that it leads to.
  template <bool by_state>
  [[nodiscard]] double action_value(Situation now, int own) const {
    const int replies = payoffs_->replies();
    const int cell = now.state * outcomes_ + own * replies;
    const int next = successors(now.memory) + own * replies;
    const std::uint64_t visits = replies_.visits(number(now));
    const double* const counts = replies_.row(number(now));
    double total = 0;
    for (int reply = 0; reply < replies; ++reply) {
      const double count = visits == 0 ? 1 : counts[reply];
      const double after =
          by_state ? value_after(cell + reply, next + reply) : values_[next + reply];
      total += count * (payoffs_->at(cell + reply) + after);
    }
    return total / (visits == 0 ? replies : static_cast<double>(visits));
  }

  /// Where it does not move, its last move stands.
  [[nodiscard]] bool idle(Situation now) const { return (*moves_)[now.state] == 0; }
  [[nodiscard]] int standing(Situation now) const {
    return now.memory % outcomes_ / payoffs_->replies();
  }

  template <bool by_state>
  [[nodiscard]] int best_move(Situation now) const {
    if (by_state && idle(now)) return standing(now);
    return first_best(payoffs_->actions(),
                      [&](int own) { return action_value<by_state>(now, own); });
  }
  [[nodiscard]] double best_value(Situation now) const {
    const auto value = [&](int own) {
      return states_ == 1 ? action_value<false>(now, own) : action_value<true>(now, own);
    };
    return idle(now) ? value(standing(now)) : max_over(payoffs_->actions(), value);
  }

  /// Value iteration for the average payoff. Values are measured from that of an unknown situation,
  /// which earns 1 a round. Short steps keep them from oscillating on a periodic cycle.
  [[gnu::noinline]] void plan() {
    constexpr double step = 0.75;
    constexpr double precision = 1e-6;
    // A plan that earns about the highest payoff, as one that explores does, needs no more sweeps.
    constexpr double near_top = 1e-3;
    // Only a model whose parts cannot reach each other, or barely can, needs them all.
    constexpr int most_sweeps = 1000;
    if (known_.empty()) return;
    std::fill(values_.begin(), values_.end(), 0);
    std::vector<double> changes(known_.size());
    for (int sweep = 0; sweep < most_sweeps; ++sweep) {
      std::transform(known_.begin(), known_.end(), changes.begin(),
                     [&](Situation at) { return best_value(at) - 1 - values_[number(at)]; });
      for (std::size_t i = 0; i < known_.size(); ++i)
        values_[number(known_[i])] += step * changes[i];
      work_owed_ += static_cast<std::int64_t>(known_.size()) * outcomes_ * states_;
      const auto [least, most] = std::minmax_element(changes.begin(), changes.end());
      gain_ = 1 + *least;
      if (*least > -near_top || (*most - *least < precision && !can_explore())) break;
    }
    stale_ = false;
  }

  [[nodiscard]] bool leads_to_unknown(int cell, int memory) const {
    if (states_ > 1 && transitions_.visits(cell) < trials_) return true;
    for (int state = 0; state < states_; ++state) {
      const bool possible = states_ == 1 || transitions_.row(cell)[state] > 0;
      if (possible && replies_.visits(number({memory, state})) < trials_) return true;
    }
    return false;
  }

  /// Whether a known situation can lead to an unknown one, so that the values have not converged.
  [[nodiscard]] bool can_explore() const {
    const int replies = payoffs_->replies();
    return std::any_of(known_.begin(), known_.end(), [&](Situation at) {
      for (int outcome = 0; outcome < outcomes_; ++outcome) {
        if (replies_.row(number(at))[outcome % replies] == 0) continue;
        if (idle(at) && outcome / replies != standing(at)) continue;
        if (leads_to_unknown(at.state * outcomes_ + outcome, successors(at.memory) + outcome))
          return true;
      }
      return false;
    });
  }

  const UnitPayoffs* payoffs_;
  /// [state]: whether it moves there.
  const std::vector<char>* moves_;
  std::uint64_t trials_;
  int memories_;
  int states_;
  int outcomes_;
  /// The others' replies in each situation, and the game's next states after each cell.
  Counts replies_;
  Counts transitions_;
  std::vector<double> values_;
  std::vector<Situation> known_;
  bool stale_ = false;
  std::int64_t work_owed_ = 0;
  double gain_ = 1;
};
TOURNEY_STRATEGY(Planner, "planner",
                 "Learns how the opponent reacts, and plays the long-run best response to that.",
                 .source = "After R-max, Brafman and Tennenholtz (2002)", .tags = "learners");

}  // namespace
