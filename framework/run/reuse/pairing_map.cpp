#include "run/reuse/pairing_map.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <optional>
#include <unordered_map>

#include "model/error.hpp"

namespace tourney::host {
namespace {

constexpr std::uint32_t absent = UINT32_MAX;
/// So that `links_in` knows how far back to look.
constexpr std::uint64_t longest_link = 1024;

/// The pairings of the earlier tournaments that had one set of rules, end to end.
class EarlierPairings {
 public:
  struct Place {
    std::uint32_t tournament;
    std::uint64_t pairing;
  };

  EarlierPairings(const MatchKeys& keys, std::vector<std::uint32_t> tournaments, std::size_t seats)
      : seats_(seats), tournaments_(std::move(tournaments)) {
    for (const std::uint32_t tournament : tournaments_) {
      const SeatedPairings& pairings = keys.tournaments[tournament].pairings;
      if (pairings.seats() != seats) throw DamagedData("its pairings do not fit their rules");
      starts_.push_back(size());
      const std::vector<std::uint32_t> more = pairings.expanded(keys.entrants.size());
      seated_.insert(seated_.end(), more.begin(), more.end());
    }
  }

  /// A sweep may have a pairing in many tournaments. `find` then gives the one nearest to this.
  void prefer(std::uint32_t tournament) {
    const auto at = std::lower_bound(tournaments_.begin(), tournaments_.end() - 1, tournament);
    preferred_ = next_ = starts_[at - tournaments_.begin()];
  }

  std::optional<Place> find(const std::uint32_t* entrants) {
    // Most pairings follow the same one as before.
    const std::uint32_t found = seats(next_, entrants) ? next_ : search(entrants);
    if (found == absent) return std::nullopt;
    next_ = found + 1;
    const auto start = std::upper_bound(starts_.begin(), starts_.end(), found) - 1;
    return Place{tournaments_[start - starts_.begin()], found - *start};
  }

 private:
  [[nodiscard]] std::uint32_t size() const { return seated_.size() / seats_; }
  [[nodiscard]] const std::uint32_t* at(std::size_t pairing) const {
    return &seated_[pairing * seats_];
  }
  [[nodiscard]] bool seats(std::uint32_t pairing, const std::uint32_t* entrants) const {
    return pairing < size() && std::equal(entrants, entrants + seats_, at(pairing));
  }
  [[nodiscard]] bool less(const std::uint32_t* a, const std::uint32_t* b) const {
    return std::lexicographical_compare(a, a + seats_, b, b + seats_);
  }

  std::uint32_t search(const std::uint32_t* entrants) {
    if (order_.empty()) {
      order_.resize(size());
      std::iota(order_.begin(), order_.end(), 0);
      const auto before = [&](std::uint32_t a, std::uint32_t b) { return less(at(a), at(b)); };
      if (!std::is_sorted(order_.begin(), order_.end(), before)) {
        std::stable_sort(order_.begin(), order_.end(), before);
      }
    }
    const auto found = std::partition_point(order_.begin(), order_.end(), [&](std::uint32_t p) {
      return seats(p, entrants) ? p < preferred_ : less(at(p), entrants);
    });
    if (found != order_.end() && seats(*found, entrants)) return *found;
    return found != order_.begin() && seats(found[-1], entrants) ? found[-1] : absent;
  }

