"""`new` and `check` on Python plugins, which need no build."""

import pytest


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("deep/er/My_Idea 2/", "my-idea-2"),
        ("defector", "my-defector"),
        ("TitForTat", "my-titfortat"),
        ("tft", "my-tft"),
        ("классика", "my-strategy"),
        ("null", "null"),
        ("007", "007"),
        ("it's", "it-s"),
    ],
)
def test_any_name_gives_a_project_that_is_valid(tourney, name, expected):
    assert f"strategy {expected}," in tourney("new", name, "--language", "python").stdout
    assert "5 entrants" in tourney("check", f"{name}/tournament.yaml").stdout


@pytest.mark.parametrize("member", ["self.", "type(self)."])
def test_a_python_plugin_may_keep_its_state_in_its_class(tourney, member):
    (tourney.folder / "grudge.py").write_text(f"""
from tourney import Strategy

class Grudge(Strategy):
    id = "grudge"
    wronged = False

    def act(self):
        return int(self.wronged)

    def observe(self, last):
        {member}wronged |= last.other == 1
""")
    assert "1 passed" in tourney("check", "grudge.py").stdout
