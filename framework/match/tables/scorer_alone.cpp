// How a scorer counts a match that is played by itself, many rounds at a time.
#include <algorithm>

#include "match/scorer.hpp"

namespace tourney::host {

void Scorer::count_alone(LaneSpan lanes, std::size_t lane, std::span<std::uint8_t> outcomes,
                         std::uint64_t from) {
  const std::uint64_t to = from + outcomes.size();
  const auto count = [&](LaneArray<std::uint64_t>& table, std::uint64_t first, std::uint64_t end) {
    first = std::max(first, from);
    if (first >= std::min(end, to)) return;
    kernels_->count_timeline(outcomes.subspan(first - from, std::min(end, to) - first),
                             layout_->outcomes, table.stride(), &table[lane]);
  };
  const kernels::Runs run = runs();
  if (from == 0) {
    std::fill_n(outcomes.data() - kernels::takeover, kernels::takeover, UINT8_MAX);
    marks_.row(first_outcome)[lane] = run.dominant[lane] = outcomes.front();
  }
  count(whole_, from, to);
  count(final_, final_start_[lane], to);
  if (layout_->dilemma)
    kernels_->count_timeline_replies(outcomes, replies_.stride(), &replies_[lane]);
  kernels_->follow_timeline_runs(outcomes, from, run.dominant[lane], run.since[lane]);
  run.previous[lane] = outcomes.back();

  if (!layout_->curves) return;
  const std::vector<std::uint64_t>& points = layout_->points;
  std::uint64_t start = from;
  for (auto point = std::upper_bound(points.begin(), points.end(), from);
       point != points.end() && start < to; start = *point++) {
    count(in_point_, start, *point);
    if (std::min(*point, lanes[lane].length) <= to)
      close_point(lanes, lane, point - points.begin());
  }
}

}  // namespace tourney::host
