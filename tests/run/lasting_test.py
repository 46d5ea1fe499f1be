"""Episodes, `until_stable`, and learners that pass from one run to another."""

import re
import shlex
import shutil
import signal
import statistics

import pytest

PUPIL = {"strategy": "q-learner", "params": {"memory": 1, "discount": 0.9, "cooling": 0.99}}
TRAINING = {
    "players": [PUPIL, "tit-for-tat"],
    "self_play": "off",
    "until_stable": 300,
    "repetitions": 12,
    "record": {"policies": True, "matches": True, "curves": True},
}
RICH_AND_POOR = {
    "actions": ["C", "D"],
    "start": "rich",
    "states": {
        "poor": {
            "matrices": [[0, 1], [0, 0]],
            "next": [[{"rich": 0.5, "poor": 0.5}, "poor"], ["poor", "poor"]],
        },
        "rich": {"matrices": [[3, 0], [5, 1]], "next": [["rich", "poor"], ["poor", "poor"]]},
    },
}
ROTATION = {"name": "mix", "in_turn": ["cooperator", "defector"]}


def result_bytes(folder):
    return {f.name: f.read_bytes() for f in folder.iterdir() if f.suffix in (".csv", ".bin")}


def side(results, table, player, opponent):
    return [r for r in results.rows(table) if (r["player"], r["opponent"]) == (player, opponent)]


def veteran(source, **keys):
    return {"strategy": "q-learner", "name": "veteran", "from": source, "learning": False} | keys


@pytest.fixture(scope="module")
def trained(module_tourney):
    return module_tourney.run(TRAINING)


def test_a_strategy_that_does_not_learn_starts_again(tourney):
    spec = {"players": ["grudger", "tit-for-tat", "alternator", "defector"], "rounds": 7}
    once, often = tourney.run(spec), tourney.run(spec | {"episodes": 30, "final_window": 2})
    assert often.rows("players.csv") == once.rows("players.csv")
    for one, many in zip(once.rows("pairings.csv"), often.rows("pairings.csv"), strict=True):
        assert one["avg_payoff"] == many["avg_payoff"] == many["final_avg_payoff"]
    assert often.manifest()["rounds_played"] == 30 * once.manifest()["rounds_played"]


def test_each_episode_starts_in_the_start_state(tourney):
    spec = {"players": ["defector"], "game": RICH_AND_POOR, "rounds": 4, "episodes": 50}
    assert float(tourney.run(spec).pairing("defector", "defector")["avg_payoff"]) == 1 / 4


def test_a_crash_beside_a_learner_of_one_seat_blames_the_right_player(tourney):
    game = {"actions": ["C", "D"], "matrices": [[[3, 0], [5, 1]], [[1, 2], [0, 4]]]}
    rules = {"game": game, "rounds": 20, "repetitions": 2, "plugins": [tourney.plugin("mischief")]}
    training = {"players": [PUPIL, "random"], "pairings": [["q-learner", "random"]]}
    run = tourney.run(rules | training | {"record": {"policies": True}}).folder
    rogue = {"strategy": "mischief", "params": {"deed": "segfault"}}
    spec = rules | {"players": [veteran(run), rogue]}
    assert "keep it out of seat 1" in tourney.run(spec, status=2).stderr
    faults = tourney.run(spec | {"pairings": [["veteran", "mischief"]]}, status=3).manifest()
    assert [fault["entrant"] for fault in faults["disqualified"]] == ["mischief"]


def test_a_rotation_takes_turns_or_draws(tourney):
    spec = {"players": ["tit-for-tat", ROTATION], "episodes": 4, "rounds": 5, "repetitions": 2}
    results = tourney.run(spec | {"record": {"matches": True, "moves": True, "curves": True}})
    key = ("tit-for-tat", "mix")
    assert [
        (row["episode"], row["opponent_member"], float(row["avg_payoff"]))
        for row in side(results, "matches.csv", *key)
    ] == 2 * [
        ("0", "cooperator", 3),
        ("1", "defector", 0.8),
        ("2", "cooperator", 3),
        ("3", "defector", 0.8),
    ]
    assert [row["moves"] for row in side(results, "moves.csv", *key)] == 4 * ["CCCCC", "CDDDD"]
    curve = side(results, "curves.csv", *key)
    assert [(row["episode"], row["round"]) for row in curve][-1] == ("4", "20")
    assert float(results.pairing(*key)["final_avg_payoff"]) == 0.8

    drawn = {"name": "mix", "at_random": ["cooperator", "cooperator", "defector"]}
    row = tourney.run(spec | {"players": ["tit-for-tat", drawn], "repetitions": 2000}).pairing(*key)
    error = 2.2 * (2 / 9 / 4 / 2000) ** 0.5
    assert float(row["avg_payoff"]) == pytest.approx(3 - 2.2 / 3, abs=4 * error)
    assert float(row["avg_payoff_se"]) == pytest.approx(error, rel=0.1)


