"""Interrupted runs, and the folder that a run writes to."""

import contextlib
import json
import os
import pty
import random
import re
import resource
import shutil
import signal
import sqlite3
import subprocess
import time

import pytest

SMALL = {"players": ["random", "tit-for-tat"], "repetitions": 10}


def names_in(folder):
    return {file.name for file in folder.iterdir()} - {".tourney-played"}


def manifest_in(folder):
    return json.loads((folder / "manifest.json").read_text())


@pytest.fixture
def interrupted(tourney, start, slow_spec):
    """The folder of a run that Ctrl-C stopped part of the way."""
    run = start(tourney.program, "run", slow_spec, "--jobs", 1, out=tourney.folder / "out")
    run.wait_for_commit().send_signal(signal.SIGINT)
    assert "the same command continues" in run.finish(130)
    return run.out


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_the_same_command_continues(tourney, start, slow_spec, csv_bytes, number):
    run = start(tourney.program, "run", slow_spec, "--jobs", 2, out=tourney.folder / "out")
    run.wait_for_commit().send_signal(number)
    run.finish(-number if number == signal.SIGKILL else 130)
    assert not {"leaderboard.csv", "report.html"} & names_in(run.out)
    assert manifest_in(run.out)["complete"] is False

    assert "resuming" in tourney("run", slow_spec, "--out", run.out).stderr
    whole = tourney.run(slow_spec)
    assert csv_bytes(run.out) == whole.csv_bytes()
    assert names_in(run.out) == names_in(whole.folder)
    assert manifest_in(run.out)["rounds_played"] == whole.manifest()["rounds_played"]


def test_a_launcher_that_repeats_sigint_loses_no_progress(tourney, start, slow_spec):
    """`timeout -s INT` signals the process and then its group."""
    run = start(tourney.program, "run", slow_spec, "--jobs", 1, out=tourney.folder / "out")
    run.wait_for_commit()
    for _ in range(20):
        os.kill(run.pid, signal.SIGINT)
        time.sleep(0.0001)
    assert "progress is saved" in run.finish(130)


@pytest.mark.parametrize("target", [[], ["--set", "precision=0.012"]])
def test_kills_at_random_moments(tourney, start, slow_spec, csv_bytes, target):
    """TOURNEY_KILLS=50 makes it a hundred kills in all."""
    expected = tourney.run(slow_spec, *target).csv_bytes()
    out = tourney.folder / "out"
    moments = random.Random(len(target))
    kills = 0
    while kills < int(os.environ.get("TOURNEY_KILLS", 3)):
        run = start(tourney.program, "run", slow_spec, *target, "--jobs", 1 + kills % 4, out=out)
        with contextlib.suppress(subprocess.TimeoutExpired):
            run.wait(moments.uniform(0, 1.6))
        run.kill()
        run.finish()
        assert run.returncode in (0, -signal.SIGKILL)
        kills += run.returncode != 0
        if run.returncode == 0:
            assert csv_bytes(out) == expected
        for name, data in csv_bytes(out).items():
            assert data == expected[name]
    tourney("run", slow_spec, *target, "--out", out)
    assert csv_bytes(out) == expected


