"""Finds the files that a plugin's imports and strings could mean, without running it."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterator

from tourney._code import names_in, strings_in
from tourney._sources import Sources, in_library

_READS = re.compile(r"(?i)open|read|load|file|import|connect|path|fromtxt")
_WRITES = re.compile(r"(?i)write|save|^to_|^dump|basicConfig|FileHandler|touch|mkdir|makedirs")
_WRITE_MODE = re.compile(r"[wax][bt+]*")
_PLACEHOLDER = r"\{[^{}]*\}|%[-\d.]*[sdf]"
SYSTEM_FOLDERS = (
    "/dev/",
    "/etc/",
    "/proc/",
    "/sys/",
    "/usr/lib/",
    f"{sys.base_prefix}/share/",
    "/usr/share/",
)
# A folder with more files than this is not hashed, even if the plugin names it.
_MOST_FILES = 2000


def named_files(sources: Sources, modules: set[str], folders: list[str]) -> set[str]:
    """The files that the imports and the strings of some modules could mean."""
    codes = {}
    for module in modules:
        try:
            codes[module] = sources.code(module)
        except (OSError, SyntaxError, ValueError):
            continue  # It is reported if it is ever imported.
    names = frozenset().union(*map(names_in, codes.values()))
    # Imported modules in the plugin's own folder are frozen, and so hashed, by the host.
    found = {
        file
        for folder in folders
        if folder != sources.folder
        for file in _modules_in(folder, names)
    }
    if not any(map(_READS.search, names)):
        return found
    texts = {text for code in codes.values() for text in strings_in(code)}
    texts -= {text for module in codes for text in outputs_named(sources.text(module))}
    places = {*folders, *map(os.path.dirname, codes)}
    if "__file__" not in names:
        places.add(os.getcwd())
    return found | _files_matching(texts, places, names)


def _modules_in(folder: str, names: frozenset[str]) -> Iterator[str]:
    for entry in _listing(folder):
        if entry.removesuffix(".py") in names:
            path = os.path.join(folder, entry)
            yield from (
                file for file in _files_under(path) if file.endswith(".py") and not in_library(file)
            )


def _files_matching(texts: set[str], places: set[str], names: frozenset[str]) -> set[str]:
    """The files that strings may mean: each as a path, module, path component, glob or suffix."""
    from fnmatch import translate

    steps = {step for text in texts for step in text.split("/") if step.strip(".")}
    exact = steps | {step.partition(".")[0] + ".py" for step in steps}
    exact |= {step.partition(".")[0] for step in steps}
    globs = [re.sub(_PLACEHOLDER, "*", step) for step in steps if re.search(r"[*{%]", step)]
    globs += [f"*{step}" for step in steps if re.fullmatch(r"([-_]\w*)?(\.[A-Za-z]\w*)+", step)]
    patterns = [translate(glob) for glob in globs if re.search(r"\w", glob)]
    pattern = re.compile("|".join(patterns) or "(?!)")

    found = set()
    if ".." in texts or "parents" in names or "pardir" in names:
        places = places | {os.path.dirname(place) for place in places}
    for text in texts:
        if "/" in text or "." in text:
            for place in (*places, os.getcwd()):
                path = os.path.normpath(os.path.join(place, os.path.expanduser(text)))
                if os.path.isfile(path):
                    found.add(path)
                elif text.startswith(("/", "~", "../")) and text.strip("/~."):
                    places = places | {path if os.path.isdir(path) else os.path.dirname(path)}
    for place in places:
        for entry in _listing(place):
            path = os.path.join(place, entry)
            if entry in exact or (pattern.match(entry) and os.path.isfile(path)):
                found.update(_files_under(path))
    return {file for file in found if not file.startswith(SYSTEM_FOLDERS) and not in_library(file)}


def _listing(folder: str) -> list[str]:
    try:
        return os.listdir(folder)
    except OSError:
        return []


def _files_under(path: str) -> list[str]:
    """A file, or a folder's files without caches, environments and tourney's results."""
    if os.path.isfile(path):
        return [path]
    found = []
    for folder, inner, files in os.walk(path):
        if _is_output(folder, files) or "pyvenv.cfg" in files:
            inner.clear()
            continue
        inner[:] = [name for name in inner if name != "__pycache__" and name[0] != "."]
        found += [os.path.join(folder, name) for name in files if name[0] != "."]
        if len(found) > _MOST_FILES:
            return []
    return found


def _is_output(folder: str, files: list[str]) -> bool:
    finished = "manifest.json" in files and "report.html" in files
    under_way = any(name.startswith(("journal", "shard-")) for name in files)
    return finished or under_way or folder.endswith("/results/runs")


def outputs_named(source: bytes) -> set[str]:
    """The strings that name only what a module writes. A log must not change the hash."""
    if not re.search(rb"""(?i)["'][wax][bt+]*["']|write|save|\.to_|logging""", source):
        return set()
    import ast

    nodes = list(ast.walk(ast.parse(source)))
    values = {
        ast.unparse(target): node.value
        for node in nodes
        if isinstance(node, (ast.Assign, ast.AnnAssign)) and node.value is not None
        for target in (node.targets if isinstance(node, ast.Assign) else [node.target])
    }

    def strings(node: ast.AST, depth: int = 3) -> set[str]:
        found = set()
        for inner in ast.walk(node):
            if isinstance(inner, ast.Constant) and isinstance(inner.value, str):
                found.add(inner.value)
            elif depth and isinstance(inner, (ast.Name, ast.Attribute)):
                value = values.get(ast.unparse(inner))
                found |= strings(value, depth - 1) if value else set()
        return found

    written: set[str] = set()
    read: set[str] = set()
    for call in (node for node in nodes if isinstance(node, ast.Call)):
        name = getattr(call.func, "attr", None) or getattr(call.func, "id", "")
        given = strings(call)
        if _WRITES.search(name) or (name == "open" and any(map(_WRITE_MODE.fullmatch, given))):
            written |= given
        elif re.search(r"open|read|load|fromfile|fromtxt|glob|iterdir|listdir", name):
            read |= given
    return written - read
