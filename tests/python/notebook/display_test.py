"""What a cell shows, the figures, and the functions of the smaller commands."""

import io
import json
import os
import re
import sys
import time
import types

import pytest

TRIO = {"players": ["tit-for-tat", "defector", "random"], "rounds": 20, "repetitions": 10}
ODD_NAME = "_<b>$\\frac$"


@pytest.fixture(autouse=True)
def figures():
    """Every figure that a test makes must also render."""
    pyplot = pytest.importorskip("matplotlib.pyplot")
    pyplot.switch_backend("agg")
    yield pyplot
    for number in pyplot.get_fignums():
        pyplot.figure(number).savefig(io.BytesIO(), format="raw", dpi=30)
    pyplot.close("all")


def texts(artists):
    return [artist.get_text() for artist in artists]


def test_the_leaderboard_and_the_matrix_draw_their_tables(package, figures):
    results = package.run(TRIO)
    board, ax = results.leaderboard, results.plot()
    whiskers, dots = ax.collections
    assert texts(ax.get_yticklabels()) == list(board.player)
    assert list(dots.get_offsets()[:, 0]) == list(board.avg_payoff)
    widths = [high[0] - low[0] for low, high in whiskers.get_segments()]
    assert widths == pytest.approx(list(2 * board.avg_payoff_ci95))
    cut = results.plot.leaderboard(top=1, highlight=[board.player[2]])
    assert texts(cut.get_yticklabels()) == [board.player[0], board.player[2]]

    own = figures.figure().add_subplot()
    assert results.plot.head_to_head(ax=own) is own
    row = texts(own.get_yticklabels()).index("defector")
    column = texts(own.get_xticklabels()).index("tit-for-tat")
    assert own.images[0].get_array()[row, column] == pytest.approx(24 / 20)
    with pytest.raises(ValueError, match="record: {curves: true}"):
        results.plot.curves()
    with pytest.raises(ValueError, match="no 'payof'; it has .*avg_payoff"):
        results.plot.leaderboard("payof")


def test_a_figure_of_a_sweep_says_which_tournament_it_shows(package):
    sweep = {"game.T": [5, 4], "noise": [0, 0.1]}
    results = package.run({"players": ["cooperator", "defector"], "sweep": sweep})
    ax = results.plot()
    assert (ax.get_xlabel(), ax.get_title("left")) == ("game.T", "noise = 0.0")
    assert ax.lines[0].get_xydata().tolist() == [[4, 4], [5, 5]]
    one = results.plot.leaderboard(at={"game.T": 4})
    assert one.collections[1].get_offsets()[0, 0] == 4 and "game.T = 4" in one.get_title("left")
    for at, words in [({"noise": 0.3}, "never 0.3"), ({"seed": 1}, "not swept")]:
        with pytest.raises(ValueError, match=words):
            results.plot.head_to_head(at=at)


def test_the_figures_of_a_suite_pool_its_games(package):
    results = package.run(
        {"players": ["cooperator", "defector"], "suite": ["chicken", "stag-hunt"]}
    )
    assert texts(results.plot().get_yticklabels()) == list(results.leaderboard.player)
    matrix = results.plot.head_to_head().images[0].get_array()
    assert matrix[0, 1] == pytest.approx(results.leaderboard.avg_payoff[0])
    assert len(results.suite_pairings) == 4
    assert "chicken" in results.plot.head_to_head(at={"suite.game": "chicken"}).get_title("left")


def test_each_command_has_a_main_figure_and_shows_its_table(package):
    pair = {"players": ["tit-for-tat", "defector"], "rounds": 10}
    pupil = {"strategy": "memory-one", "params": {"cd": {"search": "all"}}}
    society = {"population": {"tit-for-tat": 4, "defector": 4}, "meetings": 4}
    for results, words, shown in [
        (package.fingerprint("grudger", step=0.5), "probe", "x"),
        (package.analyse(pair), "best response", "responder_payoff"),
        (package.evolve(pair | {"evolve": {"runs": 10}}), "take over", "fixation"),
        (package.evolve(pair | {"evolve": {"process": "replicator"}}), "generation", "share"),
        (package.society({"rounds": 2, "society": society}), "meeting", "members"),
        (package.train({"players": [pupil, "grudger"], "train.evaluations": 50}), "eval", "role"),
    ]:
        assert words in results.plot().get_xlabel()
        assert f"<th>{shown}</th>" in results._repr_html_() and shown in repr(results)


def test_curves_probes_and_a_match(package):
    record = {"curves": True, "probes": True}
    results = package.run({"players": ["cooperator", "cjal"], "rounds": 50, "record": record})
    rows = results.curves.query("player == 'cjal' and opponent == 'cooperator'")
    ax = results.plot.curves(opponents=["cooperator"])
    assert list(ax.lines[0].get_ydata()) == list(rows.avg_payoff)
    assert texts(results.plot.probes().get_legend().texts)[0] == results.probes.probe[0]

    played = package.match("alternator", "cjal", rounds=6, noise=0.5)
    ax = played.plot()
    strips = ax.images[0].get_array()
    assert len({(move, *strips[0, n]) for n, move in enumerate(played.moves[0])}) == 2
    slips = sum(
        a != b
        for pair in zip(played.moves, played.intended, strict=True)
        for a, b in zip(*pair, strict=False)
    )
    assert len(ax.collections[0].get_offsets()) == slips > 0
    assert played.plot.payoffs().lines[1].get_ydata()[-1] == pytest.approx(played.avg_payoff[1])
    assert len(played.plot.probes("utility").lines) == 2


