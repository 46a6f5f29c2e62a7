"""Ten sprites of 8 by 8, in four colours, that all move in every frame, with music and effects."""

from __future__ import annotations

import sys

from firmware.action import A, ActionGame, Sprite, World

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.action.scene import Scene
    from firmware.action.world import Pad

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
TUNE = "120 C4 E4 G4 C5 A3 C4 E4 A4 F3 A3 C4 F4 G3 B3 D4 G4"


class Bug:
    def __init__(self, x: int, y: int, dx: int) -> None:
        self.x, self.y, self.dx, self.dy = x, y, dx, 1


class Swarm(World):
    def start(self) -> None:
        self.bugs = [Bug(self.random(56), self.random(24), n % 2 * 2 - 1) for n in range(10)]
        self.ticks = 0
        self.music = TUNE

    def update(self, pad: Pad) -> None:
        self.ticks += 1
        for bug in self.bugs:
            if not 0 <= bug.x + bug.dx <= 56:
                bug.dx = -bug.dx
            if not 0 <= bug.y + bug.dy <= 24:
                bug.dy = -bug.dy
            bug.x += bug.dx
            bug.y += bug.dy
        if pad.pressed(A):
            self.sound("20 C6 G6")
            self.bugs[self.random(10)].dx *= -1

    def draw(self, screen: Scene) -> None:
        for bug in self.bugs:
            screen.sprite(BUG.frame(self.ticks // 8).flip_x(bug.dx < 0), bug.x, bug.y)
        if not self.ticks and sys.implementation.name == "circuitpython":
            from . import stopwatch

            stopwatch.watch(screen._canvas.display)


GAME = ActionGame(Swarm, size=(64, 32), tick_ms=33)
