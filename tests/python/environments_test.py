"""The environments, against `run`, against their libraries' checkers, and against each other."""

import os
import pickle
import signal
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ClosedEnvironmentError, ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test
from pettingzoo.utils import parallel_to_aec

# Its moves depend on all of its observation, so equal moves show equal observations.
POLICY = """
    import numpy as np
    from tourney import BatchedStrategy

    def moves_for(observation, actions):
        return (observation * np.arange(1, observation.shape[-1] + 1) ** 2).sum(-1) % 97 % actions

    class Agent(BatchedStrategy):
        memory = 2

        def __init__(self, setup):
            self.actions = setup.actions

        def act(self, observation):
            return moves_for(observation, self.actions)
"""
FIELD = ["tit-for-tat", "random", "q-learner"]
SPECS = {
    "plain": {"players": FIELD, "rounds": 12},
    "noises": {"players": FIELD, "rounds": 70, "noise": 0.1, "perception_noise": 0.1},
    "endings": {"players": FIELD, "end_probability": 0.2, "rounds": 9, "random_opening": 2},
    "revealed": {"players": FIELD, "rounds": 7, "reveal": ["rounds"]},
    "lengths": {"players": FIELD, "rounds": [3, 8]},
    "episodes": {"players": FIELD, "rounds": 5, "episodes": 3, "random_opening": 1},
    "uneven episodes": {"players": FIELD, "end_probability": 0.3, "episodes": 3},
    "three": {"players": FIELD[1:], "rounds": 9, "game": {"name": "public-goods", "players": 3}},
    "states": {"players": FIELD, "rounds": 9, "game": "two-donations", "noise": 0.1},
    "turns": {"players": FIELD[1:], "rounds": 9, "game": "alternating-bertrand", "noise": 0.1},
    "signals": {
        "players": ["random", {"strategy": "q-learner", "params": {"memory": 1}}],
        "rounds": 9,
        "game": "cournot-shocks",
    },
}


@pytest.fixture
def rl(package):
    return package.rl


def moves_for(observation, actions):
    return (observation * np.arange(1, observation.shape[-1] + 1) ** 2).sum(-1) % 97 % actions


def episodes_of(env, count, seed):
    """The opponent, length and mean reward of each episode."""
    for episode in range(count):
        observation, _ = env.reset(seed=seed if episode == 0 else None)
        rewards, over = [], False
        while not over:
            assert observation in env.observation_space
            observation, reward, *ends, info = env.step(moves_for(observation, env.action_space.n))
            rewards.append(reward)
            over = any(ends)
        yield info["opponent"], len(rewards), np.mean(rewards)


@pytest.mark.parametrize("case", SPECS)
def test_the_same_moves_give_the_payoffs_of_run(rl, tourney, write, case):
    write("agent.py", POLICY)
    spec, seat = SPECS[case], int(case == "turns")
    episodes, count = spec.get("episodes", 1), 8
    with rl.Env(spec, memory=2, seat=seat) as env:
        played = list(episodes_of(env, count * episodes, seed=5))
    whole = {"plugins": ["agent.py"], "players": ["agent", *spec["players"]], "seed": 5}
    whole |= {"repetitions": count, "record": {"matches": True}}
    rows = tourney.run(spec | whole, "--jobs", 1).rows("matches.csv")
    expected = {
        (row["opponent"], int(row["repetition"]) * episodes + int(row.get("episode", 0))): row
        for row in rows
        if row["player"] == "agent" and int(row.get("seat", seat)) == seat
    }
    assert len({opponent for opponent, *_ in played}) > 1
    for number, (opponent, rounds, payoff) in enumerate(played):
        row = expected[" + ".join(sorted(opponent.split(" + "))), number]
        assert (rounds, payoff) == (
            int(row["rounds"]),
            pytest.approx(float(row["avg_payoff"]), abs=1e-5),
        )


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("case", ["endings", "episodes", "three"])
def test_a_vector_plays_as_single_environments_do(rl, case, mode):
    spec, count = SPECS[case], 4
    ours = rl.VectorEnv(spec, count, memory=2, autoreset_mode=mode)
    theirs = SyncVectorEnv([lambda: rl.Env(spec, memory=2)] * count, autoreset_mode=mode)
    assert (ours.observation_space, ours.action_space) == (
        theirs.observation_space,
        theirs.action_space,
    )
    random = np.random.default_rng(0)

    def both(call):
        answer, expected = call(ours), call(theirs)
        assert data_equivalence(answer, expected, exact=True), (answer, expected)
        return answer

    both(lambda env: env.reset(seed=3))
    for step in range(80):
        actions = random.integers(2, size=count)
        _, _, terminated, truncated, _ = both(lambda env, actions=actions: env.step(actions))
        mask = (terminated | truncated) & (mode is AutoresetMode.DISABLED)
        if step % 13 == 12:
            mask = terminated | truncated | (random.random(count) < 0.4)
        if mask.any():
            seed = [None, 7, None, 8] if step % 26 == 12 else None
            both(lambda env, m=mask, s=seed: env.reset(seed=s, options={"reset_mask": m}))


