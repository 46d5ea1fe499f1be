"""Where the payoffs of `tourney evolve` come from, and what their errors do to its figures."""

import numpy as np
import pytest

RULES = {"grim": [1, 0, 0, 0], "generous": [1, 0.3, 1, 0.3], "wary": [0.9, 0.1, 0.4, 0.6]}
PAYOFFS = np.array([3, 0, 5, 1])


def players(strategy, rules=RULES):
    return [
        {
            "strategy": strategy,
            "name": name,
            "params": dict(zip(["cc", "cd", "dc", "dd"], chances, strict=True)),
        }
        for name, chances in rules.items()
    ]


def evolve(tourney, spec, *flags):
    return tourney.run({"plugins": [tourney.plugin("tableless")]} | spec, *flags, command="evolve")


def chain(player, opponent, noise):
    """The chances of the first outcome, and of each after each."""

    def outcomes(own, other):
        own, other = (noise + (1 - 2 * noise) * chance for chance in (own, other))
        return np.outer([own, 1 - own], [other, 1 - other]).ravel()

    own, other = RULES[player], RULES[opponent]
    steps = [outcomes(own[i], other[j]) for i, j in enumerate([0, 2, 1, 3])]
    return outcomes(1, 1), np.array(steps)


def payoff_by_rounds(player, opponent, noise, reached):
    now, steps = chain(player, opponent, noise)
    total = 0
    for chance in reached:
        total += chance * now @ PAYOFFS
        now = now @ steps
    return total / sum(reached)


@pytest.mark.parametrize(
    ("length", "reached"),
    [
        ({"rounds": 1}, [1]),
        ({"rounds": 13}, [1] * 13),
        ({"rounds": 2741}, [1] * 2741),
        ({"rounds": [300, 2, 5, 5]}, [4, 4, 3, 3, 3] + [1] * 295),
        ({"end_probability": 1}, [1]),
        ({"end_probability": 0.05}, 0.95 ** np.arange(1000)),
        ({"end_probability": 0.05, "rounds": 9}, 0.95 ** np.arange(9)),
        ({"end_probability": 0.05, "min_rounds": 400}, [1] * 399 + [*0.95 ** np.arange(1000)]),
    ],
)
@pytest.mark.parametrize("noise", [0, 0.01])
def test_tables_give_exact_payoffs_for_the_specs_length(tourney, length, reached, noise):
    spec = {"players": players("memory-one"), "noise": noise, "evolve": {"runs": 1}} | length
    rows = evolve(tourney, spec).rows("payoffs.csv")
    assert len(rows) == 9
    for row in rows:
        expected = payoff_by_rounds(row["player"], row["opponent"], noise, reached)
        assert float(row["avg_payoff"]) == pytest.approx(expected, rel=1e-10)
        assert (row["avg_payoff_se"], row["method"]) == ("0", "exact")


@pytest.mark.parametrize("length", [{"rounds": 10**12}, {"end_probability": 1e-10}])
def test_the_longest_match_pays_what_an_endless_one_does(tourney, length):
    spec = {"players": players("memory-one"), "noise": 0.01, "evolve": {"runs": 1}} | length
    for row in evolve(tourney, spec).rows("payoffs.csv"):
        first, steps = chain(row["player"], row["opponent"], 0.01)
        endless = first @ np.linalg.matrix_power(steps, 2**16) @ PAYOFFS
        assert float(row["avg_payoff"]) == pytest.approx(endless, rel=1e-7)


def test_exact_payoffs_agree_with_play_after_a_random_opening(tourney):
    spec = {"players": ["tit-for-tat", "grudger", "random"], "rounds": 6, "random_opening": 2}
    played = tourney.run(spec | {"repetitions": 20_000})
    for row in evolve(tourney, spec | {"evolve": {"runs": 1}}).rows("payoffs.csv"):
        sample = played.pairing(row["player"], row["opponent"])
        error = abs(float(row["avg_payoff"]) - float(sample["avg_payoff"]))
        assert error < 4.5 * float(sample["avg_payoff_se"])


TWINS = {"a": RULES["grim"], "b": RULES["grim"]}


def test_twins_with_tables_are_exactly_equal(tourney):
    results = evolve(tourney, {"players": players("memory-one", TWINS), "noise": 0.01, "seed": 4})
    assert [float(row["exact"]) for row in results.rows("fixation.csv")] == pytest.approx([0.5] * 2)
    assert results.manifest()["rounds_played"] == 0
    assert "exact share" in results.stdout
    assert "repetitions" not in results.stdout + results.manifest()["conditions"]


def test_nothing_is_called_exact_that_rests_on_a_sample(tourney):
    results = evolve(tourney, {"players": players("tableless", TWINS), "noise": 0.01, "rounds": 5})
    assert "exact" not in results.stdout.replace(str(results.folder), "").lower()
    assert [row["exact"] for row in results.rows("fixation.csv")] == ["", ""]
    assert {row["method"] for row in results.rows("payoffs.csv")} == {"sampled"}
    assert all(float(row["share_se"]) > 0 for row in results.rows("stationary.csv"))


