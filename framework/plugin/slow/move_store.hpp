#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "os/descriptor.hpp"
#include "os/stopwatch.hpp"

namespace tourney::host {

/// What came of asking for one move.
struct KeptMove {
  enum class Kind : std::uint8_t {
    move,
    /// It never came, and the rule for such a move replaced it.
    missed,
    /// It never came, or the player is at fault in another way, and so is disqualified.
    fault
  };
  Kind kind = Kind::move;
  unsigned move = 0;
  /// How many it took.
  std::uint32_t calls = 0;
  /// `SlowSettings::command`.
  std::uint64_t command = 0;
  /// What the call changed in the player or, if it failed, the reason.
  std::string text;
};

/// The file of kept moves. Lines are only ever added, each in one write and with a checksum, so a
/// kill spoils at most the last, and several processes can share the file. It is created by the
/// first line that is added. Throws SpecError if the file cannot be used.
class MoveStore {
 public:
  /// With an empty path, it keeps the lines in memory.
  explicit MoveStore(std::filesystem::path file);

  [[nodiscard]] const std::filesystem::path& file() const { return file_; }

  /// The first move under that key or, for the other kinds, the last.
  std::optional<KeptMove> find(const std::string& key, KeptMove::Kind kind);
  void add(const std::string& key, const KeptMove& kept);

  /// The calls that were ever begun, whether or not they ended.
  std::uint64_t calls();
  void add_call(const std::string& key);

 private:
  struct Line {
    std::uint64_t offset;
    std::size_t size;
  };

  /// Indexes what has been added since the last time, by this process or another.
  void catch_up();
  void index(std::string_view line, std::uint64_t offset);
  void append(const std::string& fields);
  [[nodiscard]] std::string read(Line line) const;
  [[noreturn]] void fail(std::string_view cause) const;

  std::filesystem::path file_;
  Descriptor descriptor_;
  bool writable_ = false;
  /// The bytes that have been indexed, and whether an unfinished line follows them.
  std::uint64_t indexed_ = 0;
  bool torn_ = false;
  /// By the start of the line: its kind and its key.
  std::unordered_map<std::string, Line> lines_;
  std::uint64_t calls_ = 0;
  Stopwatch since_sync_;
};

}  // namespace tourney::host
