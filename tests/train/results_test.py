"""What `train` writes, and how it works with the other features."""

import shlex
import shutil
import signal

import pytest

ALL = {"search": "all"}
MACHINE = {"first": ALL, "states": ALL}
CHANCES = {"cd": {"search": [0, 1]}, "dd": {"search": [0, 1]}}
FIELD = ["tit-for-tat", "random", "defector", "first-by-joss", "tit-for-2-tats"]


def standings(tourney, found):
    return [
        row for row in tourney.run(found.file).rows("leaderboard.csv") if row["player"] == "pupil"
    ]


@pytest.mark.parametrize(
    "keys",
    [
        {"noise": 0.05},
        {"rounds": [5, 30], "self_play": "ranked"},
        {"end_probability": 0.1, "precision": 0.05, "repetitions": 500},
        {"game": {"actions": ["C", "D"], "matrices": [[[3, 0], [5, 1]], [[2, 6], [0, 1]]]}},
        {"game": "alternating-dilemma", "perception_noise": 0.05},
        {"sweep": {"noise": [0, 0.1], "rounds": [5, 10]}},
        {"episodes": 3, "record": {"moves": True}},
    ],
    ids=lambda keys: "-".join(keys),
)
def test_the_champions_figure_is_what_run_gives_for_its_spec(tourney, train, keys):
    found = train("finite-state-machine", MACHINE, FIELD, evaluations=100, **keys)
    played = standings(tourney, found)
    assert len(played) == len(found.rows())
    for ours, theirs in zip(found.rows(), played, strict=True):
        for suffix in ("", "_se", "_ci95"):
            assert float(ours[f"score{suffix}"]) == pytest.approx(
                float(theirs[f"avg_payoff{suffix}"])
            )


def test_the_worst_case_among_three_seats_is_the_leaderboards(tourney, train):
    options = {"game": {"name": "public-goods", "players": 3}, "train": {"objective": "worst_case"}}
    found = train("q-learner", {"alpha": ALL}, ["random", "defector"], evaluations=40, **options)
    (played,) = standings(tourney, found)
    assert found.score == pytest.approx(float(played["worst_case"]))


def test_held_out_opponents_play_no_part_in_the_search(train):
    alone = train("finite-state-machine", MACHINE, FIELD[:3])
    found = train("finite-state-machine", MACHINE, FIELD, train={"hold_out": FIELD[3:]})
    assert found.params == alone.params
    assert found.files()["training.csv"] == alone.files()["training.csv"]
    rows = [found.rows(field)[0] for field in ("trained", "held-out", "all")]
    assert [row["opponents"] for row in rows] == ["3", "2", "5"]
    trained, held_out, whole = (float(row["score"]) for row in rows)
    assert whole == pytest.approx((3 * trained + 2 * held_out) / 5)

    by_share = train("memory-one", CHANCES, FIELD, evaluations=20, train={"hold_out": 0.4})
    assert by_share.rows("held-out")[0]["opponents"] == "2"


def test_the_ceiling_the_rival_and_the_diagram(train):
    found = train(
        "finite-state-machine", MACHINE, ["cooperator", "tit-for-2-tats", "go-by-majority"]
    )
    opponents = {row["opponent"]: row for row in found.results.rows("champion-opponents.csv")}
    ceilings = {name: row["ceiling"] for name, row in opponents.items()}
    assert ceilings == {"cooperator": "5", "tit-for-2-tats": "4", "go-by-majority": ""}
    (row,) = found.rows()
    assert (row["solved_opponents"], row["ceiling"]) == ("2", "4.5")
    assert float(found.rows(role="rival")[0]["score"]) == 3
    assert all(float(r["gain"]) == pytest.approx(float(r["score"]) - 3) for r in opponents.values())

    simple = train("memory-k", {"k": 2, "table": ALL}, ["cooperator", "defector"], rounds=1)
    assert simple.results.rows("champion-states.csv")[0]["plays"] == "D"


@pytest.mark.parametrize(
    ("strategy", "params"), [("finite-state-machine", MACHINE), ("memory-one", CHANCES)]
)
def test_the_same_bytes_at_any_jobs_and_by_either_limit(train, strategy, params):
    options = {"noise": 0.02, "repetitions": 4}
    timed = train(
        strategy, params, FIELD, "--jobs=1", evaluations=10**9, train={"seconds": 0.3}, **options
    )
    reached = int(timed.results.rows("training.csv")[-1]["evaluations"])
    counted = train(
        strategy, params, FIELD, "--jobs=3", "--no-skip", evaluations=reached, **options
    )
    assert counted.files() == timed.files()


