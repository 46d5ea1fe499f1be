#include "python/native/batched_lanes.hpp"

#include <algorithm>
#include <set>
#include <stdexcept>
#include <string>
#include <tourney/detail/trial_rounds.hpp>
#include <utility>

#include "match/guard_signals.hpp"
#include "os/standard_streams.hpp"
#include "python/native/library.hpp"

namespace tourney::host::python {
namespace {

/// The strategies that have drawn from `random` or NumPy for several lanes at once.
std::set<const tourney_strategy*> using_one_stream;

bool must_play_apart(const tourney_strategy& strategy) {
  return using_one_stream.contains(&strategy) || PythonLibrary::has_state(strategy);
}

}  // namespace

BatchedLanes::BatchedLanes(const Setup& setup)
    : setup_(&setup.abi()),
      seat_(seat_for(*setup_).release()),
      // One call plays all the lanes, so the watch need not wait for each to have had its turn.
      state_watch_(seat_.get(), std::min(setup.lanes(), 2U)),
      together_(setup.lanes() > 1 && !must_play_apart(*setup_->strategy)) {
  const std::uint32_t each = together_ ? setup.lanes() : 1;
  for (std::uint32_t lane = 0; lane < setup.lanes(); lane += each) {
    players_.emplace_back(*setup_, seat_.get(), lane, each);
  }
  poll_ = unless_none(call_method(seat_.get(), "poller"));
  check(players_.front());
}

tourney_lane_bytes BatchedLanes::footprint(const Setup& setup) {
  // A call costs the same for any number of lanes, so it claims no size that would narrow a batch.
  return must_play_apart(*setup.abi().strategy) ? one_lane_footprint : tourney_lane_bytes{};
}

void BatchedLanes::check(BatchedPlayer& player) {
  state_watch_.after_call();
  if (poll_) player.poll(poll_.get());
  if (!together_ || !player.drew_from_one_stream()) return;
  if (using_one_stream.insert(setup_->strategy).second) {
    print_diagnostic(std::string(setup_->strategy->id) +
                     " draws from a generator of Python or NumPy, so it plays one match at a "
                     "time. With its own `random` argument it would play many at once");
  }
  GuardSignals::restart = true;
  throw std::runtime_error("its matches shared a generator, and must be played again");
}

template <class Call>
void BatchedLanes::call_each(Call call) {
  for (BatchedPlayer& player : players_) {
    call(player);
    check(player);
  }
}

void BatchedLanes::prime(const tourney_round& round) {
  call_each([&](BatchedPlayer& player) { player.show(round, true); });
}

void BatchedLanes::act(std::uint64_t round, std::uint32_t /*lanes*/, Action* moves) {
  call_each([&](BatchedPlayer& player) { player.act(round, moves); });
}

void BatchedLanes::observe(const tourney_round& round) {
  call_each([&](BatchedPlayer& player) { player.show(round, false); });
}

void BatchedLanes::start_episode() {
  call_each([](BatchedPlayer& player) { player.start_episode(); });
}

void BatchedLanes::move_lane(std::uint32_t from, std::uint32_t to) {
  if (together_) return players_.front().move_lane(from, to);
  players_[to] = std::move(players_[from]);
  players_[to].set_first_lane(to);
}

void BatchedLanes::keep_lanes(std::uint32_t lanes) {
  if (together_) return players_.front().keep_lanes(lanes);
  players_.erase(players_.begin() + lanes, players_.end());
}

void BatchedLanes::probe(std::uint32_t lane, Probes& out) {
  players_[together_ ? 0 : lane].probe(together_ ? lane : 0, out);
}

void BatchedLanes::validate() {
  if (detail::needs_trial_rounds(*setup_)) detail::play_trial_rounds(*this, *setup_, 32);
}

}  // namespace tourney::host::python
