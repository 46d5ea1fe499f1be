"""Calvano's baseline, with its policies recorded, against a careful plain loop."""

from collections.abc import Iterator
from pathlib import Path

from timing import INSTRUCTION_SETS, Estimate, Row, Tourney, agree

SPEC = Path(__file__).resolve().parents[2] / "tournaments/collusion/baseline.yaml"
FIGURES = ("profit_gain", "rounds")
Estimates = list[Estimate]


def play_plainly(tourney: Tourney, runs: int, beta: float, window: int) -> tuple[float, Estimates]:
    seconds, numbers = tourney.loop("plain_collusion", runs, beta, window, runs=1)
    return seconds, list(zip(numbers[::2], numbers[1::2], strict=True))


def play(
    tourney: Tourney, runs: int, beta: float, window: int, env: dict[str, str] | None = None
) -> tuple[float, Estimates]:
    settings = {"repetitions": runs, "players.firm.beta": beta, "until_stable": window}
    flags = [f"--set={key}={value}" for key, value in settings.items()]
    seconds = tourney.run(SPEC, *flags, env=env, runs=1).seconds
    (row,) = tourney.rows("policy-summary.csv")
    return seconds, [(float(row[name]), float(row[name + "_se"])) for name in FIGURES]


def rows(program: Path, scratch: Path) -> Iterator[Row]:
    tourney = Tourney(program, scratch)
    work = "Calvano's baseline, 1,000 runs"
    plain_seconds, expected = play_plainly(tourney, 1000, 4e-6, 100_000)
    for note, env in INSTRUCTION_SETS.items():
        seconds, found = play(tourney, 1000, 4e-6, 100_000, env)
        for ours, theirs in zip(found, expected, strict=True):
            agree(work, ours, theirs)
        yield work, "plain loop" + note, seconds, plain_seconds
