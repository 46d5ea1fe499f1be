// Banerjee and Sen's conditional joint action learner, and the joint action learner that it
// refines. batch.hpp has the equations.
#include <algorithm>
#include <array>
#include <string>
#include <tourney/lanes.hpp>

#include "cjal/batch.hpp"

namespace tourney::joint_action {
namespace {

constexpr auto explore_rounds =
    Parameter::integer("explore_rounds", 400, 0, 1e12, "N: uniformly random rounds at the start.");
constexpr auto epsilon =
    Parameter::real("epsilon", 0, 0, 1, "Chance, after those, of an action other than the best.");
constexpr auto alpha = Parameter::real(
    "alpha", 1, 0, 1,
    "Rate at which Q-values, from 0, learn the payoffs. At 1 it uses the payoffs themselves.");
constexpr auto lag = Parameter::integer(
    "lag", 0, 0, 1000,
    "Condition the others' move on its own this many rounds earlier. The paper has 0.");
constexpr int most_probed_outcomes = 64;

class Learner {
 public:
  static tourney_lane_bytes footprint(const Setup& setup) {
    return {2 * sizeof(double) * static_cast<std::size_t>(setup.outcomes()), 0};
  }

  /// Asks for a match of which the random rounds are 4%.
  static RoundsNeeded rounds_needed(const Parameters& parameters) {
    const std::int64_t exploring = parameters.integer("explore_rounds");
    return {25 * exploring, exploring};
  }

  Learner(const Setup& setup, bool conditional)
      : explore_rounds_(static_cast<std::uint64_t>(setup.integer("explore_rounds"))),
        alpha_(setup.real("alpha")),
        lag_(conditional ? static_cast<std::size_t>(setup.integer("lag")) : 0),
        replies_(static_cast<std::size_t>(setup.replies())),
        past_moves_(setup.lanes(), lag_) {
    batch_.setup = &setup.abi();
    batch_.conditional = conditional;
    batch_.actions = setup.abi().actions[0];
    batch_.epsilon = setup.real("epsilon");
    batch_.payoffs.reset(setup.payoffs().size() + TOURNEY_LANE_BLOCK);
    std::copy(setup.payoffs().begin(), setup.payoffs().end(), batch_.payoffs.row());
    batch_.totals.reset(setup.lanes(), batch_.actions);
    batch_.visits.reset(setup.lanes(), batch_.actions);
    batch_.keys = stream_keys(setup.abi());
    batch_.explores.reset(setup.lanes());
    kernels_ = Kernels::for_batch(batch_);
    if (setup.abi().probing != 0) name_probes(setup);
    keeps_counts_ = alpha_ < 1 || !probability_names_.empty();
    counts_.reset(setup.lanes(), keeps_counts_ ? setup.payoffs().size() : 0);
    q_.reset(setup.lanes(), alpha_ < 1 ? setup.payoffs().size() : 0);
  }

  void act(std::uint64_t round, std::uint32_t lanes, Action* moves) {
    if (round < explore_rounds_) return kernels_.choose_uniformly(batch_, round, lanes, moves);
    if ((round % 64 == 0 || round == explore_rounds_) && batch_.epsilon > 0) [[unlikely]]
      kernels_.draw_explores(batch_, round / 64, lanes);
    kernels_.choose_greedily(batch_, round, lanes, moves);
  }

  void observe(const tourney_round& round) {
    if (lag_ > 0 || keeps_counts_) return observe_in_full(round);
    kernels_.count(batch_, round, round.moves[0]);
  }

  void prime(const tourney_round& round) {
    if (lag_ == 0) return;
    std::copy_n(round.moves[0], round.lanes, past_moves_.row(oldest_));
    oldest_ = (oldest_ + 1) % lag_;
  }

  void move_lane(std::uint32_t from, std::uint32_t to) {
    for (auto* rows : {&batch_.totals, &batch_.visits, &counts_, &q_}) rows->move_lane(from, to);
    batch_.keys.move_lane(from, to);
    batch_.explores.move_lane(from, to);
    past_moves_.move_lane(from, to);
  }

  void probe(std::uint32_t lane, Probes& out) const {
    double rounds = 0;
    for (std::size_t a = 0; a < batch_.actions; ++a) rounds += batch_.visits.row(a)[lane];
    const auto divisor = [&](std::size_t a) {
      return batch_.conditional ? batch_.visits.row(a)[lane] : rounds;
    };
    for (std::size_t a = 0; a < batch_.actions; ++a)
      out.add(utility_names_[a], batch_.totals.row(a)[lane] / divisor(a));
    for (std::size_t i = 0; i < probability_names_.size(); ++i) {
      out.add(probability_names_[i],
              frequency(lane, i / replies_, i % replies_) / divisor(i / replies_));
    }
  }

