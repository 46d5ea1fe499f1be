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

/// Extends the last range if the new one continues it.
void append(std::vector<MatchRange>& ranges, const MatchRange& range) {
  if (!ranges.empty() && ranges.back().continued_by(range)) {
    ranges.back().pairings += range.pairings;
  } else {
    ranges.push_back(range);
  }
}

}  // namespace

Tally checked_tally(std::string_view bytes, const Figures& figures, std::uint64_t repetitions) {
  Tally tally = Tally::decode(bytes);
  figures.validate(tally);
  require(figures.repetitions(tally) == repetitions, "a tally has the wrong number of matches");
  return tally;
}

Progress::Progress(const Spec& spec, Shard shard)
    : spec_(spec), portion_(spec, shard), tournaments_(spec.tournaments.size()) {
  for (std::size_t t = 0; t < tournaments_.size(); ++t) {
    const std::uint64_t pairings = spec.tournaments[t].pairings.size();
    tournaments_[t].tallies = Tallies(pairings);
    tournaments_[t].reached.assign(pairings, portion_.repetitions(t).first);
    tournaments_[t].precise.resize(pairings);
  }
}

const Figures& Progress::figures(std::size_t tournament) {
  if (!figures_ || figures_->first != tournament) {
    figures_.emplace(tournament, Figures(spec_.tournaments[tournament].rules));
  }
  return figures_->second;
}

void Progress::cover(TournamentProgress& state, std::uint64_t pairing, std::uint64_t first,
                     std::uint64_t end) {
  constexpr const char* twice = "it holds a match twice";
  require(first >= state.reached[pairing], twice);
  const auto later = state.ahead.lower_bound({pairing, first});
  if (later != state.ahead.begin()) {
    const auto earlier = std::prev(later);
    if (earlier->first.first == pairing) require(earlier->second <= first, twice);
    if (earlier->first.first == pairing && earlier->second == first) {
      first = earlier->first.second;
      state.ahead.erase(earlier);
    }
  }
  if (later != state.ahead.end() && later->first.first == pairing) {
    require(end <= later->first.second, twice);
    if (end == later->first.second) {
      end = later->second;
      state.ahead.erase(later);
    }
  }
  if (first == state.reached[pairing]) {
    state.reached[pairing] = end;
  } else {
    state.ahead[{pairing, first}] = end;
  }
}

void Progress::add(const RangeResult& played) {
  const MatchRange& range = played.range;
  constexpr const char* foreign = "it holds matches that the spec does not have";
  require(range.tournament < tournaments_.size(), foreign);
  TournamentProgress& state = tournaments_[range.tournament];
  const auto [first, last] = portion_.repetitions(range.tournament);
  require(range.pairings == played.picks.size() && range.first_pairing < state.tallies.size() &&
              range.pairings <= state.tallies.size() - range.first_pairing &&
              range.first_repetition < last && range.repetitions > 0 &&
              range.repetitions <= last - range.first_repetition,
          foreign);

  const bool whole = range.repetitions == last - first;
  std::vector<std::uint32_t> kinds;
  for (std::size_t i = 0; whole && i < played.tallies.size(); ++i) {
    kinds.push_back(state.tallies.kind_of(played.tallies[i]));
  }
  for (std::uint64_t i = 0; i < range.pairings; ++i) {
    const std::uint64_t pairing = range.first_pairing + i;
    cover(state, pairing, range.first_repetition, range.first_repetition + range.repetitions);
    const std::size_t pick = played.picks[i];
    require(pick < played.tallies.size(), "it lacks a tally");
    const std::string& tally = played.tallies[pick];
    if (whole) {
      state.tallies.set(pairing, kinds[pick]);
    } else if (const auto [sum, fresh] = state.parts.try_emplace(pairing, tally); !fresh) {
      sum->second = (Tally::decode(sum->second) += Tally::decode(tally)).encode();
    }
  }
  rounds_played_ += played.rounds_played;
  rounds_simulated_ += played.rounds_simulated;
}

