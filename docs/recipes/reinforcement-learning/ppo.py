"""Trains two policies with Stable-Baselines3's PPO, and ranks them against the classics.

Needs `pip install stable-baselines3`. Usage: python ppo.py [SEED]
"""

import sys

import numpy as np
import torch
import tourney.rl
from numpy.typing import NDArray
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env

SEED = int(sys.argv[1]) if len(sys.argv) > 1 else 0
torch.set_num_threads(1)

networks = {}
for opponent in ("tit-for-tat", "cooperator"):
    spec = {"players": [opponent], "rounds": 50}
    envs = make_vec_env(tourney.rl.Env, n_envs=8, env_kwargs={"spec": spec})
    model = PPO("MlpPolicy", envs, n_steps=128, gamma=0.9, seed=SEED, device="cpu")
    networks[opponent] = model.learn(16_000).policy
    envs.close()


class Trained(tourney.BatchedStrategy):
    """Plays the move that a network thinks best."""

    teacher: str = tourney.parameter(help="The opponent against which the network was trained.")

    def act(self, observation: NDArray[np.int64]) -> NDArray[np.int64]:
        return np.asarray(networks[self.teacher].predict(observation, deterministic=True)[0])


pupils = [
    {"strategy": Trained, "name": f"ppo-{key}", "params": {"teacher": key}} for key in networks
]
results = tourney.run({"players": [*pupils, {"tag": "classic"}], "repetitions": 20})

pairings = results.pairings
taught = pairings[pairings.player == "ppo-" + pairings.opponent]
print(taught[["player", "opponent", "cooperation", "avg_payoff"]].to_string(index=False))
board = results.leaderboard
shown = board[(board["rank"] == 1) | board.player.str.fullmatch("ppo-.*|tit-for-tat")]
print(shown[["rank", "player", "avg_payoff"]].to_string(index=False))
print(f"of {len(board)} players")
