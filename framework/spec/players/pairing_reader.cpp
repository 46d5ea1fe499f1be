#include "spec/players/pairing_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>
#include <unordered_set>

#include "model/limits.hpp"
#include "model/text/names.hpp"
#include "model/text/number.hpp"
#include "spec/players/pairing_schemes.hpp"

namespace tourney::host {
namespace {

enum class SelfPlay { shown, ranked, off };

class PairingReader {
 public:
  /// With `any_seat`, the order in which the spec names entrants does not seat them: they play an
  /// asymmetric game in every order.
  PairingReader(const Field& field, const EntrantIndex& index, const Game& game,
                std::size_t tournaments, bool any_seat)
      : field_(field),
        index_(index),
        seats_(game.seats()),
        symmetric_(game.symmetric()),
        every_order_(any_seat && !symmetric_),
        tournaments_(tournaments) {
    symmetric_ |= every_order_;
  }

  Pairings round_robin(bool self_play) {
    const std::size_t size = index_.size();
    const double all =
        symmetric_ ? pairing_schemes::count_multisets(size, seats_) : std::pow(size, seats_);
    check_count(all - (self_play ? 0 : size));
    Group everyone(size);
    std::iota(everyone.begin(), everyone.end(), 0);
    several_seat_orders_ = !symmetric_;
    if (!symmetric_) return pairing_schemes::arrangements(std::move(everyone), seats_, self_play);
    pairing_schemes::sort_by_name(everyone, *index_.entrants());
    return pairing_schemes::multisets(std::move(everyone), seats_, self_play);
  }

  Pairings rows_and_columns(bool self_play) {
    const Section section(field_, {"rows", "columns"});
    const Group rows = members(section.required("rows"));
    const Group columns = members(section.required("columns"));
    const std::size_t shared = in_both(rows, columns).size();
    several_seat_orders_ = !symmetric_ && seats_ == 2 && shared > 1;
    Pairings pairings = symmetric_ && seats_ == 2
                            ? each_pair_once(rows, columns, self_play)
                            : pairing_schemes::grid(rows, columns, seats_, self_play);
    check_count(pairings.size());
    if (symmetric_) pairings = reseated(seated_by_name(std::move(pairings)));
    if (shared == 0) {
      std::vector<bool> is_row(index_.size());
      for (const std::uint32_t entrant : rows) is_row[entrant] = true;
      pairings.split_pools(std::move(is_row));
    } else {
      // Two that are only rows never meet, nor do two that are only columns.
      const std::size_t unshared = std::max(rows.size(), columns.size()) - shared;
      pairings.different_opponents = unshared > (seats_ == 2 ? 1 : 0);
    }
    return pairings;
  }

  Pairings listed() {
    std::vector<Group> groups;
    const std::size_t count = read_listed_groups(groups);
    // All pairings go in one string of entrant numbers, so that a set of views finds repeats.
    std::u32string all;
    all.reserve(count * seats_);
    Groups seen;
    Pairing pairing(seats_);
    for (std::size_t first = 0; first < groups.size(); first += seats_) {
      for (std::size_t number = 0;; ++number) {
        std::size_t rest = number;
        for (std::size_t seat = seats_; seat-- > 0; rest /= groups[first + seat].size()) {
          pairing[seat] = groups[first + seat][rest % groups[first + seat].size()];
        }
        if (rest > 0) break;
        if (symmetric_) pairing_schemes::sort_by_name(pairing, *index_.entrants());
        for (const std::uint32_t entrant : pairing) all.push_back(entrant);
        if (!seen.insert(std::u32string_view(all).substr(all.size() - seats_)).second) {
          all.resize(all.size() - seats_);
        }
      }
    }
    check_count(seen.size());
    std::u32string sorted = all;
    const Groups distinct = sort_each_group(sorted);
    several_seat_orders_ = !symmetric_ && distinct.size() < seen.size();
    Pairings pairings(seen.size(), [all = std::move(all), seats = seats_](std::uint64_t number) {
      return Pairing(all.begin() + number * seats, all.begin() + (number + 1) * seats);
    });
    pairings = reseated(std::move(pairings));
    pairings.different_opponents = !all_meet_alike(distinct);
    return pairings;
  }

