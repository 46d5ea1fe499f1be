#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace tourney::host {

/// The memory of a loaded plugin that outlives a match, and whether it has changed.
class StaticMemory {
 public:
  using Region = std::span<std::uint32_t>;

  /// Its global, static and thread-local variables.
  void add_variables(void* start, std::size_t bytes);
  /// What a static variable allocates as it is initialised.
  void add_block(void* start, std::size_t bytes);
  void drop_block(const void* start);

  [[nodiscard]] std::span<const Region> variables() const { return {regions_.data(), variables_}; }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

  void take_snapshot();
  /// Whether it differs from the last snapshot. Once true, it stays true.
  bool changed();

 private:
  /// The variables first.
  std::vector<Region> regions_;
  std::size_t variables_ = 0;
  /// Of the snapshot. A copy would double the memory of a plugin with a large table.
  std::vector<std::uint64_t> hashes_;
  std::size_t bytes_ = 0;
  bool changed_ = false;
};

/// Finds the words of a plugin's static variables that are a random generator's state.
///
/// A fresh copy of the plugin resets what a player remembers, as it should. It also resets a
/// generator, and every match would then draw the same numbers, so those words get a new seed.
class StaticGenerators {
 public:
  using Reading = std::vector<std::uint32_t>;

  /// Call the first as a match starts on a fresh copy, and the second after each call into it. That
  /// updates the reading, and is true when it has just found a generator.
  Reading first_reading(const StaticMemory& memory);
  bool examine(const StaticMemory& memory, Reading& last);

  [[nodiscard]] bool found() const { return !state_words_.empty(); }
  void reseed(const StaticMemory& memory) const;

 private:
  struct Changes {
    std::uint32_t all = 0;
    std::uint32_t random = 0;
  };

  [[nodiscard]] bool finished() const;

  std::vector<Changes> changes_;
  /// Indices into the variables, laid end to end.
  std::vector<std::size_t> state_words_;
  std::size_t readings_ = 0;
};

}  // namespace tourney::host
