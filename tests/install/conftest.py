import subprocess

import pytest


@pytest.fixture
def installed(tourney):
    """An installed tree that was then moved."""
    command = ["cmake", "--install", tourney.build, "--prefix", "first"]
    subprocess.run(command, cwd=tourney.folder, check=True, capture_output=True)
    return (tourney.folder / "first").rename(tourney.folder / "moved here")
