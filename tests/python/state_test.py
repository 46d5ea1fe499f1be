"""State in a module or a class plays as if each seat of each match had imported the file afresh."""

import pytest

HEAD = """
import collections, functools, itertools, random, types
import numpy as np
from tourney import Strategy
"""
# Each keeps a count. The columns are its definition, how to read it and how to add one.
COUNTERS = {
    "Global": ("n = 0\ndef up():\n  global n\n  n += 1", "n", "up()"),
    "Globals": ("n = 0", "n", "globals().update(n=n + 1)"),
    "NewGlobal": ("", "globals().get('n', 0)", "globals().update(n=self.count() + 1)"),
    "List": ("seen = []", "len(seen)", "seen.append(1)"),
    "Tuple": ("seen = ([], [])", "len(seen[1])", "seen[1].append(1)"),
    "Set": ("seen = set()", "len(seen)", "seen.add(len(seen))"),
    "Deque": ("seen = collections.deque()", "len(seen)", "seen.append(1)"),
    "Counter": ("seen = collections.Counter()", "seen['d']", "seen.update('d')"),
    "Ordered": ("seen = collections.OrderedDict()", "len(seen)", "seen[len(seen)] = 1"),
    "Bytes": ("seen = bytearray(1)", "seen[0]", "seen[0] += 1"),
    "Array": ("seen = np.zeros((2, 2))", "seen[1, 1]", "seen[1, 1] += 1"),
    "LargeArray": ("seen = np.zeros(100_000)", "seen[777]", "seen[777] += 1"),
    "LargeTable": ("seen = [[0] for _ in range(2000)]", "seen[777][0]", "seen[777][0] += 1"),
    "Object": ("box = types.SimpleNamespace(n=0)", "box.n", "box.n += 1"),
    "Slots": ("class Box:\n  __slots__ = 'n',\nbox = Box()\nbox.n = 0", "box.n", "box.n += 1"),
    "Class": ("class Box:\n  n = 0", "Box.n", "setattr(Box, 'n', Box.n + 1)"),
    "OwnClass": ("", "len(type(self).body)", "self.body.append(1)"),
    "Default": ("def seen(kept=[]): return kept", "len(seen())", "seen().append(1)"),
    "Attribute": ("def f(): pass\nf.n = 0", "f.n", "setattr(f, 'n', f.n + 1)"),
    "Closure": (
        "def make(n=0):\n  def add(k): nonlocal n; n += k; return n\n  return add\nadd = make()",
        "add(0)",
        "add(1)",
    ),
    "Cache": ("@functools.lru_cache\ndef seen(): return []", "len(seen())", "seen().append(1)"),
    "Iterator": ("ticks = itertools.count(1)", "self.n", "self.n = next(ticks)"),
    "Generator": ("ticks = (n for n in range(1, 999))", "self.n", "self.n = next(ticks)"),
    "Helper": ("import tally", "len(tally.seen)", "tally.seen.append(1)"),
    "LateHelper": ("", "len(__import__('tally').seen)", "__import__('tally').seen.append(1)"),
}
STRATEGY = """
class {name}(Strategy):
  id = "{name}".lower()
  body = []
  n = 0
  def count(self): return {count}
  def act(self): return int(self.count() >= 3 or random.random() < 0.2)
  def observe(self, last):
    if last.other: {add}
"""


def counter(name, definition, count, add):
    return HEAD + definition + STRATEGY.format(name=name, count=count, add=add)


def played(tourney, plugins, names, *flags, env=None, **keys):
    spec = {
        "plugins": plugins,
        "players": [*names, "random"],
        "pairings": [[name, other] for name in names for other in (name, "random")],
        "rounds": 12,
        "repetitions": 6,
        "record": {"moves": True},
    }
    return tourney.run(spec | keys, *flags, env=env).csv_bytes()


def test_every_kind_of_state_plays_as_that_of_an_instance(tourney, write):
    write("tally.py", "seen = []")
    for name, parts in COUNTERS.items():
        write(f"in_{name}.py", counter(name, *parts))
    twins = (STRATEGY.format(name=name, count="self.n", add="self.n += 1") for name in COUNTERS)
    write("twins.py", HEAD + "".join(twins))
    names = [name.lower() for name in COUNTERS]
    files = [f"in_{name}.py" for name in COUNTERS]
    expected = played(tourney, ["twins.py"], names)
    assert played(tourney, files, names, "--jobs", 1) == expected
    assert played(tourney, files, names, "--jobs", 2, env={"TOURNEY_LANES": "4"}) == expected


