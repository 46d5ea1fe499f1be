#include "compare/plan.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "model/compared.hpp"
#include "model/error.hpp"
#include "model/limits.hpp"
#include "model/text/number.hpp"
#include "spec/players/entrant_index.hpp"

namespace tourney::host {
namespace {

constexpr std::uint32_t open_seat = UINT32_MAX;

/// A list of entrants in which the two have one stream key.
struct ComparedEntrants {
  std::shared_ptr<const std::vector<Entrant>> entrants;
  std::array<std::uint32_t, 2> compared{};
};

ComparedEntrants compared_entrants(const Tournament& tournament, const std::string& typed_a,
                                   const std::string& typed_b) {
  const EntrantIndex index(tournament.entrants);
  const std::array compared{index.entrant(typed_a), index.entrant(typed_b)};
  std::vector<Entrant> entrants = *tournament.entrants;
  if (compared[0] == compared[1]) {
    throw SpecError(fmt::format(
        "A and B are both {}. To compare two settings of one strategy, enter it twice, each time "
        "with a `name`",
        entrants[compared[0]].name));
  }
  for (const std::uint32_t entrant : compared) entrants[entrant].stream_key = compared_stream_key;
  return {std::make_shared<const std::vector<Entrant>>(std::move(entrants)), compared};
}

/// By the sorted names of their opponents.
using Places = std::map<std::vector<std::string_view>, std::set<Pairing>>;

Places places_in(const Tournament& tournament, const std::array<std::uint32_t, 2>& compared) {
  const std::vector<Entrant>& entrants = *tournament.entrants;
  const auto is_compared = [&](std::uint32_t e) { return e == compared[0] || e == compared[1]; };
  const auto by_name = [&](auto a, auto b) { return entrants[a].name < entrants[b].name; };
  const bool symmetric = tournament.rules.game.symmetric();
  Places places;
  for (std::uint64_t number = 0; number < tournament.pairings.size(); ++number) {
    Pairing place = tournament.pairings[number];
    if (std::count_if(place.begin(), place.end(), is_compared) != 1) continue;
    std::replace_if(place.begin(), place.end(), is_compared, open_seat);
    Pairing others = place;
    std::erase(others, open_seat);
    std::sort(others.begin(), others.end(), by_name);
    std::vector<std::string_view> names;
    names.reserve(others.size());
    for (const std::uint32_t other : others) names.emplace_back(entrants[other].name);
    // The spec seats a symmetric game by name, which would give the two different seats.
    if (symmetric) {
      place = std::move(others);
      place.insert(place.begin(), open_seat);
    }
    places[names].insert(std::move(place));
  }
  return places;
}

/// Gives the tournament a pairing for A in each place, and then one for B.
std::vector<ComparisonPlan::Opponent> take_places(Tournament& tournament,
                                                  const std::array<std::uint32_t, 2>& compared) {
  std::vector<ComparisonPlan::Opponent> opponents;
  const auto all = std::make_shared<std::vector<Pairing>>();
  for (const auto& [names, places] : places_in(tournament, compared)) {
    opponents.push_back({fmt::format("{}", fmt::join(names, " + ")), all->size(), {}});
    for (const Pairing& place : places) {
      opponents.back().seats.push_back(std::find(place.begin(), place.end(), open_seat) -
                                       place.begin());
      all->push_back(place);
    }
  }
  tournament.pairings = Pairings(2 * all->size(), [all, compared](std::uint64_t number) {
    Pairing pairing = (*all)[number % all->size()];
    std::replace(pairing.begin(), pairing.end(), open_seat, compared.at(number / all->size()));
    return pairing;
  });
  return opponents;
}

void check_size(const Spec& matches) {
  double scores = 0;
  for (const Tournament& tournament : matches.tournaments) {
    scores += static_cast<double>(tournament.pairings.size()) *
              static_cast<double>(tournament.repetitions * tournament.rules.episodes);
  }
  if (scores <= limits::in_all::recorded_matches) return;
  throw SpecError(fmt::format(
      "the comparison keeps the score of each match. It may have {}, and the limit is {}; lower "
      "`repetitions`",
      grouped(scores), grouped(limits::in_all::recorded_matches)));
}

}  // namespace

ComparisonPlan::ComparisonPlan(const Spec& spec, const std::string& typed_a,
                               const std::string& typed_b)
    : matches(spec) {
  // So that its journal is not taken for that of another command with the same pairings.
  matches.resolved += " compared";
  std::map<const void*, ComparedEntrants> lists;
  for (Tournament& tournament : matches.tournaments) try {
      ComparedEntrants& list = lists[tournament.entrants.get()];
      if (!list.entrants) list = compared_entrants(tournament, typed_a, typed_b);
      tournament.entrants = list.entrants;
      names = {(*list.entrants)[list.compared[0]].name, (*list.entrants)[list.compared[1]].name};
      tournament.rules.record = {.matches = true};
      set_compared_seat_orders(tournament.rules);
      if (opponents.emplace_back(take_places(tournament, list.compared)).empty()) {
        throw SpecError(fmt::format(
            "there is no field to compare {} and {} against: neither has a pairing in which other "
            "entrants hold all the other seats. Add opponents to `players`, or see `tourney run` "
            "for how the two play each other",
            names[0], names[1]));
      }
    } catch (const SpecError& error) {
      throw SpecError(error.what() + spec.tournament_suffix(tournament.sweep_values));
    }
  check_size(matches);
}

}  // namespace tourney::host