@pytest.mark.parametrize(("share", "file"), [(0.1, "journal.sqlite"), (0.98, "moves.csv")])
def test_a_failed_write_is_an_error_and_the_run_continues(tourney, start, csv_bytes, share, file):
    """A limit on file size stands in for a full disk."""
    names = [{"strategy": "random", "name": letter * 60} for letter in "ab"]
    # The limit applies to the run's copies of the plugins too, which a sanitizer makes large.
    largest = max(so.stat().st_size for so in (tourney.build / "lib/tourney/plugins").iterdir())
    repetitions = max(10_000, largest // 200)
    spec = {"players": names, "rounds": 100, "repetitions": repetitions, "record": {"moves": True}}
    # With three actions the journal takes a byte a move, and is soon large.
    spec["game"] = {"actions": list("xyz"), "payoffs": [[[0, 0]] * 3] * 3}
    expected = tourney.run(spec).csv_bytes()
    limit = max(largest, int(share * len(expected["moves.csv"])))
    run = start(
        *(tourney.program, "run", tourney.spec(spec)),
        out=tourney.folder / "out",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
    )
    assert file in run.finish(1)
    assert csv_bytes(run.out) == {}
    tourney("run", tourney.spec(spec), "--out", run.out)
    assert csv_bytes(run.out) == expected


@pytest.mark.parametrize("change", [["--set", "seed=1"], ["--no-skip"]])
def test_another_run_takes_nothing_from_the_journal(
    tourney, interrupted, slow_spec, csv_bytes, change
):
    stderr = tourney("run", slow_spec, *change, "--out", interrupted).stderr
    assert "resuming" not in stderr
    assert csv_bytes(interrupted) == tourney.run(slow_spec, *change).csv_bytes()
    assert names_in(interrupted / "previous/1") == {"journal.sqlite"}


def test_a_rebuilt_plugin_takes_nothing_from_the_journal(tourney):
    spec = tourney.spec({"plugins": ["own.so"], "players": ["steady", "random"]})
    for build in ("steady_cooperating", "steady_defecting"):
        shutil.copy(tourney.plugin(build), tourney.folder / "own.so")
        stderr = tourney("run", spec, "--shard", "0/1", "--out", "out").stderr
    assert "different plugin builds" in stderr


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ("UPDATE work SET record = zeroblob(99) WHERE rowid = 2", "damaged"),
        ("UPDATE moves SET record = zeroblob(99) WHERE rowid = 2", "damaged"),
        ("INSERT INTO work SELECT * FROM work WHERE rowid = 1", "twice"),
        ("PRAGMA user_version = 4", "format 4"),
        (None, "not a database"),
    ],
)
def test_a_journal_that_cannot_be_used_is_set_aside(tourney, csv_bytes, damage, cause):
    spec = SMALL | {"sweep": {"seed": [1, 2]}, "record": {"moves": True}}
    out = tourney.run(spec, "--shard", "0/1").folder
    with contextlib.closing(sqlite3.connect(out / "journal.sqlite", isolation_level=None)) as db:
        db.execute(damage or "SELECT 1")
    if damage is None:
        (out / "journal.sqlite").write_text("homework\n" * 999)
    assert cause in tourney("merge", out, status=2).stderr
    assert cause in tourney("run", tourney.spec(spec), "--out", out).stderr
    assert csv_bytes(out) == tourney.run(spec).csv_bytes()
    assert (out / "previous/1/journal.sqlite").exists()


def test_earlier_results_and_nothing_else_move_to_previous(tourney, csv_bytes):
    out = tourney.folder / "results/runs/spec"
    out.mkdir(parents=True)
    (out / "notes.txt").write_text("mine")
    history = []
    for spec in (SMALL | {"record": {"moves": True}}, SMALL | {"seed": 1}, SMALL | {"seed": 2}):
        tourney("run", tourney.spec(spec))
        history.append(csv_bytes(out))
    assert [csv_bytes(out / "previous" / n) for n in "12"] == history[:2]
    assert "moves.csv" not in names_in(out)
    assert {name for name in names_in(out) if not name.endswith(".csv")} == {
        "manifest.json",
        "notes.txt",
        "previous",
        "report.html",
    }


@pytest.mark.parametrize("command", ["run", "analyse", "evolve"])
def test_the_same_tables_add_no_copy(tourney, csv_bytes, command):
    out = tourney.folder / "out"
    spec = tourney.spec(SMALL | {"evolve": {"population": {"random": 2, "tit-for-tat": 2}}})
    history = []
    for noise, jobs in [(0.1, 1), (0.1, 2), (0.2, 1), (0.2, 2), (0.1, 1)]:
        tourney(command, spec, f"--set=noise={noise}", "--jobs", jobs, "--out", out, "--no-reuse")
        history.append(csv_bytes(out))
        assert (out / "previous").exists() == (len(history) > 2)
    assert names_in(out / "previous") == {"1", "2"}
    assert [csv_bytes(out / "previous" / n) for n in "12"] == [history[0], history[2]]


def test_the_same_tables_after_an_interruption_add_no_copy(tourney, start, slow_spec):
    whole = tourney.run(slow_spec)
    names = names_in(whole.folder)
    run = start(tourney.program, "run", slow_spec, "--jobs", 1, out=whole.folder)
    run.wait_for_play().send_signal(signal.SIGINT)
    run.finish(130)
    assert names_in(run.out / "previous/1") == names
    tourney("run", slow_spec, "--out", run.out)
    assert names_in(run.out) == names


