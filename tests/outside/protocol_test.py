"""What a `command:` entrant is told, and what becomes of one that breaks the protocol."""

import re

import pytest

MIRROR = """
while read -r word mine theirs rest; do
  case $word in match) next=C ;; played) next=$theirs ;; move) echo "$next" ;; esac
done
"""
STATES = {
    "actions": ["go on", "stop"],
    "states": {
        "rich": {"matrices": [[3, 0], [5, 1]], "next": [["poor", "poor"], ["poor", "poor"]]},
        "poor": {"matrices": [[0.5, 0], [2, 1]], "next": [["rich", "rich"], ["rich", "rich"]]},
    },
}


def spec_of(tourney, script, *opponents, **keys):
    tourney.spec(script, "mine.sh")
    players = [{"name": "mine", "command": ["sh", "mine.sh"]}, *opponents]
    return {"players": players, "rounds": 10, "repetitions": 3} | keys


@pytest.mark.parametrize("isolate", [False, True])
@pytest.mark.parametrize(
    "keys",
    [{"noise": 0.1, "random_opening": 2}, {"end_probability": 0.2}, {"episodes": 3, "noise": 0.1}],
)
def test_it_plays_as_the_bundled_strategy_does(tourney, keys, isolate):
    spec = spec_of(tourney, MIRROR, "random", "grudger", record={"moves": True}, **keys)
    ours = tourney.run(spec | {"isolate": isolate}, env={"TOURNEY_LANES": "2"})
    spec["players"][0] = {"name": "mine", "strategy": "tit-for-tat"}
    assert ours.rows("moves.csv") == tourney.run(spec).rows("moves.csv")


def test_the_lines_of_a_game_with_states(tourney):
    script = """while read -r line; do
      echo "$line" >> heard.txt; case $line in move*) echo stop ;; esac
    done"""
    opponent = {"name": "other", "command": ["sh", "-c", on_move("echo go_on")]}
    keys = {"game": STATES, "rounds": 2, "repetitions": 1, "pairings": [["mine", "other"]]}
    reveal = ["rounds", "noise", "opponent-payoffs"]
    tourney.run(spec_of(tourney, script, opponent, reveal=reveal, **keys))
    heard = (tourney.folder / "heard.txt").read_text()
    assert re.sub(r"match \d+", "match SEED", heard).splitlines()[:13] == [
        "tourney 1",
        "match SEED",
        "seat 0",
        "actions go_on stop",
        "opponent-actions go_on stop",
        "states rich poor",
        "payoffs 3 0 5 1 0.5 0 2 1",
        "opponent-payoffs 3 5 0 1 0.5 2 0 1",
        "rounds 2",
        "noise 0",
        "move 0 rich",
        "played stop go_on 5",
        "move 1 poor",
    ]


def on_move(action):
    return f"while read -r word n rest; do if [ $word = move ]; then {action}; fi; done"


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (on_move("[ $n = 3 ] && echo banana || echo C"), "answered 'move 3' with 'banana'"),
        (on_move("printf 'C\\nthinking\\n'"), "after its answer to 'move 0' it sent 'thinking'"),
        (
            on_move("[ $n = 2 ] && exit 4; echo D"),
            "ended with status 4 before it answered 'move 2'; the last line that it sent was 'D'",
        ),
        (
            "kill -SEGV $$",
            "crashed (Segmentation fault) before it answered 'move 0'; it has sent no",
        ),
        (on_move("printf C"), "it sent 'C' and no newline. The usual cause is a missing flush"),
        ("sed -n 's/^move.*/C/p'", "it has sent no line. The usual cause is a missing flush"),
        (
            on_move("[ $n = 1 ] && sleep 60; echo C"),
            "did not answer 'move 1' within 0.3 s (budget.seconds); the last line that it sent was",
        ),
        ("tr '\\0' x < /dev/zero", "answered 'move 0' with 'xxxx"),
    ],
)
def test_a_fault_disqualifies_it_with_its_line(tourney, script, cause):
    spec = spec_of(tourney, script, "cooperator", "defector", budget={"seconds": 0.3})
    results = tourney.run(spec, "--jobs", 1, status=3)
    assert "mine is disqualified" in results.stderr
    assert cause in results.stderr
    assert [row["player"] for row in results.rows("leaderboard.csv")] == ["defector", "cooperator"]


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ({"name": "a", "command": "sh mine.sh"}, "Give each word of the command as an item"),
        ({"name": "a", "command": ["./spec.yaml"]}, "chmod +x"),
        ({"name": "a", "command": []}, "the list is empty"),
        ({"command": ["sh"]}, "name"),
        ({"name": "a", "comand": ["sh"]}, "did you mean 'command'?"),
        ({"name": "a", "command": ["sh"], "params": {"p": 1}}, "as words of its `command`"),
        ({"name": "a", "command": ["sh"], "data": ["absent.txt"]}, "absent.txt: cannot read"),
    ],
)
def test_a_bad_entry_is_a_spec_error(tourney, entry, cause):
    assert cause in tourney("check", tourney.spec({"players": [entry]}), status=2).stderr


def test_a_command_can_be_swept(tourney):
    commands = [["sh", "mine.sh", move] for move in "CD"]
    spec = spec_of(tourney, on_move("echo $1"), "cooperator", pairings=[["mine", "cooperator"]])
    results = tourney.run(spec | {"sweep": {"players.mine.command": commands}})
    rows = [row for row in results.rows("pairings.csv") if row["player"] == "mine"]
    assert [float(row["avg_payoff"]) for row in rows] == [3, 5]


def test_shards_merge_without_the_program_and_not_after_it_has_changed(tourney):
    spec = spec_of(tourney, MIRROR, "random", "defector")
    whole = tourney.run(spec)
    shards = [tourney.run(spec, "--shard", f"{i}/2").folder for i in range(2)]
    tourney.spec(MIRROR + "# another\n", "mine.sh")
    changed = tourney.run(spec, "--shard", "1/2").folder
    assert "plugin builds" in tourney("merge", shards[0], changed, "--out", "no", status=2).stderr
    (tourney.folder / "mine.sh").unlink()
    tourney("merge", *shards, "--out", "merged")
    assert (tourney.folder / "merged/pairings.csv").read_bytes() == whole.csv_bytes()[
        "pairings.csv"
    ]
