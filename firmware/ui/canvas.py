"""The drawing target: clips to the panel, and remembers whether it needs showing."""

from __future__ import annotations

from firmware.ui.colours import BLACK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Protocol

    from firmware.ui.font import Font
    from hal.display import Display

    class Texts(Protocol):
        def get(self, key: str) -> str | None: ...


class Canvas:
    language = ""  # The code of the one that the words and `font` come from.
    font: Font
    palette: list[int]  # By the settings, which can make two colours the same.
    has_line = False  # Only then does it keep the words for linked play.
    by_pointer = False  # Whether the last input was a mouse's or a finger's.
    last_click: tuple[object, int, int, int]  # Once there has been one: on what, when and where.
    tables: Sequence[Texts] = ()  # Of the language's words.
    help: dict[str, str]
    # What the player knows [A], [B] and [EXTRA] by, and then B in a game that has it for itself.
    # Whoever changes these has the stage repainted.
    button_names: Sequence[str] = ("A", "B", "EXTRA", "B")

    def __init__(self, display: Display) -> None:
        self.display = display
        self.width = display.width
        self.height = display.height
        self.mono = display.mono
        # A wide panel has room for a board, and from the column `side` on for text beside it.
        self.wide = self.height >= 32 and self.width >= self.height + 24
        self.side = max(self.height, self.width // 2) if self.wide else self.width
        self.changed = False

    def word(self, key: str) -> str | None:
        for table in self.tables:
            if (text := table.get(key)) is not None:
                return text
        return None

    def say(self, key: str, *values: object) -> str:
        """The words for a key. Any other text, such as an added game's, stands for itself."""
        text = self.word(key) or key
        if "[" in text:
            text = text.replace("[S]", "S" * (values != (1,)))
            for mark, name in zip(("[A]", "[B]", "[EXTRA]"), self.button_names):
                text = text.replace(mark, name)
        return text.format(*values) if values else text

    def clear(self) -> None:
        self.fill(0, 0, self.width, self.height, BLACK)

    def fill(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        right, bottom = min(x + width, self.width), min(y + height, self.height)
        x, y = max(x, 0), max(y, 0)
        if x < right and y < bottom:
            self.display.fill_rect(x, y, right - x, bottom - y, colour)
            self.changed = True

    def outline(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        self.fill(x, y, width, 1, colour)
        self.fill(x, y + height - 1, width, 1, colour)
        self.fill(x, y, 1, height, colour)
        self.fill(x + width - 1, y, 1, height, colour)

    def stamp(self, x: int, y: int, columns: Sequence[int], colour: int) -> None:
        """Paint the set bits of each column, bit 0 at the top. A column is up to 16 high."""
        if x < 0 or x + len(columns) > self.width:
            columns = columns[max(-x, 0) : max(self.width - x, 0)]
            x = max(x, 0)
        room = self.height - y
        if not columns or room <= 0:
            return
        if y < 0 or (room < 16 and max(columns) >> room):
            columns = _rows_of(columns, max(-y, 0), min(room, 16))
            y = max(y, 0)
        self.display.stamp(x, y, columns, colour)
        self.changed = True

    def text(self, x: int, y: int, text: str, colour: int) -> None:
        """Draw once, over what is there. A Label is for text that changes or may not fit."""
        self.stamp(x, y, self.font.render(text), colour)

    def measure(self, text: str) -> int:
        return self.font.measure(text)


def _rows_of(columns: Sequence[int], first: int, end: int) -> list[int]:
    # Apart from `stamp`, where a board would allocate for this closure on every call.
    return [(bits & (1 << end) - 1) >> first for bits in columns]


class Part:
    """A piece of a screen that redraws only what has changed."""

    stale = True

    def paint(self) -> None:
        """The panel has been cleared: draw everything at the next `draw`."""
        self.stale = True

    def draw(self, ms: int) -> None:
        raise NotImplementedError


class Frame(Part):
    """An outline whose colour says something."""

    def __init__(self, canvas: Canvas, x: int, y: int, width: int, height: int) -> None:
        self._canvas = canvas
        self._box = x, y, width, height
        self._colour = BLACK

    def set(self, colour: int) -> None:
        if colour != self._colour:
            self._colour = colour
            self.stale = True

    def draw(self, ms: int) -> None:
        if self.stale:
            self.stale = False
            x, y, width, height = self._box
            self._canvas.outline(x, y, width, height, self._colour)
