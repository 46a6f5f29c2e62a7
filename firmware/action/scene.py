"""The `screen` that a world draws on: moved by the camera, magnified, and painted whole each time.

Where its code looks long-winded, it spares a board the garbage of a tuple, a slice or a closure.
"""

from __future__ import annotations

from firmware.action.memo import Memo, is_unchanged
from firmware.action.sprite import CLEAR, Sprite, check_map, tile_of
from firmware.memory.lifetimes import OPPONENT
from firmware.memory.modules import load
from firmware.memory.painting import room_to_paint
from firmware.ui.colours import BLACK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.ui.canvas import Canvas

_ASCII, _CODES = 128, 160  # Those of the colours of a game's pictures follow the letters'.
_UNKNOWN, _NONE = 254, 255  # In the place of a colour.
_FONT_HEIGHT, _ACCENT_ROWS = 7, 1
_SPARE_ROWS = 16
_TEXT_PIECE = 16  # The columns in one image of a text. A worn heap has no block for a long one.


class Scene:
    score_is_shown = False  # By the console, in a margin of the panel.

    def __init__(self, canvas: Canvas, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self._canvas = canvas

    def camera(self, x: float = 0, y: float = 0, within: tuple[int, int] | None = None) -> None:
        """Have this place at the top left from now on, but show nothing beyond a level's size."""
        x, y = int(x), int(y)
        if within:
            x = max(min(x, int(within[0]) - self.width), 0)
            y = max(min(y, int(within[1]) - self.height), 0)
        self._x, self._y = x, y

    def clear(self, colour: Any) -> None:
        """The colour behind everything, in place of black. A panel of one colour stays dark."""
        ink = self._ink_of(colour)
        self._wanted_ground = BLACK if self._canvas.mono else ink

    def sprite(self, sprite: Sprite, x: float, y: float) -> None:
        if type(sprite) is not Sprite:
            raise ValueError(f"screen.sprite takes a Sprite, x and y, not {sprite!r} first")
        image = sprite._image if sprite._colours is self._colours else self._image_of(sprite)
        x, y = (int(x) - self._x) * self._scale, (int(y) - self._y) * self._scale
        (self._begin() if self._painting is None else self._painting).blit(image, x, y)

    def pixel(self, x: float, y: float, colour: Any) -> None:
        self._box(int(x), int(y), 1, 1, self._ink_of(colour))

    def fill(self, x: float, y: float, width: float, height: float, colour: Any) -> None:
        self._box(int(x), int(y), int(width), int(height), self._ink_of(colour))

    def line(self, x: float, y: float, end_x: float, end_y: float, colour: Any) -> None:
        """Both ends are drawn. Only the steps that may be in view are taken, however long it is."""
        x, y = int(x), int(y)
        dx, dy = int(end_x) - x, int(end_y) - y
        ink, steep = self._ink_of(colour), abs(dy) > abs(dx)
        if (dy if steep else dx) < 0:
            x, y = x + dx, y + dy
            dx, dy = -dx, -dy
        if not (dx and dy):
            self._box(x, y, dx + 1, dy + 1, ink)
        elif steep:
            for step in range(max(self._y - y, 0), min(dy + 1, self._y + self.height - y)):
                self._box(x + (2 * step * dx + dy) // (2 * dy), y + step, 1, 1, ink)
        else:
            for step in range(max(self._x - x, 0), min(dx + 1, self._x + self.width - x)):
                self._box(x + step, y + (2 * step * dy + dx) // (2 * dx), 1, 1, ink)

    def text(self, x: float, y: float, text: object, colour: Any) -> None:
        """Capitals, 5 high. A number needs no `str`."""
        ink, scale = self._ink_of(colour), self._scale
        entry = self._texts.recall(text if type(text) is int else str(text), ink)
        if entry[0] is None:
            entry[0] = self._images_of_text(str(text), ink)
        x, y = (int(x) - self._x) * scale, (int(y) - _ACCENT_ROWS - self._y) * scale
        for image in entry[0]:
            (self._painting or self._begin()).blit(image, x, y)
            x += _TEXT_PIECE * scale

    def tiles(
        self, rows: Any, x: float, y: float, sprites: Any = None, wraps: bool = False
    ) -> None:
        """A map, whose letters name `sprites` of one size. Without those, each is a pixel."""
        check_map(rows)
        by_code, scale = None, self._scale
        across = down = 1
        if sprites is not None:
            entry = self._tile_sets.recall(None, 0)
            if not (entry[0] and is_unchanged(sprites, entry[0][0])):
                entry[0] = self._tile_set(sprites)
            _, by_code, by_letter, across, down, size = entry[0]
        x, y = int(x) - self._x, int(y) - self._y
        top, bottom = -y // down, (self.height - 1 - y) // down + 1
        first, end = -x // across, (self.width - 1 - x) // across + 1
        if not (wraps and rows):
            top, bottom = max(top, 0), min(bottom, len(rows))
            first = max(first, 0)
        x, blitter = (x + first * across) * scale, self._painting or self._begin()
        count, codes = len(rows), self._codes
        for index in range(top, bottom):
            row, row_y = rows[index % count], (y + index * down) * scale
            keys = (codes.get(row) or self._codes_of(row)) if type(row) is str else row
            last = end if wraps or end < len(keys) else len(keys)
            if first >= last or not keys:
                continue
            if not by_code:
                if image := self._image_of_row(row, keys, first, last):
                    blitter.blit(image[0], x, row_y)
            elif keys is not row:
                blitter.blit_row(by_code, keys, first, last, x, row_y, size)
            else:
                while True:
                    try:
                        blitter.blit_row(by_letter, row, first, last, x, row_y, size)
                        break
                    except KeyError as error:  # A letter with no sprite, met for the first time.
                        by_letter[error.args[0]] = None

    def _place(self, left: int, top: int, scale: int, inks: dict[Any, int]) -> None:
        """Put the top left here on the panel, once its palette is set. `inks` are the colours."""
        self._scale, self._inks = scale, inks
        self._colours = colours = bytearray(bytes((_UNKNOWN,)) * _CODES)
        for key in inks:
            colours[ord(key) if type(key) is str else key] = inks[key]
        colours[CLEAR] = _NONE
        self._texts, self._tile_sets, self._rows = Memo(), Memo(), Memo()
        self._codes: dict[str, bytes | str] = {}  # Of maps' rows.
        self._blitter: Any = None  # A small heap has no room for the last beside the next.
        self._buffer: Any = None
        self._late_ground: int | None = None
        self._start_frame()
        display: Any = self._canvas.display
        names = getattr(display, "blitters", ("hal.drivers.bitmap_blitter", "hal.blitter"))
        area = left, top, self.width * scale, self.height * scale
        if not getattr(display, "has_pixels", False):
            display = self._buffer = load("hal.buffered", OPPONENT).Buffered(display, *area)
            area = 0, 0, area[2], area[3]
        for name in names:
            try:
                self._blitter = load(name, OPPONENT).Blitter(display, area, room_to_paint())
                return
            except (ImportError, TypeError):  # Blinka's bitmaps are no buffers.
                if name == names[-1]:
                    raise

    def _start_frame(self) -> None:
        self._painting: Any = None  # The blitter, once the ground has been laid.
        self._x = self._y = self._texts.count = self._tile_sets.count = self._rows.count = 0
        self._wanted_ground = BLACK

    def _begin(self) -> Any:
        self._ground = self._wanted_ground if self._late_ground is None else self._late_ground
        self._blitter.begin(self._ground)
        self._painting = self._blitter
        return self._blitter

    def _finish(self) -> bool:
        """The world has drawn. False if it has to again: for another band, or a late `clear`."""
        blitter, whole = self._painting or self._begin(), False
        if self._late_ground is None and self._ground != self._wanted_ground:
            self._late_ground = self._wanted_ground
        elif whole := blitter.finish():
            self._late_ground = None
            self._canvas.changed = self._canvas.changed or blitter.changed
            if self._buffer:
                self._buffer.send()
        self._start_frame()
        return whole

    def _ink_of(self, colour: Any) -> int:
        if (type(colour) is str or type(colour) is int) and colour in self._inks:
            return self._inks[colour]
        cure = 'use a letter such as "r", or colours.RED'
        if isinstance(colour, (tuple, list)):
            cure = 'give it a letter, as in ActionGame(..., colours={"s": (40, 90, 255)})'
        raise ValueError(f"{colour!r} is not a colour; {cure}")

    def _box(self, x: int, y: int, width: int, height: int, ink: int) -> None:
        scale = self._scale
        x, y = (x - self._x) * scale, (y - self._y) * scale
        (self._painting or self._begin()).fill(x, y, width * scale, height * scale, ink)

    def _image_of(self, sprite: Sprite) -> Any:
        if sprite._colours is not self._colours:
            sprite._image = sprite._colours = None
            rows = sprite._rows()
            for row in rows:
                for code in set(row):
                    if self._colours[code] == _UNKNOWN:
                        raise ValueError(f"the sprite's letter {chr(code)} is not a colour")
            sprite._image = self._blitter.image(rows, self._colours, self._scale)
            sprite._colours = self._colours
        return sprite._image

    def _images_of_text(self, text: str, ink: int) -> list[Any]:
        columns, images = self._canvas.font.render(text), []
        for start in range(0, len(columns), _TEXT_PIECE):
            piece, rows = columns[start : start + _TEXT_PIECE], []
            for y in range(_FONT_HEIGHT):
                rows.append(row := bytearray(len(piece)))
                for x in range(len(piece)):
                    row[x] = piece[x] >> y & 1
            images.append(self._blitter.image(rows, (_NONE, ink), self._scale))
        return images

    def _tile_set(self, sprites: Any) -> tuple[Any, ...]:
        """A copy, the images by their letters' codes and by their letters, and their two sizes."""
        tile, copy, by_letter = tile_of(sprites), {}, {}
        by_code: list[Any] = [None] * _ASCII  # A Pico looks in a list sooner than in a dict.
        for letter in sprites:
            copy[letter] = sprites[letter]
            by_letter[letter] = self._image_of(sprites[letter])
            if type(letter) is str and len(letter) == 1 and ord(letter) < _ASCII:
                by_code[ord(letter)] = by_letter[letter]
        on_panel = tile.width * self._scale, tile.height * self._scale
        return copy, by_code, by_letter, tile.width, tile.height, on_panel

    def _codes_of(self, row: str) -> bytes | str:
        """A board takes 40 µs to find a letter of a string, and 3 to find a byte."""
        if len(self._codes) > self.height + _SPARE_ROWS:
            self._codes.clear()
        codes = row.encode()
        self._codes[row] = codes if len(codes) == len(row) else row
        return self._codes[row]

    def _image_of_row(self, row: Any, keys: Any, first: int, end: int) -> list[Any]:
        """Of a map of pixels, in a list that is empty if nothing of it shows."""
        count = len(keys)
        entry = self._rows.recall(row, (first % count << 11) + end - first)
        if entry[0] is None:
            inks = bytearray(end - first)
            for at in range(first, end):
                ink = _UNKNOWN if keys is row else self._colours[keys[at % count]]
                if ink == _UNKNOWN:
                    ink = _NONE if row[at % count] == "." else self._ink_of(row[at % count])
                inks[at - first] = ink
            shows = min(inks) != _NONE
            entry[0] = [self._blitter.image([inks], range(256), self._scale)] if shows else []
        return entry[0]  # type: ignore[no-any-return]
