import json
import re

import pytest


class Folder:
    """Runs into one folder, each checked against a run into an empty one."""

    def __init__(self, tourney):
        self.tourney = tourney
        self.path = tourney.folder / "out"
        self.store = self.path / ".tourney-played"

    def run(self, spec, *flags, command="run", **options):
        file = self.tourney.spec(spec)
        process = self.tourney(command, file, *flags, "--out", self.path, **options)
        fresh = self.tourney.run(file, *flags, command=command, **options)
        results = type(fresh)(self.path, process)
        assert results.csv_bytes() == fresh.csv_bytes()
        for key in ("rounds_played", "disqualified"):
            assert results.manifest()[key] == fresh.manifest()[key]
        return results

    def reused(self, *arguments, **options):
        """The matches that the run says it reused, and those that it played."""
        said = re.search(r"reused (\S+) of (\S+) matches", self.run(*arguments, **options).stderr)
        if not said:
            return None
        reused, matches = (int(number.replace(",", "")) for number in said.groups())
        return reused, matches - reused

    def rounds(self):
        manifest = json.loads((self.path / "manifest.json").read_text())
        return manifest["rounds_reused"], manifest["rounds_simulated"]


@pytest.fixture
def folder(tourney):
    return Folder(tourney)
