// How a scorer keeps each episode's score, and the final window of a match that may stop early.
#include <algorithm>
#include <utility>
#include <vector>

#include "match/scoring/scorer.hpp"

namespace tourney::host {

void Scorer::keep_scores(LaneSpan lanes, std::size_t first) {
  std::vector<long double> totals;
  for (std::size_t lane = first; lane < lanes.size(); ++lane) {
    totals.assign(layout_->seats, 0);
    std::uint64_t rounds = 0;
    for (const std::uint32_t event : occurred_) {
      const std::uint64_t now = whole_.row(event)[lane];
      const std::uint64_t times = now - std::exchange(before_episode_.row(event)[lane], now);
      rounds += times;
      for (std::size_t seat = 0; times > 0 && seat < totals.size(); ++seat) {
        totals[seat] += static_cast<long double>(times) * rules_->game.payoffs[seat][event];
      }
    }
    MatchRecord& record = lanes[lane].record();
    record.lengths.push_back(rounds);
    for (const long double total : totals) {
      record.average_payoffs.push_back(static_cast<double>(total / rounds));
    }
  }
}

void Scorer::count_stable(LaneSpan lanes, Ring& events, std::uint64_t from, std::uint64_t to) {
  const std::uint64_t* const starts = stable_start_.row();
  from = std::max(from, *std::min_element(starts, starts + lanes.size()));
  if (from >= to) return;
  kernels_->count_events(events.rows(from, to, lanes.size()), layout_->events, starts,
                         stable_.row());
}

void Scorer::expect_stable(std::size_t lane, std::uint64_t final_start) {
  const std::uint64_t before = std::exchange(stable_start_[lane], final_start);
  if (before == final_start || before >= counted_) return;
  for (std::size_t event = 0; event < layout_->events; ++event) stable_.row(event)[lane] = 0;
}

void Scorer::stop_stable(LaneSpan lanes, std::size_t lane, std::uint64_t round) {
  lanes[lane].length = round;
  final_start_[lane] = stable_start_[lane];
  for (std::size_t event = 0; event < layout_->events; ++event) {
    final_.row(event)[lane] = stable_.row(event)[lane];
  }
  const std::vector<std::uint64_t>& points = episodes_->points();
  if (!layout_->curves || point_ == points.size() || (point_ > 0 && points[point_ - 1] == round))
    return;
  close_point(lanes, lane, point_);
}

}  // namespace tourney::host
