"""`tourney compare`, against payoffs that are worked out by hand, and against `tourney run`."""

import math
import re
import shlex
import signal
import statistics

import pytest

FIELD = ["grudger", "pavlov", "random", "tit-for-tat"]
BATTLE = {"actions": ["x", "y"], "payoffs": [[[3, 2], [0, 0]], [[1, 1], [2, 3]]]}


def forgiving(name, chance, **more):
    params = {"cd": chance, "dd": chance} | more
    return {"strategy": "memory-one", "name": name, "params": params}


# One is before all of the field by name, and the other after it.
CLOSE = {"players": [forgiving("a", 0.3), forgiving("z", 0.31), *FIELD], "noise": 0.05}


def compare(tourney, spec, a="a", b="z", *flags, **options):
    return tourney.run(spec, a, b, *flags, command="compare", **options)


def rows_of(results):
    return {row["opponent"]: row for row in results.rows("comparison.csv")}


def figure(row, column="difference"):
    return float(row[column])


def test_players_without_chance_differ_by_what_the_leaderboard_says(tourney):
    spec = {"players": ["tit-for-tat", "cooperator", "defector", "alternator"], "rounds": 10}
    results = compare(tourney, spec, "cooperator", "Tit For Tat")
    found = {name: (figure(row), row["better"]) for name, row in rows_of(results).items()}
    assert found == {
        "": (-0.85, "tit-for-tat"),
        "alternator": (-0.8, "tit-for-tat"),
        "defector": (-0.9, "tit-for-tat"),
    }
    assert {row["difference_se"] for row in results.rows("comparison.csv")} == {"0"}
    sentence = "tit-for-tat is better than cooperator against this field: it earns 0.85 more"
    assert sentence in results.stdout
    assert results.manifest()["details"]["summary"][0].startswith(sentence)
    assert (results.folder / "report.html").exists()


@pytest.mark.parametrize(
    "rules",
    [
        {"noise": 0.1, "perception_noise": 0.1, "end_probability": 0.1, "random_opening": 1},
        {"game": BATTLE, "noise": 0.1, "episodes": 3},
        {"game": {"name": "public-goods", "players": 3}, "perception_noise": 0.1, "noise": 0.1},
    ],
)
def test_twins_meet_the_same_random_numbers(tourney, rules):
    """They differ in a way that changes no move, so that only play can show them to be alike."""
    twin = {"strategy": "q-learner", "name": "z", "noise": 0.1}
    players = [{"strategy": "q-learner", "name": "a"}, twin, "random", "fictitious-play"]
    results = compare(tourney, {"players": players, "rounds": 30, "repetitions": 20} | rules)
    for row in results.rows("comparison.csv"):
        assert (row["difference"], row["better"]) == ("0", "")
        assert figure(row, "difference_se") > 0
    assert "cannot tell a from z" in results.stdout


def test_a_learner_from_a_file_keeps_the_same_random_numbers(tourney):
    training = {"players": ["q-learner"], "rounds": 50, "repetitions": 5}
    veteran = {"strategy": "q-learner", "name": "a", "from": "training"}
    players = [veteran, {"strategy": "defector", "name": "z"}, "random"]
    # Only the opponent's move decides the payoff.
    game = {"actions": ["C", "D"], "payoffs": [[[1, 1], [0, 1]], [[1, 0], [0, 0]]]}
    tourney(
        "run",
        tourney.spec(training | {"record": {"policies": True}, "game": game}),
        "--out",
        "training",
    )
    spec = {"players": players, "game": game, "rounds": 50, "repetitions": 5}
    assert rows_of(compare(tourney, spec))[""]["difference"] == "0"


def test_entrants_that_differ_in_name_alone_are_exactly_equal(tourney):
    results = compare(
        tourney, CLOSE | {"players": [forgiving("a", 0.3), forgiving("z", 0.3), *FIELD]}
    )
    assert {(row["difference"], row["difference_se"]) for row in rows_of(results).values()} == {
        ("0", "0")
    }
    assert "a and z earn exactly the same" in results.stdout


def test_order_and_jobs_change_only_the_sign(tourney):
    forward = compare(tourney, CLOSE, "a", "z", "--jobs", 1)
    shuffled = CLOSE | {"players": CLOSE["players"][::-1]}
    assert compare(tourney, shuffled, "a", "z", "--no-skip").csv_bytes() == forward.csv_bytes()
    for name, row in rows_of(compare(tourney, CLOSE, "z", "a")).items():
        other = rows_of(forward)[name]
        assert (figure(row), row["difference_se"]) == (-figure(other), other["difference_se"])


def test_pairing_cuts_the_error_that_run_gives(tourney):
    spec = CLOSE | {"repetitions": 2000}
    field = rows_of(compare(tourney, spec))[""]
    apart = spec | {"pairings": {"rows": ["a", "z"], "columns": FIELD}}
    board = {row["player"]: row for row in tourney.run(apart).rows("leaderboard.csv")}
    error = math.hypot(*(figure(board[name], "avg_payoff_se") for name in "az"))
    assert figure(field, "unpaired_se") == pytest.approx(error, rel=0.1)
    assert figure(field, "difference_se") < error / 3
    assert figure(field, "a_payoff") == pytest.approx(
        figure(board["a"], "avg_payoff"), abs=4 * error
    )


