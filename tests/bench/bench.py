"""Prints tourney's speed as ratios to peers measured in the same run.

Usage: bench.py [PART...]
"""

import importlib
import sys
import tempfile
from pathlib import Path

PARTS = (
    "plain",
    "structs",
    "states",
    "learners",
    "reinforcement",
    "calvano",
    "policies",
    "peers",
    "commands",
    "reuse",
    "evolve",
    "fingerprints",
    "notebook",
    "societies",
    "python_strategies",
    "slow_players",
    "contest",
    "outside",
)
PROGRAM = Path(__file__).resolve().parents[2] / "build/bin/tourney"


def figure(value: float) -> str:
    """Three significant digits."""
    return f"{float(f'{value:.3g}'):,.10g}"


def main(parts: list[str]) -> None:
    if not set(parts) <= set(PARTS):
        sys.exit(f"The parts are: {' '.join(PARTS)}")
    sys.path.append(str(Path(__file__).resolve().parents[1] / "support"))
    for part in parts:
        print(f"\n{part}\n\n| Work | Against | Our seconds | Its seconds | Ratio |")
        print("|---|---|--:|--:|--:|")
        with tempfile.TemporaryDirectory() as scratch:
            for work, peer, *seconds in importlib.import_module(part).rows(PROGRAM, Path(scratch)):
                figures = " | ".join(map(figure, [*seconds, seconds[1] / seconds[0]]))
                print(f"| {work} | {peer} | {figures}x |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or list(PARTS))