def test_matches_go_on_until_the_selection_is_served_or_the_cap_is_met(tourney):
    def sample(**settings):
        spec = {"players": players("tableless", TWINS), "noise": 0.05, "rounds": 20}
        results = evolve(tourney, spec | {"evolve": {"runs": 10} | settings})
        rows = results.rows("payoffs.csv")
        counts = {int(row["repetitions"]) for row in rows}
        return counts, max(float(row["avg_payoff_se"]) for row in rows), results.stdout

    assert sample(selection=0)[0] == {100}
    counts, error, stdout = sample(selection=0.1)
    assert 100 < min(counts) <= max(counts) < 100_000
    assert error <= 0.1 / (0.1 * 100)
    assert "max_repetitions" not in stdout
    assert sample(selection=100)[0] == {100_000}
    counts, _, stdout = sample(max_repetitions=300)
    assert counts == {300}
    assert "max_repetitions" in stdout


def test_a_python_player_lowers_the_cap_from_any_place_in_a_rotation(tourney):
    code = "class Nice(__import__('tourney').Strategy):\n    def act(self): return 0\n"
    spec = {
        "plugins": [tourney.spec(code, "nice.py")],
        "players": [{"name": "mixed", "in_turn": ["random"] * 9 + ["nice"]}, "defector"],
        "episodes": 10,
        "rounds": 500,
        "repetitions": 2,
        "evolve": {"selection": 100, "runs": 1},
    }
    rows = evolve(tourney, spec).rows("payoffs.csv")
    # A million rounds, over two sampled pairings.
    assert {row["repetitions"] for row in rows if row["method"] == "sampled"} == {"100"}


@pytest.mark.parametrize(
    "settings", [{}, {"mutation": 0.02, "generations": 20}, {"process": "replicator"}]
)
def test_the_errors_do_not_depend_on_the_jobs(tourney, settings):
    spec = {"players": players("tableless"), "noise": 0.05, "rounds": 10}
    spec["evolve"] = {"runs": 50, "selection": 0.05, **settings}
    one = evolve(tourney, spec, "--jobs", 1).csv_bytes()
    assert evolve(tourney, spec, "--jobs", 3).csv_bytes() == one


def test_runs_that_were_given_up_leave_bounds_and_no_figure(tourney):
    spec = {"players": players("tableless"), "noise": 0.05, "rounds": 10}
    spec["evolve"] = {"graph": "cycle", "patience": 20, "max_repetitions": 10}
    for row in evolve(tourney, spec).rows("fixation.csv"):
        assert (row["fixation"], row["fixation_low"], row["fixation_high"]) == ("", "0", "1")


FIGURES = {
    "fixation.csv": "fixation",
    "stationary.csv": "share",
    "invasion.csv": "fixation",
    "abundance.csv": "share",
    "trajectory.csv": "share",
}


def coverage(tourney, rules, settings, seeds):
    """By file, how often the intervals, and two standard errors, hold the figures of the tables."""
    spec = {"noise": 0.05, "rounds": 10, "evolve": settings}
    many = {"evolve": settings | {"runs": 100 * settings.get("runs", 1)}}
    truth = evolve(tourney, spec | many | {"players": players("memory-one", rules)})
    sweep = {"seed": {"from": 1, "to": seeds}}
    sampled = evolve(tourney, spec | {"players": players("tableless", rules), "sweep": sweep})

    def key(row):
        return tuple(row.get(name) for name in ("player", "resident", "mutant", "generation"))

    shares = {}
    for file in FIGURES.keys() & truth.csv_bytes().keys():
        name = FIGURES[file]
        right = {key(row): float(row[name]) for row in truth.rows(file)}
        held = [
            (
                float(row[name + "_low"]) <= right[key(row)] <= float(row[name + "_high"]),
                abs(float(row[name]) - right[key(row)]) <= 2 * float(row[name + "_se"]),
            )
            for row in sampled.rows(file)
        ]
        shares[file] = np.mean(held, axis=0)
    return shares


@pytest.mark.parametrize(
    ("rules", "settings"),
    [
        (TWINS, {"selection": 3, "runs": 400}),
        (RULES, {"runs": 200, "population": dict.fromkeys(RULES, 5)}),
        (TWINS, {"mutation": 0.05, "runs": 32, "generations": 4, "population": {"a": 5, "b": 5}}),
        (RULES, {"process": "replicator", "generations": 5}),
    ],
)
def test_intervals_cover_what_exact_payoffs_give(tourney, rules, settings):
    shares = coverage(tourney, rules, settings | {"max_repetitions": 40}, seeds=60)
    assert shares
    for file, share in shares.items():
        # 60 seeds estimate a coverage of 95% with a standard error of 3%.
        assert min(share) >= 0.85, file
