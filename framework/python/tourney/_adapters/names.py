"""Matches what a spec typed to the names of a library's players."""

from __future__ import annotations

import difflib
import re


def plain(name: str) -> str:
    """The name without its case and separators."""
    return re.sub(r"[\W_]", "", name).lower()


def suggestion(provider: str, typed: str, known: dict[str, str]) -> str:
    """The end of a message, with the nearest name if one is near. `known` is by plain name."""
    nearest = difflib.get_close_matches(plain(typed), known, n=1)
    return f"; did you mean '{provider}:{known[nearest[0]]}'?" if nearest else ""
