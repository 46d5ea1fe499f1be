#include "run/schedule/progress.hpp"

#include <algorithm>
#include <utility>

#include "model/error.hpp"
#include "run/faults/blame.hpp"
#include "run/schedule/precision.hpp"

namespace tourney::host {
namespace {

void require(bool condition, const char* otherwise) {
  if (!condition) throw DamagedData(otherwise);
}

/// Extends the last unit if the new one continues it.
void append(std::vector<MatchRange>& units, const MatchRange& unit) {
  if (!units.empty()) {
    MatchRange& last = units.back();
    if (last.tournament == unit.tournament && last.first_repetition == unit.first_repetition &&
        last.repetitions == unit.repetitions &&
        last.first_pairing + last.pairings == unit.first_pairing) {
      last.pairings += unit.pairings;
      return;
    }
  }
  units.push_back(unit);
}

}  // namespace

Progress::Progress(const Spec& spec, Shard shard)
    : spec_(spec), portion_(spec, shard), pages_(spec.tournaments.size()) {
  for (std::size_t t = 0; t < pages_.size(); ++t) {
    const std::uint64_t pairings = spec.tournaments[t].pairings.size();
    pages_[t].tallies = Tallies(pairings);
    pages_[t].reached.assign(pairings, portion_.repetitions(t).first);
    pages_[t].precise.resize(pairings);
  }
}

const Figures& Progress::figures(std::size_t tournament) {
  if (!figures_ || figures_->first != tournament) {
    figures_.emplace(tournament, Figures(spec_.tournaments[tournament].rules));
  }
  return figures_->second;
}

void Progress::cover(TournamentProgress& page, std::uint64_t pairing, std::uint64_t first,
                     std::uint64_t end) {
  constexpr const char* twice = "it holds a match twice";
  require(first >= page.reached[pairing], twice);
  const auto later = page.ahead.lower_bound({pairing, first});
  if (later != page.ahead.begin()) {
    const auto earlier = std::prev(later);
    if (earlier->first.first == pairing) require(earlier->second <= first, twice);
    if (earlier->first.first == pairing && earlier->second == first) {
      first = earlier->first.second;
      page.ahead.erase(earlier);
    }
  }
  if (later != page.ahead.end() && later->first.first == pairing) {
    require(end <= later->first.second, twice);
    if (end == later->first.second) {
      end = later->second;
      page.ahead.erase(later);
    }
  }
  if (first == page.reached[pairing]) {
    page.reached[pairing] = end;
  } else {
    page.ahead[{pairing, first}] = end;
  }
}

void Progress::enter(const RangeResult& work) {
  const MatchRange& unit = work.unit;
  constexpr const char* foreign = "it holds matches that the spec does not have";
  require(unit.tournament < pages_.size(), foreign);
  TournamentProgress& page = pages_[unit.tournament];
  const auto [first, last] = portion_.repetitions(unit.tournament);
  require(unit.pairings == work.picks.size() && unit.first_pairing < page.tallies.size() &&
              unit.pairings <= page.tallies.size() - unit.first_pairing &&
              unit.first_repetition < last && unit.repetitions > 0 &&
              unit.repetitions <= last - unit.first_repetition,
          foreign);

  const bool whole = unit.repetitions == last - first;
  std::vector<std::uint32_t> kinds;
  for (std::size_t i = 0; whole && i < work.tallies.size(); ++i) {
    kinds.push_back(page.tallies.kind_of(work.tallies[i]));
  }
  for (std::uint64_t i = 0; i < unit.pairings; ++i) {
    const std::uint64_t pairing = unit.first_pairing + i;
    cover(page, pairing, unit.first_repetition, unit.first_repetition + unit.repetitions);
    const std::size_t pick = work.picks[i];
    require(pick < work.tallies.size(), "it lacks a tally");
    const std::string& tally = work.tallies[pick];
    if (whole) {
      page.tallies.set(pairing, kinds[pick]);
    } else if (const auto [sum, fresh] = page.parts.try_emplace(pairing, tally); !fresh) {
      sum->second = (Tally::decode(sum->second) += Tally::decode(tally)).encode();
    }
  }
  rounds_played_ += work.rounds_played;
  rounds_simulated_ += work.rounds_simulated;
}

void Progress::enter_checked(const RangeResult& work) {
  if (work.unit.tournament < pages_.size()) {
    const Figures& reader = figures(work.unit.tournament);
    for (const std::string& bytes : work.tallies) {
      const Tally tally = Tally::decode(bytes);
      reader.validate(tally);
      require(reader.repetitions(tally) == work.unit.repetitions, "a tally does not fit its unit");
    }
  }
  enter(work);
}

std::uint64_t Progress::goal(std::size_t tournament, std::uint64_t pairing) {
  const Tournament& own = spec_.tournaments[tournament];
  const std::uint64_t last = portion_.repetitions(tournament).second;
  TournamentProgress& page = pages_[tournament];
  const std::uint64_t reached = page.reached[pairing];
  if (!own.precision || reached == last) return last;

  if (!page.precise[pairing] && checkpoint_from(own, reached) == reached) {
    // Repetitions that came in ahead show that an earlier run decided to go on.
    const Tally tally = Tally::decode(page.parts[pairing]);
    page.precise[pairing] = figures(tournament).repetitions(tally) == reached &&
                            is_precise(own, pairing, figures(tournament), tally);
  }
  return page.precise[pairing] ? reached : std::min(last, checkpoint_from(own, reached + 1));
}

std::vector<MatchRange> Progress::missing(const DroppedPairings& dropped) {
  std::vector<MatchRange> units;
  for (std::uint32_t t = 0; t < pages_.size(); ++t) {
    const TournamentProgress& page = pages_[t];
    for (std::uint64_t pairing = 0; pairing < page.reached.size(); ++pairing) {
      std::uint64_t from = page.reached[pairing];
      const std::uint64_t end = goal(t, pairing);
      if (from == end || !portion_.has(t, pairing) || dropped.drops(t, pairing)) continue;
      for (auto span = page.ahead.lower_bound({pairing, 0});
           span != page.ahead.end() && span->first < Span(pairing, end); ++span) {
        append(units, {t, pairing, 1, from, span->first.second - from});
        from = span->second;
      }
      if (from < end) append(units, {t, pairing, 1, from, end - from});
    }
  }
  return units;
}

Results Progress::close(const std::vector<Blame>& verdicts) {
  Results results;
  for (const Blame& verdict : verdicts) results.disqualified.push_back(verdict.account);
  results.rounds_played = rounds_played_;
  results.rounds_simulated = rounds_simulated_;
  const DroppedPairings dropped(spec_, entrants_of(verdicts));
  for (std::size_t t = 0; t < pages_.size(); ++t) {
    Tallies& tallies = results.tallies.emplace_back(std::move(pages_[t].tallies));
    for (auto& [pairing, sum] : pages_[t].parts) {
      tallies.set(pairing, tallies.kind_of(std::exchange(sum, {})));
    }
    for (std::uint64_t pairing = 0; !verdicts.empty() && pairing < tallies.size(); ++pairing) {
      if (tallies[pairing].empty() || !dropped.drops(t, pairing)) continue;
      results.rounds_played -= figures(t).rounds(Tally::decode(tallies[pairing]));
      tallies.set(pairing, 0);
    }
  }
  return results;
}

}  // namespace tourney::host
