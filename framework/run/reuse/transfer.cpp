#include "run/reuse/transfer.hpp"

#include <utility>

#include "model/error.hpp"
#include "run/entries/entries.hpp"
#include "run/faults/blame.hpp"
#include "run/reuse/pairing_map.hpp"
#include "run/schedule/alike_repetitions.hpp"

namespace tourney::host {
namespace {

/// Cuts one result of the earlier run into results of the present one.
class RangeTransfer {
 public:
  RangeTransfer(Journal& earlier, const RangeResult& played, PresentRun& present)
      : earlier_(earlier), played_(played), present_(present), tallies_(played.tallies.size()) {
    if (played.picks.size() != played.range.pairings) throw DamagedData("it lacks a tally");
  }

  /// Returns how many of the link's pairings the present run now has these repetitions of.
  std::uint64_t take(const PairingMap::Link& link) {
    const MatchRange& source = played_.range;
    std::uint64_t carried = 0;
    for (std::uint64_t i = 0; i < link.count; ++i) {
      const std::uint32_t pick = played_.picks[link.earlier_pairing + i - source.first_pairing];
      const MatchRange unfinished = present_.progress.unfinished(link.tournament, link.pairing + i);
      MatchRange range = unfinished;
      // A pairing without chance needs no match at all, however many repetitions it lacks.
      if (!read(pick, link.tournament).scalable || !present_.progress.lacks(range)) {
        range.first_repetition = source.first_repetition;
        range.repetitions = source.repetitions;
      }
      const bool lacking = present_.progress.lacks(range);
      if (lacking) append(range, pick, link.earlier_pairing + i);
      carried +=
          lacking || range.first_repetition + range.repetitions <= unfinished.first_repetition;
    }
    flush();
    return carried;
  }

 private:
  struct ReadTally {
    bool read = false;
    bool scalable = false;
    Count rounds = 0;
    /// Its place among the tallies of the `result`th result.
    std::uint64_t result = 0;
    std::uint32_t place = 0;
  };

  const ReadTally& read(std::uint32_t pick, std::uint32_t tournament) {
    if (pick >= tallies_.size()) throw DamagedData("it lacks a tally");
    ReadTally& known = tallies_[pick];
    if (known.read) return known;
    const Rules& rules = present_.spec.tournaments[tournament].rules;
    const Figures& figures = present_.progress.figures(tournament);
    const Tally tally = checked_tally(played_.tallies[pick], figures, played_.range.repetitions);
    known = {true, !rules.keeps_records() && repetitions_alike(rules, figures, tally),
             figures.rounds(tally)};
    return known;
  }

  void append(const MatchRange& range, std::uint32_t pick, std::uint64_t earlier_pairing) {
    const MatchRange& source = played_.range;
    if (!taken_.range.continued_by(range)) flush();
    if (present_.spec.tournaments[range.tournament].rules.keeps_records()) {
      taken_.moves.push_back(
          earlier_.moves(source.tournament, earlier_pairing, source.first_repetition));
    }
    if (taken_.picks.empty()) taken_.range = range;
    ReadTally& known = tallies_[pick];
    const bool rescaled = range.repetitions != source.repetitions;
    if (std::exchange(known.result, results_) != results_) {
      known.place = taken_.tallies.size();
      std::string& bytes = taken_.tallies.emplace_back(played_.tallies[pick]);
      if (rescaled) {
        Tally tally = Tally::decode(bytes);
        rescale(tally, source.repetitions, range.repetitions);
        bytes = tally.encode();
      }
    }
    taken_.picks.push_back(known.place);
    taken_.range.pairings = taken_.picks.size();
    taken_.rounds_played +=
        rescaled ? known.rounds / source.repetitions * range.repetitions : known.rounds;
  }

  void flush() {
    if (taken_.picks.empty()) return;
    present_.progress.add(taken_);
    present_.journal.add(taken_);
    present_.matches_reused += taken_.range.matches();
    present_.rounds_reused += taken_.rounds_played;
    taken_ = {};
    ++results_;
  }

  Journal& earlier_;
  const RangeResult& played_;
  PresentRun& present_;
  std::vector<ReadTally> tallies_;
  /// The result that is being filled, and its number.
  RangeResult taken_;
  std::uint64_t results_ = 1;
};

std::set<std::string> entrants_to_play_again(Journal& earlier, const Spec& spec) {
  std::set<std::string> names = earlier.irreproducible();
  names.merge(entrants_of(earlier.blames()));
  // The page of a contest's entry shows what it printed.
  EntryRecords records = earlier.entry_records();
  for (const auto& [name, file] : spec.inputs.entries.by_name) {
    if (records.logs[file].printed > 0) names.insert(name);
  }
  return names;
}

}  // namespace

// The journal has a pairing's ranges in the order in which a precision target asked for them, so
// the present run stops taking them just where it would stop playing.
bool transfer_matches(Journal& earlier, const MatchKeys& earlier_keys, PresentRun& present) {
  const PairingMap map(earlier_keys, present.keys, entrants_to_play_again(earlier, present.spec),
                       [&](std::uint32_t tournament, std::uint64_t pairing) {
                         return present.progress.unfinished(tournament, pairing).repetitions > 0;
                       });
  if (map.empty()) return false;
  bool has_all = true;
  earlier.each_result([&](const RangeResult& played) {
    RangeTransfer transfer(earlier, played, present);
    std::uint64_t carried = 0;
    for (const PairingMap::Link& link : map.links_in(played.range)) carried += transfer.take(link);
    has_all &= carried >= played.range.pairings;
  });
  return has_all;
}

}  // namespace tourney::host
