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
    b_.cooling = greedy ? 1 : setup.real("cooling");
    b_.setup = &setup.abi();
    b_.actions = setup.abi().actions[0];
    b_.states = states_of(setup);
    b_.memory = static_cast<std::uint32_t>(setup.integer("memory"));
    b_.alpha = setup.real("alpha");
    b_.discount = setup.real("discount");
    set_exploration(greedy ? coldest : 1 / setup.real("temperature"));
    b_.payoffs.reset(setup.payoffs().size());
    std::copy(setup.payoffs().begin(), setup.payoffs().end(), b_.payoffs.row());
    b_.keys = stream_keys(setup.abi());
    b_.ranked = is_ranked(setup);
    advance_ = advance_for(b_);
    start_tables(setup);
    if (setup.abi().probing != 0) name_probes(setup);
  }

  void prime(const tourney_round& round) { advance_(b_, round, false); }
  void observe(const tourney_round& round) { advance_(b_, round, true); }
  void act(std::uint64_t round, std::uint32_t lanes, Action* moves) {
    choose_(b_, round, lanes, moves);
    epsilon_ = b_.exploring > 0 ? epsilon_ * epsilon_decay_ : 0;
    set_exploration(b_.coldness / b_.cooling);
  }

  void move_lane(std::uint32_t from, std::uint32_t to) {
    for (auto* rows : {&b_.state, &b_.table, &b_.row, &b_.outcomes}) rows->move_lane(from, to);
    b_.values.move_lane(from, to);
    b_.keys.move_lane(from, to);
  }

  void probe(std::uint32_t lane, Probes& out) const {
    out.add("temperature", b_.coldness == coldest ? 0 : 1 / b_.coldness);
    for (std::size_t i = 0; i < probe_names_.size(); ++i) {
      const std::size_t state = i < b_.actions ? b_.state[lane] : i / b_.actions - 1;
      out.add(probe_names_[i], b_.row_of(lane, state)[i % b_.actions]);
    }
  }

  void screen(std::uint32_t lanes, std::uint8_t* candidates) const {
    if (can_lock_in()) return screen_unsure(b_, lanes, candidates);
    std::fill_n(candidates, lanes, 0);
  }
  [[nodiscard]] bool repeats(std::uint32_t lane, const tourney_cycle& cycle) const {
    return can_lock_in() && is_locked_in(b_, lane, cycle);
  }

 private:
  [[nodiscard]] bool can_lock_in() const { return b_.cooling <= 1 && b_.exploring == 0; }

  void set_exploration(double coldness) {
    b_.coldness = std::clamp(coldness, 1 / coldest, coldest);
    b_.exploring = static_cast<std::uint32_t>(epsilon_ * 0x1p31);
  }

  [[nodiscard]] std::vector<double> first_row(const Setup& setup) const {
    std::vector<double> row(b_.actions, setup.real("initial_q"));
    if (!setup.flag("informed_start")) return row;
    if (b_.discount == 1) throw Refusal("`informed_start` needs a `discount` below 1");
    const auto replies = static_cast<std::size_t>(setup.replies());
    for (std::size_t action = 0; action < row.size(); ++action) {
      const auto payoffs = setup.payoffs().subspan(action * replies, replies);
      row[action] += std::accumulate(payoffs.begin(), payoffs.end(), 0.0) /
                     (static_cast<double>(replies) * (1 - b_.discount));
    }
    return row;
  }

  void start_tables(const Setup& setup) {
    const std::size_t lanes = setup.lanes();
    // A few spare tables keep the states from competing for the same sets of the cache.
    const std::size_t pitch = (lanes + (lanes >= 32 ? 4 : 0)) * b_.actions;
    if (pitch * b_.states > INT32_MAX) throw std::bad_alloc();
    b_.state_pitch = static_cast<std::int32_t>(pitch);
    const std::vector<double> row = first_row(setup);
    // Rows are read two values at a time.
    b_.q.reset(pitch * b_.states + 1, 1, row[0]);
    if (setup.flag("informed_start")) {
      for (std::size_t at = 0; at < pitch * b_.states; at += row.size())
        std::copy(row.begin(), row.end(), &b_.q[at]);
    }
    if (b_.ranked) b_.rankings.assign(pitch / b_.actions * b_.states, rank_values(row));
    b_.reciprocal = UINT32_MAX / b_.actions + std::uint64_t{1};
    b_.state.reset(lanes);
    b_.table.reset(lanes);
    for (std::size_t lane = 0; lane < lanes; ++lane)
      b_.table[lane] = static_cast<std::int32_t>(lane * b_.actions);
    b_.row = b_.table;
    b_.values.reset(lanes, b_.ranked ? 0 : b_.actions);
    for (std::size_t a = 0; !b_.ranked && a < row.size(); ++a)
      std::fill_n(b_.values.row(a), lanes, row[a]);
    b_.outcomes.reset(lanes, std::max(b_.memory, 1U));
    b_.played.reset(lanes);
    b_.cell.reset(lanes);
    b_.place.reset(lanes);
    b_.updated.reset(lanes);
    b_.weights.reset(16 * b_.actions);
  }

  /// Q[now][C] for the present state and, in a small table, Q[CD DD][C] for each.
  void name_probes(const Setup& setup) {
    std::vector<std::string> states{""};
    const bool small = b_.states * b_.actions <= most_probed_values;
    for (std::uint32_t round = 0; small && round < b_.memory; ++round) {
      states = extended(states, {round > 0 ? " " : ""});
      for (int player = 0; player < setup.players(); ++player) {
        std::vector<std::string> names(static_cast<std::size_t>(setup.actions(player)));
        for (int a = 0; a < setup.actions(player); ++a) names[a] = setup.action_name(a, player);
        if (player > 0 && names[0].size() > 1) states = extended(states, {"/"});
        states = extended(states, names);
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

  static std::vector<std::string> extended(const std::vector<std::string>& heads,
                                           const std::vector<std::string>& tails) {
    std::vector<std::string> all;
    for (const std::string& head : heads) {
      for (const std::string& tail : tails) all.push_back(head + tail);
    }
    return all;
  }

  Batch b_{};
  Choose choose_ = best_choose();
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
