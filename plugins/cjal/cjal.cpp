// Banerjee and Sen's conditional joint action learner, and the joint action learner that it
// refines. batch.hpp has the equations.
#include <tourney/ext/learner.h>
#include <tourney/outcome.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <tourney/lanes.hpp>
#include <tourney/learning.hpp>
#include <tourney/stages.hpp>
#include <utility>
#include <vector>

#include "cjal/batch.hpp"
#include "cjal/estimates.hpp"

namespace tourney::joint_action {
namespace {

constexpr auto explore_rounds =
    Parameter::integer("explore_rounds", 400, 0, 1e12,
                       "How many rounds it plays at random at the start (N in the paper).");
constexpr auto epsilon = Parameter::real(
    "epsilon", 0, 0, 1, "After the random rounds, the chance of an action other than the best.");
constexpr auto alpha = Parameter::real("alpha", 1, 0, 1,
                                       "How fast its estimates of the payoffs, which start at 0, "
                                       "learn. At 1 it uses the payoffs themselves.");
constexpr auto lag = Parameter::integer(
    "lag", 0, 0, 1000,
    "It relates the others' move to its own move of this many rounds earlier. The paper has 0.");

Batch batch_for(const Setup& setup, bool conditional) {
  Batch batch{};
  batch.setup = &setup.abi();
  batch.conditional = conditional;
  batch.actions = setup.abi().actions[0];
  batch.epsilon = setup.real("epsilon");
  const auto payoffs = setup.payoffs(0);
  batch.payoffs.reset(payoffs.size() + TOURNEY_LANE_BLOCK);
  std::copy(payoffs.begin(), payoffs.end(), batch.payoffs.row());
  batch.keys.reset(setup.lanes());
  batch.explores.reset(setup.lanes());
  return batch;
}

class Learner {
 public:
  static tourney_lane_bytes footprint(const Setup& setup) {
    const bool keeps_tables = setup.states() > 1 || setup.real("alpha") < 1;
    return {
        2 * sizeof(double) * (keeps_tables ? setup.states() * setup.outcomes() : setup.actions()),
        0};
  }

  /// Asks for a match of which the random rounds are 4%.
  static RoundsNeeded rounds_needed(const Parameters& parameters) {
    const std::int64_t exploring = parameters.integer("explore_rounds");
    return {25 * exploring, exploring};
  }

  Learner(const Setup& setup, bool conditional)
      : batch_(batch_for(setup, conditional)),
        kernels_(Kernels::for_batch(batch_)),
        stages_(setup),
        estimates_(setup, stages_, batch_),
        lanes_(setup.lanes()),
        random_until_(setup.lanes(), 1, setup.integer("explore_rounds")),
        all_random_until_(random_until_[0]),
        any_random_until_(random_until_[0]),
        lag_(conditional ? static_cast<std::size_t>(setup.integer("lag")) : 0),
        past_moves_(setup.lanes(), lag_),
        only_totals_(lag_ == 0 && estimates_.only_totals()),
        one_by_one_(only_totals_ && conditional && setup.outcomes() == 4 && setup.players() == 2 &&
                            setup.actions() == 2
                        ? few_lanes
                        : 0),
        memories_(setup.lanes()) {
    // Both would ask what another move earns against the same reply.
    if (!conditional || lag_ > 0) learning::require_moves(setup);
  }
  Learner(const Learner&) = delete;
  Learner& operator=(const Learner&) = delete;
  ~Learner() = default;

  void act(std::uint64_t round, std::uint32_t lanes, Action* moves) {
    if (lanes != 1 || !may_go_one_by_one(round, 1) ||
        !choose_if_certain(batch_, round, 0, moves[0])) [[unlikely]]
      act_lanes(round, lanes, moves);
  }

  void observe(const tourney_round& round) {
    ++clock_;
    if (round.lanes != 1 || one_by_one_ == 0) [[unlikely]]
      return observe_lanes(round);
    count_lane(batch_, round, 0);
  }

  void prime(const tourney_round& round) {
    for (std::size_t lane = 0; stages_.count() > 1 && lane < round.lanes; ++lane) {
      const tourney_setup& setup = *batch_.setup;
      if (stages_.has_turns()) {
        memories_[lane] = tourney_outcome_of(setup.actions, setup.players, round.moves, lane);
      }
      const int state = round.next_state != nullptr ? round.next_state[lane] : 0;
      estimates_.enter(lane, stages_.at(state, static_cast<int>(memories_[lane])));
    }
    if (lag_ == 0) return;
    std::copy_n(round.moves[0], round.lanes, past_moves_.row(oldest_));
    oldest_ = (oldest_ + 1) % lag_;
  }

