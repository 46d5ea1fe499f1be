#pragma once

#include <cereal/types/optional.hpp>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "match/referee.hpp"
#include "model/entrant.hpp"
#include "model/policy_source.hpp"
#include "plugin/guard/guard.hpp"
#include "plugin/interpreter.hpp"
#include "plugin/plugins.hpp"
#include "worker/task_failure.hpp"

namespace tourney::host {

class OutsideLibrary;

/// An entrant as a task carries it.
struct TaskEntrant {
  std::string name;
  std::string source;
  std::string strategy;
  std::vector<Value> parameters;
  std::string stream_key{};
  OwnNoise noise{};
  bool learning = true;
  std::optional<PolicySource> from{};
  /// Those of a rotation.
  std::vector<TaskEntrant> members{};
  bool at_random = false;
  /// Whether its strategy is bundled, as is that of each member.
  bool bundled = false;

  static TaskEntrant of(const Entrant& entrant);
  void serialize(auto& archive) {
    archive(name, source, strategy, parameters, stream_key, noise, learning, from, members,
            at_random, bundled);
  }
};

/// What a task works with, in the process that runs the plugins.
class WorkerContext {
 public:
  WorkerContext(std::vector<Source> sources, TaskMarker& marker, Interpreter interpreter = {});

  /// Loads the source of that name at the first call. Throws SpecError if it will not load.
  const tourney_library& library(const std::string& source);
  /// The hash of its bytes and of whatever else decides its play.
  const std::string& hash(const std::string& source);
  LoadedEntrant load_entrant(const TaskEntrant& entrant);
  std::vector<LoadedEntrant> load_entrants(const std::vector<TaskEntrant>& entrants);
  /// An entrant as its author wrote it, with the faults that a guard would make up for.
  LoadedEntrant load_unguarded(const TaskEntrant& entrant);
  const tourney_library& unguarded_library(const std::string& source);

  /// Give it to every referee, or a crash blames nobody and a hang is noticed late.
  [[nodiscard]] TaskMarker& marker() const { return marker_; }
  /// For a task that calls the referee several times: the number that a failure gives the next
  /// pairing 0.
  void count_pairings_from(std::uint64_t first) {
    marker_.pairing.store(0, std::memory_order_relaxed);
    marker_.first_pairing.store(first, std::memory_order_relaxed);
  }
  /// A referee that updates the marker, kept until the arguments change. `lanes` 0 is
  /// TOURNEY_LANES, or else the referee's choice.
  Referee& referee(const Rules& rules, std::uint32_t lanes = 0, bool skip = true);

 private:
  struct Loaded {
    /// Null for a bundled plugin.
    std::unique_ptr<GuardedLibrary> guard;
    const tourney_library* library;
    std::string hash;
    std::map<std::string, const tourney_strategy*> strategies;
    /// Set for a source that plays in another process.
    std::shared_ptr<OutsideLibrary> outside{};
    /// Set if its time or its output is recorded. `library` is then the meter's.
    std::shared_ptr<class MeteredLibrary> meter{};
  };
  const Loaded& load(const std::string& name);
  LoadedEntrant entrant_of(const TaskEntrant& entrant, const tourney_strategy& strategy);

  std::vector<Source> sources_;
  TaskMarker& marker_;
  Interpreter interpreter_;
  std::map<std::string, Loaded> loaded_;
  std::tuple<Rules, std::uint32_t, bool> terms_;
  std::unique_ptr<Referee> referee_;
};

}  // namespace tourney::host
