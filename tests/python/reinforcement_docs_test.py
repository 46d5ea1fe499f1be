"""Runs the manual's examples of batched strategies and environments."""

import os
import subprocess

RECIPE = "docs/recipes/reinforcement-learning.md"


def run_script(tourney, text):
    """In the workers' interpreter, which can load a package that was built with the sanitizers."""
    env = os.environ | {"PYTHONPATH": str(tourney.build / "lib/tourney/python")}
    command = [env["TOURNEY_PYTHON"], "-c", text]
    return subprocess.check_output(command, env=env, cwd=tourney.folder, text=True)


def test_batched_strategies(tourney):
    tourney.follow("docs/reference/plugins/batched-strategies.md")
    row = tourney.results("results/runs/sulker").pairing("sulker", "defector")
    # It cooperates for 1 / 0.8 rounds on average, and then sulks for 3.
    assert abs(float(row["cooperation"]) - 1.25 / 4.25) < 0.03


def test_environments(tourney):
    ((_, example),) = tourney.examples("docs/reference/environments.md")
    run_script(tourney, example)


def test_the_recipe(tourney):
    (_, by_hand), (_, printed), *later = tourney.examples(RECIPE)
    assert run_script(tourney, by_hand) == printed
    # The rest needs torch, so it is only held to the script that is shipped.
    script = (tourney.source / RECIPE.removesuffix(".md") / "ppo.py").read_text()
    assert all(block in script for language, block in later if language == "python")
