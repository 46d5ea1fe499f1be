"""Ranks, intervals, and what the terminal says about them."""

import pytest

FOUR = [
    "cooperator",
    "defector",
    "tit-for-tat",
    {"strategy": "script", "params": {"moves": "CCCCCCCCCD"}},
]


def ranks(results, column="rank"):
    return {row["player"]: int(row[column]) for row in results.rows("leaderboard.csv")}


# Totals over ten rounds:   cooperator  defector  tit-for-tat  script | last round | won
#   cooperator                  .           0          30        27   |  3 + 0 + 0 |  0
#   defector                   50           .          14        46   |  5 + 1 + 1 |  3
#   tit-for-tat                30           9           .        27   |  3 + 1 + 0 |  0
#   script                     32           1          32         .   |  5 + 1 + 5 |  2
@pytest.mark.parametrize(
    ("rule", "expected", "words"),
    [
        ("average", [4, 1, 2, 3], "average payoff per round"),
        ("final", [4, 2, 3, 1], "final window"),
        ("relative", [4, 1, 2, 3], "follows the relative payoff"),
        ("wins", [3, 1, 3, 2], "share of matches won"),
        ("worst-case", [4, 1, 2, 3], "worst opponent"),
    ],
)
def test_rank_by(tourney, rule, expected, words):
    results = tourney.run({"players": FOUR, "rounds": 10, "rank_by": rule})
    assert ranks(results) == dict(zip([*FOUR[:3], "script"], expected, strict=True))
    rows = results.rows("leaderboard.csv")
    figures = [float(row[row["ranked_by"]]) for row in rows]
    assert figures == sorted(figures, reverse=True)
    assert words in results.stdout


def test_the_worst_case_can_have_another_winner(tourney):
    spec = {"players": FOUR[:3], "rounds": 10, "game": {"R": 3, "S": 2, "T": 5, "P": 0}}
    assert ranks(tourney.run(spec))["defector"] == 1
    assert ranks(tourney.run(spec | {"rank_by": "worst-case"}))["cooperator"] == 1


@pytest.mark.parametrize("unit", ["e-10", "e-1", "e9"])
def test_equal_values_share_a_rank(tourney, unit):
    # Against the two columns, C earns 1 + 2 and D earns 3 + 0.
    results = tourney.run(f"""
        game: {{R: 1{unit}, S: 2{unit}, T: 3{unit}, P: 0}}
        players: [cooperator, defector,
                  {{strategy: cooperator, name: c}}, {{strategy: defector, name: d}}]
        pairings: {{rows: [cooperator, defector], columns: [c, d]}}
    """)
    assert set(ranks(results).values()) == {1}
    assert {row["worst_rank"] for row in results.rows("leaderboard.csv")} == {"1"}


# The first seat earns 10 or 11, the second 0 or 1. Each does best with its second action.
MARKET = {
    "game": {
        "actions": [["low", "high"], ["low", "high"]],
        "payoffs": [[[10, 0], [10, 1]], [[11, 0], [11, 1]]],
    },
    "players": [
        {"strategy": strategy, "name": f"{kind}-{role}"}
        for role in ("seller", "buyer")
        for kind, strategy in (("bad", "cooperator"), ("good", "defector"))
    ],
    "pairings": {"rows": ["bad-seller", "good-seller"], "columns": ["bad-buyer", "good-buyer"]},
}


def test_rows_and_columns_are_ranked_apart(tourney):
    results = tourney.run(MARKET)
    columns = ("pool", "player", "rank", "best_rank", "worst_rank", "relative_rank")
    assert [[row[c] for c in columns] for row in results.rows("leaderboard.csv")] == [
        ["rows", "good-seller", "1", "1", "1", "1"],
        ["rows", "bad-seller", "2", "2", "2", "1"],
        ["columns", "good-buyer", "1", "1", "1", "1"],
        ["columns", "bad-buyer", "2", "2", "2", "1"],
    ]
    sellers, buyers = " ".join(results.stdout.split()).split("The columns, against the rows")
    assert "1 good-seller 11.00" in sellers and "1 good-buyer 1.000" in buyers

    swept = tourney.run(MARKET | {"sweep": {"rounds": [1, 2, 3, 4]}}).stdout
    sellers, buyers = " ".join(swept.split()).split("The columns, against the rows")
    assert "4 good-seller 11.00" in sellers and "4 good-buyer 1.000" in buyers


@pytest.mark.parametrize(
    ("pairings", "different"),
    [
        ("round-robin", False),
        (["ab", "ac", "bc"], False),
        (["ab", "aa", "bb"], False),
        (["ab", "ac"], True),
        (["ab", "cd"], True),
        (["aa", "bb"], True),
        (["ab", "aa"], True),
        (["abc"], False),
        (["aab", "abb"], False),
        (["abc", "abd"], True),
        ({"rows": ["a", "b"], "columns": ["a", "b", "c"]}, False),
        ({"rows": ["a"], "columns": ["a", "b", "c"]}, True),
    ],
)
def test_the_leaderboard_says_when_opponents_differ(tourney, pairings, different):
    spec = {"players": [{"strategy": "defector", "name": name} for name in "abcd"]}
    if isinstance(pairings, list):
        pairings = [list(seating) for seating in pairings]
        spec |= {"game": {"name": "public-goods", "players": 3}} if len(pairings[0]) == 3 else {}
    results = tourney.run(spec | {"pairings": pairings})
    assert ("different opponents" in results.stdout) == different
    assert ("different opponents" in " ".join(results.manifest()["ranking_rules"])) == different
    assert "pool" not in results.rows("leaderboard.csv")[0]


