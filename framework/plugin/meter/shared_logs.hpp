#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "os/shared_memory.hpp"

namespace tourney::host {

/// The time that an entry took, and what it printed. Neither is the same in two runs.
struct EntryLog {
  /// The most bytes of `head`, and of `tail`.
  static constexpr std::size_t kept_bytes = 4000;

  double seconds = 0;
  std::uint64_t moves = 0;
  /// The bytes that it printed in all, the first of them, and the last of those that follow.
  std::uint64_t printed = 0;
  std::string head;
  std::string tail;

  void append(const EntryLog& later);
  void serialize(auto& archive) { archive(seconds, moves, printed, head, tail); }
};

/// An EntryLog for each source, in memory that all workers share with their supervisor. So what an
/// entry printed outlives a worker that it crashes.
class SharedLogs {
 public:
  struct Slot {
    std::atomic<std::uint64_t> nanoseconds;
    std::atomic<std::uint64_t> moves;
    std::atomic<std::uint64_t> printed;
    /// Whether some worker has begun to load it. Only that one keeps what loading prints.
    std::atomic<bool> loaded;
    /// Whether the entry prints to the terminal, and not here.
    std::atomic<bool> to_terminal;
    std::array<char, EntryLog::kept_bytes> head;
    /// A ring.
    std::array<char, EntryLog::kept_bytes> tail;

    /// `lost` bytes were printed before the text, and not kept.
    void print(std::string_view text, std::uint64_t lost = 0);
    [[nodiscard]] EntryLog read() const;
  };

  /// The supervisor creates it, and a worker opens it by its descriptor.
  explicit SharedLogs(std::size_t sources) : memory_("entry-logs", sources * sizeof(Slot)) {}
  explicit SharedLogs(Descriptor file) : memory_(std::move(file)) {}

  [[nodiscard]] int descriptor() const { return memory_.descriptor(); }
  /// In the order of `Plugins::sources`.
  [[nodiscard]] std::span<Slot> slots() const {
    return {static_cast<Slot*>(memory_.address()), memory_.size() / sizeof(Slot)};
  }
  /// From now on entries print to the terminal, as other plugins do.
  void show_output() const;

 private:
  SharedMemory memory_;
};

}  // namespace tourney::host
