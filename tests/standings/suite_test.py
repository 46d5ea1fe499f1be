"""Suites of games: which games they hold, and their pooled figures against sums done by hand."""

import itertools
import math
import shlex
import statistics
from collections import defaultdict

import pytest

FIELD = ["tit-for-tat", "fictitious-play", "random", "defector"]
SMALL = {"players": FIELD, "rounds": 40, "repetitions": 6}
LISTED = SMALL | {"suite": ["chicken", "battle-of-the-sexes", "matching-pennies"]}


@pytest.fixture(scope="module")
def ordinal(module_tourney):
    return module_tourney.run(SMALL | {"suite": "ordinal"})


def cells(label):
    """The payoffs of a game by joint action."""
    pairs = [(int(cell[0]), int(cell[1])) for cell in label.split("-")]
    return dict(zip(itertools.product((0, 1), repeat=2), pairs, strict=True))


def forms(game):
    """The game under every swap of rows, columns and players."""
    turned = {(j, i): (b, a) for (i, j), (a, b) in game.items()}
    return frozenset(
        tuple(table[i ^ rows, j ^ columns] for i, j in sorted(table))
        for table in (game, turned)
        for rows, columns in itertools.product((0, 1), repeat=2)
    )


def grouped(rows, *keys):
    groups = defaultdict(list)
    for row in rows:
        groups[tuple(row[key] for key in keys)].append(row)
    return groups


def mean(rows, column):
    return statistics.fmean(float(row[column]) for row in rows)


def test_the_ordinal_games_are_one_of_each_kind(ordinal):
    rows = ordinal.rows("suite-games.csv")
    ranks = list(itertools.permutations("1234"))
    every = {
        forms(cells("-".join(map("".join, zip(row, column, strict=True)))))
        for row, column in itertools.product(ranks, repeat=2)
    }
    assert len(rows) == len(every) == 78
    assert {forms(cells(row["suite.game"])) for row in rows} == every
    assert sum(row["symmetric"] == "1" for row in rows) == 12
    assert sum(row["equilibria"] == "" for row in rows) == 9


def test_a_conflict_game_is_played_as_in_the_ordinal_suite(tourney, ordinal):
    conflict = tourney.run(SMALL | {"suite": "conflict"})
    assert len(conflict.rows("suite-games.csv")) == 57
    expected = [row for row in ordinal.rows("pairings.csv") if "44" not in row["suite.game"]]
    assert conflict.rows("pairings.csv") == expected


def test_optima_and_equilibria_follow_their_definitions(ordinal):
    for row in ordinal.rows("suite-games.csv"):
        game = cells(row["suite.game"])
        optima, equilibria = [], []
        for (i, j), (a, b) in game.items():
            if not any(c > a and d > b for c, d in game.values()):
                optima.append("CD"[i] + "CD"[j])
            if a > game[1 - i, j][0] and b > game[i, 1 - j][1]:
                equilibria.append("CD"[i] + "CD"[j])
        assert (row["pareto_optima"].split(), row["equilibria"].split()) == (optima, equilibria)


def test_three_players_with_unequal_actions_and_tied_payoffs(tourney):
    joint = list(itertools.product(range(2), range(3), range(2)))
    paid = {m: ((m[0] + m[1]) % 3, (m[1] * 2 + m[2]) % 3, (m[0] + m[1] * m[2]) % 2) for m in joint}
    table = [[[paid[i, j, k] for k in range(2)] for j in range(3)] for i in range(2)]
    game = {"actions": [["a", "b"], ["a", "b", "c"], ["a", "b"]], "payoffs": table}
    spec = {
        "suite": [game],
        "players": ["random", "ucb"],
        "pairings": [["ucb", "random", "random"]],
    }
    run = tourney.run(spec | {"rounds": 5, "repetitions": 2})

    def gains(moves, other, seat):
        alone = all(other[s] == moves[s] for s in range(3) if s != seat)
        return alone and paid[other][seat] > paid[moves][seat]

    def betters(other, moves):
        return paid[other] != paid[moves] and all(map(int.__ge__, paid[other], paid[moves]))

    def names(outcomes):
        return " ".join("".join("abc"[move] for move in moves) for moves in outcomes)

    (row,) = run.rows("suite-games.csv")
    assert row["pareto_optima"] == names(m for m in joint if not any(betters(o, m) for o in joint))
    assert row["equilibria"] == names(
        m for m in joint if not any(gains(m, o, seat) for o in joint for seat in range(3))
    )
    seats = [row["seat"] for row in run.rows("pairings.csv") if row["player"] == "ucb"]
    assert sorted(seats) == ["0", "1", "2"]


