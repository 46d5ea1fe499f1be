"""The source files of a .py plugin, and how to tell them from those of installed libraries."""

from __future__ import annotations

import functools
import os
import sys
from types import CodeType

_STANDARD = os.path.dirname(os.path.realpath(os.__file__))
_PACKAGE = os.path.dirname(os.path.realpath(__file__))


@functools.cache
def starting_path() -> list[str]:
    return list(sys.path)


@functools.cache
def _library_folders() -> tuple[str, ...]:
    """The part of the path at the start that holds installed packages."""

    def holds_packages(folder: str) -> bool:
        return os.path.isdir(folder) and any(n.endswith(".dist-info") for n in os.listdir(folder))

    folders = [f for f in starting_path() if _is_installed(f) or holds_packages(f)]
    return tuple(os.path.realpath(f) + os.sep for f in [_STANDARD, _PACKAGE, *folders])


def _is_installed(path: str) -> bool:
    parts = path.split(os.sep)
    return "site-packages" in parts or "dist-packages" in parts or path.startswith(_STANDARD)


@functools.cache
def in_library(path: str) -> bool:
    """Whether a file or folder belongs to Python or to an installed package."""
    real = os.path.realpath(path)
    return _is_installed(real) or (real + os.sep).startswith(_library_folders())


class Sources:
    """A plugin's modules, each read and compiled once."""

    def __init__(self, file: str, copy: str, entry: bytes) -> None:
        """What `python_snapshot` in plugin/python_snapshot.hpp made of the file is in the file
        `copy`, or for a contest's entry in `entry`. A provided id has neither.
        """
        self.file = file
        self.entry = bool(entry)
        """Whether it is a contest's entry, whose folder also holds its rivals."""
        frozen = entry
        if copy and not entry:
            with open(copy, "rb") as stream:
                frozen = stream.read()
        self.folder = os.path.dirname(file)
        self.texts: dict[str, bytes] = {}
        while frozen:
            path, size, rest = frozen.split(b"\0", 2)
            self.texts[os.path.join(self.folder, os.fsdecode(path))] = rest[: int(size)]
            frozen = rest[int(size) :]
        self.frozen = frozenset(self.texts)
        """The files that the host copied and hashed. `texts` also gains those read later."""
        self._codes: dict[str, CodeType] = {}

    def has(self, path: str) -> bool:
        return path in self.texts or os.path.isfile(path)

    def text(self, path: str) -> bytes:
        if path not in self.texts:
            with open(path, "rb") as file:
                self.texts[path] = file.read()
        return self.texts[path]

    def code(self, path: str) -> CodeType:
        if path not in self._codes:
            self._codes[path] = compile(self.text(path), path, "exec", dont_inherit=True)
        return self._codes[path]

    def holds(self, path: str) -> bool:
        """Whether a file is the plugin's, and not a library's. A plugin may itself be installed."""
        inside = path.startswith(self.folder + os.sep)
        return path in self.frozen or not in_library(path) or (inside and in_library(self.folder))
