"""Imports a .py plugin and its own modules, apart from every other import.

Each import of a plugin has its own `sys.path`, and its modules are in `sys.modules` only while its
code runs. Two plugins may therefore each have a `helpers.py`, however they import it, and one
plugin may be imported twice. Installed libraries are imported once, and shared.
"""

from __future__ import annotations

import builtins
import contextlib
import functools
import importlib.util
import io
import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

from tourney import _generators, _native, _outside
from tourney._code import file_of
from tourney._sources import Sources, in_library, starting_path

# A plugin called random.py still gets the real module when it imports that name.
_RESERVED = frozenset(sys.modules) | {"axelrod", "numpy"}
# A plugin's module with the same name as a library is imported under this prefix, so that other
# libraries still get the real one.
_PREFIX = "_tourney_own_"

Hook = Callable[[Callable[[], None]], None]


class Importer:
    """One import of a plugin."""

    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self.modules: dict[str, ModuleType] = {}
        # What `_native.enter` takes: the path, the modules and this.
        path = [*starting_path(), *([] if sources.entry else [sources.folder])]
        self.scope: list[Any] = [path, self.modules, self]
        self.builtins = {**vars(builtins), "__import__": self._import}
        self._renamed: dict[str, bool] = {}
        self._modules_seen = 0

    def import_plugin(self) -> ModuleType:
        _native.enter(self.scope)
        # A dot would be read as a folder.
        stem = os.path.basename(self.sources.file).removesuffix(".py")
        plain = "." not in stem and stem not in _RESERVED and not _library_has(stem)
        name = stem if plain else _PREFIX + stem.replace(".", "_")
        spec = self._spec_of_file(name, self.sources.file)
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        with _process_kept() if self.sources.entry else contextlib.nullcontext():
            self.execute(module, self.sources.file)
        self.claim_modules()
        return module

    def execute(self, module: ModuleType, path: str) -> None:
        """Runs one of the plugin's modules."""
        vars(module)["__builtins__"] = self.builtins
        self.modules[module.__name__] = module
        exec(self.sources.code(path), vars(module))

    def claim_modules(self) -> bool:
        """Brings `modules` up to date. True if the plugin itself put one in `sys.modules`."""
        if len(sys.modules) == self._modules_seen:
            return False
        self._modules_seen = len(sys.modules)
        for name in self.modules.keys() - sys.modules.keys():
            del self.modules[name]
        inserted = False
        for name in sorted(sys.modules.keys() - _shared):
            module = sys.modules[name]
            if self.modules.get(name) is module:
                continue
            if self.owns(module):
                self.modules[name] = module
                inserted |= file_of(module).endswith(".py")
            else:
                _shared.add(name)
        return inserted

    def owns(self, module: object) -> bool:
        variables = getattr(module, "__dict__", {})
        name = variables.get("__name__", "")
        top = name.partition(".")[0]
        if (top in _shared or top in _RESERVED) and sys.modules.get(name) is module:
            return False
        places = [variables["__file__"]] if variables.get("__file__") else variables.get("__path__")
        return any(isinstance(place, str) and self.sources.holds(place) for place in places or ())

    def folders(self) -> list[str]:
        """The folders searched for its own modules: those that it put at the front of `sys.path`,
        its own folder, and the rest of `sys.path` without the libraries' folders.
        """
        places = [os.path.abspath(place) for place in sys.path]
        first = next((i for i, place in enumerate(sys.path) if place in starting_path()), 0)
        front, back = (
            [p for p in ps if not in_library(p)] for ps in (places[:first], places[first:])
        )
        return [*front, self.sources.folder, *back]

    def find(self, name: str, path: Sequence[str] | None) -> ModuleSpec | None:
        """The spec of one of its own modules."""
        top, _, rest = name.partition(".")
        if rest and not self.owns(sys.modules.get(top)):
            return None
        if not rest and (top in _RESERVED or _library_has(top)):
            return None
        return self._search(name, path or self.folders())

    def _search(self, name: str, folders: Sequence[str]) -> ModuleSpec | None:
        stem = name.rpartition(".")[2].removeprefix(_PREFIX)
        portions: list[str] = []
        for folder in folders:
            # Beside an entry, only the helpers in its snapshot count: neither a rival nor itself.
            shared = self.sources.entry and folder == self.sources.folder
            helpers = self.sources.frozen - {self.sources.file}
            for file in (f"{folder}/{stem}/__init__.py", f"{folder}/{stem}.py"):
                if file in helpers if shared else self.sources.has(file):
                    return self._spec_of_file(name, file)
            if shared:
                has_package = any(file.startswith(f"{folder}/{stem}/") for file in helpers)
                portions += [f"{folder}/{stem}"] if has_package else []
                continue
            spec = PathFinder.find_spec(stem, [folder])
            if spec is not None and spec.origin is not None:
                return importlib.util.spec_from_file_location(name, spec.origin)
            portions += [f"{folder}/{stem}"] if spec is not None else []
        if not portions:
            return None
        package = ModuleSpec(name, None, is_package=True)
        package.submodule_search_locations = portions
        return package

    def _spec_of_file(self, name: str, file: str) -> ModuleSpec:
        spec = importlib.util.spec_from_file_location(name, file, loader=_Loader(name, file))
        assert spec is not None
        return spec

    def own_name(self, name: str) -> str:
        """The name under which to do an absolute import. The plugin's module wins over a library of
        the same name, unless it is a folder without `__init__.py`.
        """
        top = name.partition(".")[0]
        if top not in self._renamed:
            spec = (
                None
                if top in _RESERVED or not _library_has(top)
                else self._search(top, self.folders())
            )
            self._renamed[top] = spec is not None and spec.origin is not None
        return _PREFIX + name if self._renamed[top] else name

    def _import(
        self,
        name: str,
        globals: Mapping[str, object] | None = None,
        locals: Mapping[str, object] | None = None,
        fromlist: Sequence[str] = (),
        level: int = 0,
    ) -> ModuleType:
        name = name if level > 0 else self.own_name(name)
        return builtins.__import__(name, globals, locals, fromlist, level)


