"""Keeps `tourney serve` running between calls, with its plugins loaded and its workers warm.

Plugins run in that process's workers, so none can crash or hang this interpreter. A server is
reused only for specs that name the same plugins, and only while their files are unchanged.
"""

from __future__ import annotations

import atexit
import contextlib
import json
import os
import re
import selectors
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from typing import Any

from tourney._client.errors import Error, SpecError
from tourney._client.folders import scratch_folder
from tourney._client.program import pass_on, reason_for
from tourney._client.spec import Prepared
from tourney._data_files import LIST_VARIABLE
from tourney._tree import PROGRAM, environment

Reply = dict[str, Any]

_MOST_IDLE = 4
# The keys of a spec that decide what is loaded, or how.
_LOADING_KEYS = re.compile(r"(plugins|budget|isolate|slow|players|sweep)(\..*)?")


class _Server:
    def __init__(self, key: object) -> None:
        self.key = key
        self._signatures: dict[str, object] | None = None
        """Of the files that it has read. None if it is not to be reused."""
        self._files_read = tempfile.NamedTemporaryFile(dir=scratch_folder(), delete=False)  # noqa: SIM115
        # In a session of its own, it does not hear a Ctrl-C that is meant for another cell.
        self._process: Any = subprocess.Popen(
            [PROGRAM, "serve"],
            env={**environment(), LIST_VARIABLE: self._files_read.name},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
        )
        self._streams = selectors.PollSelector()
        pipes: list[Any] = [self._process.stdout, self._process.stderr]
        for pipe in pipes:
            self._streams.register(pipe, selectors.EVENT_READ)

    def load(self, request: Reply, named_files: Sequence[str]) -> None:
        started = time.time_ns()
        reply = self.ask({**request, "request": "load"})
        read = os.fsdecode(self._files_read.read()).split("\0")
        searched = os.environ.get("TOURNEY_PLUGIN_PATH", "").split(":")
        files = {*reply["files"], *named_files, *read, *searched} - {""}
        signatures = {file: _signature(file) for file in files}
        changed_meanwhile = any(found and found[0] > started for found in signatures.values())
        if reply["reusable"] and not changed_meanwhile:
            self._signatures = dict(signatures)

    def is_current(self) -> bool:
        if self._signatures is None or self._process.poll() is not None:
            return False
        return all(_signature(file) == known for file, known in self._signatures.items())

    def ask(self, request: Reply) -> Reply:
        """Passes on what the plugins print meanwhile."""
        with contextlib.suppress(BrokenPipeError):
            self._process.stdin.write(json.dumps(request, allow_nan=False).encode() + b"\n")
            self._process.stdin.flush()
        answer, messages = bytearray(), b""
        while ready := self._streams.select(0 if answer.endswith(b"\n") else None):
            for stream, _ in ready:
                if not (more := os.read(stream.fd, 1 << 16)):
                    self._fail(messages)
                if stream.fileobj is self._process.stdout:
                    answer += more
                else:
                    messages = _passed_on(messages + more)
        pass_on(messages.decode(errors="backslashreplace"))
        reply: Reply = json.loads(answer)
        if "error" in reply:
            raise SpecError(reply["error"])
        return reply

    def _fail(self, messages: bytes) -> None:
        text = (messages + self._process.stderr.read()).decode(errors="backslashreplace")
        raise Error(reason_for(self._process.wait(), text))

    def close(self) -> None:
        """Its workers end with it."""
        self._process.kill()
        with contextlib.suppress(OSError), self._process, self._files_read:
            os.remove(self._files_read.name)


def _passed_on(messages: bytes) -> bytes:
    """Shows whole lines and returns the rest. The program's own is kept, as it may be an error."""
    end = messages.find(b"tourney: ")
    end = messages.rfind(b"\n") + 1 if end < 0 else end
    pass_on(messages[:end].decode(errors="backslashreplace"))
    return messages[end:]


def _signature(file: str) -> tuple[int, int, int] | None:
    try:
        status = os.stat(file)
    except (OSError, ValueError):
        return None
    return status.st_ctime_ns, status.st_ino, status.st_size


class _IdleServers:
    """A call takes its server out, so calls from several threads never share one."""

    def __init__(self) -> None:
        self._servers: list[_Server] = []
        self._lock = threading.Lock()

    def take(self, key: object) -> _Server | None:
        with self._lock:
            server = next((one for one in self._servers if one.key == key), None)
            if server is None:
                return None
            self._servers.remove(server)
        if server.is_current():
            return server
        server.close()
        return None

    def put(self, server: _Server) -> None:
        with self._lock:
            self._servers.insert(0, server)
            oldest = self._servers.pop() if len(self._servers) > _MOST_IDLE else None
        if oldest:
            oldest.close()

    def close(self) -> None:
        while self._servers:
            self._servers.pop().close()

    def forget(self) -> None:
        """In a forked child, since the servers are its parent's."""
        self._servers, self._lock = [], threading.Lock()


_idle = _IdleServers()
atexit.register(_idle.close)
os.register_at_fork(after_in_child=_idle.forget)


def ask(prepared: Prepared, request: Reply, jobs: int = 1, also_load: Sequence[str] = ()) -> Reply:
    """The answer of a server that has the spec's plugins. `jobs` 0 is one worker for each CPU.
    `also_load` are texts of `--set` that name further plugins, and are no part of the spec.
    """
    folder = scratch_folder()
    spec: Reply = {"file": str(prepared.file or folder / "spec")}
    spec["settings"] = prepared.write_plugins(folder)
    if prepared.file is None:
        spec["text"] = json.dumps(prepared.keys, ensure_ascii=False)
    loading = sorted({text for keys in (prepared.keys, prepared.settings) for text in _loads(keys)})
    key = prepared.file, loading, tuple(also_load), jobs, os.getcwd(), dict(os.environ)
    server = _idle.take(key)
    loaded = server is not None
    server = server or _Server(key)
    try:
        if not loaded:
            # A path as it was typed may be a link, which the program has resolved.
            named = [spec["file"], *(text.partition("=")[2] for text in loading if "=/" in text)]
            server.load({**spec, "settings": [*spec["settings"], *also_load], "jobs": jobs}, named)
            loaded = True
        reply = server.ask({**spec, **request})
    except BaseException as error:
        if loaded and isinstance(error, SpecError):
            _idle.put(server)
        else:
            server.close()
        if isinstance(error, SpecError):
            # That file does not exist, so a place in it would help nobody.
            raise SpecError(
                re.sub(re.escape(f"{folder}/spec") + r":\d+: ", "", str(error))
            ) from None
        raise
    _idle.put(server)
    return reply


def _loads(value: Any, key: str = "") -> Iterator[str]:
    """As KEY=VALUE, all in a spec that may bear on its plugins. Plain ids and parameters do not."""
    last = key.rpartition(".")[2]
    if isinstance(value, dict):
        for name, item in value.items():
            if name not in ("params", "name") and (key or _LOADING_KEYS.fullmatch(name)):
                yield from _loads(item, f"{key}.{name}")
    elif isinstance(value, list):
        for item in value:
            yield from _loads(item, key)
    elif ".players" not in key or last in ("plugin", "files", "command") or ":" in str(value):
        yield f"{key}={value}"
