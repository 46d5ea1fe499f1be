"""Runs the program for one command, and turns its exit status into Python's terms."""

from __future__ import annotations

import os
import signal
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Sequence
from typing import NamedTuple

from tourney._client.errors import DisqualifiedWarning, Error, SpecError
from tourney._client.progress import Progress
from tourney._tree import PROGRAM, environment

FAILED, BAD_INPUT, DISQUALIFIED, INTERRUPTED = 1, 2, 3, 130
# Opens a line of progress (os/progress_bar.cpp). No plugin's output can hold it.
_PROGRESS_MARK = "\x1e"


class Finished(NamedTuple):
    status: int
    output: str
    messages: str

    def checked(self) -> str:
        """Its output, if it did not fail. Its messages are passed on."""
        if self.status == DISQUALIFIED:
            warn_of_disqualification(self.messages.strip())
        elif self.status == INTERRUPTED:
            raise KeyboardInterrupt
        elif self.status != 0:
            kind = SpecError if self.status == BAD_INPUT else Error
            raise kind(reason_for(self.status, self.messages))
        else:
            pass_on(self.messages)
        return self.output


def execute(words: Sequence[object], progress: bool = False) -> Finished:
    """Runs `tourney` with these arguments."""
    bar = Progress(progress)
    messages = []
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen(
            [PROGRAM, *map(str, words)],
            env={**environment(), "TOURNEY_PROGRESS_LINES": "1"},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="backslashreplace",
        )
        try:
            for line in process.stderr or ():
                message, mark, report = line.partition(_PROGRESS_MARK)
                messages.append(message)
                if mark:
                    share, _, text = report.rstrip("\n").partition(" ")
                    bar.show(float(share), text)
        except BaseException:
            # On SIGINT the program saves its progress, so that repeating the call resumes the run.
            process.send_signal(signal.SIGINT)
            raise
        finally:
            bar.clear()
            try:
                process.communicate()
            finally:
                process.kill()  # Does nothing, unless a second Ctrl-C cut the wait short.
        output.seek(0)
        text = output.read().decode(errors="backslashreplace")
    return Finished(process.returncode, text, "".join(messages))


def reason_for(status: int, messages: str) -> str:
    """Why the program failed."""
    return messages.strip().removeprefix("tourney: ") or f"tourney ended with status {status}"


def pass_on(messages: str) -> None:
    if messages and sys.stderr is not None:
        sys.stderr.write(messages)


def warn_of_disqualification(message: str) -> None:
    """The warning points at the user's own line."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_code.co_filename.startswith(os.path.dirname(__file__)):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, DisqualifiedWarning, stacklevel=level)
