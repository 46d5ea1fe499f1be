"""Turns what a call was given into files and flags for the program."""

from __future__ import annotations

import functools
import hashlib
import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Union

from tourney._client.errors import SpecError
from tourney._client.folders import cached_folder, write_whole
from tourney._client.paths import PLAYER_LISTS, with_absolute_files
from tourney._client.players import CLASS_FOLDER, Players, is_player
from tourney._strategy import Strategy

AnyPath = Union[str, "os.PathLike[str]"]
Spec = Union[AnyPath, Mapping[str, Any]]
Overrides = Mapping[str, Any]
Player = Union[str, type, Mapping[str, Any], Any]
"""An id, a class, an item of `players` as a dict, or an instance of `axelrod.Player`."""


class Prepared:
    """A spec and its overrides as plain values, with a plugin for each class in them."""

    def __init__(self, spec: Spec, overrides: Overrides | None = None) -> None:
        """Takes each class as it is now. Raises SpecError for a value that no spec can hold."""
        self.file = None if isinstance(spec, Mapping) else Path(spec)
        keys = as_json(spec) if self.file is None else {}
        settings = as_json(overrides or {})
        if self.file is None:
            keys, settings = (
                {key: with_absolute_files(key, value) for key, value in given.items()}
                for given in (keys, settings)
            )
        self.players = Players(_texts_entered([keys, settings]))
        # Other keys may name the players, so those come first.
        self.keys, self.settings = (self._entered(given) for given in (keys, settings))
        self.keys, self.settings = self._named(self.keys), self._named(self.settings)

    @functools.cached_property
    def text(self) -> bytes:
        return json.dumps(self.keys, ensure_ascii=False, indent=2).encode() + b"\n"

    @property
    def name(self) -> str:
        """What the program will call the spec."""
        return self.file.stem if self.file else f"spec-{hashlib.sha256(self.text).hexdigest()[:12]}"

    def folder(self, out: AnyPath | None, *words: str) -> Path:
        """Where the command of these words writes: in `out`, or else in the user's cache."""
        if out is not None:
            return Path(out).absolute()
        return cached_folder(self.name, self.file, self.settings, words)

    def name_of(self, player: Player) -> str:
        """The name of an entrant that is given by its name, or as an object in `players`."""
        return player if isinstance(player, str) else self.players.name_of(player)

    def write(self, folder: Path) -> tuple[Path, list[str]]:
        """Saves the plugins and a dict in `folder`. Returns the spec's file and `--set` flags."""
        flags = [f"--set={text}" for text in self.write_plugins(folder)]
        if self.file is not None:
            return self.file, flags
        write_whole(folder / f"{self.name}.yaml", self.text)
        return folder / f"{self.name}.yaml", flags

    def write_plugins(self, folder: Path) -> list[str]:
        """Saves only the plugins, and returns the texts of `--set`."""
        texts = [f"{k}={json.dumps(v, ensure_ascii=False)}" for k, v in self.settings.items()]
        for plugin in self.players.plugins:
            file = (folder / CLASS_FOLDER / plugin.name).absolute()
            write_whole(file, plugin.text)
            if self.file is not None:
                typed = json.dumps(f"{CLASS_FOLDER}/{plugin.name}")
                texts = [t.replace(typed, json.dumps(str(file), ensure_ascii=False)) for t in texts]
        return texts

    def _entered(self, keys: dict[str, Any]) -> dict[str, Any]:
        entered = dict(keys)
        for key, value in keys.items():
            if PLAYER_LISTS.fullmatch(key):
                entered[key] = self._entries(value)
            elif key == "sweep" and isinstance(value, dict):
                entered[key] = self._entered(value)
        return entered

    def _entries(self, value: Any) -> Any:
        if isinstance(value, list):
            return [self._entries(item) for item in value]
        if is_player(value):
            return self.players.enter(value)
        if not isinstance(value, dict):
            return value
        if is_player(value.get("strategy")):
            return value | self.players.enter(value["strategy"], value.get("name"))
        return value | {k: self._entries(value[k]) for k in ("in_turn", "at_random") if k in value}

    def _named(self, value: Any) -> Any:
        """Outside `players`, as in `pairings` or a population, an object stands for its name."""
        if isinstance(value, list):
            return [self._named(item) for item in value]
        if isinstance(value, dict):
            return {self._named(key): self._named(item) for key, item in value.items()}
        return self.players.name_of(value) if is_player(value) else value


def _texts_entered(value: Any, entering: bool = False) -> Iterator[str]:
    """The ids and names in the lists of players."""
    if isinstance(value, str) and entering:
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _texts_entered(item, entering)
    elif isinstance(value, dict):
        inner = "strategy|name|in_turn|at_random" if entering else PLAYER_LISTS
        for key, item in value.items():
            if key == "sweep" or re.fullmatch(inner, str(key)):
                yield from _texts_entered(item, key != "sweep")


def as_json(value: Any) -> Any:
    """Paths, NumPy values, ranges and the like, as JSON can hold them. Players stay as they are."""
    if value is None or type(value) in (str, int, float, bool) or is_player(value):
        return value
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if hasattr(value, "tolist") and not isinstance(value, type):
        return as_json(value.tolist())
    if isinstance(value, (str, int, float)):
        return json.loads(json.dumps(value))
    if isinstance(value, Mapping):
        return {k if is_player(k) else str(as_json(k)): as_json(v) for k, v in value.items()}
    if isinstance(value, Iterable) and not isinstance(value, (set, frozenset)):
        return [as_json(item) for item in value]
    if isinstance(value, Strategy):
        raise SpecError(
            f"a spec cannot hold an instance of {type(value).__name__}, since each match makes its "
            f"own. Give the class, or {{'strategy': {type(value).__name__}, 'params': {{...}}}}"
        )
    raise SpecError(
        f"a spec cannot hold {value!r}. It takes numbers, text, lists and dicts, subclasses of "
        "tourney.Strategy, and Axelrod-Python's players"
    )
