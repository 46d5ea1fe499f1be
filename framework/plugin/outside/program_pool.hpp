#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "plugin/outside/program_process.hpp"

namespace tourney::host {

/// The processes of one `command:` entrant. An interpreter is slow to start, so a process plays one
/// match after another. That is right only if it forgets each, so it is asked now and then to play
/// an earlier match again. If it answers otherwise, then either it has randomness of its own, or
/// each match needs a new process. Both findings have the worker start its task again.
class ProgramPool {
 public:
  ProgramPool(Source source, CallMarker& marker) : source_(std::move(source)), marker_(marker) {}

  /// A process for a new match.
  std::unique_ptr<ProgramProcess> take();
  /// Takes it back after a match without a fault.
  void give_back(std::unique_ptr<ProgramProcess> process, Transcript match);
  /// Looks harder at the processes that have played again since the last call. False if their play
  /// was invalid.
  bool verify();

  /// Whether it has been seen to use randomness that the seed does not decide.
  [[nodiscard]] bool random() const { return openings_.has_value(); }

 private:
  /// How often each answer opened a match.
  using Openings = std::map<std::string, int>;

  [[nodiscard]] std::unique_ptr<ProgramProcess> start() const;
  bool repeats(ProgramProcess& process, const Transcript& match, std::size_t rounds);
  bool opens_as_at_first(ProgramProcess& process);
  std::optional<Openings> openings_of(ProgramProcess& process);
  [[nodiscard]] bool is_random(const Transcript& match) const;
  void stop_reusing();

  Source source_;
  CallMarker& marker_;
  std::vector<std::unique_ptr<ProgramProcess>> idle_;
  bool reuses_ = true;
  bool unverified_ = false;
  /// A match as a new process plays it, and the last one that a used process played.
  Transcript reference_;
  Transcript latest_;
  /// Those of a new process, if it is random.
  std::optional<Openings> openings_;
  std::size_t matches_ = 0;
  std::size_t matches_at_reference_ = 1;
  std::size_t rounds_played_ = 0;
  std::size_t rounds_checked_ = 0;
};

}  // namespace tourney::host
