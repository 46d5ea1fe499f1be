"""The shipped specs, and what results/regenerate.py refuses."""

import subprocess
import sys
from pathlib import Path

import pytest

SOURCE = Path(__file__).resolve().parents[2]
SPECS = sorted((SOURCE / "tournaments").rglob("*.yaml"))


def regenerate(tourney, *arguments, status=0):
    command = [sys.executable, SOURCE / "results/regenerate.py", "--program", tourney.program]
    done = subprocess.run([*command, *map(str, arguments)], capture_output=True, encoding="utf-8")
    assert done.returncode == status, done.stderr
    return done


@pytest.mark.parametrize("spec", SPECS, ids=lambda spec: spec.stem)
def test_a_spec_opens_with_its_question(spec):
    assert spec.read_text(encoding="utf-8").startswith("# ")


def test_a_changed_spec_cannot_overwrite_the_published_results(tourney):
    assert "--out" in regenerate(tourney, "learners", "--set=rounds=5", status=2).stderr


def test_an_unknown_name_lists_the_specs(tourney):
    assert "wang-mu-han/leaders" in regenerate(tourney, "leaders", status=2).stderr
