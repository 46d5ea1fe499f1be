// Finds a learner whose `policy` reads a history that it keeps itself. Such a policy describes only
// the present moment, so frozen play and its exact figures would be wrong.
#pragma once

#include <map>
#include <string>
#include <tourney/testing.hpp>

#include "match/call_marker.hpp"
#include "match/loaded_entrant.hpp"
#include "model/spec.hpp"
#include "plugin/plugins.hpp"
#include "worker/pool.hpp"

namespace tourney::host {

/// Whether the last round alone switches the policy back and forth. A call that fails throws
/// std::runtime_error.
bool policy_reads_history(const LoadedEntrant& entrant, const testing::Conditions& conditions,
                          CallMarker& marker);

/// Throws SpecError if the spec records, watches or freezes such a policy of a user's plugin. The
/// trial has a worker of its own, since it runs the plugins unguarded. For a contest's entries it
/// returns the causes instead, by file.
std::map<std::string, std::string> refuse_hidden_histories(const Spec& spec, const Plugins& plugins,
                                                           const Budget& budget);

}  // namespace tourney::host
