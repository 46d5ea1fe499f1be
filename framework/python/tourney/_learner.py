"""Finds the hooks of a learner, and refuses those that are misdeclared. A method that only shares a
hook's name, such as `policy(self, state)`, is the author's own.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from tourney._failure import Refusal
from tourney._methods import argument_names, attributes

_EPISODE_SYNONYMS = ("new_episode", "begin_episode", "on_episode", "startEpisode")


class Learner(NamedTuple):
    """Which hooks a class has."""

    learns: bool = False
    policy: bool = False
    policy_takes_situation: bool = False
    remember: bool = False
    fixed_memory: bool = False
    start_episode: bool = False
    exploring: bool = False
    freeze: bool = False
    save_learned: bool = False

    def names(self) -> set[str]:
        """The methods that the host may call."""
        found = {name for name, has in self._asdict().items() if has}
        return found | {"load_learned"} if self.save_learned else found


def learner_of(kind: type) -> Learner:
    def required(method: str) -> list[str] | None:
        if not callable(getattr(kind, method, None)):
            return None
        return [name for name, optional in argument_names(kind, method).items() if not optional]

    def demand(holds: bool, method: str, signature: str) -> None:
        if not holds:
            raise Refusal(f"{kind.__name__}.{method} must be written `{signature}`")

    policy = required("policy")
    has_policy = policy in ([], ["situation"])
    starts = required("start_episode") == []
    saves = required("save_learned") is not None or required("load_learned") is not None
    learns = has_policy or starts or saves
    if policy is not None and (learns or "situation" in policy):
        demand(has_policy, "policy", "def policy(self, situation)")

    reads_memory = any("situation" in (required(m) or ()) for m in ("act", "observe", "policy"))
    remember = required("remember")
    remembers = reads_memory and remember is not None
    if remembers:
        demand(len(remember or ()) == 2, "remember", "def remember(self, memory, last)")
    elif remember == ["memory", "last"] and learns:
        raise Refusal(f"nothing reads {kind.__name__}'s memory: give `policy` a `situation`")

    for method in ("start_episode", *_EPISODE_SYNONYMS) if learns and not starts else ():
        demand(required(method) is None, method, "def start_episode(self)")
    if saves:
        demand(required("save_learned") == [], "save_learned", "def save_learned(self)")
        loads = len(required("load_learned") or ()) == 1
        demand(loads, "load_learned", "def load_learned(self, data)")

    return Learner(
        learns=learns,
        policy=has_policy,
        policy_takes_situation=policy == ["situation"],
        remember=remembers,
        fixed_memory=isinstance(attributes(kind).get("remember"), staticmethod),
        start_episode=starts,
        exploring=has_policy and required("exploring") == [],
        freeze=learns and required("freeze") == [],
        save_learned=saves,
    )


def is_move(answer: Any, actions: int) -> bool:
    """A bool is none, since True could mean cooperate or action 1, which is defect."""
    return hasattr(answer, "__index__") and not isinstance(answer, bool) and 0 <= answer < actions


def weights_of(answer: Any, actions: int) -> Sequence[float]:
    """What `policy` returned, as a weight for each action."""
    if hasattr(answer, "__len__") and not isinstance(answer, (dict, str)):
        if len(answer) == actions:
            return [float(weight) for weight in answer]
    elif is_move(answer, actions):
        return [float(action == answer) for action in range(actions)]
    raise Refusal(
        f"its `policy` returned {answer!r}: return a move from 0 to {actions - 1}, or a list of "
        f"{actions} chances"
    )
