"""The result files, against figures worked out by hand or from the recorded moves."""

import math
import statistics
from collections import Counter, defaultdict

import pytest
from pytest import approx

PAYOFF = {"CC": 3, "CD": 0, "DC": 5, "DD": 1}
UNEVEN = {
    "actions": [["up", "down"], ["left", "middle", "right"]],
    "payoffs": [[[3, 1], [0, 0], [2, 2]], [[1, 0], [4, 2], [0, 5]]],
}
# Each C pays 2 to everyone and costs its player 3.
COMMONS = {
    "actions": ["C", "D"],
    "payoffs": [
        [[[3, 3, 3], [1, 1, 4]], [[1, 4, 1], [-1, 2, 2]]],
        [[[4, 1, 1], [2, -1, 2]], [[2, 2, -1], [0, 0, 0]]],
    ],
}


def script(moves, name=None):
    return {"strategy": "script", "name": name or moves, "params": {"moves": moves}}


def by_player(results, name="leaderboard.csv"):
    return {row["player"]: row for row in results.rows(name)}


def test_the_documented_columns_come_first(tourney):
    results = tourney.run({"players": ["cooperator", "defector"], "record": {"moves": True}})
    headers = {name: data.decode().split("\n")[0] for name, data in results.csv_bytes().items()}
    assert headers["leaderboard.csv"].startswith(
        "rank,relative_rank,player,avg_payoff,avg_payoff_se,relative_payoff,payoff_margin,"
    )
    assert headers["pairings.csv"].startswith(
        "player,opponent,repetitions,avg_payoff,avg_payoff_se,opponent_avg_payoff,relative_payoff,"
        "payoff_margin,cooperation,mutual_cooperation,final_avg_payoff,final_mutual_cooperation,"
    )
    assert headers["moves.csv"] == "player,opponent,repetition,moves,opponent_moves"


def test_every_column_is_documented(tourney):
    record = {"moves": True, "curves": True, "probes": True}
    spec = {"game": UNEVEN, "players": ["cjal", "random"], "repetitions": 2, "record": record}
    results = tourney.run(spec | {"pairings": {"rows": ["cjal"], "columns": ["random"]}})
    manual = (tourney.source / "docs/reference/results.md").read_text(encoding="utf-8")
    names = set(results.manifest())
    for file in results.csv_bytes():
        names |= {file, *results.rows(file)[0]}
    assert not {
        n for n in names if f"`{n.removesuffix('_se').removesuffix('_ci95')}`" not in manual
    }


