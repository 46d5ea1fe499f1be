#pragma once

#include <tourney/abi.h>

#include <chrono>
#include <cstdint>
#include <deque>
#include <string>

#include "match/call_marker.hpp"
#include "plugin/plugins.hpp"
#include "plugin/wrapping.hpp"

namespace tourney::host {

class OutputCapture;

/// Gives each call's time and output to the source that was called, and holds it to
/// `budget.match_seconds`.
struct Meter {
  using Clock = std::chrono::steady_clock;

  /// Both are null in a spec without `files:`.
  static inline SharedLogs* logs = nullptr;
  static inline OutputCapture* capture = nullptr;
  static inline CallMarker* marker = nullptr;
  /// 0 is no limit.
  static inline double match_seconds = 0;
  /// Whether a call has failed for that limit.
  static inline bool over_budget = false;
  static std::string over_budget_cause(double seconds);
  /// Whether a call that has not returned after `waited` seconds is over that limit. The meter
  /// itself sees that only once the call returns.
  static bool is_overdue(const CallMarker& call, double waited, double limit) {
    return limit > 0 && call.seat != CallMarker::host && call.lanes > 0 &&
           waited > limit * call.lanes + 1;
  }

  /// A worker calls this once, with the descriptors of its InitMessage.
  static void start(CallMarker& worker_marker, int logs_file, int capture_file);

  /// Whether a source has its output and time recorded, in a spec with `files:`.
  static bool keeps_log(const Source& source) { return source.entry || !source.command.empty(); }

  /// While one lives, output goes to this owner, as OutputCapture numbers them.
  class Output {
   public:
    explicit Output(std::int32_t owner);
    Output(const Output&) = delete;
    Output& operator=(const Output&) = delete;
    ~Output();

   private:
    std::int32_t earlier_ = 0;
  };
  /// The owner of what a source prints as it loads. Every worker loads it, and one keeps the text.
  static std::int32_t loading_owner(const Source& source, std::size_t index);

  /// While one lives inside a call, the time is not the source's, and the output is dropped.
  class Unmetered {
   public:
    Unmetered();
    Unmetered(const Unmetered&) = delete;
    Unmetered& operator=(const Unmetered&) = delete;
    ~Unmetered();

   private:
    Output output_;
    Clock::duration unmetered_before_;
    Clock::time_point start_;
  };

  /// The same for work such as importing NumPy, which `budget.seconds` does not count either.
  class HostWork {
   public:
    HostWork();
    HostWork(const HostWork&) = delete;
    HostWork& operator=(const HostWork&) = delete;
    ~HostWork();

   private:
    Unmetered unmetered_;
    std::int32_t seat_ = CallMarker::host;
  };
};

/// A library whose calls in play go through the meter. It passes batches and extensions through.
class MeteredLibrary {
 public:
  struct Strategy {
    /// First, since the functions find the rest from its address.
    tourney_strategy metered;
    const tourney_strategy* original;
    /// Its source's index in the logs, or `OutputCapture::terminal`.
    std::int32_t owner;
  };

  /// Whether a source needs one.
  static bool wanted(const Source& source);

  MeteredLibrary(const tourney_library& original, const Source& source, std::size_t index);

  [[nodiscard]] const tourney_library& library() const { return list_.library(); }

 private:
  std::deque<Strategy> strategies_;
  StrategyList list_;
};

}  // namespace tourney::host
