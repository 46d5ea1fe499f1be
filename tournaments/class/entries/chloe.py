"""Never forgives, and keeps that in its memory."""

from typing import Any


def strategy(history: Any, wronged: Any) -> tuple[int, bool]:
    if not wronged and history.shape[1] > 0 and history[1, -1] == 0:
        print("wronged in round", history.shape[1])
        wronged = True
    return (0 if wronged else 1), wronged
