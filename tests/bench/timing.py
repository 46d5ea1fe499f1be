"""Times commands from start to exit, on one core unless told otherwise."""

import csv
import json
import math
import os
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Spec = dict[str, Any]
# A mean and its standard error.
Estimate = tuple[float, float]
# The work, the peer, our seconds, and the peer's seconds for the same work.
Row = tuple[str, str, float, float]
# What a row adds to its peer's name, and tourney's environment for it.
INSTRUCTION_SETS: dict[str, dict[str, str]] = {"": {}}
if "avx512" in Path("/proc/cpuinfo").read_text(encoding="utf-8"):
    INSTRUCTION_SETS["; we use AVX2"] = {"TOURNEY_SIMD": "AVX2"}


@dataclass
class Timing:
    seconds: float
    megabytes: float
    output: str


def timed(
    command: list[Any],
    folder: Path,
    *,
    cores: int = 1,
    runs: int = 5,
    env: dict[str, str] | None = None,
    before: Callable[[], object] = lambda: None,
) -> Timing:
    """The best of a few runs, as many as start within two seconds."""
    cpus = sorted(os.sched_getaffinity(0))[:cores]
    timings: list[Timing] = []
    while len(timings) < runs and sum(t.seconds for t in timings) < 2:
        # No run may take matches from the one before it.
        for store in list(folder.rglob(".tourney-played")):
            shutil.rmtree(store)
        before()
        pinned = ["taskset", "-c", ",".join(map(str, cpus)), *map(str, command)]
        with open(folder / "output.txt", "w+", encoding="utf-8") as output:
            start = time.perf_counter()
            subprocess.run(
                ["time", "-f", "%M", "-o", "memory.txt", *pinned],
                cwd=folder,
                env=os.environ | (env or {}),
                stdout=output,
                check=True,
            )
            seconds = time.perf_counter() - start
            output.seek(0)
            kilobytes = int((folder / "memory.txt").read_text())
            timings.append(Timing(seconds, kilobytes / 1000, output.read(10_000)))
    return min(timings, key=lambda timing: timing.seconds)


@dataclass
class Tourney:
    program: Path
    scratch: Path

    @property
    def out(self) -> Path:
        return self.scratch / "out"

    def write(self, spec: Spec) -> Path:
        file = self.scratch / "spec.yaml"
        file.write_text(json.dumps(spec), encoding="utf-8")
        return file

    def run(self, spec: Spec | Path, *flags: object, command: str = "run", **how: Any) -> Timing:
        """Plays into an empty folder, and writes every result file and the report."""
        file = spec if isinstance(spec, Path) else self.write(spec)
        return timed(
            [self.program, command, file, "--out", self.out, "--quiet", *flags],
            self.scratch,
            before=lambda: shutil.rmtree(self.out, ignore_errors=True),
            **how,
        )

    def loop(self, name: str, *words: object, runs: int = 5) -> tuple[float, list[float]]:
        """The seconds of a program of loops/, and the numbers that it prints."""
        timing = timed([self.program.parents[1] / "tests" / name, *words], self.scratch, runs=runs)
        return timing.seconds, list(map(float, timing.output.split()))

    def rows(self, name: str) -> Iterator[dict[str, str]]:
        with open(self.out / name, newline="", encoding="utf-8") as file:
            yield from csv.DictReader(file)

    def payoff(self, counts: Callable[[str, str], bool]) -> Estimate:
        """The mean avg_payoff of the chosen (player, opponent) rows, and its standard error."""
        total = variance = count = 0.0
        for row in self.rows("pairings.csv"):
            if counts(row["player"], row["opponent"]):
                total += float(row["avg_payoff"])
                variance += float(row["avg_payoff_se"] or 0) ** 2
                count += 1
        return total / count, math.sqrt(variance) / count


def agree(work: str, ours: Estimate, theirs: Estimate) -> None:
    """Two estimates must be of the same thing."""
    if abs(ours[0] - theirs[0]) > 5 * math.hypot(ours[1], theirs[1]) + 1e-6:
        raise AssertionError(f"{work}: tourney gives {ours}, and its peer {theirs}")
