"""`tourney check`, of a spec and of a folder of entries."""

import pytest

ENTRY = """
from tourney import COOPERATE, Strategy, parameter

class Player(Strategy):
    calm: bool = parameter(False, help="Whether it plays at all.")

    def act(self):
        assert self.calm
        return COOPERATE
"""


def test_a_society_is_sized_by_its_agents(tourney):
    society = {"population": {"grudger": 30, "defector": 10}, "meetings": 50}
    spec = tourney.spec({"society": society, "rounds": 7, "repetitions": 3})
    assert f"at most {40 * 50 * 7 * 3:,} moves" in tourney("check", spec).stdout


@pytest.mark.parametrize(
    "keys",
    [
        {"sweep": {"players.grudger.noise": [0, 0.1], "rounds": [5, 6]}},
        {"sweep": {"pairings": [[["grudger", "ada"]], "round-robin"]}},
        {"evolve": {"population": {"grudger": 5, "ada": 5}}},
        {"society": {"population": {"grudger": 5, "ada": 5}}},
    ],
)
def test_entries_are_tried_whatever_other_players_the_contest_names(tourney, keys):
    (tourney.folder / "entries").mkdir()
    (tourney.folder / "entries/ada.py").write_text(ENTRY)
    contest = {"players": ["grudger", {"files": "entries"}], "players.ada.calm": True}
    spec = tourney.spec(contest | keys)
    assert "1 passed, 0 failed" in tourney("check", "entries", spec).stdout
    restless = tourney("check", "entries", spec, "--set", "players.ada.calm=false", status=1)
    assert "0 passed, 1 failed" in restless.stdout
