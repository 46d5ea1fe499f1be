"""Starts `tourney environment`, and exchanges arrays with its worker."""

from __future__ import annotations

import ctypes
import json
import mmap
import operator
import os
import socket
import subprocess
import weakref
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NoReturn

import numpy as np
from gymnasium import spaces
from gymnasium.error import ClosedEnvironmentError, ResetNeeded
from numpy.typing import NDArray

from tourney._client.errors import Error, SpecError
from tourney._client.folders import scratch_folder
from tourney._client.spec import Prepared, Spec
from tourney._tree import PROGRAM, environment

# Exchange::Reset
_RESTART, _RESEED = 1, 2
_CLOSE_ON_EXEC = 1  # MFD_CLOEXEC


class Agent:
    """A seat whose moves the caller makes. Its arrays have a row for each environment."""

    def __init__(self, described: dict[str, Any], arrays: dict[str, Any], number: int) -> None:
        self.seat: int = described["seat"]
        self.action_names: tuple[str, ...] = tuple(described["actions"])
        self.action_space: spaces.Discrete[np.int64] = spaces.Discrete(len(self.action_names))
        self.observation_space = spaces.MultiDiscrete(described["observation_sizes"])
        self.actions: NDArray[np.uint8] = arrays["actions"][number]
        self.observations: NDArray[np.int64] = arrays[f"observations {number}"]
        self.rewards: NDArray[np.float64] = arrays["rewards"][number]

    def checked(self, action: Any, whose: str = "") -> int:
        with suppress(TypeError):
            if 0 <= (move := operator.index(action)) < len(self.action_names):
                return move
        self.refuse(action, whose)

    def refuse(self, action: object, whose: str) -> NoReturn:
        first, last = self.action_names[0], self.action_names[-1]
        raise ValueError(
            f"{action!r} is an illegal action{whose}: the actions are the whole numbers 0 "
            f"({first}) to {len(self.action_names) - 1} ({last})"
        )


