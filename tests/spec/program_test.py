"""Specs and `tourney list` through the program, with the bundled plugins."""

import re
import shutil

import pytest


def basic(tourney):
    return tourney.build / "lib/tourney/plugins/basic.so"


@pytest.mark.parametrize("page", ["reference/spec", "reference/games", "recipes/axelrod-python"])
def test_the_manuals_examples_run(tourney, page):
    specs = [text for language, text in tourney.examples(f"docs/{page}.md") if language == "yaml"]
    assert specs
    for spec in specs:
        if not re.search(r"(?m)^players:", spec):
            spec += "players: [cjal, random]\n"
        results = tourney.run(spec, "--set", "rounds=50", "--set", "repetitions=2")
        assert results.rows("leaderboard.csv"), spec


def test_the_strategy_reference_is_current(tourney):
    page = tourney("list", "--markdown", env={"TOURNEY_PLUGIN_PATH": ""}).stdout
    assert page == (tourney.source / "docs/reference/strategies.md").read_text("utf-8"), (
        "run: build/bin/tourney list --markdown > docs/reference/strategies.md"
    )


def test_list_shows_strategies_tags_and_games(tourney):
    overview = tourney("list").stdout
    for text in ("explore_rounds=400", "Banerjee", "axelrod-first", "public-goods"):
        assert text in overview
    assert re.search(r"explore_rounds +400 +whole", tourney("list", "CJAL").stdout)
    assert tourney("list", "tft").stdout.startswith("tit-for-tat: ")
    assert "wolf-phc" in tourney("list", "learners").stdout
    assert re.search(r"C +4, 4 +0, 3\n", tourney("list", "Stag Hunt").stdout)
    assert "bertrand" in tourney("list", "games").stdout
    assert "did you mean 'cjal'?" in tourney("list", "cajl", status=2).stderr


def test_list_shows_a_file_and_the_plugin_path(tourney):
    mine = shutil.copy(basic(tourney), tourney.folder / "mine.so")
    alone = tourney("list", "mine.so").stdout
    assert "tit-for-tat" in alone and "cjal" not in alone
    assert str(mine) in tourney("list", env={"TOURNEY_PLUGIN_PATH": str(tourney.folder)}).stdout
    assert "gone.so" in tourney("list", "gone.so", status=2).stderr


def test_two_builds_meet_from_any_folder_and_locale(tourney):
    (tourney.folder / "my specs/new build").mkdir(parents=True)
    shutil.copy(basic(tourney), tourney.folder / "my specs/new build/basic.so")
    found_too = {"TOURNEY_PLUGIN_PATH": str(tourney.folder / "my specs/new build")}
    clash = tourney.spec("plugins: [new build/basic.so]\nplayers: [tft]", "my specs/clash.yaml")
    (plugin,) = tourney.run(clash).manifest()["plugins"]
    assert plugin["file"].endswith("new build/basic.so")
    message = tourney("run", clash, "--set", "plugins=[]", status=2, env=found_too).stderr
    assert "new build/basic.so" in message and "plugins/basic.so" in message
    spec = tourney.spec(
        "game: {R: 3.125, S: 0, T: 5, P: 1}\nplayers:\n"
        f"- {{strategy: tft, name: старый, plugin: {basic(tourney)}}}\n"
        "- {strategy: tft, name: 新, plugin: ./new build/basic.so}\n",
        "my specs/both.yaml",
    )
    results = tourney.run(spec, env={"LC_ALL": "de_DE.UTF-8"})
    assert float(results.pairing("старый", "新")["avg_payoff"]) == 3.125


def test_a_missing_file_is_named(tourney):
    assert "No such file" in tourney("run", "gone.yaml", status=2).stderr
    assert "Is a directory" in tourney("run", ".", status=2).stderr
    message = tourney.run("players: [tft]\nplugins: [gone.so]", status=2).stderr
    assert "spec.yaml:2" in message and "gone.so" in message


def test_both_seatings_are_played_whatever_the_order(tourney):
    spec = "game: battle-of-the-sexes\nplayers: [%s]"
    first = tourney.run(spec % "cooperator, best-response").rows("leaderboard.csv")
    assert first == tourney.run(spec % "best-response, cooperator").rows("leaderboard.csv")
    assert [float(row["avg_payoff"]) for row in first] == pytest.approx([1.5, 1.5], abs=0.01)


def test_four_players_are_ranked(tourney):
    rows = tourney.run("game: public-goods\nplayers: [cooperator, defector]").rows(
        "leaderboard.csv"
    )
    # Beside one, two or three cooperators, a defector gets a half for each.
    assert {row["player"]: float(row["avg_payoff"]) for row in rows} == {
        "defector": 1,
        "cooperator": 0,
    }


def test_a_champion_keeps_the_swept_value_that_picks_its_recorded_learner(tourney):
    (tourney.folder / "a.nfg").write_text('NFG 1 R "g" { "a" "b" } { 2 2 }\n3 3 5 0 0 5 1 1\n')
    rules = {"rounds": 20, "repetitions": 1}
    learning = {"players": ["q-learner"], "record": {"policies": True}}
    run = tourney.run(rules | learning | {"sweep": {"game": ["a.nfg", "chicken"]}}).folder
    veteran = {"strategy": "q-learner", "from": {"run": str(run), "sweep": {"game": "a.nfg"}}}
    pupil = {"strategy": "memory-one", "params": {"cd": {"search": [0, 1]}}}
    spec = rules | {"game": "a.nfg", "players": [veteran, pupil], "train": {"evaluations": 10}}
    champion = tourney.run(spec, command="train").folder / "champion.yaml"
    assert len(tourney.run(champion).rows("leaderboard.csv")) == 2
