"""Keys that a scanner numbers otherwise than hal.buttons does."""

from __future__ import annotations

from hal.buttons import RELEASED, Buttons


class Renumbered(Buttons):
    """`buttons` holds the button of each of the scanner's keys, of which there are up to eight."""

    def __init__(self, scanner: Buttons, buttons: tuple[int, ...]) -> None:
        self.held_at_start = scanner.held_at_start
        self._scanner = scanner
        self._buttons = buttons

    def scan(self) -> None:
        self._scanner.diagonals = self.diagonals
        self._scanner.scan()

    def poll(self) -> int | None:
        event = self._scanner.poll()
        return None if event is None else self._buttons[event & ~RELEASED] | event & RELEASED

    def waited_ms(self) -> int:
        return self._scanner.waited_ms()

    def deinit(self) -> None:
        self._scanner.deinit()
