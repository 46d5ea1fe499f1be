"""Programs with state or randomness of their own, and those of the manual."""

import re
import subprocess
import sys

import pytest

PLAYER = """
import random, sys
{start}
for line in sys.stdin:
    word, *rest = line.split()
    if word == "match":
        {match}
    elif word == "played":
        {played}
    elif word == "move":
        print({move}, flush=True)
    elif word == "end":
        {end}
"""
AFRESH = "does not start afresh"


def play(tourney, opponents, repetitions=40, **parts):
    blank = dict.fromkeys(("start", "match", "played", "end"), "pass")
    script = "open('starts', 'a').write('x')" + PLAYER.format(**blank | parts)
    tourney.spec(script, "mine.py")
    mine = {"name": "mine", "command": [sys.executable, "-S", "mine.py"]}
    pairings = [["mine", opponent] for opponent in opponents]
    spec = {"players": [mine, *opponents], "pairings": pairings, "repetitions": repetitions}
    return tourney.run(spec | {"rounds": 20}, "--jobs", 1)


def starts(tourney):
    return len((tourney.folder / "starts").read_text())


@pytest.mark.parametrize(
    ("parts", "reproducible"),
    [
        ({"match": "random.seed(rest[0])"}, True),
        ({}, False),
        ({"start": "random.seed(1)"}, False),
    ],
)
def test_a_coin_gets_its_mean_and_a_real_error_from_few_processes(tourney, parts, reproducible):
    results = play(tourney, ["cooperator"], 100, move="random.choice('CD')", **parts)
    row = results.pairing("mine", "cooperator")
    # Each round pays 3 or 5.
    error = (1 / (100 * 20)) ** 0.5
    assert float(row["avg_payoff"]) == pytest.approx(4, abs=6 * error)
    assert float(row["avg_payoff_se"]) == pytest.approx(error, rel=0.45)
    assert results.manifest().get("irreproducible", []) == ([] if reproducible else ["mine"])
    assert starts(tourney) <= 8
    assert AFRESH not in results.stderr


GRUDGE = {"start": "angry = False", "played": "angry |= rest[1] == 'D'", "move": "'CD'[angry]"}


@pytest.mark.parametrize(
    ("parts", "payoff"),
    [
        (GRUDGE, 3),
        ({"start": "last = 'C'", "played": "last = rest[1]", "move": "last"}, 3),
        ({"start": "n = 0", "played": "n += 1", "move": "'CD'[n == 19]"}, 3.1),
        ({"move": "'C'", "end": "break"}, 3),
    ],
)
@pytest.mark.parametrize("opponents", [["cooperator", "defector"], ["defector", "cooperator"]])
def test_one_that_remembers_gets_the_figure_of_a_new_process(tourney, parts, payoff, opponents):
    results = play(tourney, opponents, 2, **parts)
    assert float(results.pairing("mine", "cooperator")["avg_payoff"]) == payoff
    if parts is GRUDGE:
        assert float(results.pairing("mine", "defector")["avg_payoff"]) == 0.95
        assert AFRESH in results.stderr


def test_so_does_one_that_is_random_too(tourney):
    parts = GRUDGE | {"move": "random.choice('CD') if angry and rest[0] != '0' else 'CD'[angry]"}
    results = play(tourney, ["defector", "cooperator"], 3, **parts)
    assert float(results.pairing("mine", "cooperator")["avg_payoff"]) == 3


def test_the_recipe_works_and_shows_the_shipped_players(tourney):
    outputs = []
    path = {"PATH": f"{tourney.program.parent}:/usr/bin:/bin"}
    for _, block in tourney.examples("docs/recipes/any-language.md"):
        if named := re.match(r"# (\S+\.(sh|R|yaml))\n", block):
            file = tourney.spec(block, named[1])
            if file.suffix != ".yaml":
                shipped = (tourney.source / "tournaments/programs" / file.name).read_text()
                assert shipped.endswith(block[named.end() :])
        else:
            done = subprocess.run(
                ["sh", "-ec", block], cwd=tourney.folder, env=path, capture_output=True, check=True
            )
            outputs.append(done.stdout)
    assert b"generous" in outputs[0]
    assert outputs[1] == b"C\nD\n"


def test_the_shipped_players_in_and_out_of_sandboxes(tourney):
    spec = tourney.source / "tournaments/programs/any-language.yaml"
    few = ["--set", "repetitions=4"]
    results = tourney.run(spec, "--jobs", 1, *few)
    assert float(results.pairing("mirror", "defector")["avg_payoff"]) == 0.995
    row = results.pairing("generous", "defector")
    expected = 199 / 200 * 2 / 3
    assert float(row["avg_payoff"]) == pytest.approx(expected, abs=4 * (2 / 9 / 800) ** 0.5)
    assert (
        tourney.run(spec, "--jobs", 2, "--set", "isolate=true", *few).csv_bytes()
        == results.csv_bytes()
    )
