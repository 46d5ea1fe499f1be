"""Copies the opponent, but tries a defection one time in ten."""

import random
from typing import Any


def strategy(history: Any, memory: None) -> tuple[str, None]:
    provoked = history.shape[1] > 0 and history[1, -1] == 0
    return ("defect" if provoked or random.random() < 0.1 else "cooperate"), None
