#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <set>
#include <string>

#include "run/results.hpp"
#include "run/session.hpp"
#include "run/shard.hpp"

namespace tourney::host {

class Executor;

struct PlayOptions {
  bool skip = true;
  /// Whether to take matches from earlier runs into the folder. A run that does not skip, and a
  /// shard, neither take any nor leave any.
  bool reuse = true;
  /// A shard's results are its journal, which `merge` reads.
  std::optional<Shard> shard{};
  /// Who plays, if not the session's own workers.
  Executor* executor = nullptr;
  /// A copy of the session's spec with other pairings, to play in its place. It has a journal of
  /// its own.
  const Spec* spec = nullptr;
};

/// What `play` tells its caller as it goes. All must be set.
struct PlayCallbacks {
  /// The journal that was there cannot be continued, and the callback must move it away. The
  /// reason completes a sentence about the journal, as "comes from a different spec" does.
  std::function<void(const std::filesystem::path& journal, const std::string& reason)> set_aside;
  /// The run continues a journal that holds this many matches.
  std::function<void(double matches)> resuming;
  /// In matches, after every step. `earlier` are those from the journal.
  std::function<void(double done, double left, double earlier)> progress;
  /// One of `Results::warnings` as soon as it arises, or that an earlier run's matches are damaged.
  std::function<void(const std::string&)> warning;
};

struct JournalledResults {
  Results results;
  /// For the caller to delete once it has written the results.
  std::filesystem::path journal;
  /// Whether the journal has waited for the disk. A short run ends before it would.
  bool committed = false;
  /// The matches that this command took from earlier runs, and those that it played.
  double matches_reused = 0;
  double matches_played = 0;
  /// If the folder held earlier runs, `MatchKeys::unkeyed_plugins`.
  std::set<std::string> never_reused{};
};

/// Evaluates a spec with a journal in `folder`, and continues one that is of the same run. After
/// SIGINT or SIGTERM it saves its progress and throws Interrupted. Throws DiskUnavailable if the
/// journal cannot be written.
JournalledResults play(Session& session, const std::filesystem::path& folder,
                       const PlayOptions& options, const PlayCallbacks& callbacks);

}  // namespace tourney::host
