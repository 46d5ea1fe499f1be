"""The tables and the figure of the spec beside this file."""

from collections.abc import Iterator
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

Results = Iterator[tuple[str, pd.DataFrame | Figure]]
NAMED = ["s-plus-plus", "fictitious-play", "m-qubed", "wolf-phc", "cjal"]


def kind_of(game: "pd.Series[str]") -> str:
    equilibria = set(game["equilibria"].split())
    if "44" in game["suite.game"]:
        return "no conflict"
    if not equilibria:
        return "no pure equilibrium"
    if len(equilibria) == 2:
        return "two equilibria"
    if equilibria <= set(game["pareto_optima"].split()):
        return "one equilibrium, Pareto-optimal"
    return "one equilibrium, not Pareto-optimal"


def by_kind_of_game(run: Path) -> pd.DataFrame:
    games = pd.read_csv(run / "suite-games.csv", keep_default_na=False)
    games["kind"] = [kind_of(game) for _, game in games.iterrows()]
    rows = pd.read_csv(run / "game-leaderboards.csv").merge(games, on=["rounds", "suite.game"])
    rows["variance"] = rows["avg_payoff_se"] ** 2
    table = rows.groupby(["rounds", "kind", "player"], as_index=False).agg(
        games=("avg_payoff", "size"),
        avg_payoff=("avg_payoff", "mean"),
        variance=("variance", "sum"),
    )
    table["avg_payoff_se"] = table.pop("variance") ** 0.5 / table["games"]
    ranks = table.groupby(["rounds", "kind"])["avg_payoff"].rank("min", ascending=False)
    return table.assign(rank=ranks.astype(int))


def comparison(run: Path) -> Results:
    board = pd.read_csv(run / "leaderboard.csv").merge(pd.read_csv(run / "suite.csv"))
    figures = ["avg_payoff", "final_avg_payoff", "ends_pareto_optimal", "ends_at_equilibrium"]
    errors = [name + suffix for name in figures for suffix in ("", "_se")]
    yield "leaderboard", board[["rounds", "player", "rank", "best_rank", "worst_rank", *errors]]

    sides = pd.read_csv(run / "suite-pairings.csv")
    columns = ["avg_payoff", "avg_payoff_se", "opponent_avg_payoff"]
    own = sides[(sides["player"] == "cjal") | (sides["player"] == sides["opponent"])]
    yield "pairings", own[["rounds", "player", "opponent", *columns, *errors[4:6]]]
    yield "kinds-of-game", by_kind_of_game(run)

    figure = Figure()
    axes = figure.add_subplot(xlabel="rounds", ylabel="payoff a round, from 0 to 1", xscale="log")
    payoffs = board.pivot_table("avg_payoff", "rounds", "player")
    for player in NAMED:
        axes.plot(payoffs[player], marker="o", label=player)
    axes.plot(payoffs.drop(columns=NAMED), color="0.8", linestyle="-", linewidth=1, zorder=0)
    figure.legend(loc="outside right center")
    yield "leaderboard", figure
