"""`analyse`, `evolve` and `run` on games with states, against NumPy chains and closed forms."""

import numpy as np
import pytest
from naive_chain import Game, Match, Player

KINDS = {
    "states": {"actions": (2, 3), "states": 3},
    "perception": {"actions": (3, 2), "states": 2, "shocks": 2},
    "turns": {"actions": (2, 2), "states": 3, "turns": True},
    "turns and perception": {"actions": (2, 3), "states": 2, "turns": True},
    "signals": {"actions": (3, 2), "shocks": 2, "signals": 3},
    "turns and signals": {"actions": (2, 2), "states": 2, "shocks": 2, "turns": True, "signals": 2},
    "three with perception": {"actions": (2, 2, 2), "states": 2, "turns": True},
    "three with signals": {"actions": (2, 2, 2), "states": 2, "signals": 3},
}


def random_match(kind, seed, reactive=False, **rules):
    rng = np.random.default_rng([list(KINDS).index(kind), seed])
    game = Game(rng, **KINDS[kind])
    rules = {"noise": float(rng.choice([0, 0.1])), "random_opening": seed % 3} | rules
    own = {"noise": 0.2}
    if "perception" in kind:
        rules["perception_noise"], own["perception_noise"] = 0.15, 0.05
    players = [
        Player(rng, game, seat, (seat + seed) % 2 == 0, reactive, **(own if seat == 1 else {}))
        for seat in range(game.seats)
    ]
    return Match(game, players, rules)


def spec_of(tourney, match):
    names = list("abc"[: match.game.seats])
    return match.rules | {
        "game": match.game.spec(),
        "plugins": [tourney.plugin("listed_machine")],
        "players": [p.entry(name) for p, name in zip(match.players, names, strict=True)],
        "pairings": [names],
    }


def numbers(rows, column):
    return np.array([float(row[column]) for row in sorted(rows, key=lambda row: row["player"])])


def state_shares(results, file, column="share"):
    rows = results.rows(file) if (results.folder / file).exists() else []
    return np.array([float(row[column]) for row in rows if row["player"] == "a"])


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", KINDS)
def test_exact_pairings_agree_with_a_numpy_chain(tourney, kind, seed):
    match = random_match(kind, seed, **({"end_probability": 0.2} if seed == 1 else {}))
    results = tourney.run(spec_of(tourney, match), command="analyse")
    rows, shares = results.rows("exact-pairings.csv"), match.event_shares()
    payoffs = np.tensordot(shares, match.game.payoffs, shares.ndim)
    assert numbers(rows, "avg_payoff") == pytest.approx(payoffs, abs=1e-8)
    if match.game.states > 1:
        by_state = shares.reshape(match.game.states, -1).sum(axis=1)
        assert state_shares(results, "exact-states.csv") == pytest.approx(by_state, abs=1e-8)
    if set(match.game.actions) == {2}:
        cooperation = [shares.take(0, axis=2 + seat).sum() for seat in range(match.game.seats)]
        assert numbers(rows, "cooperation") == pytest.approx(cooperation, abs=1e-8)
        mutual = shares.reshape(-1, 2**match.game.seats)[:, 0].sum()
        assert numbers(rows, "mutual_cooperation") == pytest.approx(mutual, abs=1e-8)


@pytest.mark.parametrize("seed", range(3, 6))
@pytest.mark.parametrize("kind", KINDS)
def test_played_matches_agree_with_exact_pairings(tourney, kind, seed):
    spec = spec_of(tourney, random_match(kind, seed, end_probability=0.125, repetitions=20_000))
    exact, played = tourney.run(spec, command="analyse"), tourney.run(spec)
    rows = played.rows("pairings.csv")
    error = numbers(rows, "avg_payoff") - numbers(exact.rows("exact-pairings.csv"), "avg_payoff")
    assert np.all(np.abs(error) <= 4.5 * numbers(rows, "avg_payoff_se") + 1e-9)
    error = state_shares(played, "states.csv") - state_shares(exact, "exact-states.csv")
    assert len(error) == KINDS[kind].get("states", 0)
    assert np.all(np.abs(error) <= 4.5 * state_shares(played, "states.csv", "share_se") + 1e-9)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("kind", ["states", "perception", "turns", "signals"])
def test_best_responses_agree_with_value_iteration(tourney, kind, seed):
    match = random_match(kind, seed, reactive=True, end_probability=0.2, random_opening=0)
    if kind == "signals":
        match.game.signals[..., 1] = match.game.signals[..., 0]
    results = tourney.run(spec_of(tourney, match), command="analyse")
    a, b = match.players
    expected = [
        Match(match.game, seats, match.rules).best_response() for seats in ([a, None], [None, b])
    ]
    found = numbers(results.rows("best-responses.csv"), "responder_payoff")
    assert found == pytest.approx(expected, abs=1e-8)


