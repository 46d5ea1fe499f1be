"""`tourney evolve` as a command: its types, sweeps, refusals and files."""

import pytest
from evolving import assert_estimates, column, evolve, matrix_spec


@pytest.mark.parametrize("process", ["moran", "replicator"])
def test_a_negative_fitness_is_refused(tourney, process):
    spec = matrix_spec([[1, -3], [2, 0]], fitness="linear", process=process)
    refused = evolve(tourney, spec, status=2)
    assert "earns -3 against" in refused.stderr
    assert "below 0.25" in refused.stderr
    assert not list(refused.folder.glob("*.csv"))
    evolve(tourney, spec, "--set", "evolve.selection=0.25")


def test_members_of_a_family_are_different_types(tourney):
    family = {"strategy": "script", "params": {"moves": {"each": ["C", "D"]}}}
    population = {"script[moves=C]": 9, "script[moves=D]": 1}
    members = evolve(tourney, {"players": [family], "evolve": {"population": population}})
    plain = evolve(tourney, matrix_spec([[3, 0], [5, 1]], population={"a": 9, "b": 1}))
    assert [row["player"] for row in members.rows("fixation.csv")] == list(population)
    for name in ("fixation", "exact"):
        assert list(column(members, "fixation.csv", name)) == list(
            column(plain, "fixation.csv", name)
        )
    assert column(members, "fixation.csv", "exact")[1] > 0.8


@pytest.mark.parametrize(
    "settings", [{}, {"mutation": 0.02, "generations": 50}, {"graph": "cycle"}]
)
def test_the_bytes_depend_on_the_spec_alone(tourney, settings):
    spec = {"noise": 0.05, "rounds": 20, "players": ["tit-for-tat", "random", "defector"]}
    spec["evolve"] = {"runs": 300, **settings}
    one = evolve(tourney, spec, "--jobs", 1).csv_bytes()
    assert evolve(tourney, spec, "--jobs", 3).csv_bytes() == one
    assert evolve(tourney, spec, "--set", "seed=1").csv_bytes() != one


def test_sampled_payoffs_are_the_tournaments_with_self_play_whatever_it_says(tourney):
    spec = {"noise": 0.05, "rounds": 30, "players": ["q-learner", "jal", "cjal"], "precision": 0.05}
    played = tourney.run(spec)
    rows = evolve(tourney, spec | {"self_play": "off"}).rows("payoffs.csv")
    assert len(rows) == 9
    for row in rows:
        assert row["avg_payoff"] == played.pairing(row["player"], row["opponent"])["avg_payoff"]


def test_a_swept_key_and_a_column_never_share_a_name(tourney):
    spec = {"players": ["tit-for-tat", "defector"], "evolve": {"runs": 10}}
    rows = evolve(tourney, spec | {"sweep": {"repetitions": [2, 3]}}).rows("payoffs.csv")
    assert {(row["repetitions"], row["repetitions_played"]) for row in rows} == {
        ("2", ""),
        ("3", ""),
    }


