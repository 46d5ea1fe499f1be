"""A player whose randomness no seed controls plays every repetition."""

import pytest

# What to import, and a draw.
DRAWS = {
    "Urandom": ("import os", "os.urandom(1)"),
    "Named": ("from os import urandom as noise", "noise(1)"),
    "Secrets": ("import secrets", "secrets.randbelow(2)"),
    "System": ("import random\nsystem = random.SystemRandom()", "system.random()"),
    "Uuid": ("import uuid", "uuid.uuid4()"),
    "Clock": ("from time import perf_counter_ns", "perf_counter_ns()"),
    "Calendar": ("import time", "time.strftime('%S')"),
    "Date": ("from datetime import datetime", "datetime.now()"),
    "Device": ("", "open('/dev/urandom', 'rb').close()"),
    "OpenDevice": ("device = open('/dev/urandom', 'rb')", "device.read(1)"),
    "Child": ("import subprocess", "subprocess.run(['true'])"),
    "Libc": ("import ctypes\nlibc = ctypes.CDLL(None)", "libc.rand()"),
    "Bits": ("import numpy\nbits = numpy.random.PCG64(1)", "bits.random_raw()"),
    "Late": ("", "__import__('secrets').token_hex(1)"),
}
STRATEGY = """
from tourney import Strategy
{imports}

class {name}(Strategy):
    id = "{name}".lower()

    def __init__(self):
        self.met = False

    def act(self, turn):
        if turn == 40 and self.met:
            {draw}
            print("drew", self.id)
        return 0

    def observe(self, last):
        self.met = last.other == 1
"""


def draws_in(tourney, write, draws):
    for name, (imports, draw) in draws.items():
        write(f"by_{name}.py", STRATEGY.format(name=name, imports=imports, draw=draw))
    names = [name.lower() for name in draws]
    spec = {
        "plugins": [f"by_{name}.py" for name in draws],
        "players": [*names, "defector"],
        "pairings": {"rows": names, "columns": ["defector"]},
        "rounds": 50,
        "repetitions": 20,
    }
    lines = tourney.run(spec, "--jobs", 1).stderr.splitlines()
    return {name: lines.count(f"drew {name}") for name in names}


def test_one_late_draw_has_every_repetition_played(tourney, write):
    assert {name: n for name, n in draws_in(tourney, write, DRAWS).items() if n < 20} == {}


def test_logging_and_importing_are_no_draws(tourney, write):
    harmless = {
        "Logs": ("import logging", "logging.warning('met')"),
        "Imports": ("", "import numpy.random, tempfile"),
        "Formats": ("import time", "time.strftime('%Y', time.gmtime(0))"),
    }
    assert max(draws_in(tourney, write, harmless).values()) < 10


@pytest.mark.parametrize(
    ("start", "move", "error"),
    [("", "os.urandom(1)[0] % 2", 1 / 1000**0.5), ("MOVE = os.urandom(1)[0] % 2", "MOVE", 0.1)],
    ids=["in play", "at import"],
)
def test_a_coin_gets_its_real_error(tourney, write, start, move, error):
    write(
        "remote.py",
        f"import os, tourney\n{start}\n"
        f"class Remote(tourney.Strategy):\n  def act(self): return {move}",
    )
    spec = {"plugins": ["remote.py"], "players": ["remote", "cooperator"], "rounds": 10}
    row = tourney.run(spec).pairing("remote", "cooperator")
    # No seed controls this test, so its bounds are six standard errors wide.
    assert float(row["avg_payoff"]) == pytest.approx(4, abs=6 * error)
    assert float(row["avg_payoff_se"]) == pytest.approx(error, rel=0.5)
