"""Classes that are in no plugin file: from cells, scripts, functions and `exec`."""

import os
import subprocess
import sys
import textwrap

import pytest

KITCHEN = """
import abc, collections, dataclasses, enum, functools, os.path, typing
import numpy as np
import tourney

TABLE = np.array([[0, 1], [0, 1]])
NAMES = {"ann", "bob", "cy", "di", "ed"}
Pair = collections.namedtuple("Pair", "own other")
T = typing.TypeVar("T")

class Mood(enum.Enum):
    CALM = 0
    CROSS = 1
    def move(self):
        return self.value

@dataclasses.dataclass
class Notes(typing.Generic[T]):
    seen: list = dataclasses.field(default_factory=list)

class Slim:
    __slots__ = ("count",)

@functools.lru_cache(maxsize=None)
def parity(n):
    return 0 if n == 0 else 1 - parity(n - 1)

def logged(method):
    @functools.wraps(method)
    def wrapper(*arguments):
        return method(*arguments)
    return wrapper

class Base(tourney.Strategy, abc.ABC):
    def __init__(self):
        self.notes, self.slim = Notes(), Slim()
        self.slim.count = 0
    def observe(self, last):
        self.notes.seen.append(Pair(last.own, last.other))
    @abc.abstractmethod
    def mood(self): ...

class Echo(Base):
    lag: int = tourney.parameter(1, minimum=1)
    def __init__(self):
        super().__init__()
    @property
    def latest(self):
        return self.notes.seen[-self.lag]
    @staticmethod
    def reply(pair):
        return int(TABLE[pair.own, pair.other])
    def mood(self):
        assert dataclasses.fields(self.notes) and os.path.sep and "ann" in NAMES
        assert "x" not in {"p", "q", "r", "s"} and parity(3) == 1
        return Mood(self.reply(self.latest)) if len(self.notes.seen) >= self.lag else Mood.CALM
    @logged
    def act(self):
        return self.mood().move()
"""


def cell(text, names=None):
    """Runs text with no file behind it."""
    names = {"__name__": "__main__"} if names is None else names
    exec(textwrap.dedent(text), names)
    return names


