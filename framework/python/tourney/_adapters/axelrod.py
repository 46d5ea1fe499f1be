"""Plays an unchanged `axelrod.Player`. Imported only once Axelrod-Python itself has been."""

from __future__ import annotations

import copy
import functools
import math
import operator
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import axelrod
import numpy

from tourney import _generators, _native
from tourney._adapters.axelrod_arguments import Arguments
from tourney._adapters.names import plain, suggestion
from tourney._failure import Refusal
from tourney._offer import Offer, mutable_attributes, summary_of
from tourney._parameter import Value
from tourney._strategy import Needs, Round, Setup, SetupOfVaryingPayoffs

C, D = axelrod.Action.C, axelrod.Action.D
_MOVES = ((C, C), (C, D), (D, C), (D, D))
_GROUP = "short-running"
_append = list.append


class _History(list[Any], axelrod.History):
    """The library's history, as a list of its own plays. The original spends most of a round in
    indexing through Python, and in hashing its actions to count them.
    """

    def __init__(self, plays: Iterable[Any] | None = None, coplays: Iterable[Any] = ()) -> None:
        self._coplays: list[Any] = []
        # Both counts are brought up to date only when they are read.
        self._counted = self._defections = self._states_counted = 0
        self._states: Counter[tuple[Any, Any]] | None = None
        if plays:
            self.extend(plays, coplays)

    __eq__ = axelrod.History.__eq__
    __str__ = axelrod.History.__str__
    __repr__ = axelrod.History.__repr__

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __reduce_ex__(self, protocol: Any) -> tuple[Any, ...]:
        return _History, (self._plays, self._coplays[:])

    def copy(self) -> _History:
        return _History(self, self._coplays)

    @property
    def _plays(self) -> list[Any]:
        return self[:]

    def append(self, play: Any, coplay: Any) -> None:  # type: ignore[override]
        _append(self, play)
        self._coplays.append(coplay)

    def extend(self, plays: Iterable[Any], coplays: Iterable[Any]) -> None:  # type: ignore[override]
        list.extend(self, plays)
        self._coplays += coplays

    def reset(self) -> None:
        self.clear()
        _History.__init__(self)

    @property
    def cooperations(self) -> int:
        return len(self) - self.defections

    @property
    def defections(self) -> int:
        if self._counted != len(self):
            self._defections += self[self._counted :].count(D)
            self._counted = len(self)
        return self._defections

    @property
    def state_distribution(self) -> Counter[tuple[Any, Any]]:
        if self._states is None:
            self._states = Counter()
        for turn in range(self._states_counted, len(self)):
            self._states[self[turn], self._coplays[turn]] += 1
        self._states_counted = len(self)
        return self._states


class _Stream(axelrod.RandomGenerator):
    """The library's generator, drawing from the stream of the match being played."""

    def __init__(self) -> None:
        self._random = numpy.random.RandomState(0)
        _generators.adopt(self._random)

    def random(self, *shape: int) -> Any:
        return self._random.rand(*shape) if shape else _native.unit()

    def seed(self, seed_: int | None = None) -> None:
        """Does nothing: the spec's `seed` decides."""


_STREAM = _Stream()


class _SeedOnDemand:
    def __get__(self, player: Any, kind: type) -> int:
        seed: int = vars(player).setdefault("_seed", _draw_seed()) if player is not None else 0
        return seed


def _draw_seed() -> int:
    return _native.word() >> 32


@functools.cache
def _prepare_library() -> None:
    """Gives every player, even one inside another, the match's stream without seeding it. The host
    then sees each draw, whatever the player's `stochastic` flag says.
    """
    axelrod.Player._random = _STREAM
    axelrod.Player._seed = _SeedOnDemand()
    vars(axelrod.player)["History"] = _History
    axelrod.Player.history = property(operator.attrgetter("_history"))


def _with_team(player: Any) -> Iterator[Any]:
    yield player
    if isinstance(player, axelrod.MetaPlayer):
        for member in player.team:
            yield from _with_team(member)


@functools.lru_cache(maxsize=1)
def _game(payoffs: tuple[float, ...]) -> Any:
    return axelrod.Game(*(int(p) if p.is_integer() else p for p in payoffs))


