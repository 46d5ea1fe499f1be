"""The sections of `analyse` and `evolve` in a browser."""

import pytest

MARKUP = {"strategy": "defector", "name": "</script><b>=1+1"}
PLAYERS = ["tit-for-tat", "cooperator", MARKUP]


@pytest.mark.parametrize(
    ("command", "spec", "charts"),
    [
        (
            "analyse",
            {"players": [*PLAYERS, "jal"], "sweep": {"noise": [0, 0.1]}},
            {"best-responses": 1, "exact-pairings": 1, "regret": 1, "not-analysed": 0},
        ),
        (
            "analyse",
            {"game": "matching-pennies", "players": ["random", MARKUP]},
            {"best-responses": 1, "exact-pairings": 1},
        ),
        ("evolve", {"evolve": {"runs": 100}}, {"fixation": 1, "rare-mutation": 2}),
        ("evolve", {"evolve": {"graph": "cycle", "patience": 5}}, {"fixation": 1}),
        (
            "evolve",
            {"evolve": {"mutation": 0.01, "runs": 1}},
            {"trajectory": 2, "rare-mutation": 2},
        ),
        ("evolve", {"evolve": {"process": "replicator"}}, {"trajectory": 2}),
    ],
)
def test_each_finding_is_drawn(tourney, browser, command, spec, charts):
    results = tourney.run({"players": PLAYERS, "repetitions": 5} | spec, command=command)
    browser.open(results.folder / "report.html")
    sections = browser.evaluate("[...document.querySelectorAll('section')].map(s => s.id)")
    assert sections == [*charts, "provenance"]
    for section, count in charts.items():
        drawings = f"[...document.querySelectorAll('#{section} .drawing')]"
        saved = browser.evaluate(f"Promise.all({drawings}.map(chart => chart.view.toSVG()))")
        assert len(saved) == count
        for svg in saved:
            assert "&lt;/script&gt;&lt;b&gt;=1+1" in svg
            assert "NaN" not in svg
