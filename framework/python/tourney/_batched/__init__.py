"""Strategies that play all the lanes of a batch in one call, with NumPy arrays."""
