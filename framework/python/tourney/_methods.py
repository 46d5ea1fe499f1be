"""Finds which arguments a strategy's methods take, and refuses common mistakes in them."""

from __future__ import annotations

import functools
from types import FunctionType
from typing import Any

from tourney._code import names_in
from tourney._failure import Refusal
from tourney._strategy import BatchedStrategy, Round, Strategy, other_among_many

_LETTERS = {"random": "r", "turn": "t", "history": "h"}
_BATCHED_LETTERS = {
    "act": {"random": "r", "turn": "t", "observation": "o"},
    "observe": {"random": "r", "turn": "t"},
}
# What other libraries call `observe`.
_OBSERVE_SYNONYMS = ("update", "learn", "step", "record", "remember", "on_round", "after_round")
# Those of a Round's names that seldom mean anything else.
_ROUND_NAMES = frozenset(Round._fields) - {"signal", "state", "next_state", "moved"}
_COROUTINE = 0x80  # inspect.CO_COROUTINE
_MUTATORS = frozenset(("add", "append", "appendleft", "extend", "insert", "update"))


def attributes(kind: type) -> dict[str, Any]:
    return {name: value for base in reversed(kind.__mro__) for name, value in vars(base).items()}


def argument_names(kind: type, method: str) -> dict[str, bool]:
    """A method's arguments after `self`, and whether each has a default.

    `inspect.signature` would add a third to a worker's start.
    """
    function = getattr(kind, method)
    while hasattr(function, "__wrapped__"):
        function = function.__wrapped__
    if not hasattr(function, "__code__"):
        return {}
    code = function.__code__
    required = code.co_argcount - len(function.__defaults__ or ())
    names = {name: i >= required for i, name in enumerate(code.co_varnames[: code.co_argcount])}
    if method == "__init__":
        for name in code.co_varnames[code.co_argcount :][: code.co_kwonlyargcount]:
            names[name] = name in (function.__kwdefaults__ or {})
    static = isinstance(attributes(kind)[method], staticmethod)
    return dict(list(names.items())[0 if static else 1 :])


def acts_slowly(kind: type) -> bool:
    """Whether its `act` is a coroutine. No other method that the host calls may be one."""

    def is_async(method: str) -> bool:
        function = getattr(kind, method, None)
        while function is not None:
            if getattr(getattr(function, "__code__", None), "co_flags", 0) & _COROUTINE:
                return True
            function = getattr(function, "__wrapped__", None)
        return False

    for method in filter(is_async, ("__init__", "observe", "probe", "policy", "start_episode")):
        raise Refusal(f"{kind.__name__}.{method} is `async`, and only `act` may be")
    return is_async("act")


def check_arguments(kind: type, method: str, names: dict[str, bool], known: list[str]) -> None:
    for name, optional in names.items():
        if name not in known and not optional:
            raise TypeError(
                f"{kind.__name__}.{method} takes '{name}', and can ask only for: {', '.join(known)}"
            )


def letters_of(kind: type, method: str) -> str:
    """A letter for each argument that `act` or `observe` asks for."""
    names = argument_names(kind, method)
    batched = issubclass(kind, BatchedStrategy)
    letters = dict(_BATCHED_LETTERS[method] if batched else _LETTERS)
    others = [name for name in names if name not in letters]
    # As the only other argument of `observe` it names the round, and with a default it is unasked.
    situated = not names.get("situation", True) and (method == "act" or len(others) > 1)
    if situated and not batched:
        letters["situation"] = "s"
    if method == "observe":
        last = next((name for name in others if name not in letters), None)
        if last is None:
            raise TypeError(f"{kind.__name__}.observe must take the round: observe(self, last)")
        letters[last] = "l"
    asked = list(names)
    while asked and asked[-1] not in letters and names[asked[-1]]:
        asked.pop()
    known = letters if batched else {**letters, "situation": ""}
    check_arguments(kind, method, dict.fromkeys(asked, False), list(known))
    return "".join(letters.get(name, "s") for name in asked)


