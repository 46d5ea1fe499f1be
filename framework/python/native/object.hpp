#pragma once

#include <Python.h>

#include <memory>
#include <new>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace tourney::host::python {

struct Release {
  void operator()(PyObject* object) const { Py_DecRef(object); }
};
/// Holds one reference.
using Object = std::unique_ptr<PyObject, Release>;

/// Turns the pending Python exception into a C++ one: a Refusal stays a refusal, a failed
/// allocation becomes std::bad_alloc, and any other a std::runtime_error with its traceback.
[[noreturn]] void throw_pending();

/// Takes the new reference that a call returned, or throws the exception that it raised.
inline Object checked(PyObject* result) {
  if (result == nullptr) throw_pending();
  return Object(result);
}

inline Object attribute(PyObject* object, const char* name) {
  return checked(PyObject_GetAttrString(object, name));
}

/// Another reference to an object.
inline Object shared(PyObject* object) {
  Py_IncRef(object);
  return Object(object);
}

/// Calls a method that takes no argument.
inline Object call_method(PyObject* object, const char* name) {
  return checked(PyObject_CallMethod(object, name, nullptr));
}

inline Object unless_none(Object object) {
  return object.get() != Py_None ? std::move(object) : nullptr;
}

/// Wraps a module function, and turns its C++ exceptions into Python's.
template <PyObject* (*function)(PyObject*)>
PyObject* guarded(PyObject* /*module*/, PyObject* arguments) {
  try {
    return function(arguments);
  } catch (const std::invalid_argument& error) {
    PyErr_SetString(PyExc_ValueError, error.what());
  } catch (const std::bad_alloc&) {
    PyErr_NoMemory();
  } catch (const std::exception& error) {
    PyErr_SetString(PyExc_RuntimeError, error.what());
  }
  return nullptr;
}

/// A str, as UTF-8.
std::string text_of(PyObject* text);
std::string repr_of(PyObject* object);
std::string bytes_in(PyObject* bytes);
Object new_bytes(std::string_view bytes);
long long integer_of(PyObject* number);
double real_of(PyObject* number);

std::string text_attribute(PyObject* object, const char* name);
long long integer_attribute(PyObject* object, const char* name);
double real_attribute(PyObject* object, const char* name);
/// Whether an attribute is true.
bool has(PyObject* object, const char* flag);

/// A tuple of the objects that `item(0)` to `item(size - 1)` return.
template <class Item>
Object tuple_of(Py_ssize_t size, Item item) {
  Object tuple = checked(PyTuple_New(size));
  for (Py_ssize_t i = 0; i < size; ++i) PyTuple_SetItem(tuple.get(), i, item(i).release());
  return tuple;
}

/// Calls `visit` with each item of an iterable.
template <class Visit>
void for_each(PyObject* iterable, Visit visit) {
  const Object items = checked(PySequence_Tuple(iterable));
  for (Py_ssize_t i = 0; i < PyTuple_Size(items.get()); ++i) visit(PyTuple_GetItem(items.get(), i));
}

}  // namespace tourney::host::python
