"""Every figure of policies.csv, for arbitrary policies in random games, against dense matrices."""

import numpy as np
import pytest
from frozen_chain import Chain, Game, arbitrary

DISCOUNT = 0.8
ROUNDS = 6
NAMES = "abc"
TURNS = [[0], [1]]
# They blur the other's move, but the payoff then shows it.
SIGNALS = [[[0, 1], [1, 1]], [[0, 0], [0, 1]]]

# Where chance hides the last state from this test, noise makes the figures the same from any.
CASES = {
    "pure": (Game.random(1, [3, 3]), {}),
    "unequal seats": (Game.random(2, [4, 2]), {"action": 1}),
    "mixed": (Game.random(3, [3, 2]), {"mixed": 2}),
    "noise": (Game.random(4, [3, 2]), {"mixed": 2, "noise": 0.1}),
    "three seats": (Game.random(5, [2, 3, 2]), {}),
    "three seats, noise": (Game.random(6, [2, 2, 2]), {"noise": 0.05, "action": 0}),
    "perception": (Game.random(7, [2, 2]), {"noise": 0.05, "perception": 0.1}),
    "signals": (Game.random(12, [2, 2], signals=SIGNALS), {"noise": 0.1}),
    "states": (Game.random(8, [2, 3], states=3), {"mixed": 1}),
    "random states": (Game.random(9, [2, 2], states=2, chance=True), {"noise": 0.1}),
    "turns": (Game.random(10, [3, 2], states=2, movers=TURNS), {}),
    "turns, noise": (Game.random(11, [2, 2], states=2, chance=True, movers=TURNS), {"noise": 0.1}),
}


class Run:
    def __init__(self, tourney, game, mixed=0, noise=0, perception=0, action=None):
        self.game, self.mixed, self.action = game, mixed, action
        self.noises = {"noise": noise, "perception": perception}
        self.repetitions = 4 * game.seats + 1
        names = list(NAMES[: game.seats])
        force = "best-reply" if action is None else str(action + 1)
        spec = {
            "plugins": [tourney.plugin("set_policies")],
            "game": game.spec(),
            "players": [
                {"strategy": "arbitrary", "name": name, "params": {"mixed": mixed}}
                for name in names
            ],
            "pairings": [names],
            "rounds": 12,
            "repetitions": self.repetitions,
            "noise": noise,
            "perception_noise": perception,
            "record": {"moves": True, "policies": True},
            "policies": {"discount": DISCOUNT, "force": force, "rounds": ROUNDS},
        }
        self.results = tourney.run(spec, "--jobs", 1)
        self.moves = {
            key: [int(move) - 1 for move in row["moves"].split("|")]
            for key, row in self.by_seat("moves.csv", "repetition").items()
        }

    def by_seat(self, file, column):
        rows = self.results.rows(file)
        return {(NAMES.index(row["player"]), int(row[column])): row for row in rows}

    def chain(self, repetitions):
        """Each seat has the player of its repetition, and the game goes on from the first's."""
        game = self.game
        seats = range(game.seats)
        played = [list(zip(*(self.moves[s, r] for s in seats), strict=True)) for r in repetitions]
        state = 0
        for joint in played[0]:
            state = game.following[state][joint].argmax()
        policies = [
            arbitrary(self.moves[seat, repetitions[seat]], game.actions[seat], self.mixed)
            for seat in seats
        ]
        start = (state, played[0][-1], tuple(rounds[-1] for rounds in played))
        return Chain(game, policies, start, **self.noises)


def assert_figures(row, expected):
    found = {name: float(row[name]) if row[name] else None for name in expected}
    assert found == pytest.approx(expected, abs=1e-7), row


@pytest.fixture(scope="module", params=CASES)
def run(request, module_tourney):
    game, options = CASES[request.param]
    return Run(module_tourney, game, **options)


def test_each_repetition_and_the_mean_response(run):
    seats = range(run.game.seats)
    rows = run.by_seat("policies.csv", "repetition")
    assert len(rows) == run.game.seats * run.repetitions
    responses = [[] for _ in seats]
    for repetition in range(run.repetitions):
        chain = run.chain([repetition] * len(seats))
        gains = [max(0, chain.gains(seat, DISCOUNT)[:, chain.path].max()) for seat in seats]
        for seat in seats:
            row = rows[seat, repetition]
            expected, prices, earned = chain.forced(seat, DISCOUNT, run.action, ROUNDS)
            expected |= {
                "rounds": 12,
                "frozen_payoff": chain.payoffs[seat],
                "frozen_opponent_payoff": np.delete(chain.payoffs, seat).mean(),
                "cycle_length": chain.cycle_length(),
            }
            if run.noises["perception"]:
                expected |= dict.fromkeys(["frozen_regret", "deviation_gain", "equilibrium"])
                assert (
                    "regret unknown" in row["reason"] and "no test of equilibrium" in row["reason"]
                )
            else:
                expected["frozen_regret"] = chain.regret(seat)
                expected["deviation_gain"] = gains[seat]
                expected["equilibrium"] = float(max(gains) < 1e-9)
                assert row["reason"] == ""
            assert_figures(row, expected)
            if prices:
                responses[seat].append((prices, earned))

    for (seat, number), row in run.by_seat("impulse-response.csv", "round").items():
        prices = np.array([prices[number] for prices, _ in responses[seat]])
        expected = {
            "action": prices[:, seat].mean(),
            "action_se": prices[:, seat].std(ddof=1) / np.sqrt(len(prices)),
            "opponent_action": np.delete(prices, seat, axis=1).mean(),
        }
        if number > 0:
            expected["payoff"] = np.mean([earned[number] for _, earned in responses[seat]])
        assert_figures(row, expected)
    assert len(run.results.rows("impulse-response.csv")) == len(seats) * (ROUNDS + 1)


def test_cross_play_and_its_error(run):
    seats = run.game.seats
    rows = run.by_seat("policies.csv", "repetition")
    groups = np.split(np.arange(run.repetitions), [seats, 2 * seats, 3 * seats])
    for group in groups:
        for first in range(len(group)):
            repetitions = np.roll(group, -first)[:seats]
            for seat, payoff in enumerate(run.chain(repetitions).payoffs):
                assert_figures(rows[seat, repetitions[seat]], {"stranger_payoff": payoff})

    for seat, summary in enumerate(run.results.rows("policy-summary.csv")):
        own, strange = (
            np.array([float(rows[seat, r][column]) for r in range(run.repetitions)])
            for column in ("frozen_payoff", "stranger_payoff")
        )
        residuals = [(strange[group] - strange.mean()).sum() for group in groups]
        expected = {
            "frozen_payoff": own.mean(),
            "frozen_payoff_se": own.std(ddof=1) / np.sqrt(len(own)),
            "stranger_payoff": strange.mean(),
            "stranger_payoff_se": np.std(residuals, ddof=1) * np.sqrt(len(groups)) / len(own),
        }
        assert_figures(summary, expected)
