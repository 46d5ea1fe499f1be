"""Plays a function `strategy(history, memory)`, the form that many public contests ask for.

In it 1 cooperates and 0 defects, which is the reverse of tourney's own numbers.
"""

from __future__ import annotations

import reprlib
from collections.abc import Callable
from typing import Any

from numpy import dtype, int64, ndarray, zeros

from tourney._offer import Offer, summary_of
from tourney._strategy import COOPERATE, DEFECT, Needs, Round

_INT64 = dtype(int64)
# By tourney's action: its cell in `history`.
_CELLS = (int64(1).tobytes(), int64(0).tobytes())
# Bools, floats and NumPy's numbers hash as these integers do.
_NUMBERS = {1: COOPERATE, 0: DEFECT}
_WORDS = {
    **dict.fromkeys(("c", "cooperate", "stay silent"), COOPERATE),
    **dict.fromkeys(("d", "defect", "tell truth"), DEFECT),
}
# Up to this length, a history of its own costs a function about as much as a view would.
_LONGEST_COPY = 4096


class _Player:
    """One match of a function. `own` and `other` are the bytes of the history's two rows."""

    __slots__ = ("long_history", "memory", "other", "own", "strategy")

    def __init__(self, strategy: Callable[[Any, Any], Any]) -> None:
        self.strategy = strategy
        self.memory: Any = None
        self.own = bytearray()
        self.other = bytearray()
        self.long_history: Any = None

    def act(self, history: list[Round]) -> int:
        own, other = self.own, self.other
        # The host only appends to this list, so emptying it leaves the new rounds for next time.
        for last in history:
            own += _CELLS[last[0]]
            other += _CELLS[last[1]]
        history.clear()
        rounds = len(own) >> 3
        answer = self.strategy(
            ndarray((2, rounds), _INT64, own + other)
            if rounds <= _LONGEST_COPY
            else self._view(rounds),
            self.memory,
        )
        try:
            move, self.memory = answer
            return _NUMBERS[move]
        except (KeyError, TypeError, ValueError):
            pass
        return _unusual_move(answer)

    def _view(self, rounds: int) -> Any:
        """A read-only history, since a copy each round would make a long match quadratic."""
        if self.long_history is None or self.long_history.shape[1] < rounds:
            self.long_history = zeros((2, 2 * rounds), _INT64)
            self.long_history[:, :rounds] = ndarray((2, rounds), _INT64, self.own + self.other)
        self.long_history[:, rounds - 1] = any(self.own[-8:]), any(self.other[-8:])
        view = self.long_history[:, :rounds]
        view.flags.writeable = False
        return view


def _unusual_move(answer: Any) -> int:
    if not isinstance(answer, (tuple, list)) or len(answer) != 2:
        raise TypeError(
            f"`strategy` returned {reprlib.repr(answer)}. Return the move and the new memory, as "
            "in `return 1, None`"
        )
    move = answer[0]
    if isinstance(move, str) and move.lower() in _WORDS:
        return _WORDS[move.lower()]
    if isinstance(move, ndarray) and move.size == 1 and move.item() in _NUMBERS:
        return _NUMBERS[move.item()]
    raise ValueError(
        f"`strategy` returned {reprlib.repr(move)}, an illegal move: 1 cooperates and 0 defects"
    )


def function_offer(strategy: Any, id: str) -> Offer:
    return Offer(
        id=id,
        summary=summary_of(strategy),
        parameters=(),
        make=lambda setup, values: _Player(strategy),
        needs=Needs.TWO_BY_TWO,
        act="h",
        observe="",
    )
