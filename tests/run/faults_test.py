"""A faulty entrant is disqualified, and the rest is the tournament without it."""

import os
import re
import shlex
import shutil
import signal
import time

import pytest

HONEST = ["cooperator", "random", "tit-for-tat"]


def spec_with(tourney, *culprits, players=HONEST, **more):
    entrants = [{"strategy": "mischief", "name": name, "params": p} for name, p in culprits]
    # A sanitized worker takes most of 200 MB, so only the deeds about memory get so little.
    greedy = any(p.get("deed") in ("allocate", "nibble", "leak") for _, p in culprits)
    return {
        "plugins": [tourney.plugin("mischief")],
        "players": players + entrants,
        "rounds": 20,
        "repetitions": 30,
        "budget": {"seconds": 30, "megabytes": 200 if greedy else 2048},
    } | more


def out_of(results):
    return re.findall(r"tourney: (.*) is disqualified", results.stderr)


@pytest.mark.parametrize(
    ("deed", "cause"),
    [
        ("segfault", "Segmentation fault"),
        ("overflow", "Segmentation fault"),
        ("throw", "out of ideas"),
        ("exit", "ended the process with status 0"),
        ("spin", "did not return within 0.3 s"),
        ("block", "did not return within 0.3 s"),
        ("allocate", "more than 200 MB"),
        ("nibble", "more than 200 MB"),
        ("flush-to-zero", "floating-point mode"),
        ("illegal", "illegal move"),
        ("fork", "Aborted"),
    ],
)
def test_each_kind_of_fault_disqualifies(tourney, deed, cause):
    spec = spec_with(tourney, ("rogue one", {"deed": deed}), self_play="off")
    if deed in ("spin", "block"):
        spec["budget"]["seconds"] = 0.3
    results = tourney.run(spec, "--jobs", 1, status=3)
    assert re.search(
        rf"rogue one is disqualified. Against \S+, in repetition 0, round 5: .*{cause}",
        results.stderr,
    )
    assert results.csv_bytes() == tourney.run(spec | {"players": HONEST}).csv_bytes()


@pytest.mark.parametrize("deed", ["segfault", "throw", "illegal"])
def test_the_replay_command_shows_a_rare_fault(tourney, deed):
    culprit = ("it's rare", {"deed": deed, "chance": 0.002, "round": 7})
    spec = spec_with(tourney, culprit, repetitions=2000, sweep={"noise": [0.1, 0.2]})
    stderr = tourney.run(spec, "--set", "seed=4", status=3).stderr
    assert "round 7" in stderr
    command = shlex.split(re.search("To see it: tourney (.*)", stderr)[1])
    assert "it's rare" in tourney(*command, status=3).stderr


def test_only_the_faulty_member_of_a_family_goes(tourney):
    def family(*rounds):
        return spec_with(tourney, ("m", {"deed": "segfault", "round": {"each": rounds}}))

    results = tourney.run(family(30, 31, 9, 32), status=3)
    assert out_of(results) == ["m[round=9]"]
    assert results.csv_bytes() == tourney.run(family(30, 31, 32)).csv_bytes()


@pytest.mark.parametrize("deed", ["segfault", "throw", "exit"])
def test_a_fault_while_it_is_set_up_disqualifies(tourney, deed):
    results = tourney.run(spec_with(tourney, ("early", {"deed": deed, "round": 0})), status=3)
    assert out_of(results) == ["early"]


def test_a_crash_does_not_hide_a_refusal(tourney):
    spec = spec_with(tourney, ("early", {"deed": "segfault", "round": 0}))
    spec["players"].append({"strategy": "script", "params": {"moves": "CX"}})
    assert re.search(r"spec.yaml:1: script cannot play", tourney.run(spec, status=2).stderr)


@pytest.mark.parametrize("deed", ["segfault", "throw"])
def test_a_fault_in_wide_batches_alone_disqualifies(tourney, deed):
    spec = spec_with(tourney, ("shy", {"deed": deed, "crowded": True}), noise=0.1)
    results = tourney.run(spec, status=3)
    assert out_of(results) == ["shy"]
    assert "tourney check" in results.stderr


def test_a_slow_leak_costs_a_worker_and_no_entrant(tourney):
    rules = {"self_play": "off", "sweep": {"noise": [0.1, 0.2, 0.3]}}
    leaky, tidy = (spec_with(tourney, ("m", {"deed": d}), **rules) for d in ("leak", ""))
    assert tourney.run(leaky, "--jobs", 1).csv_bytes() == tourney.run(tidy).csv_bytes()


