"""Describes a strategy class to the native code, and makes its players."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from tourney import _native
from tourney._batched.declarations import batched_learner, batched_parameters
from tourney._failure import Refusal
from tourney._learner import Learner, learner_of, weights_of
from tourney._methods import (
    acts_slowly,
    argument_names,
    check_arguments,
    letters_of,
    reads_signal,
    refuse_other_among_many,
)
from tourney._parameter import Parameter, Value
from tourney._random import Random
from tourney._strategy import BatchedStrategy, Needs, Setup, Situation, Strategy
from tourney._structure import Structure
from tourney._views import View

if TYPE_CHECKING:
    from tourney._plugin import Plugin, PluginCopy
    from tourney._snapshot import StateGroup

# A strategy with one of these needs would mistake a signal for a move, unless it reads `signal`.
_NEEDS_MOVES = Needs.TWO_BY_TWO | Needs.SAME_ACTIONS
_ALL_NEEDS = _NEEDS_MOVES | Needs.OPPONENT_PAYOFFS
_TAKES_KEYWORDS = 8  # inspect.CO_VARKEYWORDS


class Offer(NamedTuple):
    """The members of `tourney_strategy`, and how to make and call a player."""

    id: str
    summary: str
    parameters: Sequence[Parameter]
    make: Callable[..., object]
    """Takes the setup and the parameters. A batched strategy also gets `lanes` and `random`."""
    needs: int
    act: str
    """A letter for each argument: last, random, turn, history, situation or observation."""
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
    structure: Callable[[dict[str, Value], str], Any] | None = None
    """Likewise, and with the name of a parameter."""
    handles_signals: bool = False
    slow: bool = False
    """Whether `act` is a coroutine."""
    batched: bool = False
    learner: Learner = Learner()
    own: Callable[[type], bool] = lambda kind: False
    """Whether a class comes from the plugin's modules."""
    plugin: Plugin | None = None
    """The file that it comes from, if a worker imported it."""

    def has_state(self) -> bool:
        return self.plugin is not None and self.plugin.has_state

    def ask_rounds(self, values: Sequence[Value]) -> tuple[int, int]:
        """The length of match that it needs, and the rounds for which it explores."""
        answer = self._ask("rounds_needed", values)
        match, exploring = answer if isinstance(answer, (tuple, list)) else (answer, 0)
        return min(max(int(match), 0), 2**62), min(max(int(exploring), 0), 2**62)

    def ask_structure(self, values: Sequence[Value], parameter: int) -> Structure:
        answer = self._ask("structure", values, self.parameters[parameter].name)
        if answer is not None and not isinstance(answer, Structure):
            raise Refusal(
                f"its `structure` returned {answer!r}: return a tourney.Structure or None"
            )
        return answer._replace(length=max(answer.length, 0)) if answer else Structure(0)

    def _ask(self, question: str, values: Sequence[Value], *more: str) -> Any:
        named = {declared.name: value for declared, value in zip(self.parameters, values)}
        copy = self.plugin.borrow() if self.plugin else None
        try:
            return getattr(copy.offers[self.id] if copy else self, question)(named, *more)
        finally:
            if self.plugin and copy:
                self.plugin.give_back(copy)

    def seat(self, *setup: Any) -> Seat:
        return Seat(self, View(*setup))


