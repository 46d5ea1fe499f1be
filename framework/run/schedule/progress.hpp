#pragma once

#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "run/results.hpp"
#include "run/schedule/dropped_pairings.hpp"
#include "run/schedule/match_range.hpp"
#include "run/shard.hpp"
#include "tally/figures.hpp"

namespace tourney::host {

/// Decodes a tally from a file. Throws DamagedData unless it fits the rules, and is of that many
/// repetitions.
Tally checked_tally(std::string_view bytes, const Figures& figures, std::uint64_t repetitions);

/// What has been played of a spec, or of a shard of it, and what is left.
class Progress {
 public:
  explicit Progress(const Spec& spec, Shard shard = {});

  /// Throws DamagedData if it lies outside the spec or repeats a match.
  void add(const RangeResult& played);
  /// The same for a result from a file, whose tallies are checked too.
  void add_checked(const RangeResult& played);

  /// What to play next. With a precision target there may be more once that is played.
  std::vector<MatchRange> missing(const DroppedPairings& dropped);

  /// The repetitions of a pairing from its first missing one to its present goal. Some of the later
  /// ones may have been added.
  MatchRange unfinished(std::uint32_t tournament, std::uint64_t pairing);
  /// Whether a range of one pairing lies within what is `missing`.
  bool lacks(const MatchRange& range);
  /// The reader of a tournament's tallies, valid until the next call of any member.
  const Figures& figures(std::size_t tournament);

  /// Moves the tallies out, without those of the entrants whom the blames name.
  Results close(const std::vector<Blame>& blames);

 private:
  using Span = std::pair<std::uint64_t, std::uint64_t>;
  struct TournamentProgress {
    Tallies tallies;
    /// Until `close`, the sums of the pairings that come in parts.
    std::unordered_map<std::uint64_t, std::string> parts;
    /// For each pairing, the first repetition that has not been added.
    std::vector<std::uint32_t> reached;
    /// Repetitions that were added out of order: (pairing, first) to one past the last.
    std::map<Span, std::uint64_t> ahead;
    /// For each pairing, whether it is known to have met the precision target.
    std::vector<bool> precise;
  };

  static void cover(TournamentProgress& state, std::uint64_t pairing, std::uint64_t first,
                    std::uint64_t end);
  std::uint64_t goal(std::size_t tournament, std::uint64_t pairing);

  const Spec& spec_;
  ShardPortion portion_;
  std::vector<TournamentProgress> tournaments_;
  std::optional<std::pair<std::size_t, Figures>> figures_;
  Count rounds_played_ = 0;
  Count rounds_simulated_ = 0;
};

}  // namespace tourney::host
