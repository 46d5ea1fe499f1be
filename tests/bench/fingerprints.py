"""Times `tourney fingerprint` beside Axelrod-Python's, whose default is 10,201 probes.

Axelrod-Python would take minutes for those, so it does 36 and is scaled up. Its import is left
out, and so is its picture.
"""

import contextlib
import io
import math
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import axelrod
from timing import Row, Tourney, agree

THEIR_STEP = 0.2


def row(tourney: Tourney, name: str, player: Any, rounds: int, repetitions: int) -> Row:
    spec = {"players": [name], "rounds": rounds, "repetitions": repetitions}
    ours = tourney.run(spec, command="fingerprint")
    points = {(float(p["x"]), float(p["y"])): p for p in tourney.rows("fingerprint.csv")}
    start = time.perf_counter()
    with contextlib.redirect_stderr(io.StringIO()):  # One of its progress bars has no switch.
        theirs = axelrod.AshlockFingerprint(player).fingerprint(
            turns=rounds, repetitions=repetitions, step=THEIR_STEP, progress_bar=False, seed=1
        )
    seconds = (time.perf_counter() - start) * len(points) / len(theirs)

    work = f"fingerprint of {name}, {rounds} rounds, {repetitions} repetitions"
    shared = [points[round(x, 2), round(y, 2)] for x, y in theirs]
    error = math.hypot(*(float(point["avg_payoff_se"]) for point in shared))
    total = sum(float(point["avg_payoff"]) for point in shared)
    agree(work, (total, error), (sum(theirs.values()), error))
    return work, "Axelrod-Python", ours.seconds, seconds


def rows(program: Path, scratch: Path) -> Iterator[Row]:
    tourney = Tourney(program, scratch)
    yield row(tourney, "win-stay-lose-shift", axelrod.WinStayLoseShift, 50, 10)
    yield row(tourney, "gradual", axelrod.Gradual, 50, 10)
    yield row(tourney, "win-stay-lose-shift", axelrod.WinStayLoseShift, 200, 10)
