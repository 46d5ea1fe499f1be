"""Finds and hashes the data files that a plugin reads, which are part of the plugin's hash.

The hash is needed before any play, so it covers the files that the import read and those that the
plugin's source names. Reading any other file in play raises a Refusal, since a resumed run could
otherwise mix the results of two versions of that file.
"""

from __future__ import annotations

import contextlib
import os
import re
import sys
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from tourney import _native, _outside
from tourney._code import file_of, names_in, strings_in
from tourney._failure import Refusal
from tourney._importer import Sources, in_library

if TYPE_CHECKING:
    from tourney._plugin import PluginCopy

LIST_VARIABLE = "TOURNEY_FILES_READ"
"""Names a file in which to list what is hashed, so that a notebook knows when workers are stale."""

_READS = re.compile(r"(?i)open|read|load|file|import|connect|path|fromtxt")
_WRITES = re.compile(r"(?i)write|save|^to_|^dump|basicConfig|FileHandler|touch|mkdir|makedirs")
_WRITE_MODE = re.compile(r"[wax][bt+]*")
_PLACEHOLDER = r"\{[^{}]*\}|%[-\d.]*[sdf]"
_SYSTEM = (
    "/dev/",
    "/etc/",
    "/proc/",
    "/sys/",
    "/usr/lib/",
    f"{sys.base_prefix}/share/",
    "/usr/share/",
)
_CHUNK = 1 << 24
# A folder with more files than this is not hashed, even if the plugin names it.
_MOST_FILES = 2000


class DataFiles:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._read: set[str] = set()
        self._written: set[str] = set()
        self._hashed: dict[str, tuple[int, int] | None] | None = None
        """Each hashed file's size and mtime, or None for one that `allow` added. Unset until
        hashed.
        """
        self._started = time.time_ns()
        self.digest = ""
        """The hash, or empty without data files. It does not depend on the plugin's folder."""

    def opened(self, path: str, flags: int) -> None:
        """Called by the audit hook for each file that is opened while the plugin runs."""
        path = os.path.abspath(path)
        # Python reads a module's compiled form in place of its text.
        path = re.sub(r"__pycache__/([^/]*)\.[^./]*\.pyc$", r"\1.py", path)
        if flags & (os.O_WRONLY | os.O_TRUNC | os.O_EXCL):
            self._written.add(path)
        elif path.startswith(_SYSTEM) or not self._sources.holds(path) or _read_for_traceback():
            return
        elif self._hashed is None:
            self._read.add(path)
        elif not path.startswith(os.path.expanduser("~/.")):  # Libraries' settings and caches.
            self.check(path)

    def check(self, path: str) -> None:
        """Raises a Refusal unless the hash covers a file that is read in play, as it is now."""
        assert self._hashed is not None
        if path in self._sources.frozen or not os.path.isfile(path):
            return
        real = os.path.realpath(path)
        if path in self._written or (
            real not in self._hashed and _size_and_mtime(real)[1] >= self._started
        ):
            # The file was written during this run, so it may carry data from other matches.
            _outside.note(_outside.Source.CHANNEL)
        elif real not in self._hashed:
            raise Refusal(
                f"it read {path} in play, but nothing in its text names that file, so tourney "
                "would miss a change to it. Read the file at import, or write its name in the "
                f"plugin, as in DATA = {os.path.relpath(path, self._sources.folder)!r}"
            )
        elif self._hashed[real] not in (None, _size_and_mtime(real)):
            raise Refusal(f"{path} changed while the plugin was playing; run the command again")

    def allow(self, value: str) -> None:
        """Lets play read a file that a parameter names. The host hashes those with the spec."""
        for folder in ("", self._sources.folder):
            if self._hashed is not None and "\0" not in value:
                self._hashed.setdefault(os.path.realpath(os.path.join(folder, value)), None)

    def compute_hash(self, copy: PluginCopy) -> None:
        """Works out the hash, after the first import."""
        files = {*self._read, *map(file_of, copy.modules.values())}
        modules: set[str] = set()
        # Repeats until no new module is found, since each module may name further files.
        while more := {f for f in files | self._sources.frozen if f.endswith(".py")} - modules:
            modules |= more
            files |= _named_files(self._sources, modules, copy.folders())
        files = {f for f in files - self._written - self._sources.frozen if os.path.isfile(f)}
        lines = sorted(f"{os.path.basename(file)} {_digest_of(file)}" for file in files)
        self._hashed = {os.path.realpath(file): _size_and_mtime(file) for file in files}
        self.digest = _native.digest(os.fsencode("\n".join(lines))) if lines else ""
        if listing := os.environ.get(LIST_VARIABLE):
            # Under `isolate` the file is out of reach, and the workers are not kept anyway.
            with contextlib.suppress(OSError), open(listing, "ab") as stream:
                stream.write(b"".join(os.fsencode(f) + b"\0" for f in files | self._sources.frozen))


def _read_for_traceback() -> bool:
    frame: Any = sys._getframe()
    while frame is not None and frame.f_globals.get("__name__") != "linecache":
        frame = frame.f_back
    return frame is not None


def _size_and_mtime(file: str) -> tuple[int, int]:
    status = os.stat(file)
    return status.st_size, status.st_mtime_ns


