"""The case round the panel: where each part of it is, and how it looks."""

from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass, field

from pygame import Rect, Surface

from boards.profile import Profile
from hal.buttons import DOWN, EXTRA, LEFT, RIGHT, UP, A, B
from simulator.drawing import ACCENT, BRIGHT, MUTED, Rgb, arrow, put, shade, shortened, slab, text
from simulator.leds import BOARD
from simulator.tools import FILE_TOOLS, Tool

_DESK: Rgb = (19, 20, 24)
_BODY: Rgb = (44, 47, 56)
_HOLLOW: Rgb = (28, 30, 36)
_KEY: Rgb = (74, 79, 93)
_LIVE: Rgb = (205, 52, 48)
_ROUND_KEYS = {A: ("A", "Enter", (232, 128, 24)), B: ("B", "Esc", (44, 116, 226))}
_ARROWS = {UP: (0, -1, 0), LEFT: (-1, 0, 1), DOWN: (0, 1, 2), RIGHT: (1, 0, 3)}

# Heights from the top down, and the room at each side of the panel.
_TOOLBAR, _BROW, _DECK, _STATUS, _SIDE = 52, 26, 142, 30, 40
_AROUND = (2 * _SIDE, _TOOLBAR + _BROW + _DECK + _STATUS)
_NARROWEST, _LOWEST = 720, 400
_LARGEST_SCALE = 96


@dataclass
class Look:
    """All that can change on the case."""

    held: Collection[int] = ()
    hovered: Tool | int | None = None
    active: set[Tool] = field(default_factory=set)
    status: str = ""
    meter: Sequence[tuple[str, str, bool]] = ()  # A name, a value, and whether that is a warning.


def window_size(profile: Profile, scale: int) -> tuple[int, int]:
    width, height = profile.width * scale + _AROUND[0], profile.height * scale + _AROUND[1]
    return max(width, _NARROWEST), max(height, _LOWEST)


