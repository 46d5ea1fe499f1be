"""The parameters that a spec can set, sweep and list."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar, Union, overload

Value = Union[bool, int, float, str]
_V = TypeVar("_V", bool, int, float, str)
_TYPES = {kind.__name__: kind for kind in (bool, int, float, str)}


class Parameter(NamedTuple):
    """One row of a strategy's table. The type of `default` is the parameter's type."""

    name: str
    default: Value
    required: bool = False
    minimum: float = -math.inf
    maximum: float = math.inf
    choices: str = ""
    help: str = ""
    per_lane: bool = True
    """Whether the lanes of one batch may differ in it."""

    def named(self, name: str, annotation: object) -> Parameter:
        """The declaration as it stands in a class, where an annotation may give its type."""
        kind = _TYPES.get(type_name(annotation), None if self.required else type(self.default))
        if kind is None or kind not in _TYPES.values():
            raise TypeError(f"the parameter '{name}' must be a bool, an int, a float or a str")
        typed = self._replace(name=name, default=kind())
        return typed if self.required else typed.defaulting_to(self.default)

    def defaulting_to(self, value: Value) -> Parameter:
        """The same with another default, which must be one that a spec could give."""
        kind = type(self.default)
        if not isinstance(value, (int, float) if kind is float else kind):
            raise TypeError(f"the parameter '{self.name}' takes {kind.__name__}, not {value!r}")
        if isinstance(value, str):
            if self.choices and value not in self.choices.split():
                raise ValueError(f"the parameter '{self.name}' takes one of: {self.choices}")
        elif not (math.isfinite(value) and self.minimum <= value <= self.maximum):
            raise ValueError(
                f"the parameter '{self.name}' takes a finite number from {self.minimum:g} to "
                f"{self.maximum:g}, not {value}"
            )
        return self._replace(default=kind(value), required=False)


def type_name(annotation: object) -> str:
    """An annotation as text, whether or not Python evaluated it."""
    return annotation.__name__ if isinstance(annotation, type) else str(annotation)


@overload
def parameter(
    default: _V,
    *,
    minimum: float = ...,
    maximum: float = ...,
    choices: Sequence[str] = ...,
    help: str = ...,
) -> _V: ...
@overload
def parameter(
    *, minimum: float = ..., maximum: float = ..., choices: Sequence[str] = ..., help: str = ...
) -> Any: ...
def parameter(
    default: Value | None = None,
    *,
    minimum: float = -math.inf,
    maximum: float = math.inf,
    choices: Sequence[str] = (),
    help: str = "",
) -> Any:
    """Declares a parameter, as a class attribute. Without a default, a spec must give it."""
    required = default is None
    return Parameter(
        "", "" if default is None else default, required, minimum, maximum, " ".join(choices), help
    )
