"""Games with states, turns, shocks and signals, as a spec writes them."""

import pytest
from state_games import RICH_AND_POOR, SLUMPS

PLAYERS = ["tit-for-tat", "random"]
TWO_STATES = """\
players: [tit-for-tat, random]
game:
  actions: [C, D]
  start: rich
  states:
    rich:
      payoffs: [[[1, 1], [-1, 2]], [[2, -1], [0, 0]]]
      next: [[rich, poor], [poor, poor]]
    poor:
      payoffs: [[[0.2, 0.2], [-1, 1.2]], [[1.2, -1], [0, 0]]]
      next: [[{rich: 0.5, poor: 0.5}, poor], [poor, poor]]
"""


def refusal(tourney, spec):
    message = tourney("run", tourney.spec(spec), "--out", "out", status=2).stderr
    assert not (tourney.folder / "out").exists()
    return message


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("poor: 0.5}", "poor: 0.4}", 11, "add up to 0.9, not to 1"),
        ("{rich: 0.5, poor: 0.5}", "{rich: 0.333, poor: 0.666}", 11, "such as 1/3"),
        ("{rich: 0.5, poor: 0.5}", "{rich: 1.5, poor: -0.5}", 11, "1.5"),
        ("{rich: 0.5, poor: 0.5}", "{}", 11, "add up to 0,"),
        ("{rich: 0.5", "{rcih: 0.5", 11, "'rcih' is unknown; did you mean 'rich'?"),
        ("[[rich, poor]", "[[rich, pool]", 8, "'pool' is unknown"),
        ("start: rich", "start: wealthy", 4, "'wealthy' is unknown"),
        ("[[rich, poor], [poor, poor]]", "rich", 9, "'poor' is unreachable"),
        ("[[rich, poor], [poor, poor]]", "{rich: 1, poor: 0}", 9, "'poor' is unreachable"),
        ("[[rich, poor], [poor, poor]]", "[[rich, poor], [poor]]", 8, "ragged"),
        ("[[rich, poor], [poor, poor]]", "[[[rich], poor], [poor, poor]]", 8, "a single value"),
        ("      next: [[rich, poor], [poor, poor]]\n", "", 7, "'next' is missing"),
        ("[[1.2, -1], [0, 0]]]", "[[1.2, -1], [0]]]", 10, "ragged"),
        ("next: [[rich", "nxet: [[rich", 8, "did you mean 'next'?"),
        ("next: [[rich", "movers: [2]\n      next: [[rich", 8, "movers"),
        ("next:", "movers: [0]\n      next:", 6, "seat 1 is among the `movers` of no state"),
        ("next: [[rich", "signals: calm\n      next: [[rich", 10, "has no `signals`"),
        ("start: rich", "shocks: {rich: 0.5, low: 0.5}", 6, "also names a shock"),
        ("start: rich", "shocks: {high: 0.5, low: 0.6}", 4, "add up to 1.1"),
    ],
)
def test_a_mistake_gets_its_line_and_cause(tourney, old, new, line, cause):
    assert old in TWO_STATES
    message = refusal(tourney, TWO_STATES.replace(old, new))
    assert f"spec.yaml:{line}:" in message and cause in message


def ring(states, actions):
    names = [f"a{i}" for i in range(actions)]
    each = {f"s{i}": {"next": f"s{(i + 1) % states}"} for i in range(states)}
    return {"actions": names, "matrices": [[0] * actions] * actions, "states": each}


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"game": ring(256, 2)}, "256 states, and the limit is 255"),
        ({"game": ring(200, 10)}, "200 x 1 x 100 = 20,000, and the limit is 16,384"),
        ({"game": SLUMPS | {"matrices": {"usual": [[3, 0], [5, 1]]}}}, "'slump' is missing"),
        ({"game": SLUMPS, "perception_noise": 0.1}, "cannot mistake a move"),
        ({"game": SLUMPS, "players.random.perception_noise": 0.1}, "cannot mistake a move"),
        ({"game": SLUMPS, "reveal": ["opponent-payoffs"]}, "cannot be shown"),
        ({"game": SLUMPS | {"signals": [["a", "b"], ["b", "c"]]}}, "tit-for-tat' cannot play"),
        ({"game": SLUMPS | {"signals": [["a", "b"], ["b", "a"]]}}, "tit-for-tat cannot play"),
        ({"perception_noise": 1.5}, "perception_noise"),
    ],
)
def test_what_is_too_large_or_has_no_meaning_is_refused(tourney, more, cause):
    assert cause in refusal(tourney, {"players": PLAYERS} | more)


