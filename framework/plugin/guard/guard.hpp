#pragma once

#include <tourney/abi.h>
#include <tourney/ext/footprint.h>
#include <tourney/ext/learner.h>

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "match/guard_signals.hpp"
#include "plugin/guard/library_copy.hpp"
#include "plugin/wrapping.hpp"

/// Playing many matches in one batch, playing a pairing once, multiplying out a cycle and solving
/// from a table are right only for a player whose moves follow from its own members and the host's
/// random stream. So each strategy that is not bundled plays through a guard, which looks for
/// evidence against that: a call for outside randomness, a change in static memory, or a second
/// playing of a match that goes another way. The guard then separates the strategy's matches, and
/// has the worker start its present task again.
namespace tourney::host {

/// How far the matches of a strategy are kept apart. Only `none` allows promises and tables.
enum class Separation {
  none,
  /// Each match is a batch of its own.
  own_batch,
  /// Each seat of each match also has a fresh copy of the library.
  own_library
};

class GuardedLibrary;

/// What this process has learned about a strategy.
struct Guard {
  /// What the referee calls. Its `data` points here.
  tourney_strategy proxy;
  GuardedLibrary* library;
  /// Its place in the library.
  std::uint32_t index;

  Separation separation = Separation::none;
  /// Whether every match must count as random, since the source cannot be watched.
  bool always_random = false;
  StaticGenerators generators{};
  std::uint64_t batches = 0;
  /// Hashes of the parameters and games in which a witness has played.
  std::set<std::size_t> setups_witnessed{};
  /// The guard's own table for the learner extension.
  tourney_learner learner{};

  static Guard& of(const tourney_strategy* proxy) {
    return *static_cast<Guard*>(const_cast<void*>(proxy->data));
  }
  /// The strategy that answers questions outside any match, and its answers.
  [[nodiscard]] const tourney_strategy& original() const;
  template <class Functions = void>
  [[nodiscard]] const Functions* extension(const char* id) const {
    return extension_of<Functions>(original(), id);
  }
  [[nodiscard]] tourney_lane_bytes footprint(tourney_setup setup) const;

  /// These ask for a restart if they change anything.
  void separate(Separation least);
  void count_as_random();
};

class GuardedLibrary {
 public:
  /// For a compiled plugin. Throws SpecError if it will not load.
  explicit GuardedLibrary(LibraryImage image);
  /// For strategies of which the host can make no copy.
  explicit GuardedLibrary(const tourney_library& original);
  GuardedLibrary(const GuardedLibrary&) = delete;
  GuardedLibrary& operator=(const GuardedLibrary&) = delete;
  ~GuardedLibrary() = default;

  [[nodiscard]] const tourney_library& guarded() const { return proxies_.library(); }
  /// The strategies as they were written, for finding their faults.
  const tourney_library& unguarded();

  /// The strategies that answer questions outside any match.
  [[nodiscard]] const tourney_library& original() const { return *original_; }
  [[nodiscard]] bool can_copy() const { return image_.has_value(); }
  /// Whether a static variable may hold something of the first match that the library played.
  [[nodiscard]] bool initialised_late() const { return shared_ && shared_->initialised_late; }
  /// These are null unless it `can_copy`. The first two are kept while their static memory is
  /// unchanged: one for the matches that count, and one for second playings.
  std::shared_ptr<LibraryCopy> shared_copy() { return unchanged(shared_); }
  std::shared_ptr<LibraryCopy> witness_copy(bool renew);
  [[nodiscard]] std::shared_ptr<LibraryCopy> fresh_copy() const;

  /// The plugin's hash, under which a slow player's moves are kept.
  std::string hash;

 private:
  void make_guards();
  std::shared_ptr<LibraryCopy> unchanged(std::shared_ptr<LibraryCopy>& copy) const;

  std::optional<LibraryImage> image_;
  std::shared_ptr<LibraryCopy> first_;
  std::shared_ptr<LibraryCopy> shared_;
  std::shared_ptr<LibraryCopy> witness_;
  std::shared_ptr<LibraryCopy> unwatched_;
  const tourney_library* original_ = nullptr;
  std::deque<Guard> guards_;
  StrategyList proxies_;
};

}  // namespace tourney::host
