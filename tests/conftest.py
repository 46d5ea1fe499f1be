"""Runs the built program as a user would. CTest names the build tree in TOURNEY_BUILD."""

import csv
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

pytest_plugins = ["background"]

SOURCE = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("TOURNEY_BUILD", SOURCE / "build"))


class Results:
    """A results folder, with the output of the command that wrote it."""

    def __init__(self, folder, process):
        self.folder = folder
        self.stdout = process.stdout
        self.stderr = process.stderr

    def rows(self, name):
        with open(self.folder / name, newline="", encoding="utf-8") as file:
            return list(csv.DictReader(file))

    def pairing(self, player, opponent):
        (row,) = (
            row
            for row in self.rows("pairings.csv")
            if (row["player"], row["opponent"]) == (player, opponent)
        )
        return row

    def csv_bytes(self):
        return {file.name: file.read_bytes() for file in self.folder.glob("*.csv")}

    def manifest(self):
        return json.loads((self.folder / "manifest.json").read_text(encoding="utf-8"))


class Tourney:
    """The program, in a scratch folder."""

    source = SOURCE
    build = BUILD
    program = BUILD / "bin/tourney"

    def __init__(self, folder):
        self.folder = folder
        self.runs = 0

    def __call__(self, *arguments, status=0, env=None):
        process = subprocess.run(
            [self.program, *map(str, arguments)],
            cwd=self.folder,
            env=os.environ | (env or {}),
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )
        assert process.returncode == status, process.stderr
        return process

    def spec(self, spec, name="spec.yaml"):
        """A file that holds the spec, which is YAML text, a dict or already a path."""
        if isinstance(spec, Path):
            return spec
        text = spec if isinstance(spec, str) else json.dumps(spec, default=str)
        (self.folder / name).write_text(text, encoding="utf-8")
        return self.folder / name

    def run(self, spec, *flags, command="run", **options):
        """Runs a spec into a fresh folder."""
        self.runs += 1
        out = self.folder / f"out-{self.runs}"
        return Results(out, self(command, self.spec(spec), "--out", out, *flags, **options))

    def instruction_sets(self):
        """What TOURNEY_SIMD can name on this processor, with this version of Highway."""
        spec = {"players": ["cooperator", "defector"]}
        refusal = self.run(spec, env={"TOURNEY_SIMD": "abacus"}, status=2).stderr
        return re.search("only: (.+)", refusal)[1].split()

    def examples(self, page):
        """The language and the text of each fenced block on a page of the manual."""
        text = (SOURCE / page).read_text(encoding="utf-8")
        return re.findall(r"(?ms)^```(\w+)\n(.*?)^```", text)

    def follow(self, page):
        """Does what a page says. It saves the blocks that name their file, and runs `sh` ones."""
        env = os.environ | {"PATH": f"{self.program.parent}:{os.environ['PATH']}"}
        for language, text in self.examples(page):
            if named := re.match(r"(?:#|//) (\S+\.\w+)\n", text):
                (self.folder / named[1]).write_text(text, encoding="utf-8")
            elif language == "sh":
                subprocess.run(["bash", "-ec", text], cwd=self.folder, env=env, check=True)

    def results(self, folder):
        """What an earlier command left there."""
        return Results(self.folder / folder, subprocess.CompletedProcess([], 0))

    def plugin(self, name):
        return BUILD / "tests/plugins" / f"{name}.so"


@pytest.fixture
def tourney(tmp_path):
    return Tourney(tmp_path)


@pytest.fixture(scope="module")
def module_tourney(tmp_path_factory):
    """For runs that the tests of a file share."""
    return Tourney(tmp_path_factory.mktemp("module"))


@pytest.fixture(autouse=True)
def worker_interpreter(monkeypatch):
    monkeypatch.setenv("TOURNEY_PYTHON", os.environ.get("TOURNEY_TEST_WORKER", sys.executable))


@pytest.fixture(autouse=True)
def plain_crashes(monkeypatch):
    """Under AddressSanitizer a plugin's crash would look like an exit."""
    monkeypatch.setenv("ASAN_OPTIONS", os.environ.get("ASAN_OPTIONS", "") + ":handle_segv=0")


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport():
    """CI installs all that the tests need, so there a skipped test has failed."""
    report = (yield).get_result()
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
