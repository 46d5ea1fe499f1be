"""Under noise, a learner must not take a slip for its own choice."""

import pytest

NOISE = 0.05


@pytest.mark.parametrize(
    ("strategy", "params", "exploring"),
    [
        ("exp3", {"gamma": 0.02}, 0.01),
        ("regret-matching", {}, 0),
        ("regret-matching", {"regret": "conditional"}, 0),
        ("fictitious-play", {}, 0),
        ("independent-learner", {"alpha": 0}, 0),
        ("ucb", {"exploration": 0.1}, 0),
        ("wolf-phc", {}, 0.025),
        ("planner", {}, 0),
        ("cjal", {}, 0),
        ("jal", {}, 0),
    ],
)
def test_a_dominated_move_is_chosen_only_to_explore(tourney, strategy, params, exploring):
    spec = {
        "game": {"R": 4.5, "S": 0, "T": 5, "P": 1},
        "rounds": 20_000,
        "repetitions": 20,
        "noise": NOISE,
        "players": [{"strategy": strategy, "params": params}, "cooperator"],
        "pairings": [[strategy, "cooperator"]],
    }
    curves = tourney.run(spec | {"record": {"curves": True, "points": 2}}).rows("curves.csv")
    executed = float([row for row in curves if row["player"] == strategy][-1]["cooperation"])
    assert (executed - NOISE) / (1 - 2 * NOISE) == pytest.approx(exploring, abs=0.01)
