"""The round that a batched strategy is shown."""

from __future__ import annotations

from typing import Any, Callable, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from tourney._failure import Refusal
from tourney._strategy import ONLY_A_SIGNAL, other_among_many
from tourney._views import View

Integers = NDArray[np.int64]
_T = TypeVar("_T")
# The rows that batched_player.cpp packs.
_INTENDED, _OUTCOME, _STATE, _NEXT_STATE, _FIRST_MOVE = range(5)


class _when_read(Generic[_T]):
    """`functools.cached_property` without its lock, which would cost more than the array."""

    def __init__(self, make: Callable[[Any], _T]) -> None:
        self.make = make
        self.name = make.__name__
        self.__doc__ = make.__doc__

    def __get__(self, instance: Any, owner: type | None = None) -> _T:
        if instance is None:
            return self  # type: ignore[return-value]
        value = instance.__dict__[self.name] = self.make(instance)
        return value


class SeatTables:
    """What the rounds of one seat look up."""

    def __init__(self, view: View) -> None:
        self.view = view

    @_when_read
    def payoffs(self) -> NDArray[np.float64]:
        return np.array(self.view.setup.state_payoffs)

    @_when_read
    def moves_in(self) -> NDArray[np.bool_]:
        return np.array([movers[0] for movers in self.view.setup.movers])


class BatchedRound:
    """One round of every lane. It has the members of `Round`, each but `opening` as an array with
    an entry for each lane. The arrays are the strategy's own, to keep or to change.
    """

    def __init__(
        self,
        tables: SeatTables,
        lanes: int,
        turn: int,
        opening: bool,
        rows: bytearray,
        rewards: bytearray | None,
    ) -> None:
        self._tables = tables
        self._lanes = lanes
        self._turn = turn
        self.opening = opening
        self._rows = rows
        self._rewards = rewards

    def _row(self, row: int) -> Integers:
        lanes = self._lanes
        # 64 bits never overflow in arithmetic on moves, and index an array without a conversion.
        return np.frombuffer(self._rows, np.uint16, lanes, 2 * lanes * row).astype(np.int64)

    def _players(self) -> int:
        if self._tables.view.foreign_signals:
            raise Refusal(ONLY_A_SIGNAL)
        return self._tables.view.setup.players

    @_when_read
    def own(self) -> Integers:
        return self._row(_FIRST_MOVE)

    @_when_read
    def other(self) -> Integers:
        if (players := self._players()) != 2:
            raise TypeError(other_among_many(players))
        return self._row(_FIRST_MOVE + 1)

    @_when_read
    def others(self) -> Integers:
        """By lane, then player."""
        rows = [self._row(_FIRST_MOVE + player) for player in range(1, self._players())]
        return np.stack(rows, axis=1)

    @_when_read
    def intended(self) -> Integers:
        return self._row(_INTENDED)

    @_when_read
    def outcome(self) -> Integers:
        return self._row(_OUTCOME)

    @_when_read
    def signal(self) -> Integers:
        return self._row(_OUTCOME) % self._tables.view.setup.replies

    @_when_read
    def state(self) -> Integers:
        return self._row(_STATE)

    @_when_read
    def next_state(self) -> Integers:
        return self._row(_NEXT_STATE)

    @_when_read
    def payoff(self) -> NDArray[np.float64]:
        if self._rewards is not None:
            return np.frombuffer(self._rewards)
        payoffs = self._tables.payoffs
        if len(payoffs) == 1:
            return payoffs.take(self._row(_OUTCOME))
        return payoffs[self._row(_STATE), self._row(_OUTCOME)]

    @_when_read
    def moved(self) -> NDArray[np.bool_]:
        return self._tables.moves_in[self._row(_STATE)] | (self._turn == 0)
