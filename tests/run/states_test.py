"""Games with states, turns, signals and mistaken perception, from the spec to the result files."""

import signal

import pytest
from state_games import ALTERNATING, RICH_AND_POOR, SLUMPS

FIELD = ["tit-for-tat", "random", {"strategy": "grudger", "noise": 0.02}, "q-learner"]
RECORD = {"moves": True, "curves": True, "points": 3}


def near(row, column, expected):
    return float(row[column]) == pytest.approx(expected, abs=4 * float(row[column + "_se"]))


def test_the_time_in_each_state_follows_its_chain(tourney):
    """Both cooperate with chance 0.64, so rich is left with 0.36 and entered with 0.32."""
    spec = {"game": RICH_AND_POOR, "players": ["cooperator"], "noise": 0.2, "rounds": 2000}
    rich, poor = tourney.run(spec).rows("states.csv")
    assert (rich["state"], poor["state"]) == ("rich", "poor")
    assert near(rich, "final_share", 0.32 / 0.68) and near(poor, "final_share", 0.36 / 0.68)
    assert 0 < float(rich["share_se"]) < 0.002


def test_perception_changes_what_is_seen_and_not_what_is_counted(tourney):
    spec = {"players": ["cooperator", "tit-for-tat"], "perception_noise": 0.2, "rounds": 1000}
    row = tourney.run(spec).pairing("cooperator", "tit-for-tat")
    assert row["cooperation"] == "1"
    assert near(row, "avg_payoff", 3 * (1 - 0.2 * 0.999))


@pytest.mark.parametrize(("key", "cooperation"), [("noise", "0"), ("perception_noise", "0.1")])
def test_one_entrant_can_have_its_own_noise(tourney, key, cooperation):
    spec = {"players": ["cooperator", "grudger", "tit-for-tat"], "rounds": 10}
    results = tourney.run(spec, "--set", f"players.tit-for-tat.{key}=1")
    assert results.pairing("tit-for-tat", "cooperator")["cooperation"] == cooperation
    assert results.pairing("grudger", "cooperator")["avg_payoff_se"] == "0"

    spared = [{"strategy": "cooperator", key: 0}, {"strategy": "grudger", key: 0}]
    row = tourney.run({"players": spared, key: 0.3}).pairing("grudger", "cooperator")
    assert (row["avg_payoff"], row["avg_payoff_se"]) == ("3", "0")


def test_a_rare_own_noise_is_not_skipped(tourney):
    players = [{"strategy": "tit-for-tat", "perception_noise": 0.0002}, "grudger"]
    spec = {"players": players, "rounds": 300, "repetitions": 200}
    results = tourney.run(spec)
    assert float(results.pairing("grudger", "tit-for-tat")["cooperation"]) < 1
    assert results.csv_bytes() == tourney.run(spec, "--no-skip").csv_bytes()


def test_tit_for_tat_answers_the_last_move_in_a_game_of_turns(tourney):
    script = {"strategy": "script", "params": {"moves": "CCDDCCCC"}}
    spec = {
        "game": ALTERNATING,
        "players": [script, "tit-for-tat"],
        "pairings": [["script", "tit-for-tat"]],
        "rounds": 8,
        "repetitions": 1,
        "record": {"moves": True},
    }
    results = tourney.run(spec)
    (row,) = (row for row in results.rows("moves.csv") if row["player"] == "script")
    assert (row["moves"], row["opponent_moves"]) == ("CCDDCCCC", "CCCDDCCC")
    assert row["states"] == "|".join(["first", "second"] * 4)
    assert results.pairing("script", "tit-for-tat")["avg_payoff"] == "0.75"


def test_each_episode_starts_in_the_start_state(tourney):
    spec = {"game": RICH_AND_POOR, "players": ["defector"], "rounds": 4, "episodes": 30}
    assert tourney.run(spec).rows("states.csv")[0]["share"] == "0.25"


@pytest.mark.parametrize("more", [{"game": SLUMPS}, {"perception_noise": 0.3}])
def test_recorded_moves_hold_what_each_player_saw(tourney, more):
    spec = {"players": ["tit-for-tat", "random"], "rounds": 70, "repetitions": 3} | more
    rows = tourney.run(spec | {"record": {"moves": True}}).rows("moves.csv")
    own = [row for row in rows if row["player"] == "tit-for-tat"]
    for row in own:
        seen = row["seen"].replace("|", "")
        assert row["moves"] == "C" + seen[:-1]
        if "shocks" in row:
            rounds = zip(row["shocks"].split("|"), row["opponent_moves"], strict=True)
            assert seen == "".join("D" if shock == "slump" else move for shock, move in rounds)
    assert any(row["seen"].replace("|", "") != row["opponent_moves"] for row in own)


