"""The ratings and the fingerprints of a report, in a browser."""

from page_reading import axis_titles, marks, svgs, texts

MARKUP = "</script><b>=1+1"
PLAYERS = ["defector", "tit-for-tat", "cooperator", {"strategy": "cooperator", "name": MARKUP}]


def test_each_rating_has_one_chart(tourney, browser):
    browser.open(tourney.run({"players": PLAYERS, "rank_by": "alpha-rank"}).folder / "report.html")
    assert axis_titles(svgs(browser, "leaderboards")[0])[0].startswith("Alpha-rank")
    (chart,) = svgs(browser, "ratings")
    assert axis_titles(chart)[0].startswith("Nash average")
    assert MARKUP in texts(browser, "#ratings td.text")
    assert texts(browser, "#ratings td:last-child") == ["", "", "2", "2"]


def test_each_fingerprint_has_a_cell_for_each_probe(tourney, browser):
    run = tourney.run({"players": PLAYERS}, "--step=0.25", command="fingerprint")
    browser.open(run.folder / "report.html")
    assert texts(browser, "#fingerprint figcaption span")[-1] == MARKUP
    assert [len(marks(svg, "rect")) for svg in svgs(browser, "fingerprint")] == [25] * 4
