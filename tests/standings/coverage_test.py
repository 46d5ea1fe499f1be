"""How often intervals and rank ranges hold, over many seeds and against exact values.

Each case is one run that sweeps the seed. To measure with more seeds and see the figures:

    TOURNEY_SEEDS=2000 pytest -s tests/standings/coverage_test.py
"""

import os
import statistics
from collections import defaultdict

import numpy as np
import pytest
from pytest import approx

SEEDS = int(os.environ.get("TOURNEY_SEEDS", 400))
PAYOFFS = np.array([3, 0, 5, 1])
# The chance of C after CC, CD, DC and DD, own move first. All of these open with C.
TIT_FOR_TAT = (1, 0, 1, 0)
COOPERATOR = (1, 1, 1, 1)
WAY_OUT = {
    "actions": ["C", "D", "L"],
    "payoffs": [[[3, 3], [0, 5], [2, 2]], [[5, 0], [1, 1], [2, 2]], [[2, 2], [2, 2], [2, 2]]],
}


def over_seeds(tourney, spec, seeds=SEEDS):
    return tourney.run({"self_play": "off", "sweep": {"seed": {"from": 1, "to": seeds}}} | spec)


def coverage(results, player, column, truth):
    rows = [row for row in results.rows("leaderboard.csv") if row["player"] == player]
    errors = np.array([abs(float(row[column]) - truth) for row in rows])
    by_interval = np.mean(errors <= [float(row[f"{column}_ci95"]) for row in rows])
    by_error = np.mean(errors <= [2 * float(row[f"{column}_se"]) for row in rows])
    print(f"\n{column}: {by_interval:.1%} within the interval, {by_error:.1%} within two errors")
    assert all(float(row[f"{column}_se"]) > 0 for row in rows)
    return min(by_interval, by_error)


def memory_one(name, chances):
    params = dict(zip(("cc", "cd", "dc", "dd"), chances, strict=True))
    return {"strategy": "memory-one", "name": name, "params": params}


def exact_payoffs(own, other, noise, rounds):
    """The expected payoff in each round, from the Markov chain of two memory-one players."""

    def outcomes(p, q):
        p, q = (chance * (1 - noise) + (1 - chance) * noise for chance in (p, q))
        return np.outer([p, 1 - p], [q, 1 - q]).ravel()

    step = np.array([outcomes(own[i], other[j]) for i, j in enumerate((0, 2, 1, 3))])
    state, payoffs = outcomes(1, 1), []
    for _ in range(rounds):
        payoffs.append(state @ PAYOFFS)
        state = state @ step
    return np.array(payoffs)


GRIM = (1, 0, 0, 0)
RARE = {
    "lasting slip, 0.4 a run": (TIT_FOR_TAT, GRIM, {"noise": 1e-5}),
    "lasting slip, 1 a run": (TIT_FOR_TAT, GRIM, {"noise": 1e-4, "repetitions": 25}),
    "lasting slip, 4 a run": (TIT_FOR_TAT, GRIM, {"noise": 1e-4}),
    "lasting slip, 12 a run": (TIT_FOR_TAT, GRIM, {"noise": 3e-4}),
    "ten matches": (TIT_FOR_TAT, GRIM, {"noise": 3e-4, "repetitions": 10}),
    "echo": (TIT_FOR_TAT, TIT_FOR_TAT, {"noise": 1e-4}),
    "brief slip": (COOPERATOR, COOPERATOR, {"noise": 1e-4}),
    "own draw": ((0.9999, 0, 1, 0), GRIM, {}),
    "random ending": (TIT_FOR_TAT, GRIM, {"noise": 2e-4, "end_probability": 0.02}),
    "precision 0.03": (TIT_FOR_TAT, GRIM, {"noise": 1e-4, "precision": 0.03}),
    "precision 0.01": (TIT_FOR_TAT, GRIM, {"noise": 1e-4, "precision": 0.01}),
}


@pytest.mark.parametrize("case", RARE)
def test_intervals_cover_when_an_outcome_is_rare(tourney, case):
    own, other, rules = RARE[case]
    results = over_seeds(
        tourney, {"players": [memory_one("a", own), memory_one("b", other)]} | rules
    )
    ending = rules.get("end_probability", 0)
    payoffs = exact_payoffs(own, other, rules.get("noise", 0), 2000 if ending else 200)
    truth = np.average(payoffs, weights=(1 - ending) ** np.arange(len(payoffs)))
    assert coverage(results, "a", "avg_payoff", truth) >= 0.9
    if not ending:
        assert coverage(results, "a", "final_avg_payoff", payoffs[-20:].mean()) >= 0.9


def test_rare_wins_and_a_larger_game_are_covered(tourney):
    noise = 1e-4
    players = [{"strategy": "cooperator", "name": name} for name in "ab"]
    results = over_seeds(tourney, {"game": WAY_OUT, "players": players, "noise": noise})
    moves = np.array([1 - noise, noise / 2, noise / 2])
    truth = moves @ np.array(WAY_OUT["payoffs"])[..., 0] @ moves
    assert coverage(results, "a", "avg_payoff", truth) >= 0.9

    # It wins if it has more rounds of DC than of CD.
    either = moves[0] * moves[1]
    lead = np.polynomial.polynomial.polypow([either, 1 - 2 * either, either], 200)
    assert coverage(results, "a", "win_rate", lead[201:].sum()) >= 0.9


