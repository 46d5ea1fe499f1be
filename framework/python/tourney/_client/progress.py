"""Shows how far a command has come: as a bar in a notebook's cell, or on a terminal's last line."""

from __future__ import annotations

import html
import shutil
import sys
import time
from typing import Any

# A call that is over by then shows nothing.
_PATIENCE_SECONDS = 0.5


class Progress:
    def __init__(self, wanted: bool) -> None:
        self._wanted = wanted
        self._started = time.monotonic()
        shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
        self._in_notebook = hasattr(shell, "kernel")
        self._cell: Any = None
        self._on_terminal = False

    def show(self, share: float, line: str) -> None:
        """`line` is the program's own: a bar in brackets, and then words."""
        if not self._wanted or time.monotonic() < self._started + _PATIENCE_SECONDS:
            return
        if self._in_notebook:
            words = html.escape(line.partition("]")[2].strip())
            self._draw(f'<progress value="{share}" style="width:20em"></progress> {words}', line)
        elif sys.stderr is not None and sys.stderr.isatty():
            self._on_terminal = True
            width = shutil.get_terminal_size().columns - 1
            print(f"\r{line[:width]}\x1b[K\r", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._cell is not None:
            self._draw("", "")
        if self._on_terminal:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)

    def _draw(self, markup: str, text: str) -> None:
        forms = {"text/html": markup, "text/plain": text}
        if self._cell is None:
            self._cell = sys.modules["IPython.display"].display(forms, raw=True, display_id=True)
        else:
            self._cell.update(forms, raw=True)
