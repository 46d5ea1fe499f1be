"""Follows the pages on ratings, fingerprints, the forecaster and the RoShamBo bots."""


def board(tourney, name):
    rows = tourney.results(f"results/runs/{name}").rows("leaderboard.csv")
    return {row["player"]: row for row in rows}


def test_ratings(tourney):
    tourney.follow("docs/reference/ratings.md")
    rated = board(tourney, "crowd")
    assert (rated["defector"]["rank"], rated["dove-2"]["copies"]) == ("1", "3")


def test_fingerprints(tourney):
    tourney.follow("docs/reference/fingerprint.md")
    assert len(tourney.results("results/runs/fingerprint").rows("fingerprint.csv")) == 2 * 10_201
    assert len(tourney.results("results/runs/forgiving").rows("fingerprint.csv")) == 2 * 21 * 21


def test_the_forecaster(tourney):
    tourney.follow("docs/reference/forecaster.md")
    assert board(tourney, "forecast")["forecaster"]["rank"] == "1"
    probes = tourney.results("results/runs/forecast").rows("probes.csv")
    assert {"confidence", "doubt"} <= {row["probe"] for row in probes}


def test_the_roshambo_bots(tourney):
    tourney.follow("docs/recipes/roshambo.md")
    assert board(tourney, "duel")["openspiel:iocainebot"]["rank"] == "1"
    chaser = board(tourney, "score")["chaser"]
    assert chaser["opponents"] == "43"
    assert float(chaser["aggregate"]) < -0.9
