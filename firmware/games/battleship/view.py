"""Shooting: splashes, explosions, the reveal, and whose sea is in view."""

from __future__ import annotations

from firmware.games.battleship.fleet import CELLS, SIZE
from firmware.games.battleship.rules import HIT, MISS, SUNK
from firmware.games.battleship.view_sea import (
    BLAZE,
    FLASH,
    RIPPLE,
    SINKING,
    SPLASH,
    SeaView,
    chart,
)
from firmware.model.record import FRIEND, LINK, OPPOSED
from firmware.ui.colours import FIRST, GREY, ORANGE, WHITE, YELLOW
from firmware.views.view import HANDOVER
from hal.buttons import A

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

REVEAL_MS = 5000
_SOUNDS = ("", "miss", "hit", "sunk")


class BattleView(SeaView):
    actions: tuple[str, ...] = ("reveal",)
    illegal = "shot_there"

    def lay_out(self) -> None:
        record = self.match.record
        self.player = record.side if record.mode in OPPOSED else self.rules.turn
        if record.mode == LINK:
            self.actions = ()
        self._cursors = [0, 0]
        self._shooter = self.player  # Whose target is the large sea.
        self._aimed = -1  # The computer's cursor.
        self._bursting = -1  # The cursor keeps off a cell while its shot lands.
        self._named: int | None = None  # The cell whose name is shown.
        self._reveal_ms = 0
        super().lay_out()
        if record.mode == FRIEND and not self.rules.result:
            self.hand_over(self.player)

    def refresh(self) -> None:
        self._named = None  # The language may have changed.
        rules, movers = self.rules, self.match.movers
        mode = self.match.record.mode
        if self.caption or rules.result:
            # Looking back, the sea that matters is the one last shot at.
            self.screen, self.holding, self._reveal_ms = "game", False, 0
            self._shooter = movers[-1] if movers else 0
            self._aimed = -1 if not movers else self.match.record.moves[len(movers) - 1] % CELLS
            if rules.result and mode in OPPOSED and not self.caption:
                self._shooter = self.player
            if mode == FRIEND:
                self.player = self._shooter
        else:
            self._shooter = self.player if self._reveal_ms else rules.turn
        self._answered = -1  # The other side's last shot, which blinks on the player's own sea.
        for index in range(-1 if rules.result else len(movers) - 1, -1, -1):
            if movers[index] != self.player:
                self._answered = self.match.record.moves[index] % CELLS
                break
        for cells, shooter in ((self.cells, self._shooter), (self.other_cells, self._shooter ^ 1)):
            if shooter < len(rules.seas):
                chart(cells, rules.seas[shooter], self._shows_ships(shooter))
        for grid in (self.grids[0], self.other):
            grid.touch_changed()
        self.describe()

    def _shows_ships(self, shooter: int) -> bool:
        if self.rules.result or self._reveal_ms:
            return True
        return shooter != self.player and not (self.caption and self.match.record.mode == FRIEND)

    def describe(self) -> None:
        sea = self.rules.seas[self._shooter]
        self._show_whose(self._shooter != self.player)
        if self._border:
            self._border.touring = bool(self._reveal_ms or self.rules.result)
            self._border.alerts = [cell for cell in range(CELLS) if sea.marks[cell] == HIT]
            self._border.beacon_ink = ORANGE
        self.tally.set(sea.fleet_left())
        if self.caption:
            self.label.set(self.caption)
        elif self.match.record.mode == LINK and not self.rules.result:
            turn = "your_turn" if self._shooter == self.player else "their_turn"
            self.label.set(self.canvas.say(turn), FIRST + self._shooter)
        elif self._shooter != self.player:
            self.label.set(self.canvas.say("its_turn"), FIRST + self._shooter)
        else:
            words = self.canvas.say("shots", sea.shots) if sea.shots else self.canvas.say("fire")
            self.label.set(words if self.label.holds(words) else str(sea.shots), GREY)

    def blink(self) -> None:
        watching = self.caption or self._shooter != self.player
        cell = self._aimed if watching else self.pointed()
        if cell != self._named:
            self._named = cell
            self.name.set(self.cell_name(cell) if cell >= 0 else "")
        noted = self.pointed() if watching else self._answered
        self.other.point(-1 if self.caption else noted, WHITE if self.lit else None, True)
        sea = self.grids[0]
        if cell < 0 or cell == self._bursting or self._reveal_ms or self.rules.result:
            sea.point(-1, None)
        elif not self.marked(cell):
            sea.point(cell, (ORANGE if watching else WHITE) if self.lit else YELLOW)
        else:
            sea.point(cell, WHITE if self.lit else None, True)

    def press(self, button: int) -> int | None:
        if self.screen == HANDOVER:
            if button == A:
                self.take_over()
            return None
        move = None if self._reveal_ms else super().press(button)
        return move if self._may_shoot() else None

    def click(self, x: int, y: int) -> int | None:
        if self.screen == HANDOVER:
            return self.press(A)
        return super().click(x, y) if self._may_shoot() else None

    def _may_shoot(self) -> bool:
        return self.rules.turn == self._shooter == self.player and not self._reveal_ms

    def act(self, action: str) -> str | None:
        if self.screen == HANDOVER:
            return "not_now"
        self.match.assist()
        self.sound.play("reveal")
        self._reveal(REVEAL_MS)
        return None

    def _reveal(self, ms: int) -> None:
        self.animate(None)
        if self.screen != HANDOVER:
            self._reveal_ms = ms
            self.holding = ms > 0
            self.refresh()
            self.relight()

    def update(self, ms: int) -> None:
        if self._reveal_ms > ms:
            self._reveal_ms -= ms
        elif self._reveal_ms:
            self._reveal(0)
        super().update(ms)

    def aim(self, move: int) -> None:
        if self._shooter == self.player:
            super().aim(move)
        else:
            self.animate(self._take_aim(move))

    def _take_aim(self, move: int) -> Iterator[int]:
        self._aimed = move
        self.relight()
        yield 400

    def played(self, move: int) -> None:
        mark = self.rules.seas[self.match.movers[-1]].marks[move]
        self.sound.play(_SOUNDS[mark])
        self.animate(self._land(move, mark, len(self.match.movers)))
        self._bursting = move
        self.describe()
        self.label.set(self.canvas.say(_SOUNDS[mark]), GREY if mark == MISS else YELLOW)
        self.relight()

    def _land(self, cell: int, mark: int, shots: int) -> Iterator[int]:
        yield from self._ripple(cell) if mark == MISS else self._explode(cell, mark)
        self._bursting = -1
        self.blink()
        passes = self.rules.turn != self._shooter
        yield 500 if passes else 200
        if shots != len(self.match.movers):
            return  # Cut short by the next shot, which has yet to land on this sea.
        self._aimed = -1
        if passes and self.match.record.mode == FRIEND:
            self._cursors[self.player] = self.pointed()
            self.hand_over(self.rules.turn)
            self.point(self._cursors[self.player])
        self.refresh()
        self.blink()

    def _ripple(self, cell: int) -> Iterator[int]:
        self.set(cell, SPLASH)
        yield 100
        self.set(cell, MISS)
        for distance in (1, 2):
            x, y = cell % SIZE, cell // SIZE
            around = ((x - distance, y), (x + distance, y), (x, y - distance), (x, y + distance))
            water = [y * SIZE + x for x, y in around if 0 <= x < SIZE and 0 <= y < SIZE]
            calm = [(near, self.cells[near]) for near in water if not self.marked(near)]
            for near, _ in calm:
                self.set(near, RIPPLE)
            yield 100
            for near, look in calm:
                self.set(near, look)

    def _explode(self, cell: int, mark: int) -> Iterator[int]:
        for look in (FLASH, BLAZE, FLASH, HIT):
            self.set(cell, look)
            yield 60
        if mark == SUNK:
            ship = self.rules.seas[self._shooter].ship_at(cell) or ()
            for deck in ship:
                self.set(deck, BLAZE)
            for look in (SINKING, SUNK):
                for deck in ship:
                    yield 60
                    self.set(deck, look)

    def board(self) -> list[str] | None:
        sea = self.rules.seas[self.player]
        marks = bytearray(b".oxx"[mark] for mark in sea.marks)
        for ship in sea.fleet.ships if self._reveal_ms else ():
            for deck in ship:
                marks[deck] = ord("x" if sea.marks[deck] else "#")
        return [marks[start : start + SIZE].decode() for start in range(0, len(marks), SIZE)]
