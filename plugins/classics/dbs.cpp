// The Derived Belief Strategy. It models the opponent as memory-one, by rules that a few
// exceptions do not overturn, since those are likely to be noise.
#include "record.hpp"

namespace classics {
namespace {

using ByOutcome = std::array<double, 4>;

constexpr double discount = 0.75;
constexpr int run_to_adopt = 3;
constexpr int violations_to_drop = 4;
constexpr int surprises_to_forget = 4;
constexpr int horizon = 5;
/// Too small to change a sum, and well clear of slow subnormal numbers.
constexpr double negligible = 1e-100;

/// The move that a rule predicts, if there is a rule.
using Rule = std::uint8_t;
constexpr Rule no_rule = 2;

/// What it believes that the opponent does after one outcome.
struct Belief {
  /// The rule from before the opponent last changed its behaviour. At first, Tit For Tat's.
  Rule old_rule;
  Rule rule = no_rule;
  std::uint8_t violations = 0;
  Action latest = cooperate;
  std::uint8_t run = 0;

  void note(Action move) {
    run = std::min(run * static_cast<int>(move == latest) + 1, run_to_adopt);
    latest = move;
    if (rule == no_rule && run == run_to_adopt) rule = move;
    violations = (violations + 1) * static_cast<int>(rule == opposite(move));
  }
};

class DerivedBelief {
 public:
  explicit DerivedBelief(const Setup& setup) : payoffs_(setup.payoffs().data()) {}

  /// Backward induction over the four outcomes, which stands for the paper's game tree.
  [[nodiscard]] Action act(Unbounded) const {
    if (!started_) return cooperate;
    ByOutcome cooperation_after{};
    ByOutcome value{};
    for (int outcome = 0; outcome < 4; ++outcome) {
      const Belief& belief = beliefs_[outcome];
      const std::array by_rule{1.0, 0.0, frequency_[outcome]};
      cooperation_after[outcome] =
          by_rule[belief.old_rule == no_rule ? belief.rule : belief.old_rule];
      value[outcome] = payoffs_[outcome];
    }
    const auto worth = [&](int outcome, int move) {
      const double chance = cooperation_after[outcome];
      return chance * value[2 * move] + (1 - chance) * value[2 * move + 1] + payoffs_[outcome];
    };
    for (int step = 1; step < horizon; ++step) {
      ByOutcome earlier{};
      for (int outcome = 0; outcome < 4; ++outcome) {
        earlier[outcome] = std::max(worth(outcome, cooperate), worth(outcome, defect));
      }
      value = earlier;
    }
    return defect_if(worth(outcome_, defect) > worth(outcome_, cooperate));
  }

  void observe(const Round& last) {
    if (started_) {
      count(last.other());
      revise(last.other());
    }
    started_ = true;
    outcome_ = last.outcome();
  }

 private:
  void count(Action move) {
    for (double& weight : weight_) weight = weight * discount + negligible;
    const double cooperations = frequency_[outcome_] * weight_[outcome_] + opposite(move);
    weight_[outcome_] += 1;
    frequency_[outcome_] = cooperations / weight_[outcome_] + negligible;
  }

  void revise(Action move) {
    Belief& belief = beliefs_[outcome_];
    belief.note(move);
    if (belief.violations == violations_to_drop) {
      for (Belief& each : beliefs_) {
        if (each.rule != no_rule) each.old_rule = each.rule;
        each.rule = no_rule;
      }
      surprises_ = 0;
    }
    if (belief.old_rule != opposite(move)) return;
    if (++surprises_ == surprises_to_forget || belief.rule == move) {
      for (Belief& each : beliefs_) each.old_rule = no_rule;
      surprises_ = 0;
    }
  }

  const double* payoffs_;
  /// The discounted share of C after each outcome, and the weight of evidence behind it.
  ByOutcome frequency_{1, 1, 0, 0};
  ByOutcome weight_{1, 1, 1, 1};
  std::array<Belief, 4> beliefs_{{{cooperate}, {cooperate}, {defect}, {defect}}};
  std::uint8_t surprises_ = 0;
  std::uint8_t outcome_ = 0;
  bool started_ = false;
};
CLASSIC(DerivedBelief, "dbs",
        "Learns rules for the opponent's reply to each outcome, puts a few exceptions down to "
        "noise, and plays the move that looks best five rounds ahead.",
        "Au and Nau (2006)");

}  // namespace
}  // namespace classics
