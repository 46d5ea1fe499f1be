#pragma once

#include <tourney/abi.h>

#include <functional>
#include <string>
#include <utility>

#include "match/guard_signals.hpp"

namespace tourney::host {

/// Strategies whose calls cross a pipe to another process.
class OutsideLibrary {
 public:
  OutsideLibrary() = default;
  OutsideLibrary(const OutsideLibrary&) = delete;
  OutsideLibrary& operator=(const OutsideLibrary&) = delete;
  virtual ~OutsideLibrary() = default;

  [[nodiscard]] virtual const tourney_library& guarded() const = 0;
  /// The strategies as they were written, for finding their faults.
  [[nodiscard]] virtual const tourney_library& unguarded() const = 0;

  /// As in Interpreted.
  std::string version;

 protected:
  /// Has `GuardSignals::must_restart` also ask this whether the play so far was valid.
  static void also_verify(std::function<bool()> verify) {
    GuardSignals::verify_interpreter = [verify = std::move(verify),
                                        others = GuardSignals::verify_interpreter] {
      const bool valid = verify();
      return (!others || others()) && valid;
    };
  }
};

}  // namespace tourney::host
