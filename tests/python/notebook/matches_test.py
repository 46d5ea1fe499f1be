"""`match`, `replay` and `evaluate`, which share a warm program."""

import math
import multiprocessing
import os
import shutil
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import numpy
import pandas
import pytest

NOISY = {"noise": 0.1, "rounds": 30, "repetitions": 8, "seed": 5}
FIELD = ["tit-for-tat", "grudger", "random"]


def test_a_match_has_moves_payoffs_and_probes(package):
    class Counter(package.Strategy):
        defections = 0

        def act(self, turn):
            return turn % 2

        def observe(self, last):
            self.defections += last.other

        def probe(self):
            return {"defections": self.defections}

    played = package.match("tit-for-tat", Counter, rounds=5)
    assert played.players == ["tit-for-tat", "counter"]
    assert played.moves == played.intended == ["CCDCD", "CDCDC"]
    assert played.payoffs.tolist() == [[3, 0, 5, 0, 5], [3, 5, 0, 5, 0]]
    assert (played.totals, played.avg_payoff) == ([13, 13], [2.6, 2.6])
    assert played.probes.value.tolist() == [0, 0, 1, 1, 2] and set(played.probes.seat) == {1}
    assert played.frame.query("seat == 1").payoff.sum() == 13
    assert package.match(Counter, Counter, probes=False).probes.empty


@pytest.mark.parametrize("rules", [NOISY, {"end_probability": 0.1, "random_opening": 2}])
def test_a_match_is_the_one_that_run_plays(package, rules):
    spec = {"players": FIELD, "record": {"moves": True}, **rules}
    for row in package.run(spec).moves.query("repetition == 3 and player != opponent").itertuples():
        played = package.match(row.player, row.opponent, repetition=3, **rules)
        assert played.moves == [row.moves, row.opponent_moves]
        again = package.replay(spec, row.player, row.opponent, repetition=3)
        assert dict(zip(again.players, again.moves, strict=True)) == dict(
            zip(played.players, played.moves, strict=False)
        )


def test_other_games(package):
    four = package.match("defector", *3 * ["cooperator"], rounds=2, game="public-goods")
    assert four.moves == ["DD", "CC", "CC", "CC"] and four.totals[0] > four.totals[1]
    game = {"actions": ["up", "down"], "matrices": [[[1, 2], [3, 4]], [[5, 6], [7, 8]]]}
    uneven = package.match("defector", "cooperator", rounds=2, game=game)
    assert uneven.moves == ["down|down", "up|up"] and uneven.totals == [6, 14]
    kind, mean = ({"strategy": "memory-one", "params": {"first": p}} for p in (1, 0))
    assert package.match(kind, mean, rounds=1).moves == ["C", "D"]


@pytest.mark.parametrize(
    ("players", "rules", "words"),
    [
        (["tit-for-tot", "random"], {}, "^players: unknown strategy .* 'tit-for-tat'"),
        (["random"], {}, "^give 2 players"),
        (["random", "random"], {"nois": 0.1}, "'noise'"),
        (["random", "random"], {"noise": math.nan}, "noise"),
        (["random", "random"], {"sweep": {"noise": [0, 0.1]}}, "one value for noise"),
        (["random", "random"], {"repetition": -1}, "repetition"),
    ],
)
def test_bad_input_is_named_and_the_next_match_plays(package, players, rules, words):
    with pytest.raises(package.SpecError, match=words):
        package.match(*players, **rules)
    assert package.match("defector", "cooperator", rounds=1).totals == [5, 0]


def test_a_rebuilt_plugin_plays_at_once_and_a_crash_is_survived(package, tourney, write):
    source = (tourney.source / "framework/cli/templates/c/strategy.c").read_text()
    start = source.index("{", source.index("player_act(")) + 1

    def moves(statement):
        write("mine.c", (source[:start] + statement + source[start:]).replace("@id@", "mine"))
        include = tourney.source / "framework/include"
        subprocess.run(["cc", "-shared", "-fPIC", f"-I{include}", "mine.c", "-o", "new.so"])
        shutil.copyfile("new.so", "mine.so")
        return package.match("mine", "cooperator", rounds=2, plugins=["mine.so"]).moves[0]

    assert moves("return 1;") == "DD"
    assert moves("return 0;") == "CC"
    with pytest.raises(package.MatchFault, match="mine faulted in round 1: crashed"):
        moves("*(volatile int*)0 = 0;")
    assert moves("return 1;") == "DD"


def test_workers_stay_warm_and_their_output_is_shown(package, capsys):
    class Talker(package.Strategy):
        def act(self):
            print("worker", os.getpid())
            return 0

    said = []
    for opponent in ("grudger", "defector"):
        package.match(Talker, opponent, rounds=1)
        said.append(set(capsys.readouterr().err.splitlines()))
    assert said[0] == said[1] and len(said[0]) == 1 and f"worker {os.getpid()}" not in said[0]


def test_ctrl_c_stops_a_match_that_hangs(package):
    signal.signal(signal.SIGINT, signal.default_int_handler)
    caller = os.getpid()

    class Sleeper(package.Strategy):
        def act(self):
            os.kill(caller, signal.SIGINT)
            signal.pause()

    with pytest.raises(KeyboardInterrupt):
        package.match(Sleeper, "random")
    assert package.match("defector", "cooperator", rounds=1).totals == [5, 0]


def test_threads_and_forked_children_get_their_own_answers(package):
    def total(rounds):
        return package.match("defector", "cooperator", rounds=rounds).totals[0]

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(total, range(1, 31))) == list(range(5, 155, 5))
    context = multiprocessing.get_context("fork")
    child = context.Process(target=lambda: os._exit(sum(total(1) for _ in range(20)) != 100))
    child.start()
    assert [total(2) for _ in range(20)] == 20 * [10]
    child.join()
    assert child.exitcode == 0


