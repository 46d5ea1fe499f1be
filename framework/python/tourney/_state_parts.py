"""Saves, compares and restores the state of objects other than plain lists and dicts."""

from __future__ import annotations

import gc
import io
from array import array
from collections import OrderedDict, deque
from collections.abc import Callable
from operator import is_, length_hint
from types import CellType, GeneratorType, MemberDescriptorType
from typing import Any

from tourney import _native

# A variable that leads to more items than this is checked rarely, unless play has changed it.
LARGE = 1000
BYTES_PER_ITEM = 64


class Part:
    """State that is not a plain list or dict. `items()` is compared by identity and `signature()`
    by value. `write` restores it from the saved items, and is None if that is impossible.
    """

    def __init__(
        self,
        items: Callable[[], list[Any]] = list,
        write: Callable[[list[Any]], object] | None = None,
        signature: Callable[[], object] = tuple,
    ) -> None:
        self.items, self.write, self.signature = items, write, signature
        self.saved, self.saved_signature = items(), signature()

    def changed(self) -> bool:
        now = self.items()
        same = len(now) == len(self.saved) and all(map(is_, now, self.saved))
        return not (same and self.signature() == self.saved_signature)


def array_parts(found: Any, written: bool) -> list[Part]:
    mapped_to_read = getattr(found, "mode", None) == "r"
    if mapped_to_read or (not found.flags.writeable and found.base is None):
        return []
    small = found.nbytes <= LARGE * BYTES_PER_ITEM
    original = found.copy() if written or small else None

    def write(items: list[Any]) -> None:
        found[...] = original

    def signature() -> object:
        if small or found.dtype.kind not in "biufc":
            return found.tobytes()
        return _native.digest(found.ravel("K"))

    def items() -> list[Any]:
        return list(found.flat) if found.dtype.kind == "O" else []

    writable = original is not None and found.flags.writeable
    return [
        Part(items, write if writable else None, signature),
        Part(signature=lambda: found.shape),
    ]


def container_parts(found: Any) -> list[Part]:
    kind = type(found)

    def refill(fill: Callable[[Any], object], items: Any) -> None:
        found.clear()
        fill(items)

    if issubclass(kind, set):
        items = list(found)
        # A set's order depends on its history, so it is rebuilt now just as each restore will do.
        refill(found.update, items)
        return [Part(write=lambda _: refill(found.update, items), signature=found.copy)]
    if issubclass(kind, deque):
        return [Part(lambda: list(found), lambda items: refill(found.extend, items))]
    if issubclass(kind, OrderedDict):
        pairs = list(found.items())
        return [Part(lambda: [*found, *found.values()], lambda _: refill(found.update, pairs))]
    if issubclass(kind, (bytearray, array)):
        original = found[:]
        return [Part(list, lambda _: found.__setitem__(slice(None), original), lambda: found[:])]
    if kind is CellType:
        return [_attribute_part(found, vars(CellType)["cell_contents"])]
    return _opaque_parts(found)


def _opaque_parts(found: Any) -> list[Part]:
    """State that compiled code keeps, as far as Python can see it."""
    kind = type(found)
    if kind.__name__ == "_lru_cache_wrapper":
        empty = found.cache_info().currsize == 0
        clear = (lambda _: found.cache_clear()) if empty else None
        return [Part(list, clear, lambda: found.cache_info().currsize)]
    if kind is GeneratorType:
        return [Part(lambda: gc.get_referents(found), None, lambda: _position_of(found))]
    if kind in (io.StringIO, io.BytesIO):
        return [Part(signature=lambda: found.closed or (found.tell(), found.getvalue()))]
    if issubclass(kind, io.IOBase):
        reads = kind is io.BufferedReader and not found.closed and found.seekable()
        return [Part(signature=lambda: found.closed or found.tell())] if reads else []
    if hasattr(kind, "__next__") and not kind.__dictoffset__:
        return [Part(lambda: gc.get_referents(found), None, lambda: _progress_of(found))]
    if hasattr(kind, "requires_grad") and hasattr(kind, "_version"):  # A tensor of torch.
        return [Part(lambda: [found.grad] if found.is_leaf else [], None, lambda: found._version)]
    return []


def _position_of(generator: Any) -> int:
    return generator.gi_frame.f_lasti if generator.gi_frame else -1


def _progress_of(iterator: Any) -> object:
    return repr(iterator) if type(iterator).__name__ == "count" else length_hint(iterator)


def slot_parts(found: object) -> list[Part]:
    return [
        _attribute_part(found, slot)
        for base in type(found).__mro__
        if vars(base).get("__slots__")
        for slot in vars(base).values()
        if isinstance(slot, MemberDescriptorType)
    ]


def _attribute_part(found: object, descriptor: Any) -> Part:
    def items() -> list[Any]:
        try:
            return [descriptor.__get__(found)]
        except (AttributeError, ValueError):
            return []

    def write(items: list[Any]) -> None:
        if items:
            descriptor.__set__(found, items[0])
        else:
            descriptor.__delete__(found)

    return Part(items, write)
