// The loops over lists and dicts behind tourney/_snapshot.py, which large tables need to be quick.
#pragma once

#include <Python.h>

namespace tourney::host::python {

/// The first position from `start` at which `objects` differs from `saved`, or their length. A
/// list or dict is compared with its shallow copy. Where None was saved, the object is asked
/// whether it has `changed()`. Adds the number of items that it read to `cost`.
Py_ssize_t first_change(PyObject* objects, PyObject* saved, Py_ssize_t start, Py_ssize_t& cost);

/// The module's functions for snapshots, ending with an empty entry.
PyMethodDef* snapshot_functions();

}  // namespace tourney::host::python
