"""Matches of different lengths: `rounds` as a list, and `min_rounds`."""

import pytest

LENGTHS = [63, 77, 151, 156, 308]
POOLED = {"rounds": LENGTHS}
DELAYED = {"end_probability": 0.05, "min_rounds": 40}
PAIR = {"players": ["tit-for-tat", "defector"]}
FIELD = {"players": ["tit-for-tat", "defector", "alternator", "random", "q-learner"]}


@pytest.mark.parametrize("repetitions", [5, 100, 2000])
def test_a_list_pools_the_rounds_of_every_length(tourney, repetitions):
    results = tourney.run(PAIR | POOLED | {"repetitions": repetitions, "final_window": 70})
    row = results.pairing("defector", "tit-for-tat")
    # The defector gains 4 in the first round, which only the shortest match has in its window.
    assert float(row["avg_payoff"]) == pytest.approx(1 + 5 * 4 / sum(LENGTHS), abs=1e-10)
    assert float(row["final_avg_payoff"]) == pytest.approx(1 + 4 / (63 + 4 * 70), abs=1e-10)
    assert float(row["avg_payoff_se"]) == 0
    assert results.manifest()["rounds_played"] == 3 * sum(LENGTHS) * repetitions // 5


def test_a_curve_averages_the_matches_that_reach_each_point(tourney):
    spec = {"players": ["alternator", "cooperator"], "rounds": [1, 4]}
    rows = tourney.run(spec | {"record": {"curves": True, "points": 2}}).rows("curves.csv")
    own = [r for r in rows if (r["player"], r["opponent"]) == ("alternator", "cooperator")]
    assert [float(row["avg_payoff"]) for row in own] == pytest.approx([(3 + 3 + 5) / 3, 4])


def test_replay_gives_a_repetition_its_own_length(tourney):
    spec = tourney.spec(PAIR | POOLED)
    for repetition in (0, 4, 7):
        shown = tourney("replay", spec, *PAIR["players"], "--repetition", repetition).stdout
        assert f"After {LENGTHS[repetition % 5]} rounds" in shown


def test_repetitions_give_each_length_as_many_matches(tourney):
    spec = {"players": ["random", "defector"], "rounds": [3, 5, 9]}
    assert tourney.run(spec).pairing("random", "defector")["repetitions"] == "102"
    rows = tourney.run(spec | {"precision": 0.01}).rows("pairings.csv")
    assert all(int(row["repetitions"]) % 3 == 0 for row in rows)


def test_no_match_ends_before_min_rounds(tourney):
    spec = PAIR | {"end_probability": 0.5, "min_rounds": 7, "rounds": 8, "repetitions": 4000}
    played = tourney.run(spec).manifest()["rounds_played"]
    assert played / (3 * 4000) == pytest.approx(7.5, abs=0.02)
    assert "90,000 rounds" in tourney("check", tourney.spec(spec)).stdout
    certain = tourney.run(spec | {"end_probability": 1}).manifest()["rounds_played"]
    assert certain == 3 * 4000 * 7


def test_analyse_discounts_from_min_rounds_on(tourney):
    mean_length = 39 + 1 / 0.05
    exact = tourney.run(PAIR | DELAYED, command="analyse")
    (row,) = (
        row
        for row in exact.rows("exact-pairings.csv")
        if (row["player"], row["opponent"]) == ("defector", "tit-for-tat")
    )
    assert float(row["avg_payoff"]) == pytest.approx(1 + 4 / mean_length)
    played = tourney.run(PAIR | DELAYED | {"repetitions": 2000}).pairing("defector", "tit-for-tat")
    error = abs(float(played["avg_payoff"]) - float(row["avg_payoff"]))
    assert error < 4 * float(played["avg_payoff_se"])

    # Against Grudger, the best reply cooperates up to the round that is nearly sure to be the last.
    spec = {"players": ["grudger"], "end_probability": 0.8, "min_rounds": 10}
    (reply,) = tourney.run(spec, command="analyse").rows("best-responses.csv")
    assert float(reply["responder_payoff"]) == pytest.approx((9 * 3 + 5 + 0.25) / 10.25)


@pytest.mark.parametrize("lengths", [POOLED, DELAYED])
def test_the_bytes_do_not_depend_on_how_it_is_played(tourney, lengths):
    spec = FIELD | lengths | {"repetitions": 615, "record": {"curves": True, "points": 7}}
    expected = tourney.run(spec, "--jobs", 1).csv_bytes()
    assert tourney.run(spec, "--jobs", 3, "--no-skip").csv_bytes() == expected
    shards = [tourney.run(spec, "--shard", f"{i}/4").folder for i in range(4)]
    tourney("merge", *shards, "--out", "merged")
    merged = {file.name: file.read_bytes() for file in (tourney.folder / "merged").glob("*.csv")}
    assert merged == expected


def test_a_sweep_can_hold_lists_and_a_fixed_length(tourney):
    for sweep, rounds in [
        ({"rounds": [[2, 4], 10]}, 3 + 10),
        ({"end_probability": [0, 1], "min_rounds": [5]}, 200 + 5),
    ]:
        played = tourney.run(PAIR | {"sweep": sweep}).manifest()["rounds_played"]
        assert played == 3 * 100 * rounds


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"rounds": []}, "empty"),
        ({"rounds": [5, 0]}, "rounds"),
        (POOLED | {"repetitions": 7}, "multiple of 5, such as 10"),
        (POOLED | {"end_probability": 0.1}, "cannot be a list"),
        (POOLED | {"reveal": ["rounds"]}, "sweep `rounds`"),
        ({"min_rounds": 5}, "needs `end_probability`"),
        (DELAYED | {"rounds": 39}, "more than `rounds`"),
    ],
)
def test_lengths_without_a_meaning_are_refused(tourney, change, cause):
    assert cause in tourney.run(PAIR | change, status=2).stderr
