"""The forecaster, against opponents whose best reply is known, in several kinds of game."""

import pytest

CYCLER = """
import tourney
class Cycler(tourney.Strategy):
    moves = tourney.parameter("0")
    def act(self, turn):
        return int(self.moves[turn % len(self.moves)])
"""


def against(tourney, opponent, **more):
    spec = {"players": ["forecaster", opponent], "rounds": 1000, "repetitions": 4} | more
    name = opponent if isinstance(opponent, str) else opponent["strategy"]
    run = tourney.run(spec | {"pairings": [["forecaster", name]]})
    (row,) = (row for row in run.rows("leaderboard.csv") if row["player"] == "forecaster")
    return float(row["final_avg_payoff"])


@pytest.mark.parametrize(
    ("game", "moves", "best"),
    [
        ("rock-paper-scissors", "00120221011", 1),
        ("matching-pennies", "0001011", 1),
        ("climbing", "0122", (11 + 7 + 6 + 6) / 4),
    ],
)
def test_it_learns_a_cycle_and_replies_by_the_games_payoffs(tourney, game, moves, best):
    tourney.spec(CYCLER, "cycler.py")
    cycler = {"strategy": "cycler", "params": {"moves": moves}}
    assert against(tourney, cycler, game=game, plugins=["cycler.py"]) > 0.95 * best


@pytest.mark.parametrize("rival", ["fictitious-play", "best-response"])
def test_it_outwits_a_learner_that_forecasts_it(tourney, rival):
    assert against(tourney, rival, game="rock-paper-scissors") > 0.5


@pytest.mark.parametrize(
    ("rival", "best"), [("tit-for-tat", 3), ("cooperator", 5), ("defector", 1)]
)
def test_it_weighs_what_its_move_leads_to(tourney, rival, best):
    assert against(tourney, rival) > 0.97 * best


def test_it_plays_the_same_at_any_scale_of_payoffs(tourney):
    scaled = {"R": 14, "S": 2, "T": 22, "P": 6}
    assert against(tourney, "random", game=scaled) == pytest.approx(
        4 * against(tourney, "random") + 2
    )


@pytest.mark.parametrize(
    "game", ["two-donations", "alternating-dilemma", {"name": "public-goods", "players": 3}]
)
def test_it_exploits_a_cooperator_with_states_turns_or_more_players(tourney, game):
    spec = {"game": game, "players": ["forecaster", "cooperator"], "rounds": 3000, "repetitions": 2}
    earned = {row["player"]: row for row in tourney.run(spec).rows("leaderboard.csv")}
    assert float(earned["forecaster"]["avg_payoff"]) > float(earned["cooperator"]["avg_payoff"])


def test_what_it_learned_lasts_and_can_be_frozen(tourney):
    spec = {"pairings": [["forecaster", "tit-for-tat"]], "rounds": 40, "repetitions": 4}
    lessons = {"episodes": 30, "record": {"policies": True}}
    trained = tourney.run(spec | lessons | {"players": ["forecaster", "tit-for-tat"]})
    veteran = {"strategy": "forecaster", "from": trained.folder, "learning": False}
    frozen = tourney.run(spec | {"players": [veteran, "tit-for-tat"]})
    assert float(frozen.pairing("forecaster", "tit-for-tat")["avg_payoff"]) > 2.9
