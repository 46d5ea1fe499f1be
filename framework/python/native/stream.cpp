#include "python/native/stream.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <thread>
#include <utility>

#include "plugin/meter/meter.hpp"
#include "python/native/object.hpp"

namespace tourney::host::python {
namespace {

std::optional<std::thread::id> playing_thread;
int numpy_reals = 0;
PyObject* forget_normals = nullptr;

const tourney_host no_host{};

ActiveStream*& current() {
  static ActiveStream* of_play = nullptr;
  if (!playing_thread || *playing_thread == std::this_thread::get_id()) return of_play;
  thread_local ActiveStream* of_other_thread = nullptr;
  return of_other_thread;
}

/// Outside a call, as in a finaliser, draws come from a stream that no match uses.
Random& stream() {
  static std::uint64_t position = 1;
  static Random idle(position, no_host, 0);
  return current() != nullptr ? current()->random() : idle;
}

PyObject* unit(PyObject* /*module*/, PyObject* /*nothing*/) {
  return PyFloat_FromDouble(stream().uniform());
}

PyObject* word(PyObject* /*module*/, PyObject* /*nothing*/) {
  return PyLong_FromUnsignedLongLong(stream().word());
}

PyObject* chance(PyObject* /*module*/, PyObject* argument) {
  const double p = PyFloat_AsDouble(argument);
  if (p == -1 && PyErr_Occurred() != nullptr) return nullptr;
  return PyBool_FromLong(static_cast<long>(stream().chance(p)));
}

PyObject* below(PyObject* /*module*/, PyObject* argument) {
  const long n = PyLong_AsLong(argument);
  if (n >= 1 && n <= INT32_MAX) return PyLong_FromLong(stream().below(static_cast<int>(n)));
  if (PyErr_Occurred() != nullptr) return nullptr;
  return PyErr_Format(PyExc_ValueError, "below() takes 1 to %d, not %ld", INT32_MAX, n);
}

PyObject* tell(PyObject* /*module*/, PyObject* /*nothing*/) {
  if (current() == nullptr) return PyLong_FromLong(0);
  // The first draw fetches the stream's key.
  current()->random().word();
  return PyLong_FromUnsignedLongLong(current()->position());
}

PyObject* seek(PyObject* /*module*/, PyObject* argument) {
  const std::uint64_t position = PyLong_AsUnsignedLongLong(argument);
  if (PyErr_Occurred() != nullptr) return nullptr;
  if (current() != nullptr && position != 0) current()->position() = position;
  return Py_BuildValue("");
}

PyObject* outside_match(PyObject* /*module*/, PyObject* function) {
  std::uint64_t position = 1;
  const ActiveStream active(position, no_host, 0);
  const Meter::HostWork unmetered;
  return PyObject_CallObject(function, nullptr);
}

PyObject* note_outside_randomness(PyObject* /*module*/, PyObject* /*nothing*/) {
  const tourney_host& host = current() != nullptr ? current()->host() : no_host;
  if (host.note_outside_randomness != nullptr) host.note_outside_randomness(host.context);
  return Py_BuildValue("");
}

/// NumPy's `bitgen_t`, from its documented C interface for generators.
struct BitGenerator {
  void* state;
  std::uint64_t (*next_uint64)(void*);
  std::uint32_t (*next_uint32)(void*);
  double (*next_double)(void*);
  std::uint64_t (*next_raw)(void*);
};

std::uint64_t next_word(void* /*state*/) { return stream().word(); }
std::uint32_t next_half(void* /*state*/) { return stream().word() >> 32U; }
double next_real(void* /*state*/) {
  numpy_reals = std::min(numpy_reals + 1, 2);
  return stream().uniform();
}

PyObject* bit_generator(PyObject* /*module*/, PyObject* forget) {
  static BitGenerator generator{nullptr, next_word, next_half, next_real, next_word};
  Py_IncRef(forget);
  const Object replaced(std::exchange(forget_normals, forget));
  return PyCapsule_New(&generator, "BitGenerator", nullptr);
}

}  // namespace

ActiveStream::ActiveStream(std::uint64_t& position, const tourney_host& host, std::uint32_t lane)
    : position_(&position),
      host_(&host),
      random_(position, host, lane),
      outer_(std::exchange(current(), this)) {}

ActiveStream::~ActiveStream() {
  current() = outer_;
  // NumPy's older generator makes two normal values from two reals and keeps the second, which
  // must not reach the next match.
  if (std::exchange(numpy_reals, 0) == 2 && PyErr_Occurred() == nullptr) {
    const Object result(PyObject_CallObject(forget_normals, nullptr));
    if (!result) PyErr_WriteUnraisable(forget_normals);
  }
}

void keep_other_threads_apart() { playing_thread = std::this_thread::get_id(); }

PyMethodDef* stream_functions() {
  static PyMethodDef functions[] = {
      {"unit", unit, METH_NOARGS, "Uniform on [0, 1)."},
      {"word", word, METH_NOARGS, "64 random bits."},
      {"chance", chance, METH_O, "True with probability p."},
      {"below", below, METH_O, "Uniform on 0 to n - 1."},
      {"tell", tell, METH_NOARGS, "A position in the stream, or 0 outside a match."},
      {"seek", seek, METH_O, "Returns to such a position."},
      {"outside_match", outside_match, METH_O, "Calls a function, whose draws are no match's."},
      {"note_outside_randomness", note_outside_randomness, METH_NOARGS, "Tells the host."},
      {"bit_generator", bit_generator, METH_O, "The stream as a capsule for NumPy."},
      {}};
  return functions;
}

}  // namespace tourney::host::python
