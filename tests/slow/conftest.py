import textwrap

import pytest
from chat_server import ChatServer


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-stand-in-0123456789")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ChatServer() as started:
        yield started


@pytest.fixture
def chat_spec(tourney, server):
    """The example player against some opponents, as a spec to change further."""

    def spec(*opponents, slow=None, **rules):
        chat = {"strategy": "chat", "name": "chat", "params": {"url": server.url, "model": "m"}}
        names = [o if isinstance(o, str) else o["name"] for o in opponents]
        return {
            "plugins": [tourney.source / "docs/recipes/language-models/chat.py"],
            "players": [chat, *opponents],
            "pairings": [["chat", name] for name in names],
            "rounds": 4,
            "repetitions": 1,
            "slow": {"pause": 0, **(slow or {})},
            **rules,
        }

    return spec


class Plugin:
    """The file mine.py, in which `await call(note)` stands for a paid call."""

    HEAD = """
        import asyncio, os
        from tourney import *

        async def call(note=""):
            await asyncio.sleep(0)
            with open("calls.log", "a") as log:
                print(note, file=log)
        """

    def __init__(self, folder):
        self.folder = folder

    def write(self, text):
        (self.folder / "mine.py").write_text(textwrap.dedent(self.HEAD) + textwrap.dedent(text))

    def calls(self):
        """The notes of the calls since the last time."""
        log = self.folder / "calls.log"
        notes = log.read_text().splitlines() if log.exists() else []
        log.unlink(missing_ok=True)
        return notes

    def spec(self, *opponents, **rules):
        return {
            "plugins": ["mine.py"],
            "players": ["mine", *opponents],
            "pairings": [["mine", name] for name in opponents],
            "rounds": 5,
            "repetitions": 1,
            "slow.pause": 0,
            **rules,
        }


@pytest.fixture
def plugin(tourney):
    return Plugin(tourney.folder)


@pytest.fixture
def run_again(tourney):
    """Runs a spec into the same folder each time."""

    def run(spec, *flags, **options):
        tourney.runs = 0
        return tourney.run(spec, *flags, **options)

    return run
