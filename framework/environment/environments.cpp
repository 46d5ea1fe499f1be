#include "environment/environments.hpp"

#include <tourney/random.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <exception>
#include <stdexcept>

#include "match/guard_signals.hpp"

namespace tourney::host {
namespace {

/// The actions that are kept where a guard may ask for a replay.
constexpr std::size_t log_bytes = 64 << 20;
/// Sets the draws of opponents apart from the streams of play, which use word 0 of the seed.
constexpr std::uint64_t opponents_stream = 1;

/// Holds an agent's seat. It does nothing, since the caller's action overwrites its move.
const tourney_strategy& open_seat() {
  static const tourney_strategy strategy = [] {
    constexpr auto accept = [](auto...) -> tourney_status { return TOURNEY_OK; };
    tourney_strategy made{};
    made.size = sizeof made;
    made.id = "agent";
    made.create = accept;
    made.prime = made.observe = accept;
    made.act = accept;
    made.retire = accept;
    made.destroy = [](void*) {};
    return made;
  }();
  return strategy;
}

Rules without_records(Rules rules) {
  rules.record = {};
  return rules;
}

bool share_a_batch(const Lane& one, const Lane& other) {
  const auto& seats = one.batched->pairing->seats;
  return std::equal(seats.begin(), seats.end(), other.batched->pairing->seats.begin(),
                    [](const auto* a, const auto* b) { return a == b || a->batches_with(*b); });
}

}  // namespace

Environments::Environments(const Rules& rules, const EnvironmentSettings& settings, bool guarded,
                           std::span<const LoadedEntrant> opponents, Exchange& exchange,
                           CallMarker& marker)
    : shared_{.rules = without_records(rules),
              .options = {.skip = false, .marker = &marker},
              .agent_seats = settings.agent_seats,
              .environment_count = settings.count,
              .exchange = &exchange,
              .events = std::vector<std::uint16_t>(settings.count)},
      exchange_(&exchange),
      guarded_(guarded),
      opponents_(opponents),
      opponent_seats_(settings.opponent_seats(rules.game)),
      per_draw_(settings.per_draw),
      agent_(open_seat(), settings.agent_name, {}),
      log_(settings.count * settings.agent_seats.size(), guarded ? log_bytes : 0),
      environments_(settings.count) {
  for (Environment& environment : environments_) {
    environment.pairing.seats.assign(rules.game.seats(), &agent_);
  }
}

template <class Play>
void Environments::play_until_valid(Play play) {
  for (bool replaying = false;; replaying = true) {
    try {
      if (!replaying) play();
      for (std::uint32_t i = 0; replaying && i < environments_.size(); ++i) replay(i);
      release_done_cohorts();
      // The whole check reads a plugin's large tables, so it comes ever more seldom.
      const bool thorough = guarded_ && std::has_single_bit(log_.steps());
      if (!(thorough ? GuardSignals::must_restart() : GuardSignals::restart)) return;
      playing_.clear();
    } catch (const std::exception&) {
      playing_.clear();
      if (!GuardSignals::must_restart()) throw;
    }
    GuardSignals::restart = any_abandoned_ = false;
    starting_.clear();
    continuing_.clear();
  }
}

void Environments::reset() {
  forget_changes();
  for (std::uint32_t number = 0; number < environments_.size(); ++number) {
    const std::uint8_t request = exchange_->resets[number];
    if (request == Exchange::leave) continue;
    if (request == Exchange::reseed || !is_over(number)) abandon(number);
    if (request == Exchange::reseed) {
      environments_[number].seed = exchange_->seeds[number];
      environments_[number].repetitions = 0;
    }
    plan_episode(number);
  }
  play_until_valid([&] {
    drop_abandoned();
    begin_planned();
  });
}

void Environments::step() {
  std::uint8_t* const actions = log_.add(exchange_->actions);
  forget_changes();
  const std::size_t count = environments_.size();
  for (const std::uint8_t* const flags : {exchange_->terminated, exchange_->truncated}) {
    for (const void* found = std::memchr(flags, 1, count); found != nullptr;) {
      const auto number =
          static_cast<std::uint32_t>(static_cast<const std::uint8_t*>(found) - flags);
      // A reset of other environments may have taken its cohort on to the next episode.
      const Cohort* const cohort = environments_[number].cohort;
      if (cohort != nullptr && !cohort->waiting()) abandon(number);
      actions[number] = ActionLog::no_action;
      plan_episode(number);
      found = std::memchr(flags + number + 1, 1, count - number - 1);
    }
  }
  play_until_valid([&] {
    drop_abandoned();
    for (const auto& cohort : playing_) {
      if (!cohort->waiting()) play_round(*cohort, actions);
    }
    begin_planned();
  });
}

void Environments::forget_changes() {
  if (std::exchange(*exchange_->any_changed, 0) != 0) {
    std::fill_n(exchange_->changed, environments_.size(), 0);
  }
}

void Environments::clear_ending(std::uint32_t number) {
  exchange_->terminated[number] = exchange_->truncated[number] = 0;
  for (std::size_t agent = 0; agent < shared_.agent_seats.size(); ++agent) {
    exchange_->rewards[agent * environments_.size() + number] = 0;
  }
}

void Environments::abandon(std::uint32_t number) {
  any_abandoned_ |= std::exchange(environments_[number].cohort, nullptr) != nullptr;
}

void Environments::plan_episode(std::uint32_t number) {
  Environment& environment = environments_[number];
  clear_ending(number);
  exchange_->changed[number] = *exchange_->any_changed = 1;
  if (environment.cohort != nullptr) {
    ++environment.episodes;
    return continuing_.push_back(number);
  }
  ++environment.repetitions;
  environment.episodes = 1;
  environment.first_step = log_.steps();
  draw_opponents(number);
}

void Environments::draw_opponents(std::uint32_t number) {
  Environment& environment = environments_[number];
  std::vector<const LoadedEntrant*>& seats = environment.pairing.seats;
  if (starting_.size() % per_draw_ == 0) {
    draw_ = tourney_random_word(tourney_random_word(environment.seed, opponents_stream),
                                environment.repetitions);
  }
  const auto choices = static_cast<std::uint32_t>(opponents_.size());
  std::uint64_t order = 0;
  for (const std::uint32_t seat : opponent_seats_) {
    const std::uint32_t drawn = tourney_random_below(tourney_random_word(draw_, seat), choices);
    seats[seat] = &opponents_[drawn];
    exchange_->seated[number * seats.size() + seat] = drawn;
    order = order * choices + drawn;
  }
  environment.batched.emplace(
      BatchedPairing{&environment.pairing, number, &result_,
                     Streams(environment.seed, seats, shared_.rules.several_seat_orders)});
  starting_.emplace_back(order, number);
}

void Environments::drop_abandoned() {
  if (!std::exchange(any_abandoned_, false)) return;
  const auto abandoned = [&](std::uint32_t number) {
    return environments_[number].cohort == nullptr;
  };
  for (const auto& cohort : playing_) cohort->drop(abandoned);
  release_done_cohorts();
}

void Environments::play_round(Cohort& cohort, const std::uint8_t* actions) {
  for (const std::uint32_t number : cohort.play(actions)) environments_[number].cohort = nullptr;
}

void Environments::begin_planned() {
  for (const std::uint32_t number : continuing_) {
    Cohort& cohort = *environments_[number].cohort;
    if (cohort.waiting()) cohort.begin_episode();
  }
  continuing_.clear();

  if (!std::is_sorted(starting_.begin(), starting_.end())) {
    std::sort(starting_.begin(), starting_.end());
  }
  lanes_.clear();
  for (const auto& [order, number] : starting_) {
    const Lane lane = environments_[number].lane(shared_.rules);
    if (!lanes_.empty() && !share_a_batch(lanes_.back(), lane)) {
      start_cohorts(lanes_);
      lanes_.clear();
    }
    lanes_.push_back(lane);
  }
  start_cohorts(lanes_);
  starting_.clear();
}

void Environments::start_cohorts(std::span<const Lane> lanes) {
  while (!lanes.empty()) {
    if (spare_.empty()) spare_.push_back(std::make_unique<Cohort>(shared_));
    Cohort& cohort = *playing_.emplace_back(std::move(spare_.back()));
    spare_.pop_back();
    lanes = lanes.subspan(cohort.start(lanes));
    for (const std::uint32_t number : cohort.environments()) environments_[number].cohort = &cohort;
  }
}

void Environments::release_done_cohorts() {
  for (std::unique_ptr<Cohort>& cohort : playing_) {
    if (cohort->done()) spare_.push_back(std::move(cohort));
  }
  std::erase(playing_, nullptr);
}

/// Plays an environment's repetition again from its start, in a cohort of its own.
void Environments::replay(std::uint32_t number) {
  const Environment& environment = environments_[number];
  if (!log_.reaches(environment.first_step)) {
    throw std::runtime_error(
        "an opponent turned out to keep state outside its instance, or to have randomness of its "
        "own, and the episodes so far are too long to be played again one at a time. Run `tourney "
        "check` on its plugin");
  }
  const Lane lane = environment.lane(shared_.rules);
  start_cohorts({&lane, 1});
  Cohort& cohort = *environment.cohort;
  for (std::uint64_t step = environment.first_step; !cohort.done(); ++step) {
    if (cohort.waiting() && cohort.episode() < environment.episodes) {
      clear_ending(number);
      cohort.begin_episode();
    }
    if (step == log_.steps()) break;
    if (log_.at(step)[number] != ActionLog::no_action) play_round(cohort, log_.at(step));
  }
}

}  // namespace tourney::host