def test_a_slow_player_is_replayed_from_its_kept_moves(package):
    class Costly(package.Strategy):
        async def act(self):
            return os.urandom(1)[0] & 1

    spec = {"players": [Costly, "cooperator"], "pairings": [[Costly, "cooperator"]], "rounds": 40}
    spec |= {"repetitions": 1, "record": {"moves": True}}
    moves = package.run(spec).moves.set_index("player").moves["costly"]
    assert moves in package.replay(spec, Costly, "cooperator").moves
    assert package.match(Costly, "cooperator", rounds=40).moves[0] != moves
    assert 3 < package.evaluate([Costly], {"players": "cooperator", "repetitions": 1}).score[0] < 5


def ranked(package, entry, rules=NOISY):
    board = package.run({"players": [*FIELD, entry], **rules}).leaderboard.set_index("player")
    return board.loc[entry["name"], ["avg_payoff", "avg_payoff_se", "avg_payoff_ci95"]].tolist()


def test_scores_are_those_of_the_leaderboard(package):
    sets = [{"cd": 0.25, "dd": 0.5}, {"cd": 1.0, "dd": 0.0}]
    pupil = {"strategy": "memory-one", "name": "it"}
    expected = numpy.array([ranked(package, pupil | {"params": one}) for one in sets])
    named = package.evaluate(sets, {"players": [*FIELD, pupil], **NOISY}, player="it")
    assert named.iloc[:, :3].to_numpy() == pytest.approx(expected, rel=1e-9)
    assert list(named.fault) == ["", ""]
    searched = pupil | {"params": {"dd": {"search": "all"}, "cd": {"search": "all"}}}
    spec = {"players": [*FIELD, searched], **NOISY}
    assert package.evaluate(numpy.array([[0.5, 0.25], [0, 1]]), spec, jobs=1).equals(named)
    assert package.evaluate([pandas.Series(one) for one in sets], spec).equals(named)
    assert package.evaluate([], spec).empty and os.listdir() == []
    for candidate, words in [
        ({"cd": 2, "dd": 0}, "candidate 1: .*cd"),
        ({"cd": 0}, "dd"),
        ({"cd": 0, "dd": 0, "ddd": 1}, "ddd"),
        ([0.5], "one value for each of dd, cd"),
        ([math.inf, 0], "finite"),
    ]:
        with pytest.raises(package.SpecError, match=words):
            package.evaluate([sets[0], candidate], spec)
    with pytest.raises(package.SpecError, match="`player=`"):
        package.evaluate(sets, {"players": FIELD})


def test_the_train_section_gives_the_objective_and_the_held_out(package):
    train = {"player": "it", "objective": "worst_case", "hold_out": "cooperator"}
    players = ["grudger", "alternator", "cooperator", {"strategy": "memory-one", "name": "it"}]
    never = dict.fromkeys(["first", "cc", "cd", "dc", "dd"], 0)
    scores = package.evaluate([never], {"players": players, "rounds": 10, "train": train})
    assert (scores.score[0], scores.held_out_score[0]) == pytest.approx((1.4, 5))


def test_a_program_search_outlives_its_bad_programs(package):
    def program(signature, body):
        names = {"tourney": package, "os": os}
        exec(f"class Grudger(tourney.Strategy):\n def act({signature}): return {body}", names)
        return names["Grudger"]

    good = program("self", "1")
    bad = [program("self", "os.abort()"), program("self", "7"), program("self, what", "0")]
    scores = package.evaluate([good, *bad, "defector"], {"players": FIELD, **NOISY})
    expected = ranked(package, {"strategy": "defector", "name": "candidate"})[0]
    assert scores.score[0] == scores.score[4] == pytest.approx(expected, rel=1e-9)
    assert scores.score[1:4].isna().all()
    for fault, words in zip(scores.fault[1:], ["crashed", "illegal", "takes 'what'"], strict=False):
        assert words in fault
    with pytest.warns(package.DisqualifiedWarning, match="grudger is left out"):
        left = package.evaluate(["defector"], {"players": [bad[1], "cooperator"]})
    assert left.score[0] == 5


def test_a_score_over_a_suite_has_the_error_of_the_leaderboard(package):
    rules = NOISY | {"suite": {"name": "random", "count": 4}}
    pupil = {"strategy": "memory-one", "name": "it", "params": {"cd": 0.25}}
    scores = package.evaluate([{}], {"players": [*FIELD, pupil], **rules}, player="it")
    score, *errors = ranked(package, pupil, rules)
    assert scores.score[0] == pytest.approx(score, rel=1e-9)
    # The leaderboard allows for rare outcomes against each opponent, and the score once in all.
    assert list(scores.iloc[0, 1:3]) == pytest.approx(errors, rel=0.01)


def test_a_candidate_that_needs_another_game_gets_no_score(package):
    spec = {"players": ["random"], "game": "rock-paper-scissors", "rounds": 5}
    scores = package.evaluate(["prober", "q-learner"], spec)
    assert list(scores.score.isna()) == [True, False] and "needs two actions" in scores.fault[0]


def test_a_second_player_of_one_name_does_not_take_the_name_of_a_third(package):
    named = [("defector", "a-3"), ("cooperator", "a"), ("defector", "a")]
    players = [{"strategy": strategy, "name": name} for strategy, name in named]
    played = package.match(*players, game={"name": "public-goods", "players": 3}, rounds=2)
    assert played.actions.tolist() == [[1, 1], [0, 0], [1, 1]]
    assert len(set(played.players)) == 3
