#include "python/native/views.hpp"

#include <tourney/detail/complete_setup.h>

#include "python/native/library.hpp"

namespace tourney::host::python {
namespace {

/// A cache that reaches this size starts again.
constexpr std::size_t most_kept = 1U << 16U;

Object texts_of(const char* const* texts, std::uint32_t count) {
  return tuple_of(count, [&](auto i) { return checked(PyUnicode_FromString(texts[i])); });
}

Object table_of(const tourney_setup& setup, const double* payoffs) {
  return tuple_of(setup.states, [&](auto state) {
    return tuple_of(setup.outcomes, [&](auto outcome) {
      return checked(PyFloat_FromDouble(payoffs[state * setup.outcomes + outcome]));
    });
  });
}

}  // namespace

Object seat_for(const tourney_setup& setup) {
  const Object names = tuple_of(setup.players, [&](auto player) {
    return texts_of(setup.action_names[player], setup.actions[player]);
  });
  const Object payoffs = table_of(setup, setup.state_payoffs);
  const Object revealed =
      tuple_of(setup.all_state_payoffs != nullptr ? setup.players : 0,
               [&](auto player) { return table_of(setup, setup.all_state_payoffs[player]); });
  const Object state_names = texts_of(setup.state_names, setup.states);
  const Object movers = tuple_of(setup.states, [&](auto state) {
    return checked(PyLong_FromUnsignedLong(setup.movers[state]));
  });
  return checked(PyObject_CallMethod(
      PythonLibrary::offer_of(*setup.strategy), "seat", "IOOOK(dd)OIOI(dd)", setup.seat,
      names.get(), payoffs.get(), revealed.get(), static_cast<unsigned long long>(setup.rounds),
      setup.noise, setup.perception_noise, state_names.get(), setup.start_state, movers.get(),
      setup.traits, setup.lowest_reward, setup.highest_reward));
}

void CloseSeat::operator()(PyObject* seat) const {
  const Object held(seat);
  if (!Object(PyObject_CallMethod(seat, "close", nullptr))) PyErr_WriteUnraisable(seat);
}

Views::Views(const tourney_setup& setup, PyObject* seat)
    : setup_(&setup),
      seat_(seat),
      plain_(!tourney_rounds_hold_more(&setup)),
      plain_rounds_(2 * std::size_t{setup.actions[0]}) {}

Object& Views::slot(const tourney_transition& seen, bool opening, bool moved) {
  if (rounds_.size() == most_kept) rounds_.clear();
  std::uint64_t key = seen.outcome;
  for (const std::uint32_t byte :
       {seen.intended, seen.state, seen.next_state, std::uint32_t{opening}, std::uint32_t{moved}}) {
    key = key << 8U | byte;
  }
  return rounds_[{key, seen.payoff}];
}

Object Views::make_round(const tourney_transition& seen, bool opening, bool moved) const {
  return checked(PyObject_CallMethod(seat_, "round", "IIdiIIi", seen.intended, seen.outcome,
                                     seen.payoff, int{opening}, seen.state, seen.next_state,
                                     int{moved}));
}

PyObject* Views::situation(Situation at) {
  if (situations_.size() == most_kept) situations_.clear();
  const std::uint64_t memory = static_cast<std::uint32_t>(at.memory);
  Object& kept = situations_[(memory * setup_->states + at.state) * 2 + (at.moves ? 1 : 0)];
  if (!kept) {
    kept =
        checked(PyObject_CallMethod(seat_, "situation", "iii", at.memory, at.state, int{at.moves}));
  }
  return kept.get();
}

}  // namespace tourney::host::python
