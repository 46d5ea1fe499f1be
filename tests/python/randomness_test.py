"""However a strategy comes by its random numbers, they follow the spec's seed and nothing else."""

import math
import random
import re

import pytest

PRELUDE = """
import random
from copy import deepcopy
from random import getrandbits, random as unit
import numpy as np
from tourney import Strategy
plain, seeded = random.Random(), random.Random(7)
modern, legacy = np.random.default_rng(7), np.random.RandomState(7)
dice = type("Dice", (random.Random,), {})(7)
"""
# Each is true half of the time.
COINS = {
    "Asked": "random.chance(0.5)",
    "AskedBelow": "random.below(4) < 2",
    "AskedPick": "random.pick([1, 0, 1]) == 2",
    "AskedChoice": "random.choice('ab') == 'a'",
    "Global": "random.random() < 0.5",
    "GlobalNormal": "random.gauss(0, 1) < 0",
    "GlobalReseeded": "random.seed(1) or random.randint(0, 1)",
    "Named": "unit() < 0.5",
    "NamedBits": "getrandbits(70) >> 69",
    "Plain": "plain.random() < 0.5",
    "Seeded": "seeded.choice([0, 1])",
    "Fresh": "random.Random().random() < 0.5",
    "Numpy": "np.random.rand() < 0.5",
    "NumpyNormal": "np.random.normal() < 0",
    "NumpyReseeded": "np.random.seed(1) or np.random.choice(2)",
    "NumpyModern": "modern.integers(2)",
    "NumpyLegacy": "legacy.standard_normal() < 0",
    "NumpyFresh": "np.random.default_rng().random() < 0.5",
    "LegacyReseeded": "legacy.seed(1) or legacy.randint(2)",
    "NumpyState": "np.random.get_state()[0] == 'MT19937' and np.random.rand() < 0.5",
    "Spawned": "modern.spawn(2)[1].random() < 0.5",
    "Copied": "deepcopy(modern).random() < 0.5",
    "CopiedLegacy": "deepcopy(legacy).rand() < 0.5",
    "CopiedPlain": "deepcopy(plain).random() < 0.5",
    "Subclassed": "dice.random() < 0.5",
}
REPETITIONS, ROUNDS = 100, 9


def plugin(prelude, coins):
    return prelude + "".join(
        f"class {name}(Strategy):\n"
        f"  id = '{name.lower()}'\n"
        f"  def act(self{', random' * name.startswith('Asked')}): return int({coin})\n"
        for name, coin in coins.items()
    )


@pytest.mark.parametrize(
    ("prelude", "coins"),
    [
        (PRELUDE, COINS),
        ("from tourney import Strategy\n", {"Late": "__import__('numpy').random.normal() < 0"}),
    ],
    ids=["imported at once", "imported in a match"],
)
def test_draws_are_fair_independent_and_reproducible(tourney, write, prelude, coins):
    write("coins.py", plugin(prelude, coins))
    names = [name.lower() for name in coins]
    spec = {
        "plugins": ["coins.py"],
        "players": [*names, "cooperator"],
        "pairings": [[name, "cooperator"] for name in names],
        "rounds": ROUNDS,
        "repetitions": REPETITIONS,
    }
    results = tourney.run(spec, "--jobs", 1)
    # A cooperator pays 3 or 5, so that a round's standard deviation is 1.
    error = 1 / math.sqrt(ROUNDS * REPETITIONS)
    reseeded = tourney.run(spec | {"seed": 1}, "--jobs", 1)
    for name in names:
        row = results.pairing(name, "cooperator")
        assert float(row["avg_payoff"]) == pytest.approx(4, abs=4.5 * error), name
        assert float(row["avg_payoff_se"]) == pytest.approx(error, rel=0.3), name
        assert row != reseeded.pairing(name, "cooperator"), name
    again = tourney.run(spec, "--jobs", 2, env={"TOURNEY_LANES": "3"})
    assert again.csv_bytes() == results.csv_bytes()


