"""Draws the rows of a table as dots, lines or a heat map, with their 95% intervals."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from tourney._client.plots.style import COLOURS, DASHES, axes, in_words, label, legend

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

_FEW_POINTS = 20
_MOST_ANNOTATED = 12
_MOST_LABELLED = 50


def _bounds(rows: DataFrame, column: str) -> tuple[Any, Any] | None:
    if column not in rows:
        numbers = ", ".join(rows.select_dtypes("number"))
        raise ValueError(f"this table has no '{column}'; it has {numbers}")
    if f"{column}_ci95" in rows:
        return rows[column] - rows[f"{column}_ci95"], rows[column] + rows[f"{column}_ci95"]
    return (rows[f"{column}_low"], rows[f"{column}_high"]) if f"{column}_low" in rows else None


def dots(
    rows: DataFrame, names: Sequence[str], column: str, ax: Axes | None, marked: Sequence[str] = ()
) -> Axes:
    """A dot and whisker for each row, the first at the top. The `marked` names stand out."""
    bounds = _bounds(rows, column)
    ax = axes(ax, height=0.9 + 0.22 * max(len(rows), 3))
    places = list(range(len(rows)))
    colours = [COLOURS[name in marked] for name in names]
    if bounds:
        ax.hlines(places, *bounds, colors=colours, linewidth=1.5)
    ax.scatter(rows[column], places, c=colours, s=22, zorder=3)
    ax.set_yticks(places, [label(name) for name in names])
    for tick, name in zip(ax.get_yticklabels(), names):
        if name in marked:
            tick.set_fontweight("bold")
    ax.set_ylim(len(rows) - 0.4, -0.6)
    ax.grid(axis="y", color="0.92")
    ax.set_axisbelow(True)
    known = bounds and (bounds[1] > bounds[0]).any()
    ax.set_xlabel(in_words(column) + (", with 95% intervals" if known else ""))
    return ax


def lines(series: dict[str, DataFrame], x: str, y: str, ax: Axes | None) -> Axes:
    """A line and a band for each table, under its name. A lone name "" needs no legend."""
    bounds = [_bounds(rows, y) for rows in series.values()]
    ax = axes(ax)
    handles = []
    for number, (rows, band) in enumerate(zip(series.values(), bounds)):
        ordered = rows[x].dtype.kind in "iuf"
        places = rows[x] if ordered else rows[x].map(label)
        colour = COLOURS[number % len(COLOURS)]
        dashes = DASHES[(number + number // len(COLOURS)) % len(DASHES)]
        marker = "o" if len(rows) <= _FEW_POINTS else ""
        handles += ax.plot(places, rows[y], color=colour, ls=dashes, marker=marker, markersize=3.5)
        if band and len(rows) > 1:
            ax.fill_between(places, *band, color=colour, alpha=0.18, linewidth=0)
    if any(series):
        legend(ax, handles, series)
    ax.set_xlabel(label(x))
    ax.set_ylabel(in_words(y))
    return ax


def heat_map(table: DataFrame, words: str, ax: Axes | None) -> Axes:
    """`table` has a name for each row and each column."""
    height, width = table.shape
    inches = (min(2.6 + 0.42 * count, 10) for count in (height - 1, width + 2))
    ax = axes(ax, *inches)
    image: Any = ax.imshow(
        table.to_numpy(float), cmap="cividis", aspect="auto", interpolation="nearest"
    )
    ax.figure.colorbar(image, ax=ax, label=words)
    size = "medium" if max(table.shape) <= 2 * _MOST_ANNOTATED else "x-small"
    rows, columns = ([*map(label, n)] if len(n) <= _MOST_LABELLED else [] for n in table.axes)
    ax.set_yticks(range(len(rows)), rows, fontsize=size)
    ax.set_xticks(
        range(len(columns)), columns, rotation=45, ha="right", rotation_mode="anchor", fontsize=size
    )
    ax.spines[:].set_visible(False)
    for row in range(height if max(table.shape) <= _MOST_ANNOTATED else 0):
        for column, value in table.iloc[row].reset_index(drop=True).dropna().items():
            colour = "black" if image.norm(value) > 0.55 else "white"
            text = f"{value:.2f}" if abs(value) < 100 else f"{value:.3g}"
            ax.text(column, row, text, ha="center", va="center", color=colour, fontsize="small")
    return ax
