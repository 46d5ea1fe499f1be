"""Redirects the generators of `random` and NumPy to the stream of the match being played.

A worker plays many matches in step, and plays a pairing only once if nobody draws. A generator that
outlives a match would therefore give results that change with `--jobs`, or one sample in place of a
hundred. So every generator that exists after a plugin's import is adopted, which makes it draw from
the player's stream. One that is made later without a seed is seeded from that stream.
"""

from __future__ import annotations

import functools
import gc
import importlib
import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from tourney._random import Random

_GLOBAL: Any = vars(random)["_inst"]
_importing = False
# `numpy.random` and the stream for it, once they have been imported to the end.
_numpy: Any = None
_numpy_stream: Any = None


def install() -> None:
    """Prepares the `random` module, before any plugin can take names from it."""
    seed = random.Random.seed

    def seed_from_stream(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, _GLOBAL.getrandbits(128) if a is None else a, version)

    # The module's functions are bound methods, which would ignore a change of `_GLOBAL`'s class.
    vars(random).update(
        random=lambda: _GLOBAL.random(),
        getrandbits=lambda k: _GLOBAL.getrandbits(k),
        seed=lambda *arguments, **named: _GLOBAL.seed(*arguments, **named),
        getstate=lambda: _GLOBAL.getstate(),
        setstate=lambda state: _GLOBAL.setstate(state),
    )
    random.Random.seed = seed_from_stream  # type: ignore[method-assign]


def numpy_imported() -> None:
    """Prepares `numpy.random`, which may first be imported in the middle of a match."""
    global _numpy, _numpy_stream
    _numpy_stream = importlib.import_module("tourney._numpy_stream")
    _numpy = sys.modules["numpy.random"]
    vars(sys.modules["numpy.random.bit_generator"])["randbits"] = random.getrandbits
    _seed_numpy()


@contextmanager
def importing(search: bool = True) -> Iterator[None]:
    """While a plugin is imported, the global generators are ordinary ones, seeded with 0.

    With `search`, the generators that it made are adopted afterwards. That calls `gc.freeze`, so
    use it only for an import that is never discarded.
    """
    global _importing
    if _importing:
        yield
        return
    _importing = True
    _GLOBAL.__class__ = random.Random
    _seed_numpy()
    _GLOBAL.seed(0)
    if search:
        # Hides what exists already from the search below, such as the generators of live players.
        gc.freeze()
    try:
        yield
    finally:
        _importing = False
        _GLOBAL.__class__ = Random
        if _numpy:
            adopt(_numpy.mtrand._rand)
        if search:
            _adopt_new()


@contextmanager
def importing_library() -> Iterator[None]:
    """Restores the global generator after a library's import, which happens at no fixed time."""
    with importing():
        state = _GLOBAL.getstate()
        try:
            yield
        finally:
            _GLOBAL.setstate(state)


def _seed_numpy() -> None:
    if _numpy:
        release([_numpy.mtrand._rand])
        _numpy.mtrand._rand.__init__(0)


def _adopt_new() -> None:
    kinds = {random.Random, *((_numpy.Generator, _numpy.RandomState) if _numpy else ())}
    for found in gc.get_objects():
        if type(found) in kinds:
            adopt(found)
    # Keeps the garbage collector from scanning the imported objects during play.
    gc.freeze()


def is_generator(found: object) -> bool:
    kind = type(found)
    if issubclass(kind, random.Random) or (kind.__name__ == "Generator" and is_torch(kind)):
        return True
    return _numpy is not None and issubclass(
        kind, (_numpy.Generator, _numpy.RandomState, _numpy.BitGenerator, _numpy.SeedSequence)
    )


def is_torch(kind: type) -> bool:
    return hasattr(kind, "initial_seed")


def adopt(generator: Any) -> bool:
    """Makes a generator draw from the stream. False if it cannot, and must be polled instead."""
    kind: Any = type(generator)
    if isinstance(generator, random.Random):
        if not isinstance(generator, (Random, random.SystemRandom)):
            generator.__class__ = _on_stream(kind)
        return True
    return not is_torch(kind) and bool(_numpy_stream.adopt(generator))


@functools.lru_cache(maxsize=64)
def _on_stream(kind: type) -> type:
    return Random if kind is random.Random else type(kind.__name__, (Random, kind), {})


def release(generators: list[Any]) -> None:
    """Forgets generators that will not draw from the stream again."""
    if _numpy:
        _numpy_stream.legacy_generators.difference_update(generators)
