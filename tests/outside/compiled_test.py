"""Compiled plugins in sandboxes: every call of the ABI, and every kind of fault."""

import pytest

STATES = {
    "actions": ["C", "D"],
    "states": {
        "rich": {"matrices": [[3, 0], [5, 1]], "next": [["rich", "poor"], ["poor", "poor"]]},
        "poor": {"matrices": [[2, -1], [3, 0]], "next": [["rich", "poor"], ["rich", "poor"]]},
    },
}


def both_ways(tourney, spec, **options):
    return [tourney.run(spec | {"isolate": isolate}, **options) for isolate in (False, True)]


@pytest.mark.parametrize(
    ("player", "keys"),
    [
        ("copier", {"rounds": 100_000}),
        ("pupil", {"end_probability": 0.05, "random_opening": 2, "noise": 0.1}),
        ("pupil", {"episodes": 5, "rounds": 20, "record": {"policies": True}}),
        ("pupil", {"until_stable": 100, "rounds": 3000, "game": STATES}),
        ("watcher", {"game": {"name": "cournot-shocks", "quantities": 2}}),
    ],
)
def test_the_results_are_the_same_bytes(tourney, player, keys):

    spec = {"plugins": [tourney.plugin("learners_cpp")], "players": [player, "random"]}
    plain, isolated = both_ways(tourney, spec | {"repetitions": 5} | keys)
    assert isolated.csv_bytes() == plain.csv_bytes()
    assert isolated.manifest()["rounds_simulated"] == plain.manifest()["rounds_simulated"]


def test_exact_figures_come_from_its_table(tourney):
    spec = {"plugins": [tourney.plugin("learners_cpp")], "players": ["copier", "grudger"]}
    plain, isolated = both_ways(tourney, spec | {"noise": 0.1}, command="analyse")
    assert isolated.csv_bytes() == plain.csv_bytes() != {}


@pytest.mark.parametrize("deed", ["throw", "exit", "illegal", "spin", "allocate", "fork"])
def test_a_fault_is_the_same_as_without_a_sandbox(tourney, deed):
    culprit = {"strategy": "mischief", "params": {"deed": deed}}
    budget = {"spin": {"seconds": 0.3}, "allocate": {"megabytes": 200}}.get(deed, {"seconds": 30})
    spec = {"plugins": [tourney.plugin("mischief")], "players": [culprit, "random", "grudger"]}
    plain, isolated = both_ways(tourney, spec | {"budget": budget, "repetitions": 3}, status=3)
    assert isolated.csv_bytes() == plain.csv_bytes()
    causes = [[each["cause"] for each in r.manifest()["disqualified"]] for r in (plain, isolated)]
    assert causes[0] == causes[1]


@pytest.mark.parametrize(
    ("bwrap", "cause"),
    [
        (None, "`bwrap` is not in PATH"),
        ("echo 'bwrap: no namespaces' >&2; exit 1", "no namespaces"),
    ],
)
def test_nothing_runs_where_there_can_be_no_sandbox(tourney, bwrap, cause):
    if bwrap:
        tourney.spec(f"#!/bin/sh\n{bwrap}\n", "bwrap").chmod(0o755)
    mine = {"name": "mine", "command": ["/bin/sh", "-c", "echo > ran"]}
    spec = {"isolate": True, "players": [mine]}
    assert cause in tourney.run(spec, env={"PATH": str(tourney.folder)}, status=2).stderr
    assert not (tourney.folder / "ran").exists()


def test_it_cannot_be_swept(tourney):
    spec = tourney.spec({"players": ["grudger"], "sweep": {"isolate": [True, False]}})
    assert "cannot be swept" in tourney("check", spec, status=2).stderr
