"""The report of a comparison, in a browser."""

from page_reading import axis_titles, marks, svgs, texts

MARKUP = "</script><b>=1+1"


def test_the_sentence_the_sweep_and_the_opponents(tourney, browser):
    players = [{"strategy": "cooperator", "name": MARKUP}, "defector", "grudger", "tit-for-tat"]
    spec = {"players": players, "sweep": {"rounds": [1, 2, 9], "noise": [0, 0.01]}}
    results = tourney.run(spec, MARKUP, "defector", command="compare")
    browser.open(results.folder / "report.html")
    assert texts(browser, "#comparison strong") == results.manifest()["details"]["summary"]
    assert texts(browser, "b") == []
    by_rounds, where, by_opponent = svgs(browser, "comparison")
    assert axis_titles(by_rounds) == [f"{MARKUP} minus defector, per round", "rounds"]
    assert axis_titles(where) == ["rounds", "noise"]
    assert len(marks(by_opponent, "symbol")) == 3
    assert texts(browser, "#comparison tbody tr:first-child td") == [
        "(whole field)",
        "3.000",
        "5.000",
        "-2.0000±0.0000",
        "defector",
    ]
