"""Finds what a call of `act` changes in its player, so that a failed call can be undone and a kept
move can be read back with its effects, such as the new lines of a transcript.

The changes are a JSON object. A variable that was deleted is null. Any other is its text in the
form of `_knowledge`, given as [start, end, middle]: the lengths of what it shares with the
variable's last kept text, and the rest. So a list that grows is stored once.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from tourney._failure import Refusal
from tourney._knowledge import ABSENT, Decoder, Encoder, is_remade, variables_of
from tourney._slow.secrets import secrets

if TYPE_CHECKING:
    from tourney._offer import Seat

_SELF = "self."
# Stands for a secret. JSON text never holds this character.
_SECRET = re.compile("\x01([^\x01]*)\x01")


class _StateEncoder(Encoder):
    """Leaves the objects of libraries as they are, and lists them in `foreign`. With `by_identity`,
    an object has the same number in every encoding. Otherwise numbers count within a variable, so
    that a change to one variable leaves the text of the others alone.
    """

    def __init__(self, state: PlayerState, by_identity: bool) -> None:
        super().__init__(state.player, state.own)
        self.numbers[id(state.player)] = "self", state.player
        self.by_identity = by_identity
        self.foreign: dict[int, object] = {}
        self._name, self._count = "", 0

    def variable(self, name: str, value: object) -> Any:
        self._name, self._count = name, 0
        return self.encode(value, name)

    def constant(self, value: Any, path: str) -> list[Any] | None:
        if type(value) in (dict, list):
            return None
        tree = super().constant(value, path)
        return self._leave(value) if tree == ["remade"] else tree

    def mutable(self, value: Any, number: Any, path: str) -> list[Any]:
        self._count += 1
        number = f"@{id(value)}" if self.by_identity else f"{self._name}:{self._count}"
        self.numbers[id(value)] = number, value
        # A transcript is many such dicts, and is encoded three times a move.
        if type(value) is dict and {*map(type, value), *map(type, value.values())} == {str}:
            return ["dict", number, "dict", None, [*map(list, value.items())]]
        try:
            return super().mutable(value, number, path)
        except Refusal:
            del self.numbers[id(value)]
            return self._leave(value)

    def _leave(self, value: object) -> list[Any]:
        self.foreign[id(value)] = value
        return ["foreign", id(value) if self.by_identity else 0]


class _StateDecoder(Decoder):
    def __init__(self, state: PlayerState, foreign: dict[int, object]) -> None:
        super().__init__(state.player, state.own)
        self.made["self"] = state.player
        self.foreign = foreign

    def decode(self, tree: Any, fresh: Any) -> Any:
        # Two variables that were encoded apart may both hold an object in full.
        if type(tree) is list and type(tree[1]) is str and tree[1][:1] == "@":
            return self.made[tree[1]] if tree[1] in self.made else super().decode(tree, fresh)
        return super().decode(tree, fresh)

    def _make_foreign(self, fresh: Any, identity: int) -> Any:
        if (found := self.foreign.get(identity, fresh)) is ABSENT:
            raise ValueError("an object of a library is not where it was")
        return found


def _is_connection(value: object) -> bool:
    """Whether it is a client, a lock or the like, which a player makes again when it lacks one."""
    kind = type(value)
    closes = any(hasattr(kind, name) for name in ("close", "aclose", "__aexit__", "__exit__"))
    return closes or kind.__module__.startswith("asyncio")


def _shared_length(one: str, other: str) -> int:
    """That of their common start. It bisects, since a loop over the characters would be slow."""
    low, high = 0, min(len(one), len(other))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if one[low:middle] == other[low:middle] else (low, middle - 1)
    return low


class PlayerState:
    """The variables of one player: its own, and those of its plugin's modules and classes."""

    def __init__(self, player: object, seat: Seat, scope: list[Any] | None) -> None:
        self.player, self.own = player, seat.offer.own
        self.actions = seat.setup.actions
        self._plugin = seat.plugin
        self._shares_plugin = seat.plugin is not None and not seat.plugin.has_state
        self._copy = scope[2] if scope else None
        self._before: dict[str, tuple[Any, _StateEncoder]] = {}
        self._kept_texts: dict[str, str] = {}

    def _owners(self) -> dict[str, Any]:
        """What holds variables, by the start of their names."""
        owners: dict[str, Any] = {_SELF: self.player}
        if self._copy is not None:
            owners.update({f"{name}.": module for name, module in self._copy.modules.items()})
            classes = filter(self.own, type(self.player).__mro__)
            owners.update({f"{kind.__module__}.{kind.__qualname__}.": kind for kind in classes})
        return owners

    def _variables(self) -> dict[str, Any]:
        found = {_SELF + name: value for name, value in variables_of(self.player).items()}
        # Large tables are watched by the plugin's snapshot, and left out until play changes them.
        large = self._copy.snapshot.large if self._copy and self._copy.snapshot else ()
        for start, owner in self._owners().items():
            for name, value in vars(owner).items() if start != _SELF else ():
                plain = not name.startswith(("__", "_declared_")) and not is_remade(value)
                if plain and start + name not in large:
                    found[start + name] = value
        return found

    def _encode_each(self) -> dict[str, tuple[Any, _StateEncoder]]:
        trees = {}
        for name, value in self._variables().items():
            encoder = _StateEncoder(self, by_identity=True)
            trees[name] = encoder.variable(name, value), encoder
        return trees

    def begin_call(self) -> None:
        self._before = self._encode_each()

    def _changed(self) -> dict[str, _StateEncoder | None]:
        """The variables that differ since `begin_call`. One that is gone has None."""
        changed: dict[str, _StateEncoder | None] = {}
        after, values = self._encode_each(), self._variables()
        for name, (tree, encoder) in after.items():
            value = values[name]
            remakes = id(value) in encoder.foreign and _is_connection(value)
            if not remakes and (name not in self._before or tree != self._before[name][0]):
                changed[name] = encoder
        changed.update({name: None for name in self._before if name not in after})
        self._require_own(changed)
        return changed

    def _require_own(self, names: Iterable[str]) -> None:
        """Has the task played again, with an import for each player, if players share these."""
        if self._plugin and self._shares_plugin and not all(n.startswith(_SELF) for n in names):
            self._plugin.state_changed()
            if self._plugin.has_state:
                raise RuntimeError("its matches shared state, and must be played again")

    def _assign(self, trees: dict[str, Any], foreign: dict[int, object]) -> None:
        decoder, owners, values = _StateDecoder(self, foreign), self._owners(), self._variables()
        for name, tree in trees.items():
            start, _, attribute = name.rpartition(".")
            if tree is not ABSENT:
                value = decoder.decode(tree, values.get(name, ABSENT))
                setattr(owners[start + "."], attribute, value)
            elif name in values:
                delattr(owners[start + "."], attribute)

    def undo_call(self) -> None:
        trees, foreign = dict.fromkeys(self._changed(), ABSENT), dict[int, object]()
        for name in trees.keys() & self._before.keys():
            trees[name], encoder = self._before[name]
            foreign.update(encoder.foreign)
        self._assign(trees, foreign)

    def changes(self) -> bytes:
        together, values = _StateEncoder(self, by_identity=False), self._variables()
        changes: dict[str, Any] = {}
        for name, encoder in self._changed().items():
            changes[name] = None
            if encoder is None:
                continue
            known = self._before[name][1].foreign if name in self._before else {}
            for identity in encoder.foreign.keys() - known.keys():
                raise Refusal(
                    f"`act` put a {type(encoder.foreign[identity]).__qualname__} in `{name}`, and "
                    "that cannot be kept with its move. Store text, numbers, lists and dicts, or "
                    "make the object in `__init__`"
                )
            text = json.dumps(together.variable(name, values[name]), separators=(",", ":"))
            for variable, secret in secrets():
                text = text.replace(json.dumps(secret)[1:-1], f"\x01{variable}\x01")
            changes[name] = self._difference(name, text)
        self._before = {}
        return json.dumps(changes, separators=(",", ":")).encode()

    def _difference(self, name: str, text: str) -> tuple[int, int, str]:
        last, self._kept_texts[name] = self._kept_texts.get(name, ""), text
        start = _shared_length(last, text)
        end = _shared_length(last[start:][::-1], text[start:][::-1])
        return start, end, text[start : len(text) - end]

    def recall(self, changes: bytes) -> None:
        def secret(found: re.Match[str]) -> str:
            return json.dumps(dict(secrets()).get(found[1], ""))[1:-1]

        trees: dict[str, Any] = {}
        for name, difference in json.loads(changes).items():
            trees[name] = ABSENT
            if difference is not None:
                (start, end, middle), last = difference, self._kept_texts.get(name, "")
                self._kept_texts[name] = last[:start] + middle + last[len(last) - end :]
                trees[name] = json.loads(_SECRET.sub(secret, self._kept_texts[name]))
        self._assign(trees, {})
        self._require_own(trees)
