"""Turns a class that exists only in this interpreter into a plugin that a worker can load."""
