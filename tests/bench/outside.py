"""A class in sandboxes against the same class without, and a program against the same in Python."""

import sys
from collections.abc import Iterator
from pathlib import Path

from contest import write_entries
from timing import Row, Tourney

MIRROR = Path(__file__).resolve().parents[2] / "tournaments/programs/tit-for-tat.sh"
ENVIRONMENT = {"TOURNEY_PYTHON": sys.executable}


def both(tourney: Tourney, ours: dict[str, object], theirs: dict[str, object]) -> list[float]:
    """The seconds of each. They must have the same payoffs."""
    seconds, payoffs = [], []
    for spec in (ours, theirs):
        seconds.append(tourney.run(spec, cores=2, runs=1, env=ENVIRONMENT).seconds)
        payoffs.append([row["avg_payoff"] for row in tourney.rows("pairings.csv")])
    if payoffs[0] != payoffs[1]:
        raise AssertionError(f"{ours} and {theirs} differ")
    return seconds


def rows(program: Path, scratch: Path) -> Iterator[Row]:
    tourney = Tourney(program, scratch)
    write_entries(scratch / "entries", 60)
    for repetitions in (1, 20, 100):
        spec: dict[str, object] = {"players": [{"files": "entries"}], "repetitions": repetitions}
        ours, theirs = both(tourney, spec | {"isolate": True}, spec)
        work = f"60 Python entries in sandboxes, `repetitions: {repetitions}`, on two cores"
        yield work, "The same without `isolate`", ours, theirs

    (scratch / "mine.py").write_text(
        "def strategy(history, memory):\n    return not history.size or history[1, -1], None\n"
    )
    for repetitions in (10, 1000):
        rules = {"pairings": [["mine", "random"]], "repetitions": repetitions}
        shell = {"name": "mine", "command": ["sh", str(MIRROR)]}
        ours, theirs = both(
            tourney,
            {"players": [shell, "random"], **rules},
            {"players": [{"files": "mine.py"}, "random"], **rules},
        )
        yield f"A shell script, {repetitions} matches", "The same as a Python entry", ours, theirs
