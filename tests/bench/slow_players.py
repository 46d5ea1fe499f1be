"""A player that waits 20 ms for each move, with `async def act` against a plain `def act`."""

from collections.abc import Iterator
from pathlib import Path

from timing import Row, Tourney

PLAYERS = """
import asyncio, time
from tourney import Strategy

class Awaiting(Strategy):
    async def act(self, history):
        await asyncio.sleep(0.02)
        return history[-1].other if history else 0

class Blocking(Strategy):
    def act(self, history):
        time.sleep(0.02)
        return history[-1].other if history else 0
"""


def rows(program: Path, scratch: Path) -> Iterator[Row]:
    tourney = Tourney(program, scratch)
    (scratch / "waiting.py").write_text(PLAYERS, encoding="utf-8")
    for opponents, rounds in ((32, 5), (64, 15)):
        names = [f"opponent-{i}" for i in range(opponents)]
        seconds, tables = [], []
        for strategy in ("awaiting", "blocking"):
            spec = {
                "plugins": ["waiting.py"],
                "players": [
                    {"strategy": strategy, "name": "waiter"},
                    *({"strategy": "random", "name": name} for name in names),
                ],
                "pairings": {"rows": ["waiter"], "columns": names},
                "rounds": rounds,
                "repetitions": 1,
            }
            seconds.append(tourney.run(spec, runs=1).seconds)
            tables.append([row["avg_payoff"] for row in tourney.rows("pairings.csv")])
        if tables[0] != tables[1]:
            raise AssertionError("the two players scored differently")
        work = f"{opponents} pairings, {opponents * rounds} moves of 20 ms"
        yield work, "The same player without `async`", seconds[0], seconds[1]
