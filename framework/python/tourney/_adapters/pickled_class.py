"""Rebuilds, in a worker, a class that `_client/classes` pickled from a notebook or a script.

All that is rebuilt belongs to the plugin's module, so the guards treat it as the plugin's own.
Saved plugins call these functions by name, so keep their names and arguments.
"""

from __future__ import annotations

import abc
import binascii
import copy
import functools
import importlib
import io
import linecache
import marshal
import pickle
import sys
import types
from collections.abc import Callable, Sequence
from typing import Any

from tourney._failure import Refusal

HOME = "home"
"""The persistent id that stands for the variables of the plugin's module."""

Variables = dict[str, Any]


def restore(
    home: Variables, python: str, folders: list[str], sources: dict[str, list[str]], data: str
) -> Any:
    """The pickled class. `folders` are further places of the modules that it imports, and
    `sources` are the lines to show in tracebacks.
    """
    if python != sys.implementation.cache_tag:
        raise Refusal(
            f"it holds a class that {python} compiled, and {sys.executable} is "
            f"{sys.implementation.cache_tag}. Set TOURNEY_PYTHON to the interpreter that made it"
        )
    sys.path.extend(folders)
    for name, lines in sources.items():
        linecache.cache[name] = (0, None, [line + "\n" for line in lines], name)
    home["_classes"] = types.SimpleNamespace()

    class Unpickler(pickle.Unpickler):
        def persistent_load(self, pid: object) -> object:
            return home if pid == HOME else pid

    return Unpickler(io.BytesIO(binascii.a2b_base64(data))).load()


def library(name: str) -> types.ModuleType:
    return importlib.import_module(name)


def new_module(home: Variables) -> types.ModuleType:
    module = types.ModuleType(home["__name__"])
    vars(module).update(__file__=home["__file__"], __builtins__=home["__builtins__"])
    return module


def new_code(marshalled: bytes, constants: tuple[object, ...]) -> Any:
    return marshal.loads(marshalled).replace(co_consts=constants)


def new_function(home: Variables, code: Any, module: Any, closure: Any) -> types.FunctionType:
    function = types.FunctionType(code, vars(module), closure=closure)
    function.__module__ = home["__name__"]
    return function


def fill_function(function: Any, state: tuple[Any, ...]) -> None:
    attributes, variables, _submodules = state
    for name, value in attributes.items():
        setattr(function, name, value)
    for module, name, value in variables:
        vars(module)[name] = value


def new_class(home: Variables, meta: Any, name: str, bases: Any, body: Variables) -> Any:
    """An empty class. Its metaclass is not asked, since what that did is among the attributes."""
    maker: Any = abc.ABCMeta if issubclass(meta, abc.ABCMeta) else type
    return _registered(home, maker.__new__(meta, name, bases, body))


def new_enum(home: Variables, name: str, bases: Any, values: Variables) -> Any:
    def fill(body: Variables) -> None:
        for member, value in values.items():
            body[member] = value

    return _registered(home, types.new_class(name, bases, exec_body=fill))


def _registered(home: Variables, kind: Any) -> Any:
    """Lets a class be found by its name, as saving a learner needs, without its being offered."""
    known: Variables = home["_classes"].__dict__
    name = kind.__name__ + (f"_{len(known)}" if kind.__name__ in known else "")
    known[name] = kind
    kind.__module__, kind.__qualname__ = home["__name__"], f"_classes.{name}"
    return kind


def fill_class(kind: type, attributes: Variables) -> None:
    for name, value in attributes.items():
        type.__setattr__(kind, name, value)


def fill_enum(kind: Any, state: tuple[Variables, dict[str, Variables]]) -> None:
    attributes, members = state
    fill_class(kind, attributes)
    for name, variables in members.items():
        kind[name].__dict__.update(variables)


def new_cell() -> types.CellType:
    return types.CellType()


def fill_cell(cell: types.CellType, state: tuple[object]) -> None:
    (cell.cell_contents,) = state


def fill_module(module: types.ModuleType, variables: Variables) -> None:
    vars(module).update(variables)


def same(value: object) -> object:
    return value


def read_only(mapping: dict[Any, Any]) -> object:
    return types.MappingProxyType(mapping)


def cached(function: Callable[..., object], options: Variables) -> object:
    return functools.lru_cache(**options)(function)


def cached_property(function: Callable[[Any], object], name: str) -> object:
    made = functools.cached_property(function)
    made.attrname = name
    return made


def type_variable(name: str, constraints: Sequence[object], bound: object) -> object:
    import typing

    return vars(typing)["TypeVar"](name, *constraints, bound=bound)


def late_method(owner: object, name: str) -> Callable[..., object]:
    """A method that is looked up at each call, since adopting a generator changes its class."""
    return lambda *arguments, **named: getattr(owner, name)(*arguments, **named)


def subclass(kind: Any) -> Any:
    return type(kind)(kind.__name__, (kind,), {"__doc__": kind.__doc__})


def preset(kind: Any, arguments: Variables) -> Any:
    """A class that makes the Axelrod player `kind` with these arguments, and takes none itself."""

    def make(cls: type) -> object:
        return kind(**copy.deepcopy(arguments))

    meta = type("Preset", (type(kind),), {"__call__": make})
    return meta(kind.__name__, (kind,), {"__init__": lambda self: None, "__doc__": kind.__doc__})
