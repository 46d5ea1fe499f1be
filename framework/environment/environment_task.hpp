#pragma once

#include <optional>

#include "environment/exchange.hpp"
#include "run/session.hpp"
#include "worker/task_failure.hpp"

namespace tourney::host {

/// Has a worker run the environments of the session's tournament until the caller closes the
/// socket. A failure's `pairing` is the number of an environment.
///
/// The worker sends the byte 0 when it is ready. It then takes one byte for each request, which is
/// odd for a reset and even for a step, and sends that byte back when the answer is in the
/// Exchange.
std::optional<TaskFailure> serve_environments(Session& session,
                                              const EnvironmentSettings& settings);

}  // namespace tourney::host
