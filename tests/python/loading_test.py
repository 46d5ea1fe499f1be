"""How a .py plugin is loaded: its interpreter, its neighbours, and the reasons to refuse it."""

import os
import shutil
import subprocess
import sys

import pytest

ALONE = {"plugins": ["mine.py"], "players": ["mine"], "rounds": 2}


@pytest.mark.parametrize(
    ("source", "phrases"),
    [
        ("def act(:", ['mine.py", line 2', "SyntaxError"]),
        ("import no_such_module", ["No module named 'no_such_module'", sys.executable]),
        ("raise SystemExit", ["SystemExit"]),
        ("class Mine:\n  def act(self): return 0", ["defines no strategy", "tourney.Strategy"]),
        ("class Mine(Strategy):\n  def act(self, rng): return 0", ["'rng'", "random, turn"]),
        ("class Mine(Strategy):\n  act = observe = lambda self: 0", ["observe(self, last)"]),
        ("class Mine(Strategy):\n  p = parameter([1])", ["'p' must be a bool, an int"]),
        ("class Mine(Strategy):\n  p = parameter(2, maximum=1)", ["'p' takes a finite number"]),
        ("class Mine(Strategy):\n  p: int = parameter()\n  act = lambda self: 0", ["'p'"]),
        (
            "class Mine(Strategy):\n  act = lambda self: 0\n"
            "  def __init__(self): raise Refusal('not today')",
            ["not today"],
        ),
        (
            "class Mine(Strategy):\n  act = lambda self: 0\n  needs = Needs.OPPONENT_PAYOFFS",
            ["opponent-payoffs"],
        ),
    ],
)
def test_a_plugin_that_cannot_enter_says_why(tourney, write, source, phrases):
    write("mine.py", f"from tourney import Needs, Refusal, Strategy, parameter\n{source}\n")
    said = tourney.run(ALONE, status=2).stderr
    assert all(phrase in said for phrase in phrases), said
    assert "importlib" not in said


def constant(name, expression, imports):
    return f"""
        from tourney import Strategy
        {imports}

        class {name}(Strategy):
            def act(self):
                {expression}
    """


def test_each_plugin_has_its_own_neighbours_and_data(tourney, write):
    write("ann/helpers.py", "MOVE = 0")
    write("ann/kit/data.py", "from pathlib import Path\nHERE = Path(__file__).parent")
    write("ann/kit/move.txt", "0")
    read = "return helpers.MOVE + int((kit.data.HERE / 'move.txt').read_text())"
    write("ann/random.py", constant("Ann", read, "import helpers, random, kit.data; random.seed"))
    write("bo b/helpers/__init__.py", "from .inner import MOVE")
    write("bo b/helpers/inner.py", "MOVE = 1")
    write("bo b/my.v2.py", constant("Bob", "from helpers import MOVE; return MOVE", ""))
    results = tourney.run(
        {"plugins": ["ann/random.py", "bo b/my.v2.py"], "players": ["ann", "bob"]}
    )
    assert float(results.pairing("bob", "ann")["avg_payoff"]) == 5


def test_edits_do_not_reach_a_run_and_change_the_next_ones_hash(tourney, write):
    write("helpers.py", "MOVE = 0")
    write("unrelated.py", "")
    write(
        "mine.py",
        """
        import os, pathlib
        from tourney import Strategy

        here = pathlib.Path(__file__).parent
        if os.environ.get("EDIT"):
            (here / "helpers.py").write_text("MOVE = 1")
            (here / "mine.py").write_text("not Python at all")

        class Crasher(Strategy):
            def act(self):
                os.abort()

        class Mine(Strategy):
            def act(self):
                import helpers
                return helpers.MOVE
        """,
    )
    source = (tourney.folder / "mine.py").read_text()

    def played(players, **options):
        results = tourney.run({"plugins": ["mine.py"], "players": players}, **options)
        (plugin,) = (p for p in results.manifest()["plugins"] if "mine" in p["strategies"])
        return float(results.pairing("mine", "cooperator")["cooperation"]), plugin["hash"]

    before = played(["mine", "cooperator"])
    write("unrelated.py", "changed = True")
    assert played(["crasher", "mine", "cooperator"], env={"EDIT": "1"}, status=3) == before
    write("mine.py", source)
    after = played(["mine", "cooperator"])
    assert (before[0], after[0]) == (1, 0) and before[1] != after[1]


def test_an_active_environment_is_used_and_needs_no_packages(tourney, write, monkeypatch):
    home = tourney.folder / "env"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", home], check=True)
    (packages,) = home.glob("lib/*/site-packages")
    (packages / "only_here.py").write_text("MOVE = 1")
    write("mine.py", constant("Mine", "return only_here.MOVE", "import only_here"))
    monkeypatch.delenv("TOURNEY_PYTHON")
    active = {"PATH": f"{home / 'bin'}:{os.environ['PATH']}"}
    assert tourney.run(ALONE, env=active).pairing("mine", "mine")["cooperation"] == "0"

    said = tourney.run({"players": ["axelrod:Grudger"]}, env=active, status=2).stderr
    assert "pip install axelrod" in said and str(home) in said


