#pragma once

#include <cereal/types/map.hpp>
#include <cstdint>
#include <string>
#include <vector>

#include "model/slow_settings.hpp"
#include "plugin/interpreter.hpp"
#include "plugin/plugins.hpp"

namespace tourney::host {

/// The variable that gives a worker the descriptor of its socket.
inline constexpr const char* socket_variable = "TOURNEY_WORKER_SOCKET";

struct InitMessage {
  /// The descriptor of the memory that holds its TaskMarker.
  int marker = -1;
  std::vector<Source> sources;
  /// Those of the SharedLogs and of its OutputCapture, if the spec has `files:`.
  int logs = -1;
  int capture = -1;
  /// The supervisor's `tourney_program`.
  std::string program{};
  void serialize(auto& archive) { archive(marker, sources, logs, capture, program); }
};

struct Request {
  std::string task;
  std::uint64_t megabytes = 0;
  std::string body;
  SlowSettings slow{};
  double match_seconds = 0;
  double seconds = 0;
  void serialize(auto& archive) { archive(task, megabytes, body, slow, match_seconds, seconds); }
};

/// A worker's main loop: performs tasks until its supervisor disconnects, then ends the process.
/// Throws SpecError if no supervisor started it.
[[noreturn]] void serve(Interpreter interpreter = {});

}  // namespace tourney::host
