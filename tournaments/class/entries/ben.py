"""The contest form, in which 1 cooperates: copies the opponent's last move."""

from typing import Any


def strategy(history: Any, memory: None) -> tuple[int, None]:
    if history.shape[1] == 0:
        return 1, None
    return history[1, -1], None
