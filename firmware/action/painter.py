"""Puts an action game's pixels on the panel: moved, magnified and cut to the game's size."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from firmware.action.sprite import Sprite
    from hal.display import Display


class Painter:
    def __init__(self, display: Display, width: int, height: int) -> None:
        self._display = display
        self._stride = display.width
        self._plot = getattr(display, "plot", self._plot_slowly)
        self._width = width
        self._height = height

    def place(self, left: int, top: int, scale: int, inks: dict[Any, int]) -> None:
        """Put the game's top left here on the panel. `inks` gives each colour's index."""
        self._left, self._top, self._scale = left, top, scale
        self._corner = top * self._stride + left
        self.inks = inks
        self.layout = self._stride << 8 | scale  # All that a sprite's offsets depend on.

    def ink_of(self, colour: Any) -> int:
        if type(colour) in (str, int) and colour in self.inks:
            return self.inks[colour]
        cure = 'use a letter such as "r", or colours.RED'
        if isinstance(colour, (tuple, list)):
            cure = 'give it a letter, as in ActionGame(..., colours={"s": (40, 90, 255)})'
        raise ValueError(f"{colour!r} is not a colour; {cure}")

    def box(self, left: int, top: int, right: int, bottom: int, ink: int) -> None:
        """One that is known to be inside."""
        scale = self._scale
        self._display.fill_rect(
            self._left + left * scale,
            self._top + top * scale,
            (right - left) * scale,
            (bottom - top) * scale,
            ink,
        )

    def dot(self, x: int, y: int, ink: int) -> None:
        if 0 <= x < self._width and 0 <= y < self._height:
            scale = self._scale
            self._display.fill_rect(
                self._left + x * scale, self._top + y * scale, scale, scale, ink
            )

    def line(self, x: int, y: int, dx: int, dy: int, ink: int) -> None:
        """Only the steps that may be in view are taken, however long it is."""
        if dx >= abs(dy):
            for step in range(max(-x, 0), min(dx + 1, self._width - x)):
                self.dot(x + step, y + (2 * step * dy + dx) // (2 * dx), ink)
            return
        if dy < 0:
            x, y, dx, dy = x + dx, y + dy, -dx, -dy
        for step in range(max(-y, 0), min(dy + 1, self._height - y)):
            self.dot(x + (2 * step * dx + dy) // (2 * dy), y + step, ink)

    def columns(self, x: int, y: int, columns: Sequence[int], height: int, ink: int) -> None:
        """As `Display.stamp`."""
        inside = 0 <= x <= self._width - len(columns) and 0 <= y <= self._height - height
        if inside and self._scale == 1:
            self._display.stamp(self._left + x, self._top + y, columns, ink)
            return
        for bits in columns:
            for row in range(height):
                if bits >> row & 1:
                    self.dot(x, y + row, ink)
            x += 1

    def prepare(self, sprite: Sprite) -> None:
        if sprite._layout == self.layout:
            return
        sprite._lay_out(self._stride, self._scale)
        for letter, _, _ in sprite._layers:
            if letter not in self.inks:
                raise ValueError(f"the sprite's letter {letter} is not a colour")
        sprite._layout = self.layout

    def sprite(self, sprite: Sprite, x: int, y: int) -> None:
        """One that has been prepared, and is at least partly inside."""
        plot, inks = self._plot, self.inks
        at = self._corner + (y * self._stride + x) * self._scale
        cut_across = x < 0 or x + sprite.width > self._width
        cut_down = y < 0 or y + sprite.height > self._height
        for letter, offsets, starts in sprite._layers:
            shown: Any = offsets
            if cut_across:
                shown = offsets[starts[max(-x, 0)] : starts[min(self._width - x, sprite.width)]]
            if cut_down:
                first = self._top * self._stride - at
                shown = _between(shown, first, first + self._height * self._scale * self._stride)
            plot(at, shown, inks[letter])

    def _plot_slowly(self, at: int, offsets: Sequence[int], ink: int) -> None:
        for offset in offsets:
            y, x = divmod(at + offset, self._stride)
            self._display.fill_rect(x, y, 1, 1, ink)


def _between(offsets: Sequence[int], first: int, end: int) -> list[int]:
    # Apart from its caller, where a board would allocate for this closure on every call.
    return [offset for offset in offsets if first <= offset < end]
