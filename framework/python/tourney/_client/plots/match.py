"""The figures of one match."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tourney._client.plots import marks
from tourney._client.plots.style import COLOURS, action_colours, axes, label, legend

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from tourney._client.matches import Match

# Beyond these, rounds are too narrow to divide with lines, or to mark with dots.
_MOST_DIVIDED = 100
_MOST_MARKED = 400
_MOST_PROBES = 8


class MatchPlots:
    """Each method returns matplotlib axes, and draws on `ax` if it is given."""

    def __init__(self, match: Match) -> None:
        self._match = match

    def __call__(self, *, ax: Axes | None = None) -> Axes:
        """The moves: a strip for each seat, with a dot where the move was not the one intended."""
        from matplotlib import patches
        from matplotlib.colors import to_rgb

        match = self._match
        seats = range(len(match.players))
        names = list(dict.fromkeys(name for own in match.action_names for name in own))
        colours = dict(zip(names, map(to_rgb, action_colours(len(names)))))
        strips = [[colours[name] for name in match._names("moves", seat)] for seat in seats]
        ax = axes(ax, height=0.8 + 0.4 * len(seats))
        if match.rounds:
            extent = (0.5, match.rounds + 0.5, len(seats) - 0.5, -0.5)
            smoothing = "nearest" if match.rounds <= _MOST_MARKED else "antialiased"
            ax.imshow(strips, aspect="auto", extent=extent, interpolation=smoothing)
        for seat in seats[1:]:
            ax.axhline(seat - 0.5, color="white", linewidth=3)
        for round in range(1, match.rounds if match.rounds <= _MOST_DIVIDED else 0):
            ax.axvline(round + 0.5, color="white", linewidth=0.6)
        if match.rounds <= _MOST_MARKED:
            slips = match.frame[match.frame.move != match.frame.intended]
            ax.scatter(slips["round"], slips.seat, s=9, color="white", linewidths=0, zorder=3)
        ax.set_yticks(seats, [label(player) for player in match.players])
        ax.tick_params(left=False)
        ax.spines[:].set_visible(False)
        ax.locator_params(axis="x", integer=True)
        ax.set_xlabel("round")
        shown = names if len(names) <= len(COLOURS) else [names[0], names[-1]]
        legend(ax, [patches.Patch(color=colours[name]) for name in shown], shown)
        return ax

    def payoffs(self, *, ax: Axes | None = None) -> Axes:
        """Each seat's payoff per round, over the rounds so far."""
        series = {
            self._name(seat): rows.assign(avg_payoff=rows.payoff.cumsum() / rows["round"])
            for seat, rows in self._match.frame.groupby("seat")
        }
        ax = marks.lines(series, "round", "avg_payoff", ax)
        ax.set_ylabel("payoff per round, so far")
        return ax

    def probes(self, *names: str, ax: Axes | None = None) -> Axes:
        """The probes whose names contain one of `names`. Without any, the first eight."""
        groups = self._match.probes.groupby(["seat", "probe"], sort=False)
        series = {
            f"{self._name(seat)}: {probe}": rows
            for (seat, probe), rows in groups
            if not names or any(name in probe for name in names)
        }
        if not series:
            known = ", ".join(self._match.probes.probe.unique()) or "none"
            raise ValueError(f"there is no such probe; this match has {known}")
        shown = series if names else dict(list(series.items())[:_MOST_PROBES])
        return marks.lines(shown, "round", "value", ax)

    def _name(self, seat: int) -> str:
        players = self._match.players
        return players[seat] + (f" (seat {seat})" if players.count(players[seat]) > 1 else "")
