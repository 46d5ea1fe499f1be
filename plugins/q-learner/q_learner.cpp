// The follower of Wang, Mu and Han: Q-learning over the last few joint actions.
#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <string>
#include <tourney/lanes.hpp>
#include <tourney/learning.hpp>

#include "q-learner/batch.hpp"
#include "q-learner/lock_in.hpp"

namespace tourney::q_learning {
namespace {

constexpr double most_values = 1 << 22;
constexpr std::size_t most_probed_values = 256;

std::uint32_t states_of(const Setup& setup) {
  const double states = std::pow(setup.outcomes(), setup.integer("memory"));
  if (states * setup.actions() > most_values) {
    throw Refusal("in this game that `memory` needs more than 4,194,304 Q-values");
  }
  return static_cast<std::uint32_t>(states);
}

bool is_greedy(const Setup& setup) { return setup.text("exploration") == "epsilon-greedy"; }

/// Shorter rows are faster in vectors, and a ranking has 64 bits for actions.
bool is_ranked(const Setup& setup) {
  return is_greedy(setup) && setup.actions() >= 8 && setup.actions() <= 64;
}

class QLearner {
 public:
  static constexpr std::array parameters{
      Parameter::integer("memory", 2, 0, 20, "Rounds in a state."),
      Parameter::real("alpha", 0.1, 0, 1, "Learning rate."),
      Parameter::real("discount", 0.999, 0, 1, "Weight of the next state's value."),
      Parameter::real("temperature", 5, 0, 1e18, "Boltzmann temperature of the first round."),
      Parameter::real("cooling", 0.999, 0, 2, "Factor on the temperature each round."),
      Parameter::real("initial_q", 0, -1e18, 1e18, "Every Q-value at the start."),
      Parameter::flag("informed_start", false,
                      "Add to `initial_q` each action's discounted payoff against uniformly "
                      "random play, as Calvano and others (2020) do."),
      Parameter::choice("exploration", "boltzmann", "boltzmann epsilon-greedy",
                        "epsilon-greedy has no temperature, and breaks ties at random."),
      Parameter::real("epsilon", 0, 0, 1, "Chance of a move drawn uniformly from all actions."),
      Parameter::real("epsilon_decay", 1, 0, 1, "Factor on epsilon each round.")};

  static tourney_lane_bytes footprint(const Setup& setup) {
    const std::size_t row = sizeof(double) * static_cast<std::size_t>(setup.actions());
    return {states_of(setup) * (row + (is_ranked(setup) ? sizeof(Ranking) : 0)), 0};
  }

