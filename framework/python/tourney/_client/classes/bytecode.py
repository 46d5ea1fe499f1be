"""What a function's compiled code uses. Its source may not exist, as after `exec`."""

from __future__ import annotations

import dis
import functools
import hashlib
import linecache
from collections.abc import Iterator
from types import CodeType
from typing import NamedTuple

_GLOBAL_STEPS = {"LOAD_GLOBAL", "LOAD_NAME", "STORE_GLOBAL", "DELETE_GLOBAL"}


class Facts(NamedTuple):
    code: CodeType
    """The same code with nothing of where it was typed: its lines count from its own first."""
    lines: list[str]
    """Its source, if that can be had."""
    chains: list[tuple[str, ...]]
    """Each global that it uses, with the attributes that follow: `("np", "random", "rand")`."""
    imports: frozenset[str]
    assigns_shared: bool
    """Whether it may assign to a global, a closure's variable or an attribute of a class."""


@functools.lru_cache(maxsize=4096)
def facts_of(code: CodeType) -> Facts:
    codes = list(_with_inner(code))
    first = code.co_firstlineno
    last = max((n or first for one in codes for _, n in dis.findlinestarts(one)), default=first)
    lines = [line.rstrip() for line in linecache.getlines(code.co_filename)[first - 1 : last]]
    digest = hashlib.sha256(repr(lines).encode()).hexdigest()[:8]
    listings = [
        [step for step in dis.get_instructions(one) if step.opname != "EXTENDED_ARG"]
        for one in codes
    ]
    return Facts(
        _moved(code, f"<code {digest}>", first - 1),
        lines,
        sorted({chain for steps in listings for chain in _chains(steps)}),
        frozenset(s.argval for steps in listings for s in steps if s.opname == "IMPORT_NAME"),
        any(_assigns_shared(steps, code.co_freevars) for steps in listings),
    )


def _with_inner(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _with_inner(constant)


def _moved(code: CodeType, file: str, lines: int) -> CodeType:
    constants = (_moved(c, file, lines) if isinstance(c, CodeType) else c for c in code.co_consts)
    first = max(code.co_firstlineno - lines, 1)
    return code.replace(co_filename=file, co_firstlineno=first, co_consts=tuple(constants))


def _chains(steps: list[dis.Instruction]) -> Iterator[tuple[str, ...]]:
    for start, step in enumerate(steps):
        if step.opname in _GLOBAL_STEPS:
            end = start + 1
            while steps[end].opname in ("LOAD_ATTR", "LOAD_METHOD"):
                end += 1
            yield tuple(link.argval for link in steps[start:end])


def _assigns_shared(steps: list[dis.Instruction], closure: tuple[str, ...]) -> bool:
    """A wrong yes costs only speed: each player then gets its own copy of the plugin."""
    for step, second, third in zip(steps, steps[1:], steps[2:]):
        if second.opname in ("STORE_GLOBAL", "DELETE_GLOBAL"):
            return True
        if second.opname == "STORE_DEREF" and second.argval in closure:
            return True
        # `owner.name += 1` copies the owner before it reads the attribute.
        updates = second.opname in ("COPY", "DUP_TOP") and third.opname == "LOAD_ATTR"
        if second.opname == "STORE_ATTR" or updates:
            owner = step.argval[-1] if "FAST_LOAD" in step.opname else step.argval
            shared = step.opname == "LOAD_GLOBAL" or step.opname.startswith("CALL")
            if shared or owner in ("cls", "__class__", *closure):
                return True
    return False
