"""The game menu: one animated icon at a time."""

from __future__ import annotations

from firmware import modules
from firmware.shell.screen import Screen
from firmware.ui import colours
from firmware.ui.font import PITCH
from firmware.ui.grid import Grid
from firmware.ui.label import Label
from hal.buttons import DOWN, LEFT, RIGHT, UP, A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.shell.shell import Shell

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

    def __init__(self, shell: Shell, back: Screen) -> None:
        super().__init__(shell)
        arcade = shell.arcade
        self._names = arcade.names + [SETTINGS]
        self._icons = [_icon_of(package) for package in arcade.packages]
        self._icons.append(icon_frames(_SETTINGS_ICON))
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
        self._label.set(self.shell.arcade.title(self.selection()))
        canvas, count = self.canvas, len(self._names)
        for index in range(count * self._dots):
            ink = colours.ORANGE if index == self._selected else colours.DIM
            canvas.fill(
                canvas.width // 2 + 3 * index - count * 3 // 2, canvas.height - 1, 2, 1, ink
            )

    def update(self, ms: int) -> None:
        frames = self._icons[self._selected]
        frame = self._ms // _FRAME_MS
        self._ms = (self._ms + ms) % (_FRAME_MS * len(frames))
        if frame != self._frame:
            self._frame = frame
            self._cells[:] = frames[frame]
            self._grid.touch_changed()
        super().update(ms)

    def press(self, button: int) -> None:
        shell = self.shell
        if button == B:
            shell.sound.play("back")
            shell.arcade.show("title")
        elif button == A:
            shell.sound.play("select")
            if self._selected == len(self._names) - 1:
                shell.arcade.show(SETTINGS)
            else:
                shell.arcade.enter(self.selection())
        elif button in (UP, DOWN, LEFT, RIGHT):
            shell.sound.play("tick")
            step = 1 if button in (DOWN, RIGHT) else -1
            self._selected = (self._selected + step) % len(self._names)
            self._refresh()

    def click(self, x: int, y: int) -> None:
        grid = self._grid
        beside = y < self._label.y and not grid.x <= x < grid.x + grid.width
        self.press((LEFT if x < grid.x else RIGHT) if beside else A)


def _icon_of(package: str) -> list[bytes]:
    try:
        return icon_frames(modules.load(package).ICON)
    except Exception:  # It has none, or it is broken, and entering the game will then say how.
        return icon_frames(_PLAIN_ICON)
    finally:
        modules.forget(package)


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
