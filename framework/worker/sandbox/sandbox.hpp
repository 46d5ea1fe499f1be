#pragma once

#include <tourney/abi.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <memory_resource>
#include <stdexcept>
#include <string>

#include "plugin/outside/child.hpp"
#include "plugin/plugins.hpp"
#include "worker/sandbox/messages.hpp"
#include "worker/task_failure.hpp"

namespace tourney::host::sandbox {

/// A sandbox crashed, hung, took too much memory or sent nonsense. It ends the task as the same
/// fault in the worker itself would have.
struct Failure : std::runtime_error {
  Failure(TaskFailure what, std::string whose)
      : std::runtime_error(what.cause), failure(std::move(what)), source(std::move(whose)) {}
  TaskFailure failure;
  std::string source;
};

struct Answer {
  AnswerHead head;
  /// Valid until the sandbox's next answer.
  Reader body;
  /// Whether it asked for a key.
  bool drew = false;
};

/// The worker's end of the pipes to one source's sandbox, which starts when it is first called.
/// Each function but `close_batch` throws Failure.
class Sandbox {
 public:
  Sandbox(Source source, TaskMarker& marker);
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  /// Null if the source has none.
  static Sandbox* of(const std::string& source);
  /// Lets it start again after a Failure, once its batches have been destroyed.
  void forget_failure();

  /// Starts it, and gives the strategies that it offers. Throws SpecError if they will not load.
  Reader load();

  /// A call is `begin`, its arguments, and `finish`. The host, which may be null, is told what the
  /// strategy tells its own.
  Writer& begin(Call call, std::uint32_t subject, bool unguarded = false);
  Answer finish(const tourney_host* host);

  /// A sandbox with a batch is never stopped to make room. `open_batch` gives a new number.
  std::uint32_t open_batch();
  /// Keeps a Failure in `destroy` for `verify_all`.
  void close_batch(const std::function<void()>& destroy) noexcept;

  /// Whether `observe` may wait to share a message with the next `act`. After `stop_deferring`,
  /// which has the task start again, it may not.
  [[nodiscard]] bool defers() const { return defers_ && !seeking_blame; }
  void stop_deferring();

  /// While set, nothing is deferred, so that a crash in `observe` is not put in the next round.
  static inline bool seeking_blame = false;

  /// Asks each sandbox that has played since the last call whether that play was valid.
  static bool verify_all();

  /// Runs a function that reads an answer.
  auto checked_read(const auto& read) try { return read(); } catch (const DamagedData&) {
    fail_for_nonsense();
  }
  [[noreturn]] void fail_for_nonsense();

 private:
  /// Stops it, and throws.
  [[noreturn]] void fail(TaskFailure::Kind kind, const std::string& cause);
  void verify();
  void make_room() const;
  std::string_view next_frame();
  [[noreturn]] void fail_for(Child::Wait wait);
  [[noreturn]] void fail_for(const AnswerHead& end);

  Source source_;
  TaskMarker& marker_;
  std::unique_ptr<Child> child_;
  /// The pairing that it last played, with no seat. The search for a failure between its matches
  /// starts there.
  TaskFailure last_match_;
  std::optional<TaskFailure> failure_;
  bool failure_unreported_ = false;
  Call call_ = Call::load;
  Writer request_;
  std::size_t frame_size_ = 0;
  std::pmr::monotonic_buffer_resource scratch_;
  std::uint32_t batches_ = 0;
  std::uint32_t next_batch_ = 0;
  std::uint32_t restarts_ = 0;
  bool unverified_ = false;
  bool defers_ = true;
};

}  // namespace tourney::host::sandbox
