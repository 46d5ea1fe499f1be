"""Every bundled learner through the host: episodes, stability, and entering it again."""

import re

import pytest

GAME = {"game": "chicken", "reveal": ["opponent-payoffs"], "repetitions": 20}
ONE_TABLE = [
    "best-response",
    "fictitious-play",
    "regret-matching",
    "littman-stone-bully",
    "godfather",
    *("s-plus-plus", "m-qubed", "awesome", "giga-wolf", "hedge", "ewa"),
]


@pytest.fixture(scope="module")
def learners(module_tourney):
    page = module_tourney("list", "--markdown").stdout
    found = re.findall(r"(?m)^### (\S+)\n(?:(?!###).*\n)*?- Tags: (?:learners|rivals)$", page)
    assert len(found) >= 25
    return found


def against_a_rival(learners, **more):
    rival = {"strategy": "memory-one", "name": "rival", "params": {"cd": 0.25, "dd": 0.5}}
    pairings = [[learner, "rival"] for learner in learners]
    return GAME | {"players": [*learners, rival], "pairings": pairings} | more


@pytest.mark.parametrize("game", ["chicken", "two-donations", "alternating-dilemma"])
@pytest.mark.parametrize(
    "length",
    [
        {"episodes": 30, "rounds": 40, "noise": 0.01, "random_opening": 1},
        {"episodes": 30, "end_probability": 0.05},
        {"until_stable": 150, "rounds": 1500},
    ],
    ids=["episodes", "random-endings", "until-stable"],
)
def test_the_lane_width_changes_no_byte(tourney, learners, game, length):
    if game == "two-donations":
        learners = [learner for learner in learners if learner not in ONE_TABLE]
    spec = against_a_rival(learners, game=game, record={"policies": True, "matches": True}) | length
    wide, narrow = (tourney.run(spec, env={"TOURNEY_LANES": lanes}) for lanes in ("1024", "3"))
    assert "policies.csv" in wide.csv_bytes()
    assert narrow.csv_bytes() == wide.csv_bytes()


def test_short_episodes_add_up_to_one_long_lesson(tourney, learners):
    # D is dominant, and pays 1 against a defector. Four rounds alone teach nobody that.
    followers = [name for name in learners if name not in ("godfather", "q-learner", "m-qubed")]
    spec = GAME | {"game": "prisoners-dilemma", "players": [*followers, "defector"], "rounds": 4}
    run = tourney.run(spec | {"episodes": 2500, "pairings": [[f, "defector"] for f in followers]})
    for name in followers:
        # `aspiration` opens each episode at random, and `exp3` and `wolf-phc` always explore.
        # `ewa` has attractions of 0.2 and 0, so it defects with the chance 1 / (1 + exp(-2)), 0.88.
        least = {"aspiration": 0.75, "ewa": 0.85}.get(name, 0.93)
        assert float(run.pairing(name, "defector")["final_avg_payoff"]) > least, name


@pytest.mark.parametrize("game", ["chicken", "two-donations", "alternating-dilemma"])
def test_a_frozen_learner_earns_the_exact_payoff_of_its_policy(tourney, learners, game):
    if game == "two-donations":
        learners = [learner for learner in learners if learner not in ONE_TABLE]
    # Against random play every situation recurs, so the long run does not depend on the start.
    spec = GAME | {"game": game, "repetitions": 4, "rounds": 1000, "noise": 0.05}
    spec["pairings"] = [[learner, "random"] for learner in learners]
    trained = tourney.run(spec | {"players": [*learners, "random"], "record": {"policies": True}})
    frozen = [
        {"strategy": name, "from": {"run": trained.folder, "player": name}, "learning": False}
        for name in learners
    ]
    played = tourney.run(spec | {"players": [*frozen, "random"], "rounds": 50_000})
    exact = {row["player"]: row["frozen_payoff"] for row in trained.rows("policy-summary.csv")}
    for name in learners:
        earned = float(played.pairing(name, "random")["avg_payoff"])
        assert earned == pytest.approx(float(exact[name]), abs=0.025), name


def test_cjals_saved_at_different_rounds_each_finish_their_own_random_rounds(tourney):
    spec = {"players": ["cjal", "defector"], "pairings": [["cjal", "defector"]], "repetitions": 30}
    record = {"record": {"policies": True, "matches": True}}
    trained = tourney.run(spec | record | {"end_probability": 0.003})
    lengths = [int(row["rounds"]) for row in trained.rows("matches.csv") if row["player"] == "cjal"]
    assert min(lengths) < 300 < 400 < max(lengths)
    spec["players"][0] = {"strategy": "cjal", "from": trained.folder}
    rows = tourney.run(spec | {"rounds": 500, "record": {"moves": True}}).rows("moves.csv")
    played = [row["moves"] for row in rows if row["player"] == "cjal"]
    for length, moves in zip(lengths, played, strict=True):
        left = max(400 - length, 0)
        assert "C" not in moves[left:]
        assert left < 20 or "C" in moves[left - 20 : left]