def test_a_best_response_that_private_views_put_out_of_reach_gets_no_figure(tourney):
    players = ["tit-for-tat", "win-stay-lose-shift"]
    results = tourney.run({"perception_noise": 0.1, "players": players}, command="analyse")
    # Tit For Tat answers a cooperator with D one time in ten, whatever the responder saw.
    (response,) = results.rows("best-responses.csv")
    assert (response["player"], float(response["responder_payoff"])) == ("tit-for-tat", 2.7)
    (refused,) = results.rows("not-analysed.csv")
    assert refused["player"] == "win-stay-lose-shift"
    assert refused["reason"].startswith(
        "no best response: the players do not all see the same moves"
    )
    for row in results.rows("exact-pairings.csv"):
        assert row["avg_payoff"]
        assert (row["regret"] == "") == (row["opponent"] == "win-stay-lose-shift")


def test_an_entrant_with_its_own_noise_has_no_regret(tourney):
    players = [
        {"strategy": "defector", "name": "steady", "noise": 0},
        {"strategy": "q-learner", "noise": 0},
        "cooperator",
    ]
    results = tourney.run({"noise": 0.1, "players": players, "repetitions": 2}, command="analyse")
    assert results.rows("regret.csv") == []
    rows = {(row["player"], row["opponent"]): row for row in results.rows("exact-pairings.csv")}
    assert float(rows["steady", "cooperator"]["avg_payoff"]) == pytest.approx(0.9 * 5 + 0.1)
    assert rows["steady", "cooperator"]["regret"] == ""
    assert float(rows["cooperator", "steady"]["regret"]) == pytest.approx(0.8)


def test_evolve_gives_each_type_each_turn(tourney):
    match = random_match("turns", 1, rounds=7)
    results = tourney.run(spec_of(tourney, match) | {"evolve": {"runs": 1}}, command="evolve")
    players = dict(zip("ab", match.players, strict=True))
    assert len(results.rows("payoffs.csv")) == 4
    for row in results.rows("payoffs.csv"):
        own, other = players[row["player"]], players[row["opponent"]]
        first, second = (Match(match.game, s, match.rules) for s in ([own, other], [other, own]))
        expected = (first.payoffs()[0] + second.payoffs()[1]) / 2
        assert (float(row["avg_payoff"]), row["method"]) == (pytest.approx(expected), "exact")

    reigns = numbers(results.rows("stationary.csv"), "share")
    shares = sum(
        reign * Match(match.game, [player, player], match.rules).event_shares()
        for reign, player in zip(reigns, match.players, strict=True)
    )
    rows = results.rows("stationary-states.csv")
    assert [row["state"] for row in rows] == ["state0", "state1", "state2", ""]
    for row, part in zip(rows, [0, 1, 2, slice(None)], strict=True):
        share = shares[part].sum()
        payoff = (shares * match.game.payoffs.mean(axis=-1))[part].sum() / share
        cooperation = (shares * [[1, 0.5], [0.5, 0]])[part].sum() / share
        found = [float(row[name]) for name in ("share", "avg_payoff", "cooperation")]
        assert found == pytest.approx([share, payoff, cooperation])


def test_evolve_samples_both_turns_of_a_learner_as_run_does(tourney):
    spec = {"game": "alternating-dilemma", "rounds": 30, "players": ["q-learner", "random"]}
    spec |= {"repetitions": 50, "evolve": {"runs": 1, "max_repetitions": 50}}
    evolved = tourney.run(spec, command="evolve")
    key = ("q-learner", "random")
    (row,) = (r for r in evolved.rows("payoffs.csv") if (r["player"], r["opponent"]) == key)
    sides = [
        r for r in tourney.run(spec).rows("pairings.csv") if (r["player"], r["opponent"]) == key
    ]
    assert len(sides) == 2
    assert float(row["avg_payoff"]) == pytest.approx(numbers(sides, "avg_payoff").mean())
    assert float(row["avg_payoff_se"]) == pytest.approx(
        np.hypot(*numbers(sides, "avg_payoff_se")) / 2
    )
    assert not (evolved.folder / "stationary-states.csv").exists()
    assert "each state of the game is left out" in evolved.stdout


@pytest.mark.parametrize("game", ["alternating-bertrand", "two-donations", "cournot-shocks"])
def test_a_frozen_learner_earns_what_the_solver_says(tourney, game):
    rules = {"game": game, "noise": 0.05}
    learner = {"strategy": "q-learner", "params": {"memory": 1, "state": "others"}}
    training = {"rounds": 5000, "repetitions": 1, "record": {"policies": True}}
    trained = tourney.run(rules | training | {"players": [learner]})
    frozen = [
        learner | {"name": name, "learning": False, "from": {"run": trained.folder, "seat": seat}}
        for seat, name in enumerate("ab")
    ]
    spec = rules | {"players": frozen, "pairings": [["a", "b"]]}
    spec |= {"end_probability": 0.05, "repetitions": 5000}
    exact = tourney.run(spec, command="analyse").rows("exact-pairings.csv")
    played = tourney.run(spec).rows("pairings.csv")
    error = numbers(played, "avg_payoff") - numbers(exact, "avg_payoff")
    assert len(error) == 2
    assert np.all(np.abs(error) <= 4.5 * numbers(played, "avg_payoff_se"))
