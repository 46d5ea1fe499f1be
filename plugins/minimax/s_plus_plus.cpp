// S++ follows one of several experts: its maximin strategy, a learned best reply, and a leader and
// a follower for each target (targets.hpp). It keeps an expert that earns its aspiration. Otherwise
// it may draw another, from those whose potential, the payoff that they aim at, meets the
// aspiration.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <tourney/learning.hpp>
#include <vector>

#include "minimax/reply_model.hpp"
#include "minimax/targets.hpp"

namespace minimax {
namespace {

using namespace tourney;
using namespace tourney::learning;

class SPlusPlus {
 public:
  static constexpr std::array parameters{
      Parameter::real(
          "lambda", 0.99, 0, 1,
          "The share of its aspiration that it keeps each round. The rest follows its payoff."),
      Parameter::real("tolerance", 100, 0, 1e9,
                      "It turns to its safest (maximin) strategy once it has earned this much less "
                      "in all than that guarantees. Payoffs are scaled to run from 0 to 1.")};

  /// Twice as long as it takes to forget its first aspiration.
  static RoundsNeeded rounds_needed(const Parameters& given) {
    return {.match = match_after_exploring(rounds_to_fall(1, given.real("lambda"), 0.01), 0).match};
  }
  static std::uint64_t footprint(const Setup& setup) {
    return sizeof(double) * setup.outcomes() * (setup.replies() + 3);
  }

  explicit SPlusPlus(const Setup& setup)
      : game_(setup.keep(Bargain(setup))),
        model_(&game_->mine),
        replies_(setup.replies()),
        lambda_(setup.real("lambda")),
        tolerance_(setup.real("tolerance")),
        expert_(game_->targets.empty() ? best_reply : first_follower),
        aspiration_(potential(expert_, 0)),
        seen_in_(setup.outcomes()) {}

  int act(Situation now, Random& random) const {
    if (const std::vector<double>* chances = mixture(now.memory)) return random.pick(*chances);
    const auto [first, second] = moves(now.memory);
    return first == second || random.chance(0.5) ? first : second;
  }

  void observe(const Round& last, Situation then, Random& random) {
    if (last.opening()) return;
    if (then.memory > 0) model_.add(last_outcome(then.memory), last.others());
    earned_ += game_->mine.at(last.outcome());
    ++epoch_rounds_;
    // An epoch ends when play has come full circle.
    if (seen_in_[last.outcome()] == epoch_) end_epoch(last.outcome(), random);
    seen_in_[last.outcome()] = epoch_;
  }

  void policy(Situation now, std::span<double> chances) const {
    if (const std::vector<double>* mixed = mixture(now.memory)) {
      std::copy(mixed->begin(), mixed->end(), chances.begin());
    } else {
      for (const int move : moves(now.memory)) chances[move] = 1;
    }
  }
  /// The last outcome plus 1, and under it the opponent's guilt.
  [[nodiscard]] int remember(int memory, const Round& last) const {
    return (last.outcome() + 1) * guilt_levels + (leads() ? guilt_after(memory, last) : 0);
  }
  void learned(Archive& archive) {
    archive(model_, expert_, aspiration_, loss_, seen_in_, epoch_, epoch_rounds_, earned_);
    archive.require(expert_ >= 0 && expert_ < first_follower + 2 * std::ssize(game_->targets));
  }
  void probe(Probes& out) const {
    out.add("aspiration", game_->mine.payoff(aspiration_));
    out.add("leading", leads() ? 1 : 0);
    out.add("following", expert_ >= first_follower && !leads() ? 1 : 0);
    out.add("replying best", expert_ == best_reply ? 1 : 0);
  }

 private:
  /// The experts' numbers. Each target's follower comes before its leader.
  static constexpr int maximin = 0;
  static constexpr int best_reply = 1;
  static constexpr int first_follower = 2;
  /// Guilt is what the opponent has gained by leaving a leader's target. It is counted in whole
  /// steps, so that the policy is finite.
  static constexpr int guilt_levels = 64;
  static constexpr double guilt_steps_in_range = 32;