def test_seats_and_groups_of_opponents_weigh_as_in_the_leaderboard(tourney):
    players = [{"strategy": "cooperator", "name": "a"}, {"strategy": "defector", "name": "z"}]
    spec = {"players": [*players, "cooperator", "defector"], "game": BATTLE}
    # Against the first action, a earns 3 or 2 by seat, and z earns 1 or 0.
    assert {name: figure(row) for name, row in rows_of(compare(tourney, spec)).items()} == {
        "": 0,
        "cooperator": 2,
        "defector": -2,
    }
    three = compare(tourney, spec | {"game": {"name": "public-goods", "players": 3}})
    assert list(rows_of(three)) == [
        "",
        "cooperator + cooperator",
        "cooperator + defector",
        "defector + defector",
    ]


def test_a_sweep_says_where_each_is_better(tourney):
    players = [{"strategy": "cooperator", "name": "a"}, {"strategy": "defector", "name": "z"}]
    spec = {"players": [*players, "grudger"], "sweep": {"rounds": [1, 2, 3, 4]}}
    assert (
        "a is better than z where rounds is 3 or 4; z is better than a where rounds is 1; "
        "a and z earn exactly the same where rounds is 2."
    ) in compare(tourney, spec).stdout


def test_a_fault_can_be_replayed_and_its_entrant_is_left_out(tourney):
    faulty = {"strategy": "mischief", "params": {"deed": "throw", "chance": 0.05}}
    spec = CLOSE | {"plugins": [tourney.plugin("mischief")], "players": [*CLOSE["players"], faulty]}
    without = compare(tourney, CLOSE).csv_bytes()
    assert compare(tourney, spec, status=3).csv_bytes() == without
    for names in (["a", "z"], ["mischief", "a"]):
        results = compare(tourney, spec, *names, status=3)
        replay = shlex.split(results.manifest()["disqualified"][0]["replay"])
        assert "out of ideas" in tourney(*replay[1:], status=3).stderr
    assert [row["difference"] for row in results.rows("comparison.csv")] == [""]
    assert "no match in which to compare" in results.stdout


def test_a_fault_at_one_point_of_a_sweep_hides_no_other(tourney):
    faulty = {"strategy": "mischief", "params": {"deed": "throw"}}
    spec = {
        "plugins": [tourney.plugin("mischief")],
        "players": ["cooperator", "defector", "grudger", faulty],
        "pairings": {"rows": ["cooperator", "defector"], "columns": "grudger"},
        "sweep": {"pairings.columns": ["mischief", "grudger"]},
    }
    printed = compare(tourney, spec, "cooperator", "defector", status=3).stdout
    assert "(whole field)" in printed
    assert (
        "cooperator is better than defector where pairings.columns is grudger; "
        "disqualification has left no match where pairings.columns is mischief."
    ) in printed


def test_it_resumes(tourney, start, slow_spec, csv_bytes):
    command = ["compare", slow_spec, "random", "tit-for-tat"]
    run = start(tourney.program, *command, "--jobs", 1, out=tourney.folder / "out")
    run.wait_until(lambda: (run.out / "pairings.sqlite").exists() and run.has_workers())
    run.send_signal(signal.SIGINT)
    run.finish(130)
    tourney(*command, "--out", run.out)
    assert csv_bytes(run.out) == compare(tourney, slow_spec, *command[2:]).csv_bytes()


@pytest.mark.parametrize(
    ("spec", "names", "message"),
    [
        (CLOSE, ["a", "gruger"], "did you mean 'grudger'"),
        (CLOSE, ["a", "A"], "A and B are both a"),
        ({"players": ["random", "grudger"]}, ["random", "grudger"], "there is no field"),
        (CLOSE | {"repetitions": 10**9}, ["a", "z"], "lower `repetitions`"),
        (
            {"society": {"population": {"random": 2, "grudger": 2}}},
            ["random", "grudger"],
            "no society",
        ),
    ],
)
def test_refusals(tourney, spec, names, message):
    results = compare(tourney, spec, *names, status=2)
    assert message in results.stderr
    assert not results.folder.exists()


def test_the_recipe_prints_what_it_shows(tourney):
    printed, shown = "", 0
    for language, block in tourney.examples("docs/recipes/compare-two.md"):
        if language == "yaml":
            tourney.spec(block, re.match(r"# (\S+)", block)[1])
        elif language == "sh":
            process = tourney(*shlex.split(block)[1:])
            printed = process.stderr + process.stdout
        else:
            assert all(line in printed for line in block.splitlines()), printed
            shown += 1
    assert shown >= 3


def test_a_suite_pools_its_games(tourney):
    spec = CLOSE | {"suite": ["chicken", "stag-hunt", "battle-of-the-sexes"], "repetitions": 400}
    results = compare(tourney, spec)
    games = results.rows("game_comparisons.csv")
    assert [row["suite.game"] for row in games] == spec["suite"]
    field, *opponents = results.rows("comparison.csv")
    assert "suite.game" not in field
    for parts in (games, opponents):
        assert figure(field) == pytest.approx(statistics.mean(map(figure, parts)))
    error = math.hypot(*(figure(row, "difference_se") for row in games)) / 3
    assert figure(field, "difference_se") == pytest.approx(error, rel=0.1)