def script(tourney, *words, **environment):
    path = {"PYTHONPATH": str(tourney.build / "lib/tourney/python")}
    done = subprocess.run(
        [sys.executable, *words],
        env=os.environ | path | environment,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_class_brings_all_that_it_uses(package):
    echo = cell(KITCHEN)["Echo"]
    assert package.match(echo, "alternator", rounds=6).moves == ["CCDCDC", "CDCDCD"]
    late = {"strategy": echo, "params": {"lag": 2}}
    assert package.match(late, "alternator", rounds=6).moves[0] == "CCCDCD"


def test_a_class_has_one_identity_in_every_interpreter(package, tourney, write):
    ending = """
rng = np.random.default_rng()
Echo.spare = lambda self: rng.random()
results = tourney.run({"players": [Echo, "defector"], "rounds": 10})
print(results.folder, results.manifest["plugins"], results.leaderboard.avg_payoff.tolist())
"""
    write("one.py", KITCHEN + ending)
    write("moved/two.py", "pass\n" * 3 + KITCHEN + ending)
    first = script(tourney, "one.py", PYTHONHASHSEED="1")
    assert first == script(tourney, "moved/two.py", PYTHONHASHSEED="2")
    assert first.endswith("[1.4, 0.9]\n") and sorted(os.listdir()) == ["moved", "one.py"]


def test_a_change_of_the_class_or_of_its_data_counts_at_the_next_call(package):
    text = """
        import tourney
        class Mine(tourney.Strategy):
            def act(self, turn):
                return {}
    """
    names = cell("plan = [0, 1]")
    cell(text.format("plan[turn]"), names)

    def moves():
        return package.match(names["Mine"], "cooperator", rounds=2).moves[0]

    assert moves() == "CD"
    names["plan"][0] = 1
    assert moves() == "DD"
    cell(text.format("0"), names)
    assert moves() == "CC"


@pytest.mark.parametrize(
    ("state", "count", "add"),
    [
        ("n = 0", "n", "global n; n += last.other"),
        ("n = []", "sum(n)", "n.append(last.other)"),
        ("", "Sulk.n", "type(self).n += last.other"),
    ],
)
def test_state_outside_the_instance_starts_afresh_in_each_match(package, state, count, add):
    sulk = cell(f"""
        import tourney
        {state}
        class Sulk(tourney.Strategy):
            n = 0
            def act(self):
                return int({count} >= 3)
            def observe(self, last):
                {add}
    """)["Sulk"]

    class Sound(package.Strategy):
        def act(self, history):
            return int(sum(last.other for last in history) >= 3)

    rules = {"noise": 0.2, "rounds": 12, "repetitions": 20}
    first, second = (
        package.run({"players": [{"strategy": kind, "name": "it"}, "random"], **rules}).pairings
        for kind in (sulk, Sound)
    )
    assert first.equals(second)
    twins = [2 * [{"strategy": kind, "name": "it"}] for kind in (sulk, Sound)]
    assert package.match(*twins[0], **rules).moves == package.match(*twins[1], **rules).moves


@pytest.mark.parametrize(
    ("start", "draw", "seeded"),
    [
        ("from random import random", "random() < 0.5", True),
        ("import numpy; rng = numpy.random.default_rng()", "rng.random() < 0.5", True),
        ("from os import urandom as bits", "bits(1)[0] & 1", False),
        ("from datetime import datetime as d; f = d.now", "hash(str(f())) & 1", False),
    ],
)
def test_any_randomness_gets_real_repetitions(package, start, draw, seeded):
    coin = cell(f"""
        import tourney
        {start}
        class Coin(tourney.Strategy):
            def act(self):
                return int({draw})
    """)["Coin"]
    spec = {"players": [coin, "cooperator"], "rounds": 40, "record": {"moves": True}}
    results = package.run(spec | {"repetitions": 10})
    moves = results.moves.query("player == 'coin' and opponent == 'cooperator'").moves
    assert moves.nunique() == 10
    assert results.manifest["irreproducible"] == ([] if seeded else ["coin"])
    if seeded:
        assert package.replay(spec, coin, "cooperator", repetition=7).moves.count(moves.iloc[7])


def test_own_modules_and_data_files(package, write, monkeypatch):
    write("helpers.py", "MOVE = 1\nsocket = iter(x for x in '')\ndef move():\n    return MOVE")
    write("late.py", "MOVE = 0")
    write("move.txt", "1")
    monkeypatch.syspath_prepend(os.getcwd())
    monkeypatch.delitem(sys.modules, "helpers", raising=False)
    mine = cell("""
        import tourney, helpers
        FILE = "move.txt"
        class Mine(tourney.Strategy):
            def act(self, turn):
                import late
                with open(FILE) as file:
                    return (helpers.move(), late.MOVE, int(file.read()))[turn]
    """)["Mine"]
    assert package.match(mine, "cooperator", rounds=3).moves[0] == "DCD"
    write("late.py", "MOVE = 1 ")
    write("move.txt", "0")
    assert package.match(mine, "cooperator", rounds=3).moves[0] == "DDC"


def test_a_class_of_an_installed_package(package, write, monkeypatch):
    text = "import tourney\nclass Mean(tourney.Strategy):\n  act = lambda self: 1"
    folder = write("site-packages/shipped_players.py", text).parent
    monkeypatch.syspath_prepend(folder)
    from shipped_players import Mean

    assert package.match(Mean, "cooperator", rounds=2).moves[0] == "DD"


def test_matches_are_reused_only_for_a_class_that_reads_nothing_outside(package, monkeypatch):
    names = cell("""
        import tourney
        from os import getenv
        class Pure(tourney.Strategy):
            def act(self, random):
                return random.below(2)
        class Reader(tourney.Strategy):
            def act(self):
                return int(getenv("MOVE"))
    """)
    for move, payoff in [("0", 3), ("1", 5)]:
        monkeypatch.setenv("MOVE", move)
        read = package.run({"players": [names["Reader"], "cooperator"]})
        assert read.leaderboard.set_index("player").avg_payoff["reader"] == payoff
    pure = {"players": [names["Pure"]]}
    reused = [package.run(pure, reuse=one).manifest["rounds_reused"] for one in (True, True, False)]
    assert reused == [0, 100 * 200, 0]


def test_a_learner_with_a_helper_class_is_saved_and_loaded(package):
    class Grudge:
        pass

    class Keeper(package.Strategy):
        grudge = None

        def act(self):
            return self.policy()

        def policy(self):
            return int(isinstance(self.grudge, Grudge))

        def observe(self, last):
            self.grudge = Grudge() if last.other else self.grudge

    rules = {"rounds": 3, "repetitions": 1, "self_play": "off"}
    taught = package.run({"players": [Keeper, "defector"], "record": {"policies": True}, **rules})
    veteran = {"strategy": Keeper, "from": taught.folder}
    assert package.match(veteran, "cooperator", **rules).moves[0] == "DDD"


def test_names_and_references(package):
    class TitForTat(package.Strategy):
        move: int = package.parameter(1)

        def act(self):
            return self.move

    spec = {"players": [TitForTat, "tit-for-tat"], "pairings": [[TitForTat, "tit-for-tat"]]}
    results = package.run(spec | {"rounds": 10, "sweep": {"players.tit-for-tat-2.move": [0, 1]}})
    board = results.leaderboard
    assert list(board[board.player == "tit-for-tat-2"].avg_payoff) == [3, 1.4]
    assert list(board[board.player == "tit-for-tat"].avg_payoff) == [3, 0.9]


def test_a_saved_folder_plays_from_the_command_line(package, tourney):
    class Mean(package.Strategy):
        def act(self):
            return 1

    results = package.run({"players": [Mean, "cooperator"]}).save("kept")
    (spec,) = results.folder.glob("*.yaml")
    assert tourney.run(spec).pairing("mean", "cooperator")["avg_payoff"] == "5"
    with_file = package.run(tourney.spec("rounds: 4"), overrides={"players": [Mean, "grudger"]})
    assert list(with_file.leaderboard.avg_payoff) == [2, 0.75]


def test_mistakes_are_named(package):
    numbers = (n for n in range(3))

    class Stuck(package.Strategy):
        def act(self):
            return next(numbers)

    class Deaf(package.Strategy):
        def act(self):
            return 0

        def update(self, last):
            self.last = last

    class Broken(package.Strategy):
        def act(self, turn):
            return [0, 0][turn]

    for player, words in [(Stuck, "`numbers`"), (Deaf, "name it `observe`"), (Deaf(), "the class")]:
        with pytest.raises(package.SpecError, match=words):
            package.match(player, "random")
    with pytest.raises(
        package.MatchFault, match=r"(?s)broken faulted in round 3.*\[0, 0\]\[turn\]"
    ):
        package.match(Broken, "random")


def test_axelrod_instances_play_as_in_their_library(package):
    axelrod = pytest.importorskip("axelrod")
    from axelrod.strategy_transformers import FlipTransformer

    class Patient(axelrod.Player):
        name = "Patient"

        def __init__(self, limit=1):
            super().__init__()
            self.limit = limit

        def strategy(self, opponent):
            return axelrod.Action.D if opponent.defections > self.limit else axelrod.Action.C

    players = [
        axelrod.TitForTat(),
        axelrod.Cycler("CDD"),
        axelrod.MemoryOnePlayer((0, 1, 0, 1), initial=axelrod.Action.D),
        Patient(limit=3),
        FlipTransformer()(axelrod.Grudger)(),
    ]
    spec = {"players": players, "rounds": 12, "repetitions": 1, "self_play": "off"}
    moves = package.run(spec | {"record": {"moves": True}}, jobs=1).moves
    played = moves.set_index(["player", "opponent"]).moves
    for own in players:
        for other in set(map(str, players)) - {str(own)}:
            pair = own.clone(), next(p for p in players if str(p) == other).clone()
            expected = "".join(str(a) for a, _ in axelrod.Match(pair, turns=12).play())
            assert played[str(own), other] == expected