@pytest.mark.parametrize("case", ["plain", "endings", "revealed", "three", "turns", "signals"])
def test_the_libraries_accept_them(rl, case):
    spec = SPECS[case]
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make("Tourney-v0", spec=spec).unwrapped)
        game = {key: value for key, value in spec.items() if key != "players"}
        parallel_api_test(rl.ParallelEnv(game))
        parallel_seed_test(lambda: rl.ParallelEnv(game))


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_pettingzoo_can_turn_it_into_turns(rl):
    api_test(parallel_to_aec(rl.ParallelEnv({"game": "stag-hunt", "rounds": 9})), num_cycles=30)


def test_each_agent_sees_the_game_from_its_side(rl):
    env = rl.ParallelEnv({"game": "battle-of-the-sexes", "rounds": 2}, memory=2)
    assert env.reset()[0]["player_1"].tolist() == [2, 2, 2, 2]
    assert env.step({"player_0": 0, "player_1": 0})[1] == {"player_0": 2, "player_1": 1}
    seen, _, terminated, truncated, _ = env.step({"player_0": 0, "player_1": 1})
    assert [row.tolist() for row in seen.values()] == [[0, 1, 0, 0], [1, 0, 0, 0]]
    assert all(truncated.values()) and not any(terminated.values()) and not env.agents

    spec = {"game": {"name": "public-goods", "players": 3}, "players": ["defector"], "rounds": 2}
    mixed = rl.ParallelEnv(spec, seats=[0, 2])
    assert mixed.reset()[1]["player_2"] == {"opponent": "defector"}
    assert mixed.step({"player_0": 0, "player_2": 0})[0]["player_2"].tolist() == [0, 0, 1]


def test_chance_terminates_and_the_cap_truncates(rl):
    count = 20_000
    env = rl.VectorEnv({"players": FIELD, "end_probability": 0.25, "rounds": 3}, count)
    opponents = env.reset(seed=0)[1]["opponent"]
    assert all(abs(np.mean(opponents == name) - 1 / 3) < 0.015 for name in FIELD)
    running = np.ones(count, bool)
    for shares in [(0.25, 0), (0.75 * 0.25, 0), (0, 0.75**2)]:
        ends = env.step(np.zeros(count, int))[2:4]
        assert [np.mean(end & running) for end in ends] == pytest.approx(shares, abs=0.015)
        running &= ~ends[0]

    revealed = rl.Env({"players": ["cooperator"], "rounds": 1, "reveal": ["rounds"]})
    revealed.reset()
    observation, *rest = revealed.step(1)
    assert (observation.tolist(), *rest) == ([1, 0, 1], 5, True, False, {"opponent": "cooperator"})


def test_shared_draws_keep_their_chances(rl):
    env = rl.VectorEnv({"players": FIELD, "end_probability": 0.5}, 32, envs_per_draw=64)
    env.reset(seed=0)
    running, draws = np.ones(32, bool), []
    for _ in range(3000):
        _, _, terminated, _, info = env.step(np.zeros(32, int))
        if not running.all():
            (drawn,) = set(info["opponent"][~running])
            draws.append(drawn)
        running = ~terminated
    assert all(abs(draws.count(name) / len(draws) - 1 / 3) < 0.04 for name in FIELD)


def test_only_a_seed_repeats_play(rl):
    def draws(spec):
        env = rl.VectorEnv(spec, 64)
        copy = pickle.loads(pickle.dumps(env))
        return [each.reset()[1]["opponent"].tolist() for each in (env, copy)]

    first, second = draws(SPECS["plain"])
    assert first != second
    first, second = draws(SPECS["plain"] | {"seed": 0})
    assert first == second


