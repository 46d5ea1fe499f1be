// Q-learning over the game's state and the last few rounds. Its defaults make it the follower of
// Wang, Mu and Han.
#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <span>
#include <string>
#include <tourney/lanes.hpp>
#include <tourney/learning.hpp>
#include <vector>

#include "q-learner/batch.hpp"
#include "q-learner/every_action.hpp"
#include "q-learner/few_lanes.hpp"
#include "q-learner/lock_in.hpp"
#include "q-learner/policy.hpp"
#include "q-learner/resting_lanes.hpp"
#include "q-learner/tables.hpp"

namespace tourney::q_learning {
namespace {

constexpr double default_cooling = 0.999;

/// e^-x for x from 0 to 1. The last bit of std::exp differs between processors.
double decay_factor(double x) {
  double sum = 1;
  for (int term = 20; term > 0; --term) sum = 1 - sum * x / term;
  return sum;
}

bool is_greedy(const auto& given) { return given.text("exploration") == "epsilon-greedy"; }

/// The factor that `beta` gives, or else this parameter.
double factor_of(const auto& given, const char* parameter) {
  return given.real("beta") > 0 ? decay_factor(given.real("beta")) : given.real(parameter);
}

Exploration first_exploration(const Setup& setup) {
  if (setup.real("beta") > 0) {
    if (setup.real("epsilon_decay") != 1 || setup.real("cooling") != default_cooling) {
      throw Refusal(
          "`beta` takes the place of `epsilon_decay` and `cooling`; give one way to decay");
    }
    if (is_greedy(setup) && setup.real("epsilon") == 0) {
      throw Refusal("`beta` makes `epsilon` fall, but that starts at 0; add `epsilon: 1`");
    }
  }
  Exploration first;
  first.epsilon = setup.real("epsilon");
  first.epsilon_decay = factor_of(setup, "epsilon_decay");
  if (is_greedy(setup)) return first;
  first.inverse_temperature = Exploration::bounded(1 / setup.real("temperature"));
  first.cooling = factor_of(setup, "cooling");
  return first;
}

class QLearner {
 public:
  static constexpr std::array parameters{
      Parameter::integer("memory", 2, 0, 20, "How many past rounds make up its state."),
      Parameter::real("alpha", 0.1, 0, 1, "Learning rate."),
      Parameter::real("discount", 0.999, 0, 1, "Weight of the next state's value."),
      Parameter::real("temperature", 5, 0, 1e18,
                      "How randomly it plays in the first round (the Boltzmann temperature), in "
                      "the units of its Q-values."),
      Parameter::real("cooling", default_cooling, 0, 2,
                      "Each round multiplies the temperature by this."),
      Parameter::real("initial_q", 0, -1e18, 1e18, "Every Q-value at the start."),
      Parameter::flag("informed_start", false,
                      "Add to `initial_q` each action's discounted payoff against uniformly "
                      "random play, as Calvano and others (2020) do."),
      Parameter::choice(
          "exploration", "boltzmann", "boltzmann epsilon-greedy",
          "How it explores. boltzmann favours actions by their Q-values. epsilon-greedy has no "
          "temperature: it plays the best action, and breaks ties at random."),
      Parameter::real("epsilon", 0, 0, 1, "Chance of a move drawn uniformly from all actions."),
      Parameter::real("epsilon_decay", 1, 0, 1, "Each round multiplies epsilon by this."),
      Parameter::real("beta", 0, 0, 1,
                      "If above 0, epsilon and the temperature fall as exp(-beta * round), in "
                      "place of `epsilon_decay` and `cooling`.")
          .omit_default(),
      Parameter::real("initial_q_spread", 0, 0, 1e18,
                      "Each Q-value starts higher by its own uniform draw from 0 to this.")
          .omit_default(),
      Parameter::choice("state", "all", "all others",
                        "Whose moves it remembers. In a game with signals, the signal stands for "
                        "the others' moves.")
          .omit_default(),
      Parameter::choice("update", "played", "played all",
                        "Which Q-values a round updates: that of the action played, or all, each "
                        "by what it would have earned against the others' moves.")
          .omit_default()};