@pytest.mark.parametrize(
    "more",
    [
        {"game": RICH_AND_POOR, "perception_noise": 0.05, "end_probability": 0.02},
        {"game": ALTERNATING, "random_opening": 2, "episodes": 3},
        {"game": SLUMPS},
    ],
    ids=["states", "turns", "signals"],
)
def test_jobs_lanes_skipping_and_shards_change_nothing(tourney, csv_bytes, more):
    spec = {"players": FIELD, "rounds": 70, "repetitions": 40, "record": RECORD} | more
    expected = tourney.run(spec, "--jobs", 1).csv_bytes()
    narrow = {"TOURNEY_LANES": "7"}
    assert tourney.run(spec, "--jobs", 3, "--no-skip", env=narrow).csv_bytes() == expected
    shards = [tourney.run(spec, "--shard", f"{i}/2").folder for i in (1, 0)]
    tourney("merge", *shards, "--out", "whole")
    assert csv_bytes(tourney.folder / "whole") == expected


def test_an_interrupted_run_resumes(tourney, start, slow_spec, csv_bytes):
    flags = ["--set", "game=two-donations", "--set", "players.random.perception_noise=0.1"]
    run = start(tourney.program, "run", slow_spec, *flags, "--jobs", 1, out=tourney.folder / "out")
    run.wait_for_commit().send_signal(signal.SIGINT)
    run.finish(130)
    assert "resuming" in tourney("run", slow_spec, *flags, "--out", run.out).stderr
    assert csv_bytes(run.out) == tourney.run(slow_spec, *flags).csv_bytes()


def test_a_crash_is_blamed_and_leaves_the_rest(tourney):
    spec = {"game": RICH_AND_POOR, "players": FIELD, "perception_noise": 0.1, "rounds": 20}
    rogue = {"strategy": "mischief", "params": {"deed": "segfault"}}
    faulty = spec | {"plugins": [tourney.plugin("mischief")], "players": [*FIELD, rogue]}
    results = tourney.run(faulty, status=3)
    assert "mischief is disqualified" in results.stderr
    assert results.csv_bytes() == tourney.run(spec).csv_bytes()


def test_a_released_binary_plays_only_where_its_table_is_true(tourney):
    spec = {"plugins": [tourney.plugin("abi_1")], "players": ["old-grudger", "defector"]}
    for game in (RICH_AND_POOR, SLUMPS):
        refusal = tourney.run(spec | {"game": game}, status=2).stderr
        assert "old-grudger cannot play: this game's payoffs depend on" in refusal

    turns = {
        "actions": ["C", "D"],
        "matrices": [[3, 0], [5, 1]],
        "states": {"a": {"movers": [0], "next": "b"}, "b": {"movers": [1], "next": "a"}},
    }
    for more in ({"game": turns}, {"perception_noise": 0.1}):
        assert len(tourney.run(spec | more).rows("leaderboard.csv")) == 2


def test_replay_shows_the_state_and_what_each_seat_saw(tourney):
    def lines(**more):
        spec = tourney.spec({"players": ["tit-for-tat", "defector"], "rounds": 3} | more)
        shown = tourney("replay", spec, "tit-for-tat", "defector").stdout
        return [" ".join(line.split()) for line in shown.splitlines()]

    assert lines(game=RICH_AND_POOR, perception_noise=1)[2:5] == [
        "round state defector tit-for-tat payoffs",
        "1 rich D, saw D C, saw C 2, -1",
        "2 poor D, saw D C, saw C 1.2, -1",
    ]
    assert lines(game=ALTERNATING)[4:6] == [
        "2 second C (stands) D 0, 0",
        "3 first D D (stands) 0, 0",
    ]
    always = SLUMPS | {"shocks": {"usual": 0, "slump": 1}}
    assert lines(game=always)[3] == "1 D, saw D C, saw D 4, -1"


@pytest.mark.parametrize("plugins", [[], ["mine.py"]])
def test_one_message_names_every_bundled_strategy_that_refuses_the_game(tourney, plugins):
    """A Python plugin has the workers run in an interpreter, which is not beside the plugins."""
    (tourney.folder / "mine.py").write_text("def strategy(history, memory): return 0, None")
    players = ["gtft", "cooperator", "zd-extort-2", "stalker"]
    spec = {"game": RICH_AND_POOR, "plugins": plugins, "players": players}
    stderr = tourney.run(spec, status=2).stderr
    assert "gtft cannot play" in stderr
    assert "Nor can zd-extort-2, stalker." in stderr
