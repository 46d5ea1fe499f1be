"""The stream of the match being played, as a bit generator for NumPy."""

from __future__ import annotations

from typing import Any

import numpy
from numpy.random import MT19937, Generator, RandomState, SeedSequence

from tourney import _native

# The first word of a state that holds a position in the stream.
_POSITION = 0x746F7572
legacy_generators: set[Any] = set()


def _forget_normals() -> None:
    for generator in legacy_generators:
        RandomState.__init__(generator, STREAM)


class _Stream(MT19937):
    """NumPy's `RandomState` can be seeded and saved only if its bit generator is an MT19937."""

    capsule: Any = _native.bit_generator(_forget_normals)

    def _legacy_seeding(self, seed: object) -> None:
        """Does nothing: the spec's `seed` decides."""

    @property
    def state(self) -> Any:
        key = numpy.zeros(624, numpy.uint32)
        key[:3] = _POSITION, *divmod(_native.tell(), 1 << 32)
        return {"bit_generator": "MT19937", "state": {"key": key, "pos": 0}}

    @state.setter
    def state(self, state: Any) -> None:
        """Returns to a state of this stream. Any other is like a seed, and does nothing."""
        key = state["state"].get("key") if isinstance(state, dict) else None
        if key is not None and key[0] == _POSITION:
            _native.seek(int(key[1]) << 32 | int(key[2]))

    @property
    def seed_seq(self) -> Any:
        return SeedSequence([_native.word(), _native.word()])

    def spawn(self, n_children: int) -> list[Any]:
        return [MT19937(seed) for seed in self.seed_seq.spawn(n_children)]

    def jumped(self, jumps: int = 1) -> Any:
        return MT19937(self.seed_seq)

    def random_raw(self, size: Any = None, output: Any = True) -> Any:
        words = Generator(self).integers(1 << 64, size=size, dtype=numpy.uint64)
        return None if not output else int(words) if size is None else words

    def __reduce__(self) -> Any:
        """A copy of a generator draws from the same stream."""
        return _the_stream, ("",), None


def _the_stream(name: str) -> _Stream:
    return STREAM


STREAM = _Stream(0)


def adopt(generator: Any) -> bool:
    """Makes a generator draw from the stream. False for a bit generator or a seed sequence."""
    if isinstance(generator, RandomState):
        RandomState.__init__(generator, STREAM)
        legacy_generators.add(generator)
    elif isinstance(generator, Generator):
        Generator.__init__(generator, STREAM)
    else:
        return generator is STREAM
    return True