def test_the_asked_for_stream_is_that_of_a_native_strategy(tourney, write):
    write("coins.py", plugin("from tourney import Strategy\n", {"Asked": "random.below(2)"}))

    def played(strategy):
        players = [{"strategy": strategy, "name": "coin"}, "tit-for-tat"]
        return tourney.run({"plugins": ["coins.py"], "players": players}).csv_bytes()

    assert played("asked") == played("random")


def test_values_drawn_at_import_and_the_order_of_sets_are_the_same_in_every_run(tourney, write):
    write(
        "fixed.py",
        """
        import random
        import numpy as np
        from tourney import Strategy

        print("loose", random.random(), np.random.rand(), np.random.default_rng().random(),
              random.Random().random(), list(set("abcdefgh")))
        random.seed(42)
        np.random.seed(42)
        print("seeded", random.random(), np.random.rand())

        class Fixed(Strategy):
            def act(self):
                return 0
        """,
    )
    spec = {"plugins": ["fixed.py"], "players": ["fixed"]}
    lines = {line for _ in range(2) for line in tourney.run(spec).stderr.splitlines()}
    assert len([line for line in lines if line.startswith("loose")]) == 1
    assert "seeded 0.6394267984578837 0.3745401188473625" in lines


def test_a_generator_seeded_in_a_match_is_left_alone_by_a_later_import(tourney, write):
    write("helpers.py", "")
    write(
        "mine.py",
        """
        import random
        from tourney import Strategy

        class Mine(Strategy):
            def __init__(self):
                self.generator = random.Random(5)

            def act(self):
                import helpers, numpy.random
                return int(self.generator.random() < 0.5)
        """,
    )
    results = tourney.run({"plugins": ["mine.py"], "players": ["mine", "cooperator"]})
    generator = random.Random(5)
    cooperation = sum(generator.random() >= 0.5 for _ in range(200)) / 200
    assert float(results.pairing("mine", "cooperator")["cooperation"]) == cooperation


def test_numpy_draws_are_the_same_in_a_run_a_replay_and_shards(tourney, write):
    prelude = "import numpy as np\nfrom tourney import Strategy\n"
    write("coins.py", plugin(prelude, {"Coin": "np.random.rand() < 0.3"}))
    spec = tourney.spec(
        {
            "plugins": ["coins.py"],
            "players": ["coin", "cooperator", "defector"],
            "rounds": 20,
            "repetitions": 3,
            "noise": 0.05,
            "record": {"moves": True},
        }
    )
    results = tourney.run(spec, "--jobs", 1)
    for shard in range(3):
        tourney("run", spec, "--shard", f"{shard}/3", "--out", f"shard{shard}")
    tourney("merge", "shard0", "shard1", "shard2", "--out", "shards")
    merged = {file.name: file.read_bytes() for file in (tourney.folder / "shards").glob("*.csv")}
    assert merged == results.csv_bytes()
    row = next(r for r in results.rows("moves.csv") if r["opponent"] == "defector")
    shown = tourney("replay", spec, "coin", "defector").stdout
    assert row["moves"] == "".join(re.findall(r"(?m)^ +\d+  ([CD]) ", shown))


def test_a_saved_state_gives_the_same_numbers_again(tourney, write):
    again = {
        "Plain": "(s := random.getstate(), random.random())[1] != (random.setstate(s) or unit())",
        "Legacy": "(s := np.random.get_state(), np.random.rand())[1]"
        " != (np.random.set_state(s) or np.random.rand())",
        "Modern": "(s := modern.bit_generator.state, modern.random())[1]"
        " != (setattr(modern.bit_generator, 'state', s) or modern.random())",
    }
    write("coins.py", plugin(PRELUDE, again))
    results = tourney.run({"plugins": ["coins.py"], "players": [*map(str.lower, again)]})
    assert {row["cooperation"] for row in results.rows("pairings.csv")} == {"1"}