def test_the_leaderboard_is_the_mean_of_the_games(ordinal):
    games = grouped(ordinal.rows("game-leaderboards.csv"), "player")
    summary = {row["player"]: row for row in ordinal.rows("suite.csv")}
    sides = grouped(ordinal.rows("suite-pairings.csv"), "player")
    board = ordinal.rows("leaderboard.csv")
    assert len(board) == len(FIELD)
    for row in board:
        name = row["player"]
        own = games[name,]
        for column in ("avg_payoff", "relative_payoff", "final_avg_payoff", "win_rate"):
            assert float(row[column]) == pytest.approx(mean(own, column), abs=1e-10)
        worst = min(float(s["avg_payoff"]) for s in sides[name,] if s["opponent"] != name)
        assert float(row["worst_case"]) == pytest.approx(worst)
        assert float(summary[name]["mean_rank"]) == pytest.approx(mean(own, "rank"))
        assert int(summary[name]["games_won"]) == sum(game["rank"] == "1" for game in own)
        spread = statistics.stdev(float(game["avg_payoff"]) for game in own) / math.sqrt(78)
        assert float(summary[name]["payoff_over_games_se"]) == pytest.approx(spread)


def test_fixed_players_get_their_exact_figures_from_both_seats(tourney):
    spec = {"suite": "ordinal", "players": ["cooperator", "defector"], "rounds": 10}
    for pairings in (
        "round-robin",
        {"rows": "defector", "columns": "cooperator"},
        [spec["players"]],
    ):
        run = tourney.run(spec | {"pairings": pairings})
        games = run.rows("suite-games.csv")
        earned = [
            (game[0, 1][0] + game[1, 0][1] - 2) / 6
            for game in (cells(row["suite.game"]) for row in games)
        ]
        (row,) = (row for row in run.rows("leaderboard.csv") if row["player"] == "cooperator")
        assert float(row["avg_payoff"]) == pytest.approx(statistics.fmean(earned))
        assert float(row["avg_payoff_se"]) == 0
        for column, kind in (("pareto_optimal", "pareto_optima"), ("at_equilibrium", "equilibria")):
            share = sum(ending in row[kind] for row in games for ending in ("CD", "DC")) / 156
            assert mean(run.rows("suite.csv"), f"ends_{column}") == pytest.approx(share)


def test_payoffs_are_scaled_for_each_seat(tourney):
    game = {"actions": ["a", "b"], "matrices": [[[-10, 30], [0, 10]], [[0.25, 0.5], [1.5, 0.5]]]}
    spec = {"suite": [game], "players": ["defector"], "rounds": 5}
    for flags, expected in (([], [0.5, 0.2]), (["--set", "suite.scale=false"], [10, 0.5])):
        rows = tourney.run(spec, *flags).rows("pairings.csv")
        assert [float(row["avg_payoff"]) for row in rows] == pytest.approx(expected)


def test_random_games_follow_their_own_seed(tourney):
    spec = SMALL | {"suite": {"name": "random", "count": 3, "actions": 4}, "players": ["ucb"]}

    def games(*flags):
        return [game["rows"] for game in tourney.run(spec, *flags).manifest()["games"]]

    first = games()
    assert len({str(game) for game in first}) == 3
    assert games("--set", "seed=1", "--set", "suite.count=5")[:3] == first
    assert games("--set", "suite.seed=1") != first
    payoffs = [float(cell.split(",")[1]) for row in first[0] for cell in row[1:]]
    assert (len(payoffs), min(payoffs), max(payoffs)) == (16, 0, 1)


