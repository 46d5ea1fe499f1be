"""Plays one strategy with no host, so that a test can state its behaviour as moves."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import Any

from tourney import _native
from tourney._offer import Offer, offer_of
from tourney._parameter import Value
from tourney._strategy import Strategy


class Player:
    """One seat of one match, driven by hand. If the strategy fails or refuses, a method raises
    RuntimeError with the reason.

    `actions` has a count for each player, itself first. `payoffs` are its own by outcome, one
    state's after another, and `movers` has for each state the players who move. With `signals`,
    player 1's moves are signals, and with `hidden_payoffs` each round is given its `reward`.
    """

    def __init__(
        self,
        strategy: type[Strategy],
        *,
        params: Mapping[str, Value] | None = None,
        seed: int = 0,
        rounds: int | None = None,
        actions: Sequence[int] = (2, 2),
        payoffs: Sequence[float] = (3, 0, 5, 1),
        states: int = 1,
        movers: Sequence[Sequence[int]] = (),
        signals: bool = False,
        hidden_payoffs: bool = False,
    ) -> None:
        if len(actions) < 2 or not all(0 < count < 256 for count in (states, *actions)):
            raise ValueError("a game has two or more players, and 1 to 255 states and actions")
        if len(payoffs) != (count := states * math.prod(actions)):
            raise ValueError(f"this game has {count} payoffs, and not {len(payoffs)}")
        self._actions, self._states = actions, states
        bits = [sum(1 << player for player in set(players)) for players in movers]
        game = (seed, rounds or 0, actions, payoffs, states, bits, signals, hidden_payoffs)
        self._seat = _native.open_test_seat(_offer_with(strategy, params), game)

    def _call(self, name: str, *arguments: object) -> Any:
        return _native.call_test_seat(self._seat, name, arguments)

    def _checked(self, moves: Sequence[int]) -> Sequence[int]:
        legal = all(0 <= move < count for move, count in zip(moves, self._actions))
        if not legal or len(moves) != len(self._actions):
            raise ValueError(f"{moves} is not one legal move for each player")
        return moves

    def act(self) -> int:
        return int(self._call("act"))

    def observe(self, moves: Sequence[int], next_state: int = 0, reward: float = 0) -> None:
        """Ends the round with these executed moves, its own first."""
        if not 0 <= next_state < self._states:
            raise ValueError(f"the game has no state {next_state}")
        self._call("observe", self._checked(moves), next_state, reward)

    def prime(self, moves: Sequence[int]) -> None:
        """A round of random opening."""
        self._call("prime", self._checked(moves))

    def start_episode(self) -> None:
        self._call("start_episode")

    def policy(self) -> list[tuple[float, ...]]:
        """The chance of each action, for each memory and within that each state."""
        return list(self._call("policy"))

    def save(self) -> bytes:
        return bytes(self._call("save"))

    def load(self, saved: bytes) -> None:
        """For a player that has not yet played."""
        self._call("load", saved)


def versus(
    strategy: type[Strategy],
    script: str,
    *,
    params: Mapping[str, Value] | None = None,
    seed: int = 0,
    rounds: int | None = None,
    payoffs: Sequence[float] = (3, 0, 5, 1),
) -> str:
    """A strategy's moves against an opponent that plays `script`, both as strings of C and D.

    `rounds` is the length to reveal, and `payoffs` are R, S, T and P. If the strategy fails or
    refuses, this raises RuntimeError with the reason.
    """
    if script.strip("CD"):
        raise ValueError(f"a script is made of C and D, not '{script}'")
    player = Player(strategy, params=params, seed=seed, rounds=rounds, payoffs=payoffs)
    moves = ""
    for other in script:
        own = player.act()
        player.observe((own, "CD".index(other)))
        moves += "CD"[own]
    return moves


def _offer_with(strategy: type[Strategy], params: Mapping[str, Value] | None) -> Offer:
    offer = offer_of(strategy, strategy.__name__) if issubclass(strategy, Strategy) else None
    if offer is None:
        raise TypeError(
            f"{strategy.__name__} is not a subclass of tourney.Strategy with an `act` method"
        )
    rows = {row.name: row for row in offer.parameters}
    for name, value in (params or {}).items():
        if name not in rows:
            raise ValueError(f"{offer.id} has no parameter '{name}'; it has: {', '.join(rows)}")
        rows[name] = rows[name].defaulting_to(value)
    for row in rows.values():
        if row.required:
            raise ValueError(f"{offer.id} needs the parameter '{row.name}'")
    return offer._replace(parameters=list(rows.values()))