  std::size_t seats_;
  /// In order, with the number here of each one's first pairing.
  std::vector<std::uint32_t> tournaments_;
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> seated_;
  /// The pairings by their entrants, once `search` has needed them.
  std::vector<std::uint32_t> order_;
  std::uint32_t preferred_ = 0;
  std::uint32_t next_ = 0;
};

/// The earlier run's number for each present entrant.
std::vector<std::uint32_t> earlier_numbers(const MatchKeys& earlier, const MatchKeys& present,
                                           const std::set<std::string>& distrusted) {
  std::unordered_map<std::string_view, std::uint32_t> known;
  for (std::uint32_t i = 0; i < earlier.entrants.size(); ++i) known[earlier.entrants[i]] = i;
  known.erase("");
  std::vector<std::uint32_t> numbers(present.entrants.size(), absent);
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const auto found = known.find(present.entrants[i]);
    if (found != known.end() && !distrusted.contains(present.names[i])) numbers[i] = found->second;
  }
  return numbers;
}

/// The tournaments that have any pairing.
std::map<std::string_view, std::vector<std::uint32_t>> by_rules(const MatchKeys& keys) {
  std::map<std::string_view, std::vector<std::uint32_t>> groups;
  for (std::uint32_t t = 0; t < keys.tournaments.size(); ++t) {
    if (keys.tournaments[t].pairings.seats() > 0) groups[keys.tournaments[t].rules].push_back(t);
  }
  return groups;
}

}  // namespace

PairingMap::PairingMap(const MatchKeys& earlier, const MatchKeys& present,
                       const std::set<std::string>& distrusted,
                       const std::function<bool(std::uint32_t, std::uint64_t)>& wanted)
    : links_(earlier.tournaments.size()) {
  const std::vector<std::uint32_t> numbers = earlier_numbers(earlier, present, distrusted);
  const auto earlier_groups = by_rules(earlier);
  for (const auto& [rules, tournaments] : by_rules(present)) {
    const auto group = earlier_groups.find(rules);
    if (group == earlier_groups.end()) continue;
    const std::size_t seats = present.tournaments[tournaments.front()].pairings.seats();
    EarlierPairings pairings(earlier, group->second, seats);
    for (const std::uint32_t t : tournaments) {
      pairings.prefer(t);
      std::vector<std::uint32_t> seated = present.tournaments[t].pairings.expanded(numbers.size());
      for (std::uint32_t& entrant : seated) entrant = numbers[entrant];
      for (std::uint64_t p = 0; p < seated.size() / seats; ++p) {
        const std::uint32_t* const entrants = &seated[p * seats];
        if (std::count(entrants, entrants + seats, absent) > 0 || !wanted(t, p)) continue;
        if (const auto place = pairings.find(entrants)) {
          add(place->tournament, {place->pairing, t, p, 1});
        }
      }
    }
  }
  for (std::vector<Link>& links : links_) {
    std::stable_sort(links.begin(), links.end(), [](const Link& a, const Link& b) {
      return a.earlier_pairing < b.earlier_pairing;
    });
  }
}

void PairingMap::add(std::uint32_t earlier_tournament, const Link& link) {
  empty_ = false;
  std::vector<Link>& links = links_[earlier_tournament];
  if (!links.empty()) {
    Link& last = links.back();
    if (last.tournament == link.tournament && last.pairing + last.count == link.pairing &&
        last.earlier_pairing + last.count == link.earlier_pairing && last.count < longest_link) {
      ++last.count;
      return;
    }
  }
  links.push_back(link);
}

std::vector<PairingMap::Link> PairingMap::links_in(const MatchRange& earlier) const {
  if (earlier.tournament >= links_.size()) throw DamagedData("it holds an unlisted tournament");
  const std::vector<Link>& links = links_[earlier.tournament];
  const std::uint64_t end = earlier.first_pairing + earlier.pairings;
  auto link = std::partition_point(links.begin(), links.end(), [&](const Link& one) {
    return one.earlier_pairing + longest_link <= earlier.first_pairing;
  });
  std::vector<Link> inside;
  for (; link != links.end() && link->earlier_pairing < end; ++link) {
    const std::uint64_t from = std::max(link->earlier_pairing, earlier.first_pairing);
    const std::uint64_t to = std::min(link->earlier_pairing + link->count, end);
    if (from >= to) continue;
    inside.push_back(
        {from, link->tournament, link->pairing + (from - link->earlier_pairing), to - from});
  }
  return inside;
}

}  // namespace tourney::host
