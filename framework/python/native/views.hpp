#pragma once

#include <tourney/abi.h>
#include <tourney/detail/policy_reader.h>

#include <cstdint>
#include <map>
#include <memory>
#include <tourney/round.hpp>
#include <unordered_map>
#include <utility>
#include <vector>

#include "python/native/object.hpp"

namespace tourney::host::python {

/// A new `tourney._offer.Seat`.
Object seat_for(const tourney_setup& setup);

struct CloseSeat {
  void operator()(PyObject* seat) const;
};
/// Holds such a seat, and closes it.
using OpenSeat = std::unique_ptr<PyObject, CloseSeat>;

/// The `Round` and `Situation` objects of one seat, each made when it first occurs. A pointer
/// stays valid until the next call for one of its kind.
class Views {
 public:
  Views(const tourney_setup& setup, PyObject* seat);

  /// `seen.memory` is not read.
  PyObject* round(const tourney_transition& seen, bool opening, bool moved) {
    Object& kept = plain_ ? plain_slot(seen, opening) : slot(seen, opening, moved);
    if (!kept) kept = make_round(seen, opening, moved);
    return kept.get();
  }
  PyObject* situation(Situation at);

 private:
  Object& plain_slot(const tourney_transition& seen, bool opening) {
    std::vector<Object>& row = plain_rounds_[(opening ? setup_->actions[0] : 0) + seen.intended];
    if (row.empty()) row.resize(setup_->outcomes);
    return row[seen.outcome];
  }
  Object& slot(const tourney_transition& seen, bool opening, bool moved);
  [[nodiscard]] Object make_round(const tourney_transition& seen, bool opening, bool moved) const;

  const tourney_setup* setup_;
  PyObject* seat_;
  /// Whether a round is only moves.
  bool plain_;
  /// [opening][intended][outcome]
  std::vector<std::vector<Object>> plain_rounds_;
  /// By all but the payoff as one number, and the payoff.
  std::map<std::pair<std::uint64_t, double>, Object> rounds_;
  std::unordered_map<std::uint64_t, Object> situations_;
};

}  // namespace tourney::host::python
