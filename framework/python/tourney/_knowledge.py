"""Saves what a player has learned as JSON, and loads it.

A result folder may come from anyone, so loading is not unpickling: it imports nothing, calls no
function that the file names, and makes only plain data and instances of the plugin's own classes.

A value is itself if it is a number, text or None, and otherwise a list that starts with its kind.
"""

from __future__ import annotations

import base64
import enum
import json
import random
import sys
from array import array
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable
from fractions import Fraction
from types import BuiltinFunctionType, FunctionType, MemberDescriptorType, MethodType, ModuleType
from typing import Any

from tourney._failure import Refusal
from tourney._strategy import Round, RoundOfMany, RoundOfSignal, Setup, Situation

_SCALARS = (type(None), bool, int, float, str)
_FROZEN = {kind.__name__: kind for kind in (tuple, frozenset)}
_DICTS = {kind.__name__: kind for kind in (dict, defaultdict, Counter, OrderedDict)}
_FACTORIES = {kind.__name__: kind for kind in (int, float, bool, list, dict, set, Counter)}
_RECORDS = {kind.__name__: kind for kind in (Round, RoundOfMany, RoundOfSignal, Situation)}
ABSENT = object()


def encode(value: object, player: object, own: Callable[[type], bool]) -> bytes:
    """`value` is the player itself, or the data that it chose to save."""
    try:
        tree = Encoder(player, own).encode(value, "it")
        return json.dumps(tree, separators=(",", ":")).encode()
    except RecursionError:
        raise Refusal("it cannot be saved, since its data is nested too deeply") from None


def decode(saved: bytes, player: object, own: Callable[[type], bool], whole: bool) -> Any:
    """Loads into a new `player` if it was saved `whole`, and otherwise returns its data."""
    try:
        tree = json.loads(saved)
        if whole and tree[0] != "player":
            raise ValueError("it was saved by `save_learned`")
        return Decoder(player, own).decode(tree, ABSENT)
    except (
        ValueError,
        TypeError,
        LookupError,
        AttributeError,
        ArithmeticError,
        RecursionError,
    ) as e:
        raise Refusal(
            f"what was saved does not fit it ({e}). It may come from another version of the plugin"
        ) from None


def _slots(kind: type) -> dict[str, MemberDescriptorType]:
    members = (item for base in kind.__mro__[:-1] for item in vars(base).items())
    return {name: slot for name, slot in members if isinstance(slot, MemberDescriptorType)}


def variables_of(instance: object) -> dict[str, Any]:
    slots = {n: getattr(instance, n) for n in _slots(type(instance)) if hasattr(instance, n)}
    return {**getattr(instance, "__dict__", {}), **slots}


def is_remade(value: object) -> bool:
    """Whether it is a function, generator or the like. Those are not saved: the player that loads
    keeps the one that its `__init__` made.
    """
    if isinstance(value, (MethodType, BuiltinFunctionType)):
        return is_remade(value.__self__)
    kinds = (Setup, random.Random, FunctionType, ModuleType, type)
    generator = type(value).__module__.startswith(("numpy.random", "tourney._random"))
    return generator or isinstance(value, kinds)


class _Codec:
    def __init__(self, player: object, own: Callable[[type], bool]) -> None:
        self.player = player
        self.home = type(player).__module__
        self._own = own

    def is_own(self, kind: type) -> bool:
        return kind.__module__ == self.home or self._own(kind)


