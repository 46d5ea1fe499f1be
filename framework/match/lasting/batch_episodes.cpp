// How a batch goes from one episode to the next, and stops the lanes whose policies are stable.
#include <algorithm>

#include "match/batch.hpp"

namespace tourney::host {
namespace {

constexpr std::uint64_t never = UINT64_MAX;

/// The most rounds between two looks at the policies. A change moves the final window, and must be
/// known before the first round of the new one is counted.
std::uint64_t longest_gap(const Rules& rules) {
  // A window of one episode moves only when the stop does, and every stop is looked at.
  if (rules.episodes > 1 && rules.final_window == 1) return rules.until_stable;
  const std::uint64_t window = rules.final_window * (rules.episodes > 1 ? rules.rounds : 1);
  return window < rules.until_stable ? rules.until_stable - window : 1;
}

}  // namespace

void Batch::start_lasting() {
  episode_ = episode_start_ = last_stability_check_ = 0;
  episode_due_ = false;
  next_stability_check_ = never;
  changes_.reset(lanes_.size(), rules_->until_stable > 0 ? 1 : 0);
  record_members();
  if (rules_->until_stable > 0) find_stable();
  plan_pause();
}

void Batch::plan_pause() {
  const bool last = episode_ + 1 == rules_->episodes;
  next_pause_ = std::min(next_stability_check_, last ? never : episodes_.rounds_of(episode_ + 1));
}

void Batch::pause() {
  if (round_ == next_stability_check_) find_stable();
  if (round_ >= lanes_.back().length) retire_ended();
  if (round_ == block_end_ || done()) end_block();
  retire_stable();
  if (done()) return;
  if (rules_->episodes > 1 && round_ == episodes_.rounds_of(episode_ + 1)) {
    count_block();
    if (tallying_) scorer_.end_episode(lanes_, round_);
    ++episode_;
    episode_start_ = round_;
    opening_round_ = 0;
    episode_due_ = true;
  }
  plan_pause();
}

void Batch::start_episode() {
  episode_due_ = false;
  marker_->round.store(0, std::memory_order_relaxed);
  marker_->episode.store(episode_, std::memory_order_relaxed);
  if (world_ != nullptr) world_->restart();
  for (Seat& seat : seats_) seat.start_episode(episode_, round_);
  record_members();
}

void Batch::find_stable() {
  for (Seat& seat : seats_)
    seat.raise_to_last_changes(changes_.row(), last_stability_check_, round_);
  last_stability_check_ = round_;
  next_stability_check_ = round_ + longest_gap(*rules_);
  for (std::size_t lane = 0; lane < lanes_.size(); ++lane) {
    const std::uint64_t stop = episodes_.stop_from(changes_[lane] + rules_->until_stable);
    scorer_.expect_stable(lane, episodes_.final_start(stop));
    lanes_[lane].stable = stop <= round_;
    if (stop > round_) next_stability_check_ = std::min(next_stability_check_, stop);
  }
}

void Batch::retire_stable() {
  for (std::uint32_t lane = 0; lane < lanes_.size(); ++lane) {
    if (lanes_[lane].stable) leaving_.push_back(lane);
  }
  if (leaving_.empty()) return;
  count_block();
  for (const std::uint32_t lane : leaving_) {
    if (rules_->record.policies) record_policies(lane);
    scorer_.stop_stable(lanes_, lane, round_);
  }
  const LaneSpan all = lanes_;
  compact();
  scorer_.tally(all, lanes_.size(), round_);
}

}  // namespace tourney::host
