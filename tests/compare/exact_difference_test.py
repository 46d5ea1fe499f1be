"""The intervals of `tourney compare` cover the differences of a Markov chain."""

import statistics

import pytest


def exact_payoff(player, opponent, noise, rounds):
    """Of memory-one players, each given as its chances of C at first and after CC, CD, DC, DD."""

    def outcomes(mine, theirs):
        p, q = (c * (1 - noise) + (1 - c) * noise for c in (mine, theirs))
        return [p * q, p * (1 - q), (1 - p) * q, (1 - p) * (1 - q)]

    steps = [outcomes(player[1 + seen], opponent[(1, 3, 2, 4)[seen]]) for seen in range(4)]
    now, total = outcomes(player[0], opponent[0]), 0
    for _ in range(rounds):
        total += sum(chance * payoff for chance, payoff in zip(now, (3, 0, 5, 1), strict=True))
        now = [sum(now[seen] * steps[seen][to] for seen in range(4)) for to in range(4)]
    return total / rounds


@pytest.mark.parametrize(
    ("b", "noise", "more"),
    [
        ((1, 1, 0.31, 1, 0.31), 0.05, {}),
        ((1, 0.9995, 0.3, 1, 0.3), 0, {}),
        ((1, 0.9995, 0.3, 1, 0.3), 0.01, {}),
        ((1, 1, 0.6, 1, 0.6), 0.05, {"precision": 0.03, "repetitions": 200}),
    ],
)
def test_intervals_cover_the_exact_difference(tourney, b, noise, more):
    chances = {"a": (1, 1, 0.3, 1, 0.3), "z": b}
    field = {"p": (1, 1, 0, 0, 0), "q": (1, 1, 0, 1, 0), "r": (1, 1, 0, 0, 1), "s": (0.5,) * 5}
    players = [
        {
            "strategy": "memory-one",
            "name": name,
            "params": dict(zip(("first", "cc", "cd", "dc", "dd"), own, strict=True)),
        }
        for name, own in (chances | field).items()
    ]
    truth = {
        name: exact_payoff(chances["a"], own, noise, 30) - exact_payoff(b, own, noise, 30)
        for name, own in field.items()
    }
    truth[""] = statistics.mean(truth.values())
    spec = {"players": players, "noise": noise, "rounds": 30, "repetitions": 50} | more
    swept = spec | {"sweep": {"seed": list(range(200))}}
    rows = tourney.run(swept, "a", "z", command="compare").rows("comparison.csv")
    for name, exact in truth.items():
        own = [row for row in rows if row["opponent"] == name]
        figures = [(float(row["difference"]), float(row["difference_ci95"])) for row in own]
        covered = sum(abs(found - exact) <= half + 1e-9 for found, half in figures)
        assert covered >= 180, name  # Three standard errors below 95% of 200.
