"""How the report and the terminal lay results out, measured in a wide and a narrow browser."""

import re

import pytest
from page_reading import choose, texts

LONG_NAME = "a-generous-tit-for-tat-with-a-very-long-name[p=0.333,memory=2]"
TWINS = [{"strategy": "random", "name": name} for name in ("castor", "pollux")]
FAMILY = {"strategy": "memory-k", "name": "m", "params": {"k": 2, "index": {"from": 0, "to": 35}}}


@pytest.fixture
def resize(browser):
    def set_width(width):
        size = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False}
        browser.call("Emulation.setDeviceMetricsOverride", **size)
        browser.evaluate("new Promise(drawn => requestAnimationFrame(drawn))")

    yield set_width
    browser.call("Emulation.clearDeviceMetricsOverride")


def opened(tourney, browser, spec):
    results = tourney.run({"rounds": 50, "repetitions": 5} | spec)
    browser.open(results.folder / "report.html")
    return results


def each(browser, selector, function):
    return browser.evaluate(f"[...document.querySelectorAll('{selector}')].map({function})")


def decimals(number):
    return len(number.partition(".")[2])


def test_charts_fill_their_cards_and_nothing_is_clipped(tourney, browser, resize):
    players = ["jal", "defector", {"strategy": "gtft", "name": LONG_NAME}]
    opened(tourney, browser, {"players": players, "noise": 0.1, "record": {"curves": True}})
    margins = """drawing => {
      const room = drawing.getBoundingClientRect();
      const parts = [...drawing.querySelectorAll('text, .role-mark > *')]
        .map(part => part.getBoundingClientRect());
      return [Math.min(...parts.map(part => part.left)) - room.left,
              room.right - Math.max(...parts.map(part => part.right)), room.width];
    }"""
    for width in (1400, 400):
        resize(width)
        assert browser.evaluate("document.documentElement.scrollWidth") <= width
        charts = each(browser, ".drawing", margins)
        assert len(charts) == 7
        for left, right, room in charts:
            assert min(left, right) >= -1 and left + right < 0.15 * room
    assert any(text.endswith("…[0.333,2]") for text in texts(browser, "#leaderboards svg text"))


def test_a_table_says_which_ways_it_scrolls(tourney, browser, resize):
    def hint():
        return texts(browser, "#leaderboards .wide .hint")[0]

    resize(1400)
    opened(tourney, browser, {"players": TWINS})
    assert hint() == ""
    opened(tourney, browser, {"players": [FAMILY]})
    assert hint() == "36 rows. Scroll down ↓ for more"
    resize(400)
    assert hint() == "36 rows. Scroll down ↓ and sideways → for more"
    assert len(texts(browser, "#leaderboards .more-below.more-right")) == 1
    each(browser, "#leaderboards .rows", "box => { box.scrollTo(1e5, 1e5); box.onscroll(); }")
    assert texts(browser, "#leaderboards .more-below, #leaderboards .more-right") == []


def test_an_uncertain_rank_is_written_one_way(tourney, browser):
    results = opened(tourney, browser, {"players": ["defector", *TWINS], "repetitions": 50})
    ranks = ["1", "2 (2–3)", "3 (2–3)"]
    lines = [" ".join(line.split()) for line in results.stdout.split("\n")[3:6]]
    assert [re.match(r"\d( \(.*?\))?", line)[0] for line in lines] == ranks
    parts = "cell => [...cell.childNodes].map(part => part.textContent).join(' ').trim()"
    assert each(browser, "#leaderboards td:first-child", parts) == ranks
    assert texts(browser, "#leaderboards .mark-text.role-mark text")[:4] == ["Rank", *ranks]


