"""Pickles a class with all that it uses. Installed libraries go by name, and the user's own
classes, functions and variables by value, as they are now.

The same definitions give the same bytes in any run of the interpreter, so that a call can resume.
"""

from __future__ import annotations

import contextlib
import enum
import functools
import io
import marshal
import os
import pickle
import random
import sys
import threading
import types
import typing
from collections.abc import Iterator
from typing import Any

from tourney._adapters import pickled_class as rebuild
from tourney._client.classes.bytecode import Facts, facts_of
from tourney._code import HEAP_TYPE, file_of
from tourney._parameter import type_name
from tourney._sources import in_library

_HOME = object()
# Python makes these again, or they vary with where and when the class was defined.
_REMADE = {
    *("__annotate__", "__annotate_func__", "__annotations__", "__annotations_cache__"),
    *("__dict__", "__firstlineno__", "__module__", "__slotnames__", "__static_attributes__"),
    *("__slots__", "__orig_bases__", "__type_params__", "__weakref__", "_abc_impl"),
    # What this hook did is among the attributes of the subclasses, and must not be done twice.
    "__init_subclass__",
}
_LOCKS = {type(threading.Lock()): "Lock", type(threading.RLock()): "RLock"}


class _Call:
    """Is unpickled as the result of a call."""

    def __init__(self, function: Any, *arguments: object) -> None:
        self.call = function, arguments

    def __reduce__(self) -> Any:
        return self.call


def is_own(module: object) -> bool:
    """Whether a module is the user's, and no installed library that a worker could import."""
    name = getattr(module, "__name__", "")
    if module is None or sys.modules.get(name) is not module or name in ("__main__", "__mp_main__"):
        return True
    top = name.partition(".")[0]
    if top in ("axelrod", "numpy", "tourney"):
        return False
    package = sys.modules.get(top)
    if file := file_of(module) or file_of(package):
        return file.endswith(".py") and not in_library(file)
    folders = list(getattr(package, "__path__", ()))
    return not any(map(in_library, folders)) if folders else not getattr(package, "__spec__", None)


def is_importable(found: Any) -> bool:
    """Whether an installed library has this class or function under its own name."""
    holder: Any = sys.modules.get(getattr(found, "__module__", ""))
    if is_own(holder):
        return False
    for part in getattr(found, "__qualname__", "").split("."):
        holder = getattr(holder, part, None)
    return holder is found


