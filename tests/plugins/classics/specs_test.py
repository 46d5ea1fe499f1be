"""The classics as a spec enters them."""

import csv
import math

import pytest


def test_axelrods_first_tournament_ends_as_in_axelrod_python(tourney):
    results = tourney.run(tourney.source / "tournaments/axelrod-first.yaml")
    ours = {row["player"]: row for row in results.rows("leaderboard.csv")}
    with open(
        tourney.source / "tests/reference/axelrod/axelrod-first.csv", encoding="utf-8"
    ) as file:
        theirs = list(csv.DictReader(file))
    assert set(ours) == {row["id"] for row in theirs}
    assert list(ours)[:3] == [row["id"] for row in theirs[:3]]
    for row in theirs:
        # The reference's 50 repetitions understate their own error: one match in 25 of Grofman
        # against Downing ends in cooperation. So their error is taken from our 1,000.
        error = float(ours[row["id"]]["avg_payoff_se"]) * math.sqrt(1 + 1000 / 50)
        expected = pytest.approx(float(row["mean_score_per_turn"]), abs=4 * error)
        assert float(ours[row["id"]]["avg_payoff"]) == expected, row["id"]


def test_the_manuals_examples_run(tourney):
    specs = [
        text
        for language, text in tourney.examples("docs/reference/classics.md")
        if language == "yaml"
    ]
    assert specs
    for spec in specs:
        assert len(tourney.run(spec, "--set", "repetitions=2").rows("leaderboard.csv")) >= 2, spec


def test_tables_from_yaml_play_as_the_presets(tourney):
    results = tourney.run("""
        record: {moves: true}
        repetitions: 1
        players:
          - {strategy: script, params: {moves: CDDCCCDCDDDD}}
          - fortress-3
          - winner-21
          - strategy: finite-state-machine
            params: {first: D, states: {1: [D, 1, D, 2], 2: [D, 1, C, 3], 3: [C, 3, D, 1]}}
          - strategy: lookup-table
            params: {other: 2, first: [D, C], table: [[C, D, C, D], [1, 0, 0, 0]]}
    """)
    moves = {}
    for row in results.rows("moves.csv"):
        moves[row["player"], row["opponent"]] = row["moves"]
        moves[row["opponent"], row["player"]] = row["opponent_moves"]
    assert moves["finite-state-machine", "script"] == moves["fortress-3", "script"]
    assert moves["lookup-table", "script"] == moves["winner-21", "script"]


def test_a_bad_table_is_a_bad_spec(tourney):
    spec = "players: [tft, {strategy: finite-state-machine, params: {states: {calm: [C, clam]}}}]"
    assert "'calm' leads to 'clam'" in tourney.run(spec, status=2).stderr


def test_a_family_of_machines_plays_as_each_does_alone(tourney):
    counters = ["; ".join(f"{i} C {i + 1} D 0" for i in range(n)) + f"; {n} D {n}" for n in (3, 90)]
    params = {"first": {"each": ["C", "D", "0.5"]}, "states": {"each": [*counters, "0 0.3 0"]}}
    family = {"strategy": "finite-state-machine", "params": params}
    spec = {"players": [family, "tit-for-tat", "random"], "repetitions": 5, "rounds": 150}
    alone = tourney.run(spec, "--no-skip", env={"TOURNEY_LANES": "1"})
    assert tourney.run(spec).csv_bytes() == alone.csv_bytes()
