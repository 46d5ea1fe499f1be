import shutil
import subprocess
import sys

import pytest


@pytest.fixture
def run_script(tourney):
    """Runs a script of .ci in a small repository of the given files, and returns what it says."""
    if not shutil.which("git"):
        pytest.skip("the scripts list files with git")

    def run(script, files, *, status, clone="clone"):
        root = tourney.folder / clone
        for name, text in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text.replace("@ROOT@", str(root)))
        subprocess.run("git init -q && git add .", shell=True, cwd=root, check=True)
        command = [sys.executable, tourney.source / ".ci" / script]
        done = subprocess.run(command, cwd=root, capture_output=True, text=True)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    return run
