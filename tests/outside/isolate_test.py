"""What an entrant can reach from its sandbox. Each looks only for what the test has made."""

import socket
import venv

import pytest

MIRROR = """
def strategy(history, memory):
    return (history[1, -1] if history.shape[1] else 1), None
"""
# It defects if it finds anything, as it loads or in play.
SEEKER = """
import glob, os, socket, sys
from tourney import Strategy

def readable(path):
    try:
        with open(path, "rb", opener=lambda p, f: os.open(p, f | os.O_NONBLOCK)) as file:
            return file.read(100_000) or b""
    except OSError:
        return b""

def finds():
    try:
        return bool({search})
    except (OSError, ImportError):
        return False

found = finds()

class Seeker(Strategy):
    def act(self):
        return int(found or finds())
"""
SEARCHES = {
    "peeker": "readable(os.path.join(os.path.dirname(__file__), 'rival.py'))",
    "listing": "len(glob.glob(os.path.dirname(__file__) + '/*.py')) > 1",
    "spec": "readable('{folder}/spec.yaml')",
    "secret": "readable('{folder}/secret.txt')",
    "importer": "__import__('solution')  # import solution\n        ",
    "variable": "os.environ.get('ORGANISERS_KEY')",
    "listener": "socket.create_connection(('127.0.0.1', {port}), 5)",
    "writing": "open('{folder}/entries/written', 'w') and os.path.exists('{folder}/secret.txt')",
}


def write_entries(tourney, entries, folder="entries"):
    (tourney.folder / folder).mkdir(parents=True, exist_ok=True)
    for name, text in entries.items():
        tourney.spec(text, f"{folder}/{name}.py")


def defectors(results):
    rows = results.rows("pairings.csv")
    return {
        row["player"]
        for row in rows
        if row["opponent"] == "cooperator" and float(row["avg_payoff"]) > 3
    }


def against_cooperator(*players, **keys):
    return {"players": [*players, "cooperator"], "rounds": 2, "repetitions": 1} | keys


def test_entries_find_nothing_that_they_find_without_it(tourney):
    with socket.create_server(("127.0.0.1", 0), backlog=4096) as listener:
        places = {"folder": tourney.folder, "port": listener.getsockname()[1]}
        seekers = {name: SEEKER.format(search=s.format(**places)) for name, s in SEARCHES.items()}
        write_entries(tourney, seekers | {"rival": MIRROR, "solution": MIRROR})
        tourney.spec("open sesame", "secret.txt")
        spec = against_cooperator({"files": "entries/*.py", "except": ["solution"]})
        env = {"ORGANISERS_KEY": "open sesame"}
        assert defectors(tourney.run(spec | {"isolate": True}, "--jobs", 1, env=env)) == set()
        assert not (tourney.folder / "entries/written").exists()
        found = defectors(tourney.run(spec, "--jobs", 1, env=env))
    assert found == SEARCHES.keys()


def test_an_entry_has_only_its_own_processes_and_descriptors(tourney):
    # Its three pipes, /dev/null and /proc/self/status, no capability, and the sandbox's first
    # process.
    search = """[
        link for link in glob.glob('/proc/self/fd/*') if os.path.exists(link)
        and not os.readlink(link).startswith(('pipe:', '/dev/null', '/proc/'))
    ] or len({os.readlink(l) for l in glob.glob('/proc/self/fd/*') if os.path.exists(l)}) > 5
    or b'CapPrm:\\t0000000000000000' not in readable('/proc/self/status')
    or os.getuid() == 0 or len(glob.glob('/proc/[0-9]*')) > 3"""
    write_entries(tourney, {"seeker": SEEKER.format(search=search)})
    spec = against_cooperator({"files": "entries/*.py"}, plugins=[tourney.plugin("mischief")])
    assert defectors(tourney.run(spec | {"isolate": True})) == set()


def test_a_slow_player_is_refused_by_name(tourney):
    waiter = "import tourney\nclass Waiter(tourney.Strategy):\n    async def act(self): return 0\n"
    write_entries(tourney, {"waiter": waiter})
    as_entry = against_cooperator({"files": "entries/*.py"}, isolate=True)
    assert "it is a slow player" in tourney.run(as_entry, status=3).stderr
    as_plugin = against_cooperator("waiter", plugins=["entries/waiter.py"], isolate=True)
    assert "it is a slow player" in tourney.run(as_plugin, status=2).stderr


def test_a_program_sees_its_own_files_and_no_others(tourney):
    tourney.spec("open sesame", "secret.txt")
    tourney.spec("D", "own.txt")
    script = "m=C; [ -e $1 ] && m=D; while read w r; do [ $w = move ] && echo $m; done"
    players = [
        {
            "name": name,
            "command": ["sh", "-c", script.replace("$1", f"{name}.txt")],
            "data": ["own.txt"],
        }
        for name in ("secret", "own")
    ]
    spec = against_cooperator(*players)
    assert defectors(tourney.run(spec)) == {"secret", "own"}
    assert defectors(tourney.run(spec | {"isolate": True})) == {"own"}


def test_entries_inside_the_interpreters_environment_stay_hidden(tourney):
    venv.create(tourney.folder, symlinks=True)
    seeker = SEEKER.format(search=f"{SEARCHES['peeker']} or readable('{tourney.folder}/spec.yaml')")
    write_entries(tourney, {"seeker": seeker, "rival": SEEKER.format(search=0)}, "lib/entries")
    spec = against_cooperator({"files": "lib/entries/*.py"})
    env = {"TOURNEY_PYTHON": str(tourney.folder / "bin/python")}
    assert defectors(tourney.run(spec, env=env)) == {"seeker"}
    assert defectors(tourney.run(spec | {"isolate": True}, env=env)) == set()


