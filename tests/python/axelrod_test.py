"""Axelrod-Python's players, against the real package."""

import csv
import json
import re
import subprocess
import sys

import pytest

# Prints what the library itself says and does, in one process since importing it is slow.
ORACLE = """
import inspect, json, runpy
inspect.getsource = lambda code: ""  # The library reads its source only to classify players.
import axelrod as axl
Judge = runpy.run_path("theirs.py")["Judge"]
C, D = axl.Action.C, axl.Action.D

def play(player, script, **terms):
    opponent = axl.MockPlayer(axl.action.str_to_actions(script))
    match = axl.Match((player, opponent), turns=len(script), seed=0, **terms)
    return "".join(str(own) for own, _ in match.play())

script = "CDDCCDCDDDCCCDCDCCDDDDCDCCCCDD"
players = {
    "grumpy": axl.Grumpy("Grumpy", 1, -1),
    "majority": axl.GoByMajority(3, False),
    "machine": axl.FSMPlayer(((0, C, 1, D), (0, D, 0, C), (1, C, 0, C), (1, D, 1, D)), 0, D),
    "team": axl.MetaMajority([axl.Grudger, axl.Alternator, axl.TitForTat]),
    "handshake": axl.Handshake([D]),
    "cycler": axl.Cycler("CDD"),
    "darwin": axl.Darwin(),
    "judge": Judge(3),
}
print(json.dumps({
    "all": [kind.__name__ for kind in axl.strategies],
    "script": script,
    "moves": {name: play(p, script, game=axl.Game(4, 0, 7, 2)) for name, p in players.items()},
}))
"""
THEIRS = """
    import axelrod as axl
    from axelrod import TitForTat
    from axelrod.strategy_transformers import FlipTransformer

    C, D = axl.Action.C, axl.Action.D

    class Judge(axl.Player):
        def __init__(self, modulus=2):
            super().__init__()
            self.modulus = modulus

        def strategy(self, opponent):
            R, P, S, T = self.match_attributes["game"].RPST()
            evidence = (
                opponent.state_distribution[C, D] + 2 * self.state_distribution[C, D] + T
                + opponent.defections + 2 * self.cooperations + opponent.history[-2:].count(D)
                + opponent.history.coplays.count(C) + self.match_attributes["length"]
            )
            return D if evidence % self.modulus else C

    class Spy(axl.Player):
        def strategy(self, opponent):
            told = self.match_attributes
            print("spied", type(opponent).__name__, opponent.name, told["length"], told["noise"])
            return C

    class Unflagged(axl.Player):
        classifier = {"stochastic": False}

        def strategy(self, opponent):
            return self._random.random_choice(0.5)

    class SelfSeeded(axl.Player):
        def set_seed(self, seed):
            self.generator = axl.RandomGenerator(seed)

        def strategy(self, opponent):
            return self.generator.random_choice(0.5)

    class Broken(axl.Player):
        def strategy(self, opponent):
            return "C"

    Contrary = FlipTransformer()(TitForTat)
"""


def script(moves, name="script"):
    return {"strategy": "script", "name": name, "params": {"moves": moves}}


def moves_of(results):
    """Each side's moves in every repetition, by its name and its opponent's."""
    moves = {}
    for row in results.rows("moves.csv"):
        sides = (row["player"], row["opponent"])
        moves.setdefault(sides, set()).add(row["moves"])
        moves.setdefault(sides[::-1], set()).add(row["opponent_moves"])
    return moves


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("oracle")
    (folder / "theirs.py").write_text(re.sub(r"(?m)^    ", "", THEIRS))
    answer = subprocess.run(
        [sys.executable, "-c", ORACLE], cwd=folder, capture_output=True, check=True
    )
    return json.loads(answer.stdout)


def test_the_whole_catalogue_plays(tourney, library):
    players = [f"axelrod:{name}" for name in library["all"]]
    assert len(players) >= 240
    spec = {
        "players": [*players, "random"],
        "pairings": {"rows": players, "columns": ["random"]},
        "rounds": 12,
        "repetitions": 1,
        "noise": 0.1,
        "random_opening": 2,
    }
    assert len(tourney.run(spec, "--jobs", 1).rows("pairings.csv")) == 2 * len(players)


def test_deterministic_players_match_the_traces(tourney):
    with open(tourney.source / "tests/reference/axelrod/traces.csv", newline="") as file:
        traces = list(csv.DictReader(file))
    scripts = {moves: f"s{n}" for n, moves in enumerate({t["opponent_script"] for t in traces})}
    ids = sorted({trace["id"] for trace in traces})
    spec = {
        "players": [{"strategy": f"axelrod:{id}", "name": id} for id in ids]
        + [script(moves, name) for moves, name in scripts.items()],
        "pairings": {"rows": ids, "columns": list(scripts.values())},
        "rounds": 200,
        "repetitions": 1,
        "reveal": ["rounds"],
        "record": {"moves": True},
    }
    moves = moves_of(tourney.run(spec, "--jobs", 1))
    assert len(traces) == 1216
    for trace in traces:
        assert moves[trace["id"], scripts[trace["opponent_script"]]] == {trace["own_moves"]}, trace


