// Plays one strategy by hand, with no host, so that a test can state its behaviour as moves:
//
//   testing::versus(*tourney_plugin_entry(), "grudger", "CCDCC") == "CCCDD"
#pragma once

#include <tourney/abi.h>
#include <tourney/ext/learner.h>
#include <tourney/random.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tourney/about.hpp>
#include <tourney/round.hpp>
#include <vector>

/// The strategies that are linked into the test.
extern "C" TOURNEY_EXPORT const tourney_library* tourney_plugin_entry();

namespace tourney::testing {

/// The match that a player finds itself in. The default is the prisoner's dilemma.
struct Conditions {
  std::vector<Setting> params = {};
  std::uint64_t seed = 0;
  /// The revealed length, or 0.
  std::uint64_t rounds = 0;
  std::vector<std::uint32_t> actions = {2, 2};
  /// Its own payoffs, by outcome.
  std::vector<double> payoffs = {3, 0, 5, 1};
  /// Each other player's payoffs, by the same outcomes. Giving them reveals them.
  std::vector<std::vector<double>> other_payoffs = {};
  /// The stream key itself, in place of one made from `seed`.
  std::optional<std::uint64_t> key = {};
  /// With several states, each table of payoffs holds one state's after another. Play starts in 0.
  std::uint32_t states = 1;
  /// By state: bit i is set if player i moves there. By default all do.
  std::vector<std::uint32_t> movers = {};
  /// Whether player 1's moves are signals, and whether rounds come with their own rewards.
  bool signals = false;
  bool hidden_payoffs = false;
};

inline const tourney_strategy& find(const tourney_library& library, std::string_view id) {
  for (std::uint32_t i = 0; i < library.strategy_count; ++i) {
    if (id == library.strategies[i]->id) return *library.strategies[i];
  }
  throw std::invalid_argument("the library has no strategy '" + std::string(id) + "'");
}

/// A value for each of a strategy's parameters: its setting, or else its default.
inline std::vector<tourney_value> values_for(const tourney_strategy& strategy,
                                             const std::vector<Setting>& settings) {
  const std::span parameters(strategy.parameters, strategy.parameter_count);
  std::vector<tourney_value> values;
  for (const tourney_parameter* parameter : parameters) values.push_back(parameter->fallback);
  for (const Setting& setting : settings) {
    const std::string name = setting.name;
    const auto named = std::find_if(parameters.begin(), parameters.end(),
                                    [&](const tourney_parameter* p) { return name == p->name; });
    if (named == parameters.end()) {
      throw std::invalid_argument(strategy.id + (" has no parameter '" + name + "'"));
    }
    values[named - parameters.begin()] = setting.value;
  }
  return values;
}

inline std::uint32_t traits_of(const Conditions& conditions) {
  const std::vector<double>& payoffs = conditions.payoffs;
  const auto second_state = payoffs.begin() + std::ssize(payoffs) / conditions.states;
  const std::uint32_t everyone = (1U << conditions.actions.size()) - 1;
  std::uint32_t traits = conditions.hidden_payoffs ? TOURNEY_GAME_HIDDEN_PAYOFFS : 0;
  if (conditions.signals) traits |= TOURNEY_GAME_SIGNALS | TOURNEY_GAME_FOREIGN_SIGNALS;
  if (!std::equal(second_state, payoffs.end(), payoffs.begin()))
    traits |= TOURNEY_GAME_STATE_PAYOFFS;
  for (const std::uint32_t movers : conditions.movers) {
    if ((movers & everyone) != everyone) traits |= TOURNEY_GAME_TURNS;
  }
  return traits;
}

/// One seat of one match. A refusal or failure throws std::runtime_error with its reason.
class Player {
 public:
  explicit Player(const tourney_strategy& strategy, const Conditions& conditions = {})
      : conditions_(conditions),
        values_(values_for(strategy, conditions.params)),
        moves_(conditions.actions.size()) {
    for (int action = 0; action < UINT8_MAX; ++action) {
      names_.push_back(action < 2 ? std::string(1, "CD"[action]) : std::to_string(action));
    }
    for (const std::string& name : names_) name_list_.push_back(name.c_str());
    name_lists_.assign(moves_.size(), name_list_.data());
    for (const Lanes& lanes : moves_) move_lists_.push_back(lanes.data());
    tables_.push_back(conditions_.payoffs.data());
    for (const auto& table : conditions_.other_payoffs) tables_.push_back(table.data());
    conditions_.movers.resize(conditions.states, UINT32_MAX);
    const auto [lowest, highest] =
        std::minmax_element(conditions_.payoffs.begin(), conditions_.payoffs.end());
    const double* const* const revealed = tables_.size() > 1 ? tables_.data() : nullptr;
    setup_ = {
        .size = sizeof setup_,
        .lanes = 1,
        .strategy = &strategy,
        .host = &host_,
        .parameters = &parameters_,
        .seat = 0,
        .players = static_cast<std::uint32_t>(moves_.size()),
        .outcomes = static_cast<std::uint32_t>(conditions_.payoffs.size()) / conditions.states,
        .probing = 1,
        .actions = conditions_.actions.data(),
        .action_names = name_lists_.data(),
        .payoffs = tables_[0],
        .all_payoffs = revealed,
        .rounds = conditions_.rounds,
        .noise = -1,
        .states = conditions.states,
        .start_state = 0,
        .traits = traits_of(conditions_),
        .state_names = name_list_.data(),
        .movers = conditions_.movers.data(),
        .state_payoffs = tables_[0],
        .all_state_payoffs = revealed,
        .lowest_reward = *lowest,
        .highest_reward = *highest,
        .perception_noise = -1,
        .mean_payoffs = nullptr,
        .vector_bits = 0,
        .one_pairing = 1};
    check(strategy.create(&setup_, &batch_));
  }
  Player(const Player&) = delete;
  Player& operator=(const Player&) = delete;
  ~Player() { setup_.strategy->destroy(batch_); }