  /// Whether the pairings that were read have some group of entrants in more than one seat order.
  [[nodiscard]] bool several_seat_orders() const { return several_seat_orders_; }

 private:
  /// Views into one string of entrants, each as long as there are seats.
  using Groups = std::unordered_set<std::u32string_view>;

  /// Both lists are in order.
  static Group in_both(const Group& rows, const Group& columns) {
    Group both;
    std::set_intersection(rows.begin(), rows.end(), columns.begin(), columns.end(),
                          std::back_inserter(both));
    return both;
  }

  /// Sorts the entrants of each pairing in `all`, and returns the distinct groups.
  Groups sort_each_group(std::u32string& all) const {
    Groups groups;
    for (auto first = all.begin(); first != all.end(); first += seats_) {
      std::sort(first, first + seats_);
      groups.emplace(&*first, seats_);
    }
    return groups;
  }

  /// Whether the listed groups treat all their entrants alike: for each pattern of repeats, such as
  /// `a b`, `a a` or `a a b`, they hold either no group or every group.
  static bool all_meet_alike(const Groups& groups) {
    std::unordered_set<char32_t> entrants;
    std::map<std::multiset<std::ptrdiff_t>, double> groups_by_pattern;
    for (const std::u32string_view group : groups) {
      entrants.insert(group.begin(), group.end());
      std::multiset<std::ptrdiff_t> pattern;
      for (std::size_t at = 0; at < group.size(); at = group.rfind(group[at]) + 1) {
        pattern.insert(std::count(group.begin(), group.end(), group[at]));
      }
      ++groups_by_pattern[pattern];
    }
    const bool only_self_play =
        groups_by_pattern.size() == 1 && groups_by_pattern.begin()->first.size() == 1;
    if (only_self_play) return entrants.size() == 1;
    return std::all_of(groups_by_pattern.begin(), groups_by_pattern.end(), [&](const auto& entry) {
      const auto& [pattern, listed] = entry;
      double possible = 1;
      std::size_t left = entrants.size();
      for (auto at = pattern.begin(); at != pattern.end(); ++at) {
        const auto equal_so_far = 1 + std::distance(pattern.lower_bound(*at), at);
        possible = possible * left-- / equal_so_far;
      }
      return listed == possible;
    });
  }

  [[nodiscard]] Pairings seated_by_name(Pairings pairings) const {
    const std::uint64_t size = pairings.size();
    return {size, [all = std::move(pairings), entrants = index_.entrants()](std::uint64_t number) {
              Pairing pairing = all[number];
              pairing_schemes::sort_by_name(pairing, *entrants);
              return pairing;
            }};
  }

  Pairings reseated(Pairings pairings) {
    if (!every_order_) return pairings;
    double count = 0;
    for (std::uint64_t number = 0; number < pairings.size(); ++number) {
      count += pairing_schemes::count_orders(pairings[number]);
    }
    check_count(count);
    several_seat_orders_ = true;
    return pairing_schemes::in_every_order(pairings, seats_);
  }

  void check_count(double count) const {
    if (count * tournaments_ <= limits::in_all::pairings) return;
    throw field_.error(fmt::format(
        "there are {} in all, and the limit is {}; {{rows: [...], columns: [...]}} plays a large "
        "family against a few others",
        grouped(count * tournaments_), grouped(limits::in_all::pairings)));
  }

  /// Everyone whom the names stand for, each once and in order of entry.
  [[nodiscard]] Group members(const Field& names) const {
    std::vector<bool> named(index_.size());
    for (const Field& name : names.items()) {
      for (const std::uint32_t entrant : index_.group(name)) named[entrant] = true;
    }
    Group all;
    for (std::uint32_t entrant = 0; entrant < named.size(); ++entrant) {
      if (named[entrant]) all.push_back(entrant);
    }
    if (all.empty()) throw names.error("the list is empty");
    return all;
  }

