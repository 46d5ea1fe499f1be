"""No move is paid for twice, none is read back for another question, and a player that is read back
ends up as it would have."""

import os
import signal
import subprocess
import threading

import pytest
from chat_server import tit_for_tat

COPIER = """
    class Mine(Strategy):
        hint: str = parameter("none")

        async def act(self, history):
            await call()
            return history[-1].other if history else 0
    """


def test_a_higher_cap_continues_the_run(tourney, run_again, server, chat_spec):
    spec = chat_spec("defector", "random", repetitions=2, rounds=5)
    for cap in (7, 7, 13):
        stopped = run_again(spec, "--set", f"slow.max_calls={cap}", status=2)
        assert f"cap of {cap} calls" in stopped.stderr and len(server.requests) == cap
    resumed = run_again(spec, "--set", "slow.max_calls=20")
    assert not (resumed.folder / "previous").exists()
    assert resumed.manifest()["slow_players"]["chat"] == {"moves": 20, "missed": 0, "calls": 20}
    in_parts = sorted(map(str, server.requests))
    server.requests.clear()
    assert tourney.run(spec).csv_bytes() == resumed.csv_bytes()
    assert sorted(map(str, server.requests)) == in_parts


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_stop_loses_only_the_calls_under_way(tourney, run_again, server, chat_spec, start, stop):
    go_on = threading.Event()
    server.reply = lambda m: tit_for_tat(m) if len(m) < 6 or go_on.wait(60) else 500
    spec = chat_spec("defector", repetitions=3)
    running = start(tourney.program, "run", tourney.spec(spec), out=tourney.folder / "out-1")
    running.wait_until(lambda: len(server.requests) == 9).send_signal(stop)
    assert "no progress" not in running.finish()
    go_on.set()
    assert float(run_again(spec).pairing("chat", "defector")["avg_payoff"]) == 0.75
    assert sorted(map(len, server.requests[9:])) == [6, 6, 6, 8, 8, 8]


def test_checks_and_replays_make_no_call(tourney, run_again, plugin):
    plugin.write(COPIER)
    spec = tourney.spec(plugin.spec("defector", repetitions=2))
    assert "slow players make 10 moves" in tourney("check", spec).stdout
    assert "no move was tried" in tourney("check", "mine.py").stdout
    assert "--call" in tourney("replay", spec, "mine", "defector", status=2).stderr
    assert not plugin.calls()
    replay = ("replay", spec, "mine", "defector", "--out", "out-1", "--repetition", 1)
    watched = tourney(*replay, "--call").stdout
    assert len(plugin.calls()) == 5
    run_again(spec)
    assert len(plugin.calls()) == 5
    assert tourney(*replay).stdout == watched and not plugin.calls()


def test_only_the_same_question_is_read_back(tourney, run_again, plugin):
    def calls(*settings):
        run_again(plugin.spec("defector"), *(word for s in settings for word in ("--set", s)))
        return len(plugin.calls())

    plugin.write(COPIER)
    assert [calls(), calls(), calls("rounds=7"), calls("repetitions=2")] == [5, 0, 2, 5]
    assert [calls("seed=1"), calls("game.P=2"), calls("reveal=[rounds]")] == [5, 5, 5]
    assert calls("players=[mine, {strategy: cooperator, name: defector}]") == 4
    for text in ("one", "two"):
        (tourney.folder / "hint.txt").write_text(text)
        assert calls("players.mine.hint=hint.txt") == 5
    plugin.write(COPIER + "# Changed.")
    assert calls() == 5


def test_a_sweep_asks_once_for_a_move_that_it_shares(tourney, plugin):
    plugin.write(COPIER)
    tourney.run(plugin.spec("defector", sweep={"rounds": [3, 5]}))
    assert len(plugin.calls()) == 5


def test_a_damaged_line_costs_one_call(tourney, run_again, plugin):
    plugin.write(COPIER)
    spec = plugin.spec("defector")
    first = run_again(spec)
    tables, store = first.csv_bytes(), first.folder / "kept-moves.txt"
    assert store.read_bytes().startswith(b"tourney kept moves, format 1\n")
    plugin.calls()
    store.write_bytes(store.read_bytes().replace(b" 1 1 0 ", b" 0 1 0 ", 1)[:-5])
    assert run_again(spec).csv_bytes() == tables and len(plugin.calls()) == 2
    assert run_again(spec).csv_bytes() == tables and not plugin.calls()
    store.write_bytes(store.read_bytes().replace(b"format 1", b"format 2"))
    assert "cannot read it" in run_again(spec, status=2).stderr and not plugin.calls()


