"""PettingZoo's parallel environment."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pettingzoo
from gymnasium import spaces
from gymnasium.utils import EzPickle
from numpy.typing import NDArray

from tourney._client.spec import Spec
from tourney.rl._host import Host

Observations = dict[str, NDArray[np.int64]]
Infos = dict[str, dict[str, Any]]


class ParallelEnv(pettingzoo.ParallelEnv[str, NDArray[np.int64], Any], EzPickle):
    """A game with an agent in every seat: `player_0`, `player_1` and so on. Each has the actions,
    observations and rewards of `Env`, from its own side.

    With `seats`, only those hold agents, and each episode draws the rest from the spec's players.
    The other arguments are those of `Env`.
    """

    metadata = {"name": "tourney_v0", "render_modes": []}
    render_mode = None

    def __init__(
        self,
        spec: Spec,
        *,
        seats: Sequence[int] | None = None,
        memory: int = 1,
        name: str = "agent",
        overrides: Mapping[str, Any] | None = None,
    ) -> None:
        EzPickle.__init__(self, spec, seats=seats, memory=memory, name=name, overrides=overrides)
        if seats is not None and len(seats) == 0:
            raise ValueError("`seats` is empty; leave it out for an agent in every seat")
        chosen = () if seats is None else seats
        self._host = Host(spec, overrides, count=1, seats=chosen, memory=memory, name=name)
        self._agents = {f"player_{agent.seat}": agent for agent in self._host.agents}
        self.possible_agents = list(self._agents)
        self.agents: list[str] = []
        self.action_names = {key: agent.action_names for key, agent in self._agents.items()}

    def observation_space(self, agent: str) -> spaces.MultiDiscrete:
        return self._agents[agent].observation_space

    def action_space(self, agent: str) -> spaces.Discrete[np.int64]:
        return self._agents[agent].action_space

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, Infos]:
        self._host.reset(seed, np.random.default_rng)
        self.agents = list(self._agents)
        return self._observations(), self._infos()

    def step(
        self, actions: dict[str, Any]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        host = self._host
        host.require_running()
        if actions.keys() != self._agents.keys():
            raise ValueError(f"give one action for each of {self.possible_agents}: {actions!r}")
        for key, agent in self._agents.items():
            agent.actions[0] = agent.checked(actions[key], f" for {key}")
        host.step()
        terminated, truncated = bool(host.terminated[0]), bool(host.truncated[0])
        if terminated or truncated:
            self.agents = []
        return (
            self._observations(),
            {key: float(agent.rewards[0]) for key, agent in self._agents.items()},
            dict.fromkeys(self._agents, terminated),
            dict.fromkeys(self._agents, truncated),
            self._infos(),
        )

    def close(self) -> None:
        self._host.close()

    def _observations(self) -> Observations:
        return {key: agent.observations[0].copy() for key, agent in self._agents.items()}

    def _infos(self) -> Infos:
        return {key: self._host.single_info() for key in self._agents}
