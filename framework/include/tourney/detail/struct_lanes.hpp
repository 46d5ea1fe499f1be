#pragma once

#include <tourney/detail/complete_setup.h>
#include <tourney/ext/footprint.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <optional>
#include <tourney/detail/finite_state.hpp>
#include <tourney/detail/hooks.hpp>
#include <tourney/detail/learner_hooks.hpp>
#include <tourney/detail/misnamed_hook.hpp>
#include <tourney/detail/trial_rounds.hpp>
#include <tourney/detail/wide_loops.hpp>
#include <type_traits>
#include <utility>
#include <vector>

namespace tourney::detail {

/// The lane interface for a plain struct: one copy of it a lane.
template <class S>
class StructLanes {
  static_assert(check_hooks<S>() && check_learner<S>());

 public:
  explicit StructLanes(const Setup& setup)
      : first_lane_(setup),
        setup_(&setup.abi()),
        blank_(*setup_),
        positions_(takes_random ? setup.lanes() : 0),
        histories_(keeps_history ? setup.lanes() : 0),
        situations_(keeps_situation ? setup.lanes() : 0, start()) {
    players_.reserve(setup.lanes());
    if constexpr (SavedWhole<S>) {
      // What the constructor leaves alone is saved too. The barrier keeps the zeros.
      std::memset(static_cast<void*>(players_.data()), 0, setup.lanes() * sizeof(S));
      asm volatile("" : : "r"(players_.data()) : "memory");
    }
    for (std::uint32_t lane = 0; lane < setup.lanes(); ++lane) add_player(setup.lane(lane));
  }

  /// A struct can read no wrong payoff or move: Setup and Round refuse the game first.
  static void complete(About& about) {
    about.handles |= handles::states;
    if ((about.needs & TOURNEY_DETAIL_NEEDS_MOVES) == 0) about.handles |= handles::signals;
    if constexpr (IsToldRounds<S>) SourceFacts::is_told_rounds = true;
  }

  void prime(const tourney_round& round) { observe_lanes(round, true); }
  void observe(const tourney_round& round) { observe_lanes(round, false); }

  void act(std::uint64_t round, std::uint32_t lanes, Action* moves) {
    each_lane<true, act_asks_for<S, Random>()>(
        round, lanes,
        [moves](std::size_t lane, S & player, const HookArguments& arguments)
            __attribute__((always_inline)) { moves[lane] = detail::act(player, arguments); });
  }

  void move_lane(std::uint32_t from, std::uint32_t to) {
    // Constructed anew, since a struct with a const member cannot be assigned.
    std::destroy_at(&players_[to]);
    std::construct_at(&players_[to], std::move(players_[from]));
    if (!retry_at_.empty()) retry_at_[to] = retry_at_[from];
    if constexpr (takes_random) positions_[to] = positions_[from];
    if (!keys_.empty()) keys_[to] = keys_[from];
    if constexpr (keeps_history) histories_[to] = std::move(histories_[from]);
    if constexpr (keeps_situation) situations_[to] = situations_[from];
  }

  void probe(std::uint32_t lane, Probes& out) const requires Probed<S> {
    players_[lane].probe(out);
  }

  // A struct with an unbounded counter never returns to a state, so every trial fails. Delaying the
  // next trial in proportion to the cost of this one keeps their share of the time small.
  bool repeats(std::uint32_t lane, const tourney_cycle& cycle) requires FiniteState<S> {
    retry_at_.resize(players_.size());
    if (cycle.round < retry_at_[lane] || tourney_rounds_hold_more(setup_) || shares_state()) {
      return false;
    }
    std::uint64_t steps = 0;
    const bool promised = detail::repeats(players_[lane], situation(lane), *setup_, cycle, steps);
    retry_at_[lane] = cycle.round + 32 * steps;
    return promised;
  }

  [[nodiscard]] Table table(std::uint32_t max_states) requires FiniteState<S> {
    if (shares_state())
      throw Refusal(
          "it holds state behind a pointer, or a seed of its own; hold all that changes by value");
    return TableBuilder<S>::build(players_.front(), *setup_, max_states);
  }

