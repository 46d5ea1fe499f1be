#pragma once

#include <atomic>
#include <cstdint>

#include "os/shared_memory.hpp"
#include "plugin/meter/shared_logs.hpp"

namespace tourney::host {

/// A file in memory that stands for one worker's standard output and error, so that what is written
/// in any language can be given to the entry that was being called. Each write starts by covering a
/// mark, so one read of memory after a call tells whether it printed.
class OutputCapture {
 public:
  /// Owners besides the index of a source: the terminal, and nobody, as between calls.
  static constexpr std::int32_t terminal = -1;
  static constexpr std::int32_t discarded = -2;

  /// For the supervisor. Output for the terminal is written to its standard error.
  explicit OutputCapture(const SharedLogs& logs);
  /// For the worker, whose standard streams it replaces.
  OutputCapture(const SharedLogs& logs, Descriptor file);

  [[nodiscard]] int descriptor() const { return memory_.descriptor(); }

  [[nodiscard]] std::int32_t owner() const { return header().owner; }
  /// Delivers what has been printed to the present owner, and returns that owner.
  std::int32_t change_owner(std::int32_t owner) {
    Header& shared = header();
    if (shared.first_bytes.load(std::memory_order_relaxed) != mark) [[unlikely]] {
      deliver();
    }
    const std::int32_t earlier = shared.owner.load(std::memory_order_relaxed);
    shared.owner.store(owner, std::memory_order_relaxed);
    return earlier;
  }
  /// The supervisor calls this now and then, so that a call that prints without end fills no
  /// memory.
  void limit_size() const;

 private:
  /// No UTF-8 text has these bytes.
  static constexpr std::uint64_t mark = 0xFEFE'FEFE'FEFE'FEFE;

  /// The start of the file. The text begins at `first_bytes`.
  struct Header {
    std::atomic<std::int32_t> owner;
    /// What `limit_size` has dropped.
    std::atomic<std::uint64_t> lost;
    std::atomic<std::uint64_t> first_bytes;
  };
  [[nodiscard]] Header& header() const { return *static_cast<Header*>(memory_.address()); }
  void rewind() const;
  void deliver() const;

  const SharedLogs& logs_;
  SharedMemory memory_;
  /// In a worker, the standard error that it started with.
  Descriptor relay_;
};

}  // namespace tourney::host
