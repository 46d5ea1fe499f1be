#pragma once

#include <stdexcept>

namespace tourney::host {

/// A bad spec or command line: exit status 2. The text is complete, as "file:line: cause".
struct SpecError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Stored data, such as a journal or a tally, is damaged or of a format that cannot be read.
struct DamagedData : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A file cannot be read or written now: the disk is full or failing, or another process holds it.
struct DiskUnavailable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace tourney::host