def test_all_tables_agree_with_the_recorded_moves(tourney):
    results = tourney.run(
        {
            "players": ["tit-for-tat", "defector", "random", script("CCD")],
            "rounds": 40,
            "repetitions": 12,
            "noise": 0.1,
            "self_play": "off",
            "final_window": 8,
            "record": {"moves": True, "curves": True},
        }
    )
    matches = defaultdict(list)
    for row in results.rows("moves.csv"):
        outcomes = [a + b for a, b in zip(row["moves"], row["opponent_moves"], strict=True)]
        matches[row["player"], row["opponent"]].append(outcomes)
    assert len(matches) == 12

    ordinary = []

    def is_common(counts):
        """Whether an outcome's effective number of matches is at least half of the 12."""
        varies = statistics.pvariance(counts) > 1 / 8
        return varies and sum(counts) ** 2 > 6 * sum(count**2 for count in counts)

    def check(row, column, value, rounds=slice(None)):
        played = matches[row["player"], row["opponent"]]
        means = [statistics.mean(map(value, outcomes[rounds])) for outcomes in played]
        assert float(row[column]) == approx(statistics.mean(means), abs=1e-10)
        if f"{column}_se" in row:
            error, textbook = float(row[f"{column}_se"]), statistics.stdev(means) / 12**0.5
            # It is the textbook's, with an allowance where some outcome is rare.
            assert error > textbook - 1e-10 and error > 0
            counts = [Counter(outcomes[rounds]) for outcomes in played]
            if all(is_common([count[outcome] for count in counts]) for outcome in PAYOFF):
                ordinary.append(column)
                assert error == approx(textbook)

    def margin(outcome):
        return PAYOFF[outcome] - PAYOFF[outcome[::-1]]

    for row in results.rows("pairings.csv"):
        check(row, "avg_payoff", PAYOFF.get)
        check(row, "opponent_avg_payoff", lambda o: PAYOFF[o[::-1]])
        check(row, "payoff_margin", margin)
        check(row, "relative_payoff", lambda o: margin(o) / 5)
        check(row, "cooperation", lambda o: o[0] == "C")
        check(row, "mutual_cooperation", lambda o: o == "CC")
        check(row, "final_avg_payoff", PAYOFF.get, slice(-8, None))
        check(row, "final_mutual_cooperation", lambda o: o == "CC", slice(-8, None))
        played = matches[row["player"], row["opponent"]]
        assert float(row["win_rate"]) == approx(sum(sum(map(margin, m)) > 0 for m in played) / 12)

    curves = results.rows("curves.csv")
    assert len(curves) == 12 * 40
    for row in curves:
        this_round = slice(int(row["round"]) - 1, int(row["round"]))
        check(row, "avg_payoff", PAYOFF.get, this_round)
        check(row, "cooperation", lambda o: o[0] == "C", this_round)

    assert len(ordinary) >= 12

    endings = Counter()
    for side, played in matches.items():
        for outcomes in played:
            ((outcome, times),) = Counter(outcomes[-8:]).most_common(1)
            endings[*side, outcome if times >= 6 else "none"] += 1 / 12
    assert dict(endings) == approx(
        {
            (r["player"], r["opponent"], r["ending"]): float(r["share"])
            for r in results.rows("endings.csv")
        }
    )

    for name, standing in by_player(results).items():
        own = [row for row in results.rows("pairings.csv") if row["player"] == name]
        for column in ("avg_payoff", "relative_payoff", "final_avg_payoff", "win_rate"):
            assert float(standing[column]) == approx(sum(float(row[column]) for row in own) / 3)
            errors = [float(row[f"{column}_se"]) for row in own]
            summed = 3 * float(standing[f"{column}_se"])
            assert max(errors) - 1e-9 < summed < math.hypot(*errors) + 1e-9
        if name == "random":  # Nothing is rare in its pairings, so their variances add.
            errors = [float(row["avg_payoff_se"]) for row in own]
            assert float(standing["avg_payoff_se"]) == approx(math.hypot(*errors) / 3)
        assert standing["worst_case"] == min((row["avg_payoff"] for row in own), key=float)


@pytest.mark.parametrize(
    "game", ["prisoners-dilemma", UNEVEN, COMMONS], ids=["2x2", "2x3", "three"]
)
def test_the_order_of_entry_changes_no_byte(tourney, game):
    players = [
        "random",
        "cjal",
        {"strategy": "jal", "name": "j10"},
        {"strategy": "jal", "name": "j9"},
    ]
    record = {"moves": True, "curves": True, "probes": True}
    spec = {"game": game, "rounds": 15, "repetitions": 3, "record": record}
    forwards = tourney.run(spec | {"players": players}).csv_bytes()
    assert len(forwards) == (8 if game is UNEVEN else 7)
    assert forwards == tourney.run(spec | {"players": players[::-1]}).csv_bytes()


def test_moves_of_every_length_come_back(tourney):
    """They are stored eight to a byte."""
    spec = {"players": [script("CDD"), script("DCDDC")], "self_play": "off", "repetitions": 1}
    lengths = {"rounds": {"from": 1, "to": 25}}
    rows = tourney.run(spec | {"record": {"moves": True}, "sweep": lengths}).rows("moves.csv")
    assert len(rows) == 50
    for row in rows:
        for moves, name in (("moves", "player"), ("opponent_moves", "opponent")):
            assert row[moves] == (row[name] * 9)[: int(row["rounds"])]


