#include "match/chance.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "tally/layout.hpp"

namespace tourney::host {
namespace {

/// A counting sort, since comparing would cost more than playing a short match. Only the matches
/// with more rounds than the batch has lanes are compared.
void sort_longest_first(LaneSpan lanes) {
  const std::vector<Lane> unsorted(lanes.begin(), lanes.end());
  const auto bin = [&](const Lane& lane) {
    return lanes.size() - std::min(lanes.size(), lane.length);
  };
  std::vector<std::uint32_t> places(lanes.size());
  for (const Lane& lane : unsorted) ++places[bin(lane)];
  std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
  for (const Lane& lane : unsorted) lanes[places[bin(lane)]++] = lane;
  std::sort(lanes.begin(), lanes.begin() + places[0],
            [](const Lane& a, const Lane& b) { return a.length > b.length; });
}

std::uint64_t threshold_of(double chance) { return static_cast<std::uint64_t>(chance * 0x1p64); }

/// How many actions further on a move lies that noise has struck.
std::uint8_t shift_of(std::uint64_t key, std::uint64_t round, std::uint32_t other_actions) {
  return 1 + tourney_random_below(tourney_random_word(key, round), other_actions);
}

/// Whether any seat has this noise, where `usual` is the tournament's.
bool any_has(std::optional<double> OwnNoise::*own, double usual, SeatedEntrants seats) {
  bool any = seats.empty() && usual > 0;
  for (const LoadedEntrant* seat : seats) any |= (seat->noise().*own).value_or(usual) > 0;
  return any;
}

}  // namespace

bool any_misperceives(const Rules& rules, SeatedEntrants seats) {
  return any_has(&OwnNoise::perception, rules.perception_noise, seats);
}

Chance chance_in(const Rules& rules, SeatedEntrants seats) {
  return {.at_start = rules.random_opening > 0 || rules.society ||
                      (rules.end_probability > 0 && rules.end_probability < 1),
          .in_play = any_has(&OwnNoise::execution, rules.noise, seats) ||
                     any_misperceives(rules, seats) ||
                     (!rules.game.plain() && rules.game.has_chance())};
}

bool matches_are_alike(const Rules& rules, SeatedEntrants seats) {
  return !has_chance(rules, seats) && rules.lengths.empty();
}

MatchLengths::MatchLengths(const Rules& rules)
    : rules_(&rules),
      longest_(longest_match(rules)),
      log_survival_(std::log1p(-rules.end_probability)) {}

std::uint64_t MatchLengths::of(const Lane& lane, std::uint64_t episode) const {
  if (const auto& lengths = rules_->lengths; !lengths.empty()) {
    return std::min(longest_, lengths[lane.repetition % lengths.size()]);
  }
  const std::uint64_t least = std::min(rules_->min_rounds, longest_);
  const auto most = static_cast<double>(longest_ - least);
  const double unit = tourney_random_unit(
      Streams::in_episode(lane.batched->streams.length_key(lane.repetition), episode));
  return least + static_cast<std::int64_t>(std::min(std::log(1 - unit) / log_survival_, most));
}

void draw_lengths(const Rules& rules, LaneSpan lanes) {
  const MatchLengths lengths(rules);
  for (Lane& lane : lanes) lane.length = lengths.of(lane, 0);
  sort_longest_first(lanes);
}

void draw_opening(LaneSpan lanes, std::uint64_t round, const kernels::Moves& moves) {
  for (std::size_t seat = 0; seat < moves.actions.size(); ++seat) {
    std::uint8_t* const row = moves.intended + seat * moves.stride;
    std::transform(lanes.begin(), lanes.end(), row,
                   [=, actions = moves.actions[seat]](const Lane& lane) {
                     return tourney_random_below(
                         tourney_random_word(lane.key(seat, Purpose::opening), round), actions);
                   });
  }
}

Noise::Noise(const Rules& rules, const kernels::Kernels& kernels)
    : rules_(&rules),
      kernels_(&kernels),
      chances_(rules.game.seats()),
      seats_(rules.game.seats()),
      flips_(std::all_of(rules.game.actions.begin(), rules.game.actions.end(),
                         [](const auto& names) { return names.size() == 2; })) {}

template <class Key>
bool Noise::fetch_keys(LaneSpan lanes, Key key) {
  if (*std::max_element(chances_.begin(), chances_.end()) == 0) return false;
  const auto fetch = [&](LaneArray<std::uint64_t>& keys, Purpose purpose) {
    keys.reset(lanes.size(), seats_);
    for (std::size_t seat = 0; seat < seats_; ++seat) {
      if (chances_[seat] == 0) continue;
      std::transform(lanes.begin(), lanes.end(), keys.row(seat),
                     [=](const Lane& lane) { return key(lane, seat, purpose); });
    }
  };
  fetch(keys_, Purpose::noise);
  marks_.reset(lanes.size(), 8 * seats_);
  for (std::size_t row = 0; row < 8 * seats_; ++row) {
    if (chances_[row % seats_] == 1) std::fill(marks_.row(row), marks_.row(row + 1), UINT8_MAX);
  }
  if (flips_) return true;
  fetch(replacement_keys_, Purpose::replacement);
  shifts_.reset(lanes.size(), seats_);
  return true;
}

bool Noise::start(LaneSpan lanes) {
  const SeatedEntrants seats = lanes.front().batched->pairing->seats;
  for (std::size_t seat = 0; seat < seats_; ++seat) {
    chances_[seat] = rules_->noise_of(seats[seat]->noise());
  }
  return fetch_keys(lanes, [](const Lane& lane, std::size_t seat, Purpose purpose) {
    return lane.key(seat, purpose);
  });
}

// The observer has two streams for each other seat: whether it errs, and what it then sees.
bool Noise::start_perception(LaneSpan lanes, std::size_t observer) {
  const OwnNoise& own = lanes.front().batched->pairing->seats[observer]->noise();
  std::fill(chances_.begin(), chances_.end(), rules_->perception_noise_of(own));
  chances_[observer] = 0;
  return fetch_keys(lanes, [=](const Lane& lane, std::size_t seat, Purpose purpose) {
    const std::size_t other = seat < observer ? seat : seat - 1;
    return tourney_random_word(lane.key(observer, Purpose::world),
                               2 * other + (purpose == Purpose::noise ? 0 : 1));
  });
}

void Noise::swap_lanes(std::size_t one, std::size_t other) {
  keys_.swap_lanes(one, other);
  marks_.swap_lanes(one, other);
  replacement_keys_.swap_lanes(one, other);
}

void Noise::mark(std::uint64_t round, LaneSpan lanes) {
  const std::uint64_t rounds = std::min<std::uint64_t>(64, lanes.front().length - round);
  for (std::size_t seat = 0; seat < seats_; ++seat) {
    if (chances_[seat] == 0 || chances_[seat] == 1) continue;
    kernels_->draw_noise(keys_.row(seat), lanes.size(), round / 64, rounds,
                         threshold_of(chances_[seat]), seats_ * marks_.stride(), marks_.row(seat));
  }
}

void Noise::draw_stretch(std::size_t lane, std::uint64_t first_round) {
  const Game& game = rules_->game;
  for (std::size_t i = moves_by_outcome_.size(), outcomes = game.outcomes(); i < seats_ * outcomes;
       ++i)
    moves_by_outcome_.push_back(game.action_of(i % outcomes, i / outcomes));
  stretch_.resize(seats_ * stretch_blocks);
  std::array<std::uint64_t, stretch_blocks> keys{};
  for (std::size_t seat = 0; seat < seats_; ++seat) {
    std::uint64_t* const marks = &stretch_[seat * stretch_blocks];
    if (chances_[seat] == 0 || chances_[seat] == 1) {
      std::fill_n(marks, stretch_blocks, chances_[seat] == 0 ? 0 : UINT64_MAX);
      continue;
    }
    // A stream from its word n on is the stream of a key that lies n steps further.
    for (std::size_t block = 0; block < stretch_blocks; ++block)
      keys[block] = keys_.row(seat)[lane] + (first_round + 64 * block) * TOURNEY_RANDOM_STEP;
    kernels_->draw_flips(keys, threshold_of(chances_[seat]), marks);
  }
}

std::size_t Noise::executed(BlockMarks marks, std::size_t lane, std::uint64_t round,
                            std::size_t intended) const {
  const std::size_t outcomes = moves_by_outcome_.size() / seats_;
  std::size_t outcome = 0;
  for (std::size_t seat = 0; seat < seats_; ++seat) {
    const auto actions = static_cast<std::uint32_t>(rules_->game.actions[seat].size());
    const std::size_t shift =
        flips_ ? 1 : shift_of(replacement_keys_.row(seat)[lane], round, actions - 1);
    const std::size_t move =
        moves_by_outcome_[seat * outcomes + intended] + shift * marks.strikes(seat, round);
    outcome = outcome * actions + (move < actions ? move : move - actions);
  }
  return outcome;
}

void Noise::replace(std::uint64_t round, std::size_t lanes, kernels::Moves& moves) {
  const std::uint8_t* const marks = std::exchange(moves.noise, shifts_.row());
  const std::uint8_t bit = std::exchange(moves.noise_bit, 0);
  std::fill(shifts_.row(), shifts_.row(seats_), 0);
  for (std::size_t seat = 0; seat < seats_; ++seat) {
    const std::uint32_t others = moves.actions[seat] - 1U;
    // Few lanes are marked, so they are read eight at a time.
    for (std::size_t first = seat * moves.stride, end = first + lanes; others > 0 && first < end;
         first += 8) {
      std::uint64_t marked = 0;
      std::memcpy(&marked, marks + first, sizeof marked);
      for (marked &= bit * 0x0101010101010101U; marked != 0; marked &= marked - 1) {
        const std::size_t at = first + std::countr_zero(marked) / 8;
        shifts_[at] = shift_of(replacement_keys_[at], round, others);
      }
    }
  }
}

}  // namespace tourney::host
