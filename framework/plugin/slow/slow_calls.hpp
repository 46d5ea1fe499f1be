#pragma once

#include <tourney/ext/slow.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "match/call_marker.hpp"
#include "model/slow_settings.hpp"
#include "os/stopwatch.hpp"
#include "plugin/call_position.hpp"
#include "plugin/slow/move_store.hpp"

namespace tourney::host {

/// With whose output is being captured.
struct SlowCallPosition : CallPosition {
  std::int32_t output_owner = 0;
};

/// One move of one lane, from when it is first wanted until it is known.
struct WantedMove {
  /// A hash of all that the move may depend on.
  std::string key;
  std::function<void(tourney_call&)> start;
  void (*wait)(double seconds) = nullptr;
  SlowCallPosition position{};

  std::optional<KeptMove> result{};
  /// Whether the player itself made the move, so that it has nothing to recall.
  bool made_here = false;

  // The rest belongs to SlowCalls.
  tourney_call call{};
  bool running = false;
  /// What the running call has ended with, before that is kept.
  std::optional<KeptMove> ending{};
  std::uint32_t calls = 0;
  Stopwatch since_failure{};
};

/// All the slow moves of this process. It reads back those that were kept, and has the others made:
/// in the order in which they were wanted, so many at once, with retries, and up to the cap. A
/// function throws SpecError if the run has to stop.
class SlowCalls {
 public:
  static SlowCalls& instance();

  /// Call it before each task. Keeps a reference to the marker.
  void configure(SlowSettings settings, CallMarker& marker);
  [[nodiscard]] const SlowSettings& settings() const { return settings_; }

  [[nodiscard]] SlowCallPosition position() const;

  /// Sets the move's result if it was kept, and otherwise queues it until it is withdrawn or known.
  void want(WantedMove& move);
  /// Starts the calls that can start, and waits a short while for some to end.
  void wait();
  /// First lets a running call end, since it has been paid for.
  void withdraw(WantedMove& move) noexcept;

  /// Is told of each move that is played, if it is set.
  std::function<void(const CallPosition&, const KeptMove&)> on_played;

 private:
  std::optional<KeptMove> kept(const std::string& key);
  [[nodiscard]] bool is_due(const WantedMove& move) const;
  void start_due_calls();
  void start(WantedMove& move);
  void run_calls();
  void conclude(WantedMove& move);
  void point_marker(const SlowCallPosition& position);

  SlowSettings settings_;
  CallMarker unwatched_;
  CallMarker* marker_ = &unwatched_;
  MoveStore store_{{}};
  std::vector<WantedMove*> wanted_;
  std::uint32_t running_ = 0;
  /// Since a call last began or ended.
  Stopwatch since_progress_;
};

}  // namespace tourney::host