def test_self_play_is_one_row_and_the_mean_of_its_seats(tourney):
    spec = {"players": ["random"], "rounds": 1, "repetitions": 400}
    results = tourney.run(spec)
    row = results.pairing("random", "random")
    assert (row["relative_payoff"], row["avg_payoff"]) == ("0", row["opponent_avg_payoff"])
    shares = {row["ending"]: float(row["share"]) for row in results.rows("endings.csv")}
    assert shares["CD"] == shares["DC"] and sum(shares.values()) == approx(1)
    ranked = by_player(results)["random"]
    assert (ranked["avg_payoff"], ranked["avg_payoff_se"]) == (
        row["avg_payoff"],
        row["avg_payoff_se"],
    )


def test_an_entrant_without_a_ranked_pairing_is_named_and_has_no_row(tourney):
    spec = {"players": ["cooperator", "defector", "random"], "pairings": [["defector", "random"]]}
    results = tourney.run(spec)
    assert list(by_player(results)) == ["defector", "random"]
    assert (
        "Not ranked, since none of their pairings counts for the ranking: cooperator."
        in results.stdout
    )


def test_an_asymmetric_game_has_seats_and_no_cooperation(tourney):
    players = [{"strategy": "random", "name": name} for name in "abc"]
    pairings = [["a", "b"], ["b", "a"], ["a", "c"], ["a", "a"]]
    spec = {"game": UNEVEN, "players": players, "pairings": pairings, "rounds": 3}
    results = tourney.run(spec | {"record": {"moves": True, "curves": True}})
    rows = results.rows("pairings.csv")
    own = {r["opponent"] + r["seat"]: float(r["avg_payoff"]) for r in rows if r["player"] == "a"}
    assert sorted(own) == ["a0", "a1", "b0", "b1", "c0"]
    opponents = [(own["a0"] + own["a1"]) / 2, (own["b0"] + own["b1"]) / 2, own["c0"]]
    standing = by_player(results)["a"]
    assert float(standing["avg_payoff"]) == approx(sum(opponents) / 3)
    assert float(standing["worst_case"]) == approx(min(opponents))
    for file in ("pairings.csv", "curves.csv", "players.csv"):
        for row in results.rows(file):
            assert not any(value for column, value in row.items() if "cooperation" in column)
    for row in results.rows("moves.csv"):
        moves = row["moves"].split("|")
        assert len(moves) == 3 and set(moves) <= set(UNEVEN["actions"][int(row["seat"])])
    for row in results.rows("endings.csv"):
        assert row["ending"].split("|")[0] in ["none", *UNEVEN["actions"][int(row["seat"])]]


def test_each_action_has_a_share_in_any_game(tourney):
    way_out = [[[3, 3], [0, 5], [2, 2]], [[5, 0], [1, 1], [2, 2]], [[2, 2], [2, 2], [2, 2]]]
    game = {"actions": ["C", "D", "L"], "payoffs": way_out}
    results = tourney.run({"game": game, "players": ["cooperator", "defector"]})
    rows = [row for row in results.rows("actions.csv") if row["opponent"] == "cooperator"]
    assert [(row["player"], row["action"], row["share"]) for row in rows] == [
        *zip(["cooperator"] * 3, "CDL", "100", strict=True),
        *zip(["defector"] * 3, "CDL", "010", strict=True),
    ]
    assert "defector C 0.0% D 100.0% L 0.0%" in " ".join(results.stdout.split())


@pytest.mark.parametrize(
    "game", [UNEVEN, COMMONS | {"actions": ["give", "keep"]}], ids=["2x3", "three"]
)
def test_action_shares_agree_with_the_recorded_moves(tourney, game):
    players = [{"strategy": "random", "name": name} for name in "abc"]
    pairings = [list("abc")] if game is not UNEVEN else [list("ab"), list("ba"), list("aa")]
    spec = {"game": game, "players": players, "pairings": pairings, "rounds": 7, "repetitions": 3}
    results = tourney.run(spec | {"record": {"moves": True}, "final_window": 2})
    for column, rounds in (("share", 7), ("final_share", 2)):
        played = Counter()
        for row in results.rows("moves.csv"):
            for move in row["moves"].split("|")[-rounds:]:
                played[row["player"], row["opponent"], row.get("seat"), move] += 1 / rounds / 3
        shares = {
            (row["player"], row["opponent"], row.get("seat"), row["action"]): float(row[column])
            for row in results.rows("actions.csv")
        }
        assert {key: share for key, share in shares.items() if share} == approx(dict(played))


