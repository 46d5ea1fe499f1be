#pragma once

#include <tourney/abi.h>

#include <cstddef>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "plugin/outside/child.hpp"
#include "plugin/plugins.hpp"

namespace tourney::host {

/// A program sent garbage, fell silent or ended.
struct ProgramFault : std::runtime_error {
  using std::runtime_error::runtime_error;
  tourney_status status = TOURNEY_FAILED;
};

/// The start of a match, as a program was told it and as it answered.
struct Transcript {
  /// For each move, all the lines since the last.
  std::vector<std::string> questions;
  std::vector<std::string> answers;
};

/// One running copy of a `command:` entrant. It plays one match at a time.
class ProgramProcess {
 public:
  ProgramProcess(const Source& source, CallMarker& marker);

  void tell(const std::string& lines) { child_.send(lines); }
  /// Sends lines of which the last asks for a move, and returns the line that answers it, without
  /// the spaces round it. Throws ProgramFault.
  std::string ask(const std::string& lines);
  /// Throws ProgramFault if more than one line came in answer to those.
  void require_silence(const std::string& lines) const;
  /// Its answers in a match that is told as the transcript was, for at most that many rounds. None
  /// if it fails.
  std::optional<std::vector<std::string>> replay(const Transcript& transcript, std::size_t rounds);

  /// The matches that it has begun for the tournament.
  std::size_t matches = 0;

 private:
  ProgramFault fault(Child::Wait wait, const std::string& lines);

  Child child_;
  std::optional<std::string> last_answer_;
};

/// The last of these lines, in quotes.
std::string shown_question(const std::string& lines);

}  // namespace tourney::host
