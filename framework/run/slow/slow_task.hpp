#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>

#include "model/spec.hpp"
#include "run/schedule/match_range.hpp"
#include "worker/pool.hpp"

namespace tourney::host {

struct SlowReply {
  /// A match that has ended, if one has.
  std::optional<AssignmentResult> match;
  /// The shares of the open matches that have been played, added up.
  double partly_played = 0;
  void serialize(auto& archive) { archive(match, partly_played); }
};

/// The job that plays matches of slow players, from any tournaments of the spec. It keeps up to
/// `open_matches` going, and steps whichever has its moves. Each range is of one pairing, and a
/// failure's `pairing` is an index into them.
///
/// Each match is a reply of its own. If a guard has the job start again, some matches may be
/// reported twice and others not at all.
Job slow_job(const Spec& spec, std::span<const MatchRange> ranges, std::uint32_t open_matches,
             std::function<void(SlowReply&&)> receive);

}  // namespace tourney::host
