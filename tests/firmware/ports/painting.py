"""Plays the sample `hop` on any Python, and prints what kinds of display show, and what is stored.

The argument is a folder with the game.
"""

import sys
from binascii import crc32

from firmware.action.inks import inks_for
from firmware.action.scene import Scene
from firmware.memory.lifetimes import GAME
from firmware.memory.modules import load
from firmware.model.gradual import GradualSession
from firmware.model.match import Match
from firmware.model.options import new_record
from firmware.model.rng import Rng
from firmware.saves.snapshot.comparing import is_as_left
from firmware.saves.store import Store
from firmware.ui.canvas import Canvas
from firmware.ui.font import Font
from hal.display import Display
from hal.drivers.indexed import IndexedDisplay
from hal.virtual import MemoryStorage


class Indexed(IndexedDisplay):
    def show(self):
        pass


class Rectangles(Display):
    """As the manual has a maker write one."""

    def __init__(self, width, height):
        self.width, self.height, cells = width, height, Indexed(width, height)
        self.set_palette, self.fill_rect = cells.set_palette, cells.fill_rect
        self.show, self.rows = cells.show, cells.rows


def paint(display):
    canvas, pictures = Canvas(display), []
    canvas.font = Font([("1?", ".# ##\n## .#\n.# #.\n.# ..\n.# #.")])
    scene = Scene(canvas, *game.size)
    scene._place(1, 0, display.height // game.size[1], inks_for(game.colours, canvas)[0])
    rules = Match(game, new_record(game, "hop", {}, Rng(1))).rules
    for tick in range(40):
        rules.play(8 | 16 * (tick % 16 == 12))
        if tick % 8 == 0:
            rules._world.draw(scene)
            assert scene._finish()
            pictures.append(crc32(display.snapshot()))
    print("=", *pictures)
    assert ("bitmap" in type(scene._blitter).__module__) == (sys.platform == "RP2040")


sys.path += sys.argv[-1:]
game = load("dotcade_games.hop.game", GAME).GAME
for kind, width, height in (Indexed, 43, 22), (Rectangles, 43, 22), (Indexed, 84, 40):
    paint(kind(width, height))
store = Store(MemoryStorage())
session = GradualSession(Match(game, new_record(game, "hop", {}, Rng(1))), store)
for tick in range(660):
    session.play(8 if tick % 100 < 60 else 4)
    assert not session.save_due(40, 0)
record = store.load("game:hop")
print("=", record.skipped, record.check, is_as_left(Match(game, record)))
