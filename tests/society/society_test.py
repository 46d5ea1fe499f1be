"""`tourney society`, against closed forms and against episodes of one pairing."""

import itertools
import signal

import numpy as np
import pytest

NOISY = {
    "rounds": 5,
    "noise": 0.05,
    "random_opening": 1,
    "repetitions": 4,
    "society": {"population": {"q-learner": 70, "cjal": 20, "grudger": 10}, "meetings": 30},
}


def society(tourney, spec, *flags, **options):
    return tourney.run(spec, *flags, command="society", **options)


def by_player(results, column="avg_payoff"):
    return {row["player"]: float(row[column]) for row in results.rows("society.csv")}


def assert_near(results, expected, column="avg_payoff"):
    means, errors = by_player(results, column), by_player(results, column + "_se")
    assert set(means) == set(expected)
    for name, mean in means.items():
        assert abs(mean - expected[name]) <= 4.5 * errors[name] + 1e-9, (name, mean, expected)


@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"noise": 0.1, "random_opening": 2},
        {"perception_noise": 0.2},
        {"game": "two-donations", "noise": 0.1},
        {"game": "rock-paper-scissors", "noise": 0.2, "random_opening": 1},
    ],
)
def test_fixed_types_earn_the_mean_of_their_pairings(tourney, rules):
    population = {"tit-for-tat": 20, "defector": 7, "win-stay-lose-shift": 14}
    if rules.get("game") == "rock-paper-scissors":
        population = {"tit-for-tat": 20, "cooperator": 7, "random": 14}
    spec = {"rounds": 6, "players": list(population), **rules}
    pairs = tourney.run(spec | {"repetitions": 200_000})
    expected = {
        own: sum(
            (members - (own == met)) * float(pairs.pairing(own, met)["avg_payoff"]) / 40
            for met, members in population.items()
        )
        for own in population
    }
    settings = {"population": population, "meetings": 60}
    assert_near(society(tourney, spec | {"repetitions": 30, "society": settings}), expected)


def test_pairs_follow_the_edges(tourney):
    # On the path a b c d, whoever comes first decides: b and c meet in a quarter of the meetings.
    places = ["cooperator", "tit-for-tat", "defector", "cooperator"]
    settings = {"population": places, "graph": [[0, 1], [1, 2], [2, 3]], "meetings": 500}
    results = society(tourney, {"rounds": 1, "repetitions": 30, "society": settings})
    assert_near(results, {"cooperator": 1.5, "tit-for-tat": 3 * 0.75, "defector": 5})


@pytest.mark.parametrize("learner", ["q-learner", "cjal", "wolf-phc"])
def test_two_agents_learn_as_a_pairing_does_over_episodes(tourney, learner):
    spec = {"rounds": 10, "repetitions": 200, "players": [learner, "tit-for-tat"]}
    pairing = tourney.run(spec | {"episodes": 100}).pairing(learner, "tit-for-tat")
    settings = {"population": {learner: 1, "tit-for-tat": 1}, "meetings": 100}
    results = society(tourney, spec | {"society": settings})
    for column in ("avg_payoff", "final_avg_payoff"):
        error = np.hypot(
            by_player(results, column + "_se")[learner], float(pairing[column + "_se"])
        )
        assert abs(by_player(results, column)[learner] - float(pairing[column])) <= 4.5 * error


@pytest.mark.parametrize("neighbours", [4, 8])
def test_all_neighbours_pay_the_mean_and_the_picture_shows_the_moves(tourney, neighbours):
    grid = np.random.default_rng(0).integers(2, size=(6, 6))
    names = ["cooperator", "defector"]
    settings = {"population": [names[move] for move in grid.flat], "meetings": 3}
    settings |= {"graph": {"name": "lattice", "neighbours": neighbours}, "play": "all-neighbours"}
    results = society(tourney, {"players": names, "rounds": 2, "society": settings})
    steps = [by for by in itertools.product([-1, 0, 1], repeat=2) if any(by)]
    steps = [by for by in steps if neighbours == 8 or not all(by)]
    earned = np.mean(
        [np.array([[3, 0], [5, 1]])[grid, np.roll(grid, by, (0, 1))] for by in steps], 0
    )
    assert_near(results, {name: earned[grid == move].mean() for move, name in enumerate(names)})
    meanings = {row["symbol"]: row["meaning"] for row in results.rows("lattice-legend.csv")}
    shown = "".join(row["places"] for row in results.rows("lattice.csv") if row["time"] == "3")
    assert [meanings[symbol] for symbol in shown] == [
        ["cooperator played C", "defector played D"][move] for move in grid.flat
    ]


