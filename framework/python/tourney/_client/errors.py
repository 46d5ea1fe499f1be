"""What a call raises and warns of."""


class Error(RuntimeError):
    """The program failed. The text is its message."""

    __module__ = "tourney"


class SpecError(Error, ValueError):
    """The spec, or a plugin that it names, is at fault."""

    __module__ = "tourney"


class DisqualifiedWarning(UserWarning):
    """An entrant faulted, and the results are those of the tournament without it."""

    __module__ = "tourney"
