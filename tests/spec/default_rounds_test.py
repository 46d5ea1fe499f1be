"""A spec without `rounds` gets the longest match that an entrant needs."""

import pytest

PUPIL = """
import tourney

class Pupil(tourney.Strategy):
    warm_up = tourney.parameter(300)

    def rounds_needed(self):
        return 10 * self.warm_up, self.warm_up

    def act(self):
        return 0
"""


def check(tourney, spec, *settings, status=0):
    flags = [f"--set={setting}" for setting in settings]
    done = tourney("check", tourney.spec(spec), *flags, status=status)
    return done.stdout + done.stderr


def test_the_first_spec_gives_cjal_time_to_learn(tourney):
    results = tourney.run("players: [cjal, tit-for-tat]\nrepetitions: 20")
    heading = results.stdout.splitlines()[0]
    assert "10,000 rounds" in heading and "no `rounds`, and cjal needs" in heading
    assert results.manifest()["spec"]["rounds"] == 10_000
    assert "Still exploring" not in results.stdout
    given = tourney.run("players: [cjal, tit-for-tat]\nrepetitions: 20\nrounds: 10000")
    assert given.csv_bytes() == results.csv_bytes()


@pytest.mark.parametrize(
    ("strategy", "params", "rounds"),
    [
        ("jal", {}, "10,000"),
        ("cjal", {"explore_rounds": 2000}, "50,000"),
        ("cjal", {"explore_rounds": {"each": [100, 800, 0]}}, "20,000"),
        ("cjal", {"explore_rounds": 4}, "200"),
        ("q-learner", {}, "10,000"),
        ("q-learner", {"cooling": 0.9999}, "100,000"),
        ("q-learner", {"cooling": 1}, "10,000"),
        (
            "q-learner",
            {"exploration": "epsilon-greedy", "epsilon": 1, "epsilon_decay": 0.99999},
            "1,000,000",
        ),
        ("independent-learner", {}, "1,000"),
        ("random", {}, "200"),
    ],
)
def test_the_length_follows_the_parameters(tourney, strategy, params, rounds):
    spec = {"players": ["defector", {"strategy": strategy, "params": params}]}
    assert f"1, {rounds} rounds," in check(tourney, spec)


@pytest.mark.parametrize("language", ["needy", "needy_c", "python"])
def test_a_plugin_states_its_need(tourney, language):
    plugin = tourney.spec(PUPIL, "pupil.py") if language == "python" else tourney.plugin(language)
    spec = {"plugins": [plugin], "players": ["defector", "pupil"]}
    assert "pupil needs 3,000 rounds" in check(tourney, spec)
    assert "pupil needs 5,000 rounds" in check(tourney, spec, "players.pupil.warm_up=500")
    assert "pupil (for 300 rounds)" in check(tourney, spec, "rounds=300")
    assert "exploring" not in check(tourney, spec, "rounds=301")


def test_a_preset_and_a_bare_number_state_a_need(tourney):
    spec = {"plugins": [tourney.plugin("needy")], "players": ["pavlov"]}
    assert "pavlov needs 250 rounds" in check(tourney, spec)
    assert "needs 700 rounds" in check(tourney, spec, "players=[pavlov, preset-pupil]")


@pytest.mark.parametrize(("warm_up", "cause"), [(-1, "no idea"), (-2, "crashed"), (1e15, "limit")])
def test_a_need_that_cannot_be_had_is_named(tourney, warm_up, cause):
    spec = {"plugins": [tourney.plugin("needy")], "players": ["pupil", "cjal"]}
    setting = f"players.pupil.warm_up={warm_up}"
    message = check(tourney, spec, setting, status=2)
    assert "pupil" in message and cause in message and "give `rounds`" in message
    assert "cjal (for 400 rounds)" in check(tourney, spec, setting, "rounds=50")


def test_one_length_serves_a_sweep_and_caps_no_random_ending(tourney):
    sweep = {"end_probability": [0, 0.001], "players.cjal.explore_rounds": [10, 20]}
    spec = {"players": ["cjal", "defector"], "self_play": "off", "sweep": sweep}
    swept = tourney.run(spec).manifest()["rounds_played"]
    by_chance = tourney.run(spec, "--set=end_probability=0.001")
    assert "rounds" not in by_chance.manifest()["spec"]
    assert "needs" not in by_chance.manifest()["conditions"]
    assert by_chance.manifest()["rounds_played"] > 2 * 100 * 500
    assert swept == 2 * 100 * 500 + by_chance.manifest()["rounds_played"]


@pytest.mark.parametrize("players", ["[cjal, tit-for-tat]", "[cjal]"])
def test_the_leaderboard_says_who_is_still_exploring(tourney, players):
    results = tourney.run(f"players: {players}\nrounds: 200\nrepetitions: 2")
    assert "Still exploring when the matches end: cjal (for 400 rounds)." in results.stdout
