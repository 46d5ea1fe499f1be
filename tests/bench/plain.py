"""`tourney run` against the plain C++ loop, on the best instruction set and on AVX2."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from timing import INSTRUCTION_SETS, Estimate, Row, Spec, Tourney, agree

RULES = ("rounds", "repetitions", "noise", "end_probability", "random_opening")


@dataclass
class Work:
    name: str
    spec: Spec
    loop: str
    # The loop's options where they are not the spec's, and how many times less it then plays.
    options: dict[str, float] = field(default_factory=dict)
    scale: float = 1
    # The rows of pairings.csv that the loop's first player stands for.
    counts: Callable[[str, str], bool] = lambda player, opponent: True
    program: str = "plain_loop"

    def play_plainly(self, tourney: Tourney, runs: int = 5) -> tuple[float, Estimate]:
        options = {key: self.spec[key] for key in RULES if key in self.spec} | self.options
        words = [f"{key}={value}" for key, value in options.items()]
        seconds, (own, error, other) = tourney.loop(self.program, self.loop, *words, runs=runs)
        if self.loop == "leaders-round-robin":
            return seconds * self.scale, ((own + other) / 2, 0)
        return seconds * self.scale, (own, error)


def family(step: int) -> Spec:
    index = {"from": 0, "to": 65535, "step": step}
    return {"strategy": "memory-k", "name": "leader", "params": {"k": 2, "index": index}}


def leaders(name: str, step: int, sample: int, plain_repetitions: int, **rules: float) -> Work:
    """The loop plays every `sample`th of these leaders."""
    stride = step * sample
    spec = {
        "players": [family(step), "q-learner"],
        "pairings": {"rows": ["leader"], "columns": ["q-learner"]},
        "random_opening": 2,
    }
    fewer = len(range(0, 65536, step)) / len(range(0, 65536, stride))
    return Work(
        name,
        spec | rules,
        "leaders",
        {"step": stride, "repetitions": plain_repetitions},
        fewer * rules["repetitions"] / plain_repetitions,
        lambda player, _: player != "q-learner" and int(player[13:-1]) % stride == 0,
    )


def pair(name: str, loop: str, players: list[Spec], seats: list[str], **rules: object) -> Work:
    spec = {"players": players, "pairings": [seats]} | rules
    return Work(name, spec, loop, counts=lambda player, _: player == seats[0])


def grudger(name: str, record: str = "", **rules: object) -> Work:
    players: list[Spec] = [{"strategy": "grudger"}, {"strategy": "tit-for-tat"}]
    work = pair(name, "grudger", players, ["grudger", "tit-for-tat"], noise=0.03, **rules)
    if record:
        work.spec["record"] = {record: True}
        work.options[record] = 1
    return work


def cjal(name: str, seats: int = 2, **rules: object) -> Work:
    players = [{"strategy": "cjal", "params": {"epsilon": 0.01}}]
    work = pair(name, "cjal" if seats == 2 else "three-cjals", players, ["cjal"] * seats, **rules)
    work.options["epsilon"] = 0.01
    if seats == 3:
        share = [2 * (3 - defectors) / 3 - 1 for defectors in range(4)]
        table = [
            [[[share[a + b + c] + own for own in (a, b, c)] for c in (0, 1)] for b in (0, 1)]
            for a in (0, 1)
        ]
        work.spec["game"] = {"actions": [["C", "D"]] * 3, "payoffs": table}
    return work


def market(name: str, **rules: object) -> Work:
    def profit(own: int, other: int) -> float:
        return (own + 1) / (1 + math.exp((own - other) / 3))

    params = {"memory": 1, "discount": 0.95, "exploration": "epsilon-greedy", "epsilon": 0.1}
    game = {
        "actions": [f"p{price}" for price in range(15)],
        "payoffs": [[[profit(a, b), profit(b, a)] for b in range(15)] for a in range(15)],
    }
    players = [{"strategy": "q-learner", "params": params}]
    return pair(name, "market", players, ["q-learner"] * 2, game=game, **rules)


def field_of(name: str, step: int) -> Work:
    spec = {"players": [family(step)], "rounds": 200, "repetitions": 1, "self_play": "off"}
    return Work(name, spec, "leaders-round-robin", {"step": step, "pairings": 1})


def noise_sweep(name: str, points: int, repetitions: int) -> Work:
    """The loop plays one point of the sweep."""
    work = leaders(name, 16411, 1, repetitions, rounds=5000, repetitions=repetitions, noise=0.02)
    work.spec["sweep"] = {"seed": list(range(points))}
    work.scale *= points
    return work


def works() -> Iterator[Work]:
    paper = {"rounds": 100_000, "repetitions": 500}
    yield leaders("The leader experiment", 1, 1031, 40, **paper)
    yield leaders("The leader experiment, 1 leader in 97", 97, 11, 20, **paper)
    noisy = {"rounds": 20_000, "repetitions": 256, "noise": 0.01}
    yield leaders("Leaders with noise, 256 of them", 257, 4, 128, **noisy)
    yield leaders("Leaders with noise, 17 of them", 4093, 1, 128, **noisy)
    for size, n in (("small", 1), ("large", 10)):
        yield cjal(f"CJAL self-play, {size}", rounds=12_000, repetitions=3000 * n)
        yield cjal(f"Three players, {size}", 3, rounds=7000, repetitions=1500 * n)
        yield market(f"15 actions, {size}", rounds=30_000, repetitions=200 * n)
        yield grudger(f"200 rounds, {size}", rounds=200, repetitions=400_000 * n)
        yield grudger(f"Many short matches, {size}", rounds=24, repetitions=3_000_000 * n)
        yield grudger(f"Random endings, {size}", end_probability=0.015, repetitions=900_000 * n)
        yield grudger(f"Recorded curves, {size}", "curves", rounds=600, repetitions=120_000 * n)
        yield grudger(f"Recorded moves, {size}", "moves", rounds=300, repetitions=30_000 * n)
        for few in (12, 3, 1):
            long: Spec = {"rounds": 3_000_000 * n, "repetitions": few}
            yield cjal(f"Long matches of CJAL: {few}, {size}", **long)
            yield leaders(f"Long noisy leaders: {few}, {size}", 65536, 1, few, noise=0.01, **long)
            longer = long | {"rounds": 10 * long["rounds"] // few}
            yield grudger(f"Long matches of Grudger: {few}, {size}", **longer)
        one = {"rounds": 6000, "repetitions": 1, "noise": 0.02}
        yield leaders(f"One repetition, {size}", 20 // n, 1, 1, **one)
        yield noise_sweep(f"A sweep, {size}", 8 * n, 150)
    yield field_of("500 entrants", 131)
    yield field_of("2,000 entrants", 33)


def rows(
    program: Path, scratch: Path, works: Callable[[], Iterator[Work]] = works
) -> Iterator[Row]:
    tourney = Tourney(program, scratch)
    for work in works():
        plain_seconds, expected = work.play_plainly(tourney)
        for note, env in INSTRUCTION_SETS.items():
            seconds = tourney.run(work.spec, env=env).seconds
            # Three repetitions or fewer give no error to compare by.
            if work.spec["repetitions"] > 3 or work.loop == "leaders-round-robin":
                agree(work.name, tourney.payoff(work.counts), expected)
            yield work.name, "plain loop" + note, seconds, plain_seconds
