"""Finds the install tree: inside this package in a wheel, and around it otherwise."""

from __future__ import annotations

import os
import sys

_PACKAGE = os.path.dirname(os.path.realpath(__file__))
TREE = os.path.join(_PACKAGE, "_installed")
if not os.path.isdir(TREE):
    TREE = os.path.normpath(os.path.join(_PACKAGE, *[os.pardir] * 4))
PROGRAM = os.path.join(TREE, "bin", "tourney")


def environment() -> dict[str, str]:
    """The environment in which the program runs Python strategies with this interpreter."""
    return {**os.environ, "TOURNEY_PYTHON": sys.executable}
