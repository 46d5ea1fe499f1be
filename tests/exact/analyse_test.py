"""`tourney analyse` against the published counts, closed forms and long simulated matches."""

import numpy as np
import pytest

FIGURES = ["avg_payoff", "opponent_avg_payoff", "relative_payoff", "payoff_margin"]
RESPONSE = ["responder_payoff", "payoff_best_case", "payoff_worst_case"]


def analyse(tourney, spec, *flags, **options):
    return tourney.run(spec, *flags, command="analyse", **options)


def responses(results):
    rows = results.rows("best-responses.csv")
    return {row["player"]: [float(row[name]) for name in RESPONSE] for row in rows}


def leaders(index, k=2):
    return {"strategy": "memory-k", "name": "leader", "params": {"k": k, "index": index}}


def test_the_best_responses_to_every_memory_two_leader(tourney):
    spec = dict(tourney.examples("docs/reference/analyse.md"))["yaml"]
    results = analyse(tourney, spec)
    found = responses(results)
    assert len(found) == 65536
    assert found["leader[index=21845]"] == [3, 3, 3]
    responder, best, worst = np.array(list(found.values())).T
    for leader, cooperating, optimum, optimal, bins in [
        (worst, 1722, 10 / 3, 24, [46, 42, 94, 2402]),
        (best, 4256, 11 / 3, 18, [88, 60, 128, 5640]),
    ]:
        sums = responder + leader
        assert np.sum(sums > 6 - 1e-9) == cooperating
        assert leader.max() == pytest.approx(optimum)
        assert np.sum(leader > optimum - 1e-9) == optimal
        assert np.histogram(sums - 1e-9, [5.6, 5.7, 5.8, 5.9, 6])[0].tolist() == bins
    assert (results.folder / "report.html").stat().st_size < 5e6
    assert len(results.stdout.splitlines()) < 50


def test_the_basic_strategies(tourney):
    results = analyse(tourney, {"players": ["tit-for-tat", "cooperator", "defector", "random"]})
    assert responses(results) == {
        "tit-for-tat": [3, 3, 3],
        "cooperator": [5, 0, 0],
        "defector": [1, 1, 1],
        "random": [3, 0.5, 0.5],
    }
    rows = {(row["player"], row["opponent"]): row for row in results.rows("exact-pairings.csv")}
    assert len(rows) == 16
    row = rows["tit-for-tat", "random"]
    assert [row["avg_payoff"], row["cooperation"], row["regret"]] == ["2.25", "0.5", "0.75"]
    assert results.manifest()["complete"]


def test_a_tie_has_two_ends(tourney):
    # With T + S = 2R, taking turns pays the responder as well as cooperating, and with T = R
    # it gains nothing by exploiting a cooperator.
    spec = {"game": {"R": 3, "S": 0, "T": 3, "P": 1}, "players": ["cooperator", "defector"]}
    assert responses(analyse(tourney, spec))["cooperator"] == [3, 3, 0]


def test_noise_spares_neither_side(tourney):
    found = responses(analyse(tourney, {"noise": 0.1, "players": ["cooperator", "defector"]}))
    assert found["cooperator"][0] == pytest.approx(0.81 * 5 + 0.09 * 3 + 0.09 * 1)


def test_a_random_ending_discounts_the_future(tourney):
    spec = {"players": ["tit-for-tat", "defector"], "sweep": {"end_probability": [0.1, 0.8]}}
    results = analyse(tourney, spec)
    rows = [row for row in results.rows("best-responses.csv") if row["player"] == "tit-for-tat"]
    assert [row["end_probability"] for row in rows] == ["0.1", "0.8"]
    assert [float(row["responder_payoff"]) for row in rows] == pytest.approx([3, 0.8 * 5 + 0.2])


SCRIPT = {"strategy": "script", "params": {"moves": "CCD"}}
UNEVEN = {
    "actions": [["C", "D"], ["C", "D", "E"]],
    "payoffs": [[[3, 1], [0, 0], [2, 2]], [[1, 0], [4, 2], [0, 5]]],
}


@pytest.mark.parametrize(
    "spec",
    [
        {
            "noise": 0.05,
            "players": ["tit-for-tat", "random", SCRIPT, leaders({"each": [77, 40001]})],
        },
        {
            "end_probability": 0.2,
            "random_opening": 2,
            "repetitions": 20_000,
            "players": ["tit-for-tat", SCRIPT, leaders({"each": [1234, 51000]})],
        },
        {"noise": 0.1, "players": ["short-mem", "win-stay-lose-shift"], "self_play": "off"},
        {"noise": 0.1, "game": UNEVEN, "players": ["random", "best-response", SCRIPT]},
        {"noise": 0.1, "game": "public-goods", "players": ["random", "defector", SCRIPT]},
    ],
)
def test_long_matches_come_to_the_exact_figures(tourney, spec):
    spec = {"rounds": 30_000, "repetitions": 20} | spec
    played = {
        (row["player"], row["opponent"], row.get("seat")): row
        for row in tourney.run(spec).rows("pairings.csv")
    }
    rows = analyse(tourney, spec).rows("exact-pairings.csv")
    assert len(rows) == len(played)
    for row in rows:
        match = played[row["player"], row["opponent"], row.get("seat")]
        error = abs(float(row["avg_payoff"]) - float(match["avg_payoff"]))
        assert error < 5 * float(match["avg_payoff_se"]) + 1e-4
        for name in [*FIGURES, "cooperation", "mutual_cooperation"]:
            exact, simulated = (float(source[name] or "nan") for source in (row, match))
            assert exact == pytest.approx(simulated, abs=0.06, nan_ok=True)
        assert float(row["regret"] or 0) >= 0


