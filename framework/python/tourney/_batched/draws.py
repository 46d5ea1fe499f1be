"""The generator that a batched strategy asks for."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tourney import _native


class BatchedRandom:
    """The random streams of all the lanes. Each method draws for every lane, from that lane's own
    stream. An argument is one value for all the lanes, or an array with one for each.
    """

    def random(self, *, columns: int | None = None) -> NDArray[np.float64]:
        """Uniform on [0, 1): one number for each lane, or a row of `columns` numbers."""
        if columns is None:
            return np.frombuffer(_native.draw_for_lanes(1))
        return np.frombuffer(_native.draw_for_lanes(columns)).reshape(-1, columns)

    def normal(self, *, columns: int | None = None) -> NDArray[np.float64]:
        """The same from the standard normal distribution."""
        values: NDArray[np.float64] = np.sqrt(-2 * np.log1p(-self.random(columns=columns)))
        values *= np.cos(2 * np.pi * self.random(columns=columns))
        return values

    def chance(self, p: ArrayLike) -> NDArray[np.bool_]:
        """True with probability `p`."""
        return np.less(self.random(), p)

    def below(self, n: ArrayLike) -> NDArray[np.int64]:
        """Uniform on 0 to n - 1."""
        return np.multiply(self.random(), n).astype(np.int64)

    def pick(self, weights: ArrayLike) -> NDArray[np.int64]:
        """An index, with a chance proportional to its weight. Give one row of weights, or a row
        for each lane.
        """
        table = np.asarray(weights, np.float64)
        if not (table >= 0).all():
            raise ValueError("pick() takes chances or weights, and one of these is negative or NaN")
        reached = table.cumsum(axis=-1)
        point = self.random() * reached[..., -1]
        picked: NDArray[np.int64] = (reached[..., :-1] <= point[:, None]).sum(axis=-1)
        return picked
