"""Runs clang-tidy on the named files, or on all, except those that have passed as they now are.

A file that passes leaves a stamp in ~/.cache/tourney/clang-tidy. The stamp's name is a hash of
clang-tidy's version and settings, the file's flags, and the text of all that it includes, so it
holds in any clone. Run this from the top of the checkout, after a build.
"""

import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path.cwd()
DATABASE = ROOT / "build/lint/compile_commands.json"
STAMPS = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "tourney/clang-tidy"
STAMP_SECONDS = 30 * 24 * 3600

Command = dict[str, str]


@functools.cache
def output_of(*words: str) -> str:
    return subprocess.check_output(words, text=True)


@functools.cache
def hash_of(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


def write_database() -> list[Command]:
    """Drops precompiled headers, which clang-tidy cannot read and which hide a missing include."""
    text = (ROOT / "build/compile_commands.json").read_text(encoding="utf-8")
    text = re.sub(r" -Winvalid-pch -include [^ ]+", "", text)
    DATABASE.parent.mkdir(exist_ok=True)
    DATABASE.write_text(text, encoding="utf-8")
    return list(json.loads(text))


def files_read_by(command: Command) -> list[Path]:
    words = shlex.split(command["command"])
    at = words.index("-o")
    words[at : at + 2] = ["-M"]
    rule = subprocess.check_output(words, cwd=command["directory"], text=True)
    return [Path(command["directory"], name) for name in shlex.split(rule.replace("\\\n", ""))[1:]]


def stamp_of(source: Path, commands: list[Command]) -> Path | None:
    """None for a file that the build leaves out, since clang-tidy guesses its flags."""
    if not commands:
        return None
    settings = [folder / ".clang-tidy" for folder in source.parents if folder.is_relative_to(ROOT)]
    inputs = [output_of("clang-tidy", "--version"), hash_of(Path(__file__))]
    inputs += [hash_of(file) for file in settings if file.exists()]
    for command in commands:
        inputs.append(command["command"])
        inputs += [f"{file} {hash_of(file)}" for file in files_read_by(command)]
    return STAMPS / hashlib.sha256("\n".join(inputs).replace(str(ROOT), "").encode()).hexdigest()


def check(source: Path, database: list[Command]) -> str:
    stamp = stamp_of(source, [command for command in database if Path(command["file"]) == source])
    outcome = "unchanged"
    if not (stamp and stamp.exists()):
        done = subprocess.run(
            ["clang-tidy", "-p", DATABASE.parent, "--quiet", source], capture_output=True, text=True
        )
        if done.returncode != 0:
            print(f"{source}:\n{done.stdout}{done.stderr}", flush=True)
            return "failed"
        outcome = "clean"
    if stamp:
        stamp.touch()
    return outcome


def main() -> None:
    names = sys.argv[1:] or output_of("git", "ls-files", "*.cpp", "*.c").splitlines()
    database = write_database()
    STAMPS.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        outcomes = list(pool.map(lambda name: check(ROOT / name, database), names))
    for stamp in STAMPS.iterdir():
        if stamp.stat().st_mtime < time.time() - STAMP_SECONDS:
            stamp.unlink()
    counts = (f"{outcomes.count(kind)} {kind}" for kind in ("clean", "unchanged", "failed"))
    print("clang-tidy:", ", ".join(counts))
    sys.exit("failed" in outcomes)


if __name__ == "__main__":
    main()
