"""Nash averaging and alpha-rank, against OpenSpiel on the matrix of `pairings.csv`."""

import numpy as np
import pytest
from open_spiel.python.algorithms import nash_averaging
from open_spiel.python.egt import alpharank

# With noise they beat each other in cycles, and no two are copies.
NAMES = [
    *("best-response", "fictitious-play", "regret-matching", "ucb"),
    *("exp3", "aspiration", "wolf-phc", "planner"),
]
SPEC = {"game": "shapley", "players": NAMES, "rounds": 300, "repetitions": 4, "noise": 0.02}


def payoffs(run, rows, columns):
    return np.array([[float(run.pairing(a, b)["avg_payoff"]) for b in columns] for a in rows])


def column(run, name, players):
    found = {row["player"]: float(row[name]) for row in run.rows("leaderboard.csv")}
    return np.array([found[player] for player in players])


@pytest.mark.parametrize(("alpha", "population"), [(0.5, 50), (20, 10)])
def test_a_round_robin(tourney, alpha, population):
    run = tourney.run(SPEC | {"ratings": {"alpha": alpha, "population": population}})
    table = payoffs(run, NAMES, NAMES)
    shares = alpharank.compute([table], m=population, alpha=alpha)[2]
    assert column(run, "alpha_rank", NAMES) == pytest.approx(shares, abs=1e-6)
    margins = table - table.T
    weights = nash_averaging._max_entropy_symmetric_nash(margins, eps=0).ravel()
    assert column(run, "nash_weight", NAMES) == pytest.approx(weights, abs=1e-4)
    assert column(run, "nash_average", NAMES) == pytest.approx(margins @ weights, abs=1e-5)


def test_two_pools(tourney):
    rows, columns = NAMES[:5], NAMES[5:]
    run = tourney.run(
        SPEC | {"pairings": {"rows": rows, "columns": columns}, "ratings": {"alpha": 1}}
    )
    own, others = payoffs(run, rows, columns), payoffs(run, columns, rows)
    shares = alpharank.compute([own, others.T], m=50, alpha=1)[2].reshape(own.shape)
    assert column(run, "alpha_rank", rows) == pytest.approx(shares.sum(axis=1), abs=1e-6)
    assert column(run, "alpha_rank", columns) == pytest.approx(shares.sum(axis=0), abs=1e-6)
    # OpenSpiel's public function first rescales each column, which payoffs in one unit do not need.
    game = np.block([[np.zeros((5, 5)), own], [-own.T, np.zeros((3, 3))]])
    weights = nash_averaging._max_entropy_symmetric_nash_avt(game, 5, 3, eps=0)[1].ravel()
    assert column(run, "nash_weight", columns) == pytest.approx(weights, abs=1e-4)
    assert column(run, "nash_average", rows) == pytest.approx(own @ weights, abs=1e-5)
