"""Facts about modules and compiled code, found without running them."""

from __future__ import annotations

import functools
from collections.abc import Iterator
from types import CodeType

HEAP_TYPE = 1 << 9
"""The flag of a class that was made at run time, and is not built in."""


def file_of(module: object) -> str:
    """Empty for a module without a file."""
    return str(getattr(module, "__dict__", {}).get("__file__") or "")


@functools.cache
def names_in(code: CodeType) -> frozenset[str]:
    """The globals, attributes and modules that some code names."""
    inner = (names_in(value) for value in code.co_consts if isinstance(value, CodeType))
    return frozenset(part for name in code.co_names for part in name.split(".")).union(*inner)


def strings_in(constant: object) -> Iterator[str]:
    """The string constants of some code that are short enough to name a file."""
    if isinstance(constant, str):
        if 0 < len(constant) < 256 and constant.isprintable():
            yield constant
    elif isinstance(constant, (CodeType, tuple, frozenset)):
        for inner in constant.co_consts if isinstance(constant, CodeType) else constant:
            yield from strings_in(inner)