  static tourney_lane_bytes footprint(const Setup& setup) {
    const Shape shape = shape_of(setup);
    return {
        shape.situations() * (sizeof(double) * shape.width + (shape.ranked ? sizeof(Ranking) : 0)),
        0};
  }

  /// It explores until epsilon is 0.01, and the temperature is 0.05 and a hundredth of the first.
  static RoundsNeeded rounds_needed(const Parameters& given) {
    const double first = is_greedy(given) ? 0 : given.real("temperature");
    const double exploring = std::max(
        learning::rounds_to_fall(first, factor_of(given, "cooling"), std::min(first / 100, 0.05)),
        learning::rounds_to_fall(given.real("epsilon"), factor_of(given, "epsilon_decay"), 0.01));
    return learning::match_after_exploring(exploring, 10'000);
  }

  explicit QLearner(const Setup& setup) : updates_all_(setup.text("update") == "all") {
    const tourney_setup& game = setup.abi();
    if (updates_all_ && (game.states > 1 || (game.traits & TOURNEY_GAME_SIGNALS) != 0)) {
      throw Refusal(
          "`update: all` needs a game with one state and no signals, since it must know where "
          "each action would have led");
    }
    static_cast<Shape&>(batch_) = shape_of(setup);
    batch_.setup = &game;
    batch_.alpha = setup.real("alpha");
    batch_.discount = setup.real("discount");
    batch_.exploration = first_exploration(setup);
    // Payoffs are read two at a time.
    batch_.payoffs.reset(std::size_t{game.states} * game.outcomes + 1);
    std::copy_n(game.state_payoffs, game.states * game.outcomes, batch_.payoffs.row());
    batch_.keys = stream_keys(game);
    batch_.moves_in.reset(game.states);
    for (std::uint32_t state = 0; state < game.states; ++state) {
      batch_.moves_in[state] = game.movers[state] & 1U;
      batch_.has_turns |= batch_.moves_in[state] == 0;
    }
    batch_.own_terms =
        batch_.has_turns || updates_all_ || (game.traits & TOURNEY_GAME_HIDDEN_PAYOFFS) != 0;
    batch_.only_reward = batch_.own_terms && !batch_.has_turns && !updates_all_;
    choose_ = choose_for(batch_);
    advance_ = advance_for(batch_);
    one_by_one_ = batch_.two_bits && !batch_.own_terms ? few_lanes : 0;
    start_tables(batch_, setup);
    if (game.probing != 0) probe_names_ = probe_names(batch_, setup);
  }

  void prime(const tourney_round& round) {
    finish_update();
    advance_(batch_, round, false);
  }
  void observe(const tourney_round& round) {
    ++batch_.rounds;
    if (round.lanes != 1 || one_by_one_ == 0) [[unlikely]]
      return observe_lanes(round);
    advance_lane(batch_, round, 0);
  }
  void act(std::uint64_t round, std::uint32_t lanes, Action* moves) {
    if (lanes != 1 || one_by_one_ == 0 || !choose_if_certain(batch_, round, 0, moves[0]))
        [[unlikely]]
      return act_lanes(round, lanes, moves);
    batch_.exploration.decay_shared();
  }
  void move_lane(std::uint32_t from, std::uint32_t to) {
    finish_update();
    q_learning::move_lane(batch_, from, to);
  }

  void probe(std::uint32_t lane, Probes& out) const {
    finish_update();
    const double inverse = batch_.exploration.inverse_temperature_of(lane);
    out.add("temperature", inverse == most_inverse_temperature ? 0 : 1 / inverse);
    for (std::size_t i = 0; i < probe_names_.size(); ++i) {
      const std::size_t row =
          i < batch_.actions ? batch_.row[lane] : batch_.row_of(lane, i / batch_.actions - 1);
      out.add(probe_names_[i], batch_.q_values(row)[i % batch_.actions]);
    }
  }

  void screen(std::uint32_t lanes, std::uint8_t* candidates) const {
    if (can_lock_in()) return screen_lanes(batch_, lanes, candidates);
    std::fill_n(candidates, lanes, 0);
  }
  [[nodiscard]] bool repeats(std::uint32_t lane, const tourney_cycle& cycle) const {
    finish_update();
    return can_lock_in() && is_locked_in(batch_, lane, cycle);
  }

  void start_episode() {
    finish_update();
    batch_.keys = stream_keys(*batch_.setup);
    forget_history(batch_);
  }
  void start_meeting(std::span<const std::uint64_t> keys, std::span<const std::uint32_t> resting) {
    finish_update();
    resting_.start(batch_, resting);
    std::copy(keys.begin(), keys.end(), batch_.keys.row());
    forget_history(batch_);
  }
  void end_meeting() { resting_.end(batch_); }
  void watch_changes(std::uint64_t /*window*/) {
    batch_.watched = true;
    one_by_one_ = 0;
    batch_.own_terms |= !batch_.ranked;
    advance_ = advance_for(batch_);
  }
  void last_changes(std::uint32_t lanes, std::uint64_t* rounds) const {
    finish_update();
    std::copy_n(batch_.last_change.row(), lanes, rounds);
  }
  tourney_policy policy(std::uint32_t lane) {
    finish_update();
    return policy_.of(batch_, lane);
  }

  void learned(std::uint32_t lane, Archive& archive) {
    finish_update();
    double epsilon = batch_.exploration.epsilon_of(lane);
    double inverse_temperature = batch_.exploration.inverse_temperature_of(lane);
    saved_.resize(std::size_t{batch_.situations()} * batch_.actions);
    if (!archive.loading()) read_table(batch_, lane, saved_);
    archive(epsilon, inverse_temperature, saved_);
    if (!archive.loading()) return;
    const auto possible = [](double value) { return std::abs(value) < 1e100; };
    archive.require(epsilon >= 0 && epsilon <= 1 &&
                    inverse_temperature == Exploration::bounded(inverse_temperature) &&
                    std::all_of(saved_.begin(), saved_.end(), possible));
    write_table(batch_, lane, saved_);
    batch_.exploration.set_lane(batch_.setup->lanes, lane, epsilon, inverse_temperature);
  }

 private:
  [[gnu::noinline]] void observe_lanes(const tourney_round& round) {
    if (round.lanes <= one_by_one_) {
      for (std::size_t lane = 0; lane < round.lanes; ++lane) advance_lane(batch_, round, lane);
      return;
    }
    advance_(batch_, round, !updates_all_);
    if (updates_all_) update_every_action(batch_, round);
  }
  [[gnu::noinline]] void act_lanes(std::uint64_t round, std::uint32_t lanes, Action* moves) {
    bool certain = lanes <= one_by_one_;
    for (std::size_t lane = 0; certain && lane < lanes; ++lane)
      certain = choose_if_certain(batch_, round, lane, moves[lane]);
    if (certain) return batch_.exploration.decay_shared();
    finish_update();
    if (batch_.any_due) choose_(batch_, round, lanes, moves);
    if (batch_.has_turns) {
      std::transform(moves, moves + lanes, batch_.due.row(), moves, std::multiplies<Action>());
    }
    batch_.exploration.decay(lanes);
  }
  void finish_update() const {
    if (batch_.strayed.size + batch_.doubtful.size > 0) finish_(batch_);
  }
  [[nodiscard]] bool can_lock_in() const {
    return batch_.exploration.cooling <= 1 && !batch_.exploration.explores() && !batch_.own_terms &&
           batch_.game_states == 1;
  }

  mutable Batch batch_{};
  bool updates_all_;
  /// Up to so many lanes are played one by one.
  std::size_t one_by_one_ = 0;
  Choose choose_ = nullptr;
  Advance advance_ = nullptr;
  Finish finish_ = finish_for_cpu();
  std::vector<std::string> probe_names_;
  GreedyPolicy policy_;
  RestingLanes resting_;
  std::vector<double> saved_;
};

TOURNEY_LANE_STRATEGY(
    QLearner, "q-learner",
    "Q-learning over the last few joint actions, with Boltzmann or epsilon-greedy exploration.",
    .source = "Watkins (1989); Sandholm and Crites (1996); defaults from Wang, Mu and Han",
    .tags = "learners", .handles = handles::states | handles::signals);

}  // namespace
}  // namespace tourney::q_learning