def test_it_makes_as_many_evaluations_as_asked(train):
    for evaluations in (1, 45):
        found = train("memory-one", CHANCES, FIELD, evaluations=evaluations)
        assert found.results.rows("training.csv")[-1]["evaluations"] == str(evaluations)


@pytest.fixture
def slow_search(tourney):
    """It takes seconds where `mischief` naps. The challenger starts before it ends."""
    pupil = {"strategy": "finite-state-machine", "name": "pupil", "params": MACHINE}
    napper = {"strategy": "mischief", "params": {"deed": "nap"}}
    return {
        "plugins": [tourney.plugin("mischief")],
        "players": [pupil, "random", napper],
        "rounds": 12,
        "repetitions": 2,
        "train": {"evaluations": 15_000},
    }


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_search_resumes(tourney, start, slow_search, csv_bytes, stop):
    if stop == signal.SIGINT:
        slow_search["players"][0] |= {"strategy": "memory-one", "params": CHANCES}
        slow_search["train"]["evaluations"] = 3000
    spec, out = tourney.spec(slow_search), tourney.folder / "out"
    search = start(tourney.program, "train", spec, "--jobs=1", out=out)
    search.wait_until((out / "training.checkpoint").exists).send_signal(stop)
    search.finish(130 if stop == signal.SIGINT else None)
    assert csv_bytes(out) == {}
    other = shutil.copytree(out, tourney.folder / "other")
    damaged = shutil.copytree(out, tourney.folder / "damaged")

    assert "resuming" in tourney("train", spec, "--out", out).stderr
    assert csv_bytes(out) == tourney.run(spec, command="train").csv_bytes()
    assert not (out / "training.checkpoint").exists()

    short = ["train", spec, "--set=train.evaluations=5", "--out"]
    assert "comes from a different spec" in tourney(*short, other).stderr
    (damaged / "training.checkpoint").write_bytes(
        (other / "previous/1/training.checkpoint").read_bytes()[:-1]
    )
    assert "damaged" in tourney(*short, damaged).stderr


def test_the_champions_spec_has_the_settings_and_runs_from_any_folder(tourney):
    home = tourney.folder / "home"
    home.mkdir()
    shutil.copy(tourney.plugin("searchable"), home / "own.so")
    (home / "game.nfg").write_text('NFG 1 R "g" { "a" "b" } { 2 2 }\n3 3 7 0 0 7 1 1\n')
    (home / "spec.yaml").write_text(
        """
game: game.nfg
plugins: [own.so]
players:
  - cooperator
  - strategy: finite-state-machine
    name: "null"
    params: {states: {search: [C, search, D, search]}}
  - {strategy: lock, name: pupil, params: {armed: &any {search: all}, colour: *any}}
sweep: {noise: [0, 0.1], seed: [1, 2]}
train: {evaluations: 60}
"""
    )
    settings = ["rounds=10", "noise=0", "players.pupil.length={search: [0, 3]}"]
    found = tourney.run(home / "spec.yaml", *(f"--set={one}" for one in settings), command="train")
    moved = shutil.copy(found.folder / "champion.yaml", tourney.folder / "moved.yaml")
    played = tourney.run(moved)
    spec = played.manifest()["spec"]
    assert (spec["rounds"], spec["sweep"], "train" in spec) == (10, {"seed": [1, 2]}, False)
    assert float(played.rows("pairings.csv")[0]["seed"]) == 1
    scores = {row["opponent"]: row["score"] for row in found.rows("champion-opponents.csv")}
    assert float(scores["cooperator"]) == (3 * 7 + 7 * 3) / 10
    for row in played.rows("pairings.csv"):
        if row["player"] == "pupil" and row["opponent"] != "pupil":
            assert row["avg_payoff"] == scores[row["opponent"]]


def test_an_opponent_that_faults_is_disqualified(tourney, train):
    options = {"plugins": [tourney.plugin("searchable")], "status": 3}
    found = train("finite-state-machine", MACHINE, ["touchy", "tit-for-2-tats"], **options)
    (fault,) = found.results.manifest()["disqualified"]
    assert (fault["entrant"], fault["opponent"]) == ("touchy", "pupil")
    assert "it was wronged" in tourney(*shlex.split(fault["replay"])[1:], status=3).stderr
    assert found.params == train("finite-state-machine", MACHINE, ["tit-for-2-tats"]).params

    options["status"] = 1
    assert "no opponent is left" in train("finite-state-machine", MACHINE, ["touchy"], **options)


