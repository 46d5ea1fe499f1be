"""The report of a suite of games, in a browser."""

from page_reading import choose, svgs, texts


def test_it_opens_on_the_pooled_figures_and_offers_each_game(tourney, browser):
    spec = {"suite": ["stag-hunt", "chicken", "matching-pennies"], "sweep": {"rounds": [1, 50]}}
    run = tourney.run(spec | {"players": ["cooperator", "defector", "tit-for-tat"]})
    browser.open(run.folder / "report.html")
    assert texts(browser, 'nav select[name="suite.game"] option') == ["all games", *spec["suite"]]

    def shown():
        return texts(browser, "#leaderboards td:nth-child(3)")

    def written(file, **keys):
        rows = [row for row in run.rows(file) if keys.items() <= row.items()]
        return [f"{float(row['avg_payoff']):.3f}±0.000" for row in rows]

    choose(browser, "nav", "rounds", "50")
    assert shown() == written("leaderboard.csv", rounds="50")
    assert len(svgs(browser, "suite")) == 3
    assert len(svgs(browser, "head-to-head")) == 1
    assert texts(browser, "#suite tbody td.text")[3:6] == ["stag-hunt", "CC", "CC DD"]
    assert "one game" in texts(browser, "#endings .note")[0]

    choose(browser, "nav", "suite.game", "chicken")
    assert shown() == written("game-leaderboards.csv", rounds="50", **{"suite.game": "chicken"})
    assert len(svgs(browser, "endings")) == 1
    assert "3/4, 3/4" in texts(browser, "#provenance td")
