"""report.html in a browser. Each look also fails on a console message or a network request."""

import json
import time
from xml.etree import ElementTree

import pytest
from page_reading import axis_titles, choose, marks, svgs, texts
from state_games import RICH_AND_POOR

THREE = ["cooperator", "defector", "random"]


def family(size):
    return {
        "strategy": "memory-k",
        "name": "m",
        "params": {"k": 2, "index": {"from": 0, "to": size - 1}},
    }


@pytest.fixture
def page(tourney, browser):
    def run_and_open(spec):
        results = tourney.run(spec)
        browser.open(results.folder / "report.html")
        return results

    return run_and_open


def try_every_menu(browser):
    """Picks the last option of each menu, and checks that every chart has both axes labelled."""
    for index in range(len(texts(browser, "select"))):
        browser.evaluate(
            f"""[...document.querySelectorAll('select')].slice({index}, {index + 1}).map(menu => {{
              menu.selectedIndex = menu.length - 1;
              menu.onchange();
            }})"""
        )
    for section in browser.evaluate("[...document.querySelectorAll('section')].map(s => s.id)"):
        assert all(len(axis_titles(svg)) == 2 for svg in svgs(browser, section)), section


def test_a_small_run_has_its_charts_and_a_sortable_table(page, browser):
    page({"players": THREE})
    average, relative = svgs(browser, "leaderboards")
    assert len(marks(average, "symbol")) == len(marks(relative, "rule")) == 3
    assert len(marks(svgs(browser, "trade-off")[0], "symbol")) == 3
    (heat_map,) = svgs(browser, "head-to-head")
    assert len(marks(heat_map, "rect")) == 9
    assert {"5.00", "0.00", "3.00", "1.00"} < {text.text for text in marks(heat_map, "text")}

    names = "#leaderboards td.text"
    assert texts(browser, names) == ["defector", "random", "cooperator"]
    sort = "document.querySelector('#leaderboards th.text button').click()"
    browser.evaluate(sort)
    assert texts(browser, names) == THREE
    browser.evaluate(sort)
    assert texts(browser, names) == THREE[::-1]
    assert "UW Interactive Data Lab" in texts(browser, "footer")[0]
    try_every_menu(browser)


def test_the_button_saves_an_svg_file(page, browser, tmp_path):
    page({"players": THREE})
    browser.call("Page.setDownloadBehavior", behavior="allow", downloadPath=str(tmp_path))
    browser.evaluate("document.querySelector('figcaption button').onclick()")
    file = tmp_path / "Average payoff per round.svg"
    deadline = time.monotonic() + 60
    while not (file.exists() and file.stat().st_size) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert len(marks(ElementTree.parse(file).getroot(), "symbol")) == 3


def test_names_stay_text(page, browser):
    names = ["</script>", "=1+1", "<img src=x onerror=alert(1)>", "<!--data-->", "__proto__", "007"]
    names += ["constructor", 'a "b", c\\', "しっぺ返し"]
    players = [{"strategy": "random", "name": name} for name in names]
    page("# </title><b>Who?\n" + json.dumps({"players": players, "record": {"curves": True}}))
    assert sorted(texts(browser, "#leaderboards td.text")) == sorted(names)
    assert "</title><b>Who?" in texts(browser, "header p")
    assert texts(browser, "img, b") == []
    (heat_map,) = svgs(browser, "head-to-head")
    assert set(names) < set(heat_map.itertext())
    assert len(marks(heat_map, "rect")) == len(names) ** 2
    try_every_menu(browser)


def test_a_disqualification_is_shown_at_the_top(tourney, browser):
    results = tourney.run({"players": THREE})
    fault = {"entrant": "<i>x", "opponent": "random", "cause": "it crashed"}
    manifest = results.manifest() | {"disqualified": [fault]}
    (results.folder / "manifest.json").write_text(json.dumps(manifest))
    tourney("report", results.folder)
    browser.open(results.folder / "report.html")
    (warning,) = texts(browser, "main > .warning")
    assert warning.startswith("<i>x was disqualified against random") and "it crashed" in warning