def test_each_point_of_a_sweep_is_pooled_apart(tourney):
    suites = [LISTED["suite"], ["stag-hunt"]]
    swept = tourney.run(LISTED | {"sweep": {"noise": [0, 0.1], "suite": suites}})
    alone = tourney.run(LISTED | {"noise": 0.1})
    for file in ("leaderboard.csv", "suite.csv", "suite-pairings.csv"):
        points = list(grouped(swept.rows(file), "noise", "suite").values())
        assert len(points) == 4
        assert [dict(list(row.items())[2:]) for row in points[2]] == alone.rows(file)


def test_jobs_order_and_shards_change_no_byte(tourney):
    spec = LISTED | {"pairings": {"rows": FIELD[:2], "columns": FIELD[1:]}}
    whole = tourney.run(spec, "--jobs", "1").csv_bytes()
    assert tourney.run(spec | {"players": FIELD[::-1]}, "--jobs", "3").csv_bytes() == whole
    shards = [tourney.run(spec, "--shard", f"{shard}/2").folder for shard in (0, 1)]
    merged = tourney.folder / "merged"
    tourney("merge", *shards, "--out", merged)
    assert {file.name: file.read_bytes() for file in merged.glob("*.csv")} == whole


def test_one_game_can_be_played_alone(tourney, ordinal):
    dilemma = "33-14-41-22"
    run = tourney.run(SMALL | {"suite": "ordinal"}, "--set", f"suite.game={dilemma}")
    rows = grouped(ordinal.rows("game-leaderboards.csv"), "suite.game")[dilemma,]
    assert run.rows("game-leaderboards.csv") == rows


def test_ratings_come_from_the_pooled_sides(tourney):
    # Against a cooperator, a defector gains 0.75 a round in chicken and loses nothing in the other.
    spec = {"suite": ["chicken", "battle-of-the-sexes"], "players": ["cooperator", "defector"]}
    rows = tourney.run(spec | {"rank_by": "nash-average"}).rows("leaderboard.csv")
    assert {row["player"]: float(row["nash_average"]) for row in rows} == pytest.approx(
        {"defector": 0, "cooperator": -0.375}
    )


def test_a_fault_in_one_game_disqualifies_and_replays(tourney):
    (tourney.folder / "picky.py").write_text(
        "from tourney import Strategy\n"
        "class Picky(Strategy):\n"
        "    def __init__(self, setup): self.fails = setup.payoffs[0] == 0\n"
        "    def act(self): return 1 // (not self.fails)\n"
    )
    run = tourney.run(LISTED | {"plugins": ["picky.py"], "players": [*FIELD, "picky"]}, status=3)
    (fault,) = run.manifest()["disqualified"]
    assert "suite.game=matching-pennies" in fault["replay"]
    assert "ZeroDivisionError" in tourney(*shlex.split(fault["replay"])[1:], status=3).stderr
    assert run.csv_bytes() == tourney.run(LISTED).csv_bytes()


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"suite": "ordnal"}, "did you mean 'ordinal'"),
        ({"suite": "ordinal", "game": "chicken"}, "give one game, or a suite"),
        ({"suite": {"name": "ordinal", "count": 3}}, "only the suite `random`"),
        ({"suite": {"name": "randon", "count": 3}}, "did you mean 'random'"),
        ({"suite": {"scale": False}}, "give a `name`"),
        ({"suite": []}, "the list is empty"),
        ({"suite": ["chicken", "two-donations"]}, "no game with states"),
        ({"suite": ["chicken", "public-goods"]}, "has 4 players"),
        ({"suite": ["chicken", "shapley"], "players": ["gtft"]}, "in the suite's game 'shapley'"),
        ({"suite": {"name": "random", "actions": 200}}, "limit of 16,384"),
        ({"suite": {"name": "random", "actions": 100, "count": 9999}}, "payoffs in all"),
        ({"suite": "ordinal", "sweep": {"seed": {"from": 0, "to": 9999}}}, "tournaments"),
        ({"suite": "ordinal", "sweep": {"suite.game": ["33-14-41-22"]}}, "all its games already"),
        ({"suite": "conflict", "suite.game": "44-11-22-33"}, "has no game"),
    ],
)
def test_a_refusal_names_its_cause(tourney, keys, message):
    assert message in tourney.run(SMALL | keys, status=2).stderr
