"""The `tourney` command that pip installs, and `python -m tourney`."""

import os
import shlex
import shutil
import signal
import sys

from tourney._tree import PROGRAM, environment


def _as_typed(program: str) -> str:
    """A shell hands over the whole path of a program that it found in PATH."""
    name = os.path.basename(program)
    return shlex.quote(name if shutil.which(name) == program else program)


def main() -> None:
    # Python ignores these signals, and the program would inherit that.
    for ignored in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored, signal.SIG_DFL)
    if __name__ == "__main__":
        command = f"{_as_typed(getattr(sys, 'orig_argv', [sys.executable])[0])} -m tourney"
    else:
        command = _as_typed(sys.argv[0])
    os.execve(PROGRAM, [PROGRAM, *sys.argv[1:]], {**environment(), "TOURNEY_COMMAND": command})


if __name__ == "__main__":
    main()
