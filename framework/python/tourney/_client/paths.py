"""Finds the paths in a dict. They start at the working folder, and the dict is saved elsewhere."""

from __future__ import annotations

import os
import re
from typing import Any

PLAYER_LISTS = re.compile(r"players(\..+\.(in_turn|at_random))?")
"""The dotted keys whose items are entrants."""


def with_absolute_files(key: str, value: Any) -> Any:
    """Makes absolute every path in the value of a dotted key."""
    if isinstance(value, list):
        return [with_absolute_files(key, item) for item in value]
    if isinstance(value, dict):
        if "command" in value and PLAYER_LISTS.fullmatch(key):
            return value | {"folder": _absolute(value.get("folder", "."))}
        return {name: with_absolute_files(_inner(key, name), item) for name, item in value.items()}
    return _absolute(value) if isinstance(value, str) and _is_path(key, value) else value


def _absolute(path: object) -> object:
    return os.path.abspath(os.path.expanduser(path)) if isinstance(path, str) else path


def _inner(key: str, name: object) -> str:
    if key == "sweep":
        return str(name)
    if name == "each":
        return key
    return f"players.*.{name}" if PLAYER_LISTS.fullmatch(key) else f"{key}.{name}"


def _is_path(key: str, text: str) -> bool:
    """As `SpecRewriter::names_file` in spec/training/trained_spec.cpp decides for a champion."""
    if key in ("game", "suite", "suite.games"):
        return text.lower().endswith(".nfg")
    if key in ("evolve.graph", "society.graph"):
        return "." in text or "/" in text
    if key == "players.*.except":
        # Without a slash, it is a pattern for names.
        return "/" in text
    if ".params." in key or ".from.sweep." in key:
        return False
    if re.fullmatch(r"players\..+\.plugin", key):
        # A bare name, such as `basic`, may pick one of the plugins that are found anyway.
        return "/" in text or os.path.isfile(text)
    return bool(re.fullmatch(r"plugins(\..+)?|players\.(\*\.(files|data)|.+\.from(\.run)?)", key))
