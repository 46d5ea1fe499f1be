#pragma once

#include <optional>

#include "run/output_folder.hpp"
#include "run/results.hpp"
#include "run/session.hpp"
#include "run/shard.hpp"

namespace tourney::host {

class Executor;

struct PlayOptions {
  bool skip = true;
  /// Whether to draw a progress bar on a terminal, and to say that a run resumes.
  bool progress = true;
  /// With a folder the run keeps a journal there, and continues one that is of the same run.
  OutputFolder* folder = nullptr;
  /// A shard's results are its journal, which `merge` reads.
  std::optional<Shard> shard{};
  /// Who plays, if not the session's own workers.
  Executor* executor = nullptr;
  /// A copy of the session's spec with other pairings, to play in its place. It has a journal of
  /// its own.
  const Spec* spec = nullptr;
};

/// Plays every tournament of the spec. Says on standard error why an entrant is disqualified.
/// After SIGINT or SIGTERM it saves its progress and throws Interrupted.
Results play(Session& session, const PlayOptions& options = {});

}  // namespace tourney::host