@pytest.mark.parametrize("size", [1e-7, 1e-3, 1, 1e5])
def test_the_numbers_of_a_column_share_a_format(tourney, browser, size):
    game = {"R": 3 * size, "S": 0, "T": 500 * size, "P": size}
    opened(tourney, browser, {"players": ["cooperator", "defector", "random"], "game": game})
    cells = "row => [...row.cells].map(cell => cell.firstChild.textContent)"
    columns = list(zip(*each(browser, "#leaderboards tbody tr", cells), strict=True))[2:]
    for column in [*columns, texts(browser, "#head-to-head .mark-text.role-mark text")]:
        assert len({(decimals(text.split("e")[0]), "e" in text) for text in column}) == 1, column


def test_the_columns_of_a_sweep_on_the_terminal_share_a_format(tourney):
    spec = {"players": ["cooperator", "defector"], "sweep": {"game.T": [4, 5, 50, 500]}}
    lines = tourney.run(spec).stdout.split("\n")[3:7]
    assert [line.split()[2] for line in lines] == ["4.000", "5.000", "50.000", "500.000"]


def test_a_long_sweep_is_thinned_to_an_even_grid_with_its_ends(tourney, browser):
    sweep = {"rounds": {"from": 1, "to": 1500}, "game.T": [4, 5]}
    results = opened(tourney, browser, {"players": ["cooperator", "defector"], "sweep": sweep})
    lines = [line.split()[:2] for line in results.stdout.split("\n")[3:18]]
    assert (lines[0], lines[-1]) == (["1", "4"], ["1500", "5"])
    assert "15 of 3,000 tournaments, evenly spaced" in results.stdout

    assert "1,250 of the 1,500 values of rounds" in texts(browser, "main > .warning")[0]
    assert len(browser.evaluate("tournaments")) == 1250 * 2
    drawn = "document.querySelectorAll('#sweep .drawing')[2].view.data('points')"
    rounds = sorted(set(browser.evaluate(f"{drawn}.map(point => point.x)")))
    assert (rounds[0], rounds[-1]) == (1, 1500)
    assert max(b - a for a, b in zip(rounds, rounds[1:], strict=False)) < 2 * 1500 / len(rounds)
    choose(browser, "nav", "rounds", "1500")
    assert texts(browser, "#leaderboards td.text") == ["defector", "cooperator"]


def test_a_table_too_large_for_the_page_keeps_the_whole_span_of_a_sweep(tourney, browser):
    sweep = {"seed": {"from": 1, "to": 300}}
    spec = {"players": TWINS, "rounds": 100, "record": {"curves": True}, "sweep": sweep}
    opened(tourney, browser, spec)
    kept = sorted(browser.evaluate("distinct(allRows('curves.csv').map(row => row.tournament))"))
    assert 10 < len(kept) < 300 and kept == list(range(0, 300, kept[1]))


def test_a_narrow_page_tells_the_members_of_a_family_apart(tourney, browser, resize):
    each_way = {key: {"each": [0, 1]} for key in ("cc", "cd", "dc", "dd")}
    resize(390)
    opened(tourney, browser, {"players": [{"strategy": "memory-one", "params": each_way}]})
    labels = texts(browser, "#leaderboards figure:first-child .role-axis-label text")
    assert len({label for label in labels if label.endswith("]")}) == 16


def test_a_heat_map_that_scrolls_has_its_legend_in_view(tourney, browser, resize):
    many = FAMILY | {"params": {"k": 2, "index": {"from": 0, "to": 179}}}
    resize(1400)
    opened(tourney, browser, {"players": [many], "rounds": 5, "repetitions": 1})
    legend = """drawing => [drawing.scrollWidth > drawing.room, drawing.view.origin()[0] +
      drawing.view.scenegraph().root.items[0].items.find(part => part.role === 'legend').bounds.x2
      < drawing.room]"""
    assert each(browser, "#head-to-head .drawing", legend) == [[True, True]]


def test_the_payoffs_of_the_game_share_a_format(tourney, browser):
    opened(tourney, browser, {"players": TWINS, "game": {"R": 3, "S": -0.25, "T": 4.5, "P": 1}})
    cells = texts(browser, "#provenance td:not(.text)")
    assert cells == ["3.00, 3.00", "-0.25, 4.50", "4.50, -0.25", "1.00, 1.00"]
