"""However a run is divided up, its CSV files are the same."""

import math

import pytest

FIELD = [
    "tit-for-tat",
    "defector",
    "random",
    {"strategy": "cjal", "params": {"explore_rounds": 20, "epsilon": 0.01}},
    "q-learner",
    {"strategy": "memory-k", "name": "leader", "params": {"k": 1, "index": {"from": 3, "to": 7}}},
]
SPECS = {
    "many repetitions": {"players": FIELD[:4], "rounds": 30, "repetitions": 3001},
    "swept and recorded": {
        "players": FIELD,
        "rounds": 90,
        "repetitions": 70,
        "record": {"moves": True, "curves": True, "probes": True, "points": 4},
        "sweep": {"noise": [0, 0.05]},
    },
    "long": {"players": FIELD, "rounds": 2500, "repetitions": 9},
    "random endings": {"players": FIELD, "end_probability": 0.1, "repetitions": 600},
    "many pairings": {
        "players": [{"strategy": "memory-k", "params": {"index": {"from": 0, "to": 59}}}, "random"],
        "rounds": 20,
        "repetitions": 2,
    },
    "tagged": {"players": ["tit-for-tat", {"tag": "axelrod-first"}], "rounds": 9, "repetitions": 2},
    "precision": {"players": FIELD[:4], "rounds": 30, "precision": 0.01, "noise": 0.05},
}


@pytest.mark.parametrize("name", SPECS)
def test_jobs_lanes_skipping_and_shards_change_nothing(tourney, csv_bytes, name):
    expected = tourney.run(SPECS[name], "--jobs", 1).csv_bytes()
    assert "pairings.csv" in expected
    assert tourney.run(SPECS[name], "--jobs", 5).csv_bytes() == expected
    assert tourney.run(SPECS[name], "--no-skip").csv_bytes() == expected
    for lanes in ("1", "37"):
        assert tourney.run(SPECS[name], env={"TOURNEY_LANES": lanes}).csv_bytes() == expected
    shards = [tourney.run(SPECS[name], "--shard", f"{i}/3").folder for i in (2, 0, 1)]
    tourney("merge", *shards, "--out", "whole")
    assert csv_bytes(tourney.folder / "whole") == expected


def test_every_instruction_set_gives_the_same_bytes(tourney):
    spec = SPECS["swept and recorded"]
    expected = tourney.run(spec).csv_bytes()
    for name in tourney.instruction_sets():
        assert tourney.run(spec, env={"TOURNEY_SIMD": name}).csv_bytes() == expected


def test_a_pairing_ignores_the_order_of_entry_and_the_other_entrants(tourney):
    rules = {"rounds": 50, "repetitions": 20, "noise": 0.05}
    few = tourney.run(rules | {"players": FIELD[2:5]}).rows("pairings.csv")
    many = tourney.run(rules | {"players": FIELD[::-1]}).rows("pairings.csv")
    assert len(few) == 9
    assert all(row in many for row in few)


@pytest.mark.parametrize("repetitions", [100, 1_000_000_000])
def test_a_pairing_without_chance_is_played_once(tourney, repetitions):
    spec = {"players": ["tit-for-tat", "defector"], "self_play": "off", "rounds": 20}
    results = tourney.run(spec | {"repetitions": repetitions}, "--jobs", 4)
    assert results.manifest()["rounds_played"] == 20 * repetitions
    assert results.manifest()["rounds_simulated"] == 20
    assert float(results.pairing("tit-for-tat", "defector")["avg_payoff"]) == 19 / 20


def test_precision_stops_each_pairing_soon_after_its_error_is_met(tourney):
    spec = {"players": ["random", "cooperator"], "rounds": 10, "precision": 0.02}
    results = tourney.run(spec)
    # The cooperator gets 3 or 0 each round, so one match has a variance of 2.25 / 10.
    needed = 0.225 / 0.02**2
    row = results.pairing("cooperator", "random")
    assert 0.8 * needed < int(row["repetitions"]) < 1.6 * needed
    assert math.isclose(float(row["avg_payoff"]), 1.5, abs_tol=0.08)
    assert all(float(row["avg_payoff_se"]) <= 0.02 for row in results.rows("pairings.csv"))

    fixed = {"players": spec["players"], "rounds": 10, "repetitions": row["repetitions"]}
    assert tourney.run(fixed).pairing("cooperator", "random") == row
    capped = tourney.run(spec | {"repetitions": 100})
    assert capped.pairing("cooperator", "random")["repetitions"] == "100"