def test_a_table_that_the_user_changed_is_kept(tourney):
    out = tourney.run(SMALL).folder
    changed = (out / "pairings.csv").read_bytes().replace(b"random", b"RANDOM")
    (out / "pairings.csv").write_bytes(changed)
    tourney("run", tourney.spec(SMALL), "--out", out)
    assert (out / "previous/1/pairings.csv").read_bytes() == changed


def test_a_large_previous_folder_is_mentioned_and_kept(tourney):
    old = tourney.folder / "out/previous/1/moves.csv"
    old.parent.mkdir(parents=True)
    old.touch()
    assert tourney("run", tourney.spec(SMALL), "--out", "out").stderr == ""
    os.truncate(old, 600_000_000)
    assert "grown large: 600 MB" in tourney("run", tourney.spec(SMALL), "--out", "out").stderr
    assert old.stat().st_size == 600_000_000


def test_results_are_on_the_disk_before_the_journal_goes(tourney, interrupted, slow_spec):
    spy = {
        "LD_PRELOAD": str(tourney.plugin("disk_spy")),
        "ASAN_OPTIONS": "verify_asan_link_order=0",
    }
    calls = tourney("run", slow_spec, "--out", interrupted, env=spy).stderr.splitlines()
    before = calls[: calls.index("remove journal.sqlite")]
    assert before[-1] == "fsync out"
    for name in names_in(interrupted):
        assert before.index(f"fsync {name}") < len(before) - before[::-1].index(f"rename {name}")


@pytest.mark.parametrize(("repetitions", "in_rotation"), [(100, False), (1000, False), (100, True)])
def test_a_slow_player_is_saved_match_by_match(tourney, start, csv_bytes, repetitions, in_rotation):
    """Each match takes a second, so a whole batch would outlast the wait for a commit."""
    slow = {"strategy": "mischief", "params": {"deed": "doze"}}
    quick = {"strategy": "mischief", "name": "quick"}
    rules = {"noise": 0.1, "repetitions": repetitions}
    if in_rotation:
        slow = {"name": "mischief", "in_turn": ["cooperator", slow]}
        rules["episodes"] = 2
    pairings = [["quick", "random"], ["mischief", "random"]]
    players = {"players": [quick, slow, "random"], "pairings": pairings}
    spec = tourney.spec({"plugins": [tourney.plugin("mischief")]} | players | rules)
    run = start(tourney.program, "run", spec, "--jobs", 1, out=tourney.folder / "out")
    run.wait_for_commit().wait_for_another_commit().send_signal(signal.SIGINT)
    assert "progress is saved" in run.finish(130)
    stderr = tourney("run", spec, "--out", run.out).stderr
    assert 0 < int(re.search(r"resuming, with (\d+)", stderr)[1]) - repetitions < 50
    assert csv_bytes(run.out) == tourney.run(spec).csv_bytes()


def test_a_finished_manifest_is_kept_whatever_its_spec_says(tourney):
    results = tourney.run(SMALL)
    manifest = results.manifest()
    manifest["spec"]["players"][0] = {"params": {"complete": False}}
    (results.folder / "manifest.json").write_text(json.dumps(manifest, indent=2))
    tourney("run", tourney.spec(SMALL | {"seed": 1}), "--out", results.folder)
    assert manifest_in(results.folder / "previous/1") == manifest


def test_a_second_run_into_the_folder_is_refused(tourney, start, slow_spec):
    first = start(tourney.program, "run", slow_spec, "--jobs", 1, out=tourney.folder / "out")
    first.wait_for_play()
    assert "another tourney" in tourney("run", tourney.spec(SMALL), "--out", "out", status=1).stderr
    assert first.poll() is None


def test_progress_shows_on_a_terminal_alone(tourney, start, slow_spec):
    assert tourney.run(slow_spec).stderr == ""
    screen, terminal = pty.openpty()
    start(tourney.program, "run", slow_spec, out=tourney.folder / "out", stderr=terminal)
    os.close(terminal)
    shown = b""
    while b" left" not in shown:
        shown += os.read(screen, 999)
    assert b"%" in shown


def test_quiet_prints_nothing(tourney):
    results = tourney.run(SMALL, "--quiet")
    assert results.stdout + results.stderr == ""


@pytest.mark.parametrize(
    "flags", ["--jobs 0", "--jobs -1", "--jobs two", "--shard 3/3", "--shard 1", "--shard 0/0"]
)
def test_a_bad_flag_is_named(tourney, flags):
    assert flags.split()[0] in tourney.run(SMALL, *flags.split(), status=2).stderr