def _digest_of(file: str) -> str:
    try:
        with open(file, "rb") as stream:
            return "".join(map(_native.digest, iter(lambda: stream.read(_CHUNK), b"")))
    except OSError:
        return ""


def _named_files(sources: Sources, modules: set[str], folders: list[str]) -> set[str]:
    """The files that the imports and the strings of some modules could mean."""
    codes = {}
    for module in modules:
        try:
            codes[module] = sources.code(module)
        except (OSError, SyntaxError, ValueError):
            continue  # It is reported if it is ever imported.
    names = frozenset().union(*map(names_in, codes.values()))
    # Imported modules in the plugin's own folder are frozen, and so hashed, by the host.
    found = {
        file
        for folder in folders
        if folder != sources.folder
        for file in _modules_in(folder, names)
    }
    if not any(map(_READS.search, names)):
        return found
    texts = {text for code in codes.values() for text in strings_in(code)}
    texts -= {text for module in codes for text in _outputs_named(sources.text(module))}
    places = {*folders, *map(os.path.dirname, codes)}
    if "__file__" not in names:
        places.add(os.getcwd())
    return found | _files_named(texts, places, names)


def _modules_in(folder: str, names: frozenset[str]) -> Iterator[str]:
    for entry in _listing(folder):
        if entry.removesuffix(".py") in names:
            path = os.path.join(folder, entry)
            yield from (
                file for file in _files_under(path) if file.endswith(".py") and not in_library(file)
            )


def _files_named(texts: set[str], places: set[str], names: frozenset[str]) -> set[str]:
    """The files that strings may mean: each as a path, module, path component, glob or suffix."""
    from fnmatch import translate

    steps = {step for text in texts for step in text.split("/") if step.strip(".")}
    exact = steps | {step.partition(".")[0] + ".py" for step in steps}
    exact |= {step.partition(".")[0] for step in steps}
    globs = [re.sub(_PLACEHOLDER, "*", step) for step in steps if re.search(r"[*{%]", step)]
    globs += [f"*{step}" for step in steps if re.fullmatch(r"([-_]\w*)?(\.[A-Za-z]\w*)+", step)]
    patterns = [translate(glob) for glob in globs if re.search(r"\w", glob)]
    pattern = re.compile("|".join(patterns) or "(?!)")

    found = set()
    if ".." in texts or "parents" in names or "pardir" in names:
        places = places | {os.path.dirname(place) for place in places}
    for text in texts:
        if "/" in text or "." in text:
            for place in (*places, os.getcwd()):
                path = os.path.normpath(os.path.join(place, os.path.expanduser(text)))
                if os.path.isfile(path):
                    found.add(path)
                elif text.startswith(("/", "~", "../")) and text.strip("/~."):
                    places = places | {path if os.path.isdir(path) else os.path.dirname(path)}
    for place in places:
        for entry in _listing(place):
            path = os.path.join(place, entry)
            if entry in exact or (pattern.match(entry) and os.path.isfile(path)):
                found.update(_files_under(path))
    return {file for file in found if not file.startswith(_SYSTEM) and not in_library(file)}


def _listing(folder: str) -> list[str]:
    try:
        return os.listdir(folder)
    except OSError:
        return []


def _files_under(path: str) -> list[str]:
    """A file, or a folder's files without caches, environments and tourney's results."""
    if os.path.isfile(path):
        return [path]
    found = []
    for folder, inner, files in os.walk(path):
        if _is_output(folder, files) or "pyvenv.cfg" in files:
            inner.clear()
            continue
        inner[:] = [name for name in inner if name != "__pycache__" and name[0] != "."]
        found += [os.path.join(folder, name) for name in files if name[0] != "."]
        if len(found) > _MOST_FILES:
            return []
    return found


def _is_output(folder: str, files: list[str]) -> bool:
    finished = "manifest.json" in files and "report.html" in files
    under_way = any(name.startswith(("journal", "shard-")) for name in files)
    return finished or under_way or folder.endswith("/results/runs")


def _outputs_named(source: bytes) -> set[str]:
    """The strings that name only what a module writes. A log must not change the hash."""
    if not re.search(rb"""(?i)["'][wax][bt+]*["']|write|save|\.to_|logging""", source):
        return set()
    import ast

    nodes = list(ast.walk(ast.parse(source)))
    values = {
        ast.unparse(target): node.value
        for node in nodes
        if isinstance(node, (ast.Assign, ast.AnnAssign)) and node.value is not None
        for target in (node.targets if isinstance(node, ast.Assign) else [node.target])
    }

    def strings(node: ast.AST, depth: int = 3) -> set[str]:
        found = set()
        for inner in ast.walk(node):
            if isinstance(inner, ast.Constant) and isinstance(inner.value, str):
                found.add(inner.value)
            elif depth and isinstance(inner, (ast.Name, ast.Attribute)):
                value = values.get(ast.unparse(inner))
                found |= strings(value, depth - 1) if value else set()
        return found

    written: set[str] = set()
    read: set[str] = set()
    for call in (node for node in nodes if isinstance(node, ast.Call)):
        name = getattr(call.func, "attr", None) or getattr(call.func, "id", "")
        given = strings(call)
        if _WRITES.search(name) or (name == "open" and any(map(_WRITE_MODE.fullmatch, given))):
            written |= given
        elif re.search(r"open|read|load|fromfile|fromtxt|glob|iterdir|listdir", name):
            read |= given
    return written - read