def test_wrong_calls_are_refused_and_change_nothing(rl, package):
    spec = {"players": ["tit-for-tat"], "rounds": 1}
    single, vector, parallel = rl.Env(spec), rl.VectorEnv(spec, 3), rl.ParallelEnv(spec)
    with pytest.raises(ResetNeeded):
        single.step(0)
    for env in (single, vector, parallel):
        env.reset()
    for action in (2, -1, 256, 0.5, "C", None):
        with pytest.raises(ValueError, match=r"illegal action: .* 0 \(C\) to 1 \(D\)"):
            single.step(action)
        with pytest.raises(ValueError, match="illegal action for player_1"):
            parallel.step({"player_0": 0, "player_1": action})
        with pytest.raises(ValueError, match="illegal action in environment 1|whole numbers in"):
            vector.step([0, action, 0])
    with pytest.raises(ValueError, match=r"shape \(3,\)"):
        vector.step([0])
    with pytest.raises(ValueError, match="one action for each"):
        parallel.step({"player_0": 0})
    assert vector.step([0, 1, 0])[1].tolist() == [3, 5, 3]
    assert single.step(np.int8(1))[1] == 5
    with pytest.raises(ResetNeeded):
        single.step(0)
    single.close()
    with pytest.raises(ClosedEnvironmentError):
        single.reset()

    for more, arguments, message in [
        ({"players": ["tit-for-tot"]}, {}, "tit-for-tat"),
        ({"sweep": {"noise": [0, 0.1]}}, {}, "Choose a value of noise"),
        ({"players": ["q-learner"], "until_stable": 1}, {}, "cannot play `until_stable`"),
        ({}, {"seat": 2}, "seat"),
        ({}, {"num_envs": 0}, "num_envs"),
        ({}, {"num_envs": 10**6, "memory": 1000}, "the limit is 1024"),
    ]:
        with pytest.raises(package.SpecError, match=message):
            rl.VectorEnv(spec | more, **arguments)


OPPONENTS = """
    import os, signal, time
    from tourney import Strategy

    insults = []

    class Late(Strategy):
        # Keeps state in its module, but only after the rounds of a rehearsal.
        def act(self):
            return len(insults) % 2

        def observe(self, last, turn):
            if turn >= 66 and last.other:
                insults.append(turn)

    class Sound(Strategy):
        insults = 0

        def act(self):
            return self.insults % 2

        def observe(self, last, turn):
            self.insults += turn >= 66 and last.other

    class Crash(Strategy):
        def act(self, turn):
            return os.kill(os.getpid(), signal.SIGSEGV) if turn == 66 else 0

    class Raises(Strategy):
        def act(self, turn):
            return 0 // (2 - turn)

    class Interrupts(Strategy):
        def act(self, turn):
            if turn == 66 and "CALLER" in os.environ:
                os.kill(int(os.environ.pop("CALLER")), signal.SIGINT)
                time.sleep(0.05)
            return 1
"""


def test_classes_of_any_kind_are_opponents(rl, package):
    class Batched(package.BatchedStrategy):
        def act(self, observation):
            return observation[:, 1] % 2

    class Slow(package.Strategy):
        async def act(self, turn):
            return min(turn, 1)

    env = rl.VectorEnv({"players": [Batched, Slow], "rounds": 3}, 8)
    assert set(env.reset(seed=0)[1]["opponent"]) == {"batched", "slow"}
    assert sum(env.step([1] * 8)[1] for _ in range(3)).tolist() == [5 + 1 + 1] * 8


def test_hidden_state_stays_within_its_match(rl, write):
    write("opponents.py", OPPONENTS)
    spec = {"plugins": ["opponents.py"], "rounds": 72}
    late, sound = (rl.VectorEnv(spec | {"players": [id]}, 8) for id in ("late", "sound"))
    for env in (late, sound):
        env.reset(seed=0)
    for actions in np.random.default_rng(0).integers(2, size=(150, 8)):
        assert data_equivalence(late.step(actions)[:4], sound.step(actions)[:4], exact=True)


@pytest.mark.parametrize(
    ("opponent", "message"),
    [("crash", "crash faulted in round 67: crashed"), ("raises", "(?s)raises faulted.*ZeroDiv")],
)
def test_a_faulty_opponent_is_named(rl, package, write, opponent, message):
    write("opponents.py", OPPONENTS)
    env = rl.VectorEnv({"plugins": ["opponents.py"], "players": ["cooperator", opponent]}, 16)
    env.reset(seed=0)
    with pytest.raises(package.Error, match=message):
        for _ in range(70):
            env.step(np.zeros(16, int))


def test_it_outlives_an_interrupt(rl, write, monkeypatch):
    write("opponents.py", OPPONENTS)
    monkeypatch.setenv("CALLER", str(os.getpid()))
    env = rl.Env({"plugins": ["opponents.py"], "players": ["interrupts"]})
    env.reset()
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        for _ in range(70):
            env.step(0)
    signal.signal(signal.SIGINT, before)
    assert env.reset()[0].tolist() == [2, 2]
    assert env.step(1)[1] == 1
