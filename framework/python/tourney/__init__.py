"""Tournaments of repeated games: write strategies as classes, and read results as data frames."""

import os
from typing import TYPE_CHECKING

from tourney._tree import TREE

# In a wheel, the native module is in the copy of this package that the program's workers import.
__path__.append(os.path.join(TREE, "lib", "tourney", "python", "tourney"))

from tourney._failure import Refusal  # noqa: E402
from tourney._parameter import parameter  # noqa: E402
from tourney._random import Random  # noqa: E402
from tourney._strategy import (  # noqa: E402
    COOPERATE,
    DEFECT,
    Action,
    BatchedStrategy,
    Needs,
    Round,
    Setup,
    Situation,
    Strategy,
)
from tourney._structure import Structure  # noqa: E402

if TYPE_CHECKING:
    from tourney._batched.draws import BatchedRandom
    from tourney._batched.rounds import BatchedRound
    from tourney._client.by_hand import play
    from tourney._client.catalogue import games, new, parameters, specs, strategies
    from tourney._client.checks import Check, check
    from tourney._client.commands import (
        analyse,
        compare,
        evolve,
        fingerprint,
        merge,
        report,
        run,
        run_shard,
        society,
        train,
    )
    from tourney._client.errors import DisqualifiedWarning, Error, SpecError
    from tourney._client.evaluation import evaluate
    from tourney._client.matches import Match, MatchFault, match, replay
    from tourney._client.results import Results, load
else:
    _CLIENT = "errors results commands matches evaluation catalogue checks by_hand"

    def __getattr__(name):
        """Imports the rest when it is asked for, so that workers start quickly."""
        import importlib

        if name == "rl":
            return importlib.import_module("tourney.rl")
        if part := {"BatchedRandom": "draws", "BatchedRound": "rounds"}.get(name):
            return getattr(importlib.import_module(f"tourney._batched.{part}"), name)
        for part in _CLIENT.split() if name in __all__ else ():
            if found := getattr(importlib.import_module(f"tourney._client.{part}"), name, None):
                return globals().setdefault(name, found)
        raise AttributeError(f"module 'tourney' has no attribute '{name}'")

    def __dir__():
        """What a notebook completes."""
        return [*__all__, "rl"]


__all__ = [
    "COOPERATE",
    "DEFECT",
    "Action",
    "BatchedRandom",
    "BatchedRound",
    "BatchedStrategy",
    "Check",
    "DisqualifiedWarning",
    "Error",
    "Match",
    "MatchFault",
    "Needs",
    "Random",
    "Refusal",
    "Results",
    "Round",
    "Setup",
    "Situation",
    "SpecError",
    "Strategy",
    "Structure",
    "analyse",
    "check",
    "compare",
    "evaluate",
    "evolve",
    "fingerprint",
    "games",
    "load",
    "match",
    "merge",
    "new",
    "parameter",
    "parameters",
    "play",
    "replay",
    "report",
    "run",
    "run_shard",
    "society",
    "specs",
    "strategies",
    "train",
]
