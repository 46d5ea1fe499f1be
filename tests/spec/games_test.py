"""Games and names as people bring them, through the program."""

import re
import shutil
from pathlib import Path

import pytest

PAIR = "players: [cooperator, defector]\n"
GAMBIT = 'NFG 1 R "A small dilemma" { "Row" "Column" } { 2 2 }\n\n5/2 5/2 4 0 0 4 1/3 1/3\n'


def payoffs(results):
    return {row["player"]: float(row["avg_payoff"]) for row in results.rows("leaderboard.csv")}


def shards(tourney, spec):
    for index in (0, 1):
        tourney("run", spec, "--shard", f"{index}/2", "--out", f"shard-{index}")


@pytest.mark.parametrize("game", ["{R: 5/2, S: 0, T: 4, P: 1/3}", "dilemma.nfg"])
def test_fractions_and_gambit_files_are_played_and_shown(tourney, game):
    tourney.spec(GAMBIT, "dilemma.nfg")
    results = tourney.run(f"{PAIR}game: {game}")
    assert payoffs(results) == {"defector": 4, "cooperator": 0}
    assert results.pairing("defector", "defector")["avg_payoff"] == "0.333333333333"
    assert re.search(r"2.5, 2.5 +0, 4\n.* 4, 0 +1/3, 1/3\n", tourney("check", "spec.yaml").stdout)


def test_three_thirds_tie_with_one(tourney):
    script = {"strategy": "script", "params": {"moves": "CCCD"}}
    game = {"actions": ["C", "D"], "matrices": [[["1/3", 0], [0, 1]], [[0, 0], [1, 0]]]}
    spec = {"game": game, "rounds": 4, "players": [script, "cooperator"]}
    results = tourney.run(spec | {"pairings": [["script", "cooperator"]]})
    assert [float(row["win_rate"]) for row in results.rows("leaderboard.csv")] == [0, 0]


@pytest.mark.parametrize("names", ["Defect, Cooperate", "d, c"])
def test_the_cooperator_cooperates_in_any_order_of_actions(tourney, names):
    game = f"game: {{actions: [{names}], payoffs: [[[1, 1], [5, 0]], [[0, 5], [3, 3]]]}}"
    results = tourney.run(f"players: [cooperator, defector, tit-for-tat]\n{game}")
    assert payoffs(results) == {"defector": 3.01, "tit-for-tat": 1.9975, "cooperator": 1.5}
    assert float(results.pairing("cooperator", "defector")["cooperation"]) == 1


def test_the_manuals_gambit_files_are_the_dilemma(tourney):
    files = [
        text for _, text in tourney.examples("docs/reference/games.md") if text.startswith("NFG")
    ]
    assert len(files) == 2
    for text in files:
        tourney.spec(text, "g.nfg")
        assert payoffs(tourney.run(PAIR + "game: g.nfg")) == {"defector": 5, "cooperator": 0}


def test_shards_merge_without_the_files_that_they_read(tourney, csv_bytes):
    game = tourney.spec(GAMBIT, "g.nfg")
    plugin = Path(shutil.copy(tourney.plugin("needy"), tourney.folder))
    spec = tourney.spec(
        "plugins: [needy.so]\nplayers: [pavlov, {tag: axelrod-first, except: [grim]}]\n"
        "repetitions: 2\nsweep: {game: [g.nfg, prisoners-dilemma]}"
    )
    whole = tourney.run(spec)
    heading = whole.manifest()["conditions"]
    assert "250 rounds" in heading
    assert (
        "pavlov is from needy.so, which is used in place of the bundled win-stay-lose-shift"
        in heading
    )
    shards(tourney, spec)
    game.unlink()
    plugin.unlink()
    assert heading in tourney("merge", "shard-0", "shard-1", "--out", "merged").stdout
    assert csv_bytes(tourney.folder / "merged") == whole.csv_bytes()


def test_a_changed_game_file_is_another_run(tourney):
    tourney.spec(GAMBIT, "g.nfg")
    spec = tourney.spec(PAIR + "game: g.nfg")
    shards(tourney, spec)
    tourney.spec(GAMBIT.replace("1/3", "1/4"), "g.nfg")
    assert "different spec" in tourney("run", spec, "--shard", "0/2", "--out", "shard-0").stderr
    assert "different spec" in tourney("merge", "shard-0", "shard-1", status=2).stderr


def test_a_journal_of_format_2_keeps_the_meaning_of_its_spec(tourney):
    """Its spec has a learner and no `rounds`, [Defect, Cooperate], and a decomposed name."""
    kept = shutil.copytree(Path(__file__).parent / "format-2", tourney.folder / "kept")
    merged = tourney.run(kept / "shard-0", kept / "shard-1", command="merge")
    assert merged.manifest()["spec"]["rounds"] == 200
    figures = [
        ",".join(row[key] for key in ("player", "opponent", "avg_payoff"))
        for row in merged.rows("pairings.csv")
    ]
    assert figures == (kept / "payoffs.txt").read_text("utf-8").splitlines()


def test_a_refusal_names_its_tournament(tourney):
    spec = "players: [tit-for-tat, zd-extort-2]\nsweep: {game.P: [1, 2, 3.5]}"
    assert "with game.P=3.5" in tourney.run(spec, status=2).stderr


def test_the_usual_names_work(tourney):
    for alias, strategy in {
        "pavlov": "win-stay-lose-shift",
        "WSLS": "win-stay-lose-shift",
        "grim": "grudger",
        "tf2t": "tit-for-2-tats",
    }.items():
        assert tourney("list", alias).stdout.startswith(f"{strategy}: ")
