"""Keeps the keys in the environment out of messages and kept moves."""

from __future__ import annotations

import os
import re

_SECRET_NAME = re.compile(r"(?i)(KEY|TOKEN|SECRET|PASSWORD)\w{0,2}$")
# A shorter value is a placeholder, and would match ordinary text.
_SHORTEST = 6


def secrets() -> list[tuple[str, str]]:
    """The name and value of each variable that is named like a secret, the longest value first."""
    found = [(name, os.environ[name].strip()) for name in os.environ if _SECRET_NAME.search(name)]
    return sorted((s for s in found if len(s[1]) >= _SHORTEST), key=lambda s: -len(s[1]))


def without_secrets(text: str) -> str:
    for name, value in secrets():
        text = text.replace(value, f"${name}")
    return text
