"""The tables in results/, against new runs of their specs.

A cheap spec is played as it stands, and must give the published tables again, errors and ranks
included. A costly one is played smaller and with another seed, and must agree within the errors.
After a change that is meant to alter them, `make results` rewrites the tables.
"""

import runpy
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

RESULTS = Path(__file__).resolve().parents[2] / "results"
# About 800 figures are compared. By chance, one lies this far out for one seed in 200.
MOST_ERRORS = 4.5


def sample(count, last=2**16 - 1):
    return f"players.leader.index={{from: 0, to: {last}, sample: {count}}}"


HOT_LEARNERS = "society.population={hot-q: 320, shill: 80}"
SMALLER = {
    "banerjee-sen/boundary": ["repetitions=64"],
    "banerjee-sen/epsilon": ["repetitions=128"],
    "banerjee-sen/many-players": ["repetitions=32"],
    "banerjee-sen/opponents": ["repetitions=32", "game.T=3.5, 5", "game.P=0.25, 1"],
    "collusion/baseline": ["repetitions=64"],
    "collusion/heat-map": [
        "repetitions=32",
        "players.firm.alpha=0.025, 0.25",
        "players.firm.beta=2e-5",
    ],
    "collusion/memory-2": ["repetitions=4"],
    "collusion/three-firms": ["repetitions=8"],
    "crandall/comparison": ["rounds=100, 1000"],
    "errors/classics": ["repetitions=4"],
    "lanctot/benchmark": ["repetitions=2"],
    "learners/pricing": ["repetitions=16", "players.firm.discount=0, 0.95"],
    "shills/champions": [HOT_LEARNERS, "players.shill.index=21845, 17989"],
    "shills/features": [
        HOT_LEARNERS,
        "society.graph=well-mixed",
        "sweep.players.shill.index={from: 0, to: 65535, sample: 128}",
    ],
    "shills/memory-1": [HOT_LEARNERS, *(f"players.shill.{p}=1" for p in ("first", "cc", "dc"))],
    "shills/share": [
        "society.population={q: 360, shill: 40}, {lagged-cjal: 240, shill: 160}",
        "players.shill.strategy=tit-for-tat",
    ],
    "stochastic/calvano-2021": ["repetitions=64"],
    "stochastic/klein": ["repetitions=64"],
    "wang-mu-han/leaders": [sample(4096)],
    "wang-mu-han/memory-3": [sample(4096, 2**64 - 1)],
    "wang-mu-han/noise": [sample(1024), "noise=0.01", "players.follower.temperature=50"],
    "wang-mu-han/temperature": [sample(4096), "players.follower.temperature=10, 35"],
}


def published_files(folder):
    found = (
        file.relative_to(folder) for pattern in ("*.csv", "*.png") for file in folder.rglob(pattern)
    )
    return sorted(file.as_posix() for file in found if file.parts[0] != "runs")


@pytest.fixture(scope="module")
def remade(module_tourney):
    """A folder like results/."""
    out, specs = module_tourney.folder, module_tourney.source / "tournaments"
    regenerate = runpy.run_path(str(RESULTS / "regenerate.py"))["main"]
    places = [f"--program={module_tourney.program}", f"--out={out}"]
    names = {spec.relative_to(specs).with_suffix("").as_posix() for spec in specs.rglob("*.yaml")}
    regenerate([*places, *sorted(names - set(SMALLER))])
    for name, settings in SMALLER.items():
        flags = [f"--set={setting}" for setting in ["seed=12345", *settings]]
        regenerate([*places, name, *flags])
    return out


# Each of these takes the same rows of the two tables, and gives the differences in standard errors.


def share_gap(first, first_count, second, second_count):
    """For means of values between 0 and 1, which vary at most as a coin of that mean does."""
    both = first_count + second_count
    pooled = (first * first_count + second * second_count + 2) / (both + 4)
    return (first - second) / np.sqrt(pooled * (1 - pooled) * both / first_count / second_count)


def means(new, old):
    gaps = {}
    for error in old.filter(regex="_se$"):
        name = error.removesuffix("_se")
        # A few matches often understate their spread, but their error is at least that of many.
        gaps[name] = (new[name] - old[name]) / np.hypot(new[error].clip(old[error]), old[error])
        gaps[name] = gaps[name].mask(new[name] == old[name], 0)
    return pd.DataFrame(gaps)


def runs(new, old):
    """For few runs, whose spread is taken from the many unless their own is larger."""
    errors = list(old.filter(regex="_se$"))
    least = old[errors].mul(np.sqrt(old["repetitions"] / new["repetitions"]), axis="index")
    return means(new.assign(**new[errors].clip(least)), old)


def cooperation(new, old):
    return share_gap(new, 32, old, 100)


