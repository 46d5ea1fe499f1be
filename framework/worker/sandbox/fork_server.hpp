#pragma once

#include <sys/types.h>

#include <optional>

#include "plugin/interpreter.hpp"
#include "plugin/outside/bubblewrap.hpp"

/// Python and NumPy take a hundred times longer to start than a match takes to play. So a fork
/// server starts them once, in an outer sandbox, and never sees an entrant. For each entrant it
/// forks. The child has bubblewrap make the entrant's sandbox, and joins it as `nsenter` would.
namespace tourney::host::sandbox {

/// What `role_variable` starts with in a fork server. The modules to import follow.
inline constexpr const char* fork_server_role = "forks";

class ForkServer {
 public:
  /// The command must end up in `serve`. The server dies with the calling thread.
  ForkServer(const SandboxView& view, const Words& command);

  /// The same as `start_in_sandbox` with the server's command. None where the system does not let
  /// sandboxes nest, or be joined.
  std::optional<pid_t> start(const SandboxView& view, const Child::Streams& streams);

 private:
  Descriptor socket_;
};

/// The whole life of the server.
[[noreturn]] void serve_forks(const Interpreter& interpreter);

}  // namespace tourney::host::sandbox
