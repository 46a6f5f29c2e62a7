"""The `screen` that a world draws on. It notes what is asked for, and paints what has changed.

Each call is compared with the one at the same place in the last frame's order. Where they differ,
the old thing is erased and the new one painted, and so is whatever either of them touches.
"""

from __future__ import annotations

from firmware.action.painter import Painter
from firmware.action.sprite import Sprite
from firmware.ui.colours import BLACK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.ui.canvas import Canvas

_SPRITE, _BOX, _LINE, _TEXT, _TILES = range(5)
_BAND = 2  # What has been touched is noted for bands of 2 ** _BAND rows.
_MOST_CELLS = 29  # Across a band, a bit each: a board allocates for a larger number.
_FONT_HEIGHT, _ACCENT_ROWS = 7, 1


class _Thing:
    """What was asked for, and the part of its box that is in view."""

    kind = -1
    what: Any = None
    ink: Any = None
    columns: Any = None  # Of a text.
    x = y = width = height = 0
    left = top = right = bottom = 0
    across = 1  # Of each of its tiles, or 0 for a row that has none.
    fresh = False


class Scene:
    score_is_shown = False  # By the console, in a margin of the panel.

    def __init__(self, canvas: Canvas, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self._canvas = canvas
        self._painter = Painter(canvas.display, width, height)
        self._things: list[_Thing] = []
        self._sprites: Any = None  # The copy of a map's that was made last.
        self._touched = [0] * ((height - 1 >> _BAND) + 1)
        self._shift = 0  # A cell of a band is 2 ** _shift wide.
        while width - 1 >> self._shift >= _MOST_CELLS:
            self._shift += 1

    def clear(self, colour: Any) -> None:
        """The colour behind everything, in place of black. A panel of one colour stays dark."""
        ink = self._painter.ink_of(colour)
        self._wanted_ground = BLACK if self._canvas.mono else ink

    def sprite(self, sprite: Sprite, x: float, y: float) -> None:
        if type(sprite) is not Sprite:
            raise ValueError(f"screen.sprite takes a Sprite, x and y, not {sprite!r} first")
        if sprite._layout != self._painter.layout:
            # Each takes a Pico several milliseconds, which go unnoticed before play has begun.
            for number in range(sprite.frames) if self._first_frame else ():
                self._painter.prepare(sprite.frame(number))
            self._painter.prepare(sprite)
        self._put(_SPRITE, sprite, int(x), int(y), sprite.width, sprite.height, None)

    def pixel(self, x: float, y: float, colour: Any) -> None:
        self._put(_BOX, None, int(x), int(y), 1, 1, self._painter.ink_of(colour))

    def fill(self, x: float, y: float, width: float, height: float, colour: Any) -> None:
        self._put(_BOX, None, int(x), int(y), int(width), int(height), self._painter.ink_of(colour))

    def line(self, x: float, y: float, end_x: float, end_y: float, colour: Any) -> None:
        """Both ends are drawn."""
        x, y = int(x), int(y)
        dx, dy, ink = int(end_x) - x, int(end_y) - y, self._painter.ink_of(colour)
        kind, rising = _LINE if dx and dy else _BOX, (dx < 0) != (dy < 0)
        self._put(kind, rising, x + min(dx, 0), y + min(dy, 0), abs(dx) + 1, abs(dy) + 1, ink)

    def text(self, x: float, y: float, text: object, colour: Any) -> None:
        """Capitals, 5 high. A number needs no `str`."""
        if type(text) is not int:
            text = str(text)
        ink = self._painter.ink_of(colour)
        self._put(_TEXT, text, int(x), int(y) - _ACCENT_ROWS, 0, _FONT_HEIGHT, ink)

    def tiles(
        self, rows: Any, x: float, y: float, sprites: Any = None, wraps: bool = False
    ) -> None:
        """A map, whose letters name `sprites` of one size. Without those, each is a pixel."""
        if not isinstance(rows, (list, tuple)) or (rows and type(rows[0]) not in (str, list)):
            raise ValueError('a map is a list of rows of letters, as in ["..#", "###"]')
        across = down = 1
        if sprites is not None:
            first = self._prepare_tiles(sprites)
            across, down = first.width, first.height
        x, y = int(x), int(y)
        start, end = -y // down, (self.height - 1 - y) // down + 1
        if not wraps or not rows:
            start, end = max(start, 0), min(end, len(rows))
        for index in range(start, end):
            row = rows[index % len(rows)]
            left, width = x, len(row) * across
            if wraps and row:  # Whole rounds of the row, from one that begins out of view.
                left = -(-x % width)
                width = self.width - left
            self._put(_TILES, row, left, y + index * down, width, down, sprites)

    def _prepare_tiles(self, sprites: Any) -> Sprite:
        first = None
        for letter in sprites if isinstance(sprites, dict) else ():
            sprite = sprites[letter]
            first = first or sprite
            if type(sprite) is not Sprite or not (
                sprite.width == first.width and sprite.height == first.height
            ):
                break
            if sprite._layout != self._painter.layout:
                self._painter.prepare(sprite)
        else:
            if first:
                return first  # type: ignore[no-any-return]
        raise ValueError('a map needs sprites of one size for its letters, as in {"#": ROCK}')

    def _place(self, left: int, top: int, scale: int, inks: dict[Any, int]) -> None:
        """The panel has been cleared."""
        self._painter.place(left, top, scale, inks)
        self._things.clear()
        self._first_frame = True
        self._count = self._last_kept = 0
        self._ground = self._wanted_ground = BLACK

    def _put(self, kind: int, what: Any, x: int, y: int, width: int, height: int, ink: Any) -> None:
        things, index = self._things, self._count
        self._count = index + 1
        if index == len(things):
            things.append(_Thing())
        thing = things[index]
        alike = thing.kind == kind and thing.what == what
        same_ink, same_size = ink == thing.ink, thing.width == width and thing.height == height
        if alike and same_ink and same_size and thing.x == x and thing.y == y:
            self._last_kept = index
            return
        self._erase(thing)
        thing.kind, thing.fresh = kind, True  # A board would allocate to set three at once.
        thing.x, thing.y = x, y
        thing.width, thing.height = width, height
        if not same_ink:
            thing.ink = ink
        if not alike:  # A row that is a list, and a dict of tiles, may be changed in place.
            thing.what = what[:] if type(what) is list else what
        if kind == _TILES:
            if not (alike and same_ink):
                self._look_through(thing)
            width = width if thing.across else 0
        elif kind == _TEXT:
            if not alike:
                thing.columns = self._canvas.font.render(str(what))
            width = len(thing.columns)
        # Not `min` and `max`, whose calls would take a Pico as long as all the rest.
        thing.left = x if x > 0 else 0
        thing.top = y if y > 0 else 0
        thing.right = x + width if x + width < self.width else self.width
        thing.bottom = y + height if y + height < self.height else self.height
        if thing.top >= thing.bottom:
            thing.right = thing.left

    def _look_through(self, thing: _Thing) -> None:
        """A row of a map that is new. A wrong letter is found here, within the maker's call."""
        sprites, letters = thing.ink, set(thing.what)
        if sprites is None:
            letters.discard(".")
            for letter in letters:
                self._painter.ink_of(letter)
            thing.across = 1 if letters else 0
            return
        if sprites != self._sprites:
            self._sprites = dict(sprites.items())  # A board cannot copy a subclass directly.
        thing.ink = self._sprites  # A copy, which rows share.
        used = letters.intersection(sprites)
        thing.across = sprites[used.pop()].width if used else 0

    def _erase(self, thing: _Thing) -> None:
        if thing.left < thing.right:
            self._painter.box(thing.left, thing.top, thing.right, thing.bottom, self._ground)
            self._touch(thing.left, thing.right, thing)
            self._canvas.changed = True

    def _touch(self, left: int, right: int, thing: _Thing) -> None:
        touched, shift = self._touched, self._shift
        cells = (2 << (right - 1 >> shift)) - (1 << (left >> shift))
        for band in range(thing.top >> _BAND, (thing.bottom - 1 >> _BAND) + 1):
            touched[band] |= cells

    def _touched_beside(self, thing: _Thing) -> int:
        """The cells that have been touched in a thing's bands."""
        cells = 0
        for band in range(thing.top >> _BAND, (thing.bottom - 1 >> _BAND) + 1):
            cells |= self._touched[band]
        return cells

    def _finish(self) -> None:
        """The world has drawn all of this frame."""
        things, painter, shift = self._things, self._painter, self._shift
        for index in range(self._count, len(things)):
            thing = things[index]
            self._erase(thing)
            thing.kind, thing.right = -1, thing.left  # It is kept, to spare the heap.
        everything = self._wanted_ground != self._ground
        if everything:
            self._ground = self._wanted_ground
            painter.box(0, 0, self.width, self.height, self._ground)
            self._canvas.changed = True
        for index in range(self._count):
            thing = things[index]
            left, right = thing.left, thing.right
            if left >= right:
                continue
            cells = -1 if thing.fresh or everything else self._touched_beside(thing)
            if cells & (2 << (right - 1 >> shift)) - (1 << (left >> shift)):
                thing.fresh, self._canvas.changed = False, True
                if thing.kind == _TILES:
                    self._paint_tiles(thing, cells)
                    continue
                self._paint(thing)
                if index < self._last_kept:
                    self._touch(left, right, thing)
        for band in range(len(self._touched)):
            self._touched[band] = 0
        self._count = self._last_kept = 0
        self._wanted_ground, self._first_frame = BLACK, False

    def _paint(self, thing: _Thing) -> None:
        painter, kind = self._painter, thing.kind
        if kind == _SPRITE:
            painter.sprite(thing.what, thing.x, thing.y)
        elif kind == _BOX:
            painter.box(thing.left, thing.top, thing.right, thing.bottom, thing.ink)
        elif kind == _TEXT:
            painter.columns(thing.x, thing.y, thing.columns, thing.height, thing.ink)
        else:
            dy = thing.height - 1
            y = thing.y + dy * thing.what
            painter.line(thing.x, y, thing.width - 1, -dy if thing.what else dy, thing.ink)

    def _paint_tiles(self, thing: _Thing, cells: int) -> None:
        """Those of a row that lie in these cells. With all, the row's box shrinks to its tiles."""
        painter, row, sprites, shift = self._painter, thing.what, thing.ink, self._shift
        across, length, start = thing.across, len(row), thing.x
        first = last = -1
        for column in range(
            (thing.left - start) // across, (thing.right - 1 - start) // across + 1
        ):
            letter = row[column % length]
            if letter not in sprites if sprites else letter == ".":
                continue
            x = start + column * across
            left = x if x > 0 else 0
            right = x + across if x + across < thing.right else thing.right
            if cells & (2 << (right - 1 >> shift)) - (1 << (left >> shift)):
                if sprites:
                    painter.sprite(sprites[letter], x, thing.y)
                else:
                    painter.dot(x, thing.y, painter.inks[letter])
                first, last = left if first < 0 else first, right
                if cells != -1:
                    self._touch(left, right, thing)
        if cells == -1:
            thing.left, thing.right = first, last
            if first < last:
                self._touch(first, last, thing)
