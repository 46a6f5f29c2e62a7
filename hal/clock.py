"""The clock: milliseconds that wrap, so that they always fit a board's small integers."""

PERIOD = 1 << 29


def elapsed(since: int, now: int) -> int:
    """The milliseconds between two readings, across a wrap too."""
    return (now - since) & (PERIOD - 1)


class Clock:
    def now(self) -> int:
        """From 0 to PERIOD - 1, starting anywhere."""
        raise NotImplementedError

    def sleep(self, ms: int) -> None:
        raise NotImplementedError