def test_a_table_too_large_for_the_page_keeps_the_leading_players(page, browser):
    spec = {"players": [family(40)], "noise": 0.1, "repetitions": 3, "record": {"curves": True}}
    results = page(spec)
    assert (results.folder / "report.html").stat().st_size < 5e6
    players = browser.evaluate("distinct(allRows('curves.csv').map(row => row.player))")
    assert 2 < len(players) < 40 and results.rows("leaderboard.csv")[0]["player"] in players
    held = f"holds {100 * len(players) ** 2:,} of the 160,000 rows of curves.csv"
    assert held in texts(browser, "#curves .note")[-1]


def test_a_table_too_large_for_the_page_keeps_a_learner_of_any_rank(page, browser):
    spec = {"players": [family(30), family(30) | {"name": "n"}, "cjal"], "noise": 0.1}
    results = page(spec | {"repetitions": 3, "record": {"curves": True}})
    players = browser.evaluate("distinct(allRows('curves.csv').map(row => row.player))")
    (learner,) = (row for row in results.rows("leaderboard.csv") if row["player"] == "cjal")
    assert len(players) < min(int(learner["rank"]), int(learner["relative_rank"]))
    assert texts(browser, "#curves figcaption span")[0].startswith("cjal:")


def test_a_large_analysis_shows_the_players_that_it_does_not_rank(tourney, browser):
    pairings = {"rows": ["m"], "columns": ["tit-for-tat", "q-learner"]}
    spec = {"players": [family(400), *pairings["columns"]], "pairings": pairings}
    results = tourney.run(spec | {"rounds": 20, "repetitions": 2}, command="analyse")
    browser.open(results.folder / "report.html")
    assert texts(browser, "#not-analysed td.name") == ["q-learner"]
    assert "q-learner" in set(svgs(browser, "regret")[0].itertext())
    assert texts(browser, "#best-responses figcaption span")[-1].endswith(", top 24")
    # One column, and not a square with one row and one column filled.
    cells = "document.querySelector('#exact-pairings .drawing').view.data('cells')"
    assert browser.evaluate(f"distinct({cells}.map(cell => cell.x))") == ["tit-for-tat"]


def test_curves_probes_and_endings(page, browser):
    record = {"curves": True, "probes": True}
    page(
        {
            "players": ["cjal", "random", "q-learner"],
            "rounds": 1000,
            "repetitions": 5,
            "record": record,
        }
    )
    for svg in svgs(browser, "curves"):
        assert len(marks(svg, "line")) == len(marks(svg, "area")) == 3
    choose(browser, "#curves", "Opponent", "random")
    assert [len(marks(svg, "line")) for svg in svgs(browser, "curves")] == [1, 1]
    choose(browser, "#probes", "Player", "cjal")
    assert sum(len(marks(svg, "line")) for svg in svgs(browser, "probes")) >= 4
    assert len(marks(svgs(browser, "endings")[0], "rect")) >= 3
    try_every_menu(browser)


def test_a_sweep_over_one_key_has_lines_and_ranks(page, browser):
    page({"players": THREE, "repetitions": 5, "sweep": {"game.S": [0, 2, 20]}})
    payoffs, ranks = svgs(browser, "sweep")
    assert axis_titles(payoffs) == ["game.S", "Average payoff per round"]
    assert axis_titles(ranks) == ["game.S", "Rank"]
    assert len(marks(payoffs, "symbol")) == len(marks(ranks, "symbol")) == 9
    choose(browser, "nav", "game.S", "20")
    assert texts(browser, "#leaderboards td.text") == ["cooperator", "random", "defector"]
    try_every_menu(browser)


def test_a_sweep_over_two_keys_has_heat_maps(page, browser):
    page({"players": THREE, "repetitions": 5, "sweep": {"game.S": [0, 2, 20], "noise": [0, 0.1]}})
    payoffs, winners, *_ = svgs(browser, "sweep")
    assert axis_titles(payoffs) == ["game.S", "noise"]
    assert len(marks(payoffs, "rect")) == len(marks(winners, "rect")) == 6
    assert {"cooperator", "defector"} < set(winners.itertext())
    try_every_menu(browser)


