#pragma once

#include <stdexcept>

namespace tourney::run {

struct Interrupted : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// From now on SIGINT, SIGTERM and SIGHUP end the process with status 130, and a write past the
/// limit on file size is an error like any other.
void exit_on_interrupt();

/// While it lives, the first such signal only sets a flag, so that progress can be saved.
class Reprieve {
 public:
  Reprieve();
  Reprieve(const Reprieve&) = delete;
  Reprieve& operator=(const Reprieve&) = delete;
  ~Reprieve();

  [[nodiscard]] static bool interrupted();
};

}  // namespace tourney::run
