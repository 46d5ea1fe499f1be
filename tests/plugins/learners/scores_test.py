"""The learners that play on vectors must not depend on their neighbours in a batch."""

import pytest

PLAYERS = [
    "fictitious-play",
    {
        "strategy": "regret-matching",
        "params": {"regret": {"each": ["unconditional", "conditional"]}},
    },
    {"strategy": "hedge", "params": {"beta": {"each": [0.5, 0.99]}}},
    {"strategy": "ewa", "params": {"lambda": {"each": [2, 100]}}},
    {"strategy": "roth-erev", "params": {"strength": {"each": [1, 9]}}},
]


@pytest.mark.parametrize("game", ["prisoners-dilemma", "rock-paper-scissors"])
@pytest.mark.parametrize(
    "length",
    [{"end_probability": 0.03}, {"rounds": 200, "until_stable": 20, "record": {"policies": True}}],
)
def test_lanes_and_instruction_sets_change_nothing(tourney, game, length):
    spec = {"players": PLAYERS, "game": game, "noise": 0.05, "repetitions": 11} | length
    expected = tourney.run(spec).csv_bytes()
    assert "pairings.csv" in expected
    assert tourney.run(spec, env={"TOURNEY_LANES": "1"}).csv_bytes() == expected
    for name in tourney.instruction_sets():
        assert tourney.run(spec, env={"TOURNEY_SIMD": name}).csv_bytes() == expected
