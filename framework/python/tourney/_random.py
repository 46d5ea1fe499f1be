"""The generator that `act` and `observe` ask for."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from tourney import _native


class Random(random.Random):
    """A player's own random stream in one match, with every method of `random.Random`.

    It draws for whichever player the host is calling, so it cannot be seeded.
    """

    __slots__ = ()

    if TYPE_CHECKING:

        def chance(self, p: float, /) -> bool:
            """True with probability `p`."""

        def below(self, n: int, /) -> int:
            """Uniform on 0 to n - 1."""

    else:
        random = _native.unit
        chance = _native.chance
        below = _native.below
        # The second value of each normal pair must not be kept for another match.
        gauss_next = property(lambda self: None, lambda self, value: None)

    def pick(self, weights: Sequence[float]) -> int:
        """An index, with a chance proportional to its weight."""
        return self.choices(range(len(weights)), weights)[0]

    def getrandbits(self, k: int, /) -> int:
        bits = 0
        for _ in range(0, k, 64):
            bits = bits << 64 | _native.word()
        return bits >> (-k % 64)

    def getstate(self) -> tuple[Any, ...]:
        return ("position", _native.tell())

    def setstate(self, state: tuple[Any, ...]) -> None:
        """Returns to a state of this stream. Any other is like a seed, and does nothing."""
        if state[0] == "position":
            _native.seek(state[1])

    def seed(self, *ignored: Any, **also_ignored: Any) -> None:
        """Does nothing: the spec's `seed` decides."""
