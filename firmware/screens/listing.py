"""A screen that is rows to choose from, each a picture and words."""

from __future__ import annotations

from firmware.memory.lifetimes import MENUS
from firmware.memory.modules import load
from firmware.shell.routes import BACK, Route
from firmware.shell.screen import Screen
from firmware.ui.colours import GREY, ORANGE, WHITE
from firmware.ui.pictures import picture_of
from hal.buttons import DOWN, LEFT, RIGHT, UP, A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.shell.stage import Stage
    from firmware.ui.canvas import Canvas
    from firmware.ui.carousel import Carousel
    from firmware.ui.list_rows import Rows

_WIDEST = 80  # Columns that hold any row. What is well over that shows the selected picture, large.


def has_room_for_a_list(canvas: Canvas) -> bool:
    return canvas.width >= 48 and canvas.height >= 16


class Listing(Screen):
    """`keys` are the rows. A panel too small for a list shows one at a time."""

    heading = ""
    heading_ink = ORANGE
    needs_heading = False  # Small panels otherwise give all their room to the rows.
    prose = False  # Whether the rows of a list are only to be read: no picture, no highlight.

    def __init__(self, stage: Stage, keys: list[str]) -> None:
        super().__init__(stage)
        self.keys = keys
        self.selected = 0
        self.rows: Rows | Carousel
        canvas = self.canvas
        if not has_room_for_a_list(canvas):
            self.rows = load("firmware.ui.carousel", MENUS).Carousel(canvas, self.needs_heading)
        elif (canvas.mono or canvas.width >= _WIDEST + 32) and not self.prose:
            width = _WIDEST if canvas.width >= _WIDEST + 32 else canvas.width
            kind = load("firmware.ui.marked_rows", MENUS).MarkedRows
            self.rows = kind(canvas, width, self.needs_heading, False)
        else:
            rows = load("firmware.ui.list_rows").Rows
            self.rows = rows(canvas, canvas.width, self.needs_heading, self.prose)
        self.parts.append(self.rows)

    def picture(self, key: str) -> bytes:
        return picture_of(key)

    def text(self, key: str) -> str:
        return self.canvas.say(key)

    def ink(self, key: str, selected: bool) -> int:
        return WHITE if selected else GREY

    def choose(self, key: str) -> Route | None:
        raise NotImplementedError

    def has_value(self, key: str) -> bool:
        """Whether `adjust` changes this row, which then has arrows."""
        return False

    def adjust(self, key: str, step: int) -> Route | None:
        """Left or right on a row."""
        return None

    def go_back(self) -> Route:
        self.stage.sound.play("back")
        return Route(BACK)

    def selection(self) -> str | None:
        return self.keys[self.selected]

    def bookmark(self) -> Any:
        return self.keys[self.selected], self.rows.top

    def reopen(self, bookmark: Any) -> None:
        key, self.rows.top = bookmark
        self.selected = self.keys.index(key) if key in self.keys else 0

    def paint(self) -> None:
        super().paint()
        self.rows.head(self.canvas.say(self.heading), self.heading_ink)
        self.refresh()

    def refresh(self) -> None:
        self.rows.show(self._entry, self._ink_of, self.selected, len(self.keys))

    def _entry(self, index: int) -> tuple[bytes, str]:
        key = self.keys[index]
        text = self.text(key)
        if self.has_value(key) and self.rows.shown > 1:
            text = "<" + text + ">"
        return self.picture(key), text

    def _ink_of(self, index: int) -> int:
        return self.ink(self.keys[index], index == self.selected)

    def update(self, ms: int) -> Route | None:
        if self.rows.unfinished and not self.canvas.changed:
            self.rows.unfinished = False
            self.refresh()
        return super().update(ms)

    def press(self, button: int) -> Route | None:
        if button == B:
            return self.go_back()
        if button == A:
            self.stage.sound.play("select")
            return self.choose(self.keys[self.selected])
        if button in (LEFT, RIGHT):
            return self.adjust(self.keys[self.selected], 1 if button == RIGHT else -1)
        if button in (UP, DOWN):
            self.stage.sound.play("tick")
            self.selected = (self.selected + (1 if button == DOWN else -1)) % len(self.keys)
            self.refresh()
        return None

    def click(self, x: int, y: int) -> Route | None:
        if self.click_bar(x, y):
            return None
        index, button = self.rows.at(x, y)
        if not 0 <= index < len(self.keys):
            return None
        self.selected = index
        self.refresh()
        if button is None:
            return None
        return self.press(button if self.has_value(self.keys[index]) else A)

    def click_bar(self, x: int, y: int) -> bool:
        """False if no scroll bar is there."""
        top = self.rows.top_at(x, y, len(self.keys))
        if top is not None:
            self.scroll(top, self.selected)
        return top is not None

    def wheel(self, arrow: int) -> None:
        step = (arrow == DOWN) - (arrow == UP)
        self.scroll(self.rows.top + step, self.selected + step)

    def scroll(self, top: int, selected: int) -> None:
        """As far as the list goes, with the selection kept in view."""
        rows, total = self.rows, len(self.keys)
        rows.top = top = max(min(top, total - rows.shown), 0)
        last = top if self.prose else min(top + rows.shown, total) - 1
        self.selected = min(max(selected, top), last)
        self.refresh()
