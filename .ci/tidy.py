"""Runs clang-tidy on the named files, or on all, except those that have passed as they now are.

A file that passes leaves a stamp in ~/.cache/tourney/clang-tidy. The stamp's name is a hash of
clang-tidy's version and settings, the file's flags, and the text of all that it includes, so it
holds in any clone. Run this from the top of the checkout, after a build.

Most of clang-tidy's time goes on the headers, so files with the same flags are joined and checked
as one. A group that fails is halved until its files pass or fail alone. So every finding is
reported in its own file, and two files that cannot be joined cost only time.
"""

import functools
import hashlib
import itertools
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path.cwd()
BUILD = ROOT / "build"
SETTINGS = ROOT / ".clang-tidy"
STAMPS = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "tourney/clang-tidy"
STAMP_SECONDS = 30 * 24 * 3600
MOST_IN_GROUP = 20
# clang-format starts a declaration outside classes and functions in the first column.
DECLARATION = re.compile(
    r"(?m)^(?!namespace|template|using namespace)[\w\[][^(=\n]*?[ *&](\w+)(?:[({\[;]| [={:])"
)
DIRECTIVE = re.compile(r"(?m)^using namespace .*")


@functools.cache
def output_of(*words: str) -> str:
    return subprocess.check_output(words, text=True)


@functools.cache
def hash_of(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


@dataclass(eq=False)
class Source:
    """A file with one compile command, less the command's input and output."""

    file: Path
    command: list[str]

    @functools.cached_property
    def text(self) -> str:
        """The file's text, as it must read in another folder."""

        def resolved(include: re.Match[str]) -> str:
            sibling = self.file.parent / include[1]
            return f'#include "{sibling}"' if sibling.exists() else include[0]

        return re.sub(r'#include "(.+?)"', resolved, self.file.read_text(encoding="utf-8"))

    @functools.cached_property
    def names(self) -> set[str]:
        return set(DECLARATION.findall(self.text))

    def can_join(self, other: "Source") -> bool:
        """A macro or a `using namespace` would reach the other file, and a name in both clash."""
        return (
            self.command == other.command
            and "#define" not in self.text + other.text
            and DIRECTIVE.findall(self.text) == DIRECTIVE.findall(other.text)
            and self.names.isdisjoint(other.names)
        )


def sources_of(files: list[Path]) -> list[Source]:
    """One for each way that the build compiles a file, or with a guess at flags if it does not."""
    built = []
    for entry in json.loads((BUILD / "compile_commands.json").read_text(encoding="utf-8")):
        # clang-tidy cannot read GCC's precompiled headers, and rejects its `--param` flags.
        gcc_only = r" -Winvalid-pch -include [^ ]+| --param=[^ ]+"
        words = shlex.split(re.sub(gcc_only, "", entry["command"]))
        built.append(Source(Path(entry["file"]), words[: words.index("-o")]))

    def like_its_neighbour(file: Path) -> Source:
        alike = (source for source in built if source.file.suffix == file.suffix)
        nearest = max(alike, key=lambda source: len(os.path.commonpath([source.file, file])))
        return Source(file, nearest.command)

    left_out = sorted(set(files) - {source.file for source in built})
    return [source for source in built if source.file in files] + [
        *map(like_its_neighbour, left_out)
    ]


@functools.cache
def stamp_of(source: Source) -> Path:
    rule = subprocess.check_output([*source.command, "-M", source.file], cwd=BUILD, text=True)
    read = [BUILD / name for name in shlex.split(rule.replace("\\\n", ""))[1:]]
    inputs = [output_of("clang-tidy", "--version"), hash_of(Path(__file__)), hash_of(SETTINGS)]
    inputs += source.command + [f"{file} {hash_of(file)}" for file in read]
    return STAMPS / hashlib.sha256("\n".join(inputs).replace(str(ROOT), "").encode()).hexdigest()


def has_changed(source: Source) -> bool:
    """Renews the stamp of a file that has not."""
    if stamp_of(source).exists():
        stamp_of(source).touch()
        return False
    return True


def grouped(sources: list[Source]) -> list[list[Source]]:
    """The largest come first, so that no core is left to finish one alone."""
    groups: list[list[Source]] = []
    for source in sources:
        for group in groups:
            if len(group) < MOST_IN_GROUP and all(map(source.can_join, group)):
                group.append(source)
                break
        else:
            groups.append([source])
    return sorted(groups, key=len, reverse=True)


def findings(file: Path, command: list[str]) -> str:
    """Empty if the file passes."""
    words = ["clang-tidy", "--quiet", f"--config-file={SETTINGS}", str(file), "--", *command[1:]]
    done = subprocess.run(words, cwd=BUILD, capture_output=True, text=True)
    return f"{file}:\n{done.stdout}{done.stderr}" if done.returncode != 0 else ""


def check(group: list[Source]) -> Counter[str]:
    if len(group) == 1:
        if found := findings(group[0].file, group[0].command):
            print(found, flush=True)
            return Counter(failed=1)
    else:
        with tempfile.TemporaryDirectory() as folder:
            joined = Path(folder, "joined").with_suffix(group[0].file.suffix)
            joined.write_text("\n".join(source.text for source in group), encoding="utf-8")
            # One file's constant may share its name with another's local variable.
            if findings(joined, [*group[0].command, "-Wno-shadow"]):
                half = len(group) // 2
                return check(group[:half]) + check(group[half:])
    for source in group:
        stamp_of(source).touch()
    return Counter(clean=len(group))


def main() -> None:
    names = sys.argv[1:] or output_of("git", "ls-files", "*.cpp", "*.c").splitlines()
    sources = sources_of([ROOT / name for name in names])
    STAMPS.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        changed = list(itertools.compress(sources, pool.map(has_changed, sources)))
        counts = sum(pool.map(check, grouped(changed)), Counter[str]())
    for stamp in STAMPS.iterdir():
        if stamp.stat().st_mtime < time.time() - STAMP_SECONDS:
            stamp.unlink()
    unchanged = len(sources) - len(changed)
    print(f"clang-tidy: {counts['clean']} clean, {unchanged} unchanged, {counts['failed']} failed")
    sys.exit(counts["failed"] > 0)


if __name__ == "__main__":
    main()
