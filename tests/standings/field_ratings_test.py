"""Nash averaging, alpha-rank and the aggregate score, through the program."""

import numpy as np
import pytest

CLASSICS = ["cooperator", "defector", "tit-for-tat", "alternator", "bully", "anti-tit-for-tat"]
RATINGS = ["nash_average", "alpha_rank"]


def ratings(run, *columns):
    rows = run.rows("leaderboard.csv")
    return {row["player"]: [float(row[name]) for name in columns or RATINGS] for row in rows}


def pure_players(tourney, payoffs):
    """A spec with a player for each action of a symmetric game, which always plays that."""
    code = """
import tourney
class Pure(tourney.Strategy):
    move = tourney.parameter(0)
    def act(self):
        return self.move
"""
    tourney.spec(code, "pure.py")
    names = [f"a{move}" for move in range(len(payoffs))]
    return {
        "game": {"actions": names, "matrices": [np.asarray(payoffs).tolist()]},
        "plugins": ["pure.py"],
        "players": [
            {"strategy": "pure", "name": name, "params": {"move": move}}
            for move, name in enumerate(names)
        ],
        "rounds": 1,
        "ratings": True,
    }


def test_balduzzis_example_of_a_copy_in_rock_paper_scissors(tourney):
    payoffs = [[0, -1, 1, 1], [1, 0, -1, -1], [-1, 1, 0, 0], [-1, 1, 0, 0]]
    run = tourney.run(pure_players(tourney, payoffs) | {"rank_by": "nash-average"})
    found = ratings(run, "rank", "nash_average", "nash_weight", "alpha_rank", "copies")
    assert found["a0"] == found["a1"] == pytest.approx([1, 0, 1 / 3, 1 / 3, 1])
    assert found["a2"] == found["a3"] == pytest.approx([1, 0, 1 / 6, 1 / 3, 2])


def test_of_many_equilibria_it_takes_the_most_even(tourney):
    # The first two draw. The third earns 3 p0 - p1, so any p0 up to 1/4 is an equilibrium.
    run = tourney.run(pure_players(tourney, [[0, 0, 0], [0, 0, 1], [3, 0, 0]]))
    weights = ratings(run, "nash_weight")
    assert weights == {"a0": [0.25], "a1": [0.75], "a2": [0]}


@pytest.mark.parametrize("pools", [False, True])
def test_a_crowd_of_copies_moves_the_mean_and_neither_rating(tourney, pools):
    def run(crowd):
        copies = [{"strategy": "cooperator", "name": f"copy-{i}"} for i in range(crowd)]
        if crowd:
            # Another strategy that plays alike is a copy too.
            copies.append({"strategy": "memory-one", "params": {"cd": 1, "dd": 1}, "name": "twin"})
        spec = {"players": CLASSICS + copies, "ratings": {"alpha": 0.01}}
        if pools:
            columns = CLASSICS[:3] + [copy["name"] for copy in copies]
            spec["pairings"] = {"rows": CLASSICS[3:], "columns": columns}
        return tourney.run(spec)

    few, many = run(0), run(40)
    for name in CLASSICS:
        assert ratings(many)[name] == ratings(few)[name]
    assert ratings(many)["twin"] == ratings(many)["copy-7"] == ratings(few)["cooperator"]
    assert ratings(many, "avg_payoff")["bully"] > ratings(few, "avg_payoff")["bully"]


def test_sampled_ratings_have_no_interval_and_settle_no_rank(tourney):
    spec = {"players": CLASSICS, "rank_by": "alpha-rank", "sweep": {"noise": [0, 0.05]}}
    for row in tourney.run(spec).rows("leaderboard.csv"):
        assert row["ranked_by"] == "alpha_rank"
        assert (
            row["alpha_rank_se"] == row["nash_average_se"] == ("0" if row["noise"] == "0" else "")
        )
        ranks = [row["rank"]] * 2 if row["noise"] == "0" else ["1", "6"]
        assert [row["best_rank"], row["worst_rank"]] == ranks


def test_the_aggregate_is_the_mean_plus_the_worst_case(tourney):
    run = tourney.run({"players": CLASSICS, "rank_by": "aggregate", "noise": 0.05})
    found = list(ratings(run, "aggregate", "avg_payoff", "worst_case").values())
    assert found == sorted(found, reverse=True)
    assert all(both == pytest.approx(mean + worst) for both, mean, worst in found)


def test_a_run_that_does_not_ask_has_no_such_columns(tourney):
    row = tourney.run({"players": CLASSICS, "ratings": False}).rows("leaderboard.csv")[0]
    assert not {"aggregate", "copies", *RATINGS} & set(row)


def leaders(name, count):
    return {
        "strategy": "memory-k",
        "name": name,
        "params": {"k": 2, "index": {"from": 1, "to": count}},
    }


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ({"game": {"name": "public-goods", "players": 3}, "players": ["ucb"]}, "this one has 3"),
        ({"pairings": [["cooperator", "defector"], ["bully", "defector"]]}, "every two entrants"),
        ({"players": [leaders("many", 1001)]}, "at most 1,000 entrants"),
        (
            {
                "players": [leaders("one", 40), leaders("other", 40)],
                "pairings": {"rows": ["one"], "columns": ["other"]},
            },
            "at most 1,000 pairs",
        ),
        ({"ratings": False}, "`rank_by` needs these"),
        ({"ratings": {"alfa": 1}}, "alpha"),
    ],
)
def test_refusals(tourney, spec, message):
    whole = {"players": CLASSICS, "rank_by": "alpha-rank"} | spec
    assert message in tourney.run(whole, status=2).stderr
