#pragma once

#include <stdexcept>

namespace tourney::host {

struct Interrupted : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// From now on SIGINT, SIGTERM and SIGHUP end the process with status 130, and a write past the
/// limit on file size is an error like any other.
void exit_on_interrupt();

/// While it lives, the first such signal only sets a flag, so that progress can be saved.
class DeferInterrupts {
 public:
  DeferInterrupts();
  DeferInterrupts(const DeferInterrupts&) = delete;
  DeferInterrupts& operator=(const DeferInterrupts&) = delete;
  ~DeferInterrupts();

  [[nodiscard]] static bool interrupted();
};

}  // namespace tourney::host
