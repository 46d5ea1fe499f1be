"""Saves the state of a plugin's modules, to detect whether play changes it and to restore it. The
state is all that their variables refer to, except what libraries define.
"""

from __future__ import annotations

import gc
import sys
from array import array
from collections.abc import Callable, Container, Iterator
from operator import is_
from types import CodeType, FunctionType, ModuleType
from typing import Any

from tourney import _generators, _native
from tourney._code import HEAP_TYPE
from tourney._state_parts import BYTES_PER_ITEM, LARGE, array_parts, container_parts, slot_parts

# Objects of these modules are not treated as state, whatever they cache.
_STATELESS = {
    "__future__",
    "_frozen_importlib",
    "_frozen_importlib_external",
    "_abc",
    "_thread",
    "argparse",
    "datetime",
    "decimal",
    "fractions",
    "logging",
    "os",
    "pathlib",
    "re",
    "threading",
    "tourney",
    "typing",
}
# Python itself adds these to modules and classes.
_BOOKKEEPING = {
    "__annotate_func__",
    "__annotations__",
    "__annotations_cache__",
    "__slotnames__",
    "__warningregistry__",
}
_SKIPPED = {
    *_BOOKKEEPING,
    "__all__",
    "__builtins__",
    "__loader__",
    "__path__",
    "_declared_parameters",
}
_ABSENT = object()


class StateGroup:
    """Objects that are checked together. `saved` has a shallow copy of each list or dict in
    `objects`, and None for each `Part`.
    """

    items_per_call = 3.0
    """How many of its items are compared for each call of a player, on average."""

    def __init__(self) -> None:
        self.objects: list[Any] = []
        self.saved: list[Any] = []
        self.size = 0

    def add(self, found: object, saved: object = None) -> None:
        self.objects.append(found)
        self.saved.append(saved)

    def changed(self) -> bool:
        return next(self._changes(), None) is not None

    def restore(self) -> bool:
        """False if some change cannot be undone."""
        return all(self._put_back(self.objects[i], self.saved[i]) for i in self._changes())

    def _changes(self) -> Iterator[int]:
        i = -1
        while (i := _native.next_change(self.objects, self.saved, i + 1)) < len(self.saved):
            yield i

    def _put_back(self, found: Any, saved: Any) -> bool:
        if isinstance(saved, list):
            list.__setitem__(found, slice(None), saved)
        elif isinstance(saved, dict):
            if len(found) != len(saved) or not all(map(is_, dict.keys(found), saved)):
                dict.clear(found)
            dict.update(found, saved)
        elif found.write is None:
            return False
        else:
            found.write(found.saved)
        return True


class _Namespaces(StateGroup):
    """The variables of modules, classes and functions."""

    # Checked less often, since `assigns_shared_variables` finds most assignments in the source.
    items_per_call = 0.25

    def __init__(self) -> None:
        super().__init__()
        self.classes: dict[int, type] = {}

    def _changes(self) -> Iterator[int]:
        for i in super()._changes():
            now, saved = self.objects[i], self.saved[i]
            names = _differing(now, saved)
            if all(name in _BOOKKEEPING or _is_submodule(now, name) for name in names):
                self.saved[i] = dict(now)
            else:
                yield i

    def _put_back(self, found: Any, saved: Any) -> bool:
        kind = self.classes.get(id(found))
        for name in _differing(found, saved):
            if kind and name in saved:
                type.__setattr__(kind, name, saved[name])
            elif kind:
                type.__delattr__(kind, name)
            elif name in saved:
                found[name] = saved[name]
            elif not _is_submodule(found, name):
                del found[name]
        return True


def _is_submodule(variables: dict[str, Any], name: str) -> bool:
    """Importing a module binds it in its package, which is no change of state."""
    return "__path__" in variables and isinstance(variables.get(name), ModuleType)


def _differing(now: dict[str, Any], saved: dict[str, Any]) -> list[str]:
    return [n for n in now.keys() | saved if now.get(n, _ABSENT) is not saved.get(n, _ABSENT)]


