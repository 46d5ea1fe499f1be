"""The tables and the figure of the spec beside this file, in returns over 1,000 throws."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

THROWS = 1000
SCORES = ["avg_payoff", "worst_case", "aggregate"]


def benchmark(run: Path) -> Iterator[tuple[str, pd.DataFrame | Figure]]:
    board = pd.read_csv(run / "leaderboard.csv", index_col="player").query("pool == 'rows'")
    sides = pd.read_csv(run / "pairings.csv")
    sides = sides[sides["player"].isin(board.index)]
    size = {"repetitions": sides["repetitions"].min()}
    columns = [name + suffix for name in SCORES for suffix in ("", "_se")]
    yield "scores", (THROWS * board[columns]).reset_index().assign(**size)

    returns = sides[["player"]].assign(
        bot=sides["opponent"].str.removeprefix("openspiel:"),
        mean_return=THROWS * sides["avg_payoff"],
        mean_return_se=THROWS * sides["avg_payoff_se"],
    )
    # Every third bot by name was kept out of the forecaster's design.
    held_out = sorted(set(returns["bot"]))[2::3]
    returns.insert(2, "bots", np.where(returns["bot"].isin(held_out), "held out", "design"))
    yield "returns", returns.assign(**size)

    groups = returns.groupby(["player", "bots"]).agg(
        mean_return=("mean_return", "mean"),
        mean_return_se=("mean_return_se", lambda errors: np.hypot.reduce(errors) / len(errors)),
        worst_return=("mean_return", "min"),
    )
    yield "held-out", groups.reset_index().assign(**size)

    table = returns.pivot(index="bot", columns="player", values="mean_return")
    table = table.sort_values("greenberg").rename(lambda bot: bot + " *" * (bot in held_out))
    figure = Figure(figsize=(6, 8))
    axes = figure.add_subplot(xlabel="mean return over 1,000 throws (* held out)")
    for player, marker in (("forecaster", "o"), ("greenberg", "x")):
        axes.plot(table[player], table.index, marker, label=player)
    axes.margins(y=0.015)
    axes.legend(loc="lower right")
    yield "returns", figure
