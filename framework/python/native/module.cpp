// tourney._native. It uses the limited API, so one build serves every Python from 3.9.
#include <list>
#include <stdexcept>

#include "model/error.hpp"
#include "plugin/guard/guard.hpp"
#include "python/native/batched_player.hpp"
#include "python/native/library.hpp"
#include "python/native/object.hpp"
#include "python/native/scope.hpp"
#include "python/native/slow_lanes.hpp"
#include "python/native/snapshot.hpp"
#include "python/native/stream.hpp"
#include "python/native/test_seat.hpp"
#include "run/reuse/dependencies.hpp"
#include "worker/worker.hpp"

namespace tourney::host::python {
namespace {

/// Calls a function with the arguments of `tourney._sources.Sources`.
Object call_with_source(PyObject* function, const Source& source) {
  const Object name = checked(PyUnicode_DecodeFSDefault(source.name.c_str()));
  return checked(PyObject_CallFunction(function, "OsO", name.get(), source.copy.c_str(),
                                       new_bytes(source.text).get()));
}

Dependencies python_dependencies(const Source& source) {
  const Object module = checked(PyImport_ImportModule("tourney._dependencies"));
  const Object found = call_with_source(attribute(module.get(), "dependencies").get(), source);
  return {text_of(PyTuple_GetItem(found.get(), 0)), text_of(PyTuple_GetItem(found.get(), 1))};
}

PyObject* serve(PyObject* arguments) {
  PyObject* load = nullptr;
  PyObject* verify = nullptr;
  if (PyArg_ParseTuple(arguments, "OO", &load, &verify) == 0) return nullptr;
  GuardSignals::verify_interpreter = [verify] {
    return checked(PyObject_CallObject(verify, nullptr)).get() == Py_True;
  };
  interpreted_dependencies = python_dependencies;
  std::list<PythonLibrary> libraries;
  host::serve([&](const Source& source) -> Interpreted {
    try {
      const Object loaded = call_with_source(load, source);
      return {&libraries.emplace_back(PyTuple_GetItem(loaded.get(), 0)).library(),
              text_of(PyTuple_GetItem(loaded.get(), 1))};
    } catch (const std::runtime_error& error) {
      throw SpecError(source.name + ": " + error.what());
    }
  });
}

PyMethodDef functions[] = {{"serve", guarded<serve>, METH_VARARGS, "The whole life of a worker."},
                           {}};

PyModuleDef definition = {
    PyModuleDef_HEAD_INIT, "_native", nullptr, -1, functions, nullptr, nullptr, nullptr, nullptr};

}  // namespace
}  // namespace tourney::host::python

PyMODINIT_FUNC PyInit__native() {
  using namespace tourney::host::python;
  Object module(PyModule_Create(&definition));
  for (PyMethodDef* more : {stream_functions(), scope_functions(), snapshot_functions(),
                            test_seat_functions(), batched_functions(), SlowLanes::functions()}) {
    if (!module || PyModule_AddFunctions(module.get(), more) != 0) return nullptr;
  }
  return module.release();
}