class ClassPickler(pickle.Pickler):
    """Also notes what the guards would have read in a plugin's text."""

    def __init__(self) -> None:
        self.stream = io.BytesIO()
        super().__init__(self.stream, protocol=4)
        self.functions: list[Facts] = []
        self.libraries: set[str] = set()
        self.library_names: set[str] = set()
        self.paths: set[str] = set()
        """The strings among its data that may name files."""
        self.variables: list[tuple[str, object]] = []
        self._stand_ins: dict[int, tuple[object, _Call]] = {}

    def persistent_id(self, found: Any) -> object:
        # Only this hook is asked about strings and sets.
        kind = type(found)
        if kind is str:
            if len(found) < 256 and ("." in found or "/" in found):
                self.paths.add(found)
        elif kind is set or kind is frozenset:
            # A set's order differs from one run of the interpreter to the next.
            return self._stand_in(found, kind, sorted(found, key=repr))
        return rebuild.HOME if found is _HOME else None

    def reducer_override(self, found: Any) -> Any:
        if isinstance(found, types.ModuleType):
            return self._module(found)
        if isinstance(found, types.CodeType):
            # Later formats of marshal depend on reference counts.
            return rebuild.new_code, (
                marshal.dumps(found.replace(co_consts=()), 2),
                found.co_consts,
            )
        if isinstance(found, types.FunctionType) and not is_importable(found):
            return self._function(found)
        if isinstance(found, type) and found.__flags__ & HEAP_TYPE and not is_importable(found):
            return self._enum(found) if issubclass(found, enum.Enum) else self._class(found)
        if isinstance(found, os.PathLike):
            self.paths.add(os.fsdecode(found))
        self._note_origin(found)
        return _generator(found) or _descriptor(found) or _library_object(found) or NotImplemented

    def _note_origin(self, found: Any) -> None:
        """Notes the library that an object comes from, and the name of a function or a class."""
        is_named = isinstance(found, (type, types.FunctionType, types.BuiltinFunctionType))
        module = (found if is_named else type(found)).__module__ or "builtins"
        if module in ("copyreg", rebuild.__name__) or is_own(sys.modules.get(module)):
            return
        self.libraries.add(module)
        if is_named:
            self.library_names.add(found.__name__)

    def _stand_in(self, found: object, function: Any, *arguments: object) -> _Call:
        """One for each object, so that what was shared stays shared."""
        if id(found) not in self._stand_ins:
            self._stand_ins[id(found)] = found, _Call(function, *arguments)
        return self._stand_ins[id(found)][1]

    def _empty_module(self, variables: dict[str, Any]) -> _Call:
        return self._stand_in(variables, rebuild.new_module, _HOME)

    def _module(self, module: types.ModuleType) -> Any:
        if not is_own(module):
            self.libraries.add(module.__name__)
            return rebuild.library, (module.__name__,)
        variables = {k: v for k, v in sorted(vars(module).items()) if not k.startswith("__")}
        self.variables += [(f"{module.__name__}.{k}", v) for k, v in variables.items()]
        empty = self._empty_module(vars(module))
        return rebuild.same, (empty,), variables, None, None, rebuild.fill_module

    def _function(self, function: types.FunctionType) -> Any:
        facts = facts_of(function.__code__)
        module: Any = sys.modules.get(function.__globals__.get("__name__", ""))
        variables: list[tuple[_Call, str, object]] = []
        submodules: list[object] = []
        if is_own(module) or vars(module) is not function.__globals__:
            module = self._empty_module(function.__globals__)
            for chain in facts.chains:
                self._follow(function.__globals__, chain, variables, submodules)
            self.functions.append(facts)
        for name, cell in zip(function.__code__.co_freevars, function.__closure__ or ()):
            self.variables += [(name, value) for value in _contents(cell)]
        names = (
            "__name__",
            "__qualname__",
            "__doc__",
            "__defaults__",
            "__kwdefaults__",
            "__dict__",
        )
        attributes = {name: getattr(function, name) for name in names}
        attributes["__annotations__"] = _annotations(function)
        arguments = _HOME, facts.code, module, function.__closure__
        state = attributes, variables, submodules
        return rebuild.new_function, arguments, state, None, None, rebuild.fill_function

    def _follow(
        self,
        scope: dict[str, Any],
        chain: tuple[str, ...],
        variables: list[tuple[_Call, str, object]],
        submodules: list[object],
    ) -> None:
        """Adds a global. Of one of the user's modules, only the attribute that follows is taken."""
        name, *rest = chain
        if name not in scope or name in ("__name__", "__builtins__"):
            return
        value = scope[name]
        if (
            isinstance(value, types.ModuleType)
            and is_own(value)
            and rest
            and rest[0] in vars(value)
        ):
            self._follow(vars(value), chain[1:], variables, submodules)
            value = self._empty_module(vars(value))
        else:
            self.variables.append((name, value))
            submodules += _submodules(value, rest)
        variables.append((self._empty_module(scope), name, value))

    def _attributes(self, kind: type) -> dict[str, object]:
        attributes = {
            name: value
            for name, value in vars(kind).items()
            if name not in _REMADE and not isinstance(value, types.MemberDescriptorType)
        }
        self.variables += [(f"{kind.__name__}.{k}", v) for k, v in attributes.items()]
        return attributes

    def _class(self, kind: type) -> Any:
        body = {
            key: vars(kind)[key] for key in ("__slots__", "__orig_bases__") if key in vars(kind)
        }
        arguments = _HOME, type(kind), kind.__name__, kind.__bases__, body
        return rebuild.new_class, arguments, self._attributes(kind), None, None, rebuild.fill_class

    def _enum(self, kind: Any) -> Any:
        members = kind.__members__
        own = {
            name: value
            for name, value in self._attributes(kind).items()
            if name not in members
            and name != "__new__"
            and (name.startswith("__") or not name.endswith("_"))
        }
        extras = {
            name: {key: value for key, value in vars(member).items() if not key.endswith("_")}
            for name, member in members.items()
        }
        values = {name: member.value for name, member in members.items()}
        arguments = _HOME, kind.__name__, kind.__bases__, values
        return rebuild.new_enum, arguments, (own, extras), None, None, rebuild.fill_enum