@pytest.mark.parametrize(
    "keys",
    [{"sweep": {"rounds": [1, 20, 30]}}, {"suite": ["chicken", "stag-hunt", "prisoners-dilemma"]}],
    ids=["sweep", "suite"],
)
def test_an_opponents_fault_in_one_of_several_tournaments_can_be_replayed(tourney, train, keys):
    faulty = {"strategy": "mischief", "params": {"deed": "throw", "chance": 0.05}}
    options = keys | {"plugins": [tourney.plugin("mischief")], "status": 3}
    found = train("memory-one", CHANCES, [faulty, "grudger"], evaluations=40, **options)
    (fault,) = found.results.manifest()["disqualified"]
    assert "out of ideas" in tourney(*shlex.split(fault["replay"])[1:], status=3).stderr


@pytest.mark.parametrize(("noise", "ceiling"), [(0.1, "2.85"), (0.2, "")])
def test_only_a_pupil_with_the_noise_of_a_best_response_has_a_ceiling(tourney, noise, ceiling):
    pupil = {"strategy": "memory-one", "name": "pupil", "params": CHANCES, "noise": noise}
    opponent = {"strategy": "cooperator", "noise": 0.5}
    spec = {"players": [pupil, opponent], "noise": 0.1, "train": {"evaluations": 20}}
    (row,) = tourney.run(spec, command="train").rows("champion-opponents.csv")
    assert row["ceiling"] == ceiling


@pytest.mark.parametrize(
    ("strategy", "params", "keys", "message"),
    [
        ("memory-one", {"cd": 1}, {}, "nothing to train"),
        ("memory-one", {"cd": {"search": [1, 0]}}, {}, "lower end first"),
        ("memory-one", {"cd": {"search": [0, 2]}}, {}, "pupil.cd.search must be"),
        ("memory-one", {"cd": {"search": [0, 0.5, 1]}}, {}, "its two ends"),
        ("memory-one", {"cd": ALL | {"scale": "log"}}, {}, "above 0"),
        ("memory-one", {"cd": ALL | {"max_states": 3}}, {}, "only a machine"),
        ("memory-one", {"cd": ALL, "dd": {"each": [0, 1]}}, {}, "not a family"),
        ("memory-one", CHANCES, {"train": {"player": "defector"}}, "is 'pupil', not 'defector'"),
        ("memory-one", CHANCES, {"train": {"objective": "fixaton"}}, "did you mean 'fixation'"),
        ("memory-one", CHANCES, {"train": {"hold_out": 1}}, "takes all its opponents"),
        ("memory-one", CHANCES, {"pairings": [["defector", "defector"]]}, "in no pairing"),
        ("memory-one", CHANCES, {"sweep": {"train.evaluations": [1, 2]}}, "whole sweep"),
        (
            "memory-one",
            CHANCES,
            {"sweep": {"players.pupil.cd": [{"search": [0, 1]}, 0]}},
            "whole sweep",
        ),
        (
            "memory-one",
            CHANCES,
            {"train": {"objective": "fixation"}, "evolve": {"graph": "cycle"}},
            "well-mixed",
        ),
        ("memory-k", {"k": {"search": [1, 2]}, "table": ALL}, {}, "its size depends on `k`"),
        ("memory-k", {"table": {"search": [0, 1]}}, {}, "holds no numbers"),
        ("memory-k", {"k": 3, "index": {"search": [0, 2**64 - 1]}}, {}, "search the table itself"),
        ("lookup-table", {"table": {"search": [0, 2]}}, {}, "must be from 0 to 1"),
        ("cycle", {"moves": "R", "remark": ALL}, {}, "declares no structure"),
        ("lock", {"length": {"search": [8, 9]}, "beyond": "refuse"}, {}, "it is too long"),
    ],
)
def test_a_mistake_is_named(tourney, train, strategy, params, keys, message):
    plugins = [tourney.plugin("searchable")]
    assert message in train(
        strategy, params, ["defector"], evaluations=4, plugins=plugins, status=2, **keys
    )


def test_only_train_plays_a_spec_with_search(tourney):
    spec = tourney.source / "tournaments/train/classics.yaml"
    for command in ("run", "analyse", "evolve"):
        assert "`tourney train` finds them" in tourney(command, spec, status=2).stderr
    assert "is valid" in tourney("check", spec).stdout