class Encoder(_Codec):
    def __init__(self, player: object, own: Callable[[type], bool]) -> None:
        super().__init__(player, own)
        # Each mutable object has a number, so that one which is held twice is loaded once.
        self.numbers: dict[int, tuple[object, object]] = {}

    def encode(self, value: Any, path: str) -> Any:
        kind = type(value)
        if kind in _SCALARS:
            return value
        if id(value) in self.numbers:
            return ["again", self.numbers[id(value)][0]]
        if (constant := self.constant(value, path)) is not None:
            return constant
        number = len(self.numbers)
        self.numbers[id(value)] = number, value
        return self.mutable(value, number, path)

    def items(self, values: Any, path: str) -> list[Any]:
        return [v if type(v) in _SCALARS else self.encode(v, path) for v in values]

    def name_of(self, kind: type) -> list[str]:
        return ["" if kind.__module__ == self.home else kind.__module__, kind.__qualname__]

    def constant(self, value: Any, path: str) -> list[Any] | None:
        kind = type(value)
        if kind in (tuple, frozenset):
            return [kind.__name__, self.members(value, path)]
        if kind in _RECORDS.values():
            return ["record", kind.__name__, self.items(value, path)]
        if kind is bytes:
            return ["bytes", base64.b64encode(value).decode()]
        if kind is Fraction:
            return ["fraction", value.numerator, value.denominator]
        if isinstance(value, MethodType) and value.__self__ is self.player:
            return ["method", value.__name__]
        if is_remade(value):
            return ["remade"]
        if isinstance(value, enum.Enum) and self.is_own(kind):
            return ["enum", self.name_of(kind), value.name]
        if isinstance(value, tuple) and self.is_own(kind):
            return ["namedtuple", self.name_of(kind), self.items(value, path)]
        return None

    def members(self, value: Any, path: str) -> list[Any]:
        items = self.items(value, path)
        return items if isinstance(value, tuple) else sorted(items, key=json.dumps)

    def mutable(self, value: Any, number: int, path: str) -> list[Any]:
        kind: Any = type(value)
        numpy = sys.modules.get("numpy")
        if kind in (list, deque):
            return [kind.__name__, number, self.items(value, path), getattr(value, "maxlen", None)]
        if kind is set:
            return ["set", number, self.members(value, path)]
        if kind in _DICTS.values():
            factory = getattr(value, "default_factory", None)
            name = next((n for n, known in _FACTORIES.items() if known is factory), None)
            pairs = [self.items(pair, path) for pair in value.items()]
            return ["dict", number, kind.__name__, name, pairs]
        if kind is array:
            return ["array", number, value.typecode, value.tolist()]
        is_numpy = numpy and (kind is numpy.ndarray or isinstance(value, numpy.generic))
        if is_numpy and value.dtype.kind in "biufcSU":
            shape = list(value.shape) if kind.__name__ == "ndarray" else None
            data = base64.b64encode(value.tobytes()).decode()
            return ["numpy", number, value.dtype.str, shape, data]
        if value is self.player or (self.is_own(kind) and kind.__new__ is object.__new__):
            named = {n: self.encode(v, f"`{n}`") for n, v in sorted(variables_of(value).items())}
            head = (
                ["player", number]
                if value is self.player
                else ["object", number, self.name_of(kind)]
            )
            return [*head, named]
        raise Refusal(
            f"it cannot be saved, since {path} holds a {kind.__qualname__}. Give it "
            "`save_learned(self)`, which returns plain data, and `load_learned(self, data)`"
        )


