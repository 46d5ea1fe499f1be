// Each import of a plugin has its own `sys.path` and its own entries in `sys.modules`. Two Python
// players take turns in every round, so the switch between them is native.
#pragma once

#include "python/native/object.hpp"

namespace tourney::host::python {

/// Installs a scope's path and modules in `sys`. A scope is `tourney._importer.Importer.scope`.
void enter_scope(PyObject* scope);
/// A player that comes from no plugin file has a null scope, and needs none.
inline void enter_scope(const Object& scope) {
  if (scope) enter_scope(scope.get());
}

/// The module's functions for scopes, ending with an empty entry.
PyMethodDef* scope_functions();

}  // namespace tourney::host::python