  void validate() {
    if constexpr (MayNeverChange<S>) {
      if (!shares_state() && !act_changes_members(players_.front(), *setup_)) {
        throw Refusal(
            "its members can never change, since it has no `observe`. Name the function that takes "
            "the last round `observe`, or make the members `static constexpr` if they are "
            "constants");
      }
    }
    if (!std::is_empty_v<S> && reads_rounds_in_vain()) {
      throw Refusal(
          "its source reads `other()` of a Round, but it has no `observe`. Name the function that "
          "takes the last round `observe`, or remove that function if it is unused");
    }
    if (needs_trial_rounds(*setup_)) play_trial_rounds(*this, *setup_, 256);
  }

  static tourney_lane_bytes footprint(const Setup& setup) {
    tourney_lane_bytes bytes{sizeof(S), keeps_history ? 2 * sizeof(Round) : 0};
    if constexpr (requires { S::footprint(setup); }) bytes.fixed += S::footprint(setup);
    return bytes;
  }

 protected:
  S& player(std::size_t lane) { return players_[lane]; }
  [[nodiscard]] Situation situation(std::size_t lane) const {
    return keeps_situation ? situations_[lane] : Situation{};
  }
  [[nodiscard]] const tourney_setup& setup() const { return *setup_; }

  /// Empties the history that the SDK keeps for a lane. Its next draw asks for the new stream.
  void restart(std::size_t lane) {
    if constexpr (takes_random) positions_[lane] = 0;
    keys_.clear();
    if constexpr (keeps_history) histories_[lane].clear();
    if constexpr (keeps_situation) situations_[lane] = start();
  }

  bool shares_state() {
    if (!shares_state_) shares_state_ = copies_share_state<S>(first_lane_);
    return *shares_state_;
  }

 private:
  static constexpr bool takes_random = asks_for<S, Random>();
  static constexpr bool keeps_history = asks_for<S, History>();
  static constexpr bool keeps_situation = WantsMemory<S>;
  /// The compiler vectorises no loop over larger structs.
  static constexpr bool is_small =
      sizeof(S) <= 16 && std::is_trivially_copyable_v<S> && !keeps_history;

  [[nodiscard]] Situation start() const { return {.state = static_cast<int>(setup_->start_state)}; }

  void add_player(const Setup& setup) {
    if constexpr (!TakesSetup<S>) {
      players_.emplace_back();
    } else {
      if constexpr (std::is_copy_constructible_v<S>) {
        if (setup.repeats_previous_lane() && !shares_state())
          return players_.push_back(players_.back());
      }
      players_.emplace_back(setup);
    }
  }

  /// `wide` says that the loop is worth compiling for each width of vector.
  template <bool wide, bool draws, class Call>
  void each_lane(std::uint64_t round, std::size_t lanes, const Call& call) {
    if constexpr (wide && draws && is_small && sizeof(S) == 1 && !std::is_empty_v<S>) {
      bool played = false;
      const auto if_flags = [&]() __attribute__((always_inline)) {
        played = are_flags(players_.data(), lanes);
        if (played) loop_over_lanes<true, draws>(round, lanes, on_compared_flag<S>(call));
      };
      if (lanes >= 32 && has_all_keys(lanes) && run_wide(setup_->vector_bits, if_flags) && played)
        return;
    }
    if constexpr (wide && is_small) {
      const auto keyed = [&]() __attribute__((always_inline)) {
        loop_over_lanes<true, draws>(round, lanes, call);
      };
      if (lanes >= 32 && (!draws || has_all_keys(lanes)) && run_wide(setup_->vector_bits, keyed))
        return;
    }
    loop_over_lanes<false, draws>(round, lanes, call);
  }

  /// Asking for a key marks its match as random, so all are fetched only after the first draw.
  bool has_all_keys(std::size_t lanes) {
    if (!keys_.empty()) return true;
    if (std::all_of(&positions_[0], &positions_[16], std::logical_not{}) ||
        setup_->one_pairing == 0)
      return false;
    keys_.resize(lanes);
    const tourney_host& host = *setup_->host;
    for (std::uint32_t lane = 0; lane < lanes; ++lane) {
      if (positions_[lane] == 0)
        positions_[lane] = keys_[lane] = host.stream_key(host.context, lane);
    }
    return true;
  }

