"""One TOML profile for each build, and the code that turns one into a console."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hal.console import Console

opened: Console | None = None  # On a desktop or a Pi, the command that runs a program sets this.


def open_console() -> Console:
    """For a program of one's own: the parts of whatever it runs on. Every call gives the same."""
    global opened
    if not opened:
        try:
            from boards.boot import build_console
        except ImportError as error:
            cure = "start a program with `dotcade play --program FILE`, or flash it"
            raise ImportError(f"{error}; {cure}") from None
        print("Dotcade: starting")  # `dotcade flash` waits for this.
        console = build_console()  # First, while there is room for the panel in one piece.
        from firmware.program.parts import guarded

        opened = guarded(console)
    return opened