  void start_episode() {
    past_moves_.reset(lanes_, lag_);
    memories_.reset(lanes_);
    const int start = stages_.at(static_cast<int>(batch_.setup->start_state), 0);
    for (std::size_t lane = 0; lane < lanes_; ++lane) estimates_.enter(lane, start);
    const auto [least, most] =
        std::minmax_element(random_until_.row(), random_until_.row() + lanes_);
    all_random_until_ = *least;
    any_random_until_ = *most;
  }

  void watch_changes(std::uint64_t /*window*/) {
    only_totals_ = false;
    one_by_one_ = 0;
    changed_at_.reset(lanes_);
    best_.reset(lanes_, stages_.count());
    watching_ = true;
    for (std::size_t lane = 0; lane < lanes_; ++lane) {
      for (int stage = 0; stage < stages_.count(); ++stage) note_best(lane, stage);
    }
  }
  /// A lane is not stable before its random rounds are over.
  void last_changes(std::uint32_t lanes, std::uint64_t* rounds) const {
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      rounds[lane] = std::max(changed_at_[lane], std::min(clock_, random_until_[lane]));
    }
  }

  /// Where players take turns, its memory is the last outcome, which has the standing moves.
  tourney_policy policy(std::uint32_t lane) {
    const tourney_setup& setup = *batch_.setup;
    tourney_policy described{};
    described.symbols = described.memories = stages_.has_turns() ? setup.outcomes : 1;
    described.states = setup.states;
    described.present = memories_[lane];
    choices_.clear();
    chances_.clear();
    for (int memory = 0; memory < static_cast<int>(described.memories); ++memory) {
      for (int state = 0; state < static_cast<int>(setup.states); ++state) {
        describe(lane, stages_.at(state, memory));
      }
    }
    described.choices = choices_.data();
    described.chances = chances_.data();
    return described;
  }

  void learned(std::uint32_t lane, Archive& archive) {
    std::uint64_t random_rounds_left = random_until_[lane] - std::min(random_until_[lane], clock_);
    archive(random_rounds_left);
    if (archive.loading()) random_until_[lane] = clock_ + random_rounds_left;
    estimates_.learned(lane, archive);
  }

  void move_lane(std::uint32_t from, std::uint32_t to) {
    estimates_.move_lane(from, to);
    for (auto* rows : {&batch_.keys, &batch_.explores, &random_until_, &changed_at_, &best_}) {
      rows->move_lane(from, to);
    }
    past_moves_.move_lane(from, to);
    memories_.move_lane(from, to);
  }

  void probe(std::uint32_t lane, Probes& out) const { estimates_.probe(lane, out); }

 private:
  [[nodiscard]] bool may_go_one_by_one(std::uint64_t round, std::size_t lanes) const {
    return lanes <= one_by_one_ && round % 64 != 0 && clock_ > any_random_until_;
  }
  [[gnu::noinline]] void observe_lanes(const tourney_round& round) {
    if (round.lanes > one_by_one_) {
      return only_totals_ ? kernels_.count(batch_, round, round.moves[0]) : observe_in_full(round);
    }
    for (std::size_t lane = 0; lane < round.lanes; ++lane) count_lane(batch_, round, lane);
  }
  [[gnu::noinline]] void act_lanes(std::uint64_t round, std::uint32_t lanes, Action* moves) {
    bool certain = may_go_one_by_one(round, lanes);
    for (std::size_t lane = 0; certain && lane < lanes; ++lane)
      certain = choose_if_certain(batch_, round, lane, moves[lane]);
    if (certain) return;
    if (round == 0) fetch_keys(lanes);
    if (clock_ < all_random_until_) return kernels_.choose_uniformly(batch_, round, lanes, moves);
    if ((round % 64 == 0 || clock_ == all_random_until_) && batch_.epsilon > 0)
      kernels_.draw_explores(batch_, round / 64, lanes);
    kernels_.choose_greedily(batch_, round, lanes, moves);
    if (clock_ < any_random_until_) choose_for_late_lanes(round, lanes, moves);
  }

