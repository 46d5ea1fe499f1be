import pytest

SHORT = ["--set", "rounds=20"]


def test_every_shipped_spec_is_listed_with_its_question(tourney):
    folder = tourney.source / "tournaments"
    listing = tourney("specs").stdout
    for file in folder.rglob("*.yaml"):
        assert f"\n{file.relative_to(folder).with_suffix('')}\n    " in "\n" + listing


@pytest.mark.parametrize("typed", ["cjal-vs-classics", "tournaments/cjal-vs-classics.yaml"])
def test_a_name_plays_the_shipped_file(tourney, typed):
    by_path = tourney.run(tourney.source / "tournaments/cjal-vs-classics.yaml", *SHORT)
    tourney("run", typed, *SHORT)
    by_name = tourney.folder / "results/runs/cjal-vs-classics/leaderboard.csv"
    assert by_name.read_bytes() == by_path.csv_bytes()["leaderboard.csv"]


def test_a_folder_of_that_name_does_not_hide_it(tourney):
    (tourney.folder / "banerjee-sen/epsilon").mkdir(parents=True)
    assert "is valid" in tourney("check", "banerjee-sen/epsilon").stdout


def test_it_never_stands_in_for_the_users_own_file(tourney):
    assert "evolution.yaml" in tourney("check", "evolution.yaml", status=2).stderr
    tourney.spec({"players": ["cooperator"]}, "evolution.yaml")
    assert "could mean your evolution.yaml" in tourney("check", "evolution", status=2).stderr
    tourney.spec({"players": ["cooperator"]}, "evolution")
    assert "1 entrant," in tourney("check", "evolution").stdout


def test_a_mistyped_name_gets_the_nearest(tourney):
    assert "did you mean 'evolution'?" in tourney("run", "evolutoin", status=2).stderr
