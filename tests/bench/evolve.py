"""Times `tourney evolve` beside Axelrod-Python and EGTtools, in CPU seconds.

Every process here is birth-death with fitness exp(selection * payoff), or EGTtools' pairwise
comparison, which has the same fixation probabilities. Each row checks that the answers agree.
"""

import csv
import json
import math
import resource
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import axelrod
import egttools  # type: ignore[import-untyped, import-not-found, unused-ignore]
import numpy as np
from timing import Row

SELECTION = 0.1
RUNS = 10_000
MUTATION, MUTATION_RUNS, GENERATIONS = 0.02, 40, 1000
# Short matches favour Axelrod-Python, which scores each match again at every step.
ROUNDS = 10
CLASSICS = {
    "tit-for-tat": axelrod.TitForTat,
    "defector": axelrod.Defector,
    "cooperator": axelrod.Cooperator,
}


REPLICATOR = """
import egttools, numpy, scipy.integrate
payoffs = numpy.array({payoffs})
def growth(x, _):
    return egttools.analytical.replicator_equation_n_player(x, payoffs, {seats})
print(scipy.integrate.odeint(growth, [0.9, 0.1], numpy.linspace(0, 10, 201))[-1, 0])
"""


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


class Evolved:
    """One timed call of the program, from start to exit."""

    def __init__(self, program: Path, scratch: Path, spec: dict[str, Any]) -> None:
        file, self.folder = scratch / "evolve.yaml", scratch / "evolve"
        file.write_text(json.dumps(spec), encoding="utf-8")
        before = children_seconds()
        command = [str(program), "evolve", str(file), "--out", str(self.folder), "--jobs", "1"]
        subprocess.run([*command, "--quiet"], check=True)
        self.seconds = children_seconds() - before

    def column(self, table: str, name: str) -> list[float]:
        with open(self.folder / table, newline="", encoding="utf-8") as file:
            return [float(row[name]) for row in csv.DictReader(file)]

    def game(self) -> Any:
        payoffs = self.column("payoffs.csv", "avg_payoff")
        types = math.isqrt(len(payoffs))
        return egttools.games.Matrix2PlayerGameHolder(types, np.reshape(payoffs, (types, types)))

    def check_fixation(self, peers: float, peer_runs: int) -> None:
        ours = self.column("fixation.csv", "fixation")[0]
        error = math.sqrt(ours * (1 - ours) * (1 / RUNS + 1 / peer_runs))
        if abs(ours - peers) > 4 * error:
            raise RuntimeError(f"fixation is {ours} here and {peers} in the peer")


def moran(population: dict[str, int], runs: int = RUNS) -> dict[str, Any]:
    evolve = {"selection": SELECTION, "population": population, "runs": runs}
    return {"rounds": ROUNDS, "players": list(population), "evolve": evolve}


def against_axelrod(program: Path, scratch: Path, population: dict[str, int], runs: int) -> Row:
    """Axelrod-Python would take too long for all the runs, so it does `runs` and is scaled up."""
    ours = Evolved(program, scratch, moran(population))
    players = [CLASSICS[name]() for name, count in population.items() for _ in range(count)]
    cache = axelrod.DeterministicCache()
    start, wins = time.process_time(), 0
    for seed in range(runs):
        process = axelrod.MoranProcess(
            players,
            turns=ROUNDS,
            deterministic_cache=cache,
            fitness_transformation=lambda total: math.exp(SELECTION * total / (len(players) - 1)),
            seed=seed,
        )
        process.play()
        wins += process.winning_strategy_name == str(players[0])
    seconds = (time.process_time() - start) * RUNS / runs
    ours.check_fixation(wins / runs, runs)
    work = f"fixation, {len(population)} types, {len(players)} members, {RUNS:,} runs"
    return work, "Axelrod-Python", ours.seconds, seconds


def against_egttools(program: Path, scratch: Path, size: int) -> Row:
    ours = Evolved(program, scratch, moran({"tit-for-tat": 1, "defector": size - 1}))
    game = ours.game()
    start = time.process_time()
    process = egttools.numerical.PairwiseComparisonNumerical(size, game, 100_000)
    fixation = process.estimate_fixation_probability(0, 1, RUNS, 10**8, SELECTION)
    seconds = time.process_time() - start
    ours.check_fixation(fixation, RUNS)
    return f"fixation, 2 types, {size} members, {RUNS:,} runs", "EGTtools", ours.seconds, seconds