def test_each_seat_of_an_asymmetric_game_has_its_best_response(tourney):
    results = analyse(tourney, {"game": UNEVEN, "pairings": [], "players": ["defector"]})
    rows = [
        [row[name] for name in ["seat", *RESPONSE]] for row in results.rows("best-responses.csv")
    ]
    assert rows == [["0", "5", "0", "0"], ["1", "4", "2", "2"]]


def test_three_players_have_no_best_response(tourney):
    results = analyse(tourney, {"game": "public-goods", "players": ["cooperator", "defector"]})
    assert results.rows("best-responses.csv") == []
    assert "games of two" in results.stdout


def test_a_learner_is_named_and_gets_its_regret(tourney):
    spec = {
        "rounds": 2000,
        "repetitions": 10,
        "players": ["cjal", "jal", "tit-for-tat", "cooperator"],
    }
    results, played = analyse(tourney, spec), tourney.run(spec)
    assert [row["player"] for row in results.rows("not-analysed.csv")] == ["cjal", "jal"]
    assert "not finite-state" in results.stdout
    rows = results.rows("regret.csv")
    assert len(rows) == 4
    for row in rows:
        match = played.pairing(row["player"], row["opponent"])
        optimum = {"tit-for-tat": 3, "cooperator": 5}[row["opponent"]]
        assert float(row["regret"]) == pytest.approx(optimum - float(match["avg_payoff"]))
        assert float(row["final_regret"]) == pytest.approx(
            optimum - float(match["final_avg_payoff"])
        )
        assert row["regret_se"] == match["avg_payoff_se"]
    assert analyse(tourney, spec, "--jobs", 3).csv_bytes() == results.csv_bytes()


@pytest.mark.parametrize(
    ("change", "conditions"),
    [
        ({"noise": 0.1}, "noise 0.1"),
        ({"end_probability": 0.1}, "end probability 0.1"),
        ({"players": ["tit-for-tat", "cjal"]}, "50 rounds, 3 repetitions"),
    ],
)
def test_the_heading_has_only_the_conditions_that_count(tourney, change, conditions):
    spec = {"players": ["tit-for-tat", "defector"], "rounds": 50, "repetitions": 3}
    results = analyse(tourney, spec | change)
    expected = f"2 entrants, R S T P = 3 0 5 1, {conditions}"
    assert results.stdout.splitlines()[0] == f"spec: {expected}"
    assert results.manifest()["conditions"] == expected


def test_the_shipped_spec(tourney):
    results = analyse(tourney, tourney.source / "tournaments/exact-classics.yaml")
    assert results.rows("exact-pairings.csv")
    assert results.rows("regret.csv")


def test_a_large_chain_is_as_exact_as_a_small_one(tourney):
    spec = {"players": ["short-mem", "random"], "pairings": [["short-mem", "random"]]}
    rows = {row["player"]: row for row in analyse(tourney, spec).rows("exact-pairings.csv")}
    # Its rule on the last ten moves treats C and D alike, so a coin gets C half the time.
    assert float(rows["short-mem"]["cooperation"]) == pytest.approx(0.5, abs=1e-11)
    assert float(rows["short-mem"]["avg_payoff"]) == pytest.approx(2.25, abs=1e-11)


def test_a_chain_that_is_too_large_is_refused(tourney):
    pair = ["a-pavlov-2011", "short-mem"]
    results = analyse(tourney, {"noise": 0.05, "players": pair, "pairings": [pair]})
    assert [row["reason"] for row in results.rows("not-analysed.csv")] == [
        "its Markov chain is too large to solve"
    ]


def test_a_crash_costs_the_others_nothing(tourney):
    crashing = {"strategy": "mischief", "params": {"deed": "segfault"}}
    spec = {"players": ["tit-for-tat", "random"], "plugins": [tourney.plugin("mischief")]}
    without = analyse(tourney, spec)
    spec["players"].insert(1, crashing)
    results = analyse(tourney, spec, status=3)
    for file in ("best-responses.csv", "exact-pairings.csv", "regret.csv"):
        assert results.rows(file) == without.rows(file)
    (row,) = results.rows("not-analysed.csv")
    assert row["player"] == "mischief"
    assert "Segmentation fault" in row["reason"]