def test_errors_come_from_repetitions_and_not_from_episodes(tourney):
    spec = {"players": ["q-learner"], "episodes": 40, "rounds": 10, "repetitions": 50}
    results = tourney.run(spec | {"record": {"matches": True}})
    payoffs = [float(row["avg_payoff"]) for row in results.rows("matches.csv")]
    means = [statistics.mean(payoffs[i : i + 40]) for i in range(0, 2000, 40)]
    row = results.pairing("q-learner", "q-learner")
    assert float(row["avg_payoff_se"]) == pytest.approx(statistics.stdev(means) / 50**0.5)


def test_episodes_share_the_default_length(tourney):
    spec = {"players": ["cjal"], "repetitions": 1}
    assert "10 episodes of 1,000 rounds" in tourney.run(spec | {"episodes": 10}).stdout
    short = tourney.run(spec | {"episodes": 100, "rounds": 10})
    assert "Still exploring" not in short.stdout


def test_the_share_of_stable_runs_and_the_cap(tourney, trained):
    lengths = [int(r["rounds"]) for r in side(trained, "matches.csv", "q-learner", "tit-for-tat")]
    assert len(set(lengths)) > 1
    assert "12 of 12 repetitions became stable" in trained.stdout
    cap = sorted(lengths)[5]
    capped = tourney.run(TRAINING | {"rounds": cap}).pairing("q-learner", "tit-for-tat")
    assert float(capped["stable"]) == pytest.approx(sum(n <= cap for n in lengths) / 12)
    assert float(capped["mean_rounds"]) == pytest.approx(sum(min(n, cap) for n in lengths) / 12)


def test_moves_can_be_recorded_under_the_default_cap(tourney):
    spec = {"players": [PUPIL, "random"], "until_stable": 20}
    results = tourney.run(spec | {"record": {"moves": True, "matches": True}})
    lengths = [int(row["rounds"]) for row in results.rows("matches.csv")]
    assert [len(row["moves"]) for row in results.rows("moves.csv")] == lengths


def test_a_frozen_learner_plays_what_its_repetition_learned(tourney):
    # Each pair settles on one side of a coordination game.
    learner = {"strategy": "q-learner", "params": {"memory": 0, "discount": 0, "cooling": 0.9}}
    rules = {"game": {"R": 1, "S": 0, "T": 0, "P": 1}, "record": {"moves": True}}
    spec = rules | {"players": [learner], "rounds": 300, "repetitions": 30}
    training = tourney.run(spec, "--set", "record.policies=true")
    learned = [row["moves"][-1] for row in training.rows("moves.csv")]
    assert set(learned) == {"C", "D"}

    def played(entry):
        results = tourney.run(rules | {"players": [entry, "alternator"], "rounds": 9})
        return [row["moves"] for row in side(results, "moves.csv", "veteran", "alternator")]

    run = str(training.folder)
    assert played(veteran(run)) == [9 * move for move in learned]
    assert played(veteran({"run": run, "shift": 1})) == [9 * m for m in learned[1:] + learned[:1]]
    assert played(veteran({"run": run, "repetition": 4})) == 100 * [9 * learned[4]]
    # Still learning, it starts cold, and so from the same move.
    assert [moves[0] for moves in played(veteran(run, learning=True))] == learned


def test_a_loaded_learner_draws_new_numbers(tourney):
    learner = {"strategy": "q-learner", "params": {"epsilon": 1}}
    spec = {"rounds": 64, "repetitions": 3, "record": {"moves": True, "policies": True}}
    first = tourney.run(spec | {"players": [learner]})
    second = tourney.run(spec | {"players": [learner | {"from": first.folder}]})
    assert len({row["moves"] for row in first.rows("moves.csv") + second.rows("moves.csv")}) == 6


@pytest.mark.parametrize("name", ["training", "episodes", "loaded", "precision"])
def test_jobs_lanes_and_shards_change_nothing(tourney, trained, name):
    record = {"policies": True, "matches": True, "curves": True, "probes": True, "points": 5}
    loaded = [veteran(trained.folder), veteran(trained.folder, name="student", learning=True)]
    drawn = {"name": "drawn", "at_random": ["random", veteran(trained.folder)]}
    spec = {
        "training": TRAINING | {"self_play": "shown", "sweep": {"noise": [0, 0.05]}},
        "episodes": {
            "players": ["cjal", PUPIL, ROTATION],
            "episodes": 9,
            "rounds": 50,
            "repetitions": 7,
        },
        "loaded": {"players": [*loaded, drawn], "episodes": 3, "end_probability": 0.1},
        "precision": {"players": [PUPIL], "until_stable": 50, "precision": 0.03},
    }[name] | {"record": record}
    expected = result_bytes(tourney.run(spec, "--jobs", 1).folder)
    assert {"policies.bin", "matches.csv"} < expected.keys()
    assert result_bytes(tourney.run(spec, "--jobs", 3, "--no-skip").folder) == expected
    assert result_bytes(tourney.run(spec, env={"TOURNEY_LANES": "5"}).folder) == expected
    shards = [tourney.run(spec, "--shard", f"{i}/2").folder for i in (1, 0)]
    tourney("merge", *shards, "--out", "whole")
    assert result_bytes(tourney.folder / "whole") == expected