@pytest.mark.parametrize("neighbours", [4, 8])
@pytest.mark.parametrize("third_action", [False, True])
def test_an_agent_watches_each_of_its_neighbours_as_often(tourney, neighbours, third_action):
    grid = np.random.default_rng(1).integers(2, size=(9, 9))
    names = ["tit-for-tat", "defector"]
    settings = {"population": [names[move] for move in grid.flat], "meetings": 200}
    settings |= {"graph": {"name": "lattice", "neighbours": neighbours}, "play": "all-neighbours"}
    spec = {"players": names, "rounds": 2, "repetitions": 30, "society": settings}
    if third_action:
        spec["game"] = {"actions": ["C", "D", "E"], "matrices": [[3, 0, 0], [5, 1, 0], [0, 0, 0]]}
    steps = [by for by in itertools.product([-1, 0, 1], repeat=2) if any(by)]
    steps = [by for by in steps if neighbours == 8 or not all(by)]

    def around(chances):
        return np.mean([np.roll(chances, by, (0, 1)) for by in steps], 0)

    earned = 0
    # Each agent's chance of D in the two rounds. The agents draw their neighbours independently.
    for own in (grid, np.where(grid == 1, 1, around(grid))):
        met = around(own)
        earned += (3 * (1 - own) * (1 - met) + own * (5 - 4 * met)) / 2
    expected = {name: earned[grid == kind].mean() for kind, name in enumerate(names)}
    assert_near(society(tourney, spec), expected)


def test_all_neighbours_in_a_noisy_well_mixed_society(tourney):
    settings = {"population": {"cooperator": 3, "defector": 2}, "play": "all-neighbours"}
    results = society(tourney, {"rounds": 2, "noise": 0.1, "society": settings})
    payoffs, kind, mean = np.array([[3, 0], [5, 1]]), np.array([0.9, 0.1]), np.array([0.1, 0.9])
    expected = {
        "cooperator": kind @ payoffs @ (2 * kind + 2 * mean) / 4,
        "defector": mean @ payoffs @ (3 * kind + mean) / 4,
    }
    assert_near(results, expected)


def test_a_learner_is_paid_the_mean_and_not_the_payoff_of_the_neighbour_that_it_sees(tourney):
    # The hub's C earns 0.5 on average and its D 0.4, but against one leaf C earns 0 or 1.
    greedy = {"memory": 0, "alpha": 1, "discount": 0, "exploration": "epsilon-greedy"}
    hub = {"strategy": "q-learner", "params": greedy | {"initial_q": 1}}
    settings = {"population": ["q-learner", "cooperator", "defector"], "graph": "star"}
    spec = {"game": {"R": 1, "S": 0, "T": 0.4, "P": 0.4}, "rounds": 1}
    spec |= {"players": [hub, "cooperator", "defector"]}
    results = society(tourney, spec | {"society": settings | {"play": "all-neighbours"}})
    assert by_player(results, "final_cooperation")["q-learner"] == 1


@pytest.mark.parametrize("play", ["pairs", "all-neighbours"])
@pytest.mark.parametrize("graph", ["lattice", "scale-free"])
def test_the_bytes_are_the_same_however_it_is_played(tourney, graph, play):
    spec = NOISY | {"society": NOISY["society"] | {"graph": graph, "play": play}}
    whole = society(tourney, spec, "--jobs", 1).csv_bytes()
    assert society(tourney, spec, "--jobs", 3, env={"TOURNEY_LANES": "16"}).csv_bytes() == whole
    shards = [society(tourney, spec, "--shard", f"{part}/3").folder for part in range(3)]
    tourney("merge", *shards, "--out", "merged")
    assert {name: (tourney.folder / "merged" / name).read_bytes() for name in whole} == whole


