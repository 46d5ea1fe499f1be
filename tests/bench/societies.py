"""`tourney society` for Q-learners on a lattice: against a plain C++ loop, Mesa, and its size."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from timing import INSTRUCTION_SETS, Estimate, Row, Timing, Tourney, agree, timed

PLAYS = ("pairs", "all-neighbours")
LEARNERS = {
    "boltzmann": {},
    "epsilon-greedy": {"memory": 1, "discount": 0.9, "epsilon": 0.05},
}


@dataclass
class Work:
    play: str
    exploration: str = "boltzmann"
    side: int = 100
    rounds: int = 10
    meetings: int = 500
    societies: int = 8

    @property
    def name(self) -> str:
        agents = f"{self.side**2:,} {self.exploration} learners"
        return f"{agents}, {self.play}, {self.meetings:,} meetings of {self.rounds}"

    @property
    def sizes(self) -> list[int]:
        return [self.side, self.rounds, self.meetings, self.societies]

    @property
    def moves(self) -> int:
        return self.side**2 * self.rounds * self.meetings * self.societies

    def ours(self, tourney: Tourney, **how: Any) -> tuple[Timing, Estimate]:
        params = LEARNERS[self.exploration] | {"exploration": self.exploration}
        society = {"population": {"q-learner": self.side**2}, "graph": "lattice"}
        spec = {
            "players": [{"strategy": "q-learner", "params": params}],
            "rounds": self.rounds,
            "repetitions": self.societies,
            "society": society | {"play": self.play, "meetings": self.meetings},
        }
        timing = tourney.run(spec, command="society", **how)
        (row,) = tourney.rows("society.csv")
        return timing, (float(row["avg_payoff"]), float(row["avg_payoff_se"] or "nan"))

    def plain(self, tourney: Tourney, runs: int = 5) -> tuple[float, Estimate]:
        words = [self.play, self.exploration, *self.sizes]
        seconds, (mean, error) = tourney.loop("plain_society", *words, runs=runs)
        return seconds, (mean, error)


def against_plain(tourney: Tourney, work: Work) -> Iterator[Row]:
    seconds, expected = work.plain(tourney)
    for suffix, env in INSTRUCTION_SETS.items():
        timing, found = work.ours(tourney, env=env)
        agree(work.name, found, expected)
        yield work.name, "plain C++" + suffix, timing.seconds, seconds


def against_mesa(tourney: Tourney, work: Work) -> Row:
    """Mesa plays a few meetings. Its time, less start-up, is scaled to ours."""
    short = replace(work, meetings=5, societies=6)
    script = Path(__file__).with_name("mesa_society.py")
    printed = timed([sys.executable, script, work.play, *short.sizes], tourney.scratch, runs=1)
    mean, error, seconds = map(float, printed.output.split())
    agree(short.name, short.ours(tourney, runs=1)[1], (mean, error))
    return work.name, "Mesa", work.ours(tourney)[0].seconds, seconds * work.moves / short.moves


def in_proportion(tourney: Tourney, work: Work, smaller: Work) -> Row:
    """A ratio of 1 is time in proportion to the moves."""
    timing, _ = work.ours(tourney, runs=1)
    if timing.megabytes > 2000:
        raise AssertionError(f"{work.name} took {timing.megabytes:.0f} MB")
    scaled = smaller.ours(tourney, runs=1)[0].seconds * work.moves / smaller.moves
    peer = f"{smaller.side**2:,} learners and {smaller.meetings:,} meetings, scaled"
    return f"{work.name} ({timing.megabytes:.0f} MB)", peer, timing.seconds, scaled


def growth(tourney: Tourney, base: Work) -> Iterator[Row]:
    """10,000 learners fit in the processor's caches, and 250,000 do not."""
    yield in_proportion(tourney, replace(base, meetings=4 * base.meetings), base)
    million = replace(base, side=1000, meetings=20, societies=1)
    yield in_proportion(tourney, million, replace(million, side=100, societies=100))
    yield in_proportion(tourney, million, replace(million, side=500, societies=4))
    seconds = million.ours(tourney, runs=1)[0].seconds
    yield million.name, "plain C++", seconds, million.plain(tourney, runs=1)[0]


def rows(program: Path, scratch: Path) -> Iterator[Row]:
    tourney = Tourney(program, scratch)
    for play in PLAYS:
        for exploration in LEARNERS:
            yield from against_plain(tourney, Work(play, exploration))
        yield from against_plain(tourney, Work(play, rounds=1, meetings=2000))
        yield against_mesa(tourney, Work(play))
        yield from growth(tourney, Work(play))
