#include "python/native/test_seat.hpp"

#include <memory>
#include <string>
#include <string_view>
#include <tourney/testing.hpp>
#include <vector>

#include "python/native/library.hpp"
#include "python/native/object.hpp"

namespace tourney::host::python {
namespace {

constexpr const char* capsule_name = "tourney.testing.Player";

struct TestSeat {
  TestSeat(PyObject* offer, const testing::Conditions& conditions)
      : library(checked(PyTuple_Pack(1, offer)).get()),
        player(*library.library().strategies[0], conditions),
        actions(conditions.actions[0]) {}

  PythonLibrary library;
  testing::Player player;
  std::uint32_t actions;
};

template <class T>
std::vector<T> numbers_of(PyObject* sequence) {
  std::vector<T> numbers;
  for_each(sequence, [&](PyObject* item) { numbers.push_back(static_cast<T>(real_of(item))); });
  return numbers;
}

PyObject* open_test_seat(PyObject* arguments) {
  PyObject* offer = nullptr;
  unsigned long long seed = 0;
  unsigned long long rounds = 0;
  PyObject* actions = nullptr;
  PyObject* payoffs = nullptr;
  unsigned states = 1;
  PyObject* movers = nullptr;
  int signals = 0;
  int hidden_payoffs = 0;
  if (PyArg_ParseTuple(arguments, "O(KKOOIOpp)", &offer, &seed, &rounds, &actions, &payoffs,
                       &states, &movers, &signals, &hidden_payoffs) == 0) {
    return nullptr;
  }
  const testing::Conditions conditions{.seed = seed,
                                       .rounds = rounds,
                                       .actions = numbers_of<std::uint32_t>(actions),
                                       .payoffs = numbers_of<double>(payoffs),
                                       .states = states,
                                       .movers = numbers_of<std::uint32_t>(movers),
                                       .signals = signals != 0,
                                       .hidden_payoffs = hidden_payoffs != 0};
  return PyCapsule_New(new TestSeat(offer, conditions), capsule_name, [](PyObject* capsule) {
    // A capsule may be released while an exception is on its way, and closing a seat calls Python.
    PyObject* pending[3];
    PyErr_Fetch(&pending[0], &pending[1], &pending[2]);
    delete static_cast<TestSeat*>(PyCapsule_GetPointer(capsule, capsule_name));
    PyErr_Restore(pending[0], pending[1], pending[2]);
  });
}

Object rows_of(const tourney_policy& policy, std::uint32_t actions) {
  const double* next_mixed = policy.chances;
  return tuple_of(policy.memories * policy.states, [&](auto situation) {
    const std::uint8_t choice = policy.choices[situation];
    return tuple_of(actions, [&](auto action) {
      const double pure = action == choice ? 1 : 0;
      return checked(PyFloat_FromDouble(choice == TOURNEY_MIXED_MOVE ? *next_mixed++ : pure));
    });
  });
}

PyObject* call_test_seat(PyObject* arguments) {
  PyObject* capsule = nullptr;
  const char* name = nullptr;
  PyObject* given = nullptr;
  if (PyArg_ParseTuple(arguments, "OsO", &capsule, &name, &given) == 0) return nullptr;
  auto* const seat = static_cast<TestSeat*>(PyCapsule_GetPointer(capsule, capsule_name));
  if (seat == nullptr) return nullptr;
  testing::Player& player = seat->player;
  const auto argument = [&](Py_ssize_t i) { return PyTuple_GetItem(given, i); };

  const std::string_view call = name;
  if (call == "act") return PyLong_FromLong(player.act());
  if (call == "policy") return rows_of(player.policy(), seat->actions).release();
  if (call == "save") return new_bytes(player.save()).release();
  if (call == "observe") {
    player.observe(numbers_of<Action>(argument(0)), static_cast<int>(integer_of(argument(1))),
                   real_of(argument(2)));
  }
  if (call == "prime") player.prime(numbers_of<Action>(argument(0)));
  if (call == "start_episode") player.start_episode();
  if (call == "load") player.load(bytes_in(argument(0)));
  return Py_BuildValue("");
}

}  // namespace

PyMethodDef* test_seat_functions() {
  static PyMethodDef functions[] = {
      {"open_test_seat", guarded<open_test_seat>, METH_VARARGS, "Seats an offer with no host."},
      {"call_test_seat", guarded<call_test_seat>, METH_VARARGS, "Calls a method of such a seat."},
      {}};
  return functions;
}

}  // namespace tourney::host::python