  /// It explores until epsilon is 0.01, and the temperature is 0.05 and a hundredth of the first.
  static RoundsNeeded rounds_needed(const Parameters& given) {
    const double first = given.text("exploration") == "boltzmann" ? given.real("temperature") : 0;
    const double exploring = std::max(
        learning::rounds_to_fall(first, given.real("cooling"), std::min(first / 100, 0.05)),
        learning::rounds_to_fall(given.real("epsilon"), given.real("epsilon_decay"), 0.01));
    return learning::match_after_exploring(exploring, 10'000);
  }

  explicit QLearner(const Setup& setup)
      : epsilon_(setup.real("epsilon")), epsilon_decay_(setup.real("epsilon_decay")) {
    const bool greedy = is_greedy(setup);
    batch_.cooling = greedy ? 1 : setup.real("cooling");
    batch_.setup = &setup.abi();
    batch_.actions = setup.abi().actions[0];
    batch_.states = states_of(setup);
    batch_.memory = static_cast<std::uint32_t>(setup.integer("memory"));
    batch_.alpha = setup.real("alpha");
    batch_.discount = setup.real("discount");
    set_exploration(greedy ? most_inverse_temperature : 1 / setup.real("temperature"));
    batch_.payoffs.reset(setup.payoffs().size());
    std::copy(setup.payoffs().begin(), setup.payoffs().end(), batch_.payoffs.row());
    batch_.keys = stream_keys(setup.abi());
    batch_.ranked = is_ranked(setup);
    advance_ = advance_for(batch_);
    start_tables(setup);
    if (setup.abi().probing != 0) name_probes(setup);
  }

  void prime(const tourney_round& round) { advance_(batch_, round, false); }
  void observe(const tourney_round& round) { advance_(batch_, round, true); }
  void act(std::uint64_t round, std::uint32_t lanes, Action* moves) {
    choose_(batch_, round, lanes, moves);
    epsilon_ = batch_.exploring > 0 ? epsilon_ * epsilon_decay_ : 0;
    set_exploration(batch_.inverse_temperature / batch_.cooling);
  }

  void move_lane(std::uint32_t from, std::uint32_t to) {
    for (auto* rows : {&batch_.state, &batch_.table, &batch_.row, &batch_.outcomes})
      rows->move_lane(from, to);
    batch_.values.move_lane(from, to);
    batch_.keys.move_lane(from, to);
  }

  void probe(std::uint32_t lane, Probes& out) const {
    out.add("temperature", batch_.inverse_temperature == most_inverse_temperature
                               ? 0
                               : 1 / batch_.inverse_temperature);
    for (std::size_t i = 0; i < probe_names_.size(); ++i) {
      const std::size_t state = i < batch_.actions ? batch_.state[lane] : i / batch_.actions - 1;
      out.add(probe_names_[i], batch_.row_of(lane, state)[i % batch_.actions]);
    }
  }

  void screen(std::uint32_t lanes, std::uint8_t* candidates) const {
    if (can_lock_in()) return screen_lanes(batch_, lanes, candidates);
    std::fill_n(candidates, lanes, 0);
  }
  [[nodiscard]] bool repeats(std::uint32_t lane, const tourney_cycle& cycle) const {
    return can_lock_in() && is_locked_in(batch_, lane, cycle);
  }

 private:
  [[nodiscard]] bool can_lock_in() const { return batch_.cooling <= 1 && batch_.exploring == 0; }

  void set_exploration(double inverse_temperature) {
    batch_.inverse_temperature =
        std::clamp(inverse_temperature, 1 / most_inverse_temperature, most_inverse_temperature);
    batch_.exploring = static_cast<std::uint32_t>(epsilon_ * 0x1p31);
  }

  [[nodiscard]] std::vector<double> first_row(const Setup& setup) const {
    std::vector<double> row(batch_.actions, setup.real("initial_q"));
    if (!setup.flag("informed_start")) return row;
    if (batch_.discount == 1) throw Refusal("`informed_start` needs a `discount` below 1");
    const auto replies = static_cast<std::size_t>(setup.replies());
    for (std::size_t action = 0; action < row.size(); ++action) {
      const auto payoffs = setup.payoffs().subspan(action * replies, replies);
      row[action] += std::accumulate(payoffs.begin(), payoffs.end(), 0.0) /
                     (static_cast<double>(replies) * (1 - batch_.discount));
    }
    return row;
  }

  void start_tables(const Setup& setup) {
    const std::size_t lanes = setup.lanes();
    // A few spare tables keep the states from competing for the same sets of the cache.
    const std::size_t pitch = (lanes + (lanes >= 32 ? 4 : 0)) * batch_.actions;
    if (pitch * batch_.states > INT32_MAX) throw std::bad_alloc();
    batch_.state_pitch = static_cast<std::int32_t>(pitch);
    const std::vector<double> row = first_row(setup);
    // Rows are read two values at a time.
    batch_.q.reset(pitch * batch_.states + 1, 1, row[0]);
    if (setup.flag("informed_start")) {
      for (std::size_t at = 0; at < pitch * batch_.states; at += row.size())
        std::copy(row.begin(), row.end(), &batch_.q[at]);
    }
    if (batch_.ranked)
      batch_.rankings.assign(pitch / batch_.actions * batch_.states, rank_values(row));
    batch_.reciprocal = UINT32_MAX / batch_.actions + std::uint64_t{1};
    batch_.state.reset(lanes);
    batch_.table.reset(lanes);
    for (std::size_t lane = 0; lane < lanes; ++lane)
      batch_.table[lane] = static_cast<std::int32_t>(lane * batch_.actions);
    batch_.row = batch_.table;
    batch_.values.reset(lanes, batch_.ranked ? 0 : batch_.actions);
    for (std::size_t a = 0; !batch_.ranked && a < row.size(); ++a)
      std::fill_n(batch_.values.row(a), lanes, row[a]);
    batch_.outcomes.reset(lanes, std::max(batch_.memory, 1U));
    batch_.played.reset(lanes);
    batch_.cell.reset(lanes);
    batch_.cell_offset.reset(lanes);
    batch_.updated.reset(lanes);
    batch_.weights.reset(16 * batch_.actions);
  }

  /// Q[now][C] for the present state and, in a small table, Q[CD DD][C] for each.
  void name_probes(const Setup& setup) {
    std::vector<std::string> states{""};
    const bool small = batch_.states * batch_.actions <= most_probed_values;
    for (std::uint32_t round = 0; small && round < batch_.memory; ++round) {
      states = concatenations(states, {round > 0 ? " " : ""});
      for (int player = 0; player < setup.players(); ++player) {
        std::vector<std::string> names(static_cast<std::size_t>(setup.actions(player)));
        for (int a = 0; a < setup.actions(player); ++a) names[a] = setup.action_name(a, player);
        if (player > 0 && names[0].size() > 1) states = concatenations(states, {"/"});
        states = concatenations(states, names);
      }
    }
    if (states.size() == 1) states.clear();
    states.insert(states.begin(), "now");
    for (const std::string& state : states) {
      for (int a = 0; a < setup.actions(); ++a) {
        probe_names_.push_back("Q[" + state + "][" + std::string(setup.action_name(a)) + "]");
      }
    }
  }

  static std::vector<std::string> concatenations(const std::vector<std::string>& heads,
                                                 const std::vector<std::string>& tails) {
    std::vector<std::string> all;
    for (const std::string& head : heads) {
      for (const std::string& tail : tails) all.push_back(head + tail);
    }
    return all;
  }

  Batch batch_{};
  Choose choose_ = choose_for_cpu();
  Advance advance_ = nullptr;
  double epsilon_;
  double epsilon_decay_;
  std::vector<std::string> probe_names_;
};

TOURNEY_LANE_STRATEGY(
    QLearner, "q-learner",
    "Q-learning over the last few joint actions, with Boltzmann or epsilon-greedy exploration.",
    .source = "Watkins (1989); Sandholm and Crites (1996); defaults from Wang, Mu and Han",
    .tags = "learners");

}  // namespace
}  // namespace tourney::q_learning
