"""What the host is told when a plugin's code raises."""

from __future__ import annotations

import errno
import os


class Refusal(Exception):
    """Raised from a strategy's `__init__`, it rejects the spec with this reason before any play."""


def explain(error: BaseException) -> tuple[bool, bool, bytes]:
    """Whether the error is a refusal, whether it is a lack of memory, and its reason or traceback
    as UTF-8.
    """
    if is_out_of_memory(error):
        return False, True, b""
    refused = isinstance(error, Refusal)
    text = str(error) if refused else f"it raised an exception\n{traceback_of(error)}"
    return refused, False, text.replace("\0", "\\0").encode(errors="backslashreplace")


def is_out_of_memory(error: BaseException) -> bool:
    if isinstance(error, OSError):
        return error.errno == errno.ENOMEM
    if type(error).__name__ == "OutOfMemoryError":
        return type(error).__module__.partition(".")[0] == "torch"
    # For main memory, torch raises a plain RuntimeError that only its allocator's name marks.
    from_torch = type(error) is RuntimeError and "DefaultCPUAllocator: " in str(error)
    return from_torch or isinstance(error, MemoryError)


def traceback_of(error: BaseException) -> str:
    """The traceback, without the frames of this package and of Python's importer."""
    import traceback

    from tourney._slow.secrets import without_secrets

    machinery = (os.path.dirname(__file__) + os.sep, "<frozen importlib")
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(machinery)]
    return without_secrets("".join(report.format()).rstrip())
