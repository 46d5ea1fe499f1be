"""Reads what a `BatchedStrategy` declares. A worker imports this before it needs NumPy."""

from __future__ import annotations

from typing import Any

from tourney._failure import Refusal
from tourney._learner import Learner
from tourney._methods import acts_slowly
from tourney._parameter import Parameter


def batched_parameters(kind: Any, parameters: dict[str, Parameter]) -> list[Parameter]:
    """The class's parameters, of which only those in `per_lane` may differ within a batch."""
    per_lane = kind.per_lane.split() if isinstance(kind.per_lane, str) else kind.per_lane
    for name in per_lane:
        # A preset hides a parameter, and leaves it a plain value.
        known = name in parameters or hasattr(kind, name)
        if not known or isinstance(getattr(kind, name), str):
            raise Refusal(
                f"{kind.__name__}.per_lane names '{name}', which is not one of its parameters of "
                "type bool, int or float"
            )
    return [row._replace(per_lane=name in per_lane) for name, row in parameters.items()]


def batched_learner(kind: type) -> Learner:
    """Of a learner's hooks, a batched strategy can have only `start_episode`."""
    if acts_slowly(kind):
        raise Refusal(
            f"{kind.__name__}.act is `async`, which a BatchedStrategy's cannot be. Derive the "
            "class from Strategy, whose calls for many matches overlap"
        )
    starts = callable(getattr(kind, "start_episode", None))
    return Learner(learns=starts, start_episode=starts)
