"""Holds includes to the layers that framework/CMakeLists.txt declares, and folders to their size.

It also finds uses of fmt::join that lack their header. Run this from the top of the checkout.
"""

import os
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

MOST_FILES = 30
SDK = "framework/include"
INCLUDE_PATH = ["framework", SDK, "plugins"]
# Highway includes a file by the name in a macro.
INCLUDE = re.compile(r'\s*#\s*(?:include|define HWY_TARGET_INCLUDE)\s*(["<])([^">]+)')


class Layers:
    """The calls of tourney_layer. A layer's name here is its folder, such as framework/run."""

    def __init__(self) -> None:
        text = re.sub("#.*", "", Path("framework/CMakeLists.txt").read_text(encoding="utf-8"))
        self.uses: dict[str, list[str]] = {}
        self.features: set[str] = set()
        for name, options in re.findall(r"(?m)^\s*tourney_layer\((\w+)([^)]*)\)", text):
            used = " ".join(re.findall(r"USES([\sa-z0-9_]*)", options)).split()
            self.uses[f"framework/{name}"] = [f"framework/{other}" for other in used]
            if "FEATURE" in options.split():
                self.features.add(f"framework/{name}")

    def reached_from(self, folder: str) -> set[str]:
        reached = [folder]
        for layer in reached:
            reached += [used for used in self.uses.get(layer, []) if used not in reached]
        return set(reached)

    def allows(self, folder: str, included: str) -> bool:
        # A program, such as cli, is built by its own CMakeLists.txt from any part of the framework.
        if folder.startswith("framework/") and Path(folder, "CMakeLists.txt").exists():
            return included.startswith("framework/")
        return included == SDK or included in self.reached_from(folder)


def folder_of(file: Path) -> str:
    return "/".join(file.parts[:2])


def includes_of(file: Path) -> Iterator[tuple[int, Path]]:
    """The line and the target of each include of one of the project's own files."""
    for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1):
        if found := INCLUDE.match(line):
            places = [str(file.parent)] * (found[1] == '"') + INCLUDE_PATH
            targets = (Path(os.path.normpath(Path(place, found[2]))) for place in places)
            if target := next(filter(Path.is_file, targets), None):
                yield number, target


def violations(files: list[Path]) -> Iterator[str]:
    for parent, count in Counter(file.parent for file in files).items():
        if count > MOST_FILES:
            yield f"{parent} holds {count} files; split it, so that none holds over {MOST_FILES}"

    layers = Layers()
    for layer, used in layers.uses.items():
        for feature in sorted(layers.features.intersection(used)):
            yield f"{layer} uses the feature {feature}; move what they share to a layer below both"

    for file in files:
        if file.parts[0] in {"framework", "plugins"} and re.fullmatch(r"\.[ch](pp)?", file.suffix):
            folder = folder_of(file)
            for number, target in includes_of(file):
                if not layers.allows(folder, folder_of(target)):
                    allowed = ", ".join(sorted(layers.reached_from(folder) | {SDK}))
                    yield f"{file}:{number} includes {target}, and may include only {allowed}"


def missing_includes(files: list[Path]) -> Iterator[str]:
    """The fmt that CI builds with has `join` in format.h, and later ones do not."""
    for file in files:
        if file.suffix in {".cpp", ".hpp"}:
            text = file.read_text(encoding="utf-8")
            if "fmt::join" in text and "<fmt/ranges.h>" not in text:
                yield f"{file} uses fmt::join, and must include <fmt/ranges.h>"


def main() -> None:
    listed = subprocess.check_output(["git", "ls-files", "-zco", "--exclude-standard"], text=True)
    files = [Path(name) for name in listed.split("\0") if Path(name).is_file()]
    sys.exit("\n".join([*violations(files), *missing_includes(files)]) or None)


if __name__ == "__main__":
    main()
