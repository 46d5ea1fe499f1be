"""What there is to play, as `tourney list` and `tourney specs` show it, and new projects."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from tourney._client.errors import SpecError
from tourney._client.program import execute
from tourney._client.server import ask
from tourney._client.spec import AnyPath, Prepared

if TYPE_CHECKING:
    from pandas import DataFrame


def strategies(*plugins: AnyPath, tag: str | None = None) -> DataFrame:
    """The strategies that a spec can name, a row each: `id`, `summary`, `tags`, `aliases`,
    `parameters` (a dict of defaults, with None for a required one), `source` and `plugin`.

    With `plugins` they are the strategies of those files, and with `tag` those that have it.
    """
    rows = _listed(plugins)["strategies"]
    if plugins:
        files = {os.path.realpath(os.path.expanduser(plugin)) for plugin in plugins}
        rows = [row for row in rows if row["plugin"] in files]
    tags = sorted({one for row in rows for one in row["tags"]})
    if tag is not None and tag not in tags:
        raise SpecError(f"no strategy has the tag '{tag}'; the tags are {', '.join(tags)}")
    columns = ["id", "summary", "tags", "aliases", "parameters", "source", "plugin"]
    chosen = (row for row in rows if tag is None or tag in row["tags"])
    return _frame(sorted(chosen, key=lambda row: row["id"]), columns)


def games() -> DataFrame:
    """The named games, a row each: `id`, `summary` and `parameters`."""
    return _frame(_listed()["games"], ["id", "summary", "parameters"])


def parameters(id: str, *plugins: AnyPath) -> DataFrame:
    """The parameters of a strategy or a named game: `parameter`, `default`, `values`, `meaning`."""
    import pandas

    listed = _listed(plugins)
    for row in listed["strategies"] + listed["games"]:
        if id in (row["id"], *row.get("aliases", ())):
            columns = ["parameter", "default", "values", "meaning"]
            return pandas.DataFrame(row["parameters"], columns=columns, dtype=object)
    raise SpecError(f"'{id}' is not among the ids of tourney.strategies() or tourney.games()")


def specs() -> DataFrame:
    """The shipped specs, which every function takes by name: `name` and `question`."""
    import pandas

    listing = execute(["specs"]).checked().partition("\n\n")[0]
    rows = [" ".join(item.split()).partition(" ")[::2] for item in re.split(r"\n(?! )", listing)]
    return pandas.DataFrame(rows, columns=["name", "question"])


def new(folder: AnyPath, *, language: Literal["cpp", "c", "python"] = "cpp") -> Path:
    """Starts a working plugin project, as `tourney new` does, and prints the next steps."""
    print(execute(["new", f"--language={language}", "--", folder]).checked(), end="")
    return Path(folder).absolute()


def _listed(plugins: tuple[AnyPath, ...] = ()) -> dict[str, Any]:
    return ask(Prepared({"plugins": plugins}), {"request": "catalogue"})


def _frame(rows: list[dict[str, Any]], columns: list[str]) -> DataFrame:
    import pandas

    for row in rows:
        row["parameters"] = {name: default for name, default, *_ in row["parameters"]}
    return pandas.DataFrame(rows, columns=columns)