def test_parameters_and_users_own_players_play_as_in_the_library(tourney, write, library):
    write("theirs.py", THEIRS)
    table = [[0, "C", 1, "D"], [0, "D", 0, "C"], [1, "C", 0, "C"], [1, "D", 1, "D"]]
    entries = {
        "grumpy": (
            "axelrod:Grumpy",
            {"starting_state": "Grumpy", "grumpy_threshold": 1, "nice_threshold": -1},
        ),
        "majority": ("axelrod:GoByMajority", {"memory_depth": 3, "soft": False}),
        "machine": (
            "axelrod:FSMPlayer",
            {"transitions": table, "initial_state": 0, "initial_action": "D"},
        ),
        "team": ("axelrod:MetaMajority", {"team": ["Grudger", "Alternator", "TitForTat"]}),
        "handshake": ("axelrod:Handshake", {"initial_plays": ["D"]}),
        "cycler": ("axelrod:cycler", {"cycle": "CDD"}),
        "darwin": ("axelrod:Darwin", {}),
        "judge": ("judge", {"modulus": 3}),
    }
    players = [{"name": name, "strategy": id, "params": p} for name, (id, p) in entries.items()]
    spec = {
        "plugins": ["theirs.py"],
        "players": [*players, "contrary", script(library["script"])],
        "pairings": {"rows": [*entries, "contrary"], "columns": ["script"]},
        "game": {"R": 4, "S": 0, "T": 7, "P": 2},
        "rounds": len(library["script"]),
        "repetitions": 3,
        "reveal": ["rounds"],
        "record": {"moves": True},
    }
    moves = moves_of(tourney.run(spec, "--jobs", 1, "--no-skip"))
    assert {name: moves[name, "script"] for name in entries} == {
        name: {played} for name, played in library["moves"].items()
    }
    flipped = library["script"][:-1].translate(str.maketrans("CD", "DC"))
    assert moves["contrary", "script"] == {"D" + flipped}


def test_chance_secrecy_and_faults(tourney, write):
    write("theirs.py", THEIRS)
    coins = ["unflagged", "self-seeded", "axelrod:Random"]
    others = ["spy", "broken", "axelrod:EvolvedHMM5", "axelrod:Calculator", "axelrod:ALLCorALLD"]
    spec = {
        "plugins": ["theirs.py"],
        "players": [*coins, *others, "cooperator"],
        "pairings": {"rows": coins + others, "columns": ["cooperator"]},
        "rounds": 9,
    }
    results = tourney.run(spec, "--jobs", 1, status=3)
    for name in coins:
        row = results.pairing(name, "cooperator")
        assert float(row["avg_payoff"]) == pytest.approx(4, abs=4.5 / 30)
        assert float(row["avg_payoff_se"]) == pytest.approx(1 / 30, rel=0.3)
    spied = {line for line in results.stderr.splitlines() if line.startswith("spied")}
    assert spied == {"spied Player Player inf 0"}
    (fault,) = results.manifest()["disqualified"]
    assert fault["entrant"] == "broken" and "returned 'C'" in fault["cause"]

    spec["pairings"]["rows"].remove("broken")
    spec["players"].remove("broken")
    again = tourney.run(spec, "--jobs", 1, env={"TOURNEY_LANES": "7"})
    assert again.csv_bytes() == results.csv_bytes()


def test_state_in_the_module_of_an_unchanged_player_starts_afresh(tourney, write):
    write(
        "tiring.py",
        """
        import axelrod as axl

        asked = []

        class Tiring(axl.Player):
            answered = {}

            def strategy(self, opponent):
                asked.append(None)
                self.answered[len(self.answered)] = True
                return axl.Action.D if len(asked) + len(self.answered) > 6 else axl.Action.C
        """,
    )
    spec = {"plugins": ["tiring.py"], "players": ["tiring", "random"], "rounds": 5}
    moves = moves_of(tourney.run(spec | {"record": {"moves": True}}, "--jobs", 1))
    assert moves["tiring", "tiring"] == moves["tiring", "random"] == {"CCCDD"}


def test_a_mistyped_player_gets_the_nearest_name(tourney):
    said = tourney.run({"players": ["axelrod:EvolvedAN"]}, status=2).stderr
    assert "did you mean 'axelrod:EvolvedANN'" in said
