#pragma once

#include <Python.h>

namespace tourney::host::python {

/// The module's functions behind `tourney.testing.Player`, ending with an empty entry.
PyMethodDef* test_seat_functions();

}  // namespace tourney::host::python