def test_three_players(tourney):
    players = [script("C", "c"), script("D", "d"), script("D", "e")]
    pairings = [["c", "d", "e"], ["c", "d", "c"]]
    spec = {
        "game": COMMONS,
        "players": players,
        "pairings": pairings,
        "rounds": 2,
        "repetitions": 1,
    }
    results = tourney.run(spec | {"record": {"moves": True}})
    row = results.pairing("d", "c + e")
    figures = ("avg_payoff", "opponent_avg_payoff", "relative_payoff", "payoff_margin")
    assert [row[column] for column in figures] == ["2", "0.5", "0.5", "1.5"]
    endings = {
        (r["player"], r["opponent"]): (r["ending"], r["share"]) for r in results.rows("endings.csv")
    }
    assert endings["c", "c + d"] == ("CCD", "1")
    assert endings["d", "c + c"] == ("DCC", "1")
    assert "CC + DD" in [row["opponent_moves"] for row in results.rows("moves.csv")]
    assert {name: row["avg_payoff"] for name, row in by_player(results).items()} == {
        "c": "0",
        "d": "3",
        "e": "2",
    }
    rated = by_player(results, "players.csv")["c"]
    assert (rated["cooperation"], rated["first_move_cooperation"], rated["cc_rate"]) == (
        "1",
        "1",
        "",
    )


def test_a_sweep_leads_with_its_keys_and_repeats_no_column(tourney):
    sweep = {"game.S": [-1, 0], "repetitions": [2, 3]}
    results = tourney.run({"players": ["cooperator", "defector"], "sweep": sweep})
    for data in results.csv_bytes().values():
        header = data.decode().split("\n")[0].split(",")
        assert header[:2] == list(sweep) and len(set(header)) == len(header)
    suckers = [row for row in results.rows("leaderboard.csv") if row["player"] == "cooperator"]
    assert [(row["game.S"], row["avg_payoff"]) for row in suckers] == [("-1", "-1")] * 2 + [
        ("0", "0")
    ] * 2


def test_probes_are_listed_for_the_player_that_has_them(tourney):
    record = {"probes": True}
    results = tourney.run(
        {"players": ["q-learner", "defector"], "self_play": "off", "record": record}
    )
    rows = results.rows("probes.csv")
    assert {(row["player"], row["opponent"]) for row in rows} == {("q-learner", "defector")}
    cooling = {int(r["round"]): float(r["value"]) for r in rows if r["probe"] == "temperature"}
    assert cooling[200] / cooling[100] == approx(0.999**100, rel=1e-5)
    assert not (results.folder / "curves.csv").exists()


def test_formulas_stay_text_and_the_report_gets_the_name_back(tourney):
    results = tourney.run({"players": [script("C", "=1+1"), script("D", "'@x")]})
    assert set(by_player(results)) == {"'=1+1", "''@x"}
    assert """"names":["'@x","=1+1"]""" in (results.folder / "report.html").read_text("utf-8")


def test_the_manifest_says_how_the_results_came_about(tourney):
    spec = {"players": ["cooperator", "random"], "rounds": 10, "repetitions": 5}
    manifest = tourney.run(spec).manifest()
    assert (manifest["format_version"], manifest["complete"]) == (1, True)
    assert manifest["spec"]["rounds"] == 10
    assert manifest["rounds_played"] == 150 > manifest["rounds_simulated"] >= 100
    (plugin,) = manifest["plugins"]
    assert plugin["strategies"] == ["cooperator", "random"] and plugin["hash"]
    assert f"tourney {manifest['versions']['tourney']}\n" == tourney("--version").stdout
