"""Plays the specs in tournaments/ and rewrites the tables and figures in results/.

A folder of specs has a script of its own name, with a function for each spec that turns the
spec's result files into tables and figures. A folder without one holds only examples. A spec in no
folder publishes its main table.
"""

import argparse
import io
import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import matplotlib.style
import pandas as pd
from matplotlib.figure import Figure
from PIL import Image

RESULTS = Path(__file__).resolve().parent
TOURNAMENTS = RESULTS.parent / "tournaments"
SPECS = {
    spec.relative_to(TOURNAMENTS).with_suffix("").as_posix(): spec
    for spec in sorted(TOURNAMENTS.rglob("*.yaml"))
}
MAIN_TABLES = {
    "run": "leaderboard.csv",
    "analyse": "best-responses.csv",
    "evolve": "fixation.csv",
    "society": "society.csv",
}


def command_of(spec: Path) -> str:
    """A spec that is not for `tourney run` names its command in its opening comment."""
    named = re.search("`tourney (analyse|society|evolve)`", spec.read_text(encoding="utf-8"))
    return named[1] if named else "run"


def set_flag(spec: Path, setting: str) -> str:
    """Setting a swept key would drop its column, which the scripts need, so it stays swept."""
    key, _, value = setting.partition("=")
    sweep = spec.read_text(encoding="utf-8").partition("\nsweep:")[2]
    return f"--set=sweep.{key}=[{value}]" if f" {key}:" in sweep else f"--set={setting}"


def trained_in(spec: Path, runs: Path) -> list[str]:
    """Points each entrant that comes from another shipped spec's run to that run in `runs`."""
    entrant = r"name: ([\w-]+), from: \{run: [./]+results/runs/([\w/-]+)"
    found = re.findall(entrant, spec.read_text(encoding="utf-8"))
    return [f"players.{name}.from.run={runs.resolve() / run}" for name, run in found]


def play(program: Path, spec: Path, run: Path, settings: list[str]) -> None:
    command = command_of(spec)
    flags = ["--no-reuse", *(set_flag(spec, setting) for setting in settings)]
    words: list[str | Path] = [program, command, spec, "--out", run, *flags]
    env = {"TOURNEY_PYTHON": sys.executable, **os.environ}
    done = subprocess.run(words, stdout=subprocess.DEVNULL, env=env)
    if done.returncode != 0:
        sys.exit(done.returncode)


def save(result: pd.DataFrame | Figure, stem: Path) -> None:
    stem.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(result, pd.DataFrame):
        result.to_csv(stem.with_suffix(".csv"), index=False, float_format="%.5g")
        return
    drawn = io.BytesIO()
    result.savefig(drawn, format="png")
    # A palette makes the file a third of the size.
    Image.open(drawn).convert("RGB").quantize(128, Image.Quantize.MAXCOVERAGE).save(
        stem.with_suffix(".png"), optimize=True
    )


def script_of(folder: str) -> Path:
    return TOURNAMENTS / folder / f"{folder.replace('-', '_')}.py"


def publish(name: str, run: Path, out: Path) -> None:
    folder, _, stem = name.rpartition("/")
    if not folder:
        shutil.copyfile(run / MAIN_TABLES[command_of(SPECS[name])], out / f"{name}.csv")
        return
    script = runpy.run_path(str(script_of(folder)))
    for file, result in script[stem.replace("-", "_")](run):
        save(result, out / folder / file)


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="a spec, or a folder of them")
    parser.add_argument(
        "--set", action="append", default=[], metavar="KEY=VALUE", help="as for tourney run"
    )
    parser.add_argument("--out", type=Path, metavar="DIR", help="write here, and not in results/")
    parser.add_argument("--no-play", action="store_true", help="use the last runs' result files")
    parser.add_argument("--program", type=Path, default=RESULTS.parent / "build/bin/tourney")
    options = parser.parse_args(arguments)
    if options.set and not options.out:
        parser.error("--set needs --out, since results/ is for the specs as they stand")
    if not shutil.which(options.program):
        parser.error(f"there is no program {options.program}: run `make build`")

    names = [] if options.names else list(SPECS)
    for wanted in options.names:
        found = [name for name in SPECS if Path(name).is_relative_to(wanted)]
        if not found:
            parser.error(f"there is no spec '{wanted}'; the specs are {', '.join(SPECS)}")
        names += found

    matplotlib.style.use(["default", RESULTS / "figures.mplstyle"])
    out = options.out or RESULTS
    for name in names:
        if "`tourney train`" in SPECS[name].read_text(encoding="utf-8"):
            print(f"{name} is a search, whose champions another spec plays", flush=True)
            continue
        if (folder := name.rpartition("/")[0]) and not script_of(folder).exists():
            print(f"{name} is an example, with no published results", flush=True)
            continue
        print(name, flush=True)
        run = out / "runs" / name
        if not options.no_play:
            settings = [*trained_in(SPECS[name], out / "runs"), *options.set]
            play(options.program, SPECS[name], run, settings)
        publish(name, run, out)


if __name__ == "__main__":
    main(sys.argv[1:])