def test_shards_merge_without_the_file_and_never_blend_two(tourney, trained):
    source = shutil.copytree(trained.folder, tourney.folder / "source")
    spec = {"players": [veteran("source"), "random"]}
    shards = [tourney.run(spec, "--shard", f"{i}/2").folder for i in (0, 1)]
    shutil.copy(tourney.run(TRAINING | {"seed": 1}).folder / "policies.bin", source)
    other = tourney.run(spec, "--shard", "1/2").folder
    shutil.rmtree(source)
    assert "a different spec" in tourney("merge", shards[0], other, "--out", "x", status=2).stderr
    tourney("merge", *shards, "--out", "whole")


def test_an_interrupted_training_resumes(tourney, start):
    napper = {"strategy": "mischief", "params": {"deed": "nap"}}
    spec = TRAINING | {"players": [PUPIL, napper], "plugins": [tourney.plugin("mischief")]}
    file = tourney.spec(spec | {"repetitions": 2500, "until_stable": 5})
    run = start(tourney.program, "run", file, "--jobs", 1, out=tourney.folder / "out")
    run.wait_for_commit().send_signal(signal.SIGINT)
    run.finish(130)
    assert "resuming" in tourney("run", file, "--out", run.out).stderr
    assert result_bytes(run.out) == result_bytes(tourney.run(file).folder)


@pytest.mark.parametrize("deed", ["segfault", "illegal", "throw"])
def test_blame_and_replay_reach_the_episode(tourney, deed):
    rogue = {"strategy": "mischief", "params": {"deed": deed, "provoked": True}}
    turns = {"name": "mix", "in_turn": ["cooperator", "cooperator", "defector"]}
    spec = {"players": [rogue, turns], "plugins": [tourney.plugin("mischief")], "episodes": 5}
    (fault,) = tourney.run(spec, status=3).manifest()["disqualified"]
    assert (fault["entrant"], fault["round"]) == ("mischief", 5)
    assert fault["cause"].startswith("in episode 2, ")
    shown = tourney(*shlex.split(fault["replay"])[1:], status=3)
    assert "mischief faulted in episode 2, round 5" in shown.stderr
    assert "After 4 rounds" in shown.stdout


def test_replay_shows_the_match_that_was_played(tourney, trained):
    players = [veteran(trained.folder, learning=True), "random"]
    spec = {"players": players, "episodes": 6, "end_probability": 0.1, "random_opening": 2}
    results = tourney.run(spec | {"record": {"matches": True}})
    row = side(results, "matches.csv", "veteran", "random")[3 * 6 + 4]
    flags = ["--repetition", 3, "--episode", 4]
    shown = tourney("replay", "spec.yaml", "veteran", "random", *flags).stdout
    assert f"After {row['rounds']} round" in shown
    payoff = re.search(r"(?m)^ +1 +veteran +\S+ +(\S+)", shown)[1]
    assert float(payoff) == pytest.approx(float(row["avg_payoff"]), rel=1e-5)


@pytest.mark.parametrize("game", ["prisoners-dilemma", RICH_AND_POOR])
def test_analyse_solves_a_frozen_learner_as_it_plays(tourney, game):
    trained = tourney.run(TRAINING | {"game": game, "noise": 0.1, "repetitions": 3})
    one = veteran({"run": str(trained.folder), "repetition": 2})
    spec = {"players": [one, "grudger"], "game": game, "noise": 0.1}
    spec |= {"end_probability": 0.2, "random_opening": 1}
    exact = tourney.run(spec, command="analyse")
    (row,) = side(exact, "exact-pairings.csv", "veteran", "grudger")
    played = tourney.run(spec | {"repetitions": 20_000}).pairing("veteran", "grudger")
    error = 4 * float(played["avg_payoff_se"])
    assert float(row["avg_payoff"]) == pytest.approx(float(played["avg_payoff"]), abs=error)


def test_evolve_plays_no_recorded_learner_twice(tourney, trained):
    spec = {"players": [veteran(trained.folder), "random"], "evolve": {"selection": 1}}
    assert tourney.run(spec, command="evolve").manifest()["rounds_played"] == 2 * 12 * 200


