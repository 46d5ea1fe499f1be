"""Shortens the import of Axelrod-Python, which each worker repeats, from seconds to a fraction."""

from __future__ import annotations

import builtins
import functools
import importlib
import sys
from collections.abc import Callable
from typing import Any

# Axelrod-Python plots and analyses with these. Hardly any player needs them.
_DEFERRED = {"dask", "matplotlib", "mpl_toolkits", "pandas", "scipy"}


class _Deferred:
    """A module or one of its members, which is imported when it is first called."""

    def __init__(self, find: Callable[[], Any]) -> None:
        self.__find = functools.cache(find)

    def __getattr__(self, name: str) -> _Deferred:
        if name.startswith("_"):
            raise AttributeError(name)
        return _Deferred(lambda: getattr(self.__find(), name))

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        return self.__find()(*arguments, **named)


def _remember_sources() -> None:
    """Axelrod-Python parses the same few source files thousands of times as it is imported, and
    again for each transformed player that it makes.
    """
    import inspect

    read = inspect.getsource

    @functools.cache
    def outcome(code: Callable[..., object]) -> str | OSError:
        try:
            return read(code)
        except OSError as error:
            return error

    def getsource(code: Callable[..., object]) -> str:
        source = outcome(getattr(code, "__func__", code))
        if isinstance(source, OSError):
            raise OSError(*source.args)
        return source

    vars(inspect)["getsource"] = getsource


def _import_player(execute: Callable[[], None]) -> None:
    """The library makes 30,000 players as it is imported, and reads a signature for each."""
    execute()
    player = sys.modules["axelrod.player"].Player
    bind = player.init_params.__func__
    defaults = functools.lru_cache(maxsize=1024)(bind)

    def init_params(kind: type, /, *arguments: Any, **named: Any) -> Any:
        return bind(kind, *arguments, **named) if arguments or named else defaults(kind).copy()

    player.init_params = classmethod(init_params)


def _import_classifier(execute: Callable[[], None]) -> None:
    """It reads a long YAML file, which libyaml does ten times as fast."""
    yaml = vars(importlib.import_module("yaml"))
    usual = yaml["FullLoader"]
    yaml["FullLoader"] = yaml.get("CFullLoader", usual)
    try:
        execute()
    finally:
        yaml["FullLoader"] = usual


def _import_library(execute: Callable[[], None]) -> None:
    import warnings

    _remember_sources()
    warnings.filterwarnings("ignore", "Human strategy|Initializing player with seed")
    usual = builtins.__import__

    def deferring(name: str, globals: Any = None, *rest: Any, **named: Any) -> Any:
        find = functools.partial(usual, name, globals, *rest, **named)
        importer = (globals or {}).get("__name__", "")
        if importer.startswith("axelrod.") and name.partition(".")[0] in _DEFERRED:
            return _Deferred(find)
        return find()

    vars(builtins)["__import__"] = deferring
    try:
        execute()
    finally:
        vars(builtins)["__import__"] = usual


IMPORT_HOOKS = {
    "axelrod": _import_library,
    "axelrod.classifier": _import_classifier,
    "axelrod.player": _import_player,
}
