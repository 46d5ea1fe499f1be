"""`tourney play`, from a script and on a terminal."""

import os
import pty
import re
import shlex
import signal
import subprocess

import pytest
from state_games import ALTERNATING, SLUMPS


@pytest.fixture
def play(tourney):
    def run(typed, *arguments, status=0):
        process = subprocess.run(
            [tourney.program, "play", *map(str, arguments)],
            cwd=tourney.folder,
            input=typed,
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )
        assert process.returncode == status, process.stderr
        return process.stdout + process.stderr

    return run


def total(shown, player):
    return float(re.search(rf"(?m)^  {player} +(\S+) +\S+$", shown)[1])


def test_the_score_runs_and_the_match_ends(play):
    shown = play("C\nd\ndefect c\nC C C\n", "tit-for-tat", "--set", "rounds=5")
    assert re.findall(r"score: (.*)", shown) == ["3 to 3", "8 to 3", "9 to 4", "9 to 9", "12 to 12"]
    assert "The match is over after 5 rounds" in shown
    assert total(shown, "you") == total(shown, "tit-for-tat") == 12


@pytest.mark.parametrize("ending", ["", "quit\nC\n", "q"])
def test_bad_keys_cost_no_round_and_the_input_may_end(play, ending):
    shown = play("x\n\n\x1b[A\n?\nD\n" + ending, "cooperator")
    assert shown.count("is not a move") == 2 and "\x1b" not in shown
    assert shown.count("3, 3") == 2
    assert "Stopped after 1 round." in shown and total(shown, "you") == 5


def test_a_hidden_opponent_is_drawn_and_named_only_at_the_end(play):
    met = set()
    for seed in range(8):
        shown = play("C", "cooperator", "defector", "--hidden", "--set", f"seed={seed}")
        during, name = re.fullmatch(r"(?s)(.*)Your opponent was (\w+)\..*", shown).groups()
        assert name not in during
        assert total(shown, "you") == {"cooperator": 3, "defector": 0}[name]
        met.add(name)
    assert len(met) == 2


@pytest.mark.parametrize("game", ["chicken", "rock-paper-scissors"])
def test_a_tag_leaves_out_those_who_cannot_play(play, game):
    assert "Your opponent was" in play("", "--hidden", "--set", f"game={game}")


def test_the_seed_that_it_prints_repeats_the_match(play):
    first = play("C " * 20, "--hidden", "--set", "noise=0.2")
    seed = re.search(r"seed=\d+", first)[0]
    assert play("C " * 20, "--hidden", "--set", "noise=0.2", "--set", seed) == first


def test_a_spec_gives_the_game_and_the_seat_matters(tourney, play):
    game = {"actions": ["left", "lift"], "matrices": [[[1, 2], [3, 4]], [[5, 6], [7, 8]]]}
    players = [{"strategy": "cooperator", "name": "first"}, "defector"]
    spec = tourney.spec({"game": game, "players": players, "rounds": 1})
    shown = play("l\nli\n", "first", "--spec", spec, "--player", 2)
    assert "could mean several moves" in shown
    assert (total(shown, "first"), total(shown, "you")) == (2, 6)


def test_it_asks_only_on_the_users_turn(tourney, play):
    spec = tourney.spec({"game": ALTERNATING, "players": ["defector"], "rounds": 6})
    shown = play("C " * 6, "--spec", spec, "--player", 2)
    assert shown.count("your move") == 4 and "over after 6 rounds" in shown


def test_signals_hide_the_opponents_moves(tourney, play):
    spec = tourney.spec({"game": SLUMPS, "players": ["defector"], "rounds": 3})
    shown = play("C C C", "--spec", spec)
    assert shown.count("signal: ") == 3 and "defector: " not in shown


def test_openings_and_episodes_are_played_through(play):
    rules = ["--set", "random_opening=2", "--set", "episodes=2", "--set", "rounds=3"]
    shown = play("D " * 6, "defector", *rules)
    assert shown.count("Random opening") == 4 and "Round 3 of 3 in episode 2" in shown
    assert total(shown, "you") == 6


def test_an_opponent_keeps_its_shown_moves_when_its_guard_starts_again(tourney, play):
    (tourney.folder / "late.py").write_text(
        "import os\nfrom tourney import Strategy\nLOG = [0] * 5000\n"
        "class Late(Strategy):\n"
        "    def act(self, history):\n"
        "        LOG[0] += len(history) == 30\n"
        "        return history[-30].own if len(history) >= 30 else os.urandom(1)[0] % 2\n"
    )
    shown = play("C " * 60, "late", "--set", "plugins=[late.py]", "--set", "rounds=60")
    moves = re.findall(r"late: (\w)", shown)
    assert len(moves) == 60 and moves[:30] == moves[30:]


def test_a_faulty_opponent_ends_the_match(tourney, play):
    (tourney.folder / "bad.py").write_text(
        "from tourney import Strategy\n"
        "class Bad(Strategy):\n    async def act(self, turn): return 1 // (1 - turn)\n"
    )
    shown = play("C C C", "bad.py", "--set", "slow.retries=0", status=3)
    assert "faulted in round 2" in shown and "ZeroDivisionError" in shown


def test_each_seat_gets_the_opponent_named_for_it(play):
    shown = play("C", "defector", "cooperator", "defector", "--set", "game=public-goods")
    assert re.findall(r"Player (\d) was (\w+)", shown) == [
        ("2", "defector"),
        ("3", "cooperator"),
        ("4", "defector"),
    ]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "name an opponent"),
        (["tit-for-tot"], "did you mean 'tit-for-tat'"),
        (["defector", "grudger"], "--hidden"),
        (["spec.yaml"], "--spec"),
        (["defector", "--player", "3"], "--player"),
    ],
)
def test_mistakes_are_named(play, arguments, words):
    assert words in play("", *arguments, status=2)


def test_ctrl_c_on_a_terminal_still_shows_the_score(tourney):
    ours, theirs = pty.openpty()
    command = [tourney.program, "play", "grudger", "--hidden"]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs) as process:

        def read_until(text):
            shown = ""
            while text not in shown:
                shown += os.read(ours, 4096).decode()
            return shown

        os.close(theirs)
        read_until("Round 1 of 20")
        os.write(ours, b"d\n")
        assert read_until("Round 2 of 20").startswith(("d\r\n  you: D", ", your move"))
        process.send_signal(signal.SIGINT)
        assert "Stopped after 1 round" in read_until("Your opponent was grudger")
    os.close(ours)
    assert process.returncode == 130


def test_the_manuals_examples_work(tourney, play):
    blocks = tourney.examples("docs/reference/play.md")
    for line in (line for kind, text in blocks if kind == "sh" for line in text.splitlines()):
        play("", *shlex.split(line.partition("tourney play")[2], comments=True))
    (session,) = (text for kind, text in blocks if kind == "text")
    assert session in play("C D C", "tit-for-tat")
