#pragma once

#include <tourney/ext/footprint.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <tourney/detail/finite_state.hpp>
#include <tourney/detail/hooks.hpp>
#include <tourney/detail/misnamed_hook.hpp>
#include <type_traits>
#include <utility>
#include <vector>

namespace tourney::detail {

/// The lane interface for a plain struct: one copy of it a lane.
template <class S>
class StructLanes {
  static_assert(check_hooks<S>());

 public:
  explicit StructLanes(const Setup& setup)
      : first_lane_(setup),
        setup_(&setup.abi()),
        positions_(takes_random ? setup.lanes() : 0),
        histories_(keeps_history ? setup.lanes() : 0) {
    players_.reserve(setup.lanes());
    for (std::uint32_t lane = 0; lane < setup.lanes(); ++lane) add_player(setup.lane(lane));
  }

  void prime(const tourney_round& round) { observe_lanes<true>(round); }
  void observe(const tourney_round& round) { observe_lanes<false>(round); }

  void act(std::uint64_t round, std::uint32_t lanes, Action* moves) {
    each_lane(round, lanes, [moves](std::size_t lane, S& player, const HookArguments& arguments) {
      moves[lane] = detail::act(player, arguments);
    });
  }

  void move_lane(std::uint32_t from, std::uint32_t to) {
    // Constructed anew, since a struct with a const member cannot be assigned.
    std::destroy_at(&players_[to]);
    std::construct_at(&players_[to], std::move(players_[from]));
    if (!retry_at_.empty()) retry_at_[to] = retry_at_[from];
    if constexpr (takes_random) positions_[to] = positions_[from];
    if constexpr (keeps_history) histories_[to] = std::move(histories_[from]);
  }

  void probe(std::uint32_t lane, Probes& out) const requires Probed<S> {
    players_[lane].probe(out);
  }

  // A struct with an unbounded counter never returns to a state, so every trial fails. Delaying the
  // next trial in proportion to the cost of this one keeps their share of the time small.
  bool repeats(std::uint32_t lane, const tourney_cycle& cycle) requires FiniteState<S> {
    retry_at_.resize(players_.size());
    if (cycle.round < retry_at_[lane] || shares_state()) return false;
    std::uint64_t steps = 0;
    const bool promised = detail::repeats(players_[lane], *setup_, cycle, steps);
    retry_at_[lane] = cycle.round + 32 * steps;
    return promised;
  }

  [[nodiscard]] Table table(std::uint32_t max_states) requires FiniteState<S> {
    if (shares_state())
      throw Refusal(
          "it holds state behind a pointer, or a seed of its own; hold all that changes by value");
    return TableBuilder<S>(*setup_, max_states).build(players_.front());
  }

  /// A struct whose members can never change has most likely misnamed `observe`.
  void validate() requires MayHaveMisnamedObserve<S> {
    if (shares_state() || act_changes_members(players_.front(), *setup_)) return;
    throw Refusal(
        "its members can never change, since it has no `observe`. Name the function that takes the "
        "last round `observe`, or make the members `static constexpr` if they are constants");
  }

  static tourney_lane_bytes footprint(const Setup& setup) {
    tourney_lane_bytes bytes{sizeof(S), keeps_history ? 2 * sizeof(Round) : 0};
    if constexpr (requires { S::footprint(setup); }) bytes.fixed += S::footprint(setup);
    return bytes;
  }

 private:
  static constexpr bool takes_random = asks_for<S, Random>();
  static constexpr bool keeps_history = asks_for<S, History>();

  bool shares_state() {
    if (!shares_state_) shares_state_ = copies_share_state<S>(first_lane_);
    return *shares_state_;
  }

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

  // Members are read into locals first: a store of a move could alias any of them.
  template <class Call>
  void each_lane(std::uint64_t round, std::size_t lanes, Call call) {
    S* const players = players_.data();
    std::uint64_t* const positions = positions_.data();
    const History* const histories = histories_.data();
    const tourney_host& host = *setup_->host;
    const Turn turn{static_cast<std::int64_t>(round), Length(*setup_)};
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      std::uint64_t unused = 0;
      Random random(takes_random ? positions[lane] : unused, host,
                    static_cast<std::uint32_t>(lane));
      call(lane, players[lane],
           HookArguments{random, turn, keeps_history ? histories + lane : nullptr});
    }
  }

  template <bool opening>
  void observe_lanes(const tourney_round& round) {
    if constexpr (Observes<S> || keeps_history) {
      if (setup_->players == 2) return observe_lanes<opening>(round, round.moves[1]);
      // tourney_outcome_of with its loops exchanged, so that they vectorise.
      others_.assign(round.lanes, 0);
      for (std::uint32_t player = 1; player < setup_->players; ++player) {
        const auto actions = static_cast<int>(setup_->actions[player]);
        for (std::size_t lane = 0; lane < others_.size(); ++lane) {
          others_[lane] = others_[lane] * actions + round.moves[player][lane];
        }
      }
      observe_lanes<opening>(round, others_.data());
    }
  }

  template <bool opening, class Others>
  void observe_lanes(const tourney_round& round, const Others* others) {
    const Action* const intended = round.intended;
    const Action* const own = round.moves[0];
    Round blank(*setup_);
    // A constant, so that the test in `other()` leaves the loop.
    blank.two_players_ = std::is_same_v<Others, Action>;
    each_lane(round.number, round.lanes, [&](std::size_t lane, S& player, HookArguments arguments) {
      const Round seen = blank.with(intended[lane], own[lane], others[lane], opening);
      if constexpr (keeps_history) histories_[lane].push_back(seen);
      arguments.round = &seen;
      detail::observe(player, arguments);
    });
  }

  Setup first_lane_;
  const tourney_setup* setup_;
  std::optional<bool> shares_state_;
  std::vector<S> players_;
  std::vector<std::uint64_t> positions_;
  std::vector<History> histories_;
  std::vector<std::uint64_t> retry_at_;
  std::vector<int> others_;
};

}  // namespace tourney::detail
