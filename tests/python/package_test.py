"""The package of the build tree, as a script uses it."""

import json
import os
import pickle
import signal
from pathlib import Path

import numpy
import pytest

PAIR = {"players": ["tit-for-tat", "defector"], "rounds": 10, "self_play": "off"}


def test_a_dict_and_a_file_give_the_programs_tables(package, tourney):
    results = package.run(PAIR)
    assert results.leaderboard.set_index("player").avg_payoff.to_dict() == {
        "defector": 1.4,
        "tit-for-tat": 0.9,
    }
    assert results.manifest["complete"] and results.disqualified == []
    from_file = package.run(tourney.spec(PAIR, "pair.yaml"))
    assert (from_file.folder / "report.html").exists()
    assert os.listdir() == ["pair.yaml"]
    assert from_file.pairings.equals(results["pairings"])
    assert package.load(tourney.run(PAIR).folder).pairings.equals(results.pairings)
    assert pickle.loads(pickle.dumps(results)).pairings.equals(results.pairings)
    with pytest.raises(AttributeError, match="no 'moves'; they have leaderboard"):
        _ = results.moves


def test_results_outlast_the_next_run_into_their_folder(package, tourney):
    file = tourney.spec(PAIR)
    first = package.run(file, out="same", jobs=1)
    second = package.run(file, out="same", overrides={"rounds": 100, "game.T": 4.5})
    assert package.run(file, overrides={"game": "stag-hunt"}).leaderboard.avg_payoff[0] != 1.4
    assert (first.leaderboard.avg_payoff[0], second.leaderboard.avg_payoff[0]) == (1.4, 1.035)


@pytest.mark.parametrize(
    "names",
    [["NA", "nan"], ["1", "007"], ["true", "false"], ["=1+1", "'x", "-2", '"a", b', "Ωμέγα 🙂"]],
)
def test_names_come_back_as_typed(package, names):
    results = package.run({"players": [{"strategy": "random", "name": name} for name in names]})
    assert sorted(results.leaderboard.player) == sorted(names)
    assert set(results.pairings.opponent) == set(names)


def test_a_dict_may_hold_numpy_values_and_paths(package, write):
    write(
        "sub/mine.py",
        """
        import sys, tourney

        class Mine(tourney.Strategy):
            def act(self):
                print("played by", sys.executable)
                return 1
        """,
    )
    sweep = {"game.S": numpy.array([-1.0, 0.0]), "seed": range(2)}
    spec = {"plugins": [Path("sub/mine.py")], "players": ("mine", "cooperator"), "sweep": sweep}
    board = package.run(spec | {"rounds": numpy.int64(1)}).leaderboard
    cooperator = board[board.player == "cooperator"]
    assert list(cooperator["game.S"]) == list(cooperator.avg_payoff) == [-1, -1, 0, 0]
    with pytest.raises(package.SpecError, match="a spec cannot hold"):
        package.run({"players": [package.Strategy]})


def test_a_bad_spec_raises_with_the_programs_message(package, tourney):
    file = tourney.spec("players: [tit-for-tot]\n")
    with pytest.raises(package.SpecError) as raised:
        package.run(file)
    assert f"tourney: {raised.value}\n" == tourney.run(file, status=2).stderr
    with pytest.raises(package.SpecError, match="noise"):
        package.run(PAIR | {"noise": 1.5})
    with pytest.raises(package.Error, match="cannot write") as raised:
        package.run(tourney.spec(PAIR), out=file / "inside")
    assert not isinstance(raised.value, package.SpecError)


def test_a_disqualification_warns_and_this_interpreter_plays(package, write, monkeypatch):
    monkeypatch.setenv("TOURNEY_PYTHON", "/not/this/one")
    write("mine.py", "import tourney\nclass Mine(tourney.Strategy):\n  act = lambda self: [][0]")
    with pytest.warns(package.DisqualifiedWarning, match="(?s)mine.*IndexError"):
        results = package.run({"plugins": ["mine.py"], "players": ["mine", *PAIR["players"]]})
    assert results.disqualified == ["mine"] and len(results.leaderboard) == 2


def test_analyse_and_evolve(package):
    best = package.analyse({"players": ["tit-for-tat"], "pairings": []}).best_responses
    assert list(best.responder_payoff) == [3]
    twins = [{"strategy": "cooperator", "name": name} for name in ("1", "2")]
    evolve = {"population": {"1": 1, "2": 3}, "runs": 2000}
    results = package.evolve({"players": twins, "evolve": evolve})
    row = results.fixation.set_index("player").loc["1"]
    assert row.fixation == pytest.approx(1 / 4, abs=0.04)
    for name, frame in results.items():
        for column in frame.select_dtypes("integer"):
            assert set(frame[column]) != {1, 2} or column == "rank", (name, column)


@pytest.mark.parametrize(
    ("change", "phrase"), [({"complete": False}, "unfinished"), ({"format_version": 9}, "is 9")]
)
def test_unfinished_and_unknown_results_are_refused(package, change, phrase):
    results = package.run(PAIR)
    (results.folder / "manifest.json").write_text(json.dumps(results.manifest | change))
    with pytest.raises(ValueError, match=phrase):
        package.load(results.folder)


