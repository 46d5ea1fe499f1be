"""Environments for reinforcement learning, in any game that tourney plays.

`Env` and `VectorEnv` are Gymnasium's, and seat an agent against a spec's players. `ParallelEnv` is
PettingZoo's, and has an agent in every seat. `pip install "tourney-games[rl]"` brings both.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "tourney.rl needs Gymnasium. Run `pip install gymnasium pettingzoo`", name=error.name
    ) from error

from tourney.rl._single import Env
from tourney.rl._vector import VectorEnv

if TYPE_CHECKING:
    from tourney.rl._parallel import ParallelEnv
else:

    def __getattr__(name):
        """Only those who use `ParallelEnv` need PettingZoo."""
        if name != "ParallelEnv":
            raise AttributeError(f"module 'tourney.rl' has no attribute '{name}'")
        from tourney.rl._parallel import ParallelEnv

        return ParallelEnv


gymnasium.register("Tourney-v0", "tourney.rl:Env", vector_entry_point="tourney.rl:VectorEnv")

__all__ = ["Env", "ParallelEnv", "VectorEnv"]