def test_the_largest_number_of_states_plays(tourney):
    results = tourney.run({"game": ring(255, 8), "players": ["defector"], "rounds": 510})
    shares = [float(row["share"]) for row in results.rows("states.csv")]
    assert shares == pytest.approx([1 / 255] * 255)


@pytest.mark.parametrize(
    "more",
    [
        {"states": {"only": {"next": [["only", {"only": 1}], ["only", "only"]]}}},
        {"states": {"only": {}}},
        {"shocks": {"never": 0, "always": 1}},
    ],
)
def test_one_state_and_one_shock_give_the_bytes_of_the_plain_game(tourney, more):
    game = {"actions": ["C", "D"], "matrices": [[3, 0], [5, "1/3"]]}
    spec = {
        "players": [*PLAYERS, "q-learner"],
        "rounds": 50,
        "noise": 0.05,
        "record": {"moves": True, "curves": True},
    }
    plain = tourney.run(spec | {"game": game}).csv_bytes()
    assert tourney.run(spec | {"game": game | more}).csv_bytes() == plain


def test_tables_follow_the_actions_as_they_were_typed(tourney):
    turned = {
        "actions": ["D", "C"],
        "states": {
            name: {key: [row[::-1] for row in table[::-1]] for key, table in state.items()}
            for name, state in RICH_AND_POOR["states"].items()
        },
    }
    one, other = (tourney.run({"game": g, "players": PLAYERS}) for g in (RICH_AND_POOR, turned))
    assert one.csv_bytes() == other.csv_bytes()


@pytest.mark.parametrize(
    ("change", "kind"),
    [
        ({}, "symmetric"),
        ({"next": [["rich", "rich"], ["poor", "poor"]]}, "asymmetric"),
        ({"movers": [1]}, "asymmetric"),
        ({"matrices": [[[1, 0], [2, 0]], [[1, 2], [0, 1]]]}, "asymmetric"),
    ],
)
def test_any_state_can_make_a_game_asymmetric(tourney, change, kind):
    states = RICH_AND_POOR["states"]
    game = RICH_AND_POOR | {"states": states | {"poor": states["poor"] | change}}
    spec = {"game": game, "players": PLAYERS}
    assert f"The game is {kind}." in tourney("check", tourney.spec(spec)).stdout
    assert ("seat" in tourney.run(spec).rows("pairings.csv")[0]) == (kind == "asymmetric")


def test_a_chance_can_be_swept(tourney):
    chances = [{"rich": 1}, {"rich": 0.25, "poor": 0.75}]
    spec = {
        "game": RICH_AND_POOR | {"start": "poor"},
        "players": ["cooperator"],
        "rounds": 2,
        "repetitions": 4000,
        "sweep": {"game.states.poor.next.0.0": chances},
    }
    spec["game"]["states"] = RICH_AND_POOR["states"] | {
        "rich": RICH_AND_POOR["states"]["rich"] | {"next": "poor"}
    }
    rows = [row for row in tourney.run(spec).rows("states.csv") if row["state"] == "rich"]
    assert [float(row["final_share"]) for row in rows] == pytest.approx([1, 0.25], abs=0.03)


def test_the_examples_of_the_manual_play(tourney):
    examples = [
        text
        for language, text in tourney.examples("docs/reference/states.md")
        if language == "yaml"
    ]
    assert len(examples) == 4
    for example in examples:
        results = tourney.run(example, "--set", "rounds=20", "--set", "repetitions=2")
        assert len(results.rows("leaderboard.csv")) == 3
