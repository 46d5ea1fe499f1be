#include "standings/played_pairings.hpp"

#include <algorithm>
#include <numeric>

namespace tourney::host {
namespace {

/// Puts its length before each whole number, so that 9 sorts before 10 and 0.05 before 0.1.
std::string sort_key(const std::string& name) {
  const auto digit = [](char c) { return c >= '0' && c <= '9'; };
  std::string key;
  for (auto at = name.begin(); at != name.end(); ++at) {
    if (digit(*at) && (at == name.begin() || (!digit(at[-1]) && at[-1] != '.'))) {
      key += '0';
      key += static_cast<char>(std::find_if_not(at, name.end(), digit) - at);
    }
    key += *at;
  }
  return key;
}

std::vector<std::uint32_t> by_name(const std::vector<Entrant>& entrants) {
  std::vector<std::string> keys;
  keys.reserve(entrants.size());
  for (const Entrant& entrant : entrants) keys.push_back(sort_key(entrant.name));
  std::vector<std::uint32_t> order(entrants.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](std::uint32_t a, std::uint32_t b) { return keys[a] < keys[b]; });
  return order;
}

/// A stable counting sort, by keys that are less than `limit`.
template <class Key>
void sort_by(std::vector<std::uint32_t>& numbers, std::size_t limit, Key key) {
  std::vector<std::uint32_t> starts(limit + 1);
  for (const std::uint32_t number : numbers) ++starts[key(number) + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<std::uint32_t> sorted(numbers.size());
  for (const std::uint32_t number : numbers) sorted[starts[key(number)]++] = number;
  numbers = std::move(sorted);
}

}  // namespace

PlayedPairings::PlayedPairings(const Tournament& tournament, const Tallies& tallies)
    : tournament_(tournament), tallies_(tallies), entrants_(by_name(*tournament.entrants)) {
  std::vector<std::uint32_t> place(entrants_.size());
  for (std::uint32_t i = 0; i < entrants_.size(); ++i) place[entrants_[i]] = i;

  // A pairing's group is identified by the sorted places of its entrants.
  const std::size_t seats = tournament.rules.game.seats();
  std::vector<std::uint32_t> groups(tallies.size() * seats);
  const auto group = [&](std::size_t number) { return &groups[number * seats]; };
  std::vector<bool> has_played(entrants_.size());
  pairings_.resize(groups.size());
  order_.reserve(tallies.size());
  for (std::uint32_t number = 0; number < tallies.size(); ++number) {
    if (tallies.kind(number) == 0) continue;
    const Pairing members = tournament.pairings[number];
    for (std::size_t seat = 0; seat < seats; ++seat) {
      pairings_[number * seats + seat] = members[seat];
      group(number)[seat] = place[members[seat]];
      has_played[members[seat]] = true;
    }
    std::sort(group(number), group(number) + seats);
    order_.push_back(number);
  }
  std::erase_if(entrants_, [&](std::uint32_t entrant) { return !has_played[entrant]; });

  for (std::size_t seat = seats; seat-- > 0;) {
    sort_by(order_, place.size(), [&](std::uint32_t number) { return group(number)[seat]; });
  }
  const auto seated_before = [&](std::uint32_t a, std::uint32_t b) {
    const auto named_before = [&](std::uint32_t i, std::uint32_t j) { return place[i] < place[j]; };
    return std::lexicographical_compare(pairing(a).begin(), pairing(a).end(), pairing(b).begin(),
                                        pairing(b).end(), named_before);
  };
  last_of_group_.resize(order_.size());
  for (auto first = order_.begin(); first != order_.end();) {
    const auto end = std::find_if(first + 1, order_.end(), [&](std::uint32_t number) {
      return !std::equal(group(number), group(number) + seats, group(*first));
    });
    if (end - first > 1) std::sort(first, end, seated_before);
    last_of_group_[end - 1 - order_.begin()] = true;
    first = end;
  }
}

std::span<const std::uint32_t> PlayedPairings::pairing(std::size_t number) const {
  const std::size_t seats = tournament_.rules.game.seats();
  return {&pairings_[number * seats], seats};
}

void PlayedPairings::each_pairing(const std::function<void(const PlayedPairing&)>& visit) const {
  PlayedPairing played;
  for (std::size_t at = 0; at < order_.size(); ++at) {
    if (played.last_of_group) {
      std::size_t in_group = 1;
      while (!last_of_group_[at + in_group - 1]) ++in_group;
      played.weight = 1.0 / static_cast<double>(in_group);
    }
    played.number = order_[at];
    played.pairing.assign(pairing(played.number).begin(), pairing(played.number).end());
    played.tally = &tallies_[played.number];
    played.kind = tallies_.kind(played.number);
    played.ranked = tournament_.rank_self_play ||
                    seats_held(played.pairing, 0) + 1 != 1U << played.pairing.size();
    played.last_of_group = last_of_group_[at];
    visit(played);
  }
}

}  // namespace tourney::host