def test_a_missing_interpreter_is_named(tourney, write):
    write("mine.py", constant("Mine", "return 0", ""))
    missing = {"TOURNEY_PYTHON": "/no/such/python"}
    said = tourney.run(ALONE, env=missing, status=1).stderr
    assert "/no/such/python" in said


def test_a_build_without_python_says_what_to_install(tourney, write):
    write("mine.py", constant("Mine", "return 0", ""))
    (tourney.folder / "bin").mkdir()
    (tourney.folder / "lib/tourney").mkdir(parents=True)
    (tourney.folder / "lib/tourney/plugins").symlink_to(tourney.build / "lib/tourney/plugins")
    tourney.program = shutil.copy(tourney.program, tourney.folder / "bin")
    said = tourney.run(ALONE, status=2).stderr
    assert "python3-dev" in said


BLIND = "class Mine(Strategy):\n  def act(self): return 0\n"
REMEMBERS = "class Mine(Strategy):\n  def act(self, history): return 0\n"
OBSERVES = BLIND.replace("Mine", "Base") + "  def observe(self, last): pass\nclass Mine(Base):\n"


@pytest.mark.parametrize(
    ("start", "name", "rest"),
    [
        (BLIND, "observ", "(self, seen): pass"),
        (BLIND, "Observe", "(self, seen): pass"),
        (BLIND, "update", "(self, mine, theirs): pass"),
        (BLIND, "take_note", "(self, seen): self.cross = seen.other"),
        (REMEMBERS, "digest", "(self, last): pass"),
        (REMEMBERS, "on_result", "(self, mine, theirs): self.theirs = theirs"),
        (BLIND, "tell", "(self, seen): self.log.append(seen)"),
        (BLIND, "update", "(self, last): self.counts.update([last])  # mine.update"),
        (OBSERVES, "afterwards", "(self, seen): self.cross = seen.other"),
        (OBSERVES, "obesrve", "(self, last): pass"),
    ],
)
def test_a_misnamed_observe_is_refused(tourney, write, start, name, rest):
    write("mine.py", f"from tourney import Strategy\n{start}  def {name}{rest}\n")
    assert f"nothing would call Mine.{name}." in tourney.run(ALONE, status=2).stderr


@pytest.mark.parametrize(
    "source",
    [
        BLIND + "  def update(self): pass\n  def reserve(self, n): pass",
        BLIND + "  def _update(self, last): pass",
        BLIND + "  def learn(self, last): pass\ndef teach(pupil): pupil.learn(None)",
        REMEMBERS + "  def score(self, seen): return seen.payoff",
        OBSERVES + "  def update(self, last): pass",
    ],
)
def test_a_helper_is_not_taken_for_observe(tourney, write, source):
    write("mine.py", f"from tourney import Strategy\n{source}\n")
    assert "is valid" in tourney("check", tourney.spec(ALONE)).stdout


@pytest.mark.parametrize(
    ("start", "move"),
    [
        ("sys.path.insert(0, LIB); import helper", "helper.MOVE"),
        ("sys.path = sys.path + [LIB]", "importlib.import_module('helper').MOVE"),
        ("", "sys.path.append(LIB) or __import__('helper').MOVE"),
        ("from lib import helper", "helper.MOVE"),
        ("", "importlib.import_module('lib.helper').MOVE"),
        ("", "importlib.import_module('statistics').MOVE"),
        ("import statistics", "statistics.MOVE"),
        (
            "spec = importlib.util.spec_from_file_location('helper', LIB + '/helper.py'); "
            "sys.modules['helper'] = importlib.util.module_from_spec(spec); "
            "spec.loader.exec_module(sys.modules['helper'])",
            "__import__('helper').MOVE",
        ),
    ],
)
def test_no_entrant_plays_anothers_helper(tourney, write, start, move):
    imports = f"import importlib.util, sys; LIB = __file__[:-8] + 'lib'; {start}"
    for number, name in enumerate(["Kind", "Mean"]):
        write(f"{name}/lib/helper.py", f"MOVE = {number}")
        write(f"{name}/statistics.py", f"MOVE = {number}")
        write(f"{name}/entry.py", constant(name, f"return {move}", imports))
    spec = {"plugins": ["Kind/entry.py", "Mean/entry.py"], "players": ["kind", "mean"], "rounds": 5}
    assert tourney.run(spec, "--jobs", 1).pairing("mean", "kind")["avg_payoff"] == "5"