STATES = {
    "attribute": ("", "self.log = []", "self.log"),
    "alias": ("", "self.log = []; self.holder = {'log': self.log}", "self.holder['log']"),
    "own object": (
        "class _Box: pass",
        "self.b = _Box(); self.b.log, self.b.lock = [], object()",
        "self.b.log",
    ),
    "global": ("LOG = []", "pass", "LOG"),
    "class": ("class _Base(Strategy):\n            log = []", "pass", "self.log"),
}


@pytest.mark.parametrize("kind", STATES)
def test_what_act_remembers_is_read_back_and_undone(run_again, plugin, monkeypatch, kind):
    top, setup, log = STATES[kind]
    monkeypatch.setenv("MY_TOKEN", "t0p-s3cret")
    plugin.write(f"""
        class _Base(Strategy): pass
        {top}

        class Mine(_Base):
            def __init__(self):
                {setup}

            async def act(self, turn, random):
                self.lock = getattr(self, "lock", None) or asyncio.Lock()
                {log}.append((turn, os.environ["MY_TOKEN"]))
                await call({"self.log" if kind == "alias" else log})
                if random.chance(0.3):
                    raise OSError
                return 0
        """)
    spec = plugin.spec("cooperator", repetitions=2, slow={"retries": 30})
    run_again(spec, "--set", "rounds=3")
    plugin.calls()
    results = run_again(spec)
    assert set(plugin.calls()) == {str([(t, "t0p-s3cret") for t in range(n)]) for n in (4, 5)}
    assert "s3cret" not in (results.folder / "kept-moves.txt").read_text()


def test_a_growing_transcript_is_stored_once(tourney, plugin):
    plugin.write("""
        class Mine(Strategy):
            def __init__(self):
                self.asked, self.answered = [], []

            async def act(self):
                self.asked.append({"content": "q" * 100})
                self.answered.append({"content": "a" * 100})
                return 0
        """)
    results = tourney.run(plugin.spec("cooperator", rounds=100))
    assert (results.folder / "kept-moves.txt").stat().st_size < 100 * 700


def test_what_cannot_be_kept_is_refused_at_once(tourney, plugin):
    plugin.write("""
        class Mine(Strategy):
            async def act(self):
                await call()
                self.reply = [object()]
                return 0
        """)
    spec = plugin.spec("defector", slow={"missed": "C"}, pairings="round-robin", self_play=False)
    assert "put a object in `self.reply`" in tourney.run(spec, status=3).stderr
    assert len(plugin.calls()) == 1


@pytest.mark.parametrize(
    ("command", "rules"),
    [
        ("run", {"episodes": 3, "random_opening": 2, "perception_noise": 0.2}),
        ("run", {"end_probability": 0.3, "repetitions": 6}),
        ("society", {"society": {"population": {"mine": 3, "random": 3}, "meetings": 2}}),
        ("evolve", {"evolve": {"process": "replicator", "max_repetitions": 4}}),
        (
            "run",
            {"episodes": 4, "players": [{"name": "r", "in_turn": ["mine", "random"]}, "random"]},
        ),
    ],
)
def test_other_kinds_of_play_agree_with_a_plain_player(tourney, run_again, plugin, command, rules):
    spec = plugin.spec("random", **rules)
    del spec["pairings"]
    plugin.write(COPIER)
    slow = run_again(spec, command=command).csv_bytes()
    assert plugin.calls()
    assert run_again(spec, command=command).csv_bytes() == slow and not plugin.calls()
    plugin.write(COPIER.replace("async ", "").replace("await call()", "os.urandom(1)"))
    assert tourney.run(spec, command=command).csv_bytes() == slow


def test_shards_keep_their_own_moves_and_counts(tourney, plugin):
    plugin.write(COPIER)
    spec = tourney.spec(plugin.spec("defector", "random", repetitions=4))
    for shard in range(2):
        tourney("run", spec, "--shard", f"{shard}/2", "--out", f"s{shard}")
    assert "made 40 moves in 40 calls" in tourney("merge", "s0", "s1", "--out", "all").stdout
    assert len(plugin.calls()) == 40


def test_only_act_may_be_async(tourney, plugin):
    plugin.write(COPIER + "\n        async def observe(self, last): pass")
    assert "only `act` may be" in tourney.run(plugin.spec("defector"), status=2).stderr


def test_it_can_be_tested_by_hand_in_a_running_loop(tourney, plugin):
    plugin.write(
        COPIER
        + """
    async def main():
        from tourney.testing import versus
        print(versus(Mine, "DCD"))
    asyncio.run(main())
    """
    )
    printed = subprocess.check_output(
        [os.environ["TOURNEY_PYTHON"], "mine.py"],
        cwd=tourney.folder,
        env=os.environ | {"PYTHONPATH": str(tourney.build / "lib/tourney/python")},
    )
    assert printed == b"CDC\n"
