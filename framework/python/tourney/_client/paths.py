"""Finds the paths in a dict. They start at the working folder, and the dict is saved elsewhere."""

from __future__ import annotations

import os
import re


def _absolute(files: object) -> object:
    if isinstance(files, list):
        return [_absolute(file) for file in files]
    if isinstance(files, dict):
        return {key: _absolute(file) for key, file in files.items()}
    return os.path.abspath(os.path.expanduser(files)) if isinstance(files, str) else files


def with_absolute_files(key: str, value: object) -> object:
    """Makes absolute the games, plugins, entries and `from` folders in a dotted key's value."""
    if key == "plugins":
        return _absolute(value)
    if key == "sweep" and isinstance(value, dict):
        return {name: with_absolute_files(name, values) for name, values in value.items()}
    if key == "suite" and isinstance(value, dict) and "games" in value:
        return value | {"games": with_absolute_files("suite.games", value["games"])}
    if isinstance(value, list):
        return [with_absolute_files(key, item) for item in value]
    if isinstance(value, dict) and re.fullmatch(r"players(\..+\.(in_turn|at_random))?", key):
        if "command" in value:
            return value | {"folder": _absolute(value.get("folder", "."))}
        return {name: with_absolute_files(f"players.*.{name}", value[name]) for name in value}
    is_from = re.fullmatch(r"players\..+\.from(\.run)?", key)
    if isinstance(value, dict) and is_from and "run" in value:
        return value | {"run": _absolute(value["run"])}
    if not isinstance(value, str):
        return value
    # A bare name, such as `basic`, may pick one of the plugins that are found anyway.
    is_plugin = re.fullmatch(r"players\..+\.plugin", key) and (
        "/" in value or os.path.isfile(value)
    )
    is_game = key in ("game", "suite", "suite.games") and value.lower().endswith(".nfg")
    # Without a slash, an exception is a pattern for names.
    is_entry = key in ("players.*.files", "players.*.data") or (
        key == "players.*.except" and "/" in value
    )
    return _absolute(value) if is_plugin or is_game or is_from or is_entry else value