  static int last_outcome(int memory) { return memory / guilt_levels - 1; }
  [[nodiscard]] bool leads() const { return expert_ > first_follower && expert_ % 2 == 1; }
  [[nodiscard]] const Target& target(int expert) const {
    return game_->targets[(expert - first_follower) / 2];
  }
  [[nodiscard]] double potential(int expert, int outcome) const {
    if (expert >= first_follower) return target(expert).mine;
    return expert == maximin ? game_->safe.value : model_.value(outcome);
  }

  /// The outcome of the target that is due. After any other outcome it starts again.
  [[nodiscard]] int due(int memory) const {
    const auto [first, second] = target(expert_).outcomes;
    return last_outcome(memory) == first ? second : first;
  }

  [[nodiscard]] int guilt_after(int memory, const Round& last) const {
    const double paid = game_->theirs.at(last.outcome());
    if (const int guilt = memory % guilt_levels; guilt > 0) {
      const double steps = guilt + (paid - target(expert_).theirs) * guilt_steps_in_range;
      return std::clamp(static_cast<int>(std::lround(steps)), 0, guilt_levels - 1);
    }
    const int expected = due(memory);
    const double gain = paid - game_->theirs.at(expected);
    if (gain <= tie_tolerance || last.others() == expected % replies_) return 0;
    // One step more, so that leaving ends in a loss.
    return static_cast<int>(std::lround(gain * guilt_steps_in_range)) + 1;
  }

  /// The present expert's mixed strategy, or null if `moves` gives its choice.
  [[nodiscard]] const std::vector<double>* mixture(int memory) const {
    if (expert_ == maximin) return &game_->safe.policy;
    return leads() && memory % guilt_levels > 0 ? &game_->punishment.policy : nullptr;
  }
  /// Two equally likely moves. They differ only for a follower that has lost its place.
  [[nodiscard]] std::array<int, 2> moves(int memory) const {
    const int last = last_outcome(memory);
    if (expert_ == best_reply) {
      const int move = model_.best_move(std::max(last, 0));
      return {move, move};
    }
    const auto [first, second] = target(expert_).outcomes;
    if (!leads() && last != first && last != second) return {first / replies_, second / replies_};
    return {due(memory) / replies_, due(memory) / replies_};
  }

  void end_epoch(int outcome, Random& random) {
    const double mean = earned_ / epoch_rounds_;
    for (int round = 0; round < epoch_rounds_; ++round)
      move_towards(aspiration_, mean, 1 - lambda_);
    loss_ += game_->safe.value * epoch_rounds_ - earned_;
    if (loss_ > tolerance_) {
      expert_ = maximin;
    } else if (mean < aspiration_ - tie_tolerance && !stays(mean / aspiration_, random)) {
      expert_ = draw_expert(outcome, random);
    }
    ++epoch_;
    epoch_rounds_ = 0;
    earned_ = 0;
  }

  /// True with the chance `satisfaction` to the power of the epoch's length.
  [[nodiscard]] bool stays(double satisfaction, Random& random) const {
    double chance = 1;
    for (int round = 0; round < epoch_rounds_; ++round) chance *= satisfaction;
    return random.chance(chance);
  }

  /// One of the experts whose potential meets the aspiration, or else comes closest.
  [[nodiscard]] int draw_expert(int outcome, Random& random) const {
    const auto capped = [&](int expert) {
      return std::min(potential(expert, outcome), aspiration_);
    };
    return any_best(first_follower + 2 * static_cast<int>(game_->targets.size()), capped, random);
  }

  const Bargain* game_;
  ReplyModel model_;
  int replies_;
  double lambda_;
  double tolerance_;
  int expert_;
  double aspiration_;
  /// How much less than its security level it has earned in all.
  double loss_ = 0;
  /// [outcome]: the last epoch in which it came. An epoch's last outcome counts for the next too.
  std::vector<std::uint64_t> seen_in_;
  std::uint64_t epoch_ = 1;
  int epoch_rounds_ = 0;
  double earned_ = 0;
};
TOURNEY_STRATEGY(SPlusPlus, "s-plus-plus",
                 "Switches among rules that offer, accept or enforce a compromise, until one earns "
                 "its aspiration, a moving average of its payoffs.",
                 .source = "Crandall (2014)", .tags = "rivals", .aliases = "s++",
                 .needs = needs::two_players | needs::opponent_payoffs);

}  // namespace
}  // namespace minimax
