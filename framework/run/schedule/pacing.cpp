#include "run/schedule/pacing.hpp"

#include <algorithm>

namespace tourney::host {
namespace {

constexpr double call_seconds = 1;
constexpr double full_batch = 256;

}  // namespace

bool Pacing::Timing::cheap_moves() const {
  constexpr double seconds_a_move = 50e-9;
  constexpr double seconds_a_batch_round = 2e-6;
  return seconds < static_cast<double>(rounds) *
                       (seconds_a_move + seconds_a_batch_round / static_cast<double>(matches));
}

bool Pacing::all_quick(const Players& players) const {
  return std::all_of(players.begin(), players.end(),
                     [&](std::uint64_t player) { return quick_.contains(player); });
}

bool Pacing::timed(const Players& players) const {
  return all_quick(players) || slow_.contains(players);
}

std::uint64_t Pacing::most_matches(const Players& players) const {
  if (const auto slow = slow_.find(players); slow != slow_.end()) return slow->second.matches;
  return all_quick(players) ? unlimited : 1;
}

void Pacing::record(const Players& players, const Timing& timing) {
  const double seconds_a_match = timing.seconds / static_cast<double>(timing.matches);
  if (full_batch * seconds_a_match <= call_seconds || timing.cheap_moves()) {
    quick_.insert(players.begin(), players.end());
    slow_.erase(players);
    return;
  }
  // Any of them may be the slow one, so their other pairings are timed again.
  if (all_quick(players)) {
    for (std::uint64_t player : players) quick_.erase(player);
  }
  Slow& slow = slow_[players];
  if (timing.matches == 1) slow.seconds_for_one = timing.seconds;
  // A player that waits once a round for a whole batch, as for a remote model, must soon get one.
  const bool batching_is_free = timing.matches > 1 && timing.seconds < 1.25 * slow.seconds_for_one;
  const double allowed =
      std::max(call_seconds, (batching_is_free ? 16 : 2.5) * slow.seconds_for_one);
  slow.matches = static_cast<std::uint64_t>(std::clamp(allowed / seconds_a_match, 1.0, full_batch));
}

}  // namespace tourney::host
