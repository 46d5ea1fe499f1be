#pragma once

#include <sys/types.h>

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "match/call_marker.hpp"
#include "os/descriptor.hpp"
#include "os/stopwatch.hpp"

namespace tourney::host {

/// A process of an entrant's, which the worker talks to through pipes. It and all that it has
/// started die with this object. What it writes to standard error goes on to the worker's.
class Child {
 public:
  /// Its standard input, output and error.
  using Streams = std::array<int, 3>;
  enum class Wait {
    received,
    closed,
    late,
    /// Late by `budget.match_seconds`.
    late_for_match,
    /// It has read all its input and can only be waiting for more.
    stuck,
    over_memory
  };

  /// The budget of the present task.
  static inline double budget_seconds = 60;
  static inline std::uint64_t budget_megabytes = 2048;

  /// `start` returns the process at the top of the tree. The marker is kept moving while this
  /// waits, since the supervisor would otherwise take the worker for stuck.
  Child(const std::function<pid_t(const Streams&)>& start, CallMarker& marker);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  /// Never blocks: `receive` sends what the pipe does not take now.
  void send(std::string_view bytes);
  /// Gives it that long, in all the calls of `receive` from now on.
  void allow(double seconds);
  [[nodiscard]] double allowed() const { return allowed_seconds_; }
  /// Waits until there is more in `inbox`.
  Wait receive();
  /// After `closed`: its status as `waitpid` gives it, or none if it still runs a second later.
  std::optional<int> status();

  std::string inbox;

 private:
  struct Pipe {
    Pipe();
    Descriptor reader;
    Descriptor writer;
  };

  void flush();
  void pass_on_errors() const;
  std::optional<Wait> inspect();
  [[nodiscard]] bool waits_for_input() const;
  static void inspect_next_memory();

  /// The reader of its input stays open here, so that writing raises no SIGPIPE.
  Pipe input_;
  Pipe output_;
  Pipe errors_;
  CallMarker& marker_;
  pid_t pid_;
  std::string outbox_;
  double allowed_seconds_ = 0;
  double spent_seconds_ = 0;
  double cpu_seconds_ = 0;
  double stuck_seconds_ = 0;
  bool over_memory_ = false;
  Stopwatch since_inspection_;
};

}  // namespace tourney::host
