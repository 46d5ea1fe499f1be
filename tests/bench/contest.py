"""A round robin of small entries in the contest form, against the loop that such contests use."""

import itertools
import runpy
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy
from timing import Row, Tourney

ROUNDS = 200
PAYOFFS = ((1, 5), (0, 3))
# Each takes a small number, which makes the entries differ.
KINDS = (
    """
def strategy(history, memory):
    if history.shape[1] < {n}:
        return 1, None
    return history[1, -1], None
""",
    """
def strategy(history, memory):
    wrongs = memory or 0
    if history.shape[1] > 0 and history[1, -1] == 0:
        wrongs += 1
    return int(wrongs < {n}), wrongs
""",
    """
def strategy(history, memory):
    if history.shape[1] % ({n} + 1) == 0:
        return 0, None
    return history[0, -1] == history[1, -1], None
""",
    """
import random

def strategy(history, memory):
    if history.shape[1] > 0 and history[1, -1] == 0 and random.random() > {n} / 100:
        return 0, None
    return 1, None
""",
)


def write_entries(folder: Path, count: int) -> list[Path]:
    folder.mkdir()
    files = [folder / f"entry-{number:04}.py" for number in range(count)]
    for number, file in enumerate(files):
        text = KINDS[number % len(KINDS)].format(n=1 + number // len(KINDS) % 50)
        file.write_text(text, encoding="utf-8")
    return files


def plain_match(first: Callable[..., Any], second: Callable[..., Any]) -> float:
    """The first's payoff per round."""
    history = numpy.zeros((2, ROUNDS), dtype=int)
    first_memory = second_memory = None
    for turn in range(ROUNDS):
        history[0, turn], first_memory = first(history[:, :turn].copy(), first_memory)
        history[1, turn], second_memory = second(history[::-1, :turn].copy(), second_memory)
    return sum(PAYOFFS[own][other] for own, other in history.T.tolist()) / ROUNDS


def rows(program: Path, scratch: Path) -> Iterator[Row]:
    tourney = Tourney(program, scratch)
    for count in (60, 300):
        files = write_entries(scratch / str(count), count)
        spec = {"players": [{"files": f"{count}/*.py"}], "rounds": ROUNDS, "repetitions": 1}
        ours = tourney.run(spec, cores=2, runs=1, env={"TOURNEY_PYTHON": sys.executable})
        payoffs = {
            (r["player"], r["opponent"]): r["avg_payoff"] for r in tourney.rows("pairings.csv")
        }

        functions = [runpy.run_path(str(file))["strategy"] for file in files]
        pairs = list(itertools.combinations(range(count), 2))
        sample = pairs[:: len(pairs) // 1500]
        start = time.perf_counter()
        theirs = [plain_match(functions[a], functions[b]) for a, b in sample]
        seconds = (time.perf_counter() - start) * len(pairs) / len(sample)
        for (a, b), payoff in zip(sample, theirs, strict=True):
            random = len(KINDS) - 1 in (a % len(KINDS), b % len(KINDS))
            if not random and abs(float(payoffs[files[a].stem, files[b].stem]) - payoff) > 1e-9:
                raise AssertionError(f"{files[a].name} against {files[b].name} differs")
        work = f"{count} Python entries, with their pages, on two cores ({ours.megabytes:.0f} MB)"
        yield work, "A plain loop on one core, scaled from a sample", ours.seconds, seconds
