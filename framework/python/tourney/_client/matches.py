"""One match, round by round."""

from __future__ import annotations

import functools
import math
import re
from array import array
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from tourney._client import markup
from tourney._client.errors import Error, SpecError
from tourney._client.plots.match import MatchPlots
from tourney._client.server import Reply, ask
from tourney._client.spec import AnyPath, Overrides, Player, Prepared, Spec

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from pandas import DataFrame

_DEFAULT_REPETITIONS = 100
_SHOWN_ROUNDS = 60


class Match:
    """What happened in one match. Lists have an item a seat. A random opening is left out."""

    players: list[str]
    action_names: list[list[str]]

    def __init__(self, reply: Reply) -> None:
        self._reply = dict(reply)
        for column in ("moves", "intended", "payoffs", "readings"):
            numbers = "B" if column in ("moves", "intended") else "d"
            self._reply[column] = [array(numbers, bytes.fromhex(text)) for text in reply[column]]
        self.players = reply["players"]
        self.action_names = reply["actions"]

    @property
    def rounds(self) -> int:
        return len(self._reply["moves"][0])

    @functools.cached_property
    def moves(self) -> list[str]:
        """The executed moves, such as "CCD". Longer names have `|` between them."""
        return self._spelled("moves")

    @functools.cached_property
    def intended(self) -> list[str]:
        """The moves that the players chose, before any noise."""
        return self._spelled("intended")

    @functools.cached_property
    def actions(self) -> NDArray[Any]:
        """The executed moves as numbers, by seat and round."""
        import numpy

        return numpy.array(self._reply["moves"], dtype=int)

    @functools.cached_property
    def payoffs(self) -> NDArray[Any]:
        """By seat and round."""
        import numpy

        return numpy.array(self._reply["payoffs"], dtype=float)

    @property
    def totals(self) -> list[float]:
        return [math.fsum(payoffs) for payoffs in self._reply["payoffs"]]

    @property
    def avg_payoff(self) -> list[float]:
        """Each seat's payoff per round."""
        return [total / max(self.rounds, 1) for total in self.totals]

    @functools.cached_property
    def frame(self) -> DataFrame:
        """A row for each seat and round: `round`, from 1, `seat`, `player`, `move`, `intended`,
        `payoff`, and the `state` if the game has any.
        """
        import pandas

        seats = []
        for seat, player in enumerate(self.players):
            columns: dict[str, Any] = {"round": range(1, self.rounds + 1), "seat": seat}
            columns |= {"player": player, "move": self._names("moves", seat)}
            columns |= {"intended": self._names("intended", seat), "payoff": self.payoffs[seat]}
            if self._reply["states"]:
                columns["state"] = self._reply["states"]
            seats.append(pandas.DataFrame(columns))
        return pandas.concat(seats, ignore_index=True)

    @functools.cached_property
    def probes(self) -> DataFrame:
        """What the players showed after each round: `round`, `seat`, `player`, `probe`, `value`."""
        import pandas

        names = ["round", "seat", "player", "probe", "value"]
        rounds = range(1, self.rounds + 1)
        columns = (
            (rounds, seat, self.players[seat], probe, pandas.Series(values, dtype=float))
            for (seat, probe), values in zip(self._reply["probes"], self._reply["readings"])
        )
        frames = [pandas.DataFrame(dict(zip(names, one))) for one in columns]
        return pandas.concat(frames or [pandas.DataFrame(columns=names)], ignore_index=True)

    @property
    def plot(self) -> MatchPlots:
        """`plot()` draws the moves. There are also `plot.payoffs()` and `plot.probes()`."""
        return MatchPlots(self)

    def _names(self, column: str, seat: int, rounds: int | None = None) -> list[str]:
        names = self.action_names[seat]
        return [names[move] for move in self._reply[column][seat][:rounds]]

    def _spelled(self, column: str, rounds: int | None = None) -> list[str]:
        letters = all(len(name) == 1 for names in self.action_names for name in names)
        seats = range(len(self.players))
        return [("" if letters else "|").join(self._names(column, s, rounds)) for s in seats]

    def __repr__(self) -> str:
        width = max(map(len, self.players))
        more = "..." if self.rounds > _SHOWN_ROUNDS else ""
        rows = zip(self.players, self.avg_payoff, self._spelled("moves", _SHOWN_ROUNDS))
        lines = [f"{name:<{width}}  {mean:6.3f}  {moves}{more}" for name, mean, moves in rows]
        return "\n".join([f"A match of {self.rounds} rounds, with the payoff per round:", *lines])

    def _repr_html_(self) -> str:
        return markup.of_match(self, _SHOWN_ROUNDS)


