"""The game menu: one animated icon at a time."""

from __future__ import annotations

from firmware.memory.modules import load
from firmware.shell import routes
from firmware.shell.arcade import title_of
from firmware.shell.routes import Route
from firmware.shell.screen import Screen
from firmware.ui import colours
from firmware.ui.font import HEIGHT, PITCH
from firmware.ui.grid import Grid
from firmware.ui.label import Label
from firmware.ui.pictures import SIZE, picture_of
from hal.buttons import DOWN, LEFT, RIGHT, UP, A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.shell.arcade import Arcade
    from firmware.shell.stage import Stage
    from firmware.ui.card import Card

# An icon is frames of this size, drawn side by side with a letter for each colour.
ICON_WIDTH, ICON_HEIGHT = 12, 9
ICON_LETTERS = ".wgdroyGcbpsfXO"
_ICON_LOOKS = tuple(range(colours.SEA)) + (
    colours.SWELL,
    colours.FOAM,
    colours.FIRST,
    colours.SECOND,
)
_GROUNDS = (colours.BLACK, colours.DIM, colours.SWELL)
_FRAME_MS = 400
_ARROWS_ROOM = 8
_THREE_ICONS = 6 * ICON_WIDTH + 4 * _ARROWS_ROOM  # The width for them at twice their size.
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
    """A wide panel also shows the selected game's neighbours. A small one shows a still picture."""

    name = "menu"
    patience_ms = 45_000
    quiet = True
    _card: Card | None = None

    def __init__(self, stage: Stage, arcade: Arcade) -> None:
        super().__init__(stage)
        self._names = arcade.names + [SETTINGS]
        self._package_of = arcade.package_of
        self._saves = arcade.store.values
        self._unfinished: list[str] | None = None  # Found once the menu is on the panel.
        self._frames: list[bytes] = []
        self._selected = self._names.index(arcade.latest)
        self._ms = 0
        self._frame = -1
        self._neighbours: list[int] = []  # Those that have yet to be drawn, as steps.
        canvas = self.canvas
        if canvas.width < ICON_WIDTH + 2 or canvas.height < ICON_HEIGHT + HEIGHT:
            kind = load("firmware.ui.card").Card
            self._card = kind(canvas, 0, 0, canvas.width, min(canvas.height, 3 * PITCH))
            self.parts.append(self._card)
            return
        room = canvas.height - PITCH + 1
        scale = max(min((canvas.width - 8) // ICON_WIDTH, (room - 4) // ICON_HEIGHT), 1)
        self._beside = 2 * (canvas.width >= _THREE_ICONS)  # The neighbours' scale, if they show.
        if self._beside:
            scale = min(scale, (canvas.width - _THREE_ICONS) // ICON_WIDTH + 2)
            self._beside = min(scale, 2)
        self._cells = bytearray(ICON_WIDTH * ICON_HEIGHT)
        self._grid = Grid(canvas, self._cells, ICON_WIDTH, _ICON_LOOKS, scale)
        self._dots = room >= self._grid.height + 4
        top = (room - 3 * self._dots - self._grid.height + 1) // 2
        self._grid.centre(0, top, canvas.width, self._grid.height)
        gap = (canvas.height >= 48) * 3 + self._dots
        self._label = Label(canvas, 0, top + self._grid.height + gap, canvas.width)
        self._label.follows = True
        self.parts += [self._grid, self._label]

    def selection(self) -> str:
        return self._names[self._selected]

    def bookmark(self) -> int:
        return self._selected

    def reopen(self, bookmark: int) -> None:
        self._selected = bookmark

    def paint(self) -> None:
        super().paint()
        if not self._card:
            canvas, grid = self.canvas, self._grid
            y, margin = grid.y + grid.height // 2 - 1, grid.x - 6 if self._beside else grid.x // 4
            canvas.stamp(margin, y, (2, 7)[: 1 + (grid.x > 2)], colours.GREY)
            right = (7, 2)[grid.x <= 2 :]
            canvas.stamp(canvas.width - margin - len(right), y, right, colours.GREY)
        self._refresh()

    def _refresh(self) -> None:
        self._ms, self._frame = 0, -1
        self._frames = []
        self._neighbours = [1, -1] if not self._card and self._beside else []
        self._name_and_mark()

    def _name_and_mark(self) -> None:
        """An unfinished game is green, with the sign for continuing. Small panels add the word."""
        canvas, name, count = self.canvas, self.selection(), len(self._names)
        unfinished = self._unfinished or ()
        title, ink = title_of(name, canvas), colours.GREEN if name in unfinished else colours.WHITE
        if name in unfinished and (self._card or self._grid.x <= 2):
            title += ": " + canvas.say("continue")
        if self._card:
            picture = picture_of("title_" + name, "") or _reduced(self._icon(0)[0])
            self._card.set(picture, title, ink)
            return
        self._label.set(title, ink)
        if unfinished:
            grid = self._grid
            shape = picture_of("continue")[:SIZE] if grid.x > SIZE else (7, 2)
            shown = ink if name in unfinished else colours.BLACK
            canvas.stamp(grid.x + grid.width, grid.y, shape, shown)
        for index in range(count * self._dots):
            x, y = canvas.width // 2 + 3 * index - count * 3 // 2, canvas.height - 1
            canvas.fill(x, y, 2, 1, colours.ORANGE if index == self._selected else colours.DIM)
            if canvas.mono:
                canvas.fill(x, y, 1, 1, colours.WHITE)
            if self._names[index] in unfinished:
                canvas.fill(x, y - 1, 2, 1, colours.GREEN)

    def _find_unfinished(self) -> None:
        self._unfinished = []
        for name in self._names:
            value = self._saves.get("game:" + name)
            if value and load("firmware.saves.records").begun(value):
                self._unfinished.append(name)
        if self._unfinished:
            self._name_and_mark()

    def update(self, ms: int) -> None:
        if self._unfinished is None and not self.canvas.changed:
            self._find_unfinished()
        if not self._card:
            if not self._frames and self._label.stale:  # The name answers the press at once.
                self._label.draw(ms)
                return
            self._animate(ms)
        super().update(ms)

    def _animate(self, ms: int) -> None:
        if not self._frames:
            self._frames = self._icon(0)
        elif self._neighbours:
            self._draw_neighbour(self._neighbours.pop())
        frames = self._frames
        frame = self._ms // _FRAME_MS
        self._ms = (self._ms + ms) % (_FRAME_MS * len(frames))
        if frame != self._frame:
            self._frame = frame
            self._cells[:] = frames[frame]
            self._grid.touch_changed()

    def _draw_neighbour(self, step: int) -> None:
        canvas, middle = self.canvas, self._grid
        grid = Grid(canvas, bytearray(self._icon(step)[-1]), ICON_WIDTH, _ICON_LOOKS, self._beside)
        room = middle.x - _ARROWS_ROOM
        grid.centre(0 if step < 0 else canvas.width - room, middle.y, room, middle.height).draw(0)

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

    def wheel(self, arrow: int) -> Route | None:
        return self.press(arrow)

    def click(self, x: int, y: int) -> Route | None:
        if self._card:
            edge = self.canvas.width // 8
            return self.press(LEFT if x < edge else RIGHT if x >= 7 * edge else A)
        grid = self._grid
        beside = y < self._label.y and not grid.x <= x < grid.x + grid.width
        return self.press((LEFT if x < grid.x else RIGHT) if beside else A)

    def _icon(self, step: int) -> list[bytes]:
        """Of the entry that is this far from the selected one."""
        index = (self._selected + step) % len(self._names)
        picture = self.canvas.mono and picture_of("title_" + self._names[index], "")
        if picture:  # It was drawn for one colour, and the icon was not.
            columns = bytes(2) + picture[:SIZE] + bytes(ICON_WIDTH - SIZE - 2)
            return [bytes([bits << 1 >> y & 1 for y in range(ICON_HEIGHT) for bits in columns])]
        if self._names[index] == SETTINGS:
            return icon_frames(_SETTINGS_ICON)
        try:
            return icon_frames(load(self._package_of(self._names[index])).ICON)
        except Exception:  # It has none, or it is broken, and entering the game will then say how.
            return icon_frames(_PLAIN_ICON)


def _reduced(frame: bytes) -> bytes:
    """An icon as a picture: the box round its bright LEDs, shrunk to fit, in their main colour."""
    lit = [at for at in range(len(frame)) if _ICON_LOOKS[frame[at]] not in _GROUNDS]
    if not lit:
        return picture_of("game")
    xs, ys = [at % ICON_WIDTH for at in lit], [at // ICON_WIDTH for at in lit]
    picture = bytearray(SIZE + 1)
    for x, y in zip(_fitted(xs), _fitted(ys)):
        picture[x] |= 1 << y
    inks = [_ICON_LOOKS[frame[at]] for at in lit]
    picture[SIZE] = max(inks, key=inks.count)
    return bytes(picture)


def _fitted(places: list[int]) -> list[int]:
    first = min(places)
    span = max(places) - first + 1
    if span <= SIZE:
        return [place - first + (SIZE - span) // 2 for place in places]
    return [(place - first) * SIZE // span for place in places]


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
