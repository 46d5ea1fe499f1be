"""`tourney check`, for a spec, a plugin or a class."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from tourney._client.folders import scratch_folder
from tourney._client.players import is_player
from tourney._client.program import FAILED, execute
from tourney._client.spec import Overrides, Player, Prepared, Spec


@dataclass(frozen=True)
class Check:
    """The verdict of `check`. It is true if nothing failed, and shows itself as its `text`."""

    passed: bool
    text: str

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.text


def check(
    subject: Spec | Player,
    *,
    strategies: Sequence[str] = (),
    overrides: Overrides | None = None,
) -> Check:
    """Validates a spec, or puts a class or a plugin through the conformance suite, as `tourney
    check` does. A bad spec raises SpecError.

    strategies: The ids to check, if not all of a plugin's.
    overrides: As for `run`. They give a strategy its parameters or its game.
    """
    folder = scratch_folder()
    spec: Any = {"players": subject} if is_player(subject) else subject
    prepared = Prepared(spec, overrides)
    file, settings = prepared.write(folder)
    if is_player(subject) and "plugin" in prepared.keys["players"]:
        file = folder / prepared.keys["players"]["plugin"]
    finished = execute(["check", *settings, *(f"--strategy={id}" for id in strategies), "--", file])
    failed = finished.status == FAILED and bool(finished.output)
    text = finished.output + finished.messages if failed else finished.checked()
    if prepared.file is None:
        text = text.replace(f"{file} is valid", "The spec is valid")
    return Check(not failed, text.rstrip())
