"""Banerjee and Sen's closed forms, and the tables and figures of the specs beside this file."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray

Results = Iterator[tuple[str, pd.DataFrame | Figure]]
Numbers = NDArray[np.float64]

R, S, T, P = 3, 0, 5, 1
N = 400
SHORT_NAMES = {
    "players.cjal.epsilon": "epsilon",
    "players.cjal.explore_rounds": "N",
    "game.T": "T",
    "game.P": "P",
    "game.players": "players",
    "game.multiplier": "multiplier",
}
FINAL = "final_mutual_cooperation"
FINAL_LABEL = "mutual cooperation in the last tenth"


def phi(eps: float, n: Numbers) -> Numbers:
    """E(C) - E(D), n rounds of greedy defection after the N random ones: equations 5 and 6."""
    mixed = N / 4 + n * eps * (1 - eps)
    cooperating = ((N / 4 + n * eps**2) * R + mixed * S) / (N / 2 + n * eps)
    defecting = ((N / 4 + n * (1 - eps) ** 2) * P + mixed * T) / (N / 2 + n * (1 - eps))
    return cooperating - defecting


def threshold() -> float:
    """The epsilon above which phi is negative for every n, by bisection. N cancels out."""
    n = np.geomspace(1, 1e4 * N, 10_000)
    low, high = 0.0, 0.5
    while high - low > 1e-9:
        middle = (low + high) / 2
        low, high = (middle, high) if phi(middle, n).max() > 0 else (low, middle)
    return low


def least_multiplier(players: int) -> float:
    """R + S > 2P in the public goods game: contributing among random players beats no one's."""
    return 2 * players / (players + 1)


def read(run: Path, name: str = "pairings.csv") -> pd.DataFrame:
    return pd.read_csv(run / name).rename(columns=SHORT_NAMES)


def chart(x: str, y: str, title: str) -> tuple[Figure, Axes]:
    figure = Figure()
    return figure, figure.add_subplot(xlabel=x, ylabel=y, title=title)


def final_cooperation(
    rows: pd.DataFrame, x: str, lines: list[str], title: str
) -> tuple[Figure, Axes]:
    """A line over x for each combination of the other keys, with 95% intervals."""
    figure, axes = chart(x, FINAL_LABEL, title)
    for values, line in rows.groupby(lines):
        label = ", ".join(f"{key} = {value:,}" for key, value in zip(lines, values, strict=True))
        axes.errorbar(line[x], line[FINAL], 1.96 * line[f"{FINAL}_se"], marker="o", label=label)
    return figure, axes


def self_play(run: Path) -> Results:
    probes = read(run, "probes.csv")
    table = probes.pivot(index=["P", "epsilon", "round"], columns="probe", values="value")
    table = table.reset_index()
    yield "self-play", table.round(3)
    for number, p, eps, stem, quantity in [
        (2, 1, 0, "utility", "expected utility"),
        (3, 1, 0, "Pr", "conditional probability"),
        (4, 2, 0, "utility", "expected utility"),
        (5, 1, 0.1, "utility", "expected utility"),
    ]:
        figure, axes = chart("round", f"{quantity}, mean over runs", f"P = {p}, epsilon = {eps}")
        case = table[(table["P"] == p) & (table["epsilon"] == eps)].set_index("round")
        for name, values in case.filter(like=stem).items():
            axes.plot(values, label=name)
        axes.legend()
        yield f"figure-{number}", figure


def epsilon(run: Path) -> Results:
    n = np.linspace(0, 5000, 101)
    curves = {f"epsilon = {eps}": phi(eps, n) for eps in (0.001, 0.011, 0.021, 0.041, 0.101)}
    yield "phi", pd.DataFrame({"n": n} | curves).round(4)
    figure, axes = chart(
        "n, rounds after the N random ones", "phi = E(C) - E(D)", "Equations 5 and 6"
    )
    axes.axvspan(0, 1000, color="0.92", label="the paper's range of n")
    axes.axhline(0, color="black", linewidth=0.6)
    for label, values in curves.items():
        axes.plot(n, values, label=label)
    figure.legend(loc="outside right center")
    yield "figure-1", figure

    rows = read(run)[["rounds", "epsilon", FINAL, f"{FINAL}_se"]]
    yield "epsilon", rows.assign(threshold=threshold())
    figure, axes = final_cooperation(rows, "epsilon", ["rounds"], "Theorem 1 in play")
    axes.axvline(threshold(), color="black", linewidth=0.8, label=f"threshold {threshold():.4f}")
    axes.legend()
    yield "epsilon", figure


def boundary(run: Path) -> Results:
    rows = read(run)[["rounds", "N", "P", FINAL, f"{FINAL}_se"]]
    yield "boundary", rows
    figure, axes = final_cooperation(rows, "P", ["N", "rounds"], "Theorem 2 in play")
    axes.axvline((R + S) / 2, color="black", linewidth=0.8, label="R + S = 2P")
    axes.legend()
    yield "boundary", figure


def opponents(run: Path) -> Results:
    rows = read(run)
    rows = rows.assign(lag=rows["player"].str.extract(r"lag=(\d+)")).dropna(subset="lag")
    table = rows.pivot(index=["lag", "epsilon", "T", "P"], columns="opponent", values=FINAL)
    yield "opponents", table.round(3).reset_index()

    figure = Figure(figsize=(8.4, 7.6))
    cases = table.groupby(["lag", "epsilon"])
    grid = figure.subplots(cases.ngroups, table.shape[1], sharex=True, sharey=True)
    for panels, ((lag, eps), case) in zip(grid, cases, strict=True):
        for axes, opponent in zip(panels, table.columns, strict=True):
            cells = case.reset_index().pivot(index="T", columns="P", values=opponent)
            image = axes.imshow(cells, vmin=0, vmax=1, origin="lower", aspect="auto")
            axes.set_xticks(range(cells.shape[1]), [f"{p:g}" for p in cells.columns], size=7)
            axes.set_yticks(range(cells.shape[0]), [f"{t:g}" for t in cells.index], size=7)
        panels[0].set_ylabel(f"lag {lag}\nepsilon {eps:g}\nT")
    for top, bottom, opponent in zip(grid[0], grid[-1], table.columns, strict=True):
        top.set_title(opponent)
        bottom.set_xlabel("P")
    figure.colorbar(image, ax=grid, label=FINAL_LABEL, shrink=0.5)
    yield "opponents", figure


def many_players(run: Path) -> Results:
    rows = read(run).query("multiplier < players")
    optimum = rows["multiplier"] - 1
    rows = rows[["players", "multiplier", FINAL, f"{FINAL}_se"]].assign(
        share_of_optimum=rows["final_avg_payoff"] / optimum,
        share_of_optimum_se=rows["final_avg_payoff_se"] / optimum,
    )
    yield "many-players", rows
    figure = Figure(figsize=(8.4, 3.6))
    left, right = figure.subplots(1, 2)
    left.set(xlabel="multiplier", ylabel=FINAL_LABEL, title="Everyone contributes")
    right.set(xlabel="multiplier", ylabel="payoff in the last tenth / optimum")
    right.set_title("The upright lines are at 2n / (n + 1)")
    for players, line in rows.groupby("players"):
        left.plot(line["multiplier"], line[FINAL], marker="o", label=f"n = {players} players")
        (drawn,) = right.plot(line["multiplier"], line["share_of_optimum"], marker="o")
        right.axvline(least_multiplier(players), color=drawn.get_color(), linewidth=0.6)
    left.legend()
    yield "many-players", figure