class Snapshot:
    def __init__(self, own: Callable[[object], bool], written: Container[str]) -> None:
        """`own` says whether a module is the plugin's. `written` names the large variables that
        play is known to change.
        """
        self._own = own
        self._written = written
        self._data = StateGroup()
        self._namespaces = _Namespaces()
        self._seen = {id(sys.modules), id(sys.path), id(sys.argv)}
        # An id stays unique only while its object lives.
        self._kept: list[object] = []
        self._waiting: list[tuple[str, dict[str, Any]]] = []
        self.small = [self._data, self._namespaces]
        self.large: dict[str, StateGroup] = {}
        self.generators: list[Any] = []
        """The random generators that it found. They are adopted or polled instead of saved."""

    def add(self, module: ModuleType) -> None:
        # The collector would go over a large table again and again while it is copied.
        collecting = gc.isenabled()
        gc.disable()
        try:
            self._add_module(module)
        finally:
            if collecting:
                gc.enable()

    def _add_module(self, module: ModuleType) -> None:
        self._seen.add(id(vars(module).get("__builtins__")))
        self._add_namespace(module.__name__, vars(module))
        while self._waiting:
            owner, variables = self._waiting.pop()
            for name, value in list(variables.items()):
                if name not in _SKIPPED:
                    self._add_variable(f"{owner}.{name}", value)

    def _add_namespace(self, owner: str, variables: dict[str, Any]) -> None:
        if id(variables) not in self._seen:
            self._seen.add(id(variables))
            self._namespaces.add(variables, dict(variables))
            self._waiting.append((owner, variables))

    def _add_variable(self, name: str, value: object) -> None:
        group = StateGroup()
        held = [value]
        while held:
            others: list[object] = []
            group.size += _native.walk(held, self._seen, group.objects, group.saved, others)
            self._kept += others
            held = [item for found in others for item in self._save(found, name, group)]
        if group.size > LARGE and group.objects and name not in self._written:
            while name in self.large:
                name += "'"
            self.large[name] = group
        else:
            self._data.objects += group.objects
            self._data.saved += group.saved

    def _save(self, found: Any, name: str, group: StateGroup) -> list[Any]:
        """Saves an object's own state in the group, and returns the objects that it holds."""
        kind = type(found)
        if issubclass(kind, (ModuleType, type, FunctionType)):
            return self._save_definition(found)
        if _generators.is_generator(found):
            self.generators.append(found)
            return []
        if kind is CodeType or str(kind.__module__).partition(".")[0] in _STATELESS:
            return []
        numpy = sys.modules.get("numpy")
        if numpy and issubclass(kind, numpy.ndarray):
            parts = array_parts(found, name in self._written)
            group.size += found.nbytes // BYTES_PER_ITEM
        else:
            parts = [*container_parts(found), *slot_parts(found)]
        held = [kind, *gc.get_referents(found)]
        for part in parts:
            group.add(part)
            held += part.saved
        if issubclass(kind, (bytearray, array)):
            group.size += len(found) // BYTES_PER_ITEM
        elif issubclass(kind, list):
            group.add(found, list.copy(found))
        elif issubclass(kind, dict) and not parts:
            group.add(found, dict(dict.items(found)))
        if kind.__dictoffset__ and isinstance(variables := getattr(found, "__dict__", None), dict):
            held.append(variables)
        return held

    def _save_definition(self, found: Any) -> list[Any]:
        if isinstance(found, ModuleType):
            if self._own(found):
                self._add_namespace(found.__name__, vars(found))
            return []
        home = sys.modules.get(found.__module__)
        name = f"{found.__module__}.{found.__qualname__}"
        # A library's decorator or factory makes functions and classes that are the plugin's alone.
        made = "<locals>" in name or getattr(found, "__closure__", None)
        if isinstance(found, type) and found.__flags__ & HEAP_TYPE:
            made = made or vars(home or sys).get(found.__qualname__) is not found
        if home is not None and not self._own(home) and not made:
            return []
        if isinstance(found, type):
            (variables,) = gc.get_referents(vars(found))
            self._namespaces.classes[id(variables)] = found
            self._add_namespace(name, variables)
            return [type(found), *found.__bases__]
        self._add_namespace(name, vars(found))
        self._add_globals_of(found)
        return [found.__defaults__, found.__kwdefaults__, found.__closure__]

    def _add_globals_of(self, function: FunctionType) -> None:
        """Code that `exec` or `runpy` ran has variables that belong to no module."""
        variables = function.__globals__
        home = sys.modules.get(variables.get("__name__", ""))
        if "__file__" in variables and getattr(home, "__dict__", None) is not variables:
            self._seen.add(id(variables.get("__builtins__")))
            self._add_namespace(variables["__file__"], variables)