def by_leaders(columns, *, counts):
    """The columns hold counts, or else shares, of the number in the column `leaders`."""

    def gaps(new, old):
        def shares(rows):
            table = rows.filter(regex=columns)
            leaders = rows[["leaders"]].to_numpy()
            return table / leaders if counts else table, leaders

        # A group of no leaders has no shares.
        return share_gap(*shares(new), *shares(old))[(new["leaders"] > 0) | (old["leaders"] > 0)]

    return gaps


def histogram(new, old):
    new, old = new[["leaders"]], old[["leaders"]]
    return share_gap(new / new.sum(), new.sum(), old / old.sum(), old.sum())


# For each table of a smaller run: the columns that name a row, and how its figures are compared.
SAMPLED = {
    "banerjee-sen/boundary.csv": (["rounds", "N", "P"], means),
    "banerjee-sen/epsilon.csv": (["rounds", "epsilon"], means),
    "banerjee-sen/many-players.csv": (["players", "multiplier"], means),
    "banerjee-sen/opponents.csv": (["lag", "epsilon", "T", "P"], cooperation),
    "collusion/baseline.csv": (["player"], runs),
    "collusion/heat-map.csv": (["alpha", "beta"], runs),
    "collusion/impulse-response.csv": (["round"], runs),
    "collusion/memory-2.csv": (["player"], runs),
    "collusion/three-firms.csv": (["player"], runs),
    "crandall/kinds-of-game.csv": (["rounds", "kind", "player"], means),
    "crandall/leaderboard.csv": (["rounds", "player"], means),
    "crandall/pairings.csv": (["rounds", "player", "opponent"], means),
    "errors/classics.csv": (["player"], means),
    "lanctot/held-out.csv": (["player", "bots"], runs),
    "lanctot/returns.csv": (["player", "bot"], runs),
    "lanctot/scores.csv": (["player"], runs),
    "learners/pricing.csv": (["discount"], means),
    "shills/champions.csv": (["learner", "graph", "shill"], means),
    "shills/features.csv": (["learner", "graph"], means),
    "shills/memory-1.csv": (["learner", "graph", "shill"], means),
    "shills/share.csv": (["learner", "placing", "shill", "share"], means),
    "stochastic/calvano-2021.csv": (["player"], means),
    "stochastic/klein.csv": (["discount"], means),
    "wang-mu-han/leaders-histogram.csv": (["sum"], histogram),
}
for study in ("leaders", "memory-3", "noise", "temperature"):
    SAMPLED[f"wang-mu-han/{study}-counts.csv"] = (["case"], by_leaders(r"^\(", counts=True))
    SAMPLED[f"wang-mu-han/{study}-features.csv"] = (["group"], by_leaders(r"^s\d", counts=False))


def compare(name, new, old):
    if name not in SAMPLED:
        # The tables are rounded to five digits.
        pd.testing.assert_frame_equal(new, old, rtol=2e-4, atol=1e-12)
        return
    assert list(new.columns) == list(old.columns)
    keys, gaps_between = SAMPLED[name]
    new = new.set_index(keys)
    gaps = gaps_between(new, old.set_index(keys).loc[new.index])
    assert not gaps.empty
    wrong = ~(gaps.abs() <= MOST_ERRORS).all(axis="columns")
    assert not wrong.any(), f"differences in standard errors:\n{gaps[wrong].to_string()}"


def test_the_specs_give_the_published_files_and_no_others(remade):
    assert published_files(remade) == published_files(RESULTS)


@pytest.mark.parametrize("name", [name for name in published_files(RESULTS) if ".csv" in name])
def test_a_published_table_holds(remade, name):
    compare(name, pd.read_csv(remade / name), pd.read_csv(RESULTS / name))


@pytest.mark.parametrize(
    ("name", "column", "factor"),
    [
        ("cjal-vs-classics.csv", "avg_payoff_se", 1.01),
        ("banerjee-sen/epsilon.csv", "final_mutual_cooperation", 0.8),
        ("banerjee-sen/opponents.csv", "tit-for-tat", 0.5),
        ("collusion/baseline.csv", "profit_gain", 0.8),
        ("learners/pricing.csv", "profit_gain", 0.7),
        ("shills/share.csv", "final_cooperation", 0.8),
        ("wang-mu-han/temperature-counts.csv", "(5.9, 6]", 0.2),
        ("wang-mu-han/leaders-features.csv", "s15", 0.2),
    ],
)
def test_a_wrong_figure_is_noticed(remade, name, column, factor):
    wrong = pd.read_csv(RESULTS / name)
    wrong[column] *= factor
    with pytest.raises(AssertionError):
        compare(name, pd.read_csv(remade / name), wrong)
