"""Gymnasium's plain environment."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import gymnasium
import numpy as np
from gymnasium.utils import EzPickle
from numpy.typing import NDArray

from tourney._client.spec import Spec
from tourney.rl._host import Host


class Env(gymnasium.Env[NDArray[np.int64], Any], EzPickle):
    """One agent against a spec's players, from which each episode draws its opponents.

    An episode is a match, an action is a move counted from 0, and a reward is the round's payoff.
    An observation has the last `memory` rounds, the latest first. Each round is the agent's move
    and then the others', and a move not yet made is the player's number of actions. The game's
    state follows if it has several, and then the rounds played if the spec reveals `rounds`.

    `spec` and `overrides` are as for `tourney.run`. The agent sits in `seat`, and draws the random
    numbers of an entrant called `name`. `info["opponent"]` comes as an episode begins and ends.
    """

    def __init__(
        self,
        spec: Spec,
        *,
        seat: int = 0,
        memory: int = 1,
        name: str = "agent",
        overrides: Mapping[str, Any] | None = None,
    ) -> None:
        EzPickle.__init__(self, spec, seat=seat, memory=memory, name=name, overrides=overrides)
        self._host = Host(spec, overrides, count=1, seats=[seat], memory=memory, name=name)
        (self._agent,) = self._host.agents
        self.action_names = self._agent.action_names
        self.action_space = self._agent.action_space
        self.observation_space = self._agent.observation_space

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.int64], dict[str, Any]]:
        super().reset(seed=seed)
        self._host.reset(seed, lambda: self.np_random)
        return self._agent.observations[0].copy(), self._host.single_info()

    def step(self, action: Any) -> tuple[NDArray[np.int64], float, bool, bool, dict[str, Any]]:
        host, agent = self._host, self._agent
        host.require_running()
        agent.actions[0] = agent.checked(action)
        host.step()
        ended = bool(host.terminated[0]), bool(host.truncated[0])
        return (
            agent.observations[0].copy(),
            float(agent.rewards[0]),
            *ended,
            self._host.single_info(),
        )

    def close(self) -> None:
        self._host.close()
