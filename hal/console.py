"""The parts, put together."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hal.buttons import Buttons
    from hal.buzzer import Buzzer
    from hal.clock import Clock
    from hal.display import Display
    from hal.line import Line
    from hal.serial import Serial
    from hal.storage import Storage


class Console:
    """`speed` is the lines of Python that the chip executes in a second."""

    line: Line | None = None  # To another console.
    note: int | None = None  # Two bytes that the firmware left, if it asked for this start.

    def __init__(
        self,
        display: Display,
        buzzer: Buzzer,
        buttons: Buttons,
        clock: Clock,
        storage: Storage,
        serial: Serial,
        speed: int,
    ) -> None:
        self.display = display
        self.buzzer = buzzer
        self.buttons = buttons
        self.clock = clock
        self.storage = storage
        self.serial = serial
        self.speed = speed
