"""Calls one instance of a batched strategy for `BatchedPlayer`, whose bytes it turns to arrays."""

from __future__ import annotations

import numbers
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from tourney._batched.draws import BatchedRandom
from tourney._batched.rounds import BatchedRound, SeatTables
from tourney._failure import Refusal
from tourney._parameter import Value

if TYPE_CHECKING:
    from tourney._offer import Seat

_RANDOM = BatchedRandom()


def _with_arguments(method: Any, letters: str) -> Callable[[int, Any], Any]:
    """Calls the method with what it asks for of the generator, the turn, and one other value."""
    if not letters:
        return lambda turn, value: method()
    if letters in ("l", "o"):
        return lambda turn, value: method(value)
    return lambda turn, value: method(
        *[_RANDOM if letter == "r" else turn if letter == "t" else value for letter in letters]
    )


class Driver:
    def __init__(self, seat: Seat, values_by_lane: Sequence[Sequence[Value]]) -> None:
        offer = seat.offer
        self.lanes = len(values_by_lane)
        self.tables = SeatTables(seat.view)
        values = [
            np.array([lane[i] for lane in values_by_lane]) if row.per_lane else values_by_lane[0][i]
            for i, row in enumerate(offer.parameters)
        ]
        self.per_lane = [row.name for row in offer.parameters if row.per_lane]
        self.player = player = seat.player(values, lanes=self.lanes, random=_RANDOM)
        self.observes = bool(offer.observe)
        self.keeps = callable(getattr(player, "keep", None))
        self.memory = player.memory if "o" in offer.act else None
        if "o" in offer.act and not isinstance(self.memory, numbers.Integral):
            raise Refusal("its `memory` must be a whole number: the rounds in an observation")
        self.call_act = _with_arguments(player.act, offer.act)
        self.call_observe = _with_arguments(getattr(player, "observe", None), offer.observe)
        self.readings: list[tuple[str, list[float]]] | None = None
        """What `probe` has returned since the last round."""

    def act(self, turn: int, observed: bytearray | None = None) -> bytes:
        """The moves, as 64-bit integers."""
        self.readings = None
        observation = observed and np.frombuffer(observed, np.int64).reshape(self.lanes, -1)
        moves = np.asarray(self.call_act(turn, observation))
        if moves.shape != (self.lanes,) or moves.dtype.kind not in "iu":
            moves = self._one_move_for_all(moves)
        return moves.astype(np.int64, copy=False).tobytes()

    def _one_move_for_all(self, moves: Any) -> Any:
        if moves.dtype.kind == "b":
            raise TypeError(
                "`act` returned booleans, and True could mean cooperate or action 1, which is "
                "defect. Write `numpy.where(condition, DEFECT, COOPERATE)`"
            )
        if moves.dtype.kind not in "iu" or moves.shape != ():
            found = f"an array of {moves.dtype} with the shape {moves.shape}"
            raise TypeError(
                f"`act` returned {found if moves.shape else repr(moves.item())}. Return whole "
                f"numbers: one for all the lanes, or an array with the shape ({self.lanes},)"
            )
        return np.full(self.lanes, moves)

    def observe(
        self, turn: int, opening: bool, rows: bytearray, rewards: bytearray | None = None
    ) -> None:
        self.readings = None
        self.call_observe(turn, BatchedRound(self.tables, self.lanes, turn, opening, rows, rewards))

    def start_episode(self) -> None:
        self.readings = None
        self.player.start_episode()

    def keep(self, slots: bytearray) -> None:
        kept = np.frombuffer(slots, np.int64)
        self.lanes = len(kept)
        self.readings = None
        for name in self.per_lane:
            setattr(self.player, name, getattr(self.player, name)[kept])
        self.player.keep(kept)

    def probes(self, slot: int) -> list[tuple[str, float]]:
        if self.readings is None:
            self.readings = [
                (str(name), np.broadcast_to(np.asarray(values, np.float64), self.lanes).tolist())
                for name, values in dict(self.player.probe()).items()
            ]
        return [(name, values[slot]) for name, values in self.readings]
