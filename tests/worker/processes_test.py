"""A plugin's child processes, the standard streams, and what reaches the terminal."""

import os
import re
import signal
import subprocess

import pytest


def spec_with(tourney, deed, **more):
    return {
        "plugins": [tourney.plugin("mischief")],
        "players": ["random", {"strategy": "mischief", "params": {"deed": deed}}],
        "rounds": 10,
        "repetitions": 6,
    } | more


@pytest.mark.parametrize("deed", ["child-returns", "child-exits", "child-forks", "child-lingers"])
def test_a_plugin_that_forks_plays_as_one_that_does_not(tourney, deed):
    results = tourney.run(spec_with(tourney, deed, repetitions=40), "--jobs", 2)
    assert results.stderr == ""
    assert results.csv_bytes() == tourney.run(spec_with(tourney, "", repetitions=40)).csv_bytes()


def test_a_forked_child_does_not_outlive_a_killed_run(tourney, start):
    spec = spec_with(tourney, "child-lingers")
    spec["players"].append({"strategy": "mischief", "name": "stuck", "params": {"deed": "block"}})
    spec["pairings"] = [["mischief", "stuck"]]
    run = start(tourney.program, "run", tourney.spec(spec), "--jobs", 1, out=tourney.folder / "out")
    run.wait_until(lambda: len(run.descendants()) > 1).kill()
    run.finish(-signal.SIGKILL)


def test_children_inherit_no_ignored_or_blocked_signal(tourney, start):
    def careless_launcher():
        for number in (signal.SIGHUP, signal.SIGCHLD, signal.SIGUSR1):
            signal.signal(number, signal.SIG_IGN)
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM])

    spec = tourney.spec(spec_with(tourney, "signal-children"))
    run = start(
        tourney.program, "run", spec, out=tourney.folder / "out", preexec_fn=careless_launcher
    )
    assert run.finish(0) == ""


PARENT = """
import multiprocessing, os, subprocess, sys, time
import tourney

def square(number):
    return number * number

def program():
    child = subprocess.Popen(["sleep", "60"])
    child.terminate()
    assert child.wait() == -15

def process():
    child = multiprocessing.Process(target=time.sleep, args=[60])
    child.start()
    child.terminate()
    child.join()
    assert child.exitcode == -15

def pool(method=None):
    with multiprocessing.get_context(method).Pool(1) as helpers:
        assert helpers.map(square, [2, 3]) == [4, 9]

def child(end):
    if pid := os.fork():
        os.waitpid(pid, 0)
    else:
        end()

class Parent(tourney.Strategy):
    def act(self):
        {deed}
        return 0
"""


@pytest.mark.parametrize(
    "deed",
    ["program()", "process()", "pool()", "pool('spawn')", "child(sys.exit)", "child(lambda: 0)"],
)
def test_a_python_plugin_may_start_processes(tourney, deed):
    (tourney.folder / "parent.py").write_text(PARENT.format(deed=deed))
    spec = {"plugins": ["parent.py"], "players": ["parent", "defector"], "self_play": "off"}
    results = tourney.run(spec | {"rounds": 2, "repetitions": 2, "budget": {"seconds": 20}})
    assert float(results.pairing("defector", "parent")["avg_payoff"]) == 5
    # What another process answers is beyond any seed, and nothing else may be said.
    assert all("no seed controls" in line for line in results.stderr.splitlines())


@pytest.mark.parametrize("closed", [[0], [1], [2], [0, 1, 2]])
@pytest.mark.parametrize("command", ["run", "analyse"])
def test_closed_standard_streams_change_nothing(tourney, csv_bytes, command, closed):
    spec = tourney.spec(spec_with(tourney, "print"))
    process = subprocess.run(
        [tourney.program, command, spec, "--out", tourney.folder / "closed"],
        capture_output=True,
        preexec_fn=lambda: [os.close(stream) for stream in closed],
    )
    assert process.returncode == 0, process.stderr
    assert b"passing over" not in process.stderr
    assert csv_bytes(tourney.folder / "closed") == tourney.run(spec, command=command).csv_bytes()


RUDE = r"""
import os, sys
import tourney

RUDE = "é\x1b[2J\a\r\x9b\u202e!"

class Loud(tourney.Strategy):
    __doc__ = RUDE
    id = "loud" + RUDE
    def act(self):
        print(RUDE)
        os.write(2, b"\x9b\xff")
        return 0
    def probe(self):
        return {RUDE: 1.0}

class Thrower(tourney.Strategy):
    def act(self):
        raise ValueError(RUDE)

class Refuser(tourney.Strategy):
    def __init__(self):
        raise tourney.Refusal(RUDE)
    def act(self):
        return 0
"""


@pytest.mark.parametrize(
    "words",
    [
        "list ./rude.py",
        "list ./rude.py --markdown",
        "check rude.py --strategy thrower",
        "run spec.yaml",
        "run spec.yaml --set players=[refuser]",
        "replay spec.yaml thrower thrower",
        "replay spec.yaml loud loud",
    ],
)
def test_no_control_character_reaches_the_terminal(tourney, words):
    (tourney.folder / "rude.py").write_text(RUDE, encoding="utf-8")
    loud = {"strategy": "loudé\x1b[2J\a\r\x9b\u202e!", "name": "loud"}
    tourney.spec({"plugins": ["rude.py"], "players": [loud, "thrower"], "rounds": 3})
    process = subprocess.run(
        [tourney.program, *words.split()], cwd=tourney.folder, capture_output=True
    )
    shown = (process.stdout + process.stderr).decode()
    assert "é?[2J?" in shown
    assert not re.search("[\0-\x08\x0b-\x1f\x7f-\x9f\u202e]", shown)