def test_versus(package):
    class Sulker(package.Strategy):
        sulk: float = package.parameter(0, minimum=0, maximum=1)

        def __init__(self, setup):
            self.rounds = setup.rounds

        def act(self, turn, history, random):
            wronged = bool(history) and history[-1].payoff < 0
            return int(turn + 1 == self.rounds or wronged or random.chance(self.sulk))

    class Preset(Sulker):
        sulk = 1

    versus = package.testing.versus
    assert versus(Sulker, "CDCC") == "CCCC"
    assert versus(Sulker, "CDCCC", rounds=5, payoffs=(3, -1, 5, 1)) == "CCDCD"
    assert versus(Preset, "CC") == "DD"
    coins = [versus(Sulker, "C" * 40, params={"sulk": 0.5}, seed=seed) for seed in (1, 1, 2)]
    assert coins[0] == coins[1] != coins[2]
    for kind, params in [(Sulker, {"sulk": 2}), (Sulker, {"silk": 0}), (Preset, {"sulk": 0})]:
        with pytest.raises(ValueError, match="parameter"):
            versus(kind, "C", params=params)
    with pytest.raises(ValueError, match="made of C and D"):
        versus(Sulker, "ccd")
    with pytest.raises(RuntimeError, match="(?s)Traceback.*TypeError"):
        versus(type("Broken", (Sulker,), {"sulk": "much"}), "C")


def test_an_interrupted_call_leaves_nothing_running_and_can_be_repeated(package, write):
    # A job in the background starts with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    write(
        "mine.py",
        f"""
        import os, pathlib, signal, time, tourney

        class Mine(tourney.Strategy):
            def act(self):
                if not os.path.exists("signalled"):
                    pathlib.Path("signalled").touch()
                    os.kill({os.getpid()}, signal.SIGINT)
                    time.sleep(50)
                return 1
        """,
    )
    spec = {"plugins": ["mine.py"], "players": ["mine", "cooperator"], "repetitions": 1}
    with pytest.raises(KeyboardInterrupt):
        package.run(spec, jobs=1)
    assert list(package.run(spec).leaderboard.avg_payoff) == [5, 0]


def test_a_gambit_file_in_a_dict_starts_at_the_working_directory(package, write):
    write("g.nfg", 'NFG 1 R "" {"a" "b"} {2 2} 3 3 7 0 0 7 1 1')
    results = package.run({"game": "g.nfg", "players": ["cooperator", "defector"]})
    assert results.leaderboard["avg_payoff"].tolist() == [7, 0]


@pytest.mark.parametrize("command", ["evolve", "society"])
def test_a_graph_file_in_a_dict_starts_at_the_working_directory(package, write, command):
    write("ring.csv", "0 1\n1 2\n2 3\n3 0\n")
    keys = {"population": {"cooperator": 2, "defector": 2}}
    keys |= {"runs": 50} if command == "evolve" else {"meetings": 5}
    spec = {"players": ["cooperator", "defector"], "repetitions": 2, command: keys}

    def figures(more, **overrides):
        results = getattr(package, command)(spec | more, overrides=overrides)
        return results["fixation" if command == "evolve" else command].iloc[:, -3:].to_csv()

    listed = figures({command: keys | {"graph": [[0, 1], [1, 2], [2, 3], [3, 0]]}})
    assert figures({command: keys | {"graph": "ring.csv"}}) == listed
    assert figures({}, **{f"{command}.graph": "ring.csv"}) == listed
    assert figures({"sweep": {f"{command}.graph": ["ring.csv"]}}) == listed


@pytest.mark.parametrize(
    "spec",
    [
        {"plugins": [{"file": "mine.py", "data": ["table.txt"]}], "players": ["mine"]},
        {"players": [{"strategy": "mine", "plugin": "mine.py"}]},
        {"players": ["mine"], "players.mine.plugin": "mine.py", "plugins": "mine.py"},
        {"sweep": {"players": [[{"strategy": "mine", "plugin": "mine.py"}]]}},
        {"players": [{"strategy": "defector", "plugin": "basic"}]},
    ],
)
def test_plugins_in_a_dict_are_found_as_from_a_file_in_the_working_directory(package, write, spec):
    write("table.txt", "1")
    write(
        "mine.py",
        """
        import tourney

        class Mine(tourney.Strategy):
            def act(self):
                return 1
        """,
    )
    assert package.run(spec | {"rounds": 1}).leaderboard["avg_payoff"].tolist() == [1]


def test_from_in_a_dict_starts_at_the_working_folder(package):
    rules = {"rounds": 50, "repetitions": 3, "self_play": "ranked"}
    package.run(rules | {"players": ["q-learner"], "record": {"policies": True}}, out="trained")
    frozen = {"strategy": "q-learner", "learning": False}
    players = [
        frozen | {"from": "trained"},
        {"name": "mix", "in_turn": [frozen | {"from": {"run": "trained", "shift": 1}}]},
    ]
    results = package.run(rules | {"players": players, "episodes": 2, "record": {"matches": True}})
    assert list(results.matches.episode) == 4 * 3 * [0, 1]


def test_train_gives_its_tables_and_a_spec_to_run(package):
    pupil = {"strategy": "memory-one", "params": {"first": {"search": [0, 1]}}}
    spec = {"rounds": 1, "players": [pupil, "cooperator"], "train": {"evaluations": 100}}
    results = package.train(spec)
    assert results.champion["score"][0] == 5
    assert results.training["evaluations"].max() == 100
    assert package.run(results.folder / "champion.yaml").leaderboard["avg_payoff"][0] == 5


def test_society_gives_its_tables(package):
    society = {"population": ["cooperator", "defector"], "meetings": 4}
    results = package.society({"rounds": 2, "society": society})
    assert results.society.set_index("player").avg_payoff.to_dict() == {
        "defector": 5,
        "cooperator": 0,
    }
    assert list(results.society_totals.members) == [2]
    assert list(results.society_curves.meeting) == 2 * [1, 2, 3, 4]


def test_a_table_with_an_underscore_in_its_name_is_an_attribute(package):
    results = package.run({"game": "bertrand", "players": ["random"], "repetitions": 2})
    assert results.profit_gain is results["profit_gain"]
