#pragma once

#include <tourney/abi.h>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "plugin/guard/static_memory.hpp"

namespace tourney::host {

/// The bytes of a compiled plugin, edited so that each copy that is loaded from them keeps its
/// symbols to itself, and leaves its initialisers for the host to run.
struct LibraryImage {
  /// Throws SpecError, as `load_library` does. `original` names the plugin in messages.
  LibraryImage(const std::filesystem::path& file, std::string original);

  /// An address within the loaded library, and a size.
  using Extent = std::pair<std::uint64_t, std::uint64_t>;

  std::string name;
  std::string bytes;
  Extent initialisers{};
  std::vector<Extent> variables;
  std::uint64_t thread_local_bytes = 0;
  /// Where the loader puts the address of each function that the library imports.
  std::vector<std::pair<std::uint64_t, std::string>> imports;
  /// Whether it names /dev/random or /dev/urandom.
  bool names_random_device = false;
};

/// A plugin loaded with static variables of its own, until this object is destroyed.
class LibraryCopy {
 public:
  /// A `watched` copy calls the functions of outside_calls.hpp, and knows its static memory.
  explicit LibraryCopy(const LibraryImage& image, bool watched = true);
  LibraryCopy(const LibraryCopy&) = delete;
  LibraryCopy& operator=(const LibraryCopy&) = delete;
  ~LibraryCopy() = default;

  [[nodiscard]] const tourney_library& library() const { return *library_; }

  /// The copy whose code is running. Set it round each call, so that the first use of a static
  /// variable in a function is seen as its initialisation and not as a change.
  static inline thread_local LibraryCopy* running = nullptr;

  StaticMemory memory;
  /// Whether a static variable was initialised after loading, perhaps from the first match.
  bool initialised_late = false;
  std::function<void()> after_late_initialisation;

 private:
  struct Hooks;

  std::shared_ptr<void> handle_;
  const tourney_library* library_ = nullptr;
  /// How many initialisers of static variables are under way.
  int initialising_ = 0;
};

}  // namespace tourney::host
