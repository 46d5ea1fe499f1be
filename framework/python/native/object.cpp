#include "python/native/object.hpp"

#include <new>
#include <stdexcept>
#include <tourney/setup.hpp>

namespace tourney::host::python {

void throw_pending() {
  PyObject* type = nullptr;
  PyObject* error = nullptr;
  PyObject* trace = nullptr;
  PyErr_Fetch(&type, &error, &trace);
  PyErr_NormalizeException(&type, &error, &trace);
  const Object held[] = {Object(type), Object(error), Object(trace)};
  if (trace != nullptr) PyException_SetTraceback(error, trace);

  if (PyErr_GivenExceptionMatches(type, PyExc_MemoryError) != 0) throw std::bad_alloc();

  const Object module(PyImport_ImportModule("tourney._failure"));
  const Object explanation(module ? PyObject_CallMethod(module.get(), "explain", "(O)", error)
                                  : nullptr);
  int refused = 0;
  int out_of_memory = 0;
  const char* reason = nullptr;
  if (!explanation ||
      PyArg_ParseTuple(explanation.get(), "ppy", &refused, &out_of_memory, &reason) == 0) {
    const bool no_memory = PyErr_ExceptionMatches(PyExc_MemoryError) != 0;
    PyErr_Clear();
    if (no_memory) throw std::bad_alloc();
    throw std::runtime_error("it raised an exception that Python could not describe");
  }
  if (out_of_memory != 0) throw std::bad_alloc();
  if (refused != 0) throw Refusal(reason);
  throw std::runtime_error(reason);
}

std::string text_of(PyObject* text) {
  return PyBytes_AsString(checked(PyUnicode_AsUTF8String(text)).get());
}

std::string repr_of(PyObject* object) { return text_of(checked(PyObject_Repr(object)).get()); }

Object new_bytes(std::string_view bytes) {
  return checked(PyBytes_FromStringAndSize(bytes.data(), std::ssize(bytes)));
}

std::string bytes_in(PyObject* bytes) {
  char* data = nullptr;
  Py_ssize_t size = 0;
  if (PyBytes_AsStringAndSize(bytes, &data, &size) != 0) throw_pending();
  return {data, data + size};
}

long long integer_of(PyObject* number) {
  const long long value = PyLong_AsLongLong(number);
  if (PyErr_Occurred() != nullptr) throw_pending();
  return value;
}

double real_of(PyObject* number) {
  const double value = PyFloat_AsDouble(number);
  if (PyErr_Occurred() != nullptr) throw_pending();
  return value;
}

std::string text_attribute(PyObject* object, const char* name) {
  return text_of(attribute(object, name).get());
}

long long integer_attribute(PyObject* object, const char* name) {
  return integer_of(attribute(object, name).get());
}

double real_attribute(PyObject* object, const char* name) {
  return real_of(attribute(object, name).get());
}

bool has(PyObject* object, const char* flag) {
  return PyObject_IsTrue(attribute(object, flag).get()) == 1;
}

}  // namespace tourney::host::python
