"""tourney-mpi, under a real mpirun."""

import os
import shutil
import signal
from pathlib import Path

import pytest
from state_games import RICH_AND_POOR

SPEC = {"players": ["random", "tit-for-tat", "defector"], "repetitions": 40}


@pytest.fixture
def mpirun(tourney, start, monkeypatch):
    """Starts a job with a rank for each spec."""
    program = tourney.program.with_name("tourney-mpi")
    if not program.exists() or not shutil.which("mpirun"):
        pytest.skip("this build has no MPI")
    for variable in ("OMPI_ALLOW_RUN_AS_ROOT", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM"):
        monkeypatch.setenv(variable, "1")
    monkeypatch.setenv("OMPI_MCA_btl", "self,vader")
    monkeypatch.setenv("ASAN_OPTIONS", os.environ["ASAN_OPTIONS"] + ":detect_leaks=0")

    def launch(*specs, naps=False, command="run"):
        # Each rank picks its own spec, since Open MPI 5.0.7 crashes on a command for each rank.
        pick = f'out=$1; shift $((1 + OMPI_COMM_WORLD_RANK)); exec "$0" {command} "$1" --out "$out"'
        ranks = ["--oversubscribe", "-n", len(specs), "sh", "-c", pick, program, out, *specs]
        return start("mpirun", *ranks, out=out, **{} if naps else {"env": os.environ})

    out = tourney.folder / "out"
    return launch


def test_mpi_resumes_after_a_rank_is_killed(tourney, mpirun, slow_spec, csv_bytes):
    job = mpirun(slow_spec, slow_spec, naps=True).wait_for_commit()
    (rank,) = (
        pid
        for pid in job.descendants()
        if b"_RANK=1\0" in Path(f"/proc/{pid}/environ").read_bytes()
    )
    os.kill(rank, signal.SIGKILL)
    job.finish()
    assert job.returncode != 0
    assert csv_bytes(job.out) == {}
    alone = shutil.copytree(job.out, tourney.folder / "alone")

    expected = tourney.run(slow_spec).csv_bytes()
    assert "resuming" in mpirun(slow_spec, slow_spec, slow_spec).finish(0)
    assert csv_bytes(job.out) == expected
    assert "resuming" in tourney("run", slow_spec, "--out", alone).stderr
    assert csv_bytes(alone) == expected


def test_mpi_plays_a_game_with_states(tourney, mpirun, csv_bytes):
    players = [*SPEC["players"], {"strategy": "grudger", "perception_noise": 0.1}]
    spec = SPEC | {"game": RICH_AND_POOR, "players": players, "record": {"moves": True}}
    job = mpirun(*[tourney.spec(spec, "states.yaml")] * 2)
    job.finish(0)
    assert csv_bytes(job.out) == tourney.run(spec).csv_bytes()


def test_mpi_survives_a_crashing_plugin(tourney, mpirun, csv_bytes):
    rogue = {"strategy": "mischief", "params": {"deed": "segfault"}}
    spec = SPEC | {"plugins": [tourney.plugin("mischief")], "players": [*SPEC["players"], rogue]}
    job = mpirun(*[tourney.spec(spec, "rogue.yaml")] * 2)
    assert job.finish(3).count("mischief is disqualified") == 1
    assert csv_bytes(job.out) == tourney.run(SPEC).csv_bytes()


def test_mpi_refuses_ranks_with_different_builds(tourney, mpirun):
    specs = []
    for build in ("steady_cooperating", "steady_defecting"):
        (tourney.folder / build).mkdir()
        shutil.copy(tourney.plugin(build), tourney.folder / build / "own.so")
        specs.append(
            tourney.spec(
                {"plugins": ["own.so"], "players": ["steady", "random"]}, f"{build}/s.yaml"
            )
        )
    assert "rank 1 holds different plugin builds" in mpirun(*specs).finish(2)


def test_mpi_reports_a_bad_spec_once(tourney, mpirun):
    spec = tourney.spec(SPEC | {"noise": 1.5})
    assert mpirun(spec, spec).finish(2).count("noise") == 1


def test_mpi_loads_and_records_learners(tourney, mpirun, csv_bytes):
    rules = {"until_stable": 100, "repetitions": 40, "record": {"policies": True}}
    trained = tourney.run(rules | {"players": ["q-learner"]}).folder
    student = {"strategy": "q-learner", "from": trained}
    spec = tourney.spec(rules | {"players": [student, "random"], "rounds": 300}, "on.yaml")
    job = mpirun(spec, spec, spec)
    job.finish(0)
    alone = tourney.run(spec)
    assert csv_bytes(job.out) == alone.csv_bytes()
    assert (job.out / "policies.bin").read_bytes() == (alone.folder / "policies.bin").read_bytes()


@pytest.mark.parametrize("field", [SPEC["players"], ["random"]])
def test_mpi_trains_the_same_champion(tourney, mpirun, csv_bytes, field):
    pupil = {"strategy": "finite-state-machine", "params": {"states": {"search": "all"}}}
    spec = {"players": [pupil, *field], "rounds": 20, "noise": 0.05}
    job = mpirun(*[tourney.spec(spec | {"train": {"seconds": 0.3}})] * 3, command="train")
    job.finish(0)
    reached = (job.out / "training.csv").read_text().splitlines()[-1].split(",")[1]
    alone = tourney.run(spec | {"train": {"evaluations": reached}}, command="train")
    assert csv_bytes(job.out) == alone.csv_bytes()


@pytest.mark.parametrize("command", ["society", "train"])
def test_mpi_shares_out_societies(tourney, mpirun, csv_bytes, command):
    chance = {"search": [0, 1]} if command == "train" else 0.2
    shill = {"strategy": "memory-one", "params": {"cd": chance}}
    society = {"population": {"q-learner": 30, "memory-one": 6}, "graph": "lattice", "meetings": 20}
    spec = {"players": ["q-learner", shill], "rounds": 5, "noise": 0.05, "society": society}
    spec["train"] = {"objective": "others_cooperation", "evaluations": 40}
    job = mpirun(*[tourney.spec(spec, "society.yaml")] * 3, command=command)
    job.finish(0)
    assert csv_bytes(job.out) == tourney.run(spec, command=command).csv_bytes()


def test_mpi_society_needs_a_society(tourney, mpirun):
    job = mpirun(*[tourney.spec(SPEC)] * 2, command="society")
    assert job.finish(2).count("no `society` section") == 1
