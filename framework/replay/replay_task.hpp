#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "match/single_match.hpp"
#include "run/session.hpp"
#include "worker/context.hpp"
#include "worker/task_failure.hpp"

namespace tourney::host {

/// One match, to be played again and watched.
struct ReplayRequest {
  Rules rules;
  std::vector<TaskEntrant> seats;
  std::uint64_t repetition = 0;
  /// Play stops after this many rounds.
  std::uint64_t rounds = UINT64_MAX;
  /// The one to watch. Those before it are played unseen.
  std::uint64_t episode = 0;
  /// Whether to show the first rounds as they are played. That costs a message for each.
  bool promptly = true;
};

/// Shows `visit` each round that was completed, up to the end or to a failure. `in_process` plays
/// from the plugins' own files and without a worker, so nothing guards against a crash.
std::optional<TaskFailure> watch(Session& session, const ReplayRequest& request, bool in_process,
                                 const std::function<void(const RoundReport&)>& visit);

/// Who faulted, when and why, as a sentence.
std::string fault_text(const TaskFailure& failure, const ReplayRequest& request);

}  // namespace tourney::host
