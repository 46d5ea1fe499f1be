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
from typing import TYPE_CHECKING, Any

from tourney import _native, _outside
from tourney._code import file_of
from tourney._failure import Refusal
from tourney._named_files import SYSTEM_FOLDERS, named_files
from tourney._sources import Sources

if TYPE_CHECKING:
    from tourney._plugin import PluginCopy

LIST_VARIABLE = "TOURNEY_FILES_READ"
"""Names a file in which to list what is hashed, so that a notebook knows when workers are stale."""

_CHUNK = 1 << 24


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
        elif (
            path.startswith(SYSTEM_FOLDERS)
            or not self._sources.holds(path)
            or _read_for_traceback()
        ):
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
            files |= named_files(self._sources, modules, copy.folders())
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
