"""Times batched Python strategies against Axelrod-Python, and environments against OpenSpiel's
`rl_environment` and a plain NumPy one.

A batched strategy's time is that of a whole command, and its peer's that of the matches alone. An
environment's is that of its steps, resets included. A slow peer plays a sample, whose time is
scaled up. Everything runs on one core.
"""

import os
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from timing import Row, Tourney, agree

# The table of a finite-state player: it sulks for three rounds after a defection.
MOVES = [0, 1, 1, 1]
NEXT = [[0, 3], [0, 0], [1, 1], [2, 2]]
BATCHED = f"""
import numpy as np
from tourney import BatchedStrategy

MOVES, NEXT = np.array({MOVES}), np.array({NEXT}).ravel()

class Sulker(BatchedStrategy):
    def __init__(self, lanes):
        self.state = np.zeros(lanes, int)

    def act(self):
        return MOVES[self.state]

    def observe(self, last):
        self.state = NEXT[2 * self.state + last.other]

REPLIES = np.array([0, 1, 1, 0])

class Lookup(BatchedStrategy):
    move = 0

    def act(self):
        return self.move

    def observe(self, last):
        self.move = REPLIES.take(last.outcome)
"""
ROUNDS = 200
NOISE = 0.05
PAYOFFS = np.array([[3.0, 0], [5, 1]])


def axelrod_matches(strategy: str, repetitions: int) -> tuple[float, tuple[float, float]]:
    """The seconds for one match, and the strategy's mean payoff with its error."""
    import axelrod

    actions = axelrod.Action.C, axelrod.Action.D
    table = [
        (state, actions[seen], NEXT[state][seen], actions[MOVES[NEXT[state][seen]]])
        for state in range(len(MOVES))
        for seen in range(2)
    ]
    own = {"sulker": axelrod.FSMPlayer(table, 0, actions[0]), "lookup": axelrod.WinStayLoseShift()}
    players = own[strategy], axelrod.WinStayLoseShift()
    match = axelrod.Match(players, turns=ROUNDS, noise=NOISE, seed=0)
    start = time.perf_counter()
    plays = [match.play() for _ in range(repetitions)]
    seconds = (time.perf_counter() - start) / repetitions
    payoffs = [np.mean([PAYOFFS[a.value, b.value] for a, b in play]) for play in plays]
    return seconds, (float(np.mean(payoffs)), float(np.std(payoffs) / repetitions**0.5))


def batched_rows(tourney: Tourney) -> Iterator[Row]:
    (tourney.scratch / "batched.py").write_text(BATCHED)
    for strategy, title, repetitions in [
        ("sulker", "A batched machine of four states", 4_000),
        ("sulker", "A batched machine of four states", 2_000_000),
        ("lookup", "A batched table of the last round", 2_000_000),
    ]:
        seconds, expected = axelrod_matches(strategy, 500)
        timed = {"strategy": strategy, "plugin": "batched.py", "name": "timed"}
        spec = {"players": [timed, "win-stay-lose-shift"], "self_play": "off", "noise": NOISE}
        length = {"rounds": ROUNDS, "repetitions": repetitions}
        timing = tourney.run(spec | length, env={"TOURNEY_PYTHON": sys.executable})
        work = f"{title}, {repetitions:,} x {ROUNDS} rounds"
        agree(work, tourney.payoff(lambda player, _: player == "timed"), expected)
        yield work, "Axelrod-Python", timing.seconds, seconds * repetitions


class NumpyTitForTat:
    """What one would write for a single opponent and a fixed length. It checks no action."""

    def __init__(self, count: int) -> None:
        self.count = count
        self.reset()

    def reset(self, seed: int = 0) -> Any:
        self.round = 0
        self.reply = np.zeros(self.count, np.int64)
        return np.full((self.count, 2), 2), {}

    def step(self, actions: Any) -> Any:
        never = np.zeros(self.count, bool)
        if self.round == ROUNDS:
            return self.reset()[0], np.zeros(self.count), never, never.copy(), {}
        self.round += 1
        other, self.reply = self.reply, actions.copy()
        truncated = np.full(self.count, self.round == ROUNDS)
        return np.stack([actions, other], 1), PAYOFFS[actions, other], never, truncated, {}


def stepped(env: Any, actions: Any, episodes: int) -> tuple[float, Any]:
    """The seconds for each environment's step, and each one's total reward in the first episode."""
    env.reset(seed=0)
    total = sum(env.step(row)[1] for row in actions)
    start = time.perf_counter()
    for _ in range(episodes):
        env.step(actions[0])
        for row in actions:
            env.step(row)
    return (time.perf_counter() - start) / episodes / actions.size, total


def openspiel_episodes(actions: Any) -> tuple[float, Any]:
    """The same for OpenSpiel, which has no vector: the caller plays Tit For Tat."""
    import pyspiel
    from open_spiel.python import rl_environment

    stage = pyspiel.create_matrix_game(PAYOFFS.tolist(), PAYOFFS.T.tolist())
    env = rl_environment.Environment(
        pyspiel.create_repeated_game(stage, {"num_repetitions": ROUNDS})
    )
    totals = []
    start = time.perf_counter()
    for moves in actions.T.tolist():
        env.reset()
        replies = [0, *moves[:-1]]
        totals.append(sum(env.step(pair).rewards[0] for pair in zip(moves, replies, strict=True)))
    return (time.perf_counter() - start) / actions.size, np.array(totals)


def environment_rows(make: Callable[..., Any]) -> Iterator[Row]:
    actions = np.random.default_rng(0).integers(2, size=(ROUNDS, 4096))
    openspiel, sample = openspiel_episodes(actions[:, :64])
    plain = {"players": ["tit-for-tat"], "rounds": ROUNDS}
    for count in (64, 4096):
        own = np.ascontiguousarray(actions[:, :count])
        ours, totals = stepped(make(plain, count), own, 50)
        theirs, expected = stepped(NumpyTitForTat(count), own, 50)
        if not (np.array_equal(totals, expected) and np.array_equal(totals[:64], sample)):
            raise AssertionError("the environments give different rewards")
        work = f"A million steps of {count:,} environments, against Tit For Tat"
        yield work, "OpenSpiel's rl_environment", ours * 1e6, openspiel * 1e6
        yield work, "A plain NumPy environment", ours * 1e6, theirs * 1e6
    classics = {"players": [{"tag": "classic"}]}
    endings = {"end_probability": 0.005}
    for what, spec, per_draw in [
        ("the classics", classics | {"rounds": ROUNDS}, 1),
        ("Tit For Tat, with random endings", {"players": ["tit-for-tat"]} | endings, 1),
        ("the classics, with random endings", classics | endings, 1),
        ("the same, with envs_per_draw=64", classics | endings, 64),
    ]:
        ours, _ = stepped(make(spec, 4096, envs_per_draw=per_draw), actions, 5)
        work = f"A million steps of 4,096 environments, against {what}"
        yield work, "OpenSpiel's rl_environment, as above", ours * 1e6, openspiel * 1e6


def rows(program: Path, scratch: Path) -> Iterator[Row]:
    sys.path.append(str(program.parents[1] / "lib/tourney/python"))
    from tourney.rl import VectorEnv

    cpus = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cpus)})
    try:
        yield from batched_rows(Tourney(program, scratch))
        yield from environment_rows(VectorEnv)
    finally:
        os.sched_setaffinity(0, cpus)