  Action act() {
    check(setup_.strategy->act(batch_, round_, 1, intended_.data()));
    return intended_[0];
  }

  /// Ends the round with these executed moves, its own first. `reward` is for `hidden_payoffs`.
  void observe(const std::vector<Action>& moves, int next_state = 0, double reward = 0) {
    next_state_[0] = static_cast<std::uint8_t>(next_state);
    rewards_[0] = reward;
    show(setup_.strategy->observe, moves);
    state_ = next_state_;
    ++round_;
  }

  /// A round of random opening.
  void prime(const std::vector<Action>& moves) {
    intended_[0] = moves.at(0);
    show(setup_.strategy->prime, moves);
  }

  /// The hooks of a learner. Each throws if the strategy lacks it.
  void start_episode() {
    round_ = state_[0] = next_state_[0] = 0;
    ++episode_;
    drew_ = false;
    call(&tourney_learner::start_episode);
  }
  void freeze() { call(&tourney_learner::freeze); }
  void watch_changes(std::uint64_t window) { call(&tourney_learner::watch_changes, window); }
  /// How many rounds it had observed when its policy last changed.
  std::uint64_t last_change() {
    std::array<std::uint64_t, TOURNEY_LANE_BLOCK> rounds{};
    call(&tourney_learner::last_changes, 1U, rounds.data());
    return rounds[0];
  }
  /// Valid until the next call.
  const tourney_policy& policy() {
    const tourney_policy* policy = nullptr;
    call(&tourney_learner::describe, 0U, &policy);
    return *policy;
  }
  std::string save() {
    const void* bytes = nullptr;
    std::uint64_t count = 0;
    call(&tourney_learner::save, 0U, &bytes, &count);
    return {static_cast<const char*>(bytes), static_cast<const char*>(bytes) + count};
  }
  /// For a player that has not yet played.
  void load(std::string_view saved) {
    call(&tourney_learner::load, 0U, saved.data(), saved.size());
    start_episode();
  }

  /// Whether it has drawn a random number in this episode.
  [[nodiscard]] bool drew() const { return drew_; }
  /// For calls to extensions.
  [[nodiscard]] void* batch() const { return batch_; }
  [[nodiscard]] const tourney_setup& setup() const { return setup_; }

 private:
  using Lanes = std::array<Action, TOURNEY_LANE_BLOCK>;

  template <class Hook>
  void show(Hook hook, const std::vector<Action>& moves) {
    for (std::size_t player = 0; player < moves_.size(); ++player) {
      moves_[player][0] = moves.at(player);
    }
    const bool states = setup_.states > 1;
    const tourney_round round{sizeof round,
                              1,
                              round_,
                              intended_.data(),
                              move_lists_.data(),
                              states ? state_.data() : nullptr,
                              states ? next_state_.data() : nullptr,
                              conditions_.hidden_payoffs ? rewards_.data() : nullptr};
    check(hook(batch_, &round));
  }
  template <class Function, class... Args>
  void call(Function tourney_learner::*function, Args... arguments) {
    const tourney_strategy& strategy = *setup_.strategy;
    const auto* learner = static_cast<const tourney_learner*>(
        strategy.extension != nullptr ? strategy.extension(&strategy, TOURNEY_EXT_LEARNER)
                                      : nullptr);
    if (learner == nullptr || learner->*function == nullptr) {
      throw std::runtime_error(std::string(strategy.id) + " lacks this hook of a learner");
    }
    check((learner->*function)(batch_, arguments...));
  }
  void check(tourney_status status) const {
    if (status != TOURNEY_OK) throw std::runtime_error(reason_);
  }
  static std::uint64_t stream_key(void* context, std::uint32_t /*lane*/) {
    Player& player = *static_cast<Player*>(context);
    player.drew_ = true;
    const std::uint64_t key =
        player.conditions_.key.value_or(tourney_random_word(player.conditions_.seed, 0));
    return player.episode_ == 0 ? key : tourney_random_word(key, player.episode_);
  }
  static void explain(void* context, const char* reason) {
    static_cast<Player*>(context)->reason_ = reason;
  }

  Conditions conditions_;
  std::vector<tourney_value> values_;
  const tourney_value* parameters_ = values_.data();
  std::vector<std::string> names_;
  std::vector<const char*> name_list_;
  std::vector<const char* const*> name_lists_;
  std::vector<const double*> tables_;
  Lanes intended_{};
  Lanes state_{};
  Lanes next_state_{};
  std::array<double, TOURNEY_LANE_BLOCK> rewards_{};
  std::vector<Lanes> moves_;
  std::vector<const Action*> move_lists_;
  tourney_host host_{sizeof(tourney_host), this, stream_key, explain, [](void*) {}};
  tourney_setup setup_{};
  void* batch_ = nullptr;
  std::uint64_t round_ = 0;
  std::uint64_t episode_ = 0;
  bool drew_ = false;
  std::string reason_;
};

/// A strategy's moves against an opponent that plays `script`, both as strings of C and D.
inline std::string versus(const tourney_library& library, std::string_view id,
                          std::string_view script, const Conditions& conditions = {}) {
  if (script.find_first_not_of("CD") != std::string_view::npos) {
    throw std::invalid_argument("a script is made of C and D, not '" + std::string(script) + "'");
  }
  Player player(find(library, id), conditions);
  std::string moves;
  for (const char other : script) {
    const Action own = player.act();
    moves += own == cooperate ? 'C' : own == defect ? 'D' : '?';
    player.observe({own, other == 'C' ? cooperate : defect});
  }
  return moves;
}

}  // namespace tourney::testing
