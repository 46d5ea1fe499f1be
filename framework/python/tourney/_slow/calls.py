"""Runs the coroutines of `async def act` on one event loop, which turns while the host waits."""

from __future__ import annotations

import asyncio
import threading
import time
import warnings
from collections.abc import Callable, Coroutine, Generator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from tourney import _native, _outside
from tourney._failure import Refusal, explain
from tourney._learner import is_move
from tourney._slow.player_state import PlayerState
from tourney._slow.secrets import without_secrets

__all__ = ["Call", "PlayerState", "wait"]

# How long a coroutine has to clean up after it is cancelled, before it is closed.
_GRACE_SECONDS = 1.0
# The host limits the calls. A thread whose call has run out of time may still be busy.
_MOST_THREADS = 4096

_loop = asyncio.new_event_loop()
_loop.set_default_executor(ThreadPoolExecutor(_MOST_THREADS))
_thread = threading.get_ident()
_calls: set[Call] = set()
# The host drops a coroutine unstarted when it finds that it must play a task again.
warnings.filterwarnings("ignore", r"coroutine '.*\.act' was never awaited")


class _Clock:
    """The time that players' own steps took in the present `wait`. It counts against no other
    call, so that none is late because another player blocked.
    """

    in_step = False
    stepping_seconds = 0.0


def _belongs_to_no_player() -> bool:
    return threading.get_ident() != _thread or (_loop.is_running() and not _Clock.in_step)


_outside.belongs_to_no_player = _belongs_to_no_player


def wait(seconds: float) -> None:
    """Turns the loop until a call ends, or for that long."""
    started, _Clock.stepping_seconds = time.monotonic(), 0.0
    timer = _loop.call_later(seconds, _loop.stop)
    # `tourney.testing` may be used in a notebook, whose own loop is running.
    outer = asyncio._get_running_loop()
    asyncio._set_running_loop(None)
    try:
        _loop.run_forever()
    except SystemExit:
        pass  # From a task that a player made. The player gets it too.
    except KeyboardInterrupt:
        for call in _calls:
            call.cancel()
    finally:
        asyncio._set_running_loop(outer)
        timer.cancel()
    free = time.monotonic() - started - _Clock.stepping_seconds
    for call in _calls:
        call.spend(free)


class Call:
    """One call of `act`, which starts when it is made and reports its own end to the host."""

    def __init__(
        self, handle: object, act: Coroutine[Any, Any, Any], state: PlayerState, seconds: float
    ) -> None:
        self._handle, self._act, self._state = handle, act, state
        self._seconds = self._seconds_left = seconds
        self._cancellations = 0
        self._started = False
        state.begin_call()
        self._task = _loop.create_task(self._run())
        _calls.add(self)

    def spend(self, seconds: float) -> None:
        self._seconds_left -= seconds
        if self._seconds_left < 0:
            self.cancel()

    def cancel(self) -> None:
        # A task that is cancelled before its first step would never report.
        if self._started:
            self._cancellations += 1
            self._seconds_left = _GRACE_SECONDS
            self._task.cancel()

    def _as_player(self, function: Callable[..., Any], *arguments: object) -> Any:
        """Calls a function with the player's modules and random stream."""
        started, _Clock.in_step = time.monotonic(), True
        try:
            return _native.run_in_call(self._handle, function, arguments)
        finally:
            took, _Clock.in_step = time.monotonic() - started, False
            _Clock.stepping_seconds += took
            self._seconds_left -= took

    def __await__(self) -> Generator[Any, Any, Any]:
        """Awaits `act`, each of whose steps runs as its player."""
        resume: Callable[[Any], Any] = self._act.send
        value: Any = None
        while True:
            try:
                awaited = self._as_player(resume, value)
            except StopIteration as stop:
                return stop.value
            try:
                resume, value = self._act.send, (yield awaited)
            except BaseException as error:
                if self._cancellations > 1:
                    self._as_player(self._act.close)
                    raise
                resume, value = self._act.throw, error

    async def _run(self) -> None:
        self._started = True
        try:
            try:
                answer = await self
            except (Refusal, MemoryError):
                raise
            except BaseException as error:
                late = f"it gave no answer within {self._seconds:g} s (slow.seconds)".encode()
                self._fail(late if self._cancellations else explain(error)[2])
            else:
                self._answer(answer)
        except Exception as error:
            _native.fail_call(self._handle, explain(error)[2] or b"it ran out of memory", True)
        finally:
            _calls.discard(self)
            _loop.stop()

    def _answer(self, move: Any) -> None:
        actions = self._state.actions
        if is_move(move, actions):
            _native.answer_call(self._handle, move, self._as_player(self._state.changes))
            return
        shown = without_secrets(repr(move))[:200]
        reason = f"`act` returned {shown}, an illegal move: the actions are 0 to {actions - 1}"
        self._fail(reason.encode(errors="backslashreplace").replace(b"\0", b""))

    def _fail(self, reason: bytes) -> None:
        self._as_player(self._state.undo_call)
        _native.fail_call(self._handle, reason, False)
