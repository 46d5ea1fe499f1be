"""Scores candidates against a field, for an optimiser of the user's own."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tourney._client.errors import SpecError
from tourney._client.folders import scratch_folder, write_whole
from tourney._client.paths import with_absolute_files
from tourney._client.players import CLASS_FOLDER, Players, is_player
from tourney._client.program import warn_of_disqualification
from tourney._client.server import Reply, ask
from tourney._client.spec import Overrides, Player, Prepared, Spec, as_json

if TYPE_CHECKING:
    from pandas import DataFrame

_PLACE = "candidate"


def evaluate(
    candidates: Iterable[Any],
    spec: Spec,
    *,
    player: Player | None = None,
    jobs: int | None = None,
    overrides: Overrides | None = None,
) -> DataFrame:
    """Scores each candidate against the spec's other entrants, in memory and on warm workers.

    candidates: Each is a dict of parameters, a sequence with a value for each parameter that the
        spec gives as `search`, in its order, or a whole player, as `match` takes them.
    player: The entrant whose place they take. By default it is the one with `search`, and if
        there is none, whole players get a place of their own.
    spec, jobs, overrides: As for `run`. The spec's `train` section may pick the objective.

    Returns a row for each candidate, in order: `score`, `score_se`, `score_ci95` and `fault`. The
    score is the `avg_payoff` that `run` would give it there. All meet the same random numbers,
    which `seed` picks. One that faults has no score, and `fault` says why.
    """
    import pandas

    if isinstance(candidates, (str, Mapping)) or is_player(candidates):
        raise TypeError("`candidates` is a list; write [candidate] for one")
    if isinstance(candidates, pandas.DataFrame):
        candidates = candidates.to_dict("records")
    if jobs is not None and jobs < 1:
        raise SpecError(f"jobs must be at least 1, and not {jobs}")
    rows = (one.to_dict() if isinstance(one, pandas.Series) else one for one in candidates)
    given = _Candidates(as_json(rows))
    prepared = Prepared(spec, overrides)
    name = prepared.name_of(player) if player is not None else given.place_in(prepared)
    reply = given.scored(prepared, name, jobs or 0)
    for opponent, cause in reply["disqualified"].items():
        warn_of_disqualification(f"{opponent} is left out of this call's scores: {cause}")

    parts = ["score", "held_out_score"] if reply["holds_out"] else ["score"]
    figures = [part + suffix for part in parts for suffix in ("", "_se", "_ci95")]
    scores = dict(zip(given.requests, reply["scores"]))
    faults = dict(zip(given.requests, reply["faults"])) | given.faults
    numbers = range(len(faults))
    table = [[math.nan] * len(figures) if faults[n] else scores[n] for n in numbers]
    frame = pandas.DataFrame(table, columns=figures, dtype=float)
    frame["fault"] = [faults[n] for n in numbers]
    return frame


class _Candidates:
    def __init__(self, candidates: list[Any]) -> None:
        self._players = Players()
        self.requests: dict[int, Reply] = {}
        self.faults: dict[int, str] = {}
        """Of the players that are left out of the request."""
        for number, candidate in enumerate(candidates):
            if isinstance(candidate, str) or is_player(candidate):
                candidate = {"strategy": candidate}
            if not _is_finite(candidate):
                raise SpecError(f"candidate {number}: its numbers must be finite")
            if not isinstance(candidate, dict) or "strategy" not in candidate:
                self.requests[number] = {"number": number, "params": candidate}
                continue
            try:
                self.requests[number] = {"number": number, "player": self._entry(candidate, number)}
            except SpecError as error:
                self.faults[number] = str(error)
        for plugin in self._players.plugins:
            write_whole(scratch_folder() / CLASS_FOLDER / plugin.name, plugin.text)

    def _entry(self, item: dict[str, Any], number: int) -> Any:
        if not is_player(item["strategy"]):
            return with_absolute_files("players", item)
        # Under its own id, a class would hide an opponent that has the same.
        entry = item | self._players.strategy(item["strategy"], f"{_PLACE}-{number}")
        return (
            entry | {"plugin": str(scratch_folder() / entry["plugin"])}
            if "plugin" in entry
            else entry
        )

    def place_in(self, prepared: Prepared) -> str:
        """Adds an entrant for whole players to replace, if a dict has none. Returns its name."""
        whole = all("player" in request for request in self.requests.values())
        keys = prepared.settings if "players" in prepared.settings else prepared.keys
        if (
            not whole
            or "players" not in keys
            or _names_searched_player([prepared.keys, prepared.settings])
        ):
            return ""
        field = keys["players"] if isinstance(keys["players"], list) else [keys["players"]]
        keys["players"] = [*field, {"strategy": "random", "name": _PLACE}]
        return _PLACE

    def scored(self, prepared: Prepared, name: str, jobs: int) -> Reply:
        """A candidate that cannot load or play the game fails the whole request, so it is noted in
        `faults` and the request is sent again without it.
        """
        while True:
            entries = {n: one["player"] for n, one in self.requests.items() if "player" in one}
            also_load = {
                f"players.{_PLACE}.{key}={json.dumps(entry[key], ensure_ascii=False)}"
                for entry in entries.values()
                for key, mark in (("plugin", "/"), ("strategy", ":"))
                if mark in str(entry.get(key, ""))
            }
            request = {
                "request": "evaluate",
                "player": name,
                "candidates": [*self.requests.values()],
            }
            try:
                return ask(prepared, request, jobs, sorted(also_load))
            except SpecError as error:
                if unfit := re.match(r"candidate (\d+): .* (cannot play this game.*)", str(error)):
                    broken, cause = [int(unfit[1])], f"it {unfit[2]}"
                else:
                    file, _, cause = str(error).partition(".py: ")
                    named = Path(file + ".py").name
                    broken = [
                        n for n, e in entries.items() if Path(e.get("plugin", "")).name == named
                    ]
                if not broken:
                    raise
                for number in broken:
                    self.faults[number] = cause
                    del self.requests[number]


def _items(value: Any) -> Iterable[Any]:
    return value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()


def _is_finite(value: Any) -> bool:
    return math.isfinite(value) if isinstance(value, float) else all(map(_is_finite, _items(value)))


def _names_searched_player(value: Any) -> bool:
    if isinstance(value, dict):
        train = value.get("train")
        named = "train.player" in value or (isinstance(train, dict) and "player" in train)
        if named or "search" in value:
            return True
    return any(map(_names_searched_player, _items(value)))
