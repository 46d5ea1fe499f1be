"""What the page says about the game and the length of its matches."""


def text_of(browser, selector):
    return browser.evaluate(f"document.querySelector('{selector}').innerText")


def test_the_page_shows_the_chosen_game_and_who_is_still_exploring(tourney, browser):
    game = {"actions": ["<b>", "b"], "matrices": [[3, 0], [5, 1]]}
    spec = {"players": ["cjal", "random"], "rounds": 20, "game": game}
    results = tourney.run(spec | {"sweep": {"game.matrices.1.1": ["1/3", 2]}})
    browser.open(results.folder / "report.html")
    assert "cjal (for 400 rounds)" in text_of(browser, "#leaderboards")
    assert "<b>\t3, 3\t0, 5\nb\t5, 0\t1/3, 1/3" in text_of(browser, "#provenance")
    browser.evaluate("Object.assign(document.querySelector('nav select'), {value: '2'}).onchange()")
    assert "5, 0\t2, 2" in text_of(browser, "#provenance")
