"""Plays the RoShamBo bots of the installed OpenSpiel. Imported only once `pyspiel` has been."""

from __future__ import annotations

import ctypes
import functools
from collections.abc import Callable
from typing import Any

import pyspiel

from tourney import _native
from tourney._adapters.names import plain, suggestion
from tourney._failure import Refusal
from tourney._offer import Offer
from tourney._strategy import Needs, Round, Setup

_GROUP = "openspiel:all"

_libc = ctypes.PyDLL(None)
_libc.initstate.argtypes = [ctypes.c_uint, ctypes.c_void_p, ctypes.c_size_t]
_libc.setstate.argtypes = [ctypes.c_void_p]
_libc.initstate.restype = _libc.setstate.restype = ctypes.c_void_p


class _Generator:
    """A state of the C library's `random`, from which the bots draw. Each bot has its own, seeded
    from its match's stream, so that no other match or plugin can change its draws.
    """

    def __init__(self, seed: int) -> None:
        self._state = (ctypes.c_int32 * 32)()
        self._address = ctypes.addressof(self._state)
        _libc.setstate(_libc.initstate(seed, self._address, ctypes.sizeof(self._state)))

    def call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        previous = _libc.setstate(self._address)
        try:
            return function(*arguments)
        finally:
            _libc.setstate(previous)


@functools.lru_cache(maxsize=16)
def _game(throws: int) -> Any:
    return pyspiel.load_game(f"repeated_game(stage_game=matrix_rps(),num_repetitions={throws})")


class _Bot:
    """One bot in one match. It makes room for a given number of throws. In a match that outlasts
    those, it is made again with room for twice as many, and shown the history.
    """

    def __init__(self, name: str, setup: Setup) -> None:
        _require_rock_paper_scissors(setup)
        self._name = name
        self._seed = _native.word() >> 32
        self._start(pyspiel.ROSHAMBO_NUM_THROWS, [])

    def _start(self, throws: int, history: list[int]) -> None:
        self._generator = _Generator(self._seed)
        self._bot = self._generator.call(pyspiel.make_roshambo_bot, 0, self._name, throws)
        self._state = _game(throws).new_initial_state()
        self._throws = self._room = throws
        for moves in zip(history[::2], history[1::2]):
            self.act()
            self._state.apply_actions(moves)
            self._room -= 1

    def act(self) -> int:
        if not self._room:
            self._start(2 * self._throws, self._state.history())
        move: int = self._generator.call(self._bot.step, self._state)
        return move

    def observe(self, last: Round) -> None:
        if last.opening:
            self.act()  # A bot reads the history only as it is asked for each move.
        self._state.apply_actions((last.own, last.other))
        self._room -= 1


def _require_rock_paper_scissors(setup: Setup) -> None:
    def beats_previous(move: int) -> bool:
        previous = (move - 1) % 3
        return (
            setup.payoff(move, previous) > setup.payoff(move, move) > setup.payoff(previous, move)
        )

    three_each = [len(actions) for actions in setup.action_names] == [3, 3]
    if not three_each or setup.states > 1 or not all(map(beats_previous, range(3))):
        raise Refusal(
            "it plays only rock-paper-scissors, or a game of three actions in which likewise each "
            "beats the one before it. Add `game: rock-paper-scissors`"
        )


def _offer(name: str, tags: str = "") -> Offer:
    return Offer(
        id=f"openspiel:{name}",
        summary="A bot of the International RoShamBo Programming Competition.",
        parameters=(),
        make=lambda setup, values: _Bot(name, setup),
        needs=Needs.TWO_PLAYERS,
        act="",
        observe="l",
        source=f"OpenSpiel {pyspiel.__version__}",
        tags=tags,
        version=pyspiel.__version__,
    )


def library_offers(typed: str) -> list[Offer]:
    """The bot of this name, whatever its case and separators, or for `all` every bot."""
    if not hasattr(pyspiel, "roshambo_bot_names"):
        raise Refusal("this OpenSpiel was built without its RoShamBo bots; install it with pip")
    bots = {plain(name): name for name in pyspiel.roshambo_bot_names()}
    if plain(typed) == "all":
        return [_offer(name, _GROUP) for name in bots.values()]
    if plain(typed) not in bots:
        hint = suggestion("openspiel", typed, {**bots, "all": "all"})
        raise Refusal(f"OpenSpiel {pyspiel.__version__} has no such RoShamBo bot{hint}")
    return [_offer(bots[plain(typed)])]