def test_a_sweep_gives_what_its_parts_give(tourney):
    spec = {"players": ["tit-for-tat", "defector"], "evolve": {"runs": 100}}
    sweep = {"game.P": [1, 2], "evolve.selection": [0, 0.1]}
    rows = evolve(tourney, spec | {"sweep": sweep}).rows("fixation.csv")
    part = evolve(tourney, spec, "--set", "game.P=2", "--set", "evolve.selection=0.1")
    keys = {"game.P": "2", "evolve.selection": "0.1"}
    assert rows[6:] == [keys | row for row in part.rows("fixation.csv")]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"game": "battle-of-the-sexes", "evolve": {"graph": "cycle"}}, "symmetric game of two"),
        ({"game": "public-goods", "evolve": {"graph": "cycle"}}, "symmetric game of two"),
        ({"game": "public-goods", "evolve": {"population": {"defector": 3}}}, "for one match"),
        ({"evolve": {"population": [{"defector": 3}, {"defector": 3}]}}, "one population"),
        ({"game": "matching-pennies", "evolve": {"population": [{"defector": 3}]}}, "2 seats"),
        ({"evolve": {"update": "pairwise"}}, "process: imitation"),
        ({"evolve": {"process": "imitation", "update": "best-neighbour"}}, "needs a `graph`"),
        ({"evolve": {"all_at_once": True}}, "process: imitation"),
        ({"evolve": {"placement": {"defector": "hubs"}}}, "no places"),
        ({"evolve": {"graph": {"name": "lattice", "neighbours": 6}}}, "4 or 8"),
        ({"evolve": {"graph": {"name": "random", "neighbours": 100}}}, "100 members"),
        ({"evolve": {"graph": "missing.csv"}}, "cannot read"),
        ({"evolve": {"population": {"defector": 1}}}, "at least 2"),
        ({"evolve": {"population": {"defector": 10**6}}}, "at most 100,000"),
        ({"evolve": {"population": {"defectr": 5}}}, "defectr"),
        ({"evolve": {"mutation": 1.5}}, "mutation"),
        ({"evolve": {"selection": -1}}, "selection"),
        ({"evolve": {"graph": "lattice", "population": {"defector": 10}}}, "square"),
        ({"evolve": {"graph": [[0, 1], [2, 3]], "population": {"defector": 4}}}, "connected"),
        ({"evolve": {"graph": [[0, 1], [1, 1]], "population": {"defector": 2}}}, "itself"),
        ({"evolve": {"graph": [[0, 1], [1, 2]], "population": {"defector": 2}}}, "graph"),
        ({"evolve": {"process": "replicator", "graph": "cycle"}}, "Moran"),
        ({"players": ["defector"], "evolve": {"mutation": 0.1}}, "two players"),
    ],
)
def test_a_bad_spec_names_its_cause(tourney, change, cause):
    results = evolve(tourney, {"players": ["cooperator", "defector"]} | change, status=2)
    assert cause in results.stderr
    assert not list(results.folder.glob("*.csv"))


def test_the_shipped_spec(tourney):
    results = evolve(tourney, tourney.source / "tournaments/evolution.yaml")
    assert column(results, "fixation.csv", "fixation").sum() == pytest.approx(1)
    assert results.manifest()["complete"]
    assert (results.folder / "report.html").exists()


def test_the_manuals_example(tourney):
    results = evolve(tourney, tourney.examples("docs/reference/evolve.md")[1][1])
    assert_estimates(results, "fixation.csv", "fixation", column(results, "fixation.csv", "exact"))


def test_a_disqualified_player_is_left_out_with_its_members(tourney):
    spec = {"players": ["tit-for-tat", "defector"], "plugins": [tourney.plugin("mischief")]}
    spec["evolve"] = {"population": {"tit-for-tat": 3, "defector": 4}}
    without = evolve(tourney, spec)
    spec["players"].insert(0, {"strategy": "mischief", "params": {"deed": "segfault"}})
    spec["evolve"]["population"]["mischief"] = 2
    assert evolve(tourney, spec, status=3).csv_bytes() == without.csv_bytes()
    assert (
        "cannot evolve without"
        in evolve(tourney, spec, "--set", "evolve.graph=cycle", status=1).stderr
    )


def test_a_member_may_be_counted_apart_from_its_family(tourney):
    family = {"strategy": "script", "params": {"moves": {"each": ["C", "D", "CD"]}}}
    population = {"script[moves=D]": 1, "script": 4}
    results = evolve(
        tourney, {"players": [family], "evolve": {"population": population, "runs": 1}}
    )
    assert list(column(results, "fixation.csv", "members")) == [4, 1, 4]


@pytest.mark.parametrize("page", ["docs/reference/evolve.md", "docs/reference/graphs.md"])
def test_every_example_in_the_manual_runs(tourney, page):
    examples = [text for language, text in tourney.examples(page) if language == "yaml"]
    assert examples
    for text in examples:
        flags = ["--set", "evolve.runs=2"]
        assert evolve(tourney, text, *flags).manifest()["complete"]