  /// Those who are both rows and columns play a round robin among themselves.
  static Pairings each_pair_once(Group rows, Group columns, bool self_play) {
    const Group both = in_both(rows, columns);
    const auto shared = [&](std::uint32_t entrant) {
      return std::binary_search(both.begin(), both.end(), entrant);
    };
    std::erase_if(rows, shared);
    Pairings pairings = pairing_schemes::grid(std::move(rows), columns, 2, true);
    if (both.empty()) return pairings;
    std::erase_if(columns, shared);
    return pairing_schemes::joined(
        pairing_schemes::joined(std::move(pairings),
                                pairing_schemes::grid(both, std::move(columns), 2, true)),
        pairing_schemes::multisets(both, 2, self_play));
  }

  /// Adds a group for each seat of each item, and returns the number of pairings that they make.
  std::size_t read_listed_groups(std::vector<Group>& groups) const {
    double count = 0;
    for (const Field& item : field_.items()) {
      if (!item.is_list() || item.node()->values.size() != seats_) {
        throw item.error(fmt::format("each must be a list of {} names, one for each seat{}", seats_,
                                     item.is_list() ? "" : ", as in [[a, b], [a, c]]"));
      }
      double ways = 1;
      for (const Field& name : item.items()) ways *= groups.emplace_back(index_.group(name)).size();
      count += ways;
      if (count > limits::listed_pairings) {
        throw item.error(
            fmt::format("the list passes the limit of {} pairings; use rows and columns",
                        grouped(limits::listed_pairings)));
      }
    }
    return static_cast<std::size_t>(count);
  }

  const Field& field_;
  const EntrantIndex& index_;
  std::size_t seats_;
  /// Whether a group of entrants is read as one pairing, whatever its order.
  bool symmetric_;
  bool every_order_;
  std::size_t tournaments_;
  bool several_seat_orders_ = false;
};

SelfPlay read_self_play(const Field& field) {
  // Tools that follow YAML 1.1 write `off` back as `false`.
  if (normalised(field.text()) == "false") {
    field.resolve_as("off");
    return SelfPlay::off;
  }
  return static_cast<SelfPlay>(field.choice({"shown", "ranked", "off"}));
}

}  // namespace

void read_pairings(const Section& spec, const EntrantIndex& index, std::size_t tournaments,
                   Tournament& tournament) {
  const Field self_play_field = spec.get("self_play", "shown");
  const SelfPlay self_play = read_self_play(self_play_field);
  const Field field = spec.get("pairings", "round-robin");
  // A round robin has every order already.
  const bool any_seat = spec.find("suite") && !field.is_scalar();
  PairingReader reader(field, index, tournament.rules.game, tournaments, any_seat);
  const bool played = self_play != SelfPlay::off;
  Pairings& pairings = tournament.pairings;
  if (field.is_list()) {
    pairings = reader.listed();
  } else if (field.is_map()) {
    pairings = reader.rows_and_columns(played);
  } else if (normalised(field.text()) == "roundrobin") {
    field.resolve_as("round-robin");
    pairings = reader.round_robin(played);
  } else {
    throw field.error(shown(field.text()) +
                      " is unknown; write round-robin, {rows: [...], columns: [...]} or a list");
  }
  if (pairings.size() == 0 && !field.is_list()) {
    throw self_play_field.error(
        "with it off, nobody has an opponent; add a player, or leave `self_play` out");
  }
  tournament.rules.several_seat_orders = reader.several_seat_orders();
  // If the only pairing is self-play, nothing else could rank the player.
  const bool alone = pairings.size() == 1 && pairings[0].front() == pairings[0].back();
  tournament.rank_self_play = field.is_list() || self_play == SelfPlay::ranked || alone;
}

}  // namespace tourney::host