def test_no_command_runs_an_entry_outside(tourney):
    text = f"""
import contextlib
with contextlib.suppress(OSError):
    open("{tourney.folder}/escaped", "w")
def strategy(history, memory):
    return 1 // (3 - history.shape[1]) or 1, None
"""
    write_entries(tourney, {"faulty": text, "mirror": MIRROR})
    spec = against_cooperator({"files": "entries/*.py"}, isolate=True, rounds=5)
    assert "ZeroDivisionError" in tourney.run(spec, status=3).stderr
    tourney("replay", "spec.yaml", "faulty", "cooperator", "--set", "rounds=3")
    tourney("replay", "spec.yaml", "faulty", "cooperator", "--set", "rounds=3", "--in-process")
    tourney("check", "spec.yaml", "--set", "rounds=3")
    assert not (tourney.folder / "escaped").exists()


CLASS = {
    "mirror": MIRROR,
    "coin": "import random\ndef strategy(h, m):\n    return random.random() < 0.5, None",
    "sulk": "n = [0]\ndef strategy(h, m):\n    n[0] += 1\n    return n[0] < 4, None",
    "late": """from tourney import Strategy
class Late(Strategy):
    move = 0
    def act(self):
        return self.move
    def observe(self, last, turn, random):
        self.move = int(turn >= 9 and random.chance(0.5))
""",
    "broken": "def strategy(:",
    "last": """from tourney import Strategy
class Last(Strategy):
    def act(self):
        return 0
    def observe(self, turn):
        assert turn < 9
""",
    "dies": "import os\ndef strategy(h, m):\n    os._exit(7)",
    "dies-last": """import os, tourney
class Last(tourney.Strategy):
    def act(self):
        return 0
    def observe(self, turn):
        if turn == 9:
            os.abort()
""",
    "asks": "import os\ndef strategy(h, m):\n    return len(os.urandom(1)), None",
}


@pytest.mark.parametrize("keys", [{}, {"end_probability": 0.1, "noise": 0.1, "random_opening": 1}])
def test_a_class_gets_the_same_bytes(tourney, keys):
    # Enough for their pairings to share batches.
    write_entries(tourney, CLASS | {f"mirror-{i}": MIRROR for i in range(6)})
    spec = {"players": [{"files": "entries/*.py"}, "random"], "rounds": 10, "repetitions": 5} | keys
    plain, isolated = (
        tourney.run(spec | {"isolate": isolate}, "--jobs", 1, status=3) for isolate in (False, True)
    )
    assert isolated.csv_bytes() == plain.csv_bytes()
    for key in ("disqualified", "irreproducible"):
        assert isolated.manifest()[key] == plain.manifest()[key] != []


def test_modules_come_from_a_folder_of_its_own_or_from_data(tourney):
    entry = "from tourney import Strategy\nimport helper\nclass {}(Strategy):\n    act = helper.act"
    helper = "def act(self):\n    return 1"
    write_entries(tourney, {"alone": entry.format("Alone"), "helper": helper}, "own")
    write_entries(tourney, {"beside": entry.format("Beside"), "helper": helper}, ".")
    spec = against_cooperator("alone", "beside", isolate=True)
    refused = tourney.run(spec | {"plugins": ["own/alone.py", "beside.py"]}, status=2)
    assert "No module named 'helper'" in refused.stderr
    plugins = ["own/alone.py", {"file": "beside.py", "data": ["helper.py"]}]
    assert defectors(tourney.run(spec | {"plugins": plugins})) == {"alone", "beside"}


GREEDY = """
import os, time
from tourney import Strategy
class Greedy(Strategy):
    def act(self):
        for _ in range({children}):
            if os.fork() == 0:
                hoard = b"x" * {bytes}
                time.sleep(30)
                os._exit(0)
        time.sleep(30)
"""


@pytest.mark.parametrize(
    ("children", "size", "megabytes", "cause"),
    [(80, 0, 4096, "BlockingIOError"), (3, 50 << 20, 150, "more than 150 MB")],
)
def test_processes_and_their_memory_are_bounded(tourney, children, size, megabytes, cause):
    write_entries(tourney, {"greedy": GREEDY.format(children=children, bytes=size)})
    spec = against_cooperator({"files": "entries/*.py"}, isolate=True, self_play="off")
    assert cause in tourney.run(spec | {"budget": {"megabytes": megabytes}}, status=3).stderr


@pytest.mark.parametrize("noise", ["b'\\xff' * 64", "b'\\x09\\0\\0\\0' + b'\\0' * 9"])
def test_nonsense_on_its_pipe_disqualifies_only_it(tourney, noise):
    text = f"""
import contextlib, os
def strategy(history, memory):
    for number in range(3, 20):
        with contextlib.suppress(OSError):
            os.write(number, {noise})
    return 1, None
"""
    write_entries(tourney, {"babbler": text, "mirror": MIRROR})
    results = tourney.run(against_cooperator({"files": "entries/*.py"}, isolate=True), status=3)
    assert "sent a malformed message from its sandbox" in results.stderr
    assert {row["player"] for row in results.rows("leaderboard.csv")} == {"mirror", "cooperator"}
