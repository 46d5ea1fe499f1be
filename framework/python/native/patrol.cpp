#include "python/native/patrol.hpp"

#include <tourney/random.h>

#include <algorithm>

#include "python/native/snapshot.hpp"

namespace tourney::python {
namespace {

/// The mean wait between checks of a group that holds nothing yet.
constexpr double idle_calls = 256;

}  // namespace

Patrol::Patrol(PyObject* seat) : seat_(seat) {
  for_each(checked(PyObject_CallMethod(seat, "shared_state", nullptr)).get(), [&](PyObject* group) {
    groups_.push_back({attribute(group, "objects"), attribute(group, "saved"),
                       real_of(attribute(group, "items_per_call").get())});
  });
}

void Patrol::check() {
  next_due_ = UINT64_MAX;
  for (Group& group : groups_) {
    if (group.due <= calls_) {
      Py_ssize_t cost = 0;
      PyObject* const saved = group.saved.get();
      if (first_change(group.objects.get(), saved, 0, cost) < PyList_Size(saved)) {
        checked(PyObject_CallMethod(seat_, "state_changed", nullptr));
      }
      // Waits vary, so that state which goes round a cycle cannot keep in step with them.
      const double mean = cost > 0 ? static_cast<double>(cost) / group.items_per_call : idle_calls;
      const auto longest = static_cast<std::uint64_t>(2 * mean);
      group.due = calls_ + 1 + (longest > 1 ? tourney_random_mix(calls_) % longest : 0);
    }
    next_due_ = std::min(next_due_, group.due);
  }
}

}  // namespace tourney::python