def test_a_budget_too_small_for_the_host_blames_no_entrant(tourney):
    spec = {"players": ["cooperator"], "rounds": 3e6, "repetitions": 1, "record": {"moves": True}}
    # What each seat sees of every other is recorded too, which makes 588 MB.
    spec |= {"game": {"name": "public-goods", "players": 14}, "perception_noise": 0.01}
    # Enough to load the plugins, even under a sanitizer, and too little for one match's moves.
    results = tourney.run(spec | {"budget": {"megabytes": 300}}, "--jobs", 1, status=1)
    assert "no strategy is to blame" in results.stderr
    assert "budget.megabytes" in results.stderr


def test_the_manual_gives_the_default_budget(tourney):
    (example,) = (
        text for kind, text in tourney.examples("docs/reference/running.md") if kind == "yaml"
    )
    stated, default = (tourney.run(f"players: [random]\n{more}") for more in (example, ""))
    assert stated.manifest()["spec"]["budget"] == default.manifest()["spec"]["budget"]


def test_printing_goes_to_standard_error(tourney):
    noisy = tourney.run(spec_with(tourney, ("m", {"deed": "print"})))
    assert "mischief was here" in noisy.stderr
    assert "mischief was here" not in noisy.stdout
    assert noisy.csv_bytes() == tourney.run(spec_with(tourney, ("m", {}))).csv_bytes()


def test_a_fault_against_a_disqualified_opponent_does_not_count(tourney):
    touchy = ("a", {"deed": "throw", "provoked": True})
    bully = ("b", {"deed": "throw", "defects": True, "round": 9})
    pairings = [["a", "b"], ["a", "cooperator"], ["b", "cooperator"]]
    spec = spec_with(tourney, touchy, bully, players=["cooperator"])
    without = spec_with(tourney, touchy, players=["cooperator"], pairings=pairings[1:2])
    for order in (pairings, pairings[::-1]):
        results = tourney.run(spec | {"pairings": order}, "--jobs", 1, status=3)
        assert out_of(results) == ["b"]
        assert results.csv_bytes() == tourney.run(without).csv_bytes()


def test_a_fault_in_one_tournament_of_a_sweep_counts_in_all(tourney):
    spec = spec_with(tourney, ("late", {"deed": "throw", "round": 15}), sweep={"rounds": [10, 20]})
    results = tourney.run(spec, status=3)
    without = tourney.run(spec | {"players": HONEST})
    assert results.csv_bytes() == without.csv_bytes()
    assert results.manifest()["rounds_played"] == without.manifest()["rounds_played"]


def test_a_suspended_run_trips_no_budget(tourney, start, slow_spec):
    flags = ["--set", "budget.seconds=1", "--set", "repetitions=300"]
    run = start(tourney.program, "run", slow_spec, *flags, out=tourney.folder / "o").wait_for_play()
    time.sleep(0.1)
    # Workers come and go, so they are listed only once the host has stopped.
    run.send_signal(signal.SIGSTOP)
    os.waitid(os.P_PID, run.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
    workers = run.descendants()
    assert workers
    for pid in workers:
        os.kill(pid, signal.SIGSTOP)
    time.sleep(1.5)
    for pid in [*workers, run.pid]:
        os.kill(pid, signal.SIGCONT)
    assert run.finish(0) == ""


def test_no_worker_outlives_the_host(tourney, start):
    spec = tourney.spec(spec_with(tourney, ("m", {"deed": "block"})))
    run = start(tourney.program, "run", spec, "--jobs", 2, out=tourney.folder / "out")
    run.wait_for_play().wait_until(lambda: len(run.descendants()) == 2).kill()
    run.finish(-signal.SIGKILL)


def test_rebuilding_a_plugin_does_not_affect_the_run(tourney, start, csv_bytes):
    own = shutil.copy(tourney.plugin("steady_cooperating"), tourney.folder / "own.so")
    # The hang makes it start workers after the rebuild.
    spec = spec_with(tourney, ("m", {"deed": "block"}), players=["random", "steady"])
    spec["plugins"].append(own)
    spec["budget"]["seconds"] = 0.5
    expected = tourney.run(spec | {"players": ["random", "steady"]}).csv_bytes()
    run = start(tourney.program, "run", tourney.spec(spec), "--jobs", 1, out=tourney.folder / "out")
    run.wait_for_play()
    own.write_bytes(tourney.plugin("steady_defecting").read_bytes())
    run.finish(3)
    assert csv_bytes(run.out) == expected
