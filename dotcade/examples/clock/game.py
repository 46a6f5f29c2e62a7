"""A clock, to be a profile's idle game. Begin it from the menu to set it."""

import time

from firmware.action import ActionGame, World

DAY = 24 * 60


class Clock(World):
    def update(self, pad):
        if pad.dx or pad.dy:  # `saved` outlives the match, so the idle game has it too.
            self.saved["ahead"] = (self.saved.get("ahead", 0) + pad.dx - 60 * pad.dy) % DAY

    def draw(self, screen):
        # Only here may the time be read: `update` has to do the same when a match is replayed.
        hour, minute, second = time.localtime()[3:6]
        hour, minute = divmod((60 * hour + minute + self.saved.get("ahead", 0)) % DAY, 60)
        for x, number, colour in ((0, hour, "o"), (9, minute, "c")):
            screen.text(x, 1, number // 10, colour)
            screen.text(x + 4, 1, number % 10, colour)
        screen.pixel(second * screen.width // 60, 7, "w" if second % 2 else "g")


GAME = ActionGame(
    Clock,
    size=(16, 8),
    tick_ms=200,
    help="Up and down set the hours.\nLeft and right set the minutes.",
)
