"""Batched strategies, against ordinary ones that do the same a match at a time."""

import math

import pytest

TWINS = """
    import numpy as np
    from tourney import BatchedStrategy, Strategy, parameter

    def digest(old, last, turn):
        parts = (last.own, last.intended, last.outcome, last.signal, last.state, last.next_state,
                 last.moved, last.opening, turn, np.floor(last.payoff * 1000).astype(int))
        for part in parts:
            old = (old * 31 + part) % 1009
        return old

    class One(Strategy):
        start = parameter(0)

        def __init__(self, setup):
            self.actions, self.sum = setup.actions, self.start

        def act(self, turn):
            return int(self.sum + turn) % self.actions

        def observe(self, last, turn):
            self.sum = digest(self.sum, last, turn)

        def probe(self):
            return {"sum": self.sum}

    class Many(BatchedStrategy):
        start = parameter(0)

        def __init__(self, setup, lanes):
            self.actions, self.sum = setup.actions, np.zeros(lanes, int) + self.start

        def act(self, turn):
            return (self.sum + turn) % self.actions

        def observe(self, last, turn):
            self.sum = digest(self.sum, last, turn)

        def probe(self):
            return {"sum": self.sum}

    class Shrinking(Many):
        per_lane = ("start",)

        def keep(self, lanes):
            assert len(self.start) == len(lanes) <= len(self.sum) / 2
            self.sum = self.sum[lanes]

    class OneLasting(One):
        def start_episode(self):
            self.sum = self.sum // 2

    class ManyLasting(Many):
        def start_episode(self):
            self.sum = self.sum // 2
"""
RULES = {
    "noise": {"noise": 0.1, "perception_noise": 0.1, "random_opening": 2},
    "endings": {"end_probability": 0.1, "record": {"moves": True, "probes": True}},
    "three": {"game": {"name": "public-goods", "players": 3}, "noise": 0.1},
    "turns": {"game": "alternating-bertrand", "noise": 0.1},
    "states": {"game": "two-donations", "end_probability": 0.2},
    "signals": {"game": "cournot-shocks"},
    "episodes": {"episodes": 3},
}


def entered(strategy, rules, opponent="random", **entry):
    return {
        "plugins": ["players.py"],
        "players": [{"strategy": strategy, "name": "it", **entry}, opponent],
        "rounds": 20,
        "repetitions": 12,
        "record": {"moves": True},
        **rules,
    }


@pytest.mark.parametrize("case", RULES)
def test_it_plays_as_its_twin_does(tourney, write, case):
    write("players.py", TWINS)
    pair = ("one-lasting", "many-lasting") if case == "episodes" else ("one", "many")
    one, many = (tourney.run(entered(twin, RULES[case]), "--jobs", 1).csv_bytes() for twin in pair)
    del one["players.csv"], many["players.csv"]
    assert one == many


def test_a_family_shares_a_batch_whose_lanes_move_and_leave(tourney, write):
    write("players.py", TWINS)
    spec = {"end_probability": 0.05, "rounds": 60, "repetitions": 3, "record": {"moves": True}}
    spec["pairings"] = {"rows": ["it"], "columns": ["random"]}
    family = {"params": {"start": {"from": 0, "to": 19}}}
    one, many = (tourney.run(entered(twin, spec, **family)) for twin in ("one", "shrinking"))
    assert len(one.rows("leaderboard.csv")) == 21
    assert one.rows("moves.csv") == many.rows("moves.csv")


DRAWING = """
    import numpy as np
    from tourney import BatchedStrategy

    class Chances(BatchedStrategy):
        def __init__(self, random):
            self.kind = random.below(4)

        def act(self, random, observation):
            ways = (random.chance(0.2), random.pick([7, 3]), random.normal() > 1, random.below(2))
            return np.choose(self.kind, ways).astype(int)

        def observe(self, last, random):
            # Whether it draws depends on the other lanes.
            if (last.outcome == 3).any():
                self.kind = np.where(last.outcome == 3, random.below(4), self.kind)

    class Rates(Chances):
        def observe(self, last):
            pass

    class Habit(BatchedStrategy):
        def act(self, observation):
            return observation[:, 1] % 2 * int(np.random.random() < 0.5)

    class Learned(BatchedStrategy):
        total = 0

        def act(self):
            return int(self.total) % 2

        def observe(self, last):
            self.total += last.other.sum()

    total = np.zeros(1, int)

    class Hidden(BatchedStrategy):
        def act(self):
            return total[0] % 2

        def observe(self, last):
            total[0] += last.other.sum()
"""


@pytest.mark.parametrize("strategy", ["chances", "habit", "learned", "hidden"])
def test_the_width_of_a_batch_changes_nothing(tourney, write, strategy):
    write("players.py", DRAWING)
    spec = entered(strategy, {"end_probability": 0.03})
    wide = tourney.run(spec, "--jobs", 1)
    assert wide.csv_bytes() == tourney.run(spec, env={"TOURNEY_LANES": "1"}).csv_bytes()
    assert not wide.manifest().get("irreproducible")
    assert ("plays one match at a time" in wide.stderr) == (strategy == "habit")


def test_draws_have_their_chances(tourney, write):
    write("players.py", DRAWING)
    spec = entered("rates", {"repetitions": 20_000, "rounds": 5, "record": {}}, "cooperator")
    row = tourney.run(spec).pairing("it", "cooperator")
    defects = (0.2 + 0.3 + math.erfc(1 / math.sqrt(2)) / 2 + 0.5) / 4
    assert abs(float(row["avg_payoff"]) - 3 - 2 * defects) < 4 * float(row["avg_payoff_se"]) < 0.02


def test_outside_randomness_is_noticed(tourney, write):
    write(
        "players.py",
        """
        import os
        import numpy as np
        from tourney import BatchedStrategy

        class Entropy(BatchedStrategy):
            def act(self, observation):
                return np.frombuffer(os.urandom(len(observation)), np.uint8) % 2
        """,
    )
    results = tourney.run(entered("entropy", {}, "cooperator"))
    assert results.manifest()["irreproducible"] == ["it"]
    assert float(results.pairing("it", "cooperator")["avg_payoff_se"]) > 0


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        ("def act(self): return np.ones(1, bool)", 3, "numpy.where(condition"),
        ("def act(self): return np.ones(1)", 3, "an array of float64 with the shape (1,)"),
        ("def act(self): return np.ones((1, 1), int)", 3, "with the shape (1,)"),
        ("def act(self): return 256", 3, "an illegal move"),
        ("def act(self, history): return 0", 2, "can ask only for: random, turn, observation"),
        ("async def act(self): return 0", 2, "is `async`"),
        ("memory = 0\n    def act(self, observation): return 0", 2, "from 1 to 1000"),
        ("per_lane = ['typo']\n    def act(self): return 0", 2, "per_lane names 'typo'"),
    ],
)
def test_mistakes_are_named(tourney, write, body, status, message):
    head = "import numpy as np\nfrom tourney import BatchedStrategy\nclass Bad(BatchedStrategy):\n"
    write("players.py", f"{head}    {body}\n")
    assert message in tourney.run(entered("bad", {}, "cooperator"), status=status).stderr
