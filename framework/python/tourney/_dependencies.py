"""Finds what a plugin's play may depend on besides its own text, without running it.

The host reuses an earlier run's matches only for a plugin that can read nothing from outside: it
imports only modules that compute, and names none of the functions through which those read.
"""

from __future__ import annotations

import ast
import functools
import os
import sys
from collections.abc import Iterator
from importlib.machinery import PathFinder

from tourney._sources import Sources, in_library


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_PURE_MODULES = _words(
    """__future__ abc array bisect cmath collections contextlib copy dataclasses decimal enum
    fractions functools hashlib heapq itertools json math numbers operator pprint random re
    statistics string struct textwrap tourney types typing warnings"""
)
# Each with the libraries on which its results depend.
_PURE_LIBRARIES = {
    "axelrod": ("axelrod", "numpy", "scipy"),
    "numpy": ("numpy",),
    "scipy": ("numpy", "scipy"),
}
_PROVIDED_LIBRARIES = {"axelrod": _PURE_LIBRARIES["axelrod"], "openspiel": ("pyspiel",)}
_READING_BUILTINS = _words("__builtins__ __import__ eval exec input open")
# The members of pure modules that read a file or the environment, or lead to a module that does.
_READING_MEMBERS = _words(
    """DataSource __builtins__ __globals__ __import__ _os _sys ctypeslib datasets datetime64 environ
    f2py file_digest fromfile fromregex genfromtxt getenv io load load_data_ load_npz loadtxt memmap
    open open_memmap os sys"""
)


def dependencies(name: str, copy: str, entry: bytes) -> tuple[str, str]:
    """The members of the host's `Dependencies`. The arguments are those of `Sources`."""
    sources = Sources(name, copy, entry)
    modules: set[str] = set()
    for text in sources.texts.values():
        try:
            nodes = list(_nodes_that_run(ast.parse(text)))
        except (SyntaxError, ValueError, RecursionError):
            return "", "a module beside it cannot be parsed"
        if reading := min(_reading_names(nodes), default=None):
            return "", f"it uses {reading}"
        modules |= _imported(nodes)
    modules -= _PURE_MODULES | _own_modules(sources)
    if unknown := min(modules - _PURE_LIBRARIES.keys(), default=None):
        return "", f"it imports {unknown}"
    libraries = {library for module in modules for library in _PURE_LIBRARIES[module]}
    if not sources.texts:
        libraries = {*_PROVIDED_LIBRARIES[name.partition(":")[0].lower()]}
    stamps = [_bridge_stamp()]
    for library in sorted(libraries):
        if (stamp := _library_stamp(library)) is None:
            return "", f"its {library} is no installed package"
        stamps.append(stamp)
    return "\n".join(stamps), ""


def _nodes_that_run(node: ast.AST) -> Iterator[ast.AST]:
    """All but those under `if __name__ == "__main__":`."""
    yield node
    children = ast.iter_child_nodes(node)
    if isinstance(node, ast.If) and ast.dump(node.test) == _main_test():
        children = iter(node.orelse)
    for child in children:
        yield from _nodes_that_run(child)


@functools.cache
def _main_test() -> str:
    return ast.dump(ast.parse("__name__ == '__main__'", mode="eval").body)


def _reading_names(nodes: list[ast.AST]) -> set[str]:
    builtins, members = set(), set()
    for node in nodes:
        if isinstance(node, ast.Name):
            builtins.add(node.id)
        elif isinstance(node, ast.Attribute):
            members.add(node.attr)
        elif isinstance(node, ast.Import):
            members |= {part for alias in node.names for part in alias.name.split(".")[1:]}
        elif isinstance(node, ast.ImportFrom):
            members |= {*(node.module or "").split(".")[1:], *(alias.name for alias in node.names)}
    if "*" in members:
        members |= builtins
    return builtins & _READING_BUILTINS | members & _READING_MEMBERS


def _imported(nodes: list[ast.AST]) -> set[str]:
    """The top-level names of the absolute imports."""
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [n.module or "" for n in nodes if isinstance(n, ast.ImportFrom) and n.level == 0]
    return {name.partition(".")[0] for name in names}


def _own_modules(sources: Sources) -> set[str]:
    """The modules and packages of the snapshot, unless an import may find a library instead."""
    tops = {os.path.relpath(path, sources.folder).split(os.sep)[0] for path in sources.texts}
    names = {top.removesuffix(".py") for top in tops} - {*sys.builtin_module_names}
    libraries = [place for place in sys.path if in_library(place)]
    return {name for name in names if PathFinder.find_spec(name, libraries) is None}


def _stamp(file: str) -> str:
    status = os.stat(file)
    return f"{file} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def _folder_stamp(folder: str) -> str:
    files = []
    for parent, inner, names in os.walk(folder):
        inner[:] = [name for name in inner if name != "__pycache__"]
        files += [os.path.join(parent, name) for name in names]
    return "\n".join(map(_stamp, sorted(files)))


@functools.cache
def _bridge_stamp() -> str:
    return sys.version + _folder_stamp(os.path.dirname(__file__))


@functools.cache
def _library_stamp(name: str) -> str | None:
    """Changes when the library is installed again. None unless it is an installed package."""
    spec = PathFinder.find_spec(name, sys.path)
    if spec is None or spec.origin is None or not in_library(spec.origin):
        return None
    # Axelrod-Python's users edit its strategies in place.
    return _folder_stamp(os.path.dirname(spec.origin)) if name == "axelrod" else _stamp(spec.origin)
