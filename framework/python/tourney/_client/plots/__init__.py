"""Figures, as matplotlib axes. Nothing here imports matplotlib until a figure is drawn."""
