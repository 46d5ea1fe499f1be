// How a scorer counts one match at a time, with vectors that hold its consecutive rounds.
#include <algorithm>
#include <array>

#include "match/scoring/scorer.hpp"

namespace tourney::host {

namespace {

/// The rounds [first, end) among those that start at `from`.
std::span<const std::uint8_t> part_of(std::span<const std::uint8_t> outcomes, std::uint64_t from,
                                      std::uint64_t first, std::uint64_t end) {
  end = std::clamp(end, from, from + outcomes.size());
  first = std::clamp(first, from, end);
  return outcomes.subspan(first - from, end - first);
}

}  // namespace

void Scorer::count_timeline(std::size_t lane, std::span<const std::uint8_t> outcomes,
                            std::uint64_t from) {
  kernels_->count_timeline(outcomes, layout_->outcomes, whole_.stride(), &whole_[lane]);
  if (const auto last = part_of(outcomes, from, final_start_[lane], UINT64_MAX); !last.empty())
    kernels_->count_timeline(last, layout_->outcomes, final_.stride(), &final_[lane]);
  if (layout_->dilemma)
    kernels_->count_timeline_replies(outcomes, replies_.stride(), &replies_[lane]);
  const kernels::Runs run = runs();
  kernels_->follow_timeline_runs(outcomes, from, run.dominant[lane], run.since[lane]);
  run.previous[lane] = outcomes.back();
}

void Scorer::count_along_time(Ring& ring, std::size_t lane, std::uint64_t from, std::uint64_t to) {
  constexpr std::size_t block = kernels::most_rows;
  std::array<std::uint8_t, 3 * block> room;
  room.fill(UINT8_MAX);
  const std::span outcomes(&room[block], to - from);
  const kernels::Runs run = runs();
  std::fill_n(outcomes.data() - run.length[lane], run.length[lane], run.previous[lane]);
  ring.read_lane(from, lane, outcomes);
  count_timeline(lane, outcomes, from);
  std::uint16_t length = 1;
  while (length < kernels::takeover && *(&outcomes.back() - length) == outcomes.back()) ++length;
  run.length[lane] = length;
}

void Scorer::count_alone(LaneSpan lanes, std::size_t lane, std::span<std::uint8_t> outcomes,
                         std::uint64_t from) {
  const std::uint64_t to = from + outcomes.size();
  if (from == 0) {
    std::fill_n(outcomes.data() - kernels::takeover, kernels::takeover, UINT8_MAX);
    marks_.row(first_outcome)[lane] = marks_.row(dominant)[lane] = outcomes.front();
  }
  count_timeline(lane, outcomes, from);

  if (!layout_->curves) return;
  const std::vector<std::uint64_t>& points = layout_->points;
  std::uint64_t start = from;
  for (auto point = std::upper_bound(points.begin(), points.end(), from);
       point != points.end() && start < to; start = *point++) {
    kernels_->count_timeline(part_of(outcomes, from, start, *point), layout_->outcomes,
                             in_point_.stride(), &in_point_[lane]);
    if (std::min(*point, lanes[lane].length) <= to)
      close_point(lanes, lane, point - points.begin());
  }
}

}  // namespace tourney::host
