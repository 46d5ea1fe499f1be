"""Installs the wheel that the argument names in a new environment, and uses it as a newcomer would.

.ci/matrix runs this in bare roots, which may have no shell, so it needs only the standard library.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

TESTS = Path(__file__).resolve().parent.parent
# Its data file is hashed by the native module, in whichever Python runs it.
READER = """import pathlib, tourney
MOVE = int(pathlib.Path("move.txt").read_text())
class Reader(tourney.Strategy):
    def act(self):
        return MOVE
"""


def call(*words, **variables):
    done = subprocess.run(
        list(map(str, words)),
        env={**os.environ, **variables},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    assert done.returncode == 0, f"{words}\n{done.stdout}"
    return done.stdout


def check(wheel):
    assert wheel.stat().st_size < 10_000_000
    call(sys.executable, "-m", "venv", "env")
    os.environ["PATH"] = os.path.abspath("env/bin") + os.pathsep + os.environ["PATH"]
    start = time.monotonic()
    call("pip", "install", "--only-binary=:all:", wheel)
    print(f"Python {sys.version.split()[0]}: installed in {time.monotonic() - start:.0f} s")

    assert Path("env/share/man/man1/tourney.1").exists()
    played = call("tourney", "run", "cjal-vs-classics", "--set", "rounds=200", "--out", "main")
    assert "cjal" in played
    assert "vega-view" in Path("main/report.html").read_text(encoding="utf-8")

    # A worker that is an interpreter must find what each bundled plugin links.
    call("tourney", "new", "idea", "--language", "python")
    call("python", "idea/strategy_test.py")
    Path("move.txt").write_text("1")
    Path("reader.py").write_text(READER)
    players = ["idea", "reader", "cjal", "minimax-q", "q-learner", "tit-for-tat"]
    spec = {"plugins": ["idea/strategy.py", "reader.py"], "players": players}
    ranked = call("python", "-c", f"import tourney; print(*tourney.run({spec}).leaderboard.player)")
    assert sorted(ranked.split()) == sorted(players)

    for language in ["cpp", "c"] if shutil.which("c++") else []:
        printed = call("tourney", "new", f"in-{language}", "--language", language)
        outputs = [call("sh", "-c", line) for line in re.findall(r"(?m)^  (.*)", printed)]
        assert "1 passed, 0 failed" in outputs[-1]

    (tree,) = Path("env").resolve().glob("lib/python3.*/site-packages/tourney/_installed")
    call("pip", "install", "pytest")
    for chosen in [{}, {"TOURNEY_SIMD": "SSE4"}]:
        call("pytest", TESTS / "cli/fingerprint_test.py", TOURNEY_BUILD=str(tree), **chosen)


if __name__ == "__main__":
    given = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        check(given)
