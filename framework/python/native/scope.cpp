#include "python/native/scope.hpp"

#include <utility>

namespace tourney::host::python {
namespace {

enum Member : Py_ssize_t { path, modules, importer };

PyObject* active = nullptr;
/// The size of `sys.modules` when the active scope last knew all of its modules.
Py_ssize_t known_modules = 0;

PyObject* sys_variables() {
  static PyObject* const variables = PyModule_GetDict(PyImport_AddModule("sys"));
  return variables;
}

PyObject* path_name() {
  static PyObject* const name = PyUnicode_InternFromString("path");
  return name;
}

template <class Visit>
void for_each_module(PyObject* scope, Visit visit) {
  PyObject* const own = PyList_GetItem(scope, modules);
  PyObject* name = nullptr;
  PyObject* module = nullptr;
  for (Py_ssize_t at = 0; PyDict_Next(own, &at, &name, &module) != 0;) visit(name, module);
}

void leave(PyObject* all_modules) {
  if (PyDict_Size(all_modules) != known_modules) {
    checked(PyObject_CallMethod(PyList_GetItem(active, importer), "claim_modules", nullptr));
  }
  for_each_module(active, [&](PyObject* name, PyObject* /*module*/) {
    if (PyDict_DelItem(all_modules, name) != 0) PyErr_Clear();
  });
  // The plugin may have assigned another list.
  if (PyObject* const places = PyDict_GetItem(sys_variables(), path_name())) {
    Py_IncRef(places);
    PyList_SetItem(active, path, places);
  }
}

PyObject* enter(PyObject* scope) {
  enter_scope(scope);
  return Py_BuildValue("");
}

PyObject* active_importer(PyObject* /*module*/, PyObject* /*nothing*/) {
  return Py_BuildValue("O", active != nullptr ? PyList_GetItem(active, importer) : Py_None);
}

}  // namespace

void enter_scope(PyObject* scope) {
  if (scope == active) return;
  PyObject* const all_modules = PyImport_GetModuleDict();
  if (active != nullptr) leave(all_modules);
  Py_IncRef(scope);
  const Object left(std::exchange(active, scope));
  for_each_module(scope, [&](PyObject* name, PyObject* module) {
    if (PyDict_SetItem(all_modules, name, module) != 0) throw_pending();
  });
  if (PyDict_SetItem(sys_variables(), path_name(), PyList_GetItem(scope, path)) != 0) {
    throw_pending();
  }
  known_modules = PyDict_Size(all_modules);
}

PyMethodDef* scope_functions() {
  static PyMethodDef functions[] = {
      {"enter", guarded<enter>, METH_O, "Makes a scope the interpreter's."},
      {"active_importer", active_importer, METH_NOARGS, "The owner of the active scope, or None."},
      {}};
  return functions;
}

}  // namespace tourney::host::python