class Decoder(_Codec):
    """Each `_make_` method makes one kind. `fresh` is what the new player holds in its place."""

    def __init__(self, player: object, own: Callable[[type], bool]) -> None:
        super().__init__(player, own)
        self.made: dict[object, Any] = {}

    def decode(self, tree: Any, fresh: Any) -> Any:
        if type(tree) in _SCALARS:
            return tree
        if tree[0] in _FROZEN:
            return _FROZEN[tree[0]](self.items(tree[1], fresh))
        return getattr(self, f"_make_{tree[0]}")(fresh, *tree[1:])

    def items(self, trees: list[Any], fresh: Any) -> list[Any]:
        known = list(fresh) if isinstance(fresh, (list, tuple, deque)) else []
        known += [ABSENT] * (len(trees) - len(known))
        return [t if type(t) in _SCALARS else self.decode(t, f) for t, f in zip(trees, known)]

    def own_class(self, name: list[str], fresh: Any) -> Any:
        found: Any = type(fresh)
        if found.__qualname__ != name[1]:
            found = sys.modules[name[0] or self.home]
            for part in name[1].split("."):
                found = vars(found)[part]
        if not isinstance(found, type) or not self.is_own(found):
            raise TypeError(f"{name[1]} is not a class of the plugin")
        return found

    def fill(self, instance: Any, named: dict[str, Any], fresh: Any) -> Any:
        known, slots = variables_of(fresh), _slots(type(instance))
        for name, tree in named.items():
            value = self.decode(tree, known.get(name, ABSENT))
            if name in slots:
                slots[name].__set__(instance, value)
            else:
                vars(instance)[name] = value
        return instance

    def _make_again(self, fresh: Any, number: int) -> Any:
        return self.made[number]

    def _make_remade(self, fresh: Any) -> Any:
        if not is_remade(fresh):
            raise ValueError("a function or generator that `__init__` does not make")
        return fresh

    def _make_method(self, fresh: Any, name: str) -> Any:
        function = getattr(type(self.player), name)
        if not isinstance(function, FunctionType) or name.startswith("__"):
            raise TypeError(f"{name} is not a method")
        return MethodType(function, self.player)

    def _make_bytes(self, fresh: Any, data: str) -> bytes:
        return base64.b64decode(data)

    def _make_fraction(self, fresh: Any, numerator: int, denominator: int) -> Fraction:
        return Fraction(numerator, denominator)

    def _make_record(self, fresh: Any, name: str, items: list[Any]) -> Any:
        return _RECORDS[name](*self.items(items, fresh))

    def _make_enum(self, fresh: Any, name: list[str], member: str) -> Any:
        return self.own_class(name, fresh).__members__[member]

    def _make_namedtuple(self, fresh: Any, name: list[str], items: list[Any]) -> Any:
        return tuple.__new__(self.own_class(name, fresh), self.items(items, fresh))

    def _make_list(self, fresh: Any, number: int, items: list[Any], longest: None) -> Any:
        made = self.made[number] = []
        made += self.items(items, fresh)
        return made

    def _make_deque(self, fresh: Any, number: int, items: list[Any], longest: int | None) -> Any:
        made = self.made[number] = deque(maxlen=longest)
        made += self.items(items, fresh)
        return made

    def _make_set(self, fresh: Any, number: int, items: list[Any]) -> Any:
        return self.made.setdefault(number, set(self.items(items, ABSENT)))

    def _make_array(self, fresh: Any, number: int, typecode: str, items: list[Any]) -> Any:
        return self.made.setdefault(number, array(typecode, items))

    def _make_dict(
        self, fresh: Any, number: int, kind: str, named_factory: str | None, pairs: list[Any]
    ) -> Any:
        made = self.made[number] = _DICTS[kind]()
        known = fresh if isinstance(fresh, dict) else {}
        factory = getattr(fresh, "default_factory", None)
        if isinstance(made, defaultdict):
            made.default_factory = _FACTORIES[named_factory] if named_factory else factory
            if made.default_factory is None and not isinstance(fresh, defaultdict):
                raise ValueError("a defaultdict that `__init__` does not make")
        # One example serves for every key that the new player lacks.
        example = factory() if factory and pairs else ABSENT
        for key_tree, tree in pairs:
            key = self.decode(key_tree, ABSENT)
            made[key] = self.decode(tree, known.get(key, example))
        return made

    def _make_numpy(
        self, fresh: Any, number: int, dtype: str, shape: list[int] | None, data: str
    ) -> Any:
        import numpy

        if numpy.dtype(dtype).kind not in "biufcSU":
            raise TypeError(f"an array of {dtype}")
        values = numpy.frombuffer(base64.b64decode(data), dtype).copy()
        return self.made.setdefault(number, values[0] if shape is None else values.reshape(shape))

    def _make_object(self, fresh: Any, number: int, name: list[str], named: dict[str, Any]) -> Any:
        made = self.made[number] = object.__new__(self.own_class(name, fresh))
        return self.fill(made, named, fresh)

    def _make_player(self, fresh: Any, number: int, named: dict[str, Any]) -> Any:
        self.made[number] = self.player
        if missing := variables_of(self.player).keys() - named.keys():
            raise ValueError(f"it lacks `{min(missing)}`")
        return self.fill(self.player, named, self.player)
