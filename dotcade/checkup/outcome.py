"""How a test ends, other than by passing."""


class FailedError(Exception):
    """The message says what was found and, where that is known, the cure."""


class SkippedError(Exception):
    """The message says why."""
