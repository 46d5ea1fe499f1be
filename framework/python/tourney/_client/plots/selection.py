"""Picks the rows of a table that one figure shows, and remembers the choices for its title."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from tourney._client.plots.style import label

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

    from tourney._client.results import Results

At = Mapping[str, Any]
_NEEDS = {
    "curves": "; add `record: {curves: true}` to the spec",
    "probes": "; add `record: {probes: true}` to the spec",
}


class Selection:
    def __init__(
        self, results: Results, table: str, at: At | None, free: Sequence[str] = ()
    ) -> None:
        """One tournament of a sweep, but for the `free` keys. Others take the value in `at`, or
        else their first.
        """
        if table not in results:
            raise ValueError(f"these results have no table '{table}'{_NEEDS.get(table, '')}")
        self.rows: DataFrame = results[table]
        self._notes: list[str] = []
        if self.rows.empty:
            raise ValueError(f"the table '{table}' has no rows to draw")
        keys = [*results.manifest["sweep_keys"], *(["pool"] if "pool" in self.rows else [])]
        for key in at or ():
            if key not in keys:
                raise ValueError(
                    f"'{key}' is not swept; the sweep has {', '.join(keys) or 'no key'}"
                )
        for key in keys:
            if key in self.rows and key not in free:
                value = self.fix(key, (at or {}).get(key))
                self.note(f"{key} = {value}")

    def fix(self, column: str, wanted: object = None) -> Any:
        """Keeps the rows with that value, or with the first. Returns the value."""
        values = list(self.rows[column].dropna().unique())
        found = [value for value in values if wanted is None or _same(value, wanted)]
        if not found:
            raise ValueError(f"{column} is never {wanted!r}; it is {_some(values)}")
        self.rows = self.rows[self.rows[column] == found[0]]
        return found[0]

    def names(
        self, column: str, wanted: Sequence[str] | None, order: list[str], most: int
    ) -> list[str]:
        """The names that are `wanted`, or else the first in `order`."""
        known = set(self.rows[column])
        if wanted is None:
            order = [name for name in dict.fromkeys(order) if name in known]
            if len(order) > most:
                self.note(f"the top {most} of {len(order):,}")
            return order[:most]
        chosen = [wanted] if isinstance(wanted, str) else list(wanted)
        for name in chosen:
            if name not in known:
                raise ValueError(f"no {column} is named {name!r}; there are {_some(sorted(known))}")
        return chosen

    def series(self, column: str, names: Sequence[str]) -> dict[str, DataFrame]:
        """The rows of each name, and of each seat where it has several."""
        found: dict[str, DataFrame] = {}
        for name in names:
            rows = self.rows[self.rows[column] == name]
            if "seat" in rows and rows.seat.nunique() > 1:
                found |= {f"{name} (seat {seat})": part for seat, part in rows.groupby("seat")}
            else:
                found[name] = rows
        return found

    def note(self, text: str) -> None:
        self._notes.append(text)

    def titled(self, ax: Axes) -> Axes:
        if self._notes:
            ax.set_title(", ".join(map(label, self._notes)), loc="left", fontsize="medium")
        return ax


def _same(value: Any, wanted: Any) -> bool:
    try:
        return (
            isinstance(wanted, (int, float))
            and math.isclose(float(value), wanted)
            or value == wanted
        )
    except ValueError:
        return False


def _some(values: Sequence[object]) -> str:
    return ", ".join(map(str, values[:12])) + (" and more" if len(values) > 12 else "")
