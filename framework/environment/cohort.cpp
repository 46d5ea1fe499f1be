#include "environment/cohort.hpp"

#include <algorithm>

namespace tourney::host {

Cohort::Cohort(Shared& shared)
    : shared_(&shared), batch_(shared.rules, shared.layout, shared.options) {
  batch_.keep_no_tallies();
}

std::size_t Cohort::start(std::span<const Lane> lanes) {
  if (lanes.size() > 1) lanes = lanes.first(std::min(lanes.size(), batch_.width_for(lanes[0])));
  lanes_.assign(lanes.begin(), lanes.end());
  batch_.reset(lanes_);
  number_environments();
  begin_episode();
  return lanes.size();
}

void Cohort::number_environments() {
  environments_.clear();
  for (const Lane& lane : batch_.lanes()) {
    environments_.push_back(static_cast<std::uint32_t>(lane.batched->number));
  }
}

/// Cohorts take turns, and a fault must name an environment of the right one.
void Cohort::point_marker() const {
  shared_->options.marker->pairing.store(environments_.front(), std::memory_order_relaxed);
}

void Cohort::begin_episode() {
  const Exchange& exchange = *shared_->exchange;
  const std::vector<std::uint32_t>& seats = shared_->agent_seats;
  waiting_ = false;
  point_marker();
  for (std::size_t agent = 0; agent < seats.size(); ++agent) {
    exchange.layouts[agent].start(environments(), exchange.observations[agent]);
  }
  while (batch_.in_opening()) {
    batch_.choose();
    batch_.step();
    for (std::size_t agent = 0; agent < seats.size(); ++agent) {
      exchange.layouts[agent].add(batch_.seats()[seats[agent]].shown(1), true, 0, environments(),
                                  exchange.observations[agent]);
    }
  }
}

std::span<const std::uint32_t> Cohort::play(const std::uint8_t* actions) {
  const Exchange& exchange = *shared_->exchange;
  const std::vector<std::uint32_t>& seats = shared_->agent_seats;
  const std::span<const std::uint32_t> played = environments();
  const std::uint64_t round = batch_.round();
  const std::uint64_t episode = batch_.episode();

  point_marker();
  batch_.choose();
  for (std::size_t agent = 0; agent < seats.size(); ++agent) {
    const std::uint8_t* const own = actions + agent * shared_->environment_count;
    std::transform(played.begin(), played.end(), batch_.intended(seats[agent]),
                   [own](std::uint32_t environment) { return own[environment]; });
  }
  batch_.step();

  std::uint16_t* const events = shared_->events.data();
  batch_.read_events({events, played.size()});
  for (std::size_t agent = 0; agent < seats.size(); ++agent) {
    exchange.layouts[agent].add(batch_.seats()[seats[agent]].shown(round), false, 0, played,
                                exchange.observations[agent]);
    const double* const payoffs = shared_->rules.game.payoffs[seats[agent]].data();
    double* const rewards = exchange.rewards + agent * shared_->environment_count;
    for (std::size_t lane = 0; lane < played.size(); ++lane) {
      rewards[played[lane]] = payoffs[events[lane]];
    }
  }

  waiting_ = batch_.episode() != episode;
  const std::span<const std::uint32_t> left = played.subspan(batch_.lanes().size());
  end_episodes(waiting_ ? played : left, round + 1);
  if (done()) batch_.finish();
  return left;
}

/// An end is part of the game if it came by chance, or if the agent could see it coming. Any other
/// only cuts the game short.
void Cohort::end_episodes(std::span<const std::uint32_t> ended, std::uint64_t rounds) const {
  if (ended.empty()) return;
  const Exchange& exchange = *shared_->exchange;
  const Rules& rules = shared_->rules;
  const bool by_chance = rules.end_probability > 0 && rounds != rules.rounds;
  std::uint8_t* const flags =
      by_chance || rules.reveal.rounds ? exchange.terminated : exchange.truncated;
  for (const std::uint32_t environment : ended)
    flags[environment] = exchange.changed[environment] = 1;
  *exchange.any_changed = 1;
}

void Cohort::drop(const std::function<bool(std::uint32_t)>& unwanted) {
  point_marker();
  batch_.drop(
      [&](const Lane& lane) { return unwanted(static_cast<std::uint32_t>(lane.batched->number)); });
  number_environments();
  if (done()) batch_.finish();
}

}  // namespace tourney::host
