#pragma once

#include <stdexcept>

namespace tourney::host {

/// A bad spec or command line: exit status 2. The text is complete, as "file:line: cause".
struct SpecError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace tourney::host