class MatchFault(Error):
    """A player crashed, raised, hung or moved illegally. `match` has the rounds before that."""

    __module__ = "tourney"
    match: Match


def match(
    *players: Player,
    rounds: int | None = None,
    game: str | Mapping[str, Any] | None = None,
    noise: float | None = None,
    seed: int | None = None,
    repetition: int = 0,
    episode: int = 0,
    probes: bool = True,
    **rules: Any,
) -> Match:
    """Plays one match, and writes no results: `match(Mine, "tit-for-tat", rounds=20)`.

    players: One for each seat. Each is an id, a class, an Axelrod player, or an item of a spec's
        `players` such as `{"strategy": Mine, "params": {"mercy": 0.5}}`.
    rounds, game, noise, seed: As in a spec. So is any other keyword, such as `plugins`.
    repetition, episode: Which match of the pairing, from 0. It is the one that `run` would play.
    probes: False leaves them out, which makes a long match of learners lighter.

    A bad spec raises SpecError, and a player's fault raises MatchFault.
    """
    named = {"rounds": rounds, "game": game, "noise": noise, "seed": seed}
    rules |= {key: value for key, value in named.items() if value is not None}
    if repetition >= _DEFAULT_REPETITIONS:
        rules.setdefault("repetitions", repetition + 1)
    prepared = Prepared({**rules, "players": players})
    entrants, seats = _seated(prepared.keys["players"])
    prepared.keys |= {"players": entrants, "pairings": [seats]}
    try:
        return _played(prepared, {"seats": seats}, repetition, episode, probes)
    except SpecError as error:
        if wanted := re.match(r"pairings: each must be a list of (\d+)", str(error)):
            raise SpecError(f"give {wanted[1]} players, one for each seat of this game") from None
        raise


def replay(
    spec: Spec,
    *players: Player,
    repetition: int = 0,
    episode: int = 0,
    probes: bool = True,
    overrides: Overrides | None = None,
    out: AnyPath | None = None,
    call: bool = False,
) -> Match:
    """Plays one match of a tournament again, as `tourney replay` does.

    `players` are names, or objects that the spec's `players` hold. They sit as the tournament
    seated them. With a sweep, `overrides` picks one tournament. The rest is as for `match`.

    A slow player's moves are read from the run's folder, which is `out` if that run was given one.
    `call` lets it be asked for any that are not kept there.
    """
    prepared = Prepared(spec, overrides)
    seats = [prepared.name_of(player) for player in players]
    request = {"seats": seats, "run": str(prepared.folder(out, "run")), "call": bool(call)}
    return _played(prepared, request, repetition, episode, probes)


def _seated(items: list[Any]) -> tuple[list[Any], list[str]]:
    """The entrants, and each seat's name. Equal items are one entrant, which plays itself."""
    given: list[Any] = []
    entrants: dict[str, Any] = {}
    for item in items:
        if item in given:
            continue
        given.append(item)
        entry = item if isinstance(item, dict) else {"strategy": item}
        name = str(entry.get("name", entry.get("strategy")))
        while name in entrants:
            name = f"{name}-{len(entrants) + 1}"
            entry = entry | {"name": name}
        entrants[name] = entry
    return list(entrants.values()), [list(entrants)[given.index(item)] for item in items]


def _played(
    prepared: Prepared, request: Reply, repetition: int, episode: int, probes: bool
) -> Match:
    request |= {"request": "match", "probes": bool(probes)}
    request |= {"repetition": int(repetition), "episode": int(episode)}
    reply = ask(prepared, request)
    if "fault" not in reply:
        return Match(reply)
    fault = MatchFault(reply["fault"])
    fault.match = Match(reply)
    raise fault