class Seat:
    """One seat of a batch of matches. `PythonLanes` calls it to make players and rounds."""

    random = Random()

    def __init__(self, offer: Offer, view: View) -> None:
        self.offer = offer
        self.view = view
        self.setup = view.setup
        self.round = view.round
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

    def player(self, values: Sequence[Any], **more: object) -> Any:
        if self.plugin:
            if self.plugin.outside.undetectable:
                _native.note_outside_randomness()
            for value in values:
                if isinstance(value, str):
                    self.plugin.files.allow(value)
        return self.offer.make(self.setup, dict(zip(self.names, values)), **more)

    def driver(self, values_by_lane: Sequence[Sequence[Value]]) -> object:
        """Makes one instance of a batched strategy, for that many lanes."""
        from tourney._batched.driver import Driver

        return Driver(self, values_by_lane)

    def poller(self) -> Callable[[], None] | None:
        return self.plugin.outside.poller() if self.plugin else None

    def close(self) -> None:
        while self.plugin and self.copies:
            self.plugin.give_back(self.copies.pop())

    def situation(self, memory: int, state: int, moves: int) -> Situation:
        return Situation(memory, state, bool(moves))

    def weights(self, player: Any, situation: Situation) -> Sequence[float]:
        takes = self.offer.learner.policy_takes_situation
        answer = player.policy(situation) if takes else player.policy()
        return weights_of(answer, self.setup.actions)

    def save(self, player: Any) -> bytes:
        from tourney._knowledge import encode

        data = player.save_learned() if self.offer.learner.save_learned else player
        return encode(data, player, self.offer.own)

    def load(self, player: Any, saved: bytes) -> None:
        from tourney._knowledge import decode

        whole = not self.offer.learner.save_learned
        data = decode(saved, player, self.offer.own, whole)
        if not whole:
            player.load_learned(data)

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
    from tourney._adapters.axelrod import player_offer

    return player_offer(kind, id_of(name), own)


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


def id_of(name: str) -> str:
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
    batched = issubclass(kind, BatchedStrategy)
    supplied = ("setup", "lanes", "random") if batched else ("setup",)
    check_arguments(kind, "__init__", constructor, [*supplied, *parameters])

    def with_parameters(values: dict[str, Value]) -> Any:
        player = kind.__new__(kind)
        for key, value in ({**deepcopy(shared), **values} if shared else values).items():
            setattr(player, key, value)
        return player

    def rounds_needed(values: dict[str, Value]) -> Any:
        return with_parameters(values).rounds_needed()

    def structure(values: dict[str, Value], parameter: str) -> Any:
        method = with_parameters(values).structure
        takes_any = method.__code__.co_flags & _TAKES_KEYWORDS
        named = values if takes_any else argument_names(kind, "structure")
        return method(parameter, **{key: values[key] for key in named if key in values})

    def make(setup: Setup, values: dict[str, Value], **more: object) -> Strategy:
        refuse_other_among_many(kind, setup.players)
        player: Strategy = with_parameters(values)
        known = {"setup": setup, **more, **values}
        kind.__init__(player, **{key: known[key] for key in constructor if key in known})
        return player

    return Offer(
        id=vars(kind).get("id") or id_of(name),
        summary=summary_of(kind),
        parameters=batched_parameters(kind, parameters) if batched else list(parameters.values()),
        make=make,
        needs=_needs_of(kind),
        act=letters_of(kind, "act"),
        observe=letters_of(kind, "observe") if hasattr(kind, "observe") else "",
        probed=hasattr(kind, "probe"),
        rounds_needed=rounds_needed if callable(getattr(kind, "rounds_needed", None)) else None,
        structure=structure if callable(getattr(kind, "structure", None)) else None,
        handles_signals=not kind.needs & _NEEDS_MOVES or reads_signal(kind),
        slow=acts_slowly(kind),
        batched=batched,
        learner=batched_learner(kind) if batched else learner_of(kind),
        own=own,
        source=kind.source,
        tags=_words(kind.tags),
        aliases=_words(vars(kind).get("aliases", ())),
    )


def _needs_of(kind: type[Strategy]) -> int:
    needs: object = kind.needs
    if not isinstance(needs, int) or isinstance(needs, bool) or not 0 <= needs <= _ALL_NEEDS:
        raise Refusal(
            f"{kind.__name__}.needs is {needs!r}. Join members of tourney.Needs with |, as in "
            "`Needs.TWO_PLAYERS | Needs.OPPONENT_PAYOFFS`"
        )
    return needs


def _words(words: Iterable[str]) -> str:
    return words if isinstance(words, str) else " ".join(words)
