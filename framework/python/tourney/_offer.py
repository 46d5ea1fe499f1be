"""Describes a strategy class to the native code, and makes its players."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from tourney import _native
from tourney._methods import argument_names, check_arguments, letters_of, refuse_other_among_many
from tourney._parameter import Parameter, Value
from tourney._random import Random
from tourney._strategy import Round, RoundOfMany, Setup, Strategy

if TYPE_CHECKING:
    from tourney._plugin import Plugin, PluginCopy
    from tourney._snapshot import StateGroup


class Offer(NamedTuple):
    """The members of `tourney_strategy`, and how to make and call a player."""

    id: str
    summary: str
    parameters: Sequence[Parameter]
    make: Callable[[Setup, dict[str, Value]], object]
    needs: int
    act: str
    """A letter for each argument: last, random, turn or history."""
    observe: str
    """Likewise, and empty when there is no such method."""
    probed: bool = False
    source: str = ""
    tags: str = ""
    aliases: str = ""
    version: str = ""
    """The version of the library that it comes from. It joins the plugin's hash."""
    rounds_needed: Callable[[dict[str, Value]], Any] | None = None
    """Calls the method of that name, with these parameters."""
    plugin: Plugin | None = None
    """The file that it comes from, if a worker imported it."""

    def has_state(self) -> bool:
        return self.plugin is not None and self.plugin.has_state

    def ask_rounds(self, values: Sequence[Value]) -> tuple[int, int]:
        """The length of match that it needs, and the rounds for which it explores."""
        named = {declared.name: value for declared, value in zip(self.parameters, values)}
        copy = self.plugin.borrow() if self.plugin else None
        try:
            ask = (copy.offers[self.id] if copy else self).rounds_needed
            answer = ask(named) if ask else 0
        finally:
            if self.plugin and copy:
                self.plugin.give_back(copy)
        match, exploring = answer if isinstance(answer, (tuple, list)) else (answer, 0)
        return min(max(int(match), 0), 2**62), min(max(int(exploring), 0), 2**62)

    def seat(
        self,
        seat: int,
        names: tuple[tuple[str, ...], ...],
        payoffs: tuple[float, ...],
        revealed: tuple[tuple[float, ...], ...],
        rounds: int,
        noise: float,
    ) -> Seat:
        known_noise = noise if noise >= 0 else None
        return Seat(
            self, Setup(seat, names, payoffs, revealed or None, rounds or None, known_noise)
        )


class Seat:
    """One seat of a batch of matches. `PythonLanes` calls it to make players and rounds."""

    random = Random()

    def __init__(self, offer: Offer, setup: Setup) -> None:
        self.offer = offer
        self.setup = setup
        self.names = [declared.name for declared in offer.parameters]
        self.plugin = offer.plugin
        self.copies: list[PluginCopy] = []

    def shared_state(self, lanes: int) -> list[StateGroup]:
        return self.plugin.shared_state(lanes) if self.plugin else []

    def state_changed(self) -> None:
        if self.plugin:
            self.plugin.state_changed()

    def borrow(self) -> object:
        """Borrows a copy of the plugin for the next player, and returns that copy's scope."""
        if self.plugin is None:
            return None
        if self.plugin.has_state or not self.copies:
            self.copies.append(self.plugin.borrow())
            self.offer = self.copies[-1].offers[self.offer.id]
        return self.copies[-1].scope

    def player(self, values: Sequence[Value]) -> object:
        if self.plugin:
            if self.plugin.outside.undetectable:
                _native.note_outside_randomness()
            for value in values:
                if isinstance(value, str):
                    self.plugin.files.allow(value)
        return self.offer.make(self.setup, dict(zip(self.names, values)))

    def poller(self) -> Callable[[], None] | None:
        return self.plugin.outside.poller() if self.plugin else None

    def close(self) -> None:
        while self.plugin and self.copies:
            self.plugin.give_back(self.copies.pop())

    def round(self, intended: int, outcome: int, opening: bool) -> Round:
        own, others = outcome, list[int]()
        for names in reversed(self.setup.action_names[1:]):
            own, move = divmod(own, len(names))
            others.insert(0, move)
        payoff = self.setup.payoffs[outcome]
        if len(others) > 1:
            unknown: Any = None
            return RoundOfMany(own, unknown, tuple(others), intended, outcome, payoff, opening)
        return Round(own, others[0], tuple(others), intended, outcome, payoff, opening)

    def probes(self, player: Any) -> list[tuple[str, float]]:
        return [(str(name), float(value)) for name, value in dict(player.probe()).items()]


