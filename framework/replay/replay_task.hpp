#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "run/session.hpp"
#include "worker/context.hpp"
#include "worker/task_failure.hpp"

namespace tourney::run {

/// One match, to be played again and watched.
struct Viewing {
  spec::Rules rules;
  std::vector<Entry> seats;
  std::uint64_t repetition = 0;
  /// Play stops after this many rounds.
  std::uint64_t rounds = UINT64_MAX;
};

/// Shows `visit` each round that was completed, up to the end or to a mishap. `in_process` plays
/// from the plugins' own files and without a worker, so nothing guards against a crash.
std::optional<Mishap> watch(Session& session, const Viewing& viewing, bool in_process,
                            const std::function<void(const match::RoundReport&)>& visit);

}  // namespace tourney::run