class Host:
    """Some environments, which run in processes of their own. A call's answer is in the arrays,
    until the next call.
    """

    def __init__(
        self,
        spec: Spec,
        overrides: Mapping[str, Any] | None,
        *,
        count: int,
        seats: Sequence[int],
        memory: int,
        name: str,
        per_draw: int = 1,
    ) -> None:
        """No `seats` stands for all of them."""
        if not name:
            raise ValueError("the agent's `name` is empty")
        file, settings = Prepared(spec, overrides).write(scratch_folder())
        words = [PROGRAM, "environment", str(file), *settings]
        words += [f"--count={count}", f"--memory={memory}", f"--name={name}"]
        words += [f"--per-draw={per_draw}", *(f"--seat={seat}" for seat in seats)]
        self._socket, theirs = socket.socketpair()
        self._socket.settimeout(None)
        theirs.setblocking(True)
        self._request = 0
        with theirs, open(_new_shared_memory(), "r+b") as shared:
            # In a session of its own, so that Ctrl-C stops a training loop and not its environment.
            self._process = subprocess.Popen(
                [*words, f"--socket={theirs.fileno()}", f"--shared-memory={shared.fileno()}"],
                env=environment(),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                pass_fds=(theirs.fileno(), shared.fileno()),
                start_new_session=True,
            )
            self.close = weakref.finalize(self, _stop, self._process, self._socket, os.getpid())
            theirs.close()
            described = self._read_message()
            self._await_answer()
            buffer = mmap.mmap(shared.fileno(), 0)

        arrays: dict[str, Any] = {
            key: np.ndarray(buffer=buffer, **place) for key, place in described["arrays"].items()
        }
        self.agents = [Agent(agent, arrays, i) for i, agent in enumerate(described["agents"])]
        self.terminated: NDArray[np.bool_] = arrays["terminated"]
        self.truncated: NDArray[np.bool_] = arrays["truncated"]
        self.changed: NDArray[np.bool_] = arrays["changed"]
        """Where the last call began or ended an episode."""
        self.any_changed: NDArray[np.bool_] = arrays["any changed"]
        self._resets, self._seeds = arrays["resets"], arrays["seeds"]
        self._seated = arrays["seated"]
        self._players = np.array(described["players"], object)
        self._opponent_seats: list[int] = described["opponent_seats"]
        self._spec_seed: int | None = described["seed"]
        self._seeded = False

    def reset(
        self,
        seeds: Sequence[int | None] | int | None,
        generator: Callable[[], np.random.Generator],
        mask: NDArray[np.bool_] | None = None,
    ) -> None:
        """Begins an episode in each environment, or in those of the mask. One seed is that of the
        first environment, and the others count on from it.
        """
        if not self._seeded and mask is not None and not mask.all():
            raise ResetNeeded("reset all the environments before resetting some")
        self._resets[:] = _RESTART
        if not self._seeded:
            drawn = self._spec_seed is None
            self._reseed(int(generator().integers(2**63)) if drawn else self._spec_seed)
        self._reseed(seeds)
        if mask is not None:
            self._resets *= mask
        self._call(resets=True)
        self._seeded = True

    def _reseed(self, seeds: Sequence[int | None] | int | None) -> None:
        count = len(self._seeds)
        if isinstance(seeds, (int, np.integer)):
            self._seeds[:] = np.arange(count, dtype=np.uint64) + _checked_seed(seeds)
            self._resets[:] = _RESEED
        elif seeds is not None:
            if len(seeds) != count:
                raise ValueError(f"there are {count} environments, and {len(seeds)} seeds")
            for i, seed in enumerate(seeds):
                if seed is not None:
                    self._seeds[i], self._resets[i] = _checked_seed(seed), _RESEED

    def step(self) -> None:
        """Plays the agents' `actions`, or begins an episode where the last one is over."""
        if not self._seeded:
            raise ResetNeeded("call reset() before step()")
        self._call(resets=False)

    def require_running(self) -> None:
        """For a single environment, which does not reset itself."""
        if self.terminated[0] or self.truncated[0]:
            raise ResetNeeded("the episode is over; call reset() before step()")

    def single_info(self) -> dict[str, Any]:
        """The `info` of a single environment."""
        return {"opponent": self.opponents(0)} if self.changed[0] and self._opponent_seats else {}

    def opponents(self, where: Any) -> Any:
        """The names of the opponents in those environments, as pairings.csv has them."""
        first, *others = (self._players[self._seated[where, s]] for s in self._opponent_seats)
        for names in others:
            first = first + " + " + names
        return first

    def _call(self, resets: bool) -> None:
        if not self.close.alive:
            raise ClosedEnvironmentError("this environment is closed, or has failed")
        self._request = ((self._request | 1) + 1 + resets) % 256
        with suppress(ConnectionError):
            self._socket.send(self._request.to_bytes(1, "little"), socket.MSG_NOSIGNAL)
        self._await_answer()

    def _await_answer(self) -> None:
        # Skips the answer to any earlier request whose wait was interrupted.
        with suppress(ConnectionError):
            while answer := self._socket.recv(1):
                if answer[0] == self._request:
                    return
        self._read_message()

    def _read_message(self) -> dict[str, Any]:
        """Raises the program's error, if that is what it wrote."""
        assert self._process.stdout is not None
        line = self._process.stdout.readline()
        message: dict[str, Any] = json.loads(line or '{"error": "the environment was stopped"}')
        if "error" in message:
            self.close()
            raise (SpecError if message.get("in_spec") else Error)(message["error"])
        return message


def _new_shared_memory() -> int:
    # The Pythons of conda and uv may lack `os.memfd_create`.
    descriptor: int = ctypes.CDLL(None, use_errno=True).memfd_create(b"tourney", _CLOSE_ON_EXEC)
    if descriptor < 0:
        raise OSError(ctypes.get_errno(), "cannot make the memory of the environments")
    return descriptor


def _checked_seed(seed: Any) -> np.uint64:
    if operator.index(seed) < 0:
        raise ValueError(f"a seed cannot be negative, as {seed} is")
    return np.uint64(int(seed) % 2**64)


def _stop(process: subprocess.Popen[bytes], channel: socket.socket, owner: int) -> None:
    # A forked process has a copy of the environment, and must leave the original running.
    if os.getpid() != owner:
        return
    with process, channel:
        channel.shutdown(socket.SHUT_RDWR)
        try:
            process.wait(0.5)
        except subprocess.TimeoutExpired:
            process.kill()
