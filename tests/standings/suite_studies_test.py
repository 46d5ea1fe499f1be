"""Suites of games in longer runs: their errors, and the manual's examples."""

import re
import statistics

import pytest


def test_pooled_errors_match_the_spread_over_seeds(tourney):
    # Twelve copies of one game would be one sample twelve times, if they shared their streams.
    learners = ["random", "independent-learner"]
    spec = {"suite": ["battle-of-the-sexes"] * 12, "players": learners, "self_play": "off"}
    spec |= {"rounds": 20, "repetitions": 30, "sweep": {"seed": {"from": 1, "to": 120}}}
    run = tourney.run(spec)
    for file, column in (("leaderboard.csv", "avg_payoff"), ("suite.csv", "ends_pareto_optimal")):
        rows = [row for row in run.rows(file) if row["player"] == "random"]
        assert len(rows) == 120
        spread = statistics.stdev(float(row[column]) for row in rows)
        # The spread of 120 runs is itself uncertain by 6.5%.
        stated = statistics.fmean(float(row[f"{column}_se"]) for row in rows)
        assert stated == pytest.approx(spread, rel=0.2)


@pytest.mark.parametrize("page", ["recipes/benchmark-a-learner", "reference/suites"])
def test_the_manuals_examples_run(tourney, page):
    ran = 0
    for language, text in tourney.examples(f"docs/{page}.md"):
        if language == "python" and (name := re.match(r"# (\S+\.py)", text)):
            (tourney.folder / name[1]).write_text(text)
        elif language == "yaml":
            spec = text if "players:" in text else text + "players: [ucb, random]\n"
            small = ["--set", "rounds=10", "--set", "repetitions=2"]
            ran += bool(tourney.run(spec, *small).rows("suite.csv"))
    assert ran
