"""Times Python strategies, Axelrod players and the package against Axelrod-Python.

In the rows called "a script" both sides are a whole process, imports included. In the others the
peer's time is that of the matches alone, and ours that of a whole command or call, workers' start
and report included.
"""

import csv
import json
import math
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from timing import Row

PEER = "Axelrod-Python"

OURS = """
from tourney import COOPERATE, DEFECT, Strategy

class Sulker(Strategy):
    sulk = 0

    def act(self):
        return DEFECT if self.sulk else COOPERATE

    def observe(self, last):
        self.sulk = self.sulk - 1 if self.sulk else 3 * (last.other == DEFECT)
"""
THEIRS = """
import json, statistics, sys, time
import axelrod as axl
C, D = axl.Action.C, axl.Action.D

class Sulker(axl.Player):
    classifier = {"stochastic": False}

    def __init__(self):
        super().__init__()
        self.sulk = 0

    def strategy(self, opponent):
        if opponent.history:
            self.sulk = self.sulk - 1 if self.sulk else 3 * (opponent.history[-1] == D)
        return D if self.sulk else C

for name, rounds, repetitions, noise in json.loads(sys.argv[1]):
    kind = Sulker if name == "sulker" else getattr(axl, name.partition(":")[2])
    start = time.perf_counter()
    match = axl.Match((kind(), axl.WinStayLoseShift()), turns=rounds, noise=noise, seed=0)
    plays = []
    for _ in range(repetitions):
        plays.append(match.play().count((C, C)) / rounds)
    print(json.dumps([time.perf_counter() - start, statistics.mean(plays)]))
"""
PACKAGE = """
import json, sys, time, pandas, tourney
start = time.perf_counter()
results = tourney.run(json.loads(sys.argv[1]), out=sys.argv[2], jobs=1)
results.leaderboard, results.pairings
print(time.perf_counter() - start)
"""


class Work(NamedTuple):
    """Matches against Win-Stay Lose-Shift, which is native on our side."""

    title: str
    strategy: str
    rounds: int
    repetitions: int
    noise: float = 0.05
    through_package: bool = False

    def spec(self, plugin: Path) -> dict[str, Any]:
        return {
            "plugins": [str(plugin)],
            "players": [{"strategy": self.strategy, "name": "timed"}, "win-stay-lose-shift"],
            "self_play": "off",
            "rounds": self.rounds,
            "repetitions": self.repetitions,
            "noise": self.noise,
        }


SCRIPTS = [
    Work("A Python strategy, a script of 10 x 200 rounds", "sulker", 200, 10),
    Work("An Axelrod player, a script of 10 x 200 rounds", "axelrod:OmegaTFT", 200, 10),
    Work("The package, a script of 10 x 200 rounds", "sulker", 200, 10, through_package=True),
]
MATCHES = [
    Work("A Python strategy, 4,000 x 200 rounds", "sulker", 200, 4_000),
    Work("A Python strategy, 1 x 500,000 rounds", "sulker", 500_000, 1),
    Work("An Axelrod player, 4,000 x 200 rounds", "axelrod:OmegaTFT", 200, 4_000),
    Work("The package, 4,000 x 200 rounds", "sulker", 200, 4_000, through_package=True),
]


def timed(command: list[str], **variables: str) -> tuple[float, str]:
    start = time.perf_counter()
    done = subprocess.run(
        command, env=os.environ | variables, capture_output=True, text=True, check=True
    )
    return time.perf_counter() - start, done.stdout


def peer(works: list[Work]) -> tuple[float, dict[tuple[Any, ...], tuple[float, float]]]:
    """The time to start and import, and each work's seconds and mutual cooperation."""
    distinct = list(dict.fromkeys(work[1:5] for work in works))
    seconds, output = timed([sys.executable, "-c", THEIRS, json.dumps(distinct)])
    answers = dict(zip(distinct, map(json.loads, output.splitlines()), strict=True))
    return seconds - sum(answer[0] for answer in answers.values()), answers


def ours(work: Work, program: Path, folder: Path) -> tuple[float, float]:
    """The seconds of a whole command, and the mutual cooperation that it found."""
    folder.mkdir(parents=True)
    (folder / "sulker.py").write_text(OURS)
    spec = json.dumps(work.spec(folder / "sulker.py"))
    if work.through_package:
        package = str(program.parent.parent / "lib/tourney/python")
        whole, call = timed([sys.executable, "-c", PACKAGE, spec, str(folder)], PYTHONPATH=package)
        seconds = whole if work in SCRIPTS else float(call)
    else:
        (folder / "spec.yaml").write_text(spec)
        command = [program, "run", folder / "spec.yaml", "--out", folder, "--jobs", "1", "--quiet"]
        seconds, _ = timed(list(map(str, command)), TOURNEY_PYTHON=sys.executable)
    with open(folder / "pairings.csv", newline="") as file:
        return seconds, float(next(csv.DictReader(file))["mutual_cooperation"])


def rows(program: Path, scratch: Path) -> Iterator[Row]:
    start_seconds, answers = peer(SCRIPTS + MATCHES)
    for number, work in enumerate(SCRIPTS + MATCHES):
        seconds, found = ours(work, program.resolve(), scratch.resolve() / f"python-{number}")
        peer_seconds, expected = answers[work[1:5]]
        # The two draw different noise. Play forgets its past in about 1 / noise rounds.
        samples = work.rounds * work.repetitions * work.noise
        if abs(found - expected) > 5 * math.sqrt(2 * 0.25 / samples):
            raise RuntimeError(f"{work.title}: we found {found}, and {PEER} {expected}")
        yield work.title, PEER, seconds, peer_seconds + (start_seconds if work in SCRIPTS else 0)
