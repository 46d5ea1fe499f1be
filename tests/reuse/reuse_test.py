"""A run into a folder with earlier results plays only what is new, to a fresh run's bytes."""

import json
import shutil
import signal

import pytest

FIELD = ["random", "tit-for-tat", "grudger", "alternator"]
NOISY = {"players": FIELD, "noise": 0.05, "rounds": 20, "repetitions": 100}


def test_only_new_pairings_and_repetitions_are_played(folder):
    assert folder.reused(NOISY) is None
    assert folder.rounds() == (0, 10 * 100 * 20)
    assert folder.reused(NOISY) == (1000, 0)
    larger = NOISY | {"players": ["pavlov", *reversed(FIELD)]}
    assert folder.reused(larger) == (1000, 500)
    assert folder.rounds() == (1000 * 20, 500 * 20)
    assert folder.reused(larger | {"repetitions": 105}) == (1500, 75)
    assert folder.reused(NOISY) == (1000, 0)
    assert len(list(folder.store.iterdir())) <= 2


def test_a_pairing_without_chance_is_not_played_for_more_or_fewer_repetitions(folder):
    spec = {"players": ["tit-for-tat", "defector"], "record": {"curves": True}}
    folder.run(spec)
    assert folder.reused(spec | {"repetitions": 1000}) == (3000, 0)
    assert folder.reused(spec | {"repetitions": 7}) == (21, 0)


def test_a_short_look_does_not_cost_the_long_run(folder):
    folder.run(NOISY)
    folder.run(NOISY | {"repetitions": 10})
    folder.run(NOISY | {"noise": 0.1})
    assert folder.reused(NOISY)[0] >= 100
    assert folder.reused(NOISY | {"sweep": {"noise": [0.1, 0.2]}}) == (1000, 1000)


@pytest.mark.parametrize(
    "change",
    [
        {"seed": 1},
        {"rounds": 21},
        {"game": {"name": "prisoners-dilemma", "P": 0.5}},
        {"perception_noise": 0.1},
        {"final_window": 5},
        {"episodes": 2},
        {"record": {"curves": True}},
        {"budget": {"seconds": 30}},
    ],
)
def test_other_rules_take_nothing(folder, change):
    folder.run(NOISY)
    assert folder.reused(NOISY | change) is None


@pytest.mark.parametrize(
    "change", [{"params": {"cc": 0.8}}, {"noise": 0.2}, {"name": "other"}, {"strategy": "pavlov"}]
)
def test_a_changed_entrant_is_played_again(folder, change):
    mine = {"strategy": "memory-one", "name": "mine"}
    folder.run(NOISY | {"players": [*FIELD, mine]})
    assert folder.reused(NOISY | {"players": [*FIELD, mine | change]}) == (1000, 500)


def test_a_learner_from_a_run_that_has_changed_is_played_again(tourney, folder):
    veteran = {"strategy": "q-learner", "from": "training", "learning": False}
    for seed, expected in [(0, None), (0, (12, 0)), (1, (4, 8))]:
        training = {"players": ["q-learner", "random"], "pairings": [["q-learner", "random"]]}
        training |= {"rounds": 50, "repetitions": 4, "seed": seed, "record": {"policies": True}}
        tourney("run", tourney.spec(training), "--out", "training")
        spec = {"players": [veteran, "random"], "rounds": 20, "repetitions": 4}
        assert folder.reused(spec) == expected


def test_a_precision_target_stops_where_a_fresh_run_does(folder):
    spec = NOISY | {"repetitions": 5000}
    folder.run(spec | {"precision": 0.04})
    reused, played = folder.reused(spec | {"precision": 0.02})
    assert 0 < reused < played
    assert folder.reused(spec | {"precision": 0.03})[1] == 0
    assert folder.reused(spec)[0] == reused + played


def test_a_sweep_of_an_entrant_reuses_the_others_at_its_new_points(folder):
    spec = NOISY | {"players": ["random", "grudger", "memory-one"]}
    folder.run(spec | {"sweep": {"players.memory-one.params.cc": [0.5, 0.9]}})
    swept = spec | {"sweep": {"players.memory-one.params.cc": [0.1, 0.5, 0.9]}}
    assert folder.reused(swept) == (1500, 300)


def test_societies_and_the_matches_of_other_commands_are_reused(folder):
    society = {"population": {"q-learner": 6, "random": 4}, "meetings": 20}
    spec = {"society": society, "rounds": 5, "repetitions": 4}
    folder.run(spec, command="society")
    assert folder.reused(spec | {"repetitions": 5}, command="society") == (4, 1)
    learning = NOISY | {"players": ["q-learner", "grudger"]}
    for command in ("analyse", "evolve"):
        folder.run(learning, command=command)
        assert folder.reused(learning, command=command)[1] == 0
    folder.run(NOISY, "random", "grudger", command="compare")
    assert folder.reused(NOISY, "grudger", "random", command="compare") == (400, 0)


def test_flags_turn_it_off(folder):
    folder.run(NOISY)
    assert folder.reused(NOISY, "--no-skip") is None
    assert folder.reused(NOISY, env={"TOURNEY_LANES": "4"}) is None
    assert folder.reused(NOISY, "--no-reuse") is None
    assert folder.rounds() == (0, 20_000)
    assert folder.run(NOISY, "--quiet").stderr == ""
    assert folder.rounds() == (20_000, 0)