def offer_of(
    kind: type, name: str, own: Callable[[type], bool] = lambda kind: False
) -> Offer | None:
    """The offer of a class that can play, under the name that its module gives it. `own` says
    whether a class comes from a plugin's modules, whose state no two matches share.
    """
    if issubclass(kind, Strategy):
        return _strategy_offer(kind, name, own) if hasattr(kind, "act") else None
    axelrod = sys.modules.get("axelrod")
    if axelrod is None or not issubclass(kind, axelrod.Player):
        return None
    from tourney._axelrod import player_offer

    return player_offer(kind, _id_of(name), own)


def summary_of(kind: type) -> str:
    return " ".join((kind.__doc__ or "").strip().split("\n\n")[0].split())


def mutable_attributes(
    kind: type, own: Callable[[type], bool] = lambda kind: False
) -> dict[str, object]:
    """The class's lists, dicts, sets and arrays which its instances would share."""
    found = {
        name: (base, value) for base in reversed(kind.__mro__) for name, value in vars(base).items()
    }
    return {
        name: value
        for name, (base, value) in found.items()
        if (hasattr(type(value), "__setitem__") or isinstance(value, set))
        and not name.startswith("__")
        and not own(base)
    }


def _id_of(name: str) -> str:
    import re

    words = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "-", name)
    return words.replace("_", "-").lower()


def _strategy_offer(kind: type[Strategy], name: str, own: Callable[[type], bool]) -> Offer:
    parameters: dict[str, Parameter] = {}
    for base in reversed(kind.__mro__):
        # A subclass that gives a parameter a plain value is a preset, and hides the parameter.
        parameters = {key: row for key, row in parameters.items() if key not in vars(base)}
        parameters.update(vars(base).get("_declared_parameters", {}))
    shared = mutable_attributes(kind, own)
    for reserved in ("_declared_parameters", "tags", "aliases"):
        shared.pop(reserved, None)
    if shared:
        from copy import deepcopy
    constructor = argument_names(kind, "__init__")
    check_arguments(kind, "__init__", constructor, ["setup", *parameters])

    def with_parameters(values: dict[str, Value]) -> Any:
        player = kind.__new__(kind)
        for key, value in ({**deepcopy(shared), **values} if shared else values).items():
            setattr(player, key, value)
        return player

    def rounds_needed(values: dict[str, Value]) -> Any:
        return with_parameters(values).rounds_needed()

    def make(setup: Setup, values: dict[str, Value]) -> Strategy:
        refuse_other_among_many(kind, len(setup.action_names))
        player: Strategy = with_parameters(values)
        known = {"setup": setup, **values}
        kind.__init__(player, **{key: known[key] for key in constructor if key in known})
        return player

    return Offer(
        id=vars(kind).get("id") or _id_of(name),
        summary=summary_of(kind),
        parameters=list(parameters.values()),
        make=make,
        needs=kind.needs,
        act=letters_of(kind, "act"),
        observe=letters_of(kind, "observe") if hasattr(kind, "observe") else "",
        probed=hasattr(kind, "probe"),
        rounds_needed=rounds_needed if callable(getattr(kind, "rounds_needed", None)) else None,
        source=kind.source,
        tags=_words(kind.tags),
        aliases=_words(vars(kind).get("aliases", ())),
    )


def _words(words: Iterable[str]) -> str:
    return words if isinstance(words, str) else " ".join(words)
