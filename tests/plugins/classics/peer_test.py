"""Compares the classics with the installed Axelrod-Python, on histories that no file holds.

The library plays a noisy match against a made-up opponent. Both implementations are then led
through its executed moves, and must intend the same in every round. CLASSICS_EFFORT multiplies the
number of matches.
"""

import csv
import math
import os
import random
import subprocess
import zlib
from dataclasses import dataclass
from pathlib import Path

import axelrod
import numpy as np
import pytest
from axelrod.strategies import dbs
from scipy import stats

EFFORT = int(os.environ.get("CLASSICS_EFFORT", "1"))
MOVES = (axelrod.Action.C, axelrod.Action.D)
STANDARD = (3, 0, 5, 1)
# These follow the game here, and numbers that suit the standard payoffs there.
ADAPT_TO_GAME = ("bush-mosteller", "dbs", "gtft", "stalker", "zd")
# The library is slow at the first of these, and the others have many rare branches.
MATCHES = {"dbs": 2, "second-by-harrington": 40, "second-by-tranquilizer": 10}

with open(Path(__file__).parents[2] / "reference/axelrod/catalogue.csv", encoding="utf-8") as file:
    CATALOGUE = {row["id"]: row for row in csv.DictReader(file)}


def classics(stochastic):
    return [name for name, row in CATALOGUE.items() if row["stochastic"] == stochastic]


@dataclass
class Match:
    """Moves are 0 for C and 1 for D."""

    name: str
    rounds: int
    revealed: bool
    payoffs: tuple
    own: list
    other: list

    def peer(self, rng):
        r, s, t, p = self.payoffs
        player = getattr(axelrod, CATALOGUE[self.name]["class"])()
        length = self.rounds if self.revealed else float("inf")
        player.set_match_attributes(length=length, game=axelrod.Game(r=r, s=s, t=t, p=p))
        player.set_seed(rng.getrandbits(31))
        return player

    def peer_intends(self, rng):
        player, opponent = self.peer(rng), axelrod.Player()
        intended = []
        for own, other in zip(self.own, self.other, strict=True):
            intended.append(MOVES.index(player.strategy(opponent)))
            remember(player, opponent, own, other)
        return intended

    def request(self, runs):
        known = self.rounds * self.revealed
        words = (self.name, known, *self.payoffs, runs, letters(self.own), letters(self.other))
        return " ".join(map(str, words))


def letters(moves):
    return "".join("CD"[move] for move in moves)


def remember(player, opponent, own, other):
    player.update_history(MOVES[own], MOVES[other])
    opponent.update_history(MOVES[other], MOVES[own])


def temperament(rng):
    """The chance of D after each outcome. The stock ones reach the branches that look for them."""
    stock = [(0, 0, 0, 0), (1, 1, 1, 1), (0, 0, 1, 1), (0, 1, 1, 0), (1, 0, 1, 0), (0.5,) * 4]
    mixed = [rng.choice((0, 1, rng.random())) for _ in range(4)]
    return rng.choice([*stock, mixed, mixed, (rng.random() / 2,) * 4])


def make_match(name, rounds, rng):
    """A match that the library played, and what it intended in each round."""
    other_games = [] if name.startswith(ADAPT_TO_GAME) else [(4, -1, 6, 2), (3, 1, 4, 0.5)]
    payoffs = rng.choice([STANDARD, STANDARD, *other_games])
    match = Match(name, rounds, rng.random() < 0.5, payoffs, [], [])
    player, opponent = match.peer(rng), axelrod.Player()
    noise = rng.choice((0, 0, 0.01, 0.05, 0.2))
    fickleness = rng.choice((0, 0.02, 0.1))
    twin_until = rng.choice((0, 0, 0, 0, rounds, rng.randint(0, rounds)))
    chances, outcome, intended = temperament(rng), rng.choice((0, 0, 3)), []
    for turn in range(rounds):
        if rng.random() < fickleness:
            chances = temperament(rng)
        intended.append(MOVES.index(player.strategy(opponent)))
        reply = intended[-1] if turn < twin_until else rng.random() < chances[outcome]
        own, other = (int(move) ^ (rng.random() < noise) for move in (intended[-1], reply))
        remember(player, opponent, own, other)
        match.own.append(own)
        match.other.append(other)
        outcome = 2 * own + other
    return match, intended


def make_matches(name, count, longest):
    rng = random.Random(zlib.crc32(name.encode()) + EFFORT)
    count = EFFORT * MATCHES.get(name, count)
    lengths = [longest if i % 2 == 0 else rng.randint(1, longest) for i in range(count)]
    return rng, [make_match(name, rounds, rng) for rounds in lengths]


def we_intend(tourney, matches, runs):
    """For each match, an array of runs by rounds."""
    requests = "\n".join(match.request(runs) for match in matches)
    driver = tourney.build / "tests/plugins/classics/classics_driver"
    lines = subprocess.run(driver, input=requests.encode(), capture_output=True, check=True).stdout
    return [np.frombuffer(line, np.uint8).reshape(runs, -1) - ord("C") for line in lines.split()]


def dbs_is_torn(match, turn):
    """Whether only rounding parts the library's values of C and D, so that either move is right."""
    player, opponent = match.peer(random.Random(0)), axelrod.Player()
    for own, other in zip(match.own[:turn], match.other[:turn], strict=True):
        remember(player, opponent, own, other)
        player.strategy(opponent)
    root = dbs.DeterministicNode(player.history[-1], opponent.history[-1], 0)
    return math.isclose(*dbs.minimax_tree_search(root, player.Pi, 5), rel_tol=1e-12)


@pytest.mark.parametrize("name", classics("false"))
def test_deterministic_play_is_the_same(tourney, name):
    _, played = make_matches(name, count=12, longest=260)
    ours = we_intend(tourney, [match for match, _ in played], 1)
    for (match, theirs), (own,) in zip(played, ours, strict=True):
        for turn in np.flatnonzero(own != theirs):
            assert name == "dbs" and dbs_is_torn(match, turn), f"{turn + 1}: {match.request(1)}"


@pytest.mark.parametrize("name", classics("true"))
def test_random_play_has_the_same_chances(tourney, name):
    runs, peer_runs, bands = 200, 10, 12
    rng, played = make_matches(name, count=6, longest=110)
    matches = [match for match, _ in played]
    gap, variance = np.zeros(bands), np.zeros(bands)
    for match, both in zip(matches, we_intend(tourney, matches, 2 * runs), strict=True):
        theirs = np.array([match.peer_intends(rng) for _ in range(peer_runs)])
        pilot, ours = both[:runs], both[runs:]

        # Round by round, by Fisher's exact test.
        total = 2 * runs + peer_runs
        seen = theirs.sum(axis=0)
        split = (total, both.sum(axis=0, dtype=int) + seen, peer_runs)
        tails = np.minimum(stats.hypergeom.cdf(seen, *split), stats.hypergeom.sf(seen - 1, *split))
        assert tails.min() > 1e-9, f"round {tails.argmin() + 1} of {match.request(1)}"

        # Pooling the rounds of a like chance shows small errors. Runs are independent, rounds not.
        band = np.eye(bands)[np.ceil(pilot.mean(axis=0) * (bands - 2) * 1.0001).astype(int)]
        gap += (ours @ band).mean(axis=0) - (theirs @ band).mean(axis=0)
        variance += (np.vstack((ours, theirs)) @ band).var(axis=0) * (1 / runs + 1 / peer_runs)
    assert np.all(np.abs(gap) <= 5 * np.sqrt(variance) + 2 / peer_runs), (gap, np.sqrt(variance))
