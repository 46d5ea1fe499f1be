#include "run/schedule/schedule.hpp"

#include <algorithm>
#include <cmath>

#include "match/chance.hpp"

namespace tourney::host {
namespace {

constexpr double batch_matches = 256;
constexpr std::uint64_t lane_block = 64;

}  // namespace

void Schedule::add(const std::vector<MatchRange>& units) {
  queued_ = assigned_ = 0;
  for (MatchRange unit : units) {
    const Rules& rules = spec_.tournaments[unit.tournament].rules;
    unit.divisible = !skip_ || !matches_are_alike(rules);
    queue_.push_back(unit);
    queued_ += unit.matches();
  }
}

void Schedule::put_back(const MatchRange& unit) {
  if (unit.matches() == 0) return;
  queue_.push_front(unit);
  queued_ += unit.matches();
}

MatchRange Schedule::take_front() {
  const MatchRange unit = queue_.front();
  queue_.pop_front();
  queued_ -= unit.matches();
  return unit;
}

/// The first pairings that are not dropped, as many as hold that many matches.
std::optional<MatchRange> Schedule::next_run(const DroppedPairings& dropped, double matches) {
  while (!queue_.empty()) {
    const MatchRange unit = take_front();
    const auto is_dropped = [&](std::uint64_t i) {
      return dropped.drops(unit.tournament, unit.first_pairing + i);
    };
    std::uint64_t first = 0;
    while (first < unit.pairings && is_dropped(first)) ++first;
    if (first == unit.pairings) continue;

    // Every pairing in a request costs time, whether or not the worker gets to it.
    const double most = std::clamp(4 * pairings_played_, batch_matches, 32768.0);
    const auto wanted = static_cast<std::uint64_t>(std::min(matches / unit.repetitions, most));
    std::uint64_t end = first + 1;
    while (end < std::min(unit.pairings, first + wanted) && !is_dropped(end)) ++end;
    put_back(unit.some_pairings(end, unit.pairings));
    return unit.some_pairings(first, end);
  }
  return std::nullopt;
}

std::optional<Assignment> Schedule::next(const DroppedPairings& dropped, double elapsed) {
  // A second assignment keeps a worker busy while its first is collected. Near the end it would
  // only keep work from a worker that is idle.
  const bool plenty = matches_played_ > 0 && queued_ > 8.0 * workers_ * matches_played_;
  if (assignments_ >= (plenty ? 2 : 1) * workers_) return std::nullopt;

  // Workers finish within an assignment of each other, so a young run gets short ones.
  const double seconds = std::clamp(elapsed / 32, 0.004, 0.1);
  const double in_time = std::max(batch_matches, matches_played_ * seconds / seconds_);
  const double fair_share = std::max(1.0, std::ceil(matches_left() / workers_));
  std::optional<MatchRange> unit = next_run(dropped, std::min(in_time, fair_share));
  if (!unit) return std::nullopt;

  const auto repetitions = static_cast<double>(unit->repetitions);
  const bool too_much = repetitions > std::min(2 * in_time, fair_share);
  if (too_much && unit->divisible) {
    auto count = static_cast<std::uint64_t>(std::min(in_time, fair_share));
    if (count > lane_block) count = (count + lane_block / 2) / lane_block * lane_block;
    count = std::min(count, unit->repetitions);
    put_back(unit->some_repetitions(count, unit->repetitions));
    unit = unit->some_repetitions(0, count);
  }
  ++assignments_;
  assigned_ += unit->matches();
  return Assignment{*unit, 2 * seconds, !unit->divisible && repetitions > fair_share};
}

void Schedule::complete(const AssignmentResult& outcome) {
  --assignments_;
  assigned_ -= outcome.unit.matches();
  std::for_each(outcome.left.rbegin(), outcome.left.rend(),
                [&](const MatchRange& u) { put_back(u); });
  if (outcome.done.empty()) return;
  matches_played_ = pairings_played_ = 0;
  for (const RangeResult& work : outcome.done) {
    matches_played_ += work.unit.matches();
    pairings_played_ += work.unit.pairings;
  }
  seconds_ = std::max(outcome.seconds, 1e-6);
}

}  // namespace tourney::host