void Progress::add_checked(const RangeResult& played) {
  if (played.range.tournament < tournaments_.size()) {
    const Figures& reader = figures(played.range.tournament);
    for (const std::string& bytes : played.tallies) {
      checked_tally(bytes, reader, played.range.repetitions);
    }
  }
  add(played);
}

std::uint64_t Progress::goal(std::size_t tournament, std::uint64_t pairing) {
  const Tournament& own = spec_.tournaments[tournament];
  const std::uint64_t last = portion_.repetitions(tournament).second;
  TournamentProgress& state = tournaments_[tournament];
  const std::uint64_t reached = state.reached[pairing];
  if (!own.precision || reached == last) return last;

  if (!state.precise[pairing] && checkpoint_from(own, reached) == reached) {
    // Repetitions that were added out of order show that an earlier run decided to go on.
    const Tally tally = Tally::decode(state.parts[pairing]);
    state.precise[pairing] = figures(tournament).repetitions(tally) == reached &&
                             is_precise(own, pairing, figures(tournament), tally);
  }
  return state.precise[pairing] ? reached : std::min(last, checkpoint_from(own, reached + 1));
}

std::vector<MatchRange> Progress::missing(const DroppedPairings& dropped) {
  std::vector<MatchRange> ranges;
  for (std::uint32_t t = 0; t < tournaments_.size(); ++t) {
    const TournamentProgress& state = tournaments_[t];
    for (std::uint64_t pairing = 0; pairing < state.reached.size(); ++pairing) {
      std::uint64_t from = state.reached[pairing];
      const std::uint64_t end = goal(t, pairing);
      if (from == end || !portion_.has(t, pairing) || dropped.drops(t, pairing)) continue;
      for (auto span = state.ahead.lower_bound({pairing, 0});
           span != state.ahead.end() && span->first < Span(pairing, end); ++span) {
        append(ranges, {t, pairing, 1, from, span->first.second - from});
        from = span->second;
      }
      if (from < end) append(ranges, {t, pairing, 1, from, end - from});
    }
  }
  return ranges;
}

MatchRange Progress::unfinished(std::uint32_t tournament, std::uint64_t pairing) {
  const std::uint64_t reached = tournaments_[tournament].reached[pairing];
  return {tournament, pairing, 1, reached, goal(tournament, pairing) - reached};
}

bool Progress::lacks(const MatchRange& range) {
  const TournamentProgress& state = tournaments_[range.tournament];
  const std::uint64_t pairing = range.first_pairing;
  const std::uint64_t end = range.first_repetition + range.repetitions;
  if (range.repetitions == 0 || range.first_repetition < state.reached[pairing] ||
      end > goal(range.tournament, pairing)) {
    return false;
  }
  const auto later = state.ahead.lower_bound({pairing, end});
  if (later == state.ahead.begin()) return true;
  const auto& [start, past] = *std::prev(later);
  return start.first != pairing || past <= range.first_repetition;
}

Results Progress::close(const std::vector<Blame>& blames) {
  Results results;
  for (const Blame& blame : blames) results.disqualified.push_back(blame.disqualification);
  results.rounds_played = rounds_played_;
  results.rounds_simulated = rounds_simulated_;
  const DroppedPairings dropped(spec_, entrants_of(blames));
  for (std::size_t t = 0; t < tournaments_.size(); ++t) {
    Tallies& tallies = results.tallies.emplace_back(std::move(tournaments_[t].tallies));
    for (auto& [pairing, sum] : tournaments_[t].parts) {
      tallies.set(pairing, tallies.kind_of(std::exchange(sum, {})));
    }
    for (std::uint64_t pairing = 0; !blames.empty() && pairing < tallies.size(); ++pairing) {
      if (tallies[pairing].empty() || !dropped.drops(t, pairing)) continue;
      results.rounds_played -= figures(t).rounds(Tally::decode(tallies[pairing]));
      tallies.set(pairing, 0);
    }
  }
  return results;
}

}  // namespace tourney::host
