"""The RoShamBo bots of the installed OpenSpiel, as entrants."""

import sys

import pyspiel
import pytest

GAME = {"game": "rock-paper-scissors"}
NAMES = {"rock": 0, "paper": 1, "scissors": 2}


def moves_of(run, player):
    (row,) = (row for row in run.rows("moves.csv") if row["player"] == player)
    return [NAMES[name] for name in row["moves"].split("|")]


# These bots draw nothing, and their moves follow from both sides of the history.
@pytest.mark.parametrize("bot", ["freqbot2", "copybot", "rotatebot"])
def test_a_bot_plays_as_in_openspiel_and_past_its_thousand_throws(tourney, bot):
    name, rounds = f"openspiel:{bot}", 2100
    spec = GAME | {"players": [name, "exp3"], "pairings": [[name, "exp3"]], "rounds": rounds}
    run = tourney.run(spec | {"repetitions": 1, "record": {"moves": True}})
    game = pyspiel.load_game(f"repeated_game(stage_game=matrix_rps(),num_repetitions={rounds})")
    state, original = game.new_initial_state(), pyspiel.make_roshambo_bot(0, bot, rounds)
    for own, other in zip(moves_of(run, name), moves_of(run, "exp3"), strict=True):
        assert original.step(state) == own
        state.apply_actions([own, other])


def test_bots_that_draw_nothing_give_the_returns_of_the_published_table(tourney):
    # From OpenSpiel's data for Lanctot and others (2023).
    returns = {
        ("textbot", "pibot"): 81,
        ("debruijn81", "multibot"): 50,
        ("boom", "freqbot2"): 753,
        ("freqbot2", "copybot"): -600,
        ("rotatebot", "multibot"): -997,
    }
    pairs = [[f"openspiel:{bot}" for bot in pair] for pair in returns]
    players = sorted({bot for pair in pairs for bot in pair})
    run = tourney.run(
        GAME | {"players": players, "pairings": pairs, "rounds": 1000, "repetitions": 1}
    )
    found = [1000 * float(run.pairing(*pair)["avg_payoff"]) for pair in pairs]
    assert found == pytest.approx(list(returns.values()))


def test_the_seed_alone_decides_the_play_of_all_43(tourney):
    spec = GAME | {
        "players": ["openspiel:all", {"strategy": "openspiel:RandBot", "name": "dice"}],
        "pairings": {"rows": ["dice"], "columns": ["openspiel:all"]},
        "rounds": 120,
        "repetitions": 3,
        "random_opening": 2,
        "noise": 0.01,
    }
    together = tourney.run(spec, "--jobs", 1)
    alone = tourney.run(spec, "--jobs", 2, env={"TOURNEY_LANES": "1"})
    assert len(together.rows("leaderboard.csv")) == 44
    assert together.csv_bytes() == alone.csv_bytes()
    assert together.manifest()["irreproducible"] == []
    assert float(together.pairing("dice", "openspiel:rockbot")["avg_payoff_se"]) > 0


@pytest.mark.parametrize(
    ("player", "game", "message"),
    [
        ("openspiel:rockbot", "prisoners-dilemma", "only rock-paper-scissors"),
        ("openspiel:rockbot", "climbing", "only rock-paper-scissors"),
        ("openspiel:rockbot", {"name": "public-goods", "players": 3}, "two players"),
        ("openspiel:greenburg", "rock-paper-scissors", "did you mean 'openspiel:greenberg'?"),
    ],
)
def test_refusals(tourney, player, game, message):
    assert message in tourney.run({"players": [player], "game": game}, status=2).stderr


def test_a_missing_package_is_named(tourney):
    tourney.spec("raise ImportError('absent')", "pyspiel.py")
    environment = {"PYTHONPATH": str(tourney.folder), "TOURNEY_PYTHON": sys.executable}
    run = tourney.run(GAME | {"players": ["openspiel:rockbot"]}, status=2, env=environment)
    assert "pip install open_spiel" in run.stderr
