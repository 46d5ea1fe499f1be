#include "python/native/library.hpp"

#include <map>
#include <string>
#include <vector>

#include "match/players/wide_batches.hpp"
#include "python/native/batched_lanes.hpp"
#include "python/native/lanes.hpp"
#include "python/native/slow_lanes.hpp"

namespace tourney::host::python {
namespace {

struct OfferEntry {
  const PythonLibrary* library;
  Object offer;
};

/// Never destroyed, since the interpreter is gone by the time that statics are.
std::map<const tourney_strategy*, OfferEntry>& offers_by_strategy() {
  static auto* const offers = new std::map<const tourney_strategy*, OfferEntry>;
  return *offers;
}

tourney_status ask_rounds(const tourney_strategy* strategy, const tourney_value* parameters,
                          const tourney_host* host, tourney_rounds* rounds) noexcept {
  try {
    const Object answer =
        checked(PyObject_CallMethod(PythonLibrary::offer_of(*strategy), "ask_rounds", "(O)",
                                    values_of(*strategy, parameters).get()));
    rounds->match = integer_of(PyTuple_GetItem(answer.get(), 0));
    rounds->exploring = integer_of(PyTuple_GetItem(answer.get(), 1));
    return TOURNEY_OK;
  } catch (...) {
    return detail::status_of_exception(*host);
  }
}

tourney_status ask_structure(const tourney_strategy* strategy, const tourney_value* parameters,
                             std::uint32_t parameter, const tourney_host* host,
                             tourney_shape* shape) noexcept {
  try {
    static std::string names;
    const Object answer =
        checked(PyObject_CallMethod(PythonLibrary::offer_of(*strategy), "ask_structure", "OI",
                                    values_of(*strategy, parameters).get(), parameter));
    names = text_attribute(answer.get(), "names");
    shape->kind = integer_attribute(answer.get(), "kind");
    shape->length = integer_attribute(answer.get(), "length");
    shape->minimum = real_attribute(answer.get(), "minimum");
    shape->maximum = real_attribute(answer.get(), "maximum");
    shape->moves = names.c_str();
    shape->sees_own_move = has(answer.get(), "sees_own_move") ? 1 : 0;
    return TOURNEY_OK;
  } catch (...) {
    return detail::status_of_exception(*host);
  }
}

/// Withdraws the functions for which the class, described by a `Learner`, has no hooks.
void narrow(tourney_learner& functions, PyObject* learner) {
  if (!has(learner, "learns")) functions = {};
  if (!has(learner, "freeze")) functions.freeze = nullptr;
  if (has(learner, "policy")) return;
  functions.watch_changes = nullptr;
  functions.last_changes = nullptr;
  functions.describe = nullptr;
}

}  // namespace

PythonLibrary::PythonLibrary(PyObject* offers) {
  for_each(offers, [&](PyObject* offer) { add(offer); });
}

PythonLibrary::~PythonLibrary() {
  std::erase_if(offers_by_strategy(),
                [&](const auto& entry) { return entry.second.library == this; });
}

PyObject* PythonLibrary::offer_of(const tourney_strategy& strategy) {
  return offers_by_strategy().at(&strategy).offer.get();
}

bool PythonLibrary::has_state(const tourney_strategy& strategy) {
  return call_method(offer_of(strategy), "has_state").get() == Py_True;
}

void PythonLibrary::add(PyObject* offer) {
  std::vector<Parameter> parameters;
  for_each(attribute(offer, "parameters").get(),
           [&](PyObject* declared) { parameters.push_back(parameter_of(declared)); });
  detail::Offer& added = registry_.add(
      parameters, 0,
      {.id = kept_text(offer, "id"),
       .summary = kept_text(offer, "summary"),
       .source = kept_text(offer, "source"),
       .tags = kept_text(offer, "tags"),
       .aliases = kept_text(offer, "aliases"),
       .needs = static_cast<std::uint32_t>(integer_attribute(offer, "needs")),
       // `Setup` refuses a game in which one table of payoffs would be wrong.
       .handles = handles::states | (has(offer, "handles_signals") ? handles::signals : 0)});
  if (has(offer, "batched")) {
    detail::Boundary<BatchedLanes>::fill(added);
    added.strategy.handles |= handles_wide_batches;
  } else {
    detail::Boundary<PythonLanes>::fill(added);
  }
  if (has(offer, "slow")) added.strategy.extension = SlowLanes::extension;
  if (!has(offer, "probed")) added.probes = {};
  narrow(added.learner, attribute(offer, "learner").get());
  if (has(offer, "structure")) added.structure.ask = ask_structure;
  if (attribute(offer, "rounds_needed").get() != Py_None) added.rounds_needed.ask = ask_rounds;
  offers_by_strategy().insert_or_assign(&added.strategy, OfferEntry{this, shared(offer)});
}

Parameter PythonLibrary::parameter_of(PyObject* declared) {
  const Object fallback = attribute(declared, "default");
  const char* name = kept_text(declared, "name");
  const char* help = kept_text(declared, "help");
  const double minimum = real_attribute(declared, "minimum");
  const double maximum = real_attribute(declared, "maximum");
  Parameter parameter{};
  if (PyBool_Check(fallback.get())) {
    parameter = Parameter::flag(name, fallback.get() == Py_True, help);
  } else if (PyLong_Check(fallback.get())) {
    parameter = Parameter::integer(name, integer_of(fallback.get()), minimum, maximum, help);
  } else if (PyFloat_Check(fallback.get())) {
    parameter = Parameter::real(name, real_of(fallback.get()), minimum, maximum, help);
  } else {
    const char* choices = kept_text(declared, "choices");
    parameter = Parameter::choice(name, kept_text(declared, "default"),
                                  *choices != '\0' ? choices : nullptr, help);
  }
  if (has(declared, "per_lane")) parameter = parameter.per_lane();
  return has(declared, "required") ? parameter.required() : parameter;
}

const char* PythonLibrary::kept_text(PyObject* owner, const char* name) {
  return texts_.emplace_back(text_attribute(owner, name)).c_str();
}

}  // namespace tourney::host::python