 private:
  [[gnu::noinline]] void observe_in_full(const tourney_round& round) {
    const Action* const own = lag_ > 0 ? past_moves_.row(oldest_) : round.moves[0];
    if (keeps_counts_) count_outcomes(round, own);
    if (alpha_ == 1) kernels_.count(batch_, round, own);
    prime(round);
  }

  void count_outcomes(const tourney_round& round, const Action* own) {
    for (std::size_t lane = 0; lane < round.lanes; ++lane) {
      const std::size_t outcome =
          own[lane] * replies_ + tourney_outcome_of(batch_.setup->actions + 1,
                                                    batch_.setup->players - 1, round.moves + 1,
                                                    lane);
      counts_.row(outcome)[lane] += 1;
      if (alpha_ < 1) learn(lane, own[lane], outcome);
    }
  }

  /// n(a, b) for CJAL, and n(b) for JAL.
  [[nodiscard]] double frequency(std::size_t lane, std::size_t a, std::size_t b) const {
    if (batch_.conditional) return counts_.row(a * replies_ + b)[lane];
    double n = 0;
    for (std::size_t any = 0; any < batch_.actions; ++any)
      n += counts_.row(any * replies_ + b)[lane];
    return n;
  }

  /// Equation 4, and what it does to the sums of equation 3.
  void learn(std::size_t lane, std::size_t own, std::size_t outcome) {
    const std::size_t b = outcome - own * replies_;
    double& q = q_.row(outcome)[lane];
    const double change = alpha_ * (batch_.payoffs[outcome] - q);
    for (std::size_t a = 0; a < batch_.actions; ++a) {
      if (a == own || !batch_.conditional)
        batch_.totals.row(a)[lane] += q_.row(a * replies_ + b)[lane];
    }
    q += change;
    batch_.totals.row(own)[lane] += change * frequency(lane, own, b);
    batch_.visits.row(own)[lane] += 1;
  }

  void name_probes(const Setup& setup) {
    for (int a = 0; a < setup.actions(); ++a) {
      utility_names_.push_back("utility[" + std::string(setup.action_name(a)) + "]");
    }
    if (setup.outcomes() > most_probed_outcomes) return;
    for (int outcome = 0; outcome < (batch_.conditional ? setup.outcomes() : setup.replies());
         ++outcome) {
      const Round round = Round::of(setup.abi(), 0, outcome, false);
      std::string name = "Pr(";
      for (int other = 0; other + 1 < setup.players(); ++other) {
        name.append(other > 0 ? " " : "").append(setup.action_name(round.other(other), other + 1));
      }
      if (batch_.conditional) name.append("|").append(setup.action_name(round.own()));
      probability_names_.push_back(name + ")");
    }
  }

  Batch batch_{};
  Kernels kernels_{};
  std::uint64_t explore_rounds_;
  double alpha_;
  std::size_t lag_;
  std::size_t replies_;
  /// Its own last `lag` moves, as a ring.
  LaneArray<Action> past_moves_;
  std::size_t oldest_ = 0;
  /// [outcome][lane]: n(a, b) and Q(a, b), kept only when something needs them.
  bool keeps_counts_ = false;
  LaneArray<double> counts_;
  LaneArray<double> q_;
  std::vector<std::string> utility_names_;
  std::vector<std::string> probability_names_;
};

struct Cjal : Learner {
  static constexpr std::array parameters{explore_rounds, epsilon, alpha, lag};
  explicit Cjal(const Setup& setup) : Learner(setup, true) {}
};
TOURNEY_LANE_STRATEGY(
    Cjal, "cjal", "Learns how the others' move depends on its own, and maximises expected utility.",
    .source =
        "Banerjee and Sen, Reaching Pareto optimality in prisoner's dilemma using conditional "
        "joint action learning",
    .tags = "learners");

struct Jal : Learner {
  static constexpr std::array parameters{explore_rounds, epsilon, alpha};
  explicit Jal(const Setup& setup) : Learner(setup, false) {}
};
TOURNEY_LANE_STRATEGY(
    Jal, "jal", "Learns how often the others play each move, and maximises expected utility.",
    .source = "Claus and Boutilier (1998), with the exploration of Banerjee and Sen",
    .tags = "learners");

}  // namespace
}  // namespace tourney::joint_action
