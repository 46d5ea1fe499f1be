"""What the Q-learner learns in the program, against values that are worked out apart from it."""

import numpy as np
import pytest

DISCOUNT = 0.5
# It explores for ever, so that every value is learned.
EXPLORER = {"memory": 0, "discount": DISCOUNT, "exploration": "epsilon-greedy", "epsilon": 1}


def learned(tourney, game, opponent, **params):
    """The mean Q-values of the first seat at the end of its matches."""
    spec = {
        "game": game,
        "players": [{"strategy": "q-learner", "params": EXPLORER | params}, opponent],
        "pairings": [["q-learner", opponent]],
        "rounds": 6000,
        "repetitions": 64,
        "record": {"probes": True, "points": 2},
    }
    return {row["probe"]: float(row["value"]) for row in tourney.run(spec).rows("probes.csv")}


def optimal_values(rewards, chances):
    """Value iteration. The arrays are [state][action] and [state][action][next state]."""
    values = np.zeros(np.shape(rewards))
    for _ in range(100):
        values = np.array(rewards) + DISCOUNT * np.array(chances) @ values.max(axis=1)
    return values


def table(values, rows):
    return np.array([[values[f"Q[{row}][{action}]"] for action in "CD"] for row in rows])


def test_it_learns_the_values_of_states_with_random_transitions(tourney):
    maybe = {"rich": 0.25, "poor": 0.75}
    states = {
        "rich": {"matrices": [[4, 0], [5, 1]], "next": [["rich", "poor"], ["poor", "poor"]]},
        "poor": {"matrices": [[0, -1], [1, 0]], "next": [[maybe, "poor"], ["poor", "poor"]]},
    }
    values = learned(tourney, {"actions": ["C", "D"], "states": states}, "cooperator", alpha=0.02)
    expected = optimal_values([[4, 5], [0, 1]], [[[1, 0], [0, 1]], [[0.25, 0.75], [0, 1]]])
    assert table(values, ["rich", "poor"]) == pytest.approx(expected, abs=0.06)


def test_with_turns_a_move_is_judged_by_two_rounds(tourney):
    """Tit For Tat answers in the second round, while the learner's move stands."""
    payoffs = np.array([[3, 0], [5, 1]])
    states = {
        "mine": {"movers": [0], "next": [["yours"] * 2] * 2},
        "yours": {"movers": [1], "next": [["mine"] * 2] * 2},
    }
    game = {"actions": ["C", "D"], "matrices": payoffs.tolist(), "states": states}
    values = learned(tourney, game, "tit-for-tat", memory=1, state="others", alpha=0.5)
    two_rounds = payoffs.T + DISCOUNT * payoffs.diagonal()
    expected = np.zeros((2, 2))
    for _ in range(100):
        expected = two_rounds + DISCOUNT**2 * expected.max(axis=1)
    assert table(values, ["C in mine", "D in mine"]) == pytest.approx(expected, abs=1e-9)


BLURRED = {
    "actions": ["C", "D"],
    "shocks": {"calm": 0.75, "storm": 0.25},
    "matrices": {"calm": [[4, 0], [6, 2]], "storm": [[0, 0], [10, 2]]},
    "signals": [["quiet", "loud"], ["loud", "loud"]],
}


def test_it_learns_from_a_signal_and_a_reward_that_the_signal_does_not_tell(tourney):
    values = learned(tourney, BLURRED, "cooperator", memory=1, state="others", alpha=0.01)
    expected = optimal_values([[3, 7]] * 2, [np.eye(2)] * 2)
    assert table(values, ["quiet", "loud"]) == pytest.approx(expected, abs=0.15)


def test_an_informed_start_is_the_mean_over_hidden_moves_and_shocks(tourney):
    values = learned(tourney, BLURRED, "cooperator", alpha=0, informed_start=True)
    assert table(values, ["now"])[0] * (1 - DISCOUNT) == pytest.approx([1.5, 4.5])


def test_it_can_learn_the_value_of_an_action_that_it_never_plays(tourney):
    settings = {"epsilon": 0, "informed_start": True, "initial_q": -9, "memory": 1, "update": "all"}
    values = learned(tourney, "prisoners-dilemma", "defector", **settings)
    # It only ever plays D. C would lead to CD, whose best value is still the first, -9 + 3 / 0.5.
    assert table(values, ["DD"])[0] == pytest.approx([DISCOUNT * -3, 1 / (1 - DISCOUNT)])


@pytest.mark.parametrize(
    ("game", "params", "cause"),
    [
        ("two-donations", {"update": "all"}, "one state and no signals"),
        (BLURRED, {"update": "all"}, "one state and no signals"),
        ("chicken", {"beta": 0.1, "epsilon_decay": 0.9}, "one way to decay"),
        ("chicken", {"beta": 0.1, "exploration": "epsilon-greedy"}, "epsilon: 1"),
    ],
)
def test_what_has_no_meaning_is_refused(tourney, game, params, cause):
    spec = {"game": game, "players": [{"strategy": "q-learner", "params": params}]}
    assert cause in tourney.run(spec, status=2).stderr


def test_a_later_parameter_is_in_the_resolved_spec_only_if_it_is_given(tourney):
    spec = {"players": [{"strategy": "q-learner", "params": {"beta": 0.1}}], "rounds": 5}
    (player,) = tourney.run(spec).manifest()["spec"]["players"]
    assert {"beta", "update", "alpha"} & set(player["params"]) == {"beta", "alpha"}


@pytest.mark.parametrize("game", ["bertrand", "alternating-bertrand", "cournot-shocks"])
def test_results_do_not_depend_on_lanes_instruction_sets_or_skipping(tourney, game):
    baseline = tourney.source / "tournaments/collusion/baseline.yaml"
    small = ["game=" + game, "repetitions=19", "until_stable=300", "players.firm.beta=1e-3"]
    flags = [f"--set={setting}" for setting in [*small, "policies.exact=false"]]

    def files(*more, **env):
        results = tourney.run(baseline, *flags, *more, env=env)
        return results.csv_bytes(), (results.folder / "policies.bin").read_bytes()

    usual = files()
    assert files("--no-skip", TOURNEY_LANES="5") == usual
    assert files(TOURNEY_LANES="1") == usual
    for name in tourney.instruction_sets():
        assert files(TOURNEY_SIMD=name) == usual