@contextlib.contextmanager
def _process_kept() -> Iterator[None]:
    """Undoes what a script's first lines often do to the whole process, which the other entries
    share: a change of folder, or of the standard streams.
    """
    folder = os.getcwd()
    _renew_streams()
    try:
        yield
    finally:
        os.chdir(folder)
        _renew_streams()


def _renew_streams() -> None:
    def output(number: int) -> io.TextIOWrapper:
        file = io.FileIO(number, "w", closefd=False)
        return io.TextIOWrapper(file, "utf-8", "backslashreplace", write_through=True)

    sys.stdin = io.TextIOWrapper(io.BytesIO())
    sys.stdout, sys.stderr = output(1), output(2)


# The names in `sys.modules` that are known to be libraries'.
_shared: set[str] = set(sys.modules)


@functools.cache
def _library_has(name: str) -> bool:
    """Whether an installed module has this name. A mere folder does not count."""
    if name in sys.builtin_module_names:
        return True
    spec = PathFinder.find_spec(name, [place for place in starting_path() if in_library(place)])
    return spec is not None and spec.origin is not None


class _Loader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        _native.active_importer().execute(module, self.path)


class Finder:
    """Finds the modules of the running plugin, and imports libraries so that their draws and file
    reads do not count against the current match.
    """

    def __init__(self, hooks: Mapping[str, Hook]) -> None:
        """`hooks` wrap the imports of some modules. Each calls the function that it is given."""
        self.hooks = hooks

    def install(self) -> None:
        starting_path()
        sys.meta_path.insert(0, self)
        import_module = importlib.import_module

        def import_own_module(name: str, package: str | None = None) -> ModuleType:
            importer = _native.active_importer()
            if importer and sys._getframe(1).f_builtins is importer.builtins and name[:1] != ".":
                name = importer.own_name(name)
            return import_module(name, package)

        vars(importlib)["import_module"] = import_own_module

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        importer = _native.active_importer()
        own: ModuleSpec | None = importer.find(name, path) if importer else None
        if own is not None and (own.origin is not None or path is not None):
            return own
        if _outside.library_imports and name not in self.hooks and own is None:
            return None
        others = (f for f in sys.meta_path if f is not self and hasattr(f, "find_spec"))
        spec = next(filter(None, (finder.find_spec(name, path) for finder in others)), None)
        if spec is None or (own is not None and spec.origin is None):
            return own
        if isinstance(spec.loader, SourceFileLoader):
            execute = spec.loader.exec_module
            hook = self.hooks.get(name, lambda run: run())
            vars(spec.loader)["exec_module"] = lambda module: _import_library(
                lambda: hook(lambda: execute(module))
            )
        return spec


def _import_library(execute: Callable[[], None]) -> None:
    _outside.library_imports += 1
    try:
        with _generators.importing_library():
            _native.outside_match(execute)
    finally:
        _outside.library_imports -= 1
