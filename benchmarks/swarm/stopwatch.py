"""Times the panel's frames on the board itself, where answering a host would add to them."""

from __future__ import annotations

from supervisor import ticks_ms

from hal.clock import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FRAMES_A_REPORT = 303  # Ten seconds.


def watch(display: Any) -> None:
    """Prints `frames COUNT MS LONGEST`. The wait before the game's first tick is left out."""
    show = type(display).show
    count, total, longest, then = -1, 0, 0, 0

    def timed_show() -> None:
        nonlocal count, total, longest, then
        show(display)
        now = ticks_ms()
        if count > 0:
            total += elapsed(then, now)
            longest = max(longest, elapsed(then, now))
        if count == FRAMES_A_REPORT:
            print("frames", count, total, longest)
            count = total = longest = 0
        count, then = count + 1, now

    display.show = timed_show
