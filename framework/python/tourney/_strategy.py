"""All that a strategy sees."""

from __future__ import annotations

import enum
from collections.abc import Sequence
from typing import Any, ClassVar, Final, NamedTuple

from tourney._parameter import Parameter

Action = int
"""A move, counted from 0 in the order that the game lists them."""
COOPERATE: Final = 0
DEFECT: Final = 1


class Needs(enum.IntFlag):
    """What a strategy requires of the game, joined with `|`. The host refuses other specs."""

    NOTHING = 0
    TWO_PLAYERS = 1
    TWO_ACTIONS = 2
    SAME_ACTIONS = 4
    OPPONENT_PAYOFFS = 8
    TWO_BY_TWO = TWO_PLAYERS | TWO_ACTIONS


class Round(NamedTuple):
    """One round as a player saw it."""

    own: Action
    """Its own executed move."""
    other: Action
    """The opponent's executed move, in a game of two."""
    others: tuple[Action, ...]
    """The other players' executed moves, in seat order."""
    intended: Action
    """The move that it chose, before noise."""
    outcome: int
    """The joint action as one number: CC, CD, DC, DD in a dilemma."""
    payoff: float
    opening: bool
    """Whether this round belongs to the random opening, which a learner must not learn from."""


class RoundOfMany(Round):
    """A round among three or more players, where no move is the one opponent's."""

    __slots__ = ()

    @property
    def other(self) -> Action:
        raise TypeError(other_among_many(len(self.others) + 1))


def other_among_many(players: int) -> str:
    return (
        f"it reads `other`, the opponent's move in a game of two, and this game has {players} "
        "players. Read `others`, the tuple of their moves"
    )


class Setup(NamedTuple):
    """A player's view of the game. Players are numbered from its side: 0 is itself."""

    seat: int
    action_names: tuple[tuple[str, ...], ...]
    """By player, then action."""
    payoffs: tuple[float, ...]
    """Its own, by outcome: R, S, T, P in a dilemma."""
    all_payoffs: tuple[tuple[float, ...], ...] | None
    """By player, then outcome. None unless the spec reveals them, like the next two."""
    rounds: int | None
    noise: float | None

    @property
    def players(self) -> int:
        return len(self.action_names)

    @property
    def actions(self) -> int:
        """How many actions it has."""
        return len(self.action_names[0])

    @property
    def replies(self) -> int:
        """How many joint actions the other players have."""
        return len(self.payoffs) // self.actions

    def payoff(self, own: Action, reply: int) -> float:
        return self.payoffs[own * self.replies + reply]


class Strategy:
    """The base of a strategy. Each match gets a new instance.

    Define `act`, which returns the next move, and if needed `observe(self, last)` and `probe`.
    `act` and `observe` get the arguments that they name, of `random`, `turn` and `history`, and
    `__init__` gets `setup` if it names it. The docstring's first paragraph is the summary.
    """

    id: ClassVar[str]
    """What specs call it. By default the class's name in lower case, with hyphens."""
    source: ClassVar[str] = ""
    tags: ClassVar[Sequence[str]] = ()
    aliases: ClassVar[Sequence[str]] = ()
    needs: ClassVar[Needs] = Needs.NOTHING
    _declared_parameters: ClassVar[dict[str, Parameter]]

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        annotations = getattr(cls, "__annotations__", {})
        cls._declared_parameters = {
            name: value.named(name, annotations.get(name))
            for name, value in vars(cls).items()
            if isinstance(value, Parameter)
        }
        for name, declared in cls._declared_parameters.items():
            setattr(cls, name, declared.default)
