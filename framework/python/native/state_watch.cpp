#include "python/native/state_watch.hpp"

#include <tourney/random.h>

#include <algorithm>

#include "python/native/snapshot.hpp"

namespace tourney::host::python {
namespace {

/// The mean number of calls between checks of an empty group.
constexpr double idle_calls = 256;
/// In a batch of one lane, a group that costs at most this is checked after every call.
constexpr Py_ssize_t cheap = 256;

}  // namespace

StateWatch::StateWatch(PyObject* seat, std::uint32_t lanes) : seat_(seat), lanes_(lanes) {
  for_each(checked(PyObject_CallMethod(seat, "shared_state", "I", lanes)).get(),
           [&](PyObject* group) {
             groups_.push_back({attribute(group, "objects"), attribute(group, "saved"),
                                real_attribute(group, "items_per_call")});
           });
}

std::uint64_t StateWatch::wait_after(Py_ssize_t cost, double items_per_call) const {
  if (lanes_ == 1 && cost <= cheap) return 1;
  const double mean = cost > 0 ? static_cast<double>(cost) / items_per_call : idle_calls;
  const auto longest = std::max<std::uint64_t>(static_cast<std::uint64_t>(2 * mean), lanes_);
  // The wait is random, so that state which changes in a cycle cannot always escape the check.
  return 1 + tourney_random_mix(calls_) % longest;
}

void StateWatch::check() {
  next_due_ = UINT64_MAX;
  for (Group& group : groups_) {
    if (group.due <= calls_) {
      Py_ssize_t cost = 0;
      PyObject* const saved = group.saved.get();
      if (first_change(group.objects.get(), saved, 0, cost) < PyList_Size(saved)) {
        call_method(seat_, "state_changed");
      }
      group.due = calls_ + wait_after(cost, group.items_per_call);
    }
    next_due_ = std::min(next_due_, group.due);
  }
}

}  // namespace tourney::host::python