def test_each_pool_has_its_own_leaderboards(page, browser):
    pairings = {"rows": ["cooperator", "defector"], "columns": ["random", "alternator"]}
    page({"players": [*THREE, "alternator"], "pairings": pairings, "sweep": {"rounds": [9, 50]}})
    assert [heading.split(",")[0] for heading in texts(browser, "#leaderboards h3")] == [
        "The rows",
        "The columns",
    ]
    assert [len(marks(svg, "symbol")) for svg in svgs(browser, "leaderboards")] == [2] * 4
    assert texts(browser, "#leaderboards td.text")[:2] == ["defector", "cooperator"]
    choose(browser, "#sweep", "Pool", "columns")
    assert all("defector" not in set(svg.itertext()) for svg in svgs(browser, "sweep"))
    try_every_menu(browser)


def test_one_entrant_gets_figures_and_no_ranking(page, browser):
    page({"players": ["cooperator"]})
    assert texts(browser, "#leaderboards h2") == ["Figures"]
    assert texts(browser, "#leaderboards td")[:2] == ["cooperator", "3.000±0.000"]
    assert "Rank" not in texts(browser, "#leaderboards")[0]


def test_a_game_without_cooperation_shows_its_actions(page, browser):
    page({"game": "rock-paper-scissors", "players": ["random", "jal"], "repetitions": 3})
    (bars,) = svgs(browser, "actions")
    assert len(marks(bars, "rect")) == 2 * 3
    assert "CC" not in set(svgs(browser, "endings")[0].itertext())
    try_every_menu(browser)


def test_a_game_with_states_shows_the_time_in_each(page, browser):
    page({"game": RICH_AND_POOR, "players": ["random", "cooperator"], "repetitions": 3})
    (bars,) = svgs(browser, "states")
    assert len(marks(bars, "rect")) == 2 * 2
    assert "rich 0.5, poor 0.5" in texts(browser, "#provenance td")
    try_every_menu(browser)


def test_141_entrants_are_all_shown(page, browser):
    page({"players": [family(141)], "rounds": 20, "repetitions": 1})
    assert len(texts(browser, "#leaderboards td.text")) == 141
    cells = "document.querySelector('#head-to-head .drawing').view.data('cells').length"
    assert browser.evaluate(cells) == 141**2


def test_65536_leaders_make_a_small_page(page, browser):
    results = page(
        {
            "players": [family(65536), "q-learner"],
            "pairings": {"rows": ["m"], "columns": ["q-learner"]},
            "rounds": 20,
            "repetitions": 2,
        }
    )
    assert (results.folder / "report.html").stat().st_size < 5e6
    bars = browser.evaluate("document.querySelector('#families .drawing').view.data('bars')")
    assert sum(bar["members"] for bar in bars) == 65536
    members = [row for row in results.rows("leaderboard.csv") if row["family"] == "m"]
    tallest = max(bars, key=lambda bar: bar["members"])
    inside = (
        tallest["low"] <= float(row["avg_payoff"]) + 1e-11 < tallest["high"] for row in members
    )
    assert sum(inside) == tallest["members"]
    assert texts(browser, "#families td.text") == [row["player"] for row in members[:10]]
    assert "q-learner" in texts(browser, "#leaderboards td.text")


@pytest.mark.parametrize(
    "spec",
    [
        {"players": ["cjal"], "sweep": {"noise": [0, 0.1]}},
        {"players": THREE, "repetitions": 1, "rank_by": "relative"},
        {"players": ["random", "jal"], "game": "matching-pennies", "record": {"curves": True}},
        {"players": ["random", "jal", "cjal"], "game": "public-goods", "rank_by": "wins"},
        {"players": THREE, "pairings": []},
    ],
    ids=["self-play-only", "one-repetition", "asymmetric", "n-player", "no-pairings"],
)
def test_unusual_runs_draw_cleanly(page, browser, spec):
    results = page({"rounds": 30, "repetitions": 3} | spec)
    assert bool(svgs(browser, "head-to-head")) == bool(results.rows("pairings.csv"))
    try_every_menu(browser)
