"""Gymnasium's vector environment."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.utils import EzPickle
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from tourney._client.spec import Spec
from tourney.rl._host import Host

Observations = NDArray[np.int64]
Flags = NDArray[np.bool_]


class VectorEnv(gymnasium.vector.VectorEnv[Observations, Any, NDArray[Any]], EzPickle):
    """`num_envs` of `Env`, which step together. It plays as Gymnasium's `SyncVectorEnv` of them
    would, in each `autoreset_mode`. The other arguments are those of `Env`.

    With `envs_per_draw`, that many episodes which begin in the same step get the same opponents.
    That is far quicker for a large field with random endings.
    """

    def __init__(
        self,
        spec: Spec,
        num_envs: int = 1,
        *,
        seat: int = 0,
        memory: int = 1,
        name: str = "agent",
        overrides: Mapping[str, Any] | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        envs_per_draw: int = 1,
    ) -> None:
        shared: dict[str, Any] = {"memory": memory, "name": name, "overrides": overrides}
        own = {"seat": seat, "autoreset_mode": autoreset_mode, "envs_per_draw": envs_per_draw}
        EzPickle.__init__(self, spec, num_envs, **own, **shared)
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = {"autoreset_mode": self.autoreset_mode, "render_modes": []}
        self._host = Host(spec, count=num_envs, seats=[seat], per_draw=envs_per_draw, **shared)
        (self._agent,) = self._host.agents
        self.num_envs = len(self._agent.actions)
        self.action_names = self._agent.action_names
        self.single_action_space = self._agent.action_space
        self.single_observation_space = self._agent.observation_space
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observations, dict[str, Any]]:
        """A seed s gives them s, s + 1 and so on. `options["reset_mask"]` picks some to reset."""
        super().reset(seed=seed if isinstance(seed, int) else None)
        mask = (options or {}).get("reset_mask")
        if mask is not None:
            mask = np.asarray(mask)
            if mask.shape != (self.num_envs,) or mask.dtype != bool:
                raise ValueError(f"reset_mask must be an array of {self.num_envs} booleans")
        self._host.reset(seed, lambda: self.np_random, mask)
        return self._agent.observations.copy(), self._info()

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observations, NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        host, agent = self._host, self._agent
        disabled = self.autoreset_mode is AutoresetMode.DISABLED
        if disabled and (host.terminated.any() or host.truncated.any()):
            raise ResetNeeded("an episode is over; reset it with options={'reset_mask': ...}")
        agent.actions[:] = self._checked(actions)
        host.step()
        outcome = agent.rewards.copy(), host.terminated.copy(), host.truncated.copy()
        info = self._info()
        if info and self.autoreset_mode is AutoresetMode.SAME_STEP:
            info = self._reset_ended(info)
        return agent.observations.copy(), *outcome, info

    def close_extras(self, **ignored: Any) -> None:
        # Gymnasium may also close an environment whose constructor has raised.
        if hasattr(self, "_host"):
            self._host.close()

    def _checked(self, actions: ArrayLike) -> NDArray[np.int64]:
        given = np.asarray(actions)
        if given.shape != (self.num_envs,) or given.dtype.kind not in "iub":
            raise ValueError(
                f"the actions must be whole numbers in an array of the shape ({self.num_envs},), "
                f"and these are {given.dtype} of the shape {given.shape}"
            )
        moves = given.astype(np.int64, copy=False)
        # As unsigned, a negative action is a very large one.
        worst = moves.view(np.uint64).argmax()
        if not 0 <= moves[worst] < len(self.action_names):
            self._agent.refuse(int(given[worst]), f" in environment {worst}")
        return moves

    def _info(self) -> dict[str, Any]:
        if not self._host.any_changed[0]:
            return {}
        changed = self._host.changed.copy()
        where = changed.nonzero()[0]
        names = np.empty(self.num_envs, object)
        names[where] = self._host.opponents(where)
        return {"opponent": names, "_opponent": changed}

    def _reset_ended(self, final_info: dict[str, Any]) -> dict[str, Any]:
        ended = final_info["_opponent"]
        where = ended.nonzero()[0]
        final = np.empty(self.num_envs, object)
        final[where] = np.fromiter(self._agent.observations[where], object, len(where))
        self._host.reset(None, lambda: self.np_random, ended)
        masks = {"_final_obs": ended.copy(), "_final_info": ended.copy()}
        return {"final_obs": final, "final_info": final_info, **masks, **self._info()}
