"""The arguments of an Axelrod player's constructor, as parameters that a spec can set."""

from __future__ import annotations

import inspect
import math
from typing import Any

import axelrod

from tourney._parameter import Parameter, Value, type_name

_WORDS = {"C": axelrod.Action.C, "D": axelrod.Action.D, "true": True, "false": False}


class Arguments:
    """Numbers, flags and text keep their type. Any other argument is text, in which a list
    arrives as "a b c" and a table as "a b; c d", and which is left out when empty.
    """

    def __init__(self, kind: Any) -> None:
        _, *declared = inspect.signature(kind.__init__).parameters.values()
        self.declared = {
            argument.name: argument
            for argument in declared
            if argument.kind in (argument.POSITIONAL_OR_KEYWORD, argument.KEYWORD_ONLY)
        }
        self.parameters = [_parameter_of(argument) for argument in self.declared.values()]

    def read(self, values: dict[str, Value]) -> dict[str, object]:
        """The keyword arguments that differ from their defaults."""
        return {
            row.name: _read(values[row.name], self.declared[row.name])
            for row in self.parameters
            if values[row.name] != row.default or row.required
        }


def _parameter_of(argument: inspect.Parameter) -> Parameter:
    default, hint = argument.default, type_name(argument.annotation)
    if isinstance(default, (bool, str)) or (isinstance(default, int) and hint == "int"):
        return Parameter(argument.name, default)
    if isinstance(default, (int, float)) and math.isfinite(default):
        return Parameter(argument.name, float(default))
    if default is argument.empty:
        return Parameter(argument.name, 0.0 if hint in ("int", "float") else "", required=True)
    return Parameter(argument.name, "", help=f"Left out, it is {type_name(default)}.")


def _read(value: Value, argument: inspect.Parameter) -> object:
    default, hint = argument.default, type_name(argument.annotation).lower()
    if isinstance(value, float):
        return int(value) if value.is_integer() and not isinstance(default, float) else value
    if not isinstance(value, str) or isinstance(default, str) or hint == "str":
        return value
    sequence = tuple if "tuple" in hint or isinstance(default, tuple) else list
    rows = [sequence(map(_read_word, row.split())) for row in value.split(";")]
    if len(rows) > 1:
        return sequence(rows)
    (row,) = rows
    listed = "list" in hint or sequence is tuple or isinstance(default, list)
    # A lone player is a team of one, unless the default is a lone player.
    team = len(row) == 1 and isinstance(row[0], type) and default is None
    return row if len(row) != 1 or listed or team else row[0]


def _read_word(word: str) -> object:
    for number in (int, float):
        try:
            return number(word)
        except ValueError:
            pass
    player = getattr(axelrod, word, None)
    if isinstance(player, type) and issubclass(player, axelrod.Player):
        return player
    return _WORDS.get(word, word)
