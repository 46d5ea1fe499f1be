"""Shards and their merge."""

import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

SPEC = {"players": ["random", "tit-for-tat", "defector"], "repetitions": 40}


def shards_of(tourney, spec, count):
    return [tourney.run(spec, "--shard", f"{i}/{count}").folder for i in range(count)]


def test_shards_get_folders_of_their_own_and_no_leaderboard(tourney, csv_bytes):
    home = tourney.folder / "results/runs/spec"
    for i in range(2):
        tourney("run", tourney.spec(SPEC), "--shard", f"{i}/2")
    shards = sorted(home.iterdir())
    assert [csv_bytes(shard) for shard in shards] == [{}, {}]
    assert '"complete": false' in (shards[0] / "manifest.json").read_text()
    assert "tit-for-tat" in tourney("merge", *shards).stdout
    assert csv_bytes(home) == tourney.run(SPEC).csv_bytes()


def test_the_job_array_of_the_manual(tourney, csv_bytes):
    """A shell function stands in for sbatch, and runs each job at once."""
    sbatch = """sbatch() {
        if [[ $2 == --wrap ]]; then eval "$3"; return; fi
        for i in $(seq 0 ${2##*-}); do SLURM_ARRAY_TASK_ID=$i bash "${@:4}" >&2; done
    }"""
    (example,) = (
        text for _, text in tourney.examples("docs/recipes/clusters.md") if "--array" in text
    )
    shutil.copy(tourney.source / "framework/mpi/array.sbatch", tourney.folder)
    tourney.spec(SPEC)
    path = {"PATH": f"{tourney.program.parent}:{os.environ['PATH']}"}
    script = ["bash", "-ec", f"{sbatch}\n{example}"]
    subprocess.run(script, cwd=tourney.folder, env=os.environ | path, check=True)
    assert csv_bytes(tourney.folder / "big") == tourney.run(SPEC).csv_bytes()


def test_more_shards_than_matches(tourney, csv_bytes):
    spec = {"players": ["random"], "self_play": "ranked", "repetitions": 2}
    tourney("merge", *shards_of(tourney, spec, 4), "--out", "whole")
    assert csv_bytes(tourney.folder / "whole") == tourney.run(spec).csv_bytes()


def test_merge_names_what_to_run_again(tourney):
    a, b, c = shards_of(tourney, SPEC, 3)

    def refusal(*folders):
        return tourney("merge", *folders, "--out", "whole", status=2).stderr

    assert "shard 1 is missing; run --shard 1/3" in refusal(a, c)
    assert "shards 1 to 2 are missing" in refusal(a)
    assert "overlap: both are --shard 1/3" in refusal(a, b, b, c)
    assert "is --shard 0/2, but" in refusal(a, b, c, tourney.run(SPEC, "--shard", "0/2").folder)
    other = tourney.run(SPEC | {"seed": 1}, "--shard", "0/3").folder
    assert f"{other} was played with a different spec" in refusal(other, b, c)
    assert "nowhere is not the --out" in refusal(a, b, c, "nowhere")
    assert not (tourney.folder / "whole").exists()


def test_merge_needs_no_plugin_but_refuses_different_builds(tourney):
    spec = {"players": [{"strategy": "steady", "plugin": "own.so"}, "random"]}
    shutil.copy(tourney.plugin("steady_cooperating"), tourney.folder / "own.so")
    a, b = shards_of(tourney, spec, 2)
    shutil.copy(tourney.plugin("steady_defecting"), tourney.folder / "own.so")
    other = tourney.run(spec, "--shard", "1/2").folder
    assert "different plugin builds" in tourney("merge", a, other, status=2).stderr
    (tourney.folder / "own.so").unlink()
    (tourney.folder / "spec.yaml").unlink()
    tourney("merge", a, b)


