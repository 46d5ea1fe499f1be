#pragma once

#include <filesystem>

#include "model/slow_settings.hpp"
#include "run/session.hpp"

namespace tourney::host {

/// Lets the session's slow players play, and keeps their moves in that folder. With an empty path
/// they are kept only as long as a worker lasts. Until this is called, no slow player is asked for
/// a move.
void keep_moves_in(Session& session, const std::filesystem::path& folder,
                   SlowSettings::Calls calls = SlowSettings::Calls::allowed);

/// The number of moves that the spec asks of slow players: a mean if matches end at random, and at
/// most that with `precision` or `until_stable`.
double slow_moves_in(const Spec& spec);

}  // namespace tourney::host
