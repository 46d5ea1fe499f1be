"""Slow matches that end early, with calls still under way."""

import pytest


@pytest.mark.parametrize("deed", ["raise ValueError('mine')", "os._exit(1)"])
def test_blame_repeats_no_finished_call(tourney, plugin, deed):
    plugin.write(f"""
        class Mine(Strategy):
            async def act(self, random, turn):
                await call(random.getrandbits(60))
                return 0

        class Bad(Strategy):
            def act(self, turn):
                if turn == 3:
                    {deed}
                return 0
        """)
    results = tourney.run(plugin.spec("bad", "defector", repetitions=2), status=3)
    assert [fault["entrant"] for fault in results.manifest()["disqualified"]] == ["bad"]
    calls = plugin.calls()
    assert len(calls) == len(set(calls)) >= 10


def test_a_crash_in_a_call_is_blamed_on_its_player(tourney, plugin):
    plugin.write("""
        class Mine(Strategy):
            async def act(self):
                await call()
                return 0

        class Bad(Strategy):
            async def act(self, turn):
                await call()
                return os._exit(1) if turn == 2 else 0
        """)
    spec = plugin.spec("bad", "defector", repetitions=3)
    (fault,) = tourney.run(spec, status=3).manifest()["disqualified"]
    assert (fault["entrant"], fault["round"]) == ("bad", 3)


def test_a_call_that_ignores_its_cancellation_still_ends(tourney, plugin):
    plugin.write("""
        class Mine(Strategy):
            async def act(self):
                while True:
                    try:
                        await asyncio.sleep(100)
                    except asyncio.CancelledError:
                        pass
        """)
    slow = {"seconds": 0.01, "retries": 0, "missed": "C"}
    results = tourney.run(plugin.spec("defector", rounds=1, slow=slow, budget={"seconds": 30}))
    assert "no answer within 0.01 s" in (results.folder / "kept-moves.txt").read_text()


def test_a_compiled_player_is_read_back(tourney, run_again):
    spec = {
        "plugins": [tourney.plugin("slow-counter")],
        "players": ["slow-counter", "cooperator"],
        "pairings": [["slow-counter", "cooperator"]],
        "rounds": 9,
        "repetitions": 2,
    }
    run_again(spec, "--set", "slow.max_calls=8", status=2)
    results = run_again(spec, "--set", "slow.max_calls=18")
    assert float(results.pairing("cooperator", "slow-counter")["avg_payoff"]) == 2
