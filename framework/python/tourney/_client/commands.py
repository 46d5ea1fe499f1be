"""The commands that write a folder of results."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from tourney._client.folders import cached_folder
from tourney._client.program import execute
from tourney._client.results import Results, load
from tourney._client.spec import AnyPath, Overrides, Player, Prepared, Spec


def run(
    spec: Spec,
    *,
    out: AnyPath | None = None,
    jobs: int | None = None,
    overrides: Overrides | None = None,
    reuse: bool = True,
    progress: bool = True,
) -> Results:
    """Plays a tournament, as `tourney run` does, and returns its results.

    spec: A file, the name of a shipped spec, or a dict with a spec's keys. In a dict, `players`
        may hold classes and Axelrod players, and files start at the working directory.
    out: The folder to write. Without it, results go to a folder in your cache.
    jobs: The number of worker processes. By default there is one for each CPU.
    overrides: Values to change, by dotted keys as for `--set`: `{"game.T": 4}`.
    reuse: False plays again what earlier results in the folder already hold.
    progress: False hides the bar that a long call shows.

    An interrupted call continues when you repeat it. A bad spec raises SpecError. An entrant that
    faults is left out, with a DisqualifiedWarning.
    """
    return load(_play("run", Prepared(spec, overrides), [], out, jobs, reuse, progress))


def analyse(
    spec: Spec,
    *,
    out: AnyPath | None = None,
    jobs: int | None = None,
    overrides: Overrides | None = None,
    reuse: bool = True,
    progress: bool = True,
) -> Results:
    """Works out exact payoffs and best responses, as `tourney analyse` does.

    The arguments are those of `run`.
    """
    return load(_play("analyse", Prepared(spec, overrides), [], out, jobs, reuse, progress))


def evolve(
    spec: Spec,
    *,
    out: AnyPath | None = None,
    jobs: int | None = None,
    overrides: Overrides | None = None,
    reuse: bool = True,
    progress: bool = True,
) -> Results:
    """Lets a population of the players evolve, as `tourney evolve` does.

    The arguments are those of `run`.
    """
    return load(_play("evolve", Prepared(spec, overrides), [], out, jobs, reuse, progress))


def society(
    spec: Spec,
    *,
    out: AnyPath | None = None,
    jobs: int | None = None,
    overrides: Overrides | None = None,
    reuse: bool = True,
    progress: bool = True,
) -> Results:
    """Lets agents on a network meet and keep what they learn, as `tourney society` does.

    The arguments are those of `run`.
    """
    return load(_play("society", Prepared(spec, overrides), [], out, jobs, reuse, progress))


def train(
    spec: Spec,
    *,
    out: AnyPath | None = None,
    jobs: int | None = None,
    overrides: Overrides | None = None,
    reuse: bool = True,
    progress: bool = True,
) -> Results:
    """Searches for the best parameters of one entrant, as `tourney train` does.

    The arguments are those of `run`. The winner's spec is `results.folder / "champion.yaml"`.
    """
    return load(_play("train", Prepared(spec, overrides), [], out, jobs, reuse, progress))


def compare(
    spec: Spec,
    a: Player,
    b: Player,
    *,
    out: AnyPath | None = None,
    jobs: int | None = None,
    overrides: Overrides | None = None,
    reuse: bool = True,
    progress: bool = True,
) -> Results:
    """Plays `a` and `b` against the rest of the field on the same random numbers, as `tourney
    compare` does. `results.comparison` has the difference, overall and by opponent.

    Each is a name, or an object that the spec's `players` hold. The other arguments are `run`'s.
    """
    prepared = Prepared(spec, overrides)
    return load(_play("compare", prepared, _names(prepared, [a, b]), out, jobs, reuse, progress))


def fingerprint(
    subject: Spec | Player,
    *players: Player,
    step: float = 0.01,
    out: AnyPath | None = None,
    jobs: int | None = None,
    overrides: Overrides | None = None,
    progress: bool = True,
) -> Results:
    """Works out Ashlock's fingerprints, as `tourney fingerprint` does. `results.plot()` draws one.

    Give the players alone, as `match` takes them, or a spec and then any of its entrants. `step` is
    the distance between probes. The other arguments are `run`'s.
    """
    if isinstance(subject, Mapping):
        is_spec = "strategy" not in subject
    else:
        is_spec = isinstance(subject, os.PathLike) or (
            isinstance(subject, str) and all(isinstance(player, str) for player in players)
        )
    spec: Any = subject if is_spec else {"players": [subject, *players]}
    prepared = Prepared(spec, overrides)
    words = [f"--step={step}", *_names(prepared, players if is_spec else ())]
    return load(_play("fingerprint", prepared, words, out, jobs, True, progress))


def run_shard(
    spec: Spec,
    index: int,
    count: int,
    *,
    out: AnyPath | None = None,
    jobs: int | None = None,
    overrides: Overrides | None = None,
    reuse: bool = True,
    progress: bool = True,
) -> Path:
    """Plays part `index`, from 0, of `count` parts, as `tourney run --shard` does. Returns its
    folder, for `merge`. The other arguments are `run`'s.
    """
    words = [f"--shard={index}/{count}"]
    return _play("run", Prepared(spec, overrides), words, out, jobs, reuse, progress)


def merge(shards: Iterable[AnyPath], *, out: AnyPath | None = None) -> Results:
    """Joins the folders of a run's shards into its results, as `tourney merge` does."""
    folders = [Path(shard).absolute() for shard in shards]
    folder = cached_folder("merged", *sorted(folders)) if out is None else Path(out)
    execute(["merge", *folders, f"--out={folder}", "--quiet"]).checked()
    return load(folder)


def report(results: Results | AnyPath) -> Path:
    """Draws report.html again from saved results, as `tourney report` does. Returns its path."""
    folder = results.folder if isinstance(results, Results) else Path(results).absolute()
    execute(["report", folder, "--quiet"]).checked()
    return folder / "report.html"


def _names(prepared: Prepared, players: Iterable[Player]) -> list[str]:
    """The last words of a command line. A name may begin with a dash."""
    return ["--", *map(prepared.name_of, players)]


def _play(
    command: str,
    prepared: Prepared,
    words: Sequence[str],
    out: AnyPath | None,
    jobs: int | None,
    reuse: bool,
    progress: bool,
) -> Path:
    """Runs a command, and returns its folder."""
    folder = prepared.folder(out, command, *words)
    file, settings = prepared.write(folder)
    flags = [f"--out={folder}", "--quiet", *settings]
    flags += [f"--jobs={jobs}"] * (jobs is not None) + ["--no-reuse"] * (not reuse)
    execute([command, file, *flags, *words], progress).checked()
    return folder
