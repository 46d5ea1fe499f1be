"""Starts the program in the background, so that a test can disturb it."""

import contextlib
import os
import shutil
import sqlite3
import subprocess
import tempfile
import time
from pathlib import Path

import pytest


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_alive(pid):
    with contextlib.suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    return False


def committed_units(folder):
    """Reads a copy, since a run holds its journal locked."""
    with tempfile.TemporaryDirectory() as copy, contextlib.suppress(sqlite3.Error):
        for name in ("journal.sqlite", "journal.sqlite-journal"):
            with contextlib.suppress(OSError):
                shutil.copy(folder / name, copy)
        with contextlib.closing(sqlite3.connect(f"{copy}/journal.sqlite")) as journal:
            return journal.execute("SELECT count(*) FROM work").fetchone()[0]
    return 0


class Running(subprocess.Popen):
    """A command in which `mischief` takes its naps, so that it lasts on any machine."""

    def __init__(self, *command, out, **options):
        self.out = out
        self.seen = set()
        super().__init__(
            [*map(str, command), "--out", str(out)],
            stdout=subprocess.PIPE,
            encoding="utf-8",
            **{"stderr": subprocess.PIPE, "env": os.environ | {"MISCHIEF_NAPS": "1"}} | options,
        )

    def wait_until(self, condition):
        wait_until(lambda: self.poll() is not None or condition())
        assert self.poll() is None, self.stderr.read()
        self.seen |= set(self.descendants())
        return self

    def wait_for_play(self):
        return self.wait_until((self.out / "journal.sqlite").exists)

    def wait_for_commit(self):
        return self.wait_until(lambda: committed_units(self.out))

    def wait_for_another_commit(self):
        before = committed_units(self.out)
        return self.wait_until(lambda: committed_units(self.out) > before)

    def descendants(self, pid=None):
        children = []
        with contextlib.suppress(OSError):
            for task in Path(f"/proc/{pid or self.pid}/task").iterdir():
                children += map(int, (task / "children").read_text().split())
        return children + [p for child in children for p in self.descendants(child)]

    def has_workers(self):
        return any(map(is_alive, self.descendants()))

    def finish(self, status=None):
        """Waits for it, and for every process that it was seen to have started."""
        stderr = self.communicate(timeout=120)[1]
        assert status in (None, self.returncode), stderr
        wait_until(lambda: not any(map(is_alive, self.seen)))
        return stderr


@pytest.fixture
def start():
    started = []

    def begin(*command, **options):
        started.append(Running(*command, **options))
        return started[-1]

    yield begin
    for process in started:
        process.terminate()
        process.wait()


@pytest.fixture
def slow_spec(tourney):
    """Random, swept and recorded, with ten seconds of naps for one worker."""
    return tourney.spec(
        {
            "plugins": [tourney.plugin("mischief")],
            "players": [
                "tit-for-tat",
                "random",
                {"strategy": "mischief", "params": {"deed": "nap"}},
            ],
            "rounds": 12,
            "repetitions": 1200,
            "record": {"moves": True},
            "sweep": {"noise": [0, 0.1]},
        },
        "slow.yaml",
    )


@pytest.fixture
def csv_bytes():
    return lambda folder: {file.name: file.read_bytes() for file in folder.glob("*.csv")}
