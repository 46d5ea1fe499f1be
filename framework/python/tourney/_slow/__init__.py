"""Slow players: those whose `act` is a coroutine."""
