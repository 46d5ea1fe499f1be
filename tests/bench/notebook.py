"""Times warm calls of the Python package, in one process, against other ways to the same answer."""

import os
import sys
import timeit
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from timing import Row


def seconds(call: Callable[[], object], times: int) -> float:
    """The median of some calls, after one that warms up."""
    call()
    return sorted(timeit.repeat(call, number=1, repeat=times))[times // 2]


def rows(program: Path, scratch: Path) -> Iterator[Row]:
    sys.path.insert(0, str(program.parents[1] / "lib/tourney/python"))
    os.environ["XDG_CACHE_HOME"] = str(scratch)
    import axelrod
    import tourney

    class Copier(tourney.Strategy):
        reply = 0

        def act(self) -> int:
            return self.reply

        def observe(self, last: tourney.Round) -> None:
            self.reply = last.other

    def peer(rounds: int) -> list[Any]:
        return list(axelrod.Match((axelrod.TitForTat(), axelrod.Alternator()), rounds).play())

    for rounds, times in ((200, 101), (20_000, 5)):
        for who, player in (("a bundled strategy", "tit-for-tat"), ("a cell's class", Copier)):
            play = partial(tourney.match, player, "alternator", rounds=rounds)
            assert play().moves[0] == "".join(str(own) for own, _ in peer(rounds))
            work = f"`match`, {rounds:,} rounds, {who}"
            yield (
                work,
                "Axelrod-Python",
                seconds(play, times),
                seconds(partial(peer, rounds), times),
            )

    field = ["tit-for-tat", "grudger", "win-stay-lose-shift", "gtft", "prober", "random"]

    def spec(params: dict[str, float]) -> dict[str, Any]:
        pupil = {"strategy": "memory-one", "name": "it", "params": params}
        pairings = {"rows": ["it"], "columns": field}
        return {"players": [pupil, *field], "pairings": pairings, "noise": 0.01, "repetitions": 10}

    def by_run(candidates: list[dict[str, float]]) -> list[float]:
        boards = (tourney.run(spec(one), jobs=1, reuse=False).leaderboard for one in candidates)
        return [board.set_index("player").avg_payoff["it"] for board in boards]

    for count, times in ((1, 21), (100, 1)):
        candidates = [{"cd": (n + 1) / 101} for n in range(count)]
        score = partial(tourney.evaluate, candidates, spec({}), player="it", jobs=1)
        assert (score().score - by_run(candidates)).abs().max() < 1e-9
        work = f"`evaluate`, {count} of memory-one's parameter sets against 6 players"
        yield (
            work,
            "`run` for each",
            seconds(score, 21),
            seconds(partial(by_run, candidates), times),
        )
