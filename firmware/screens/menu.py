"""The game menu: one animated icon at a time."""

from __future__ import annotations

from firmware.shell import routes
from firmware.shell.arcade import title_of
from firmware.shell.routes import Route
from firmware.shell.screen import Screen
from firmware.ui import colours
from firmware.ui.font import PITCH
from firmware.ui.grid import Grid
from firmware.ui.label import Label
from hal.buttons import DOWN, LEFT, RIGHT, UP, A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware.shell.arcade import Arcade
    from firmware.shell.stage import Stage

# An icon is frames of this size, drawn side by side with a letter for each colour.
ICON_WIDTH, ICON_HEIGHT = 12, 9
ICON_LETTERS = ".wgdroyGcbpsfXO"
_ICON_LOOKS = tuple(range(colours.SEA)) + (
    colours.SWELL,
    colours.FOAM,
    colours.FIRST,
    colours.SECOND,
)
_FRAME_MS = 400
SETTINGS = "settings"

_SETTINGS_ICON = """
    ............ ............
    ...o........ .......o....
    .ggoggggggg. .ggggggoggg.
    ...o........ .......o....
    ............ ............
    ........c... ....c.......
    .gggggggcgg. .gggcgggggg.
    ........c... ....c.......
    ............ ............
"""
_PLAIN_ICON = """
    ............ ............
    ............ ............
    .gggggggggg. .gggggggggg.
    gggwgggggggg gggwgggggggg
    ggwwwgggrggg ggwwwgggyggg
    gggwggggggyg gggwggggggrg
    gggggggggggg gggggggggggg
    .ggg....ggg. .ggg....ggg.
    ............ ............
"""


class Menu(Screen):
    name = "menu"
    patience_ms = 45_000
    quiet = True

    def __init__(self, stage: Stage, arcade: Arcade, art_of: Callable[[str], str]) -> None:
        """`art_of` gives the ICON of a game's package."""
        super().__init__(stage)
        self._names = arcade.names + [SETTINGS]
        self._packages = arcade.packages
        self._art_of = art_of
        self._frames: list[bytes] = []
        self._selected = self._names.index(arcade.latest)
        self._ms = 0
        self._frame = -1
        canvas = self.canvas
        room = canvas.height - PITCH + 1
        scale = max(min((canvas.width - 8) // ICON_WIDTH, (room - 4) // ICON_HEIGHT), 1)
        self._cells = bytearray(ICON_WIDTH * ICON_HEIGHT)
        self._grid = Grid(canvas, self._cells, ICON_WIDTH, _ICON_LOOKS, scale)
        self._dots = room >= self._grid.height + 4
        top = (room - 3 * self._dots - self._grid.height + 1) // 2
        self._grid.centre(0, top, canvas.width, self._grid.height)
        gap = (canvas.height >= 48) * 3 + self._dots
        self._label = Label(canvas, 0, top + self._grid.height + gap, canvas.width)
        self.parts += [self._grid, self._label]

    def selection(self) -> str:
        return self._names[self._selected]

    def bookmark(self) -> int:
        return self._selected

    def reopen(self, bookmark: int) -> None:
        self._selected = bookmark

    def paint(self) -> None:
        super().paint()
        canvas, grid = self.canvas, self._grid
        y, margin = grid.y + grid.height // 2 - 1, grid.x // 4
        canvas.stamp(margin, y, (2, 7)[: 1 + (grid.x > 2)], colours.GREY)
        right = (7, 2)[grid.x <= 2 :]
        canvas.stamp(canvas.width - margin - len(right), y, right, colours.GREY)
        self._refresh()

    def _refresh(self) -> None:
        self._ms, self._frame = 0, -1
        self._frames = []
        self._label.set(title_of(self.selection(), self.canvas))
        canvas, count = self.canvas, len(self._names)
        for index in range(count * self._dots):
            ink = colours.ORANGE if index == self._selected else colours.DIM
            canvas.fill(
                canvas.width // 2 + 3 * index - count * 3 // 2, canvas.height - 1, 2, 1, ink
            )

    def update(self, ms: int) -> None:
        if not self._frames:
            if self._label.stale:  # The name answers the press, and the slower icon follows.
                self._label.draw(ms)
                return
            self._frames = self._icon()
        frames = self._frames
        frame = self._ms // _FRAME_MS
        self._ms = (self._ms + ms) % (_FRAME_MS * len(frames))
        if frame != self._frame:
            self._frame = frame
            self._cells[:] = frames[frame]
            self._grid.touch_changed()
        super().update(ms)

    def press(self, button: int) -> Route | None:
        sound, name = self.stage.sound, self.selection()
        if button == B:
            sound.play("back")
            return Route(routes.TITLE)
        if button == A:
            sound.play("select")
            return (
                Route(routes.SETTINGS) if name == SETTINGS else Route(routes.GAME_MENU, game=name)
            )
        if button in (UP, DOWN, LEFT, RIGHT):
            sound.play("tick")
            step = 1 if button in (DOWN, RIGHT) else -1
            self._selected = (self._selected + step) % len(self._names)
            self._refresh()
        return None

    def click(self, x: int, y: int) -> Route | None:
        grid = self._grid
        beside = y < self._label.y and not grid.x <= x < grid.x + grid.width
        return self.press((LEFT if x < grid.x else RIGHT) if beside else A)

    def _icon(self) -> list[bytes]:
        if self.selection() == SETTINGS:
            return icon_frames(_SETTINGS_ICON)
        try:
            return icon_frames(self._art_of(self._packages[self._selected]))
        except Exception:  # It has none, or it is broken, and entering the game will then say how.
            return icon_frames(_PLAIN_ICON)


def icon_frames(art: str) -> list[bytes]:
    rows = [row.split() for row in art.strip().split("\n")]
    looks = {letter: index for index, letter in enumerate(ICON_LETTERS)}
    widths = {len(part) for row in rows for part in row}
    if len(rows) != ICON_HEIGHT or widths != {ICON_WIDTH} or len({len(row) for row in rows}) > 1:
        raise ValueError(f"each frame of an icon is {ICON_WIDTH} by {ICON_HEIGHT}")
    try:
        return [bytes([looks[letter] for letter in "".join(frame)]) for frame in zip(*rows)]
    except KeyError as error:
        raise ValueError(f"an icon's letters are {ICON_LETTERS}, not {error}") from None


SCREEN = Menu
