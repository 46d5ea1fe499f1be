#include "run/schedule/schedule.hpp"

#include <algorithm>
#include <cmath>

#include "match/chance.hpp"
#include "worker/sandbox/mixed_entrants.hpp"

namespace tourney::host {
namespace {

constexpr double batch_matches = 256;
constexpr double mixed_pairings = sandbox::MixedEntrants::wanted_pairings;
constexpr std::uint64_t lane_block = 64;

}  // namespace

void Schedule::add(const std::vector<MatchRange>& ranges) {
  queued_ = assigned_ = 0;
  for (MatchRange range : ranges) {
    const Rules& rules = spec_.tournaments[range.tournament].rules;
    range.divisible = !skip_ || !matches_are_alike(rules);
    queue_.push_back(range);
    queued_ += range.matches();
  }
}

void Schedule::put_back(const MatchRange& range) {
  if (range.matches() == 0) return;
  queue_.push_front(range);
  queued_ += range.matches();
}

MatchRange Schedule::take_front() {
  const MatchRange range = queue_.front();
  queue_.pop_front();
  queued_ -= range.matches();
  return range;
}

bool Schedule::mixes(const MatchRange& range) const {
  return sandboxes_ && range.repetitions <= sandbox::MixedEntrants::most_repetitions;
}

/// The first pairings that are not dropped, as many as hold that many matches.
std::optional<MatchRange> Schedule::next_range(const DroppedPairings& dropped, double matches) {
  while (!queue_.empty()) {
    const MatchRange range = take_front();
    const auto is_dropped = [&](std::uint64_t i) {
      return dropped.drops(range.tournament, range.first_pairing + i);
    };
    std::uint64_t first = 0;
    while (first < range.pairings && is_dropped(first)) ++first;
    if (first == range.pairings) continue;

    // Every pairing in a request costs time, whether or not the worker gets to it.
    const double least = mixes(range) ? mixed_pairings : batch_matches;
    const double most = std::clamp(4 * pairings_played_, least, 32768.0);
    const auto wanted = static_cast<std::uint64_t>(std::min(matches / range.repetitions, most));
    std::uint64_t end = first + 1;
    while (end < std::min(range.pairings, first + wanted) && !is_dropped(end)) ++end;
    put_back(range.some_pairings(end, range.pairings));
    return range.some_pairings(first, end);
  }
  return std::nullopt;
}

std::optional<Assignment> Schedule::next(const DroppedPairings& dropped, double elapsed) {
  // A second assignment keeps a worker busy while its first is collected. Near the end it would
  // only keep work from a worker that is idle.
  const bool plenty = matches_played_ > 0 && queued_ > 8.0 * workers_ * matches_played_;
  if (assignments_ >= (plenty ? 2 : 1) * workers_) return std::nullopt;

  // Workers finish within an assignment of each other, so assignments are short early in a run.
  const double seconds = std::clamp(elapsed / 32, shortest_, longest_seconds);
  const bool mixed = !queue_.empty() && mixes(queue_.front());
  const double least = mixed ? mixed_pairings * queue_.front().repetitions : batch_matches;
  const double in_time = std::max(least, matches_played_ * seconds / seconds_);
  const double fair_share = std::max(1.0, std::ceil(matches_left() / workers_));
  std::optional<MatchRange> range = next_range(dropped, std::min(in_time, fair_share));
  if (!range) return std::nullopt;

  const auto repetitions = static_cast<double>(range->repetitions);
  const bool too_much = repetitions > std::min(2 * in_time, fair_share);
  if (too_much && range->divisible) {
    auto count = static_cast<std::uint64_t>(std::min(in_time, fair_share));
    if (count > lane_block) count = (count + lane_block / 2) / lane_block * lane_block;
    count = std::min(count, range->repetitions);
    put_back(range->some_repetitions(count, range->repetitions));
    range = range->some_repetitions(0, count);
  }
  ++assignments_;
  assigned_ += range->matches();
  return Assignment{*range, 2 * seconds, !range->divisible && repetitions > fair_share};
}

void Schedule::complete(const AssignmentResult& result) {
  --assignments_;
  assigned_ -= result.range.matches();
  std::for_each(result.left.rbegin(), result.left.rend(),
                [&](const MatchRange& range) { put_back(range); });
  if (result.done.empty()) return;
  matches_played_ = pairings_played_ = 0;
  for (const RangeResult& played : result.done) {
    matches_played_ += played.range.matches();
    pairings_played_ += played.range.pairings;
  }
  seconds_ = std::max(result.seconds, 1e-6);
}

}  // namespace tourney::host