def test_names_stay_text(package):
    odd = {"strategy": "defector", "name": ODD_NAME}
    results = package.run({"players": [odd, "random"], "sweep": {"rounds": [1, 2]}})
    game = {"actions": ["<i>", "$$"], "matrices": [[[3, 0], [5, 1]]]}
    played = package.match(odd, "cooperator", rounds=2, game=game)
    for page in (results._repr_html_(), played._repr_html_()):
        assert "_&lt;b&gt;" in page and "_<b>" not in page and "<i>" not in page
    assert texts(results.plot().get_legend().texts)[0] == "_<b>\\$\\frac\\$"
    results.plot.head_to_head(), played.plot()


def test_a_long_call_shows_a_bar_on_a_terminal(package, monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    class Slow(package.Strategy):
        def act(self):
            time.sleep(0.04)
            return 0

    monkeypatch.setattr(sys, "stderr", Terminal())
    package.run({"players": [Slow, "defector"], "rounds": 20, "self_play": "off", "repetitions": 1})
    assert re.match(r"\r\[[# ]+\] +\d+%", sys.stderr.getvalue())
    assert "\x1e" not in sys.stderr.getvalue()


def test_the_lists(package, write):
    listed = package.strategies().set_index("id")
    assert "classic" in listed.tags["grudger"] and listed.parameters["memory-one"]["cc"] == 1
    assert "cjal" in set(package.strategies(tag="learners").id) - {"grudger"}
    write("mine.py", "import tourney\nclass Mine(tourney.Strategy):\n  act = lambda self: 0")
    assert list(package.strategies("mine.py").id) == ["mine"]
    assert package.games().parameters[0]["T"] == 5
    assert ["cc", 1, "0 to 1"] in package.parameters("memory-one").iloc[:, :3].to_numpy().tolist()
    assert package.specs().set_index("name").question["cjal-vs-classics"].endswith(("?", "."))


def test_check_new_shards_and_report(package):
    class Illegal(package.Strategy):
        def act(self):
            return 9

    verdict = package.check(Illegal)
    assert not verdict and "FAIL  illegal" in verdict.text
    assert package.check(package.new("idea", language="python") / "strategy.py").passed
    assert package.check(TRIO).text.startswith("The spec is valid: 3 entrants")
    merged = package.merge([package.run_shard(TRIO, index, 2) for index in range(2)])
    assert merged.pairings.equals(package.run(TRIO).pairings)
    os.remove(merged.folder / "report.html")
    assert package.report(merged).exists() and os.listdir() == ["idea"]


def test_the_cache_drops_only_old_results_that_were_quick(package, tourney, monkeypatch):
    quick, long, new = (package.run(TRIO).save(f"cache/tourney/runs/{n}") for n in "abc")
    timings = {"timings": {"play_seconds": 3600}}
    (long.folder / "manifest.json").write_text(json.dumps(long.manifest | timings))
    for results in (quick, long):
        os.utime(results.folder, (0, 0))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tourney.folder / "cache"))
    assert package.run(TRIO).folder.parent == new.folder.parent
    assert [results.folder.exists() for results in (quick, long, new)] == [False, True, True]


def test_compare_takes_objects_and_draws_the_difference(package):
    class Mean(package.Strategy):
        def act(self):
            return 1

    spec = {"players": [Mean, "tit-for-tat", "cooperator", "grudger"], "rounds": 10}
    results = package.compare(spec, Mean, "tit-for-tat")
    ax = results.plot()
    assert texts(ax.get_yticklabels()) == ["the whole field", "cooperator", "grudger"]
    assert list(ax.collections[1].get_offsets()[:, 0]) == pytest.approx([0.2, 2, -1.6])
    assert results.manifest["details"]["summary"][0] in repr(results)
    swept = package.compare(spec | {"sweep": {"rounds": [10, 1]}}, Mean, "tit-for-tat").plot()
    assert list(swept.lines[0].get_ydata()) == pytest.approx([2, 0.2])


def test_play_asks_through_input(package, monkeypatch, capsys):
    class Mean(package.Strategy):
        def act(self):
            return 1

    answers = iter(["C", "what", "D"])
    monkeypatch.setattr("builtins.input", lambda question: print(question) or next(answers))
    package.play(Mean, rounds=2, seed=7)
    said = capsys.readouterr().out
    assert said.count("[C/D]: ") == 3 and "against mean" in said and "seed=7" in said


def test_the_recipe_works(package, tourney):
    names = {}
    for _, block in tourney.examples("docs/recipes/notebook.md"):
        exec(block, names)
    trial = types.SimpleNamespace(suggest_int=lambda *_: 2)
    board = names["results"].leaderboard.set_index("player")
    assert names["objective"](trial) == pytest.approx(board.avg_payoff["patient"])


def test_every_command_has_its_function(package, tourney):
    listed = re.findall(r"(?m)^  (\w+)  ", tourney("--help").stdout)
    for command in set(listed) - {"completion"}:  # That one is for a shell.
        function = getattr(package, "strategies" if command == "list" else command)
        assert function.__doc__ and "return" in function.__annotations__
