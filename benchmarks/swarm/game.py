"""Ten moving sprites of 8 by 8 over a whole screen of scrolling tiles, with music and effects."""

from __future__ import annotations

import sys

from firmware.action import A, ActionGame, Sprite, World

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.action.scene import Scene
    from firmware.action.world import Pad

WIDTH, HEIGHT, LAYERS = 64, 32, 1  # The benchmark rewrites this line.
BUG = Sprite("""
    ..GGGG.. ..GGGG..
    .GGGGGG. .GGGGGG.
    GwbGGwbG GbwGGbwG
    GwwGGwwG GwwGGwwG
    GGGGGGGG GGGGGGGG
    GGrrrrGG GGGrrGGG
    .GGGGGG. .GGGGGG.
    GG.GG.GG .GG..GG.
""")
WALL = Sprite("gggd bbbk\ndddd bkbb\ngdgg bbbb\ndddd kbbk")
VINE = Sprite(".p.. ..y.\n.pp. .y.y\n..p. ..y.\n.p.. ....")
MAP = ["##=#=#==#=##==#==#=", "=#==##=#==#=##=#==#"] * 4  # No place is empty, in either layer.
TILES = [{"#": sheet, "=": sheet.frame(1)} for sheet in (WALL, VINE)]
TUNE = "120 C4 E4 G4 C5 A3 C4 E4 A4 F3 A3 C4 F4 G3 B3 D4 G4"


class Bug:
    def __init__(self, x: int, y: int, dx: int) -> None:
        self.x, self.y, self.dx, self.dy = x, y, dx, 1


class Swarm(World):
    def start(self) -> None:
        places = [(self.random(WIDTH - 8), self.random(HEIGHT - 8)) for _ in range(10)]
        self.bugs = [Bug(x, y, n % 2 * 2 - 1) for n, (x, y) in enumerate(places)]
        self.ticks = 0
        self.music = TUNE

    def update(self, pad: Pad) -> None:
        self.ticks += 1
        for bug in self.bugs:
            if not 0 <= bug.x + bug.dx <= WIDTH - 8:
                bug.dx = -bug.dx
            if not 0 <= bug.y + bug.dy <= HEIGHT - 8:
                bug.dy = -bug.dy
            bug.x += bug.dx
            bug.y += bug.dy
        if pad.pressed(A):
            self.sound("20 C6 G6")
            self.bugs[self.random(10)].dx *= -1

    def draw(self, screen: Scene) -> None:
        for layer in range(LAYERS):
            screen.tiles(MAP, -self.ticks * (layer + 1), 0, TILES[layer], wraps=True)
        for bug in self.bugs:
            screen.sprite(BUG.frame(self.ticks // 8).flip_x(bug.dx < 0), bug.x, bug.y)
        if not self.ticks and sys.implementation.name == "circuitpython":
            from . import stopwatch

            stopwatch.watch(screen._canvas.display)


GAME = ActionGame(Swarm, size=(WIDTH, HEIGHT), tick_ms=33)
