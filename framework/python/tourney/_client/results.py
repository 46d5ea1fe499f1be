"""A results folder as data frames."""

from __future__ import annotations

import functools
import io
import json
import os
import shutil
import subprocess
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tourney._client import markup
from tourney._client.plots.results import ResultPlots
from tourney._tree import PROGRAM

if TYPE_CHECKING:
    from pandas import DataFrame

_FORMAT_VERSION = 1
_SHOWN_ROWS = 20
# Results show themselves by the first of these tables that they have.
_MAIN_COLUMNS = {
    "comparison": "opponent difference difference_ci95 better a_payoff b_payoff",
    "leaderboard": "pool rank player avg_payoff avg_payoff_ci95 relative_payoff win_rate",
    "champion": "role player field score score_ci95 avg_payoff ceiling",
    "society": "player members avg_payoff avg_payoff_ci95 cooperation final_cooperation",
    "fixation": "player seat members fixation fixation_low fixation_high exact",
    "abundance": "player seat share share_low share_high",
    "residents": "figure mean mean_ci95",
    "best-responses": "player seat responder_payoff payoff_best_case payoff_worst_case states",
}


class Results(Mapping[str, "DataFrame"]):
    """The tables of one command, by the names of their files: `results["best-responses"]`, or
    `results.best_responses`. A later run into the same folder does not change them.
    """

    folder: Path
    manifest: dict[str, Any]

    def __init__(self, folder: Path, manifest: dict[str, Any]) -> None:
        self.folder = folder
        self.manifest = manifest
        self._tables: dict[str, bytes | DataFrame] = {
            name.removesuffix(".csv"): (folder / name).read_bytes() for name in manifest["tables"]
        }

    @property
    def disqualified(self) -> list[str]:
        """The entrants that faulted. `manifest["disqualified"]` says where and why."""
        return [fault["entrant"] for fault in self.manifest["disqualified"]]

    @property
    def plot(self) -> ResultPlots:
        """`plot()` draws the main figure. Its methods, such as `plot.head_to_head()`, draw more."""
        return ResultPlots(self)

    def save(self, folder: str | os.PathLike[str]) -> Results:
        """Copies the results, with their report and spec, to a new folder, and returns the copy."""
        now = self.folder / "manifest.json"
        if not now.exists() or json.loads(now.read_bytes()) != self.manifest:
            raise ValueError(f"{self.folder} no longer holds these results; repeat the call")
        shutil.copytree(self.folder, folder, ignore=shutil.ignore_patterns("previous", ".*"))
        return load(folder)

    def __getitem__(self, name: str) -> DataFrame:
        table = self._tables[name]
        if isinstance(table, bytes):
            table = self._tables[name] = _parsed(table, _text_columns().get(f"{name}.csv", []))
        return table

    def __getattr__(self, name: str) -> DataFrame:
        tables = vars(self).get("_tables", {})
        table = name if name in tables else name.replace("_", "-")
        if table not in tables:
            raise AttributeError(f"these results have no '{name}'; they have {', '.join(tables)}")
        return self[table]

    def __iter__(self) -> Iterator[str]:
        return iter(self._tables)

    def __len__(self) -> int:
        return len(self._tables)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *(name.replace("-", "_") for name in self)]

    def __repr__(self) -> str:
        table, footer = self._excerpt()
        return "\n".join([*self._sentences(), table.to_string(index=False, na_rep=""), footer])

    def _repr_html_(self) -> str:
        return markup.of_results(self)

    def _sentences(self) -> list[str]:
        """A heading, and what a reader of the figures must know."""
        manifest = self.manifest
        sentences = [f"tourney {manifest.get('command', 'run')}: {manifest['conditions']}"]
        sentences += manifest.get("details", {}).get("summary", [])
        if self.disqualified:
            sentences.append(f"Disqualified: {', '.join(self.disqualified)}.")
        return [*sentences, *filter(None, [manifest.get("exploring_warning")])]

    def _excerpt(self) -> tuple[DataFrame, str]:
        """The start of the main table, and a sentence on where the rest is."""
        name = next((name for name in _MAIN_COLUMNS if name in self), next(iter(self)))
        table = self[name]
        ranked_by = [*table["ranked_by"][:1]] if "ranked_by" in table else []
        wanted = [*self.manifest["sweep_keys"], *_MAIN_COLUMNS.get(name, "").split(), *ranked_by]
        columns = [c for c in dict.fromkeys(wanted) if c in table and table[c].notna().any()]
        part = f"{_SHOWN_ROWS} of the {len(table):,} rows of " if len(table) > _SHOWN_ROWS else ""
        footer = f"From {part}{name}. The tables are {', '.join(self)}, in {self.folder}"
        return (table[columns] if name in _MAIN_COLUMNS else table).head(_SHOWN_ROWS), footer


def load(folder: str | os.PathLike[str]) -> Results:
    """Reads the results that a finished command left in a folder."""
    file = Path(folder, "manifest.json").absolute()
    manifest = json.loads(file.read_bytes())
    if (version := manifest.get("format_version")) != _FORMAT_VERSION:
        raise ValueError(f"{file}: its format is {version}, and this is format {_FORMAT_VERSION}")
    if not manifest["complete"]:
        raise ValueError(f"{file}: these results are unfinished; repeat the command")
    return Results(file.parent, manifest)


@functools.cache
def _text_columns() -> dict[str, list[str]]:
    """For each file, the columns that stay text even when they look like numbers."""
    listed = subprocess.check_output([PROGRAM, "text-columns"], text=True)
    return {file: columns for file, *columns in map(str.split, listed.splitlines())}


def _parsed(table: bytes, text_columns: list[str]) -> DataFrame:
    import pandas

    frame = pandas.read_csv(
        io.BytesIO(table),
        dtype=dict.fromkeys(text_columns, str),
        keep_default_na=False,
        na_values=[""],
        low_memory=False,
    )
    # The files put an apostrophe before text that a spreadsheet would take for a formula.
    if b"'" in table:
        for column in frame:
            if pandas.api.types.is_string_dtype(frame[column].dropna()):
                frame[column] = frame[column].str.removeprefix("'")
        frame.columns = frame.columns.str.removeprefix("'")
    return frame
