#include "python/native/state_watch.hpp"

#include <tourney/random.h>

#include <algorithm>

#include "python/native/snapshot.hpp"

namespace tourney::host::python {
namespace {

/// The mean wait between checks of a group that holds nothing yet.
constexpr double idle_calls = 256;
/// In one match against itself, a plugin is checked after every call if that costs no more.
constexpr Py_ssize_t cheap = 256;

}  // namespace

StateWatch::StateWatch(PyObject* seat, std::uint32_t lanes) : seat_(seat), lanes_(lanes) {
  for_each(checked(PyObject_CallMethod(seat, "shared_state", "I", lanes)).get(),
           [&](PyObject* group) {
             groups_.push_back({attribute(group, "objects"), attribute(group, "saved"),
                                real_of(attribute(group, "items_per_call").get())});
           });
}

std::uint64_t StateWatch::wait_after(Py_ssize_t cost, double items_per_call) const {
  if (lanes_ == 1 && cost <= cheap) return 1;
  const double mean = cost > 0 ? static_cast<double>(cost) / items_per_call : idle_calls;
  const auto longest = std::max<std::uint64_t>(static_cast<std::uint64_t>(2 * mean), lanes_);
  // Waits vary, so that state which goes round a cycle cannot keep in step with them.
  return 1 + tourney_random_mix(calls_) % longest;
}

void StateWatch::check() {
  next_due_ = UINT64_MAX;
  for (Group& group : groups_) {
    if (group.due <= calls_) {
      Py_ssize_t cost = 0;
      PyObject* const saved = group.saved.get();
      if (first_change(group.objects.get(), saved, 0, cost) < PyList_Size(saved)) {
        checked(PyObject_CallMethod(seat_, "state_changed", nullptr));
      }
      group.due = calls_ + wait_after(cost, group.items_per_call);
    }
    next_due_ = std::min(next_due_, group.due);
  }
}

}  // namespace tourney::host::python
