"""The look that all figures share. It changes none of matplotlib's global settings."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Okabe and Ito's, which colour-blind readers can tell apart. Dashes keep lines apart in grey.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#999999")
DASHES = ("-", "--", "-.", ":")
WIDTH, HEIGHT = 6.4, 3.6
_LONGEST_LABEL = 48
_WORDS = {
    "avg_payoff": "payoff per round",
    "final_avg_payoff": "payoff per round, in the final window",
    "opponent_avg_payoff": "opponent's payoff per round",
    "responder_payoff": "payoff per round of a best response",
    "fixation": "chance to take over",
    "share": "share of the population",
}


def axes(ax: Axes | None, height: float = HEIGHT, width: float = WIDTH) -> Axes:
    """The caller's axes, or those of a new figure. Sizes are in inches."""
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.figure(figsize=(width, height), constrained_layout=True).add_subplot()
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def label(text: object) -> str:
    """A user's text, short enough to fit, and not to be read as a formula."""
    shown = str(text)
    if len(shown) > _LONGEST_LABEL:
        shown = f"{shown[: _LONGEST_LABEL // 2]}…{shown[1 - _LONGEST_LABEL // 2 :]}"
    return shown.replace("$", r"\$")


def in_words(column: str) -> str:
    return _WORDS.get(column, column.replace("_", " "))


def action_colours(count: int) -> Sequence[str]:
    """Many actions, such as prices, are taken to be in order, and go from blue to orange."""
    if count <= len(COLOURS):
        return COLOURS[:count]
    shares = (action / (count - 1) for action in range(count))
    return [f"#{int(213 * s):02x}{int(114 - 20 * s):02x}{int(178 * (1 - s)):02x}" for s in shares]


def legend(ax: Axes, handles: Sequence[Any], names: Iterable[object]) -> None:
    """Beside the axes, where it hides no data."""
    ax.legend(
        handles,
        [label(name) for name in names],
        loc="upper left",
        bbox_to_anchor=(1.01, 1),
        frameon=False,
        fontsize="small",
    )
