"""All that a strategy sees."""

from __future__ import annotations

import enum
import math
from collections.abc import Sequence
from typing import Any, ClassVar, Final, NamedTuple

from tourney._failure import Refusal
from tourney._parameter import Parameter

Action = int
"""A move, counted from 0 in the order that the game lists them."""
COOPERATE: Final = 0
DEFECT: Final = 1
ONLY_A_SIGNAL = "it reads the others' moves, and this game shows only a signal. Read `signal`"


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
    """Its reward for the round as it saw it."""
    opening: bool
    """Whether this round belongs to the random opening, which a learner must not learn from."""
    signal: int = 0
    """Its signal, in a game that gives signals, and else the others' moves as one number."""
    state: int = 0
    """The state of the game in which the round was played."""
    next_state: int = 0
    moved: bool = True
    """Whether it was this player's turn. If not, `own` is its last move, which stood."""


class RoundOfSignal(Round):
    """A round of a game that hides the others' moves."""

    __slots__ = ()

    @property
    def other(self) -> Any:
        raise Refusal(ONLY_A_SIGNAL)

    others = other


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


class Situation(NamedTuple):
    """What a player knows as it chooses a move."""

    memory: int = 0
    """What its `remember` has made of the rounds so far."""
    state: int = 0
    """The state of the game."""
    moves: bool = True
    """Whether it is this player's turn. If not, its choice is ignored."""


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
    perception_noise: float | None = None
    state_names: tuple[str, ...] = ("",)
    start_state: int = 0
    state_payoffs: tuple[tuple[float, ...], ...] = ()
    """Its own, by state and then outcome. With `hidden_payoffs` they are means."""
    all_state_payoffs: tuple[tuple[tuple[float, ...], ...], ...] | None = None
    """By player, state and outcome, if the spec reveals them."""
    movers: tuple[tuple[bool, ...], ...] = ()
    """By state, then player: whether it moves there."""
    signals: int = 0
    """How many signals it may see in place of moves. They are player 1's `action_names`."""
    hidden_payoffs: bool = False
    """Whether a shock or an unseen move affects its payoff, which only a round then gives."""
    lowest_reward: float = 0
    highest_reward: float = 0

    @property
    def states(self) -> int:
        return len(self.state_names)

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
        return math.prod(map(len, self.action_names[1:]))

    def payoff(self, own: Action, reply: int) -> float:
        return self.payoffs[own * self.replies + reply]


def refuse_one_table(self: object) -> Any:
    raise Refusal(
        "it reads one table of payoffs, and in this game payoffs also depend on the state or on "
        "chance. Learn from `last.payoff`, or read `setup.state_payoffs`"
    )


class SetupOfRivalStates(Setup):
    """The setup of a game in which some revealed payoffs differ between states."""

    __slots__ = ()
    all_payoffs = property(refuse_one_table)


class SetupOfVaryingPayoffs(Setup):
    """The setup of a game in which the outcome does not fix its payoff."""

    __slots__ = ()
    payoffs = property(refuse_one_table)

    @property
    def all_payoffs(self) -> Any:
        return self.all_state_payoffs and refuse_one_table(self)


class Strategy:
    """The base of a strategy. Each match gets a new instance.

    Define `act`, which returns the next move, and if needed `observe(self, last)` and `probe`.
    `act` and `observe` get the arguments that they name, of `random`, `turn`, `history` and
    `situation`, and `__init__` gets `setup` if it names it. The docstring's first paragraph is the
    summary.

    A class with `policy(self, situation)`, its greedy move, is a learner and can outlast a match.
    It may add `remember(self, memory, last)`, `start_episode(self)` and `exploring(self)`.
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


class BatchedStrategy(Strategy):
    """The base of a strategy that plays many matches at once, with NumPy arrays.

    The matches are its *lanes*, and an array has a row for each. `act` returns an array of moves,
    and may ask for `random`, `turn` and `observation`. `observe(self, last)` gets a `BatchedRound`,
    and may also ask for `random` and `turn`. `__init__` may ask for `lanes`, their number, and for
    `setup` and `random`. What one lane plays must not depend on the other lanes.

    It may add `probe(self)`, `start_episode(self)` and `keep(self, lanes)`.
    """

    memory: Any = 1
    """The rounds that `observation` holds, as in an environment of `tourney.rl`."""
    per_lane: ClassVar[Sequence[str]] = ()
    """The parameters that it takes as arrays, so that a family's members can share a batch."""
