"""Notices randomness that no seed controls: the system's entropy, clocks, other processes and
machines, and the generators of other libraries. The host then plays every repetition.
"""

from __future__ import annotations

import enum
import functools
import os
import random
import re
import sys
import time
from collections.abc import Callable
from types import CodeType
from typing import Any

from tourney import _generators, _native
from tourney._code import file_of, names_in

library_imports = 0
"""How many imports of libraries are under way. Their use of outside sources is ignored."""

belongs_to_no_player: Callable[[], bool] = bool
"""Whether the running code is the event loop of slow players, or one of their threads. It runs
while any plugin may be active, so what it does must count against none."""

_CLOCKS = {
    clock + unit
    for clock in (
        "time",
        "monotonic",
        "perf_counter",
        "process_time",
        "thread_time",
        "clock_gettime",
    )
    for unit in ("", "_ns")
}
# These read the clock unless they are given a time. Each value is the position of that argument.
_DATE_FUNCTIONS = {"localtime": 0, "gmtime": 0, "ctime": 0, "asctime": 0, "strftime": 1}
# Calls from these packages do not count, since they decide no move.
_IGNORED_CALLERS = {"logging", "queue", "threading", "tourney", "tqdm"}
# Python's audit events that reach outside the process.
_CHANNEL_EVENTS = {
    "os.fork",
    "os.forkpty",
    "os.posix_spawn",
    "os.spawn",
    "os.system",
    "socket.bind",
    "socket.connect",
    "socket.sendmsg",
    "socket.sendto",
    "subprocess.Popen",
}
_DEVICES = ("/dev/random", "/dev/urandom", "/proc/sys/kernel/random/", "/proc/uptime")
# Compiled functions that read the clock or entropy and cannot be wrapped, by the module's name.
_UNWRAPPABLE = {
    "datetime": {"now", "today", "utcnow"},
    "uuid": {"uuid1"},
    "ssl": {"RAND_bytes"},
    "torch": {"Generator"},
}
# Libraries that draw from `random` or NumPy if at all, or that are polled.
_TRACKED = {"axelrod", "numpy", "pandas", "scipy", "sklearn", "torch", "tourney", "yaml"}
_RANDOM_NAME = re.compile(r"(?i)rand|rng|sampl|shuffle|choice|uniform|normal|bernoulli|nomial")


class Source(enum.Enum):
    ENTROPY = enum.auto()
    CLOCK = enum.auto()
    CHANNEL = enum.auto()
    """A process, socket, device or changing file. Once it is open, its use cannot be seen."""


class OutsideRandomness:
    """The outside randomness of one plugin that the wrappers and audit hook cannot report."""

    def __init__(self) -> None:
        self.undetectable = False
        """Whether it may draw without being seen, so that every match counts as random."""
        self._polled: dict[int, tuple[Any, object]] = {}

    def inspect(self, codes: list[CodeType]) -> None:
        """Looks at its code for generators whose draws cannot be seen as they happen."""
        names = frozenset().union(*map(names_in, codes))
        self.undetectable |= any(
            m in names and not names.isdisjoint(f) for m, f in _UNWRAPPABLE.items()
        )
        libraries = [name for name in names & sys.modules.keys() if _is_third_party(name)]
        if any(map(_RANDOM_NAME.search, names)):
            compiled = (_is_compiled(name) for name in libraries if name not in _TRACKED)
            self.undetectable |= "ctypes" in names or any(compiled)
        if "torch" in names and "torch" not in sys.modules:
            self.undetectable = True
        elif "torch" in sys.modules and {*libraries} - (_TRACKED - {"torch"}):
            self.watch(getattr(sys.modules["torch"], "default_generator", None))

    def watch(self, generator: Any) -> None:
        """Starts to poll a generator that cannot be redirected to the match's stream."""
        if generator is not None and id(generator) not in self._polled:
            if _generators.is_torch(type(generator)):
                # Reseeds from entropy, or every worker would draw the same numbers.
                generator.seed()
            self._polled[id(generator)] = generator, _state_of(generator)

    def unwatch(self, generators: list[Any]) -> None:
        for generator in generators:
            self._polled.pop(id(generator), None)

    def poller(self) -> Callable[[], None] | None:
        return self._poll if self._polled else None

    def _poll(self) -> None:
        for key, (generator, state) in self._polled.items():
            if (now := _state_of(generator)) != state:
                self._polled[key] = generator, now
                _native.note_outside_randomness()


def _state_of(generator: Any) -> object:
    if hasattr(generator, "get_state"):
        return generator.get_state().numpy().tobytes()
    return repr(generator.state)


def _is_third_party(name: str) -> bool:
    file = getattr(sys.modules[name], "__file__", None) or ""
    return "-packages" in file or file.endswith(".so") and "lib-dynload" not in file


@functools.cache
def _is_compiled(library: str) -> bool:
    inner = (m for name, m in list(sys.modules.items()) if name.partition(".")[0] == library)
    return any(file_of(m).endswith(".so") for m in inner)


def note(source: Source) -> None:
    """Records that the running plugin has used a source."""
    if library_imports or belongs_to_no_player():
        return
    copy = _native.active_importer()
    if copy is not None and copy.importing:
        copy.sources_used.add(source)
    if copy is not None and (copy.importing or source is Source.CHANNEL):
        copy.plugin.outside.undetectable = True
    _native.note_outside_randomness()


def _with_note(function: Any, source: Source, most_arguments: int = sys.maxsize) -> Any:
    @functools.wraps(function)
    def noted(*arguments: Any, **named: Any) -> Any:
        if len(arguments) <= most_arguments or arguments[-1] is None:
            caller = sys._getframe(1).f_globals.get("__name__", "")
            if caller.partition(".")[0] not in _IGNORED_CALLERS:
                note(source)
        return function(*arguments, **named)

    # Like the built-in that it stands for, a partial does not become a method in a class.
    return functools.wraps(function)(_Unbound(noted))


class _Unbound(functools.partial):  # type: ignore[type-arg]
    def __get__(self, instance: object, owner: type | None = None) -> _Unbound:
        return self


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if event in _CHANNEL_EVENTS:
        note(Source.CHANNEL)
    elif event == "open" and not library_imports and not isinstance(arguments[0], int):
        path = os.fsdecode(arguments[0])
        if path.startswith(_DEVICES):
            note(Source.ENTROPY)
            note(Source.CHANNEL)
        elif not belongs_to_no_player() and (copy := _native.active_importer()):
            copy.plugin.files.opened(path, arguments[2])


def install() -> None:
    """Wraps the sources, before any plugin can take names from their modules."""
    for module, names, source in (
        (time, _CLOCKS, Source.CLOCK),
        (os, ("times",), Source.CLOCK),
        (os, ("urandom", "getrandom"), Source.ENTROPY),
    ):
        for name in vars(module).keys() & names:
            setattr(module, name, _with_note(getattr(module, name), source))
    for name, given in _DATE_FUNCTIONS.items():
        setattr(time, name, _with_note(getattr(time, name), Source.CLOCK, given))
    vars(random)["_urandom"] = os.urandom
    sys.addaudithook(_audit)
