"""The rules on one of two linked consoles, which knows the other's fleet only by its answers."""

from __future__ import annotations

from firmware.games.battleship.fleet import (
    CELLS,
    HIDDEN,
    LENGTHS,
    SIZE,
    surroundings,
)
from firmware.games.battleship.rules import HIT, MISS, SUNK, Battleship, Sea
from firmware.model.rules import RESULTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

_AFLOAT = range(0)  # Stands for a ship of the other's until it is sunk.


class Blind(Battleship):
    """The other's fleet is HIDDEN in the setup. A move is a cell plus CELLS times its answer."""

    _disclosed = False

    def __init__(self, setup: bytes) -> None:
        self._side = side = int(not setup.startswith(HIDDEN))
        super().__init__(setup.replace(HIDDEN, b"\xff" * len(HIDDEN)))
        fleet = self.seas[side].fleet
        fleet.places[:], fleet.ships = HIDDEN, [_AFLOAT] * len(LENGTHS)
        self.ready = self.seas[side ^ 1].fleet.complete()

    def question(self, move: int) -> int:
        return move % CELLS

    def may_ask(self, cell: int) -> bool:
        return super().legal(cell)

    def answer(self, cell: int) -> int:
        """The move that a shot at a known fleet is."""
        sea = self.seas[self.turn]
        mark = sea.shoot(cell)
        sea.unshoot(cell)
        return cell + CELLS * mark

    def legal(self, move: int) -> bool:
        mark, cell = divmod(move, CELLS)
        if not (MISS <= mark <= SUNK and self.may_ask(cell)):
            return False
        if self._disclosed or self.turn != self._side:
            return move == self.answer(cell)
        # These are only the plainest lies. `disclose` finds the rest.
        sea = self.seas[self.turn]
        if mark == MISS:
            return sea.shots + sea.afloat < CELLS
        hits = self._hits_through(cell)
        for near in surroundings(hits):
            if sea.marks[near] >= HIT and near not in hits:
                return False
        return self._berth(len(hits), mark) >= 0

    def play(self, move: int) -> None:
        mark, cell = divmod(move, CELLS)
        sea = self.seas[self.turn]
        if self._disclosed or self.turn != self._side or mark == MISS:
            super().play(cell)
            return
        self._shooters.append(self.turn)
        sea.shots += 1
        sea.afloat -= 1
        sea.marks[cell] = HIT
        if mark == SUNK:
            ship = self._hits_through(cell)
            sea.fleet.ships[self._berth(len(ship), SUNK)] = ship
            for deck in ship:
                sea.marks[deck] = SUNK
        if not sea.afloat:
            self.result = RESULTS[self.turn]

    def take_back(self, move: int) -> bool:
        return self._disclosed and super().take_back(move % CELLS)

    def secret(self) -> bytes:
        return bytes(self.seas[self._side ^ 1].fleet.places)

    def disclose(self, secret: bytes, moves: Iterable[int]) -> bool:
        """Take the other's fleet, and say whether it bears out every answer."""
        try:
            sea = Sea(secret[: len(LENGTHS)])
        except ValueError:
            return False
        if len(secret) != len(LENGTHS) or not sea.fleet.complete():
            return False
        self.seas[self._side].fleet = sea.fleet
        for move, shooter in zip(moves, self._shooters):
            if shooter == self._side and sea.shoot(move % CELLS) != move // CELLS:
                return False
        self._disclosed = True
        return True

    def whole_setup(self) -> bytes:
        return bytes(self.seas[0].fleet.places + self.seas[1].fleet.places)

    def _hits_through(self, cell: int) -> range:
        """The cell, and the hits in line with it."""
        marks = self.seas[self._side].marks
        for step, along in ((1, cell % SIZE), (SIZE, cell // SIZE)):
            before = after = 0
            while before < along and marks[cell - (before + 1) * step] == HIT:
                before += 1
            while along + after < SIZE - 1 and marks[cell + (after + 1) * step] == HIT:
                after += 1
            if before or after:
                break
        return range(cell - before * step, cell + (after + 1) * step, step)

    def _berth(self, hits: int, mark: int) -> int:
        """The index of a ship still afloat that this many hits would give this mark, or -1."""
        for index, ship in enumerate(self.seas[self._side].fleet.ships):
            if not ship and (LENGTHS[index] == hits if mark == SUNK else LENGTHS[index] > hits):
                return index
        return -1
