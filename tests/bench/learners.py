"""Other learners than Q-learning and CJAL, suites of games, and episodes, against plain loops."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from timing import INSTRUCTION_SETS, Estimate, Row, Spec, Tourney, agree

NOISE = 0.02
# Each seat's payoffs, with a row for its own action.
Table = list[list[float]]
Game = tuple[Table, Table]
DILEMMA: Table = [[3, 0], [5, 1]]
UNIT_DILEMMA: Table = [[0.6, 0], [1, 0.2]]


def random_game(actions: int, seed: int) -> Game:
    """Each seat's payoffs run from 0 to 1, so no learner and no suite rescales them."""
    draws = random.Random(seed)

    def table() -> Table:
        cells = [0, 1, *(round(draws.random(), 6) for _ in range(actions**2 - 2))]
        draws.shuffle(cells)
        return [cells[row * actions : (row + 1) * actions] for row in range(actions)]

    return table(), table()


def written(game: Game) -> Spec:
    first, second = game
    actions = [f"a{action}" for action in range(len(first))]
    return {"actions": actions, "matrices": [first, list(zip(*second, strict=True))]}


@dataclass
class Work:
    """The payoff that both sides estimate is that of the entrant `first`."""

    name: str
    loop: str
    games: list[Game]
    spec: Spec

    def ours(self, tourney: Tourney, **how: Any) -> tuple[float, Estimate]:
        rules = {"noise": NOISE, "pairings": [["first", "second"]]}
        seconds = tourney.run(self.spec | rules, **how).seconds
        return seconds, tourney.payoff(lambda player, _: player == "first")

    def plain(self, tourney: Tourney, runs: int) -> tuple[float, Estimate]:
        rows = (row for game in self.games for table in game for row in table)
        (tourney.scratch / "games.txt").write_text("\n".join(" ".join(map(str, r)) for r in rows))
        sizes = [self.spec.get(key, 1) for key in ("episodes", "rounds", "repetitions")]
        words = [self.loop, "games.txt", len(self.games[0][0]), *sizes, NOISE]
        seconds, (mean, error) = tourney.loop("plain_learners", *words, runs=runs)
        return seconds, (mean, error)


def entrants(first: str, second: str) -> Spec:
    return {
        "players": [{"strategy": first, "name": "first"}, {"strategy": second, "name": "second"}]
    }


def self_play(learner: str, actions: int, rounds: int, repetitions: int) -> Work:
    game = random_game(actions, seed=1)
    name = f"{learner}, {actions} actions, {repetitions:,} x {rounds:,} rounds"
    sizes = {"game": written(game), "rounds": rounds, "repetitions": repetitions}
    return Work(name, learner, [game], entrants(learner, learner) | sizes)


def suite(count: int, actions: int, rounds: int, repetitions: int) -> Work:
    """A suite plays both orders of seats, so the loop gets each game twice."""
    games = [random_game(actions, seed) for seed in range(count)]
    name = f"A suite of {count} games, {actions} actions, {repetitions:,} x {rounds:,} rounds"
    sizes = {"suite": list(map(written, games)), "rounds": rounds, "repetitions": repetitions}
    both_orders = games + [(second, first) for first, second in games]
    return Work(name, "suite", both_orders, entrants("regret-matching", "roth-erev") | sizes)


def episodes(learner: str, count: int, rounds: int, repetitions: int) -> Work:
    """The Q-learner's default temperature suits the usual payoffs."""
    table = DILEMMA if learner == "q-learner" else UNIT_DILEMMA
    rotation = {"name": "second", "in_turn": ["tit-for-tat", "grudger"]}
    spec = {
        "game": {"actions": ["C", "D"], "matrices": table},
        "players": [{"strategy": learner, "name": "first"}, rotation],
        "episodes": count,
        "rounds": rounds,
        "repetitions": repetitions,
    }
    name = f"Episodes of {learner}, {repetitions:,} x {count:,} x {rounds} rounds"
    return Work(name, f"episodes-of-{learner}", [(table, table)], spec)


def works() -> Iterator[Work]:
    for learner in ("fictitious-play", "regret-matching", "ewa", "minimax-q"):
        yield self_play(learner, 2, 3000, 1000)
        yield self_play(learner, 2 if learner == "minimax-q" else 5, 20_000, 600)
    yield suite(60, 2, 1000, 20)
    yield suite(250, 5, 600, 30)
    for learner in ("roth-erev", "q-learner"):
        yield episodes(learner, 300, 20, 500)
        yield episodes(learner, 2000, 50, 200)


def forecaster_rows(tourney: Tourney) -> Iterator[Row]:
    """A plain loop would be a copy of the plugin, so the baseline is one match at a time."""
    for repetitions in (10, 60):
        spec = entrants("forecaster", "regret-matching") | {
            "game": "rock-paper-scissors",
            "self_play": "off",
            "rounds": 1000,
            "repetitions": repetitions,
        }
        work = f"forecaster, 3 actions, {repetitions} x 1,000 rounds"
        alone = tourney.run(spec, runs=2, env={"TOURNEY_LANES": "1"}).seconds
        expected = list(tourney.rows("pairings.csv"))
        for note, env in INSTRUCTION_SETS.items():
            seconds = tourney.run(spec, runs=2, env=env).seconds
            if list(tourney.rows("pairings.csv")) != expected:
                raise AssertionError(f"{work}: the results depend on the lanes")
            yield work, "one match at a time" + note, seconds, alone


def rows(program: Path, scratch: Path) -> Iterator[Row]:
    tourney = Tourney(program, scratch)
    for work in works():
        plain_seconds, expected = work.plain(tourney, runs=2)
        for note, env in INSTRUCTION_SETS.items():
            seconds, found = work.ours(tourney, runs=2, env=env)
            agree(work.name, found, expected)
            yield work.name, "plain loop" + note, seconds, plain_seconds
    yield from forecaster_rows(tourney)