def refuse_other_among_many(kind: type, players: int) -> None:
    """Refuses before play a class whose methods read `other` whatever the number of players."""
    if players != 2 and _always_reads_other(kind):
        raise Refusal(other_among_many(players))


def reads_signal(kind: type) -> bool:
    functions = (getattr(f, "__func__", f) for f in attributes(kind).values() if _is_method(f))
    return any("signal" in names_in(f.__code__) for f in functions if hasattr(f, "__code__"))


def _is_method(value: object) -> bool:
    return isinstance(value, (FunctionType, staticmethod))


@functools.cache
def _always_reads_other(kind: type) -> bool:
    from dis import get_instructions

    steps = {
        (step.opname, step.argval)
        for f in attributes(kind).values()
        if isinstance(f, FunctionType)
        for step in get_instructions(f)
        if step.opname.endswith("_ATTR")
    }
    aware = {("STORE_ATTR", "other"), ("LOAD_ATTR", "others"), ("LOAD_ATTR", "players")}
    return (
        ("LOAD_ATTR", "other") in steps and steps.isdisjoint(aware) and not hasattr(kind, "other")
    )


def refuse_misnamed_observe(kind: type, sources: list[bytes], hooks: set[str]) -> None:
    """A class whose `observe` has another name would play, and never learn. `sources` are the
    texts of its plugin's modules: a method that they use is a helper. `hooks` are a learner's.
    """
    methods: list[str] = []
    if issubclass(kind, BatchedStrategy):
        hooks = hooks | {"keep"}
    for base in reversed(kind.__mro__):
        if "observe" in vars(base):
            methods.clear()
        elif issubclass(base, Strategy):
            methods += [name for name, f in vars(base).items() if isinstance(f, FunctionType)]
    for name in methods:
        if (
            name.startswith("_")
            or name in ("act", "structure", *hooks)
            or not argument_names(kind, name)
        ):
            continue
        # A method that overrides another may be called from the library that declares it.
        overrides = sum(name in vars(base) for base in kind.__mro__) > 1
        if not overrides and _like_observe(kind, name) and not _is_used(name, sources):
            raise Refusal(
                f"nothing would call {kind.__name__}.{name}. To be told of each round, name it "
                "`observe`; if it is a spare helper, start its name with an underscore"
            )


def _is_used(name: str, sources: list[bytes]) -> bool:
    import ast

    def uses(node: ast.AST) -> bool:
        if isinstance(node, ast.FunctionDef) and node.name == name:
            return False
        if isinstance(node, ast.Attribute) and node.attr == name:
            # `self.counts.update(...)` is the method of a dict.
            return name not in _MUTATORS or isinstance(node.value, (ast.Name, ast.Call))
        named = name in (getattr(node, "value", None), getattr(node, "id", None))
        return named or any(map(uses, ast.iter_child_nodes(node)))

    try:
        return any(uses(ast.parse(source)) for source in sources if name.encode() in source)
    except (SyntaxError, ValueError, RecursionError):
        return True


def _like_observe(kind: type, name: str) -> bool:
    from difflib import get_close_matches

    if get_close_matches(name.lower(), ["observe"], cutoff=0.8):
        return True
    method = getattr(kind, name)
    arguments = argument_names(kind, name)
    reads_a_round = not _ROUND_NAMES.isdisjoint(method.__code__.co_names)
    takes_a_round = "last" in arguments or "Round" in str(method.__annotations__.values())
    if hasattr(kind, "observe"):
        return (takes_a_round or reads_a_round) and _mutates_state(method)
    lacks_history = "history" not in argument_names(kind, "act")
    return (
        name in _OBSERVE_SYNONYMS
        or takes_a_round
        or (lacks_history and reads_a_round)
        or _mutates_state(method)
    )


def _mutates_state(method: FunctionType) -> bool:
    """Whether a method changes anything but its local variables."""
    from opcode import opname

    code = method.__code__
    steps = {opname[step] for step in code.co_code[::2]}
    stores = not steps.isdisjoint(("STORE_ATTR", "STORE_GLOBAL", "STORE_SUBSCR"))
    return stores or not _MUTATORS.isdisjoint(code.co_names)