def test_a_rare_shift_of_a_cycle_is_covered(tourney):
    # Each alternator answers its own last move, so one slip turns CC, DD into CD, DC.
    flip = (0, 0, 1, 1)
    results = over_seeds(
        tourney, {"players": [memory_one("a", flip)], "self_play": "ranked", "noise": 1e-4}
    )
    assert coverage(results, "a", "avg_payoff", exact_payoffs(flip, flip, 1e-4, 200).mean()) >= 0.9


def test_a_mean_over_many_rare_pairings_is_covered(tourney):
    others = [memory_one(f"b{i}", GRIM) for i in range(10)]
    pairings = {"rows": ["a"], "columns": [other["name"] for other in others]}
    spec = {"players": [memory_one("a", TIT_FOR_TAT), *others], "pairings": pairings}
    results = over_seeds(tourney, spec | {"noise": 2e-5, "repetitions": 40})
    truth = exact_payoffs(TIT_FOR_TAT, GRIM, 2e-5, 200).mean()
    assert coverage(results, "a", "avg_payoff", truth) >= 0.9


def test_precision_is_not_met_by_matches_that_happen_to_agree(tourney):
    spec = {"players": ["tit-for-tat", "grudger"], "self_play": "off", "noise": 1e-4, "seed": 3}
    row = tourney.run(spec | {"precision": 0.001}).pairing("tit-for-tat", "grudger")
    assert float(row["avg_payoff"]) == approx(2.961, abs=0.004)
    assert 0.0008 < float(row["avg_payoff_se"]) <= 0.001


@pytest.mark.parametrize("repetitions", [5, 20, 100])
def test_ordinary_errors_stay_near_the_true_one(tourney, repetitions):
    # Under noise each round of two cooperators is independent of the rest.
    players = [{"strategy": "cooperator", "name": name} for name in "ab"]
    results = over_seeds(tourney, {"players": players, "noise": 0.05, "repetitions": repetitions})
    chances = np.outer([0.95, 0.05], [0.95, 0.05]).ravel()
    variance = (chances @ PAYOFFS**2 - (chances @ PAYOFFS) ** 2) / 200 / repetitions
    errors = [float(row["avg_payoff_se"]) for row in results.rows("pairings.csv")]
    assert statistics.mean(errors) == approx(variance**0.5, rel=0.1)


def test_an_error_is_zero_only_where_the_figure_cannot_vary(tourney):
    spec = {"players": [memory_one("slips", (1 - 1e-9, 0, 1, 0)), "tit-for-tat", "defector"]}
    results = tourney.run(spec)
    assert results.csv_bytes() == tourney.run(spec, "--no-skip").csv_bytes()
    unseen = results.pairing("slips", "tit-for-tat")
    assert unseen["avg_payoff"] == "3"
    assert all(float(value) > 0 for column, value in unseen.items() if column.endswith("_se"))
    certain = results.pairing("defector", "tit-for-tat")
    assert {value for column, value in certain.items() if column.endswith("_se")} == {"0"}
    assert results.pairing("slips", "slips")["relative_payoff_se"] == "0"

    team = {"players": ["random", "defector"], "game": {"R": 2, "S": 0, "T": 0, "P": 1}}
    row = tourney.run(team).pairing("random", "defector")
    assert row["relative_payoff_se"] == row["win_rate_se"] == "0" != row["avg_payoff_se"]


def test_a_point_of_a_curve_counts_the_matches_that_reached_it(tourney):
    spec = {"players": ["random", "tit-for-tat"], "end_probability": 0.05, "repetitions": 40}
    record = {"curves": True, "points": 6, "moves": True}
    results = over_seeds(tourney, spec | {"record": record}, seeds=10)
    student = {2: 12.706, 3: 4.303, 4: 3.182, 5: 2.776, 6: 2.571, 40: 2.023}
    checked = set()
    moves = [row for row in results.rows("moves.csv") if row["player"] == "random"]
    for row in results.rows("curves.csv"):
        start = int(row["round"]) - 10
        reached = sum(m["seed"] == row["seed"] and len(m["moves"]) > start for m in moves)
        if reached in student:
            checked.add(reached)
            ratio = float(row["avg_payoff_ci95"]) / float(row["avg_payoff_se"])
            assert ratio == approx(student[reached], abs=1e-3)
    assert {5, 40} <= checked


def coins(count):
    return [{"strategy": "random", "name": f"coin-{i}"} for i in range(count)]


@pytest.mark.parametrize(
    ("count", "repetitions", "seeds"),
    [(2, 3, SEEDS), (2, 30, SEEDS), (10, 10, SEEDS // 4), (141, 4, SEEDS // 100)],
)
def test_identical_players_are_not_told_apart(tourney, count, repetitions, seeds):
    spec = {"players": coins(count), "rounds": 20, "repetitions": repetitions}
    apart = defaultdict(bool)
    for row in over_seeds(tourney, spec, seeds).rows("leaderboard.csv"):
        for rank in ("rank", "relative_rank"):
            ends = int(row[f"best_{rank}"]), int(row[f"worst_{rank}"])
            apart[row["seed"]] |= ends != (1, count)
    print(f"\ntold apart on either leaderboard in {sum(apart.values())} of {seeds} runs")
    assert len(apart) == seeds and sum(apart.values()) <= 0.05 * seeds


@pytest.mark.parametrize("opponents", [1, 3, 40])
def test_the_worst_case_is_covered_when_opponents_are_equally_bad(tourney, opponents):
    pairings = {"rows": ["cooperator"], "columns": [coin["name"] for coin in coins(opponents)]}
    spec = {"players": ["cooperator", *coins(opponents)], "pairings": pairings}
    results = over_seeds(tourney, spec | {"rounds": 20, "repetitions": 30})
    assert coverage(results, "cooperator", "worst_case", 1.5) >= 0.9