@pytest.mark.parametrize(
    "params",
    [
        {"cooling": 0.95},
        {"exploration": "epsilon-greedy", "epsilon": 0.2},
        {"exploration": "epsilon-greedy", "epsilon": 1, "epsilon_decay": 0.97, "update": "all"},
    ],
)
@pytest.mark.parametrize("game", ["prisoners-dilemma", {"name": "bertrand", "prices": 6}])
def test_a_q_learner_that_sits_out_is_as_if_saved_and_loaded(tourney, game, params):
    """A group of under 32 is saved and loaded. A width of 64 leaves 26 of the 90 in one."""
    learner = {"strategy": "q-learner", "params": params | {"memory": 1}}
    settings = {"population": {"q-learner": 90}, "graph": "scale-free", "meetings": 40}
    spec = {"game": game, "players": [learner], "rounds": 3, "repetitions": 2, "society": settings}
    narrow = society(tourney, spec, env={"TOURNEY_LANES": "64"}).csv_bytes()
    assert society(tourney, spec).csv_bytes() == narrow


def test_an_interrupted_run_keeps_its_finished_societies(tourney, start, csv_bytes):
    napper = {"strategy": "mischief", "params": {"deed": "nap"}}
    spec = {"plugins": [tourney.plugin("mischief")], "players": ["q-learner", napper]}
    settings = {"population": {"q-learner": 12, "mischief": 4}, "graph": "lattice", "meetings": 20}
    file = tourney.spec(spec | {"rounds": 12, "repetitions": 150, "society": settings})
    run = start(tourney.program, "society", file, "--jobs", 1, out=tourney.folder / "out")
    run.wait_for_commit().send_signal(signal.SIGINT)
    run.finish(130)
    assert "resuming" in tourney("society", file, "--out", run.out).stderr
    assert csv_bytes(run.out) == society(tourney, file).csv_bytes()


def test_a_sweep_gives_what_its_parts_give(tourney):
    swept = society(tourney, NOISY | {"sweep": {"society.population.grudger": [0, 10]}})
    rows = society(tourney, NOISY).rows("society.csv")
    assert swept.rows("society.csv")[2:] == [{"society.population.grudger": "10"} | r for r in rows]


@pytest.mark.parametrize("deed", ["segfault", "illegal"])
def test_a_faulty_entrant_is_named(tourney, deed):
    faulty = {"strategy": "mischief", "params": {"deed": deed}}
    spec = {"plugins": [tourney.plugin("mischief")], "rounds": 20}
    spec |= {"players": ["tit-for-tat", "q-learner", faulty], "society": {"meetings": 3}}
    results = society(tourney, spec, status=3)
    assert [fault["entrant"] for fault in results.manifest()["disqualified"]] == ["mischief"]
    assert {row["avg_payoff"] for row in results.rows("society.csv")} == {""}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"game": "battle-of-the-sexes"}, "symmetric game of two"),
        ({"end_probability": 0.1}, "one fixed length"),
        ({"episodes": 5}, "society.meetings"),
        ({"record": {"moves": True}}, "no single agent"),
        ({"society": {"population": {"defector": 1}}}, "from 2 to"),
        ({"society": {"population": {"defector": 10}, "graph": "lattice"}}, "square number"),
        ({"society": {"population": {"defectr": 10}}}, "defector"),
        ({"society": {"meeting": 10}}, "meetings"),
        ({"players": [{"strategy": "defector", "noise": 0.1}]}, "noise of its own"),
    ],
)
def test_a_bad_spec_names_its_line_and_cause(tourney, change, cause):
    spec = {"players": ["defector"], "society": {"meetings": 2}} | change
    message = society(tourney, spec, status=2).stderr
    assert cause in message
    assert "spec.yaml:" in message


def test_commands_refuse_the_wrong_kind_of_spec(tourney):
    assert "no `society` section" in society(tourney, {"players": ["defector"]}, status=2).stderr
    for command in ("analyse", "evolve"):
        assert "takes no society" in tourney.run(NOISY, command=command, status=2).stderr


def test_replay_and_check_take_a_societys_spec(tourney):
    spec = tourney.spec(NOISY)
    assert "grudger" in tourney("replay", spec, "q-learner", "grudger").stdout
    assert "30 meetings" in tourney("check", spec).stdout


def test_the_manuals_examples(tourney):
    examples = [
        text
        for language, text in tourney.examples("docs/reference/society.md")
        if language == "yaml"
    ]
    assert examples
    for text in examples:
        if "\ntrain:" in text:
            found = tourney.run(text, "--set", "society.meetings=3", command="train")
            text = found.folder / "champion.yaml"
        assert by_player(society(tourney, text, "--set", "society.meetings=3"))