class _NoOneGame:
    """In place of the game, where no one table of payoffs is right. Any use of it is refused."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        raise Refusal(
            "it reads its game's payoffs, and in this game they also depend on the state or on "
            "chance"
        )


class _Adapter:
    """One player in one match. Its opponent is a bare Player that has only a history."""

    def __init__(self, player: Any, setup: Setup) -> None:
        varying = isinstance(setup, SetupOfVaryingPayoffs)
        attributes = {
            "length": setup.rounds or math.inf,
            "game": _NoOneGame() if varying else _game(setup.payoffs),
            "noise": setup.noise or 0,
        }
        if type(player).reset is not axelrod.Player.reset:
            player.reset()
        player.set_match_attributes(**attributes)
        for member in _with_team(player):
            vars(member).pop("_random", None)
            if type(member).set_seed not in (axelrod.Player.set_seed, axelrod.MetaPlayer.set_seed):
                member.set_seed(_draw_seed())
        self.player = player
        self.opponent = axelrod.Player()
        self.opponent.set_match_attributes(**attributes)
        self.usual_update = type(player).update_history is axelrod.Player.update_history

    def act(self) -> int:
        move = self.player.strategy(self.opponent)
        if move is C:
            return 0
        if move is D:
            return 1
        raise TypeError(f"`strategy` returned {move!r}, an illegal move: return Action.C or D")

    def observe(self, last: Round) -> None:
        if last.opening:
            # Players expect a `strategy` call before every round, and take their history's length
            # as the round number, so each round of the opening lengthens the match.
            for member in _with_team(self.player):
                member.match_attributes["length"] += 1
            self.act()
        own, other = _MOVES[last.outcome]
        history = self.player._history
        if self.usual_update and type(history) is _History:
            _append(history, own)
            history._coplays.append(other)
        else:
            self.player.update_history(own, other)
        history = self.opponent._history
        _append(history, other)
        history._coplays.append(own)


class _Isolated(_Adapter):
    """A library's player that keeps state in its class, as Darwin does, gets its own copy."""

    def __init__(self, player: Any, setup: Setup) -> None:
        super().__init__(player, setup)
        self.original = mutable_attributes(type(player))
        self.own = copy.deepcopy(self.original)

    def act(self) -> int:
        kind = type(self.player)
        for name, value in self.own.items():
            setattr(kind, name, value)
        move = super().act()
        for name, value in self.original.items():
            self.own[name] = getattr(kind, name)
            setattr(kind, name, value)
        return move


def player_offer(
    kind: Any, id: str, own: Callable[[type], bool] = lambda kind: False
) -> Offer | None:
    """The offer of a subclass of Player, unless it is abstract."""
    if kind.strategy is axelrod.Player.strategy:
        return None
    _prepare_library()
    arguments = Arguments(kind)
    stateful = any(
        vars(base).get("classifier", {}).get("manipulates_state")
        for base in kind.__mro__
        if not own(base)
    )
    adapter = _Isolated if stateful else _Adapter
    # The library's own constructors fail only when the parameters or the payoffs do not suit.
    unsuitable = Exception if kind.__module__.startswith("axelrod.") else ()

    def make(setup: Setup, values: dict[str, Value]) -> _Adapter:
        named = arguments.read(values)
        try:
            return adapter(kind(**named), setup)
        except Refusal:
            raise
        except unsuitable as error:
            raise Refusal(f"Axelrod-Python says: {error!r}") from error

    return Offer(
        id=id,
        summary=summary_of(kind),
        parameters=arguments.parameters,
        make=make,
        needs=Needs.TWO_BY_TWO,
        act="",
        observe="l",
        version=axelrod.__version__,
    )


def library_offers(typed: str) -> list[Offer]:
    """The library's player of this class name, or its group, whatever the case and separators."""
    players = {
        plain(name): name
        for name, kind in vars(axelrod).items()
        if isinstance(kind, type) and issubclass(kind, axelrod.Player)
    }
    if plain(typed) == plain(_GROUP):
        names = {getattr(axelrod, name): name for name in players.values()}
        members = (_named_offer(names[kind]) for kind in axelrod.short_run_time_strategies)
        return [offer._replace(tags=f"axelrod:{_GROUP}") for offer in members if offer]
    name = players.get(plain(typed))
    if offer := name and _named_offer(name):
        return [offer]
    hint = suggestion("axelrod", typed, {**players, plain(_GROUP): _GROUP})
    raise Refusal(f"Axelrod-Python {axelrod.__version__} has no such player{hint}")


def _named_offer(name: str) -> Offer | None:
    offer = player_offer(getattr(axelrod, name), f"axelrod:{name}")
    return offer and offer._replace(source=f"Axelrod-Python {axelrod.__version__}")