class Case:
    """A window too small for the case is `bare`: it shows only the panel."""

    def __init__(self, size: tuple[int, int], profile: Profile, tools: Collection[Tool]) -> None:
        width, height = size
        self.bare = width < _NARROWEST or height < _LOWEST
        room = Rect((0, 0), size)
        if not self.bare:
            room = Rect(_SIDE, _TOOLBAR + _BROW, width - _AROUND[0], height - _AROUND[1])
        fits = min(room.width // profile.width, room.height // profile.height)
        self.scale = min(max(fits, 1), _LARGEST_SCALE)
        self.panel = Rect(0, 0, profile.width * self.scale, profile.height * self.scale)
        self.panel.center = room.center
        self.places: dict[Tool | int, Rect] = {}
        self._profile = profile
        self._painted: dict[Hashable, Hashable] = {}
        self._backdrop = Surface(size, depth=32)
        self._backdrop.fill(BOARD if self.bare else _DESK)
        if not self.bare:
            self._status = Rect(16, height - _STATUS, width - 32, _STATUS)
            self._place_tools(width, tools)
            self._build_body()

    def at(self, position: tuple[int, int]) -> Tool | int | None:
        """The tool or the button there."""
        return next((key for key, rect in self.places.items() if rect.collidepoint(position)), None)

    def led_at(self, position: tuple[int, int]) -> tuple[int, int] | None:
        if not self.panel.collidepoint(position):
            return None
        x, y = position
        return (x - self.panel.x) // self.scale, (y - self.panel.y) // self.scale

    def clear(self, screen: Surface) -> None:
        screen.blit(self._backdrop)
        self._painted.clear()

    def paint(self, screen: Surface, look: Look) -> list[Rect]:
        """Repaint the parts that have changed, and return where they are."""
        changed = []
        for key, rect, painter, state in self._parts(look):
            if self._painted.get(key) != state:
                self._painted[key] = state
                screen.set_clip(rect)
                screen.blit(self._backdrop, rect, rect)
                painter(screen, rect, *state)
                screen.set_clip(None)
                changed.append(rect)
        return changed

    def _parts(
        self, look: Look
    ) -> Iterator[tuple[Hashable, Rect, Callable[..., None], tuple[Hashable, ...]]]:
        if self.bare:
            return
        for key, rect in self.places.items():
            if isinstance(key, Tool):
                yield key, rect, _paint_tool, (key, key in look.active, key is look.hovered)
            else:
                yield key, rect, _paint_button, (key, key in look.held, key == look.hovered)
        yield "status", self._status, _paint_status, (look.status,)
        yield "badge", self._badge, _paint_meter if look.meter else self._paint_name, (*look.meter,)

    def _place_tools(self, width: int, tools: Collection[Tool]) -> None:
        left, right = 12, width - 12
        for tool in [*FILE_TOOLS, Tool.SCREENSHOT, Tool.GIF, Tool.SCRIPT, Tool.METER]:
            if tool in tools:
                needed = max(text(tool.label, 20, BRIGHT).width, text(tool.hint, 16, MUTED).width)
                rect = self.places[tool] = Rect(left, 7, max(needed + 20, 60), 38)
                if tool in FILE_TOOLS:
                    left = rect.right + 4
                else:
                    rect.right = right
                    right = rect.left - 4

    def _build_body(self) -> None:
        surface, panel = self._backdrop, self.panel
        body = Rect(0, panel.top - _BROW, max(panel.width + 2 * _SIDE, _NARROWEST) - 24, 0)
        body.height, body.centerx = panel.height + _BROW + _DECK, panel.centerx
        slab(surface, body, 22, shade(_BODY, 1.55))
        slab(surface, Rect(body.x, body.y + 2, body.width, body.height - 2), 22, shade(_BODY, 0.7))
        slab(surface, body.inflate(-2, -6).move(0, -1), 21, _BODY)
        slab(surface, panel.inflate(20, 20).move(0, 1), 10, shade(_BODY, 1.45))
        slab(surface, panel.inflate(20, 20), 10, BOARD)
        for x in (body.left + 18, body.right - 18):
            screw = Rect(x - 5, body.bottom - 25, 10, 10)
            slab(surface, screw, 5, _HOLLOW)
            slab(surface, screw.inflate(-2, -2), 4, _KEY)
            surface.fill(_HOLLOW, screw.inflate(-4, -8))

        middle = panel.bottom + 8 + (_DECK - 8) // 2 - 2
        pad = Rect(body.left + 52, middle - 56, 112, 112)
        slab(surface, pad.inflate(0, -72), 10, _HOLLOW)
        slab(surface, pad.inflate(-72, 0), 10, _HOLLOW)
        for button, (across, down, _) in _ARROWS.items():
            self.places[button] = pad.inflate(-78, -78).move(36 * across, 36 * down)
        self.places[A] = Rect(body.right - 106, middle - 50, 64, 84)
        self.places[B] = Rect(body.right - 180, middle - 28, 64, 84)
        self.places[EXTRA] = Rect(body.right - 250, middle + 8, 60, 48)
        half = min(body.centerx - pad.right, 190, self.places[EXTRA].left - body.centerx + 56)
        self._badge = Rect(0, middle - 44, 2 * half - 40, 88)
        self._badge.right = min(body.centerx + half - 20, self.places[EXTRA].left - 8)

    def _paint_name(self, screen: Surface, rect: Rect) -> None:
        profile = self._profile
        put(screen, text("D O T C A D E", 28, shade(MUTED, 1.2)), midtop=(rect.centerx, rect.y + 8))
        about = f"{profile.name}  ·  {profile.width}×{profile.height}"
        about = shortened(about, 17, rect.width)
        put(screen, text(about, 17, MUTED), midtop=(rect.centerx, rect.y + 34))
        for row in range(3):  # The buzzer's grille.
            for column in range(-8 + row % 2, 9, 2):
                hole = Rect(rect.centerx + 6 * column - 2, rect.y + 58 + 8 * row, 4, 4)
                slab(screen, hole, 2, _DESK)


def _paint_tool(screen: Surface, rect: Rect, tool: Tool, active: bool, hovered: bool) -> None:
    colour = (_KEY if tool is Tool.METER else _LIVE) if active else shade(_HOLLOW, 1.15)
    slab(screen, rect, 7, shade(colour, 1.3) if hovered else colour)
    put(screen, text(tool.label, 20, BRIGHT), midtop=(rect.centerx, rect.y + 6))
    put(
        screen, text(tool.hint, 16, BRIGHT if active else MUTED), midtop=(rect.centerx, rect.y + 22)
    )


def _paint_button(screen: Surface, rect: Rect, button: int, held: bool, hovered: bool) -> None:
    if button in _ARROWS:
        cap, radius, colour = rect, 7, _KEY
        face = arrow(_ARROWS[button][2], 12, ACCENT if held else BRIGHT)
    else:
        name, key, colour = _ROUND_KEYS.get(button, ("EXTRA", "F2", _KEY))
        well = Rect(rect.topleft, (rect.width, rect.height - 20))
        slab(screen, well, well.height // 2, _HOLLOW)
        put(screen, text(key, 18, MUTED), midbottom=(rect.centerx, rect.bottom - 2))
        cap = well.inflate(-6, -6)
        radius, face = cap.height // 2 - 2, text(name, 15 if button == EXTRA else 32, BRIGHT)
    top = Rect(cap.x + 1, cap.y + 3 * held, cap.width - 2, cap.height - 3)
    slab(screen, Rect(top.x, cap.y + 3, top.width, top.height), radius, shade(colour, 0.55))
    slab(screen, top, radius, shade(colour, 0.8 if held else 1.12 if hovered else 1))
    put(screen, face, center=top.move(0, button not in _ARROWS).center)


def _paint_status(screen: Surface, rect: Rect, status: str) -> None:
    put(screen, text(shortened(status, 19, rect.width), 19, MUTED), center=rect.center)


def _paint_meter(screen: Surface, rect: Rect, *rows: tuple[str, str, bool]) -> None:
    slab(screen, rect, 8, BOARD)
    for index, (name, value, warning) in enumerate(rows):
        y = rect.y + 16 + 19 * index
        put(screen, text(name, 18, MUTED), midleft=(rect.x + 12, y))
        put(screen, text(value, 18, ACCENT if warning else BRIGHT), midright=(rect.right - 12, y))
