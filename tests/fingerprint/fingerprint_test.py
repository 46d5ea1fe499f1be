"""`tourney fingerprint`, against closed forms and as a command."""

import math

import pytest


def fingerprint(tourney, spec, *words, step=0.25, **options):
    return tourney.run(spec, *words, "--step", step, command="fingerprint", **options)


def points(run, player):
    return {
        (float(row["x"]), float(row["y"])): (float(row["avg_payoff"]), float(row["avg_payoff_se"]))
        for row in run.rows("fingerprint.csv")
        if row["player"] == player
    }


def test_tit_for_tat_has_ashlocks_closed_form(tourney):
    spec = {"players": ["tit-for-tat"], "rounds": 20_000, "repetitions": 20}
    found = points(fingerprint(tourney, spec), "tit-for-tat")
    assert len(found) == 25
    assert found.pop((0, 0)) == (3, 0)
    for (x, y), (payoff, error) in found.items():
        assert abs(payoff - (y * y + 5 * x * y + 3 * x * x) / (x + y) ** 2) < 5 * error + 1e-3


def test_the_player_has_the_first_seat_of_an_asymmetric_game(tourney):
    game = {"actions": ["C", "D"], "matrices": [[[1, 2], [3, 4]], [[10, 20], [30, 40]]]}
    run = fingerprint(tourney, {"game": game, "players": ["defector"], "rounds": 10}, step=1)
    expected = {(0, 0): 3.9, (1, 0): 3, (0, 1): 4, (1, 1): 3.1}
    assert points(run, "defector") == {point: (paid, 0) for point, paid in expected.items()}


def test_names_pick_players_and_families_and_jobs_change_nothing(tourney):
    family = {"strategy": "memory-one", "name": "coin", "params": {"cd": {"each": [0.25, 0.75]}}}
    spec = {"players": ["grudger", family, "defector"], "sweep": {"noise": [0, 0.1]}, "rounds": 20}
    one = fingerprint(tourney, spec, "Coin", "grudger", "--jobs", 1)
    assert one.csv_bytes() == fingerprint(tourney, spec, "coin", "grudger", "--jobs", 3).csv_bytes()
    rows = one.rows("fingerprint.csv")
    assert len(rows) == 2 * 3 * 25
    assert "defector" not in {row["player"] for row in rows}
    assert {row["noise"] for row in rows} == {"0", "0.1"}


def test_a_strategy_needs_no_spec(tourney):
    printed = tourney("fingerprint", "cooperator", "defector", "--step=0.5").stdout
    (line,) = (line for line in printed.splitlines() if line.strip().startswith("cooperator"))
    assert all(map(math.isclose, map(float, line.split()[2:]), [3, 3, 0, 0]))
    assert (tourney.folder / "results/runs/fingerprint/report.html").exists()


def test_a_faulty_player_is_left_out(tourney):
    code = "class Faulty(__import__('tourney').Strategy):\n    def act(self): return 1 / 0\n"
    tourney.spec(code, "faulty.py")
    spec = {"plugins": ["faulty.py"], "players": ["faulty", "defector"], "repetitions": 2}
    run = fingerprint(tourney, spec, status=3)
    assert {row["player"] for row in run.rows("fingerprint.csv")} == {"defector"}
    assert "To see it: tourney fingerprint" in run.stderr


@pytest.mark.parametrize(
    ("changes", "words", "message"),
    [
        ({"game": "rock-paper-scissors"}, [], "two actions each"),
        ({}, ["ubc"], "no player 'ubc'"),
        ({}, ["--step=0.3"], "must divide 1"),
        ({}, ["--step=0"], "--step"),
    ],
)
def test_refusals(tourney, changes, words, message):
    spec = tourney.spec({"players": ["ucb"]} | changes)
    assert message in tourney("fingerprint", spec, *words, status=2).stderr
