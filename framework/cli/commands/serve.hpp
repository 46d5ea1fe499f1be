#pragma once

#include <nlohmann/json.hpp>

#include "run/session.hpp"

/// What `tourney serve` answers. The Python package (`_client/server.py`) is its only caller.  Each
/// reply takes a session that has read the request's spec, and throws SpecError for bad input.
namespace tourney::host::cli {

using Json = nlohmann::json;

/// Writes one line to standard output, at once. `tourney environment` answers in this way too.
void tell_caller(const Json& message);

/// Every round of one match. A request that has `run`, the folder of a tournament, is a replay.
Json match_reply(Session& session, const Json& request);
/// The score of each candidate in the pupil's place, as `train` judges its champion.
Json evaluation_reply(Session& session, const Document& document, const Json& request);

}  // namespace tourney::host::cli
