"""Gives the classes and Axelrod players of a spec their names and their plugins."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from typing import Any

from tourney._adapters import names
from tourney._client.classes.pickler import is_importable
from tourney._client.classes.plugin import ClassPlugin, Preset, plugin_of
from tourney._client.errors import SpecError
from tourney._offer import id_of
from tourney._strategy import Strategy

CLASS_FOLDER = "classes"
_LONGEST_NAME = 45


def _is_axelrod(kind: type) -> bool:
    player = getattr(sys.modules.get("axelrod"), "Player", None)
    return player is not None and issubclass(kind, player)


def is_player(value: object) -> bool:
    """Whether it is an object that can stand in `players`."""
    if isinstance(value, type):
        return issubclass(value, Strategy) or _is_axelrod(value)
    return _is_axelrod(type(value))


class Players:
    def __init__(self, taken: Iterable[str] = ()) -> None:
        """`taken` are the ids and names that the spec gives as text."""
        self._taken = set(map(names.plain, taken))
        self._usual_names: dict[int, str] = {}
        self._names: dict[int, str] = {}
        self._entries: dict[int, tuple[Any, dict[str, str]]] = {}
        self.plugins: list[ClassPlugin] = []

    def enter(self, player: Any, name: object = None) -> dict[str, Any]:
        """The item of `players` for an object. Without `name`, it gets one that no other has."""
        entry = self.strategy(player)
        if name is None and id(player) not in self._usual_names:
            is_own_class = isinstance(player, type) and "plugin" in entry
            usual = entry["strategy"] if is_own_class else self._free(_shown(player))
            self._usual_names[id(player)] = usual
        name = self._usual_names[id(player)] if name is None else name
        self._names.setdefault(id(player), str(name))
        return {**entry, "name": name}

    def name_of(self, player: Any) -> str:
        if id(player) not in self._names:
            raise SpecError(f"{_shown(player)} is not among the spec's `players`")
        return self._names[id(player)]

    def strategy(self, player: Any, id_: str | None = None) -> dict[str, str]:
        """The keys `strategy` and `plugin` for an object. The plugin's path is relative."""
        if id(player) in self._entries:
            return self._entries[id(player)][1]
        if library_id := self._library_id(player):
            entry = {"strategy": library_id}
        else:
            kind = player if isinstance(player, type) else type(player)
            if issubclass(kind, Strategy) and not hasattr(kind, "act"):
                raise SpecError(f"a spec cannot hold {kind.__name__}, which has no `act` method")
            usual = vars(kind).get("id") or id_of(kind.__name__.strip("_"))
            # An instance leaves the plain id free, since its name may be spelled the same.
            id_ = id_ or self._free(usual if kind is player else f"{usual}-instance")
            made = kind if kind is player else Preset(kind, player.init_kwargs)
            self.plugins.append(plugin_of(made, id_))
            entry = {"strategy": id_, "plugin": f"{CLASS_FOLDER}/{self.plugins[-1].name}"}
        self._entries[id(player)] = player, entry
        return entry

    @staticmethod
    def _library_id(player: Any) -> str | None:
        """The id `axelrod:Class`, if that says all there is to say of the player."""
        kind: Any = player if isinstance(player, type) else type(player)
        if not is_importable(kind) or not kind.__module__.startswith("axelrod."):
            return None
        if kind is not player:
            defaults = kind.init_params()
            if any(defaults.get(key) is not value for key, value in player.init_kwargs.items()):
                return None
        listed = getattr(sys.modules["axelrod"], kind.__name__, None) is kind
        return f"axelrod:{kind.__name__}" if listed else None

    def _free(self, usual: str) -> str:
        """A class must not hide a strategy of the same id, nor share a name with another."""
        name, number = usual, 1
        while names.plain(name) in self._taken:
            number += 1
            name = f"{usual}-{number}"
        self._taken.add(names.plain(name))
        return name


def _shown(player: Any) -> str:
    if isinstance(player, type):
        return str(getattr(player, "name", None) or player.__name__)
    # Axelrod-Python's own name has the arguments, which may be long or hold an address.
    name = " ".join(str(player).split())
    return name if len(name) <= _LONGEST_NAME and " at 0x" not in name else str(player.name)
