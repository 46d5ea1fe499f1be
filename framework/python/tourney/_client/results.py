"""A results folder as data frames."""

from __future__ import annotations

import functools
import io
import json
import os
import subprocess
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tourney._tree import PROGRAM

if TYPE_CHECKING:
    from pandas import DataFrame

_FORMAT_VERSION = 1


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

    def __getitem__(self, name: str) -> DataFrame:
        table = self._tables[name]
        if isinstance(table, bytes):
            table = self._tables[name] = _parsed(table, _text_columns().get(f"{name}.csv", []))
        return table

    def __getattr__(self, name: str) -> DataFrame:
        tables, table = vars(self).get("_tables", {}), name.replace("_", "-")
        if table not in tables:
            raise AttributeError(f"these results have no '{name}'; they have {', '.join(tables)}")
        return self[table]

    def __iter__(self) -> Iterator[str]:
        return iter(self._tables)

    def __len__(self) -> int:
        return len(self._tables)

    def __repr__(self) -> str:
        return f"<tourney results in {self.folder}: {', '.join(self)}>"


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
