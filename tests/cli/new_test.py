"""tests/install/projects_test.py builds and runs what `new` writes."""

import re

import pytest


@pytest.mark.parametrize("language", ["cpp", "c", "python"])
def test_every_blank_is_filled(tourney, language):
    tourney("new", "idea", "--language", language)
    texts = [file.read_text() for file in (tourney.folder / "idea").iterdir()]
    assert len(texts) >= 4
    assert not re.search(r"@\w+@", "".join(texts))


def test_it_overwrites_nothing(tourney):
    (tourney.folder / "idea").mkdir()
    mine = tourney.folder / "idea/tournament.yaml"
    mine.write_text("mine")
    assert "already exists" in tourney("new", "idea", status=2).stderr
    assert list(mine.parent.iterdir()) == [mine]
    assert mine.read_text() == "mine"
    mine.rename(mine.with_name("notes.txt"))
    tourney("new", "idea")


def test_an_unknown_language_makes_no_folder(tourney):
    assert "cpp, c or python" in tourney("new", "idea", "--language", "rust", status=2).stderr
    assert list(tourney.folder.iterdir()) == []