def test_a_choice_among_several_learners(tourney):
    spec = TRAINING | {"self_play": "shown", "repetitions": 2}
    run = tourney.run(spec | {"sweep": {"players.q-learner.alpha": [0.1, 0.5]}}).folder
    message = tourney.run({"players": [veteran(run)]}, status=2).stderr
    choices = re.findall(r"(?m)^  from: (.*)", message)
    assert len(choices) == 4
    test = {"players": [veteran("nowhere")], "rounds": 5}
    results = tourney.run(test, "--set", f"players.veteran.from={choices[-1]}")
    assert results.manifest()["spec"]["players"][0]["params"]["alpha"] == 0.5


REFUSALS = {
    "another game": {"game": "chicken"},
    "holds another strategy: q-learner, not cjal": {"players.veteran.strategy": "cjal"},
    "memory was 1, and here it is 2": {"players.veteran.memory": 2},
    "`repetitions` is at most 12": {"repetitions": 13},
    "repetitions 0 to 11": {"players.veteran.from.repetition": 12},
    "'grudger' is not in": {"players.veteran.from.opponent": "grudger"},
    "did not sweep": {"players.veteran.from.sweep": {"noise": 0}},
    "did you mean 'opponent'": {"players.veteran.from.oponent": "x"},
    "there is no folder": {"players.veteran.from": "nowhere"},
    "is a file; give the folder": {"players.veteran.from": "spec.yaml"},
    "has no policies.bin": {"players.veteran.from": "."},
    "no entrant learns": {"until_stable": 10},
    "no repetition lasts that long": {"until_stable": 10, "rounds": 9},
    "at most 10 rounds": {"until_stable": 10, "final_window": 11},
    "the limit is 1,000,000,000,000": {"episodes": 10**7, "rounds": 10**6},
    "recorded matches": {"episodes": 10**7, "rounds": 1, "record": {"matches": True}},
    "are for learners": {"players.random.learning": False},
    "needs `episodes`": {"players": [ROTATION]},
    "would forget": {"players": [{"name": "x", "in_turn": ["cjal"]}], "episodes": 2},
    "not both": {"players": [ROTATION | {"at_random": ["random"]}], "episodes": 2},
}


@pytest.mark.parametrize("message", REFUSALS)
def test_refusals_name_their_cause(tourney, trained, message):
    spec = {"players": [veteran(trained.folder), "random"]} | REFUSALS[message]
    assert message in tourney.run(spec, status=2).stderr


def test_pairings_without_a_learner_do_not_flatter_the_share_of_stable_runs(tourney):
    results = tourney.run(TRAINING | {"self_play": "shown", "rounds": 320})
    names = ["q-learner", "tit-for-tat"]
    shares = [float(results.pairing("q-learner", other)["stable"]) for other in names]
    assert f"\n{round(12 * sum(shares))} of 24 repetitions became stable" in results.stdout
    assert "leaves out 1 pairing in which no policy ever changed" in results.stdout


def test_evolve_asks_for_more_recorded_learners(tourney, trained):
    spec = {"players": [veteran(trained.folder), "defector"], "evolve": {"runs": 10}}
    advice = tourney.run(spec, command="evolve").stdout
    assert "record more repetitions" in advice and "max_repetitions" not in advice


def test_a_greedy_file_serves_only_frozen_learners(tourney):
    run = tourney.run(TRAINING | {"record": {"policies": "greedy"}}).folder
    assert tourney.run({"players": [veteran(run)]}).rows("leaderboard.csv")
    learning = {"players": [veteran(run, learning=True)]}
    assert "needs `learning: false`" in tourney.run(learning, status=2).stderr


def test_any_damage_is_refused(tourney, trained):
    whole = (trained.folder / "policies.bin").read_bytes()
    places = [0, 17, 25, len(whole) // 2, len(whole) - 9, len(whole) - 1]
    flipped = [whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :] for at in places]
    for damaged in [*flipped, b"", whole[:21], whole[:-1], whole + b"\0"]:
        (tourney.folder / "policies.bin").write_bytes(damaged)
        message = tourney.run({"players": [veteran(".")]}, status=2).stderr
        assert "policies.bin is damaged" in message


def test_a_run_never_replaces_the_file_that_it_reads(tourney, trained):
    source = shutil.copytree(trained.folder, tourney.folder / "source")
    spec = tourney.spec({"players": [veteran("source")]})
    assert "another --out" in tourney("run", spec, "--out", "source", status=2).stderr
    assert (source / "policies.bin").exists()


def test_the_manuals_examples_run(tourney):
    commands = 0
    for language, text in tourney.examples("docs/reference/lasting-learners.md"):
        if name := re.match(r"# (\S+\.yaml)\n", text):
            tourney.spec(text, name[1])
        for line in text.splitlines() if language == "sh" else []:
            if (tourney.folder / line.split()[2]).exists():
                tourney(*shlex.split(line)[1:])
                commands += 1
    assert commands >= 4
