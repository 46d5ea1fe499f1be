"""Where a call writes when it is given no `out`: never in the working directory."""

from __future__ import annotations

import atexit
import contextlib
import functools
import hashlib
import json
import os
import shutil
import tempfile
import threading
import time
from pathlib import Path

# Finished results are removed once they are this old, if they were this quick to make.
_KEPT_SECONDS = 7 * 24 * 3600
_QUICK_SECONDS = 60


def scratch_folder() -> Path:
    """A private folder that goes when this process ends. Forked children share it."""
    folder = _new_scratch_folder()
    folder.mkdir(mode=0o700, exist_ok=True)  # The system may have tidied it away meanwhile.
    return folder


@functools.cache
def _new_scratch_folder() -> Path:
    folder, owner = Path(tempfile.mkdtemp(prefix="tourney-")), os.getpid()

    @atexit.register
    def remove() -> None:
        if os.getpid() == owner:
            shutil.rmtree(folder, ignore_errors=True)

    return folder


def cached_folder(name: str, *call: object) -> Path:
    """The folder in the user's cache for a call. Repeating the call finds it again, and resumes."""
    digest = hashlib.sha256(repr((os.getcwd(), *call)).encode()).hexdigest()[:8]
    cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return _runs_folder(os.path.abspath(cache)) / f"{name}-{digest}"


@functools.cache
def _runs_folder(cache: str) -> Path:
    runs = Path(cache, "tourney", "runs")
    with contextlib.suppress(OSError):
        runs.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not os.access(runs, os.W_OK):
        return scratch_folder()
    for folder in runs.iterdir():
        with contextlib.suppress(OSError, ValueError, KeyError):
            if time.time() - folder.stat().st_mtime > _KEPT_SECONDS and _is_cheap(folder):
                shutil.rmtree(folder)
    return runs


def _is_cheap(folder: Path) -> bool:
    """Whether it holds quick results, or only a spec that was refused."""
    file = folder / "manifest.json"
    if not file.exists():
        return all(path.suffix in (".yaml", ".py") for path in folder.rglob("*.*"))
    manifest = json.loads(file.read_bytes())
    quick = manifest["complete"] and sum(manifest["timings"].values()) < _QUICK_SECONDS
    # Those entrants' moves may have been paid for, and cannot be made again.
    return quick and not manifest["irreproducible"]


def write_whole(file: Path, text: bytes) -> None:
    """Writes a file whose name holds a hash of its text, unless it is there already."""
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        draft = file.with_suffix(f".{os.getpid()}-{threading.get_ident()}")
        draft.write_bytes(text)
        draft.replace(file)