def rare_mutation(program: Path, scratch: Path, types: int) -> Row:
    size = 100
    index = {"from": 1000, "to": 1000 + 601 * (types - 1), "step": 601}
    family = {"strategy": "memory-k", "name": "leader", "params": {"k": 2, "index": index}}
    spec = moran({"leader[index=1000]": size}, runs=1) | {"players": [family]}
    ours = Evolved(program, scratch, spec)
    game = ours.game()
    start = time.process_time()
    process = egttools.analytical.PairwiseComparison(size, game)
    steps, _ = process.calculate_transition_and_fixation_matrix_sml(SELECTION)
    shares = egttools.utils.calculate_stationary_distribution(steps.T)
    seconds = time.process_time() - start
    if not np.allclose(shares, ours.column("stationary.csv", "share"), atol=1e-6):
        raise RuntimeError("the stationary distributions differ")
    return f"rare mutation, {types} types, {size} members", "EGTtools", ours.seconds, seconds


def group_payoffs(seats: int) -> Any:
    """Of public goods: [type][defectors in the group]."""
    pot = 1.8 * np.arange(seats, -1, -1) / seats
    return np.array([pot - 1, pot])


def public_goods(program: Path, scratch: Path, size: int, seats: int) -> tuple[Evolved, Any]:
    """Two types under pairwise comparison with mutation, and EGTtools' form of the same game."""
    population = {"cooperator": size // 2, "defector": size // 2}
    settings = {"process": "imitation", "mutation": MUTATION, "generations": GENERATIONS}
    spec = moran(population, runs=MUTATION_RUNS)
    spec["game"] = {"name": "public-goods", "players": seats, "multiplier": 1.8}
    spec["evolve"] |= settings
    ours = Evolved(program, scratch, spec)
    if seats == 2:
        return ours, ours.game()
    return ours, egttools.games.MatrixNPlayerGameHolder(2, seats, group_payoffs(seats))


def with_mutation(program: Path, scratch: Path, size: int, seats: int) -> Row:
    ours, game = public_goods(program, scratch, size, seats)
    steps = GENERATIONS * size
    start = time.process_time()
    process = egttools.numerical.PairwiseComparisonNumerical(size, game, 100_000)
    shares = process.estimate_strategy_distribution(
        MUTATION_RUNS, steps, steps // 2, SELECTION, MUTATION
    )
    seconds = time.process_time() - start
    share, error = (ours.column("abundance.csv", name)[0] for name in ("share", "share_se"))
    if abs(share - shares[0]) > 6 * error:
        raise RuntimeError(f"the share is {share} here and {shares[0]} in EGTtools")
    work = f"imitation with mutation, {seats} seats, {size} members"
    return work, "EGTtools", ours.seconds, seconds


def replicator_in_groups(program: Path, scratch: Path, seats: int) -> Row:
    spec = moran({"cooperator": 9, "defector": 1})
    spec["game"] = {"name": "public-goods", "players": seats, "multiplier": 1.8}
    spec["evolve"] |= {"process": "replicator", "selection": 1, "generations": 10}
    ours = Evolved(program, scratch, spec)
    script = REPLICATOR.format(payoffs=group_payoffs(seats).tolist(), seats=seats)
    before = children_seconds()
    share = float(subprocess.check_output([sys.executable, "-c", script]))
    seconds = children_seconds() - before
    if not math.isclose(share, min(ours.column("trajectory.csv", "share")), rel_tol=1e-4):
        raise RuntimeError("the replicator dynamics differ")
    return f"replicator dynamics, {seats} seats, a whole script", "EGTtools", ours.seconds, seconds


def mutants(program: Path, scratch: Path) -> Row:
    spec = {"players": ["memory-one"], "evolve": {"mutants": 1_000_000, "runs": 1}}
    ours = Evolved(program, scratch, spec)
    return "a million memory-one mutants", "the goal of 10 s", ours.seconds, 10


def rows(program: Path, scratch: Path) -> Iterator[Row]:
    yield against_axelrod(program, scratch, {"tit-for-tat": 1, "defector": 9}, 80)
    yield against_axelrod(program, scratch, {"tit-for-tat": 6, "defector": 3, "cooperator": 3}, 16)
    yield against_egttools(program, scratch, 10)
    yield against_egttools(program, scratch, 100)
    yield rare_mutation(program, scratch, 10)
    yield rare_mutation(program, scratch, 40)
    yield with_mutation(program, scratch, 20, 2)
    yield with_mutation(program, scratch, 200, 2)
    yield with_mutation(program, scratch, 20, 4)
    yield with_mutation(program, scratch, 200, 8)
    yield replicator_in_groups(program, scratch, 6)
    yield mutants(program, scratch)