  void fetch_keys(std::uint32_t lanes) {
    const tourney_host& host = *batch_.setup->host;
    for (std::uint32_t lane = 0; lane < lanes; ++lane)
      batch_.keys[lane] = host.stream_key(host.context, lane);
  }

  /// Lanes that were saved after fewer rounds than others are still in their random rounds.
  [[gnu::noinline]] void choose_for_late_lanes(std::uint64_t round, std::uint32_t lanes,
                                               Action* moves) const {
    LaneArray<Action> uniform(lanes);
    kernels_.choose_uniformly(batch_, round, lanes, uniform.row());
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      if (clock_ < random_until_[lane]) moves[lane] = uniform[lane];
    }
  }

  [[gnu::noinline]] void observe_in_full(const tourney_round& round) {
    const Action* const own = lag_ > 0 ? past_moves_.row(oldest_) : round.moves[0];
    for (std::size_t lane = 0; !estimates_.only_totals() && lane < round.lanes; ++lane) {
      estimates_.count(round, lane, own[lane]);
    }
    if (estimates_.by_kernels()) kernels_.count(batch_, round, own);
    prime(round);
    for (std::size_t lane = 0; watching_ && lane < round.lanes; ++lane) {
      const int state = round.state != nullptr ? round.state[lane] : 0;
      note_best(lane, stages_.at(state, static_cast<int>(memories_[lane])));
    }
  }

  void note_best(std::size_t lane, int stage) {
    estimates_.weigh_best(lane, stage, weights_);
    std::uint64_t hash = 0;
    for (const double weight : weights_) hash = 3 * hash + (weight > 0 ? 1 : 0);
    if (std::exchange(best_.row(stage)[lane], hash) != hash) changed_at_[lane] = clock_;
  }

  void describe(std::size_t lane, int stage) {
    estimates_.weigh_best(lane, stage, weights_);
    const double tied = std::accumulate(weights_.begin(), weights_.end(), 0.0);
    const auto first = std::find(weights_.begin(), weights_.end(), 1) - weights_.begin();
    choices_.push_back(tied > 1 ? TOURNEY_MIXED_MOVE : static_cast<std::uint8_t>(first));
    if (tied == 1) return;
    for (const double weight : weights_) chances_.push_back(weight / tied);
  }

  Batch batch_;
  Kernels kernels_;
  learning::Stages stages_;
  Estimates estimates_;
  std::size_t lanes_;
  /// The rounds that the batch has observed, and when each lane's random rounds end.
  std::uint64_t clock_ = 0;
  LaneArray<std::uint64_t> random_until_;
  std::uint64_t all_random_until_;
  std::uint64_t any_random_until_;
  std::size_t lag_;
  /// Its own last `lag` moves, as a ring.
  LaneArray<Action> past_moves_;
  std::size_t oldest_ = 0;
  bool only_totals_;
  /// Up to so many lanes are played one by one.
  std::size_t one_by_one_;
  LaneArray<std::uint32_t> memories_;
  /// For `until_stable`: a hash of each stage's best actions, and when one last changed.
  bool watching_ = false;
  LaneArray<std::uint64_t> best_;
  LaneArray<std::uint64_t> changed_at_;
  std::vector<double> weights_ = std::vector<double>(batch_.actions);
  /// What the last described policy points to.
  std::vector<std::uint8_t> choices_;
  std::vector<double> chances_;
};

struct Cjal : Learner {
  static constexpr std::array parameters{explore_rounds, epsilon, alpha, lag};
  explicit Cjal(const Setup& setup) : Learner(setup, true) {}
};
TOURNEY_LANE_STRATEGY(
    Cjal, "cjal",
    "Conditional joint action learner: learns how the others' move depends on its own, and plays "
    "the action with the best expected payoff.",
    .source =
        "Banerjee and Sen, Reaching Pareto optimality in prisoner's dilemma using conditional "
        "joint action learning",
    .tags = "learners", .handles = handles::states | handles::signals);

struct Jal : Learner {
  static constexpr std::array parameters{explore_rounds, epsilon, alpha};
  explicit Jal(const Setup& setup) : Learner(setup, false) {}
};
TOURNEY_LANE_STRATEGY(
    Jal, "jal",
    "Joint action learner: learns how often the others play each move, and plays the action with "
    "the best expected payoff.",
    .source = "Claus and Boutilier (1998), with the exploration of Banerjee and Sen",
    .tags = "learners", .handles = handles::states | handles::signals);

}  // namespace
}  // namespace tourney::joint_action
