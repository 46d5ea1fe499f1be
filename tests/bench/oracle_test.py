"""The program and the plain loop share no code, and must estimate the same payoffs."""

import calvano
import learners
import plain
import pytest
import societies
import states
import timing


@pytest.mark.parametrize(
    "work",
    [
        plain.leaders("leaders", 8191, 1, 100, rounds=3000, repetitions=300),
        plain.leaders("noisy leaders", 8191, 1, 100, rounds=2000, repetitions=100, noise=0.01),
        plain.cjal("cjal", rounds=3000, repetitions=300),
        plain.cjal("three players", 3, rounds=1000, repetitions=300),
        plain.market("15 actions", rounds=3000, repetitions=50),
        plain.grudger("random endings", end_probability=0.05, repetitions=20_000),
        plain.field_of("round robin", 2003),
        *(states.work(loop, "50 rounds", rounds=50, repetitions=20_000) for loop in states.KINDS),
    ],
    ids=lambda work: work.name,
)
def test_agrees_with_the_plain_loop(tourney, work):
    runner = timing.Tourney(tourney.program, tourney.folder)
    _, (expected, error) = work.play_plainly(runner, runs=1)
    runner.run(work.spec, runs=1)
    mean, our_error = runner.payoff(work.counts)
    assert mean == pytest.approx(expected, abs=4.5 * (error**2 + our_error**2) ** 0.5 + 1e-7)


def test_collusion_agrees_with_the_plain_loop(tourney):
    runner = timing.Tourney(tourney.program, tourney.folder)
    _, expected = calvano.play_plainly(runner, 128, 1e-4, 10_000)
    _, found = calvano.play(runner, 128, 1e-4, 10_000)
    for ours, theirs in zip(found, expected, strict=True):
        timing.agree("collusion", ours, theirs)


@pytest.mark.parametrize("exploration", societies.LEARNERS)
@pytest.mark.parametrize("play", societies.PLAYS)
def test_a_society_agrees_with_the_plain_loop(tourney, play, exploration):
    runner = timing.Tourney(tourney.program, tourney.folder)
    work = societies.Work(play, exploration, side=12, meetings=150, societies=40)
    timing.agree(work.name, work.ours(runner, runs=1)[1], work.plain(runner, runs=1)[1])


@pytest.mark.parametrize(
    "work",
    [
        learners.self_play("fictitious-play", 5, 100, 2000),
        learners.self_play("regret-matching", 5, 100, 2000),
        learners.self_play("ewa", 5, 100, 2000),
        learners.self_play("minimax-q", 2, 100, 2000),
        learners.suite(6, 2, 100, 200),
        learners.episodes("roth-erev", 30, 10, 1000),
        learners.episodes("q-learner", 30, 10, 1000),
    ],
    ids=lambda work: work.loop,
)
def test_a_learner_agrees_with_the_plain_loop(tourney, work):
    runner = timing.Tourney(tourney.program, tourney.folder)
    timing.agree(work.name, work.ours(runner, runs=1)[1], work.plain(runner, runs=1)[1])
