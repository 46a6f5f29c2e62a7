"""Placing a fleet by hand: move a ship, press A, turn it with the arrows, press A again."""

from __future__ import annotations

from firmware.games.battleship.fleet import LENGTHS, SIZE, UPRIGHT, Harbour
from firmware.games.battleship.view_sea import BLAZE, FLASH, SeaView, chart
from firmware.model.record import FRIEND
from firmware.ui.colours import WHITE, YELLOW
from firmware.views.view import HANDOVER
from hal.buttons import DOWN, RIGHT, UP, A

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.games.battleship.rules import Sea


class PlacingView(SeaView):
    actions = ("turn_ship", "remove_ship", "random_fleet")
    illegal = "no_fit"
    _duel = False

    def lay_out(self) -> None:
        self._upright = self._was_upright = False
        self._turning = False
        super().lay_out()
        self._next_fleet()

    def _next_fleet(self) -> None:
        """A player's own fleet lies in the sea that the other shoots at."""
        seas, record = self.rules.seas, self.match.record
        if record.mode != FRIEND:
            self.player = record.side
            # A file can leave the hidden fleet unplaced, and that one is not the person's to see.
            self._scatter(seas[self.player % len(seas)])
        waiting = [index for index, sea in enumerate(seas) if not sea.fleet.complete()]
        self._sea = seas[waiting[-1] if waiting else 0]
        self.rules.ready = not waiting
        self._store()
        self.cursor = 0, 0
        if waiting and record.mode == FRIEND:
            self.hand_over(waiting[-1] ^ 1)

    def _scatter(self, sea: Sea) -> None:
        while not sea.fleet.complete():
            sea.fleet.add(self.rng.below(2 * UPRIGHT))

    def _store(self) -> None:
        self.match.record.setup = b"".join(bytes(sea.fleet.places) for sea in self.rules.seas)
        self.match.changed = True

    def _place(self) -> int:
        return self.pointed() + UPRIGHT * self._upright

    def refresh(self) -> None:
        fleet = self._sea.fleet
        chart(self.cells, self._sea, True)
        if not fleet.complete():
            cell, length = self.pointed(), LENGTHS[len(fleet.ships)]
            step, along = (SIZE, cell // SIZE) if self._upright else (1, cell % SIZE)
            look = FLASH if fleet.fits(self._place()) else BLAZE
            for deck in range(min(length, SIZE - along)):
                self.cells[cell + deck * step] = look
        self.grids[0].touch_changed()
        self._show_whose(True)
        self.tally.set([index >= len(fleet.ships) for index in range(len(LENGTHS))])
        self.name.set(self.cell_name(self.pointed()), YELLOW if self._turning else WHITE)
        self.label.set(self.canvas.say("turn_it" if self._turning else "place_it"))

    def blink(self) -> None:
        """A ship that does not fit may have no deck on the sea but the cursor's."""
        cell = self.pointed()
        shows = (self.lit or self._turning) and self.cells[cell] != BLAZE
        self.grids[0].point(cell, YELLOW if shows else None, True)

    def point(self, cell: int) -> None:
        self.cursor = cell % SIZE, cell // SIZE
        self._show()

    def press(self, button: int) -> int | None:
        if self.screen == HANDOVER:
            if button == A:
                self.take_over()
        elif button == A:
            return self._confirm()
        elif self._turning:
            self._upright = button in (UP, DOWN)
            self._show()
        else:
            super().press(button)
        return None

    def back_out(self) -> bool:
        if not self._turning:
            return False
        self._turning, self._upright = False, self._was_upright
        self._show()
        return True

    def click(self, x: int, y: int) -> int | None:
        cell = self.grids[0].cell_at(x, y)
        if self.screen == HANDOVER or (self._turning and cell == self.pointed()):
            return self.press(A)
        if cell is None:
            super().click(x, y)
        elif self._turning:
            self.press(DOWN if cell % SIZE == self.pointed() % SIZE else RIGHT)
        else:
            self.point(cell)
            return self.press(A)
        return None

    def _confirm(self) -> int | None:
        """A ship that does not fit is given as a move, and until the setup ends none is legal."""
        fleet, refused = self._sea.fleet, None
        self._turning = not self._turning and LENGTHS[len(fleet.ships)] > 1
        if self._turning:
            self._was_upright = self._upright
            self.sound.play("tick")
        elif fleet.add(self._place()):
            self.sound.play("place")
            self._store()
        else:
            refused = self.pointed()
        self._show()
        return refused

    def act(self, action: str) -> str | None:
        fleet = self._sea.fleet
        self._turning = False
        if self.screen == HANDOVER or (action == "remove_ship" and not fleet.ships):
            return "not_now"
        if action == "turn_ship":
            self._upright = not self._upright
        elif action == "remove_ship":
            self._sea.fleet = Harbour(bytes(fleet.places[: len(fleet.ships) - 1]))
        else:
            self._scatter(self._sea)
        self._store()
        self._show()
        return None

    def _show(self) -> None:
        if self._sea.fleet.complete():
            self._next_fleet()
        self.refresh()
        self.relight()

    def board(self) -> None:
        return None
