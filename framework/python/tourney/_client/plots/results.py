"""The figures of a results folder."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from tourney._client.plots import marks
from tourney._client.plots.selection import At, Selection
from tourney._client.plots.style import axes, in_words, label

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from tourney._client.results import Results

Names = Sequence[str]
_MOST_DOTS = 30
_MOST_LINES = 8
# The main figure is that of the first of these tables that the results have.
_MAIN_FIGURES = {
    "comparison": "comparison",
    "fingerprint": "fingerprint",
    "training": "training",
    "society-curves": "society",
    "trajectory": "evolution",
    "fixation": "evolution",
    "resident-curves": "evolution",
    "best-responses": "best_responses",
}


class ResultPlots:
    """Each method returns matplotlib axes, and draws on `ax` if it is given.

    `figure` is a column of the table. In a sweep, `at` picks a tournament, as `{"noise": 0.1}`; a
    key that it leaves out takes its first value, and the title says so.
    """

    def __init__(self, results: Results) -> None:
        self._results = results

    def __call__(self, **options: Any) -> Axes:
        """The main figure of the command that made the results. It takes that method's options."""
        usual = "sweep" if self._swept("leaderboard") and "at" not in options else "leaderboard"
        name = next((f for table, f in _MAIN_FIGURES.items() if table in self._results), usual)
        ax: Axes = getattr(self, name)(**options)
        return ax

    def leaderboard(
        self,
        figure: str | None = None,
        *,
        top: int = _MOST_DOTS,
        highlight: Names = (),
        at: At | None = None,
        ax: Axes | None = None,
    ) -> Axes:
        """The `top` players, by the figure that ranks them unless another is given. Those in
        `highlight` stand out, and are shown wherever they rank.
        """
        shown = Selection(self._results, "leaderboard", at)
        figure = figure or shown.rows.ranked_by.iloc[0]
        marked = shown.names("player", highlight, [], 0)
        rows = shown.rows
        if figure in rows:
            rows = rows.sort_values(figure, ascending=False, kind="stable")
        names = [*shown.names("player", None, list(rows.player), top), *marked]
        rows = rows[rows.player.isin(names)]
        return shown.titled(marks.dots(rows, list(rows.player), figure, ax, marked))

    def head_to_head(
        self,
        figure: str = "avg_payoff",
        *,
        players: Names | None = None,
        at: At | None = None,
        ax: Axes | None = None,
    ) -> Axes:
        """A heat map of each player's figure against each opponent, the best players first."""
        # A suite's games are pooled, unless `at` picks one.
        pooled = [] if "suite.game" in (at or ()) else ["suite-pairings"]
        table = next((t for t in ("exact-pairings", *pooled) if t in self._results), "pairings")
        shown = Selection(self._results, table, at)
        order = self._ranked(shown)
        names = shown.names("player", players, order, _MOST_DOTS)
        rows = shown.rows[shown.rows.player.isin(names)]
        met = shown.names("opponent", None, [*order, *rows.opponent], len(shown.rows))
        # Among many, only the chosen players' own meetings, unless they have none.
        among = [name for name in names if name in met] if len(met) > _MOST_DOTS else met
        means = rows.groupby(["player", "opponent"])[figure].mean().unstack()
        matrix = means.reindex(index=names, columns=among or met).dropna(axis=1, how="all")
        ax = marks.heat_map(matrix, in_words(figure), ax)
        ax.set(xlabel="opponent", ylabel="player")
        return shown.titled(ax)

    def curves(
        self,
        player: str | None = None,
        opponents: Names | None = None,
        figure: str = "avg_payoff",
        *,
        at: At | None = None,
        ax: Axes | None = None,
    ) -> Axes:
        """One player's figure over the match, against each opponent. By default, a learner's."""
        shown = Selection(self._results, "curves", at)
        shown.note(shown.fix("player", player or self._learner(shown)))
        names = shown.names("opponent", opponents, self._ranked(shown, "opponent"), _MOST_LINES)
        series = {f"against {name}": rows for name, rows in shown.series("opponent", names).items()}
        return shown.titled(marks.lines(series, _time_of(shown), figure, ax))

    def probes(
        self,
        player: str | None = None,
        opponent: str | None = None,
        probes: Names | None = None,
        *,
        at: At | None = None,
        ax: Axes | None = None,
    ) -> Axes:
        """The mean of one player's probes over the match, against one opponent."""
        shown = Selection(self._results, "probes", at)
        shown.note(f"{shown.fix('player', player)} against {shown.fix('opponent', opponent)}")
        names = shown.names("probe", probes, list(shown.rows.probe), _MOST_LINES)
        return shown.titled(marks.lines(shown.series("probe", names), _time_of(shown), "value", ax))

    def sweep(
        self,
        key: str | None = None,
        figure: str | None = None,
        *,
        players: Names | None = None,
        at: At | None = None,
        ax: Axes | None = None,
    ) -> Axes:
        """Each player's figure along one swept key, by default the first."""
        main = ("leaderboard", "society", "fixation", "abundance")
        table = next((name for name in main if name in self._results), main[0])
        keys = [one for one in self._swept(table) if one not in (at or ())]
        key = key or next(iter(keys), "")
        if key not in keys:
            raise ValueError(f"give a swept key; there are {', '.join(keys) or 'none'}")
        shown = Selection(self._results, table, at, free=[key])
        usual = {"fixation": "fixation", "abundance": "share"}.get(table, "avg_payoff")
        figure = figure or (shown.rows.ranked_by.iloc[0] if table == main[0] else usual)
        if shown.rows[key].dtype.kind in "iuf":
            shown.rows = shown.rows.sort_values(key, kind="stable")
        names = shown.names("player", players, _by_mean(shown, figure), _MOST_LINES)
        return shown.titled(marks.lines(shown.series("player", names), key, figure, ax))

    def evolution(
        self, *, players: Names | None = None, at: At | None = None, ax: Axes | None = None
    ) -> Axes:
        """The types' shares over the generations, or else each type's chance to take over. With
        `mutants`, the residents' payoff over time.
        """
        if "resident-curves" in self._results:
            shown = Selection(self._results, "resident-curves", at)
            rows = shown.rows[shown.rows.figure == "avg_payoff"]
            ax = marks.lines({"": rows}, "mutants", "mean", ax)
            ax.set_ylabel("resident's payoff per round")
        elif "trajectory" in self._results:
            shown = Selection(self._results, "trajectory", at)
            names = shown.names("player", players, _by_mean(shown, "share"), _MOST_LINES)
            ax = marks.lines(shown.series("player", names), "generation", "share", ax)
        else:
            return self._ranking("fixation", "fixation", players, at, ax)
        return shown.titled(ax)

    def best_responses(
        self, *, players: Names | None = None, at: At | None = None, ax: Axes | None = None
    ) -> Axes:
        """What a best response earns against each player, from `analyse`."""
        return self._ranking("best-responses", "responder_payoff", players, at, ax)

    def training(self, *, ax: Axes | None = None) -> Axes:
        """The score of the search's leader, by the evaluations so far."""
        rows = Selection(self._results, "training", None).rows
        ax = marks.lines({"": rows}, "evaluations", "overall_score", ax)
        ax.set_ylabel("the leader's score, in the search")
        return ax

    def society(
        self,
        figure: str | None = None,
        *,
        players: Names | None = None,
        at: At | None = None,
        ax: Axes | None = None,
    ) -> Axes:
        """Each type's cooperation over the meetings, or its payoff in a game without C and D."""
        shown = Selection(self._results, "society-curves", at)
        figure = figure or ("cooperation" if shown.rows.cooperation.notna().any() else "avg_payoff")
        names = shown.names("player", players, _by_mean(shown, "avg_payoff"), _MOST_LINES)
        return shown.titled(marks.lines(shown.series("player", names), "meeting", figure, ax))

    def comparison(self, *, at: At | None = None, ax: Axes | None = None) -> Axes:
        """The difference between A and B over the whole field, and by opponent. With a sweep that
        `at` does not fix, the field's difference along the first key.
        """
        free = [key for key in self._swept("comparison") if key not in (at or ())][:1]
        shown = Selection(self._results, "comparison", at, free)
        field = shown.rows.opponent.isna()
        words = "{} minus {}".format(*map(label, self._results.manifest["details"]["compared"]))
        if free:
            rows = shown.rows[field]
            rows = rows.sort_values(free) if rows[free[0]].dtype.kind in "iuf" else rows
            ax = marks.lines({"": rows}, free[0], "difference", ax)
            ax.axhline(0, color="0.5", linewidth=0.8)
            ax.set_ylabel(f"{words},\npayoff per round")
            return shown.titled(ax)
        others = shown.rows[~field]
        if len(others) > _MOST_DOTS:
            shown.note(f"the {_MOST_DOTS} largest differences of {len(others):,}")
            others = others.loc[others.difference.abs().nlargest(_MOST_DOTS).index]
        others = others.sort_values("difference", ascending=False)
        rows = shown.rows.loc[[*shown.rows.index[field], *others.index]]
        names = list(rows.opponent.astype(object).fillna("the whole field"))
        ax = marks.dots(rows, names, "difference", ax, ["the whole field"])
        ax.axvline(0, color="0.5", linewidth=0.8)
        ax.set_xlabel(f"{words}\npayoff per round, with 95% intervals")
        return shown.titled(ax)

    def fingerprint(
        self, player: str | None = None, *, at: At | None = None, ax: Axes | None = None
    ) -> Axes:
        """Ashlock's fingerprint of one player, by default the first."""
        shown = Selection(self._results, "fingerprint", at)
        shown.note(shown.fix("player", player))
        grid = shown.rows.pivot(index="y", columns="x", values="avg_payoff")
        ax = axes(ax, height=3.8, width=4.8)
        mesh = ax.pcolormesh(grid.columns, grid.index, grid, cmap="cividis", rasterized=True)
        ax.figure.colorbar(mesh, ax=ax, label=in_words("avg_payoff"))
        ax.set(
            xlabel="x: the probe answers D with C", ylabel="y: the probe answers C with D", aspect=1
        )
        return shown.titled(ax)

    def _ranking(
        self, table: str, figure: str, players: Names | None, at: At | None, ax: Axes | None
    ) -> Axes:
        shown = Selection(self._results, table, at)
        names = shown.names("player", players, _by_mean(shown, figure), _MOST_DOTS)
        series = shown.series("player", names)
        rows = shown.rows.loc[[one.index[0] for one in series.values()]]
        return shown.titled(marks.dots(rows, list(series), figure, ax))

    def _swept(self, table: str) -> list[str]:
        """A table that pools a suite of games lacks the last key."""
        columns = self._results.get(table, ())
        return [key for key in self._results.manifest["sweep_keys"] if key in columns]

    def _ranked(self, shown: Selection, column: str = "player") -> list[str]:
        """The leaderboard's order in the tournament that is shown, and then any others."""
        if "leaderboard" not in self._results:
            return _by_mean(shown, "avg_payoff")
        board = self._results["leaderboard"]
        for key in self._swept("leaderboard"):
            board = board[board[key] == shown.rows[key].iloc[0]]
        return [*board.player, *shown.rows[column]]

    def _learner(self, shown: Selection) -> str | None:
        players = set(shown.rows.player)
        return next((n for n in self._results.manifest.get("learners", ()) if n in players), None)


def _by_mean(shown: Selection, figure: str) -> list[str]:
    if figure not in shown.rows:
        return list(shown.rows.player)
    means = shown.rows.groupby("player")[figure].mean()
    return list(means.sort_values(ascending=False, kind="stable").index)


def _time_of(shown: Selection) -> str:
    return "episode" if "episode" in shown.rows else "round"
