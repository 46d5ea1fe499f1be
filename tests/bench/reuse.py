"""What a grown tournament costs beside a fresh run, and a comparison beside an unpaired one."""

import math
import shutil
from collections.abc import Iterator
from pathlib import Path

from timing import Row, Spec, Tourney, agree, timed

CLASSICS = {"players": [{"tag": "classic"}], "noise": 0.05}


def grown(tourney: Tourney, work: str, before: Spec, after: Spec) -> Row:
    earlier, out = tourney.scratch / "earlier", tourney.scratch / "grown"
    tourney.run(before, runs=1)
    shutil.rmtree(earlier, ignore_errors=True)
    # Under another name, since `timed` removes the stores that it finds.
    (tourney.out / ".tourney-played").rename(earlier)

    def restore() -> None:
        shutil.rmtree(out, ignore_errors=True)
        shutil.copytree(earlier, out / ".tourney-played")

    command = [tourney.program, "run", tourney.write(after), "--out", out, "--quiet"]
    ours = timed(command, tourney.scratch, before=restore)
    fresh = tourney.run(after)
    for file in tourney.out.glob("*.csv"):
        if file.read_bytes() != (out / file.name).read_bytes():
            raise AssertionError(f"{work}: {file.name} is not that of a fresh run")
    return work, "a fresh run", ours.seconds, fresh.seconds


def compared(tourney: Tourney, forgiveness: float, repetitions: int) -> Row:
    """The unpaired run's time is scaled to the repetitions that it needs for the same error."""
    pair = [
        {"strategy": "memory-one", "name": name, "params": {"cd": chance, "dd": chance}}
        for name, chance in (("a", 0.3), ("b", forgiveness))
    ]
    spec = CLASSICS | {"players": [*pair, {"tag": "classic"}], "repetitions": repetitions}
    ours = tourney.run(spec, "a", "b", command="compare")
    field = next(tourney.rows("comparison.csv"))
    paired = float(field["difference"]), float(field["difference_se"])
    apart = tourney.run(spec | {"pairings": {"rows": ["a", "b"], "columns": ["classic"]}})
    a, a_se = tourney.payoff(lambda player, _: player == "a")
    b, b_se = tourney.payoff(lambda player, _: player == "b")
    work = f"Forgiving 0.3 or {forgiveness} against the classics, {repetitions:,} repetitions"
    agree(work, paired, (a - b, math.hypot(a_se, b_se)))
    more = (math.hypot(a_se, b_se) / paired[1]) ** 2
    return work, "`run`, scaled to the same error", ours.seconds, apart.seconds * more


def rows(program: Path, scratch: Path) -> Iterator[Row]:
    tourney = Tourney(program, scratch)
    for repetitions in (20, 200):
        before = CLASSICS | {"repetitions": repetitions}
        size = f"{repetitions} noisy repetitions"
        larger = before | {"players": [{"tag": "classic"}, "cjal"], "rounds": 200}
        yield grown(tourney, f"One more beside the classics, {size}", before, larger)
    longer = before | {"repetitions": repetitions * 105 // 100}
    yield grown(tourney, f"5% more than the classics' {size}", before, longer)
    yield compared(tourney, 0.31, 1000)
    yield compared(tourney, 0.301, 1000)
