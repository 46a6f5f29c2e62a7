"""The buttons: a queue of presses and releases, and an optional pointer."""

from __future__ import annotations

UP, DOWN, LEFT, RIGHT, A, B, EXTRA = range(7)
NAMES = ("up", "down", "left", "right", "a", "b", "extra")
RELEASED = 8  # An event is a small integer, so that reading one allocates nothing.
SECOND_PAD = 16  # Added to each event of a second player's input.
WHEEL = 32  # Plus an arrow: a notch of a pointer's wheel, which has no release.


class Buttons:
    held_at_start = False  # Whether a button was already down at power-on.
    diagonals = False  # Set by the reader: whether a stick may hold two arrows at once.

    def poll(self) -> int | None:
        """The oldest unread event: a button, plus RELEASED if it came up. Nothing repeats."""
        raise NotImplementedError

    def scan(self) -> None:
        """Call once in every frame, before any poll: a stick or a pad is looked at only here."""

    def waited_ms(self) -> int:
        """How long ago the event last polled happened, or 0 where that is unknown."""
        return 0

    def click(self) -> tuple[int, int] | None:
        """The pixel of the oldest unread click, on a console with a pointer."""
        return None

    def deinit(self) -> None:
        """Release the hardware."""