@pytest.mark.parametrize("sweep", [{}, {"sweep": {"rounds": [1, 2, 3, 4]}}])
def test_one_entrant_gets_figures_and_no_ranking(tourney, sweep):
    results = tourney.run({"players": ["cooperator"]} | sweep)
    assert "cooperator 3.000 ±0.000 3.000 ±0.000" in " ".join(results.stdout.split())
    assert "Rank" not in results.stdout and "First" not in results.stdout
    assert ranks(results) == {"cooperator": 1}


def test_twins_are_marked_as_not_separated(tourney):
    twins = [{"strategy": "random", "name": name} for name in ("castor", "pollux")]
    results = tourney.run({"players": ["defector", *twins]})
    ranges = [(row["best_rank"], row["worst_rank"]) for row in results.rows("leaderboard.csv")]
    assert ranges == [("1", "1"), ("2", "3"), ("2", "3")]
    lines = [line.split() for line in results.stdout.split("\n")]
    assert [line[0] for line in lines if line[1:2] == ["(2–3)"]] == ["2", "3"] * 2


def test_one_repetition_gives_no_interval_where_there_is_chance(tourney):
    pairings = [["random", "defector"], ["cooperator", "defector"]]
    spec = {"players": ["random", "defector", "cooperator"], "pairings": pairings, "repetitions": 1}
    results = tourney.run(spec)
    errors = {row["player"]: row["avg_payoff_se"] for row in results.rows("leaderboard.csv")}
    assert errors == {"random": "", "defector": "", "cooperator": "0"}
    assert "it needs two repetitions" in results.stdout


@pytest.mark.parametrize(
    ("length", "mean_length", "repetitions"),
    [({"rounds": 50}, 50, 3), ({"rounds": 50}, 50, 30), ({"end_probability": 0.1}, 10, 100)],
)
def test_intervals_cover_the_exact_value_95_times_in_100(tourney, length, mean_length, repetitions):
    # A coin earns 4 from a cooperator and 0.5 from a defector. From Tit For Tat it earns 4 in the
    # first round and 2.25 later.
    exact = {"cooperator": 4, "defector": 0.5, "tit-for-tat": 2.25 + 1.75 / mean_length}
    results = tourney.run(
        {
            "players": ["random", *exact],
            "pairings": {"rows": ["random"], "columns": list(exact)},
            "repetitions": repetitions,
            "sweep": {"seed": {"from": 1, "to": 1000}},
        }
        | length
    )

    def coverage(player, column, truth):
        rows = [row for row in results.rows("leaderboard.csv") if row["player"] == player]
        assert len(rows) == 1000
        return sum(abs(float(r[column]) - truth) <= float(r[f"{column}_ci95"]) for r in rows) / 1000

    # Three and a half standard errors of a share of 1,000. A defector's row is one pairing's.
    expected = pytest.approx(0.95, abs=0.025)
    assert coverage("defector", "avg_payoff", 3) == expected
    assert coverage("random", "avg_payoff", sum(exact.values()) / 3) == expected
    assert coverage("random", "relative_payoff", 0.5 / mean_length / 3) == expected


def test_the_terminal_shows_both_leaderboards_the_rules_and_the_head_to_head(tourney):
    lines = [
        " ".join(line.split()) for line in tourney.run({"players": FOUR[:3]}).stdout.split("\n")
    ]
    expected = [
        "Rank Player Average payoff 95%",
        "1 defector 3.010 ±0.000",
        "Rank Player Relative payoff 95%",
        "3 cooperator -0.500 ±0.000",
        "Self-play is left out of the ranking.",
        "a defector 1.00 1.02 5.00",
    ]
    assert [line for line in lines if line in expected] == expected


def test_a_long_field_shows_its_top(tourney):
    family = {"strategy": "memory-k", "params": {"k": 2, "index": {"from": 0, "to": 49}}}
    output = tourney.run({"players": [family], "repetitions": 1}).stdout
    assert output.count("and 35 more players in leaderboard.csv") == 2
    assert "Head to head" not in output and output.count("\n") < 50


def test_a_long_sweep_shows_its_winners(tourney):
    output = tourney.run({"players": FOUR[:2], "sweep": {"game.S": [0, 1, 5, 6]}}).stdout
    firsts = [line.split()[:3] for line in output.split("\n")[3:7]]
    assert firsts == [
        ["0", "defector", "5.000"],
        ["1", "defector", "5.000"],
        ["5", "cooperator,", "tied"],
        ["6", "cooperator", "6.000"],
    ]
    twins = [{"strategy": "random", "name": name} for name in ("castor", "pollux")]
    unclear = tourney.run({"players": twins, "sweep": {"rounds": [51, 52, 53, 54]}}).stdout
    assert unclear.count(" (1–2) ") == 8 and " (1–2) " not in output