  // Members are read into locals first: a store of a move could alias any of them.
  template <bool keyed, bool draws, class Call>
  [[gnu::always_inline]] void loop_over_lanes(std::uint64_t round, std::size_t lanes,
                                              const Call& given) {
    const Call call = given;
    S* const players = players_.data();
    std::uint64_t* const positions = positions_.data();
    const std::uint64_t* const keys = keys_.empty() ? nullptr : keys_.data();
    const History* const histories = histories_.data();
    const Situation* const situations = situations_.data();
    const tourney_host& host = *setup_->host;
    const Turn turn{static_cast<std::int64_t>(round), Length(*setup_)};
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      std::uint64_t position = draws ? positions[lane] : 0;
      const std::uint64_t key = draws && (keyed || keys != nullptr) ? keys[lane] : 0;
      Random random = keyed ? Random(position, key)
                            : Random(position, host, static_cast<std::uint32_t>(lane), key);
      call(lane, players[lane],
           HookArguments{random, turn, keeps_history ? histories + lane : nullptr, nullptr,
                         keeps_situation ? situations[lane] : Situation{}});
      if constexpr (draws) positions[lane] = position;
    }
  }

  void observe_lanes(const tourney_round& round, bool opening) {
    if constexpr (Observes<S> || keeps_history || keeps_situation) {
      if (setup_->players == 2 && (setup_->traits & TOURNEY_GAME_FOREIGN_SIGNALS) == 0) {
        if (opening || tourney_rounds_hold_more(setup_)) {
          return show_lanes<false>(round, round.moves[1], opening);
        }
        return show_lanes<true>(round, round.moves[1], false);
      }
      // tourney_outcome_of with its loops exchanged, so that they vectorise.
      others_.assign(round.lanes, 0);
      for (std::uint32_t player = 1; player < setup_->players; ++player) {
        const auto actions = static_cast<int>(setup_->actions[player]);
        for (std::size_t lane = 0; lane < others_.size(); ++lane) {
          others_[lane] = others_[lane] * actions + round.moves[player][lane];
        }
      }
      show_lanes<false>(round, others_.data(), opening);
    }
  }

  /// `plain` is for a round of two players that holds only moves, and is no opening. What a struct
  /// does not read of a round, the compiler leaves out.
  template <bool plain, class Others>
  void show_lanes(const tourney_round& round, const Others* others, bool opening) {
    const Action* const intended = round.intended;
    const Action* const own = round.moves[0];
    const tourney_setup* const game = setup_;
    const double* const payoffs = game->state_payoffs;
    const std::uint32_t outcomes = game->outcomes;
    const bool more = !plain && tourney_rounds_hold_more(game);
    const std::uint8_t* const states = more ? round.state : nullptr;
    const std::uint8_t* const next_states = more ? round.next_state : nullptr;
    const double* const rewards = more ? round.reward : nullptr;
    const std::uint64_t number = round.number;
    Situation* const situations = situations_.data();
    [[maybe_unused]] History* const histories = histories_.data();
    Round blank = blank_;
    // A constant, so that the test in `other()` leaves the loop.
    blank.has_other_ = std::is_same_v<Others, Action>;
    each_lane<plain, observe_asks_for<S, Random>()>(
        number, round.lanes,
        [=](std::size_t lane, S & player, HookArguments arguments) __attribute__((always_inline)) {
          Round seen = blank.with(intended[lane], own[lane], others[lane], !plain && opening);
          const std::uint32_t state = states != nullptr ? states[lane] : 0;
          const std::uint32_t next = states != nullptr ? next_states[lane] : 0;
          const double payoff =
              rewards != nullptr ? rewards[lane] : payoffs[state * outcomes + seen.outcome()];
          seen = seen.in(state, next, payoff, plain || tourney_moves_in(game, state, number));
          if constexpr (keeps_history) histories[lane].push_back(seen);
          arguments.round = &seen;
          [[maybe_unused]] const int memory = detail::show(player, arguments);
          if constexpr (keeps_situation) {
            situations[lane] = {memory, static_cast<int>(next),
                                plain || tourney_moves_in(game, next, opening ? 0 : number + 1)};
          }
        });
  }

  Setup first_lane_;
  const tourney_setup* setup_;
  Round blank_;
  std::optional<bool> shares_state_;
  std::vector<S> players_;
  std::vector<std::uint64_t> positions_;
  /// Empty until `has_all_keys`.
  std::vector<std::uint64_t> keys_;
  std::vector<History> histories_;
  std::vector<Situation> situations_;
  std::vector<std::uint64_t> retry_at_;
  std::vector<int> others_;
};

}  // namespace tourney::detail