def test_a_shard_that_meets_its_time_limit_continues(tourney, start, slow_spec, csv_bytes):
    command = ["run", slow_spec, "--shard", "1/2", "--jobs", 1]
    run = start(tourney.program, *command, out=tourney.folder / "late").wait_for_commit()
    # A scheduler signals the workers too.
    for pid in [*run.descendants(), run.pid]:
        os.kill(pid, signal.SIGTERM)
    run.finish(130)
    first = tourney.run(slow_spec, "--shard", "0/2").folder
    assert "unfinished; run --shard 1/2" in tourney("merge", first, run.out, status=2).stderr
    assert "resuming" in tourney(*command, "--out", run.out).stderr
    tourney("merge", first, run.out, "--out", "whole")
    assert csv_bytes(tourney.folder / "whole") == tourney.run(slow_spec).csv_bytes()


def test_an_entrant_disqualified_in_one_shard_is_out_of_the_whole(tourney, start, csv_bytes):
    rogue = {"strategy": "mischief", "params": {"deed": "segfault", "provoked": True}}
    rules = {"plugins": [tourney.plugin("mischief")], "repetitions": 1}
    honest = ["cooperator", "tit-for-tat", "defector"]
    spec = tourney.spec(rules | {"players": [*honest, rogue]}, "rogue.yaml")
    shards = [
        start(tourney.program, "run", spec, "--shard", f"{i}/3", out=tourney.folder / f"shard-{i}")
        for i in range(3)
    ]
    assert sorted(shard.wait() for shard in shards) == [0, 0, 3]
    home = tourney.folder / "results/runs/rogue"
    assert "mischief is disqualified" in tourney("merge", *(s.out for s in shards), status=3).stderr
    assert csv_bytes(home) == tourney.run(rules | {"players": honest}).csv_bytes()


def test_a_fault_against_an_opponent_that_another_shard_disqualifies(tourney, start, csv_bytes):
    """`touchy` fails against `bully` alone, before `bully` itself would."""
    deeds = {"touchy": {"provoked": True}, "bully": {"defects": True, "round": 9}}
    rogues = [
        {"strategy": "mischief", "name": name, "params": {"deed": "throw"} | params}
        for name, params in deeds.items()
    ]
    others = [{"strategy": "cooperator", "name": f"c{i}"} for i in range(4)]
    pairings = [["touchy", "bully"], ["bully", "c0"], *(["touchy", c["name"]] for c in others)]
    rules = {"plugins": [tourney.plugin("mischief")], "repetitions": 1}
    spec = tourney.spec(rules | {"players": rogues + others, "pairings": pairings}, "rogues.yaml")

    def play(shard):
        flags = ["--shard", f"{shard}/2", "--jobs", 1]
        return start(tourney.program, "run", spec, *flags, out=tourney.folder / str(shard)).finish()

    assert "touchy is disqualified" in play(0)
    assert "bully is disqualified" in play(1)
    refusal = tourney("merge", 0, 1, "--out", "whole", status=2).stderr
    assert "0 left out touchy" in refusal and "run --shard 0/2 again" in refusal
    assert "touchy is disqualified" not in play(0)
    assert "touchy" not in tourney("merge", 0, 1, "--out", "whole", status=3).stderr
    assert csv_bytes(tourney.folder / "whole") == tourney.run(spec, status=3).csv_bytes()


def test_the_default_jobs_are_what_the_scheduler_granted(tourney):
    assert tourney.run(SPEC, env={"SLURM_CPUS_PER_TASK": "1"}).manifest()["jobs"] == 1


def without_errors(table):
    """The kept tables were written before errors allowed for rare outcomes."""
    columns = zip(*(line.split(b",") for line in table.splitlines()), strict=True)
    return [column for column in columns if not column[0].endswith((b"_se", b"_ci95"))]


@pytest.mark.parametrize("folder", ["format-2", "format-3"])
def test_journals_of_every_format_still_merge(tourney, csv_bytes, folder):
    kept = shutil.copytree(Path(__file__).parent / folder, tourney.folder / "kept")
    tourney("merge", kept / "shard-0", kept / "shard-1", "--out", "whole", status=3)
    merged = csv_bytes(tourney.folder / "whole")
    for name, first in csv_bytes(Path(__file__).parent / "format-1/whole").items():
        assert without_errors(merged[name]) == without_errors(first), name


def test_results_of_format_1_still_open(tourney):
    kept = shutil.copytree(Path(__file__).parent / "format-1/whole", tourney.folder / "kept")
    tourney("report", kept)
    assert (kept / "report.html").exists()
