def function(*lines, before=""):
    """The text of a file in the contest form, whose function has these lines."""
    return f"{before}\ndef strategy(history, memory):\n    " + "\n    ".join(lines) + "\n"