def _annotations(function: types.FunctionType) -> dict[str, str]:
    try:
        return {name: type_name(value) for name, value in function.__annotations__.items()}
    except NameError:  # From Python 3.14, they are evaluated only now.
        return {}


def _contents(cell: types.CellType) -> tuple[object, ...]:
    with contextlib.suppress(ValueError):
        return (cell.cell_contents,)
    return ()


def _submodules(module: object, attributes: list[str]) -> Iterator[object]:
    """Importing `scipy` alone would not give `scipy.stats`."""
    for name in attributes:
        module = getattr(module, name, None) if isinstance(module, types.ModuleType) else None
        if isinstance(module, types.ModuleType):
            yield module


def _generator(found: Any) -> Any:
    """A worker makes every generator draw from the player's stream, so its state is left behind."""
    makers: dict[type, Any] = {random.Random: random.Random, random.SystemRandom: type(found)}
    if numpy := sys.modules.get("numpy.random"):
        makers |= {numpy.Generator: numpy.default_rng, numpy.RandomState: numpy.RandomState}
    if type(found) in makers:
        return makers[type(found)], (0,)
    is_method = isinstance(found, (types.MethodType, types.BuiltinMethodType))
    if is_method and isinstance(found.__self__, tuple(makers)):
        return rebuild.late_method, (found.__self__, found.__name__)
    return None


def _descriptor(found: Any) -> Any:
    """The parts of classes and functions that pickle refuses, or would take by name."""
    kind = type(found)
    if kind is types.CellType:
        return rebuild.new_cell, (), _contents(found) or None, None, None, rebuild.fill_cell
    if kind in (staticmethod, classmethod):
        return kind, (found.__func__,)
    if kind is property:
        return kind, (found.fget, found.fset, found.fdel, found.__doc__)
    if kind is functools.cached_property:
        return rebuild.cached_property, (found.func, found.attrname)
    if kind is types.MappingProxyType:
        return rebuild.read_only, (dict(found),)
    if kind.__name__ == "_lru_cache_wrapper" and not is_importable(found):
        return rebuild.cached, (found.__wrapped__, found.cache_parameters())
    if kind is typing.TypeVar:
        return rebuild.type_variable, (found.__name__, found.__constraints__, found.__bound__)
    return None


def _library_object(found: Any) -> Any:
    """Objects of libraries whose usual pickles would be wrong in a worker, or would vary."""
    kind = type(found)
    if kind in _LOCKS:
        return getattr(threading, _LOCKS[kind]), ()
    if found is sys.stdout or found is sys.stderr:
        return getattr, (sys, "stderr")
    if kind is types.BuiltinFunctionType and found.__module__ == "posix":
        # A worker watches `os.urandom` and the like under those names.
        return getattr, (os, found.__name__)
    if kind.__module__ == "dataclasses":
        # That module knows its markers by their identity.
        module = sys.modules["dataclasses"]
        return next(((getattr, (module, k)) for k, v in vars(module).items() if v is found), None)
    if (kind.__module__, kind.__name__) == ("axelrod.strategy_transformers", "Decorator"):
        # Its own pickle adds to the arguments that it shares with the transformed strategy.
        return object.__new__, (kind,), vars(found)
    torch = sys.modules.get("torch")
    if torch and kind is torch.Tensor and not found.requires_grad:
        # A tensor's own pickle holds the address of its memory.
        with contextlib.suppress(TypeError):
            return torch.from_numpy, (found.numpy(),)
    return None
