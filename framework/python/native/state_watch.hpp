#pragma once

#include <cstdint>
#include <vector>

#include "python/native/object.hpp"

namespace tourney::host::python {

/// Looks for changes in a plugin's state between the calls of matches that share it. A check after
/// the batch would miss a value that is set and then cleared, such as a count of punishments due.
/// Each check is followed by a wait in proportion to its cost.
class StateWatch {
 public:
  /// `seat` is a `tourney._offer.Seat`, and outlives this.
  StateWatch(PyObject* seat, std::uint32_t lanes);

  /// Throws if it finds a change.
  void after_call() {
    if (++calls_ >= next_due_) check();
  }

 private:
  /// A `tourney._snapshot.StateGroup`.
  struct Group {
    Object objects;
    Object saved;
    double items_per_call = 1;
    std::uint64_t due = 0;
  };
  void check();
  [[nodiscard]] std::uint64_t wait_after(Py_ssize_t cost, double items_per_call) const;

  PyObject* seat_;
  std::uint32_t lanes_;
  std::vector<Group> groups_;
  std::uint64_t calls_ = 0;
  std::uint64_t next_due_ = 0;
};

}  // namespace tourney::host::python
