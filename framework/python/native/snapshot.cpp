#include "python/native/snapshot.hpp"

#include <vector>

#include "plugin/plugins.hpp"
#include "python/native/object.hpp"

// Before Python 3.13, only this function of the stable ABI parses a "#" format. Later headers no
// longer choose it, so a module built with them would fail in an older interpreter.
extern "C" int parse_tuple_with_sizes(PyObject*, const char*, ...) asm("_PyArg_ParseTuple_SizeT");

namespace tourney::host::python {
namespace {

/// What a call of a Python method costs, in items compared.
constexpr Py_ssize_t call_cost = 100;

bool same_list(PyObject* list, PyObject* saved, Py_ssize_t& cost) {
  const Py_ssize_t size = PyList_Size(saved);
  cost += size + 1;
  if (PyList_Size(list) != size) return false;
  for (Py_ssize_t i = 0; i < size; ++i) {
    if (PyList_GetItem(list, i) != PyList_GetItem(saved, i)) return false;
  }
  return true;
}

bool same_dict(PyObject* dict, PyObject* saved, Py_ssize_t& cost) {
  const Py_ssize_t size = PyDict_Size(saved);
  cost += 2 * size + 1;
  if (PyDict_Size(dict) != size) return false;
  struct {
    Py_ssize_t position = 0;
    PyObject* key = nullptr;
    PyObject* value = nullptr;
  } now, then;
  while (PyDict_Next(dict, &now.position, &now.key, &now.value) != 0) {
    PyDict_Next(saved, &then.position, &then.key, &then.value);
    if (now.key != then.key || now.value != then.value) return false;
  }
  return true;
}

bool same(PyObject* object, PyObject* saved, Py_ssize_t& cost) {
  if (PyList_CheckExact(saved)) return same_list(object, saved, cost);
  if (PyDict_CheckExact(saved)) return same_dict(object, saved, cost);
  cost += call_cost;
  return call_method(object, "changed").get() == Py_False;
}

bool is_scalar(PyObject* object) {
  return PyLong_CheckExact(object) || PyFloat_CheckExact(object) || PyUnicode_CheckExact(object) ||
         PyBytes_CheckExact(object) || PyBool_Check(object) || object == Py_None;
}

/// Visits all that plain lists, tuples and dicts lead to.
struct Walk {
  PyObject* seen = nullptr;
  PyObject* objects = nullptr;
  PyObject* saved = nullptr;
  PyObject* others = nullptr;
  std::vector<PyObject*> waiting;
  Py_ssize_t items = 0;

  static void append(PyObject* list, PyObject* item) {
    if (PyList_Append(list, item) != 0) throw_pending();
  }

  void enqueue(PyObject* object) {
    ++items;
    if (is_scalar(object)) return;
    // An object with one reference cannot be reached twice, so it need not be remembered.
    if (Py_REFCNT(object) > 1) {
      const Object id = checked(PyLong_FromVoidPtr(object));
      if (PySet_Contains(seen, id.get()) != 0) return;
      if (PySet_Add(seen, id.get()) != 0) throw_pending();
    }
    waiting.push_back(object);
  }

  void visit(PyObject* object) {
    if (PyTuple_CheckExact(object)) {
      for (Py_ssize_t i = PyTuple_Size(object); i-- > 0;) enqueue(PyTuple_GetItem(object, i));
    } else if (PyList_CheckExact(object)) {
      for (Py_ssize_t i = PyList_Size(object); i-- > 0;) enqueue(PyList_GetItem(object, i));
      append(objects, object);
      append(saved, checked(PySequence_List(object)).get());
    } else if (PyDict_CheckExact(object)) {
      PyObject* key = nullptr;
      PyObject* value = nullptr;
      for (Py_ssize_t position = 0; PyDict_Next(object, &position, &key, &value) != 0;) {
        enqueue(key);
        enqueue(value);
      }
      append(objects, object);
      append(saved, checked(PyDict_Copy(object)).get());
    } else {
      append(others, object);
    }
  }
};

PyObject* walk(PyObject* arguments) {
  Walk walk;
  PyObject* roots = nullptr;
  if (PyArg_ParseTuple(arguments, "O!OOOO", &PyList_Type, &roots, &walk.seen, &walk.objects,
                       &walk.saved, &walk.others) == 0) {
    return nullptr;
  }
  for (Py_ssize_t i = 0; i < PyList_Size(roots); ++i) walk.enqueue(PyList_GetItem(roots, i));
  while (!walk.waiting.empty()) {
    PyObject* const next = walk.waiting.back();
    walk.waiting.pop_back();
    walk.visit(next);
  }
  return PyLong_FromSsize_t(walk.items);
}

PyObject* next_change(PyObject* arguments) {
  PyObject* objects = nullptr;
  PyObject* saved = nullptr;
  Py_ssize_t start = 0;
  if (PyArg_ParseTuple(arguments, "OOn", &objects, &saved, &start) == 0) return nullptr;
  Py_ssize_t cost = 0;
  return PyLong_FromSsize_t(first_change(objects, saved, start, cost));
}

PyObject* digest(PyObject* arguments) {
  const char* bytes = nullptr;
  Py_ssize_t size = 0;
  if (parse_tuple_with_sizes(arguments, "y#", &bytes, &size) == 0) return nullptr;
  return PyUnicode_FromString(hash_of({bytes, static_cast<std::size_t>(size)}).c_str());
}

}  // namespace

Py_ssize_t first_change(PyObject* objects, PyObject* saved, Py_ssize_t start, Py_ssize_t& cost) {
  const Py_ssize_t size = PyList_Size(saved);
  while (start < size && same(PyList_GetItem(objects, start), PyList_GetItem(saved, start), cost)) {
    ++start;
  }
  return start;
}

PyMethodDef* snapshot_functions() {
  static PyMethodDef functions[] = {
      {"walk", guarded<walk>, METH_VARARGS, "Saves the lists and dicts that some objects hold."},
      {"next_change", guarded<next_change>, METH_VARARGS, "The next object that has changed."},
      {"digest", guarded<digest>, METH_VARARGS, "The hash of bytes or of an array."},
      {}};
  return functions;
}

}  // namespace tourney::host::python
