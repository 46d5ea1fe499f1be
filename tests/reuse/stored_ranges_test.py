"""Ranges of every shape are taken from a store, and none from a damaged one."""

import contextlib
import random
import sqlite3

import pytest

FIELD = ["random", "cooperator", "defector", "fictitious-play"]
NOISY = {"players": FIELD, "noise": 0.05, "rounds": 20, "repetitions": 100}
BATTLE = {"actions": ["x", "y"], "payoffs": [[[3, 2], [0, 0]], [[1, 1], [2, 3]]]}


@pytest.mark.parametrize(
    "rules",
    [
        {"record": {"moves": True, "matches": True, "curves": True, "probes": True}},
        {"record": {"policies": True}, "episodes": 3},
        {"game": BATTLE, "noise": 0},
        {"game": {"name": "public-goods", "players": 3}, "rounds": [5, 9]},
        {"precision": 0.05},
    ],
)
def test_any_sequence_of_changes_gives_the_bytes_of_a_fresh_run(folder, rules):
    choose = random.Random(1)
    taken = 0
    for _ in range(5):
        players = ["q-learner", *choose.sample(FIELD, choose.randint(2, 4))]
        repetitions = choose.choice([64, 300, 1000] if "precision" in rules else [6, 10, 12])
        spec = NOISY | rules | {"players": players, "repetitions": repetitions}
        taken += folder.reused(spec, "--jobs", choose.randint(1, 3)) is not None
    assert taken >= 2


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE work SET record = zeroblob(99) WHERE rowid = (SELECT max(rowid) FROM work)",
        "UPDATE moves SET record = zeroblob(99) WHERE rowid = 2",
        "DELETE FROM moves WHERE rowid = 3",
        "UPDATE notes SET record = zeroblob(99) WHERE kind = 'match keys'",
        "PRAGMA user_version = 4",
        None,
    ],
)
def test_a_damaged_store_is_passed_over(folder, damage):
    spec = NOISY | {"record": {"moves": True}}
    folder.run(spec)
    (file,) = folder.store.iterdir()
    with contextlib.closing(sqlite3.connect(file, isolation_level=None)) as database:
        database.execute(damage or "SELECT 1")
    if damage is None:
        file.write_bytes(file.read_bytes()[:40_000])
    assert "cannot be used" in folder.run(spec).stderr
    assert folder.reused(spec) == (1000, 0)
    assert not file.exists()
