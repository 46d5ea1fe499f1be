"""An author's struct against the same rule as a bundled machine, and games of many seats."""

from collections.abc import Iterator
from pathlib import Path

from timing import INSTRUCTION_SETS, Row, Tourney, agree


def struct_rows(tourney: Tourney) -> Iterator[Row]:
    plugin = tourney.program.parent.parent / "tests/author_structs.so"
    for rule in ("win-stay-lose-shift", "fortress-4", "soft-joss", "gtft"):
        for size, repetitions in (("small", 200_000), ("large", 2_000_000)):
            for note, env in INSTRUCTION_SETS.items():
                seconds, payoffs = [], []
                for strategy in (f"own-{rule}", rule):
                    spec = {
                        "plugins": [str(plugin)],
                        "players": [{"strategy": strategy, "name": "timed"}, "tit-for-2-tats"],
                        "self_play": "off",
                        "noise": 0.03,
                        "repetitions": repetitions,
                    }
                    seconds.append(tourney.run(spec, env=env, runs=3).seconds)
                    payoffs.append(tourney.payoff(lambda player, _: player == "timed"))
                agree(rule, *payoffs)
                yield f"A struct of {rule}, {size}", f"the machine{note}", seconds[0], seconds[1]


def seat_rows(tourney: Tourney) -> Iterator[Row]:
    """Public goods. The baseline is the same run at 8 seats, with a quarter of the pairings."""
    for last in ("script", "cjal"):
        fourth = {"strategy": last, "params": {"moves": "CCD"} if last == "script" else {}}
        spec = {
            "players": ["cooperator", "defector", "random", fourth],
            "rounds": 200,
            "repetitions": 20,
        }
        for cores in (1, 2):
            many, few = (
                tourney.run(spec | {"game": {"name": "public-goods", "players": n}}, cores=cores)
                for n in (14, 8)
            )
            name = f"Public goods at 14 seats, with {last}, on {cores} of the cores"
            yield name, "8 seats", many.seconds, few.seconds


def rows(program: Path, scratch: Path) -> Iterator[Row]:
    tourney = Tourney(program, scratch)
    yield from struct_rows(tourney)
    yield from seat_rows(tourney)