DEBT = """
from tourney import Strategy

due = []

class Mine(Strategy):
    def __init__(self):
        self.due = %s

    def act(self, turn):
        return self.due.pop() if self.due else 0

    def observe(self, last, turn):
        if turn == 150 and last.other:
            self.due += [1, 1]
"""


def test_state_that_changes_late_and_changes_back_is_seen(tourney, write):
    write("shared.py", DEBT % "due")
    write("own.py", DEBT % "[]")
    shared, own = (played(tourney, [f], ["mine"], rounds=200) for f in ("shared.py", "own.py"))
    assert shared == own


def test_two_seats_of_one_match_do_not_share_state_that_changes_back(tourney, write):
    for file, due in (("shared.py", "due"), ("own.py", "[]")):
        write(file, DEBT.replace("and last.other", "and not self.due") % due)
    alone = {"rounds": 200, "pairings": [["mine", "mine"]]}
    shared, own = (played(tourney, [f], ["mine"], **alone) for f in ("shared.py", "own.py"))
    assert shared == own


def test_an_error_that_only_sharing_causes_is_no_fault(tourney, write):
    write(
        "mine.py",
        """
        from tourney import Strategy

        moves = [0] * 5000

        class Mine(Strategy):
            def act(self):
                return moves.pop()
        """,
    )
    spec = {"plugins": ["mine.py"], "players": ["mine", "random"], "rounds": 3000, "repetitions": 4}
    assert tourney.run(spec).pairing("mine", "mine")["avg_payoff"] == "3"


def test_an_object_in_a_class_body_holds_one_grudge_for_each_match(tourney, write):
    write(
        "holder.py",
        """
        from tourney import Strategy

        class _Memory:
            wronged = False

        class Holder(Strategy):
            memory = _Memory()

            def act(self):
                return int(self.memory.wronged)

            def observe(self, last):
                self.memory.wronged |= last.other == 1
        """,
    )
    spec = {"plugins": ["holder.py"], "players": ["holder", "defector", "tit-for-tat"]}
    assert tourney.run(spec, "--jobs", 1).pairing("holder", "tit-for-tat")["avg_payoff"] == "3"
    assert "FAIL" not in tourney("check", "holder.py").stdout


@pytest.mark.parametrize(
    ("change", "imports"), [("pass", 1), ("seen.append(TABLE[last.other])", 3)]
)
def test_constants_and_generators_are_no_state_and_state_needs_few_imports(
    tourney, write, change, imports
):
    write(
        "mine.py",
        f"""
        import csv, logging, pathlib, random, re
        import numpy as np
        from tourney import Strategy

        print("imported")
        with open(__file__) as file:
            lines = csv.reader(file)
        TABLE = {{n: (n, [n]) for n in range(5000)}}
        WEIGHTS = np.arange(100_000)
        HERE, LOG, WORD = pathlib.Path(__file__).parent, logging.getLogger("mine"), re.compile("a")
        plain, modern, seen = random.Random(1), np.random.default_rng(), []

        class Mine(Strategy):
            def act(self):
                LOG.debug(WORD.match(str(HERE)))
                return int(plain.random() < modern.random()) * int(WEIGHTS[TABLE[1][0]])

            def observe(self, last):
                {change}
        """,
    )
    spec = {"plugins": ["mine.py"], "players": ["mine", "random"], "rounds": 5}
    assert tourney.run(spec, "--jobs", 1).stderr.count("imported") == imports


def test_a_replay_shows_the_match_that_was_played(tourney, write):
    write("mine.py", counter("Mine", *COUNTERS["LargeTable"]))
    write("twin.py", counter("Mine", "", "self.n", "self.n += 1"))

    def shown(file):
        spec = tourney.spec({"plugins": [file], "players": ["mine"], "rounds": 30})
        return tourney("replay", spec, "mine", "mine").stdout

    assert shown("mine.py") == shown("twin.py")