def test_an_interrupted_run_keeps_what_it_reused_and_what_it_played(
    tourney, start, slow_spec, folder
):
    spec = json.loads(slow_spec.read_text())
    folder.run(spec | {"players": spec["players"][:2]})
    for flags, message in [([], "resuming"), (["--no-reuse"], "holds reused matches")]:
        run = start(tourney.program, "run", slow_spec, "--jobs", 1, out=folder.path)
        run.wait_for_commit().send_signal(signal.SIGINT)
        run.finish(130)
        if not flags:
            shutil.rmtree(folder.store)
        assert message in folder.run(slow_spec, *flags).stderr
        assert folder.rounds()[0] == (0 if flags else 2 * 3 * 1200 * 12)

    run = start(tourney.program, "run", slow_spec, "--jobs", 1, out=folder.path)
    run.wait_for_commit().send_signal(signal.SIGINT)
    run.finish(130)
    shutil.rmtree(folder.store)
    assert folder.reused(spec | {"players": spec["players"][:2]}) == (2 * 3 * 1200, 0)


def test_a_rebuilt_plugin_is_played_again(tourney, folder):
    spec = NOISY | {"plugins": ["own.so"], "players": [*FIELD, "steady"]}
    for build, expected in [
        ("steady_cooperating", None),
        ("steady_cooperating", (1500, 0)),
        ("steady_defecting", (1000, 500)),
    ]:
        shutil.copy(tourney.plugin(build), tourney.folder / "own.so")
        assert folder.reused(spec) == expected


def test_a_compiled_plugin_that_may_read_anything_is_played_again(tourney, folder):
    spec = NOISY | {"plugins": [tourney.plugin("mischief")], "players": [*FIELD, "mischief"]}
    folder.run(spec)
    assert folder.reused(spec) == (1000, 500)
    assert "no match is reused for mischief.so (it uses " in folder.run(spec).stderr


def test_another_build_of_tourney_takes_nothing(tourney, folder):
    copy = tourney.folder / "bin/tourney"
    copy.parent.mkdir()
    shutil.copy(tourney.program, copy)
    (tourney.folder / "lib").symlink_to(tourney.build / "lib")
    folder.run(NOISY)
    tourney.program = copy
    assert folder.reused(NOISY) is None
    assert folder.reused(NOISY) == (1000, 0)


def test_the_store_holds_only_the_last_few_runs(tourney, folder):
    for seed in range(6):
        tourney("run", tourney.spec(NOISY | {"seed": seed}), "--out", folder.path)
    assert len(list(folder.store.iterdir())) == 4
    assert folder.reused(NOISY | {"seed": 2}) == (1000, 0)


PLAYER = """
import tourney
{head}

class Mine(tourney.Strategy):
    def act(self, random):
        return tourney.DEFECT if random.chance({chance}) else tourney.COOPERATE
"""


def with_python(tourney, head="", chance="0.1"):
    (tourney.folder / "mine.py").write_text(PLAYER.format(head=head, chance=chance))
    return {"plugins": ["mine.py"], "players": ["random", "mine"], "rounds": 5, "repetitions": 10}


def test_a_python_plugin_is_reused_until_it_or_its_module_changes(tourney, folder):
    head = "import math, helper\nif __name__ == '__main__':\n    import sys"
    spec = with_python(tourney, head, "helper.CHANCE")
    for chance, expected in [(0.1, None), (0.1, (30, 0)), (0.9, (10, 20))]:
        (tourney.folder / "helper.py").write_text(f"CHANCE = {chance}\n")
        assert folder.reused(spec) == expected


def test_a_python_plugin_that_reads_the_environment_is_played_again(tourney, folder):
    spec = with_python(tourney, "import os", "float(os.environ['CHANCE'])")
    folder.run(spec, env={"CHANCE": "0.1"})
    stderr = folder.run(spec, env={"CHANCE": "0.9"}).stderr
    assert "reused 10 of 30" in stderr
    assert "mine.py (it uses environ)" in stderr


def test_an_irreproducible_entrant_is_played_again(tourney, folder):
    spec = tourney.spec(
        with_python(tourney, "from random import SystemRandom as R", "R().random()")
    )
    for _ in range(2):
        stderr = tourney("run", spec, "--out", folder.path).stderr
    assert "reused 10 of 30" in stderr
    assert "no seed controls" in stderr


def test_a_disqualified_entrant_faults_again(tourney, folder):
    spec = with_python(tourney, chance="1 / (random.below(40) > 0)") | {"repetitions": 40}
    folder.run(spec, "--jobs", 1, status=3)
    assert folder.reused(spec, "--jobs", 1, status=3)[0] == 40


def test_a_late_entry_plays_only_its_own_matches_and_those_of_entries_that_print(tourney, folder):
    (tourney.folder / "class").mkdir()
    spec = {"players": [{"files": "class/*.py"}], "rounds": 5, "repetitions": 10}
    for name, chance, expected in [
        ("ann", "0.1", None),
        ("bob", "print('thinking') or 0.2", (10, 20)),
        ("cy", "0.3", (10, 50)),
    ]:
        (tourney.folder / f"class/{name}.py").write_text(PLAYER.format(head="", chance=chance))
        assert folder.reused(spec) == expected
