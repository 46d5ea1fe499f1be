import html
import re
import textwrap

import pytest


class Entries:
    """A folder of entries, whose path has a space in it."""

    def __init__(self, tourney):
        self.tourney = tourney
        self.folder = tourney.folder / "hand ins"

    def add(self, files):
        for name, text in files.items():
            file = self.folder / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).encode())

    def spec(self, *others, files="hand ins/*", **keys):
        players = [{"files": files}, *others]
        return {"players": players, "rounds": 10, "repetitions": 1, **keys}

    @staticmethod
    def page(results, name):
        """The text that a reader sees."""
        source = (results.folder / "entrant-pages" / f"{name}.html").read_text(encoding="utf-8")
        return html.unescape(re.sub("<[^>]*>", "", source.partition("</style>")[2]))

    @staticmethod
    def faults(results):
        return {fault["entrant"]: fault["cause"] for fault in results.manifest()["disqualified"]}


@pytest.fixture
def entries(tourney):
    return Entries(tourney)


@pytest.fixture(scope="module")
def module_entries(module_tourney):
    return Entries(module_tourney)
