"""Shooting at one fleet alone, or at each other's."""

from __future__ import annotations

from firmware.games.battleship.fleet import CELLS, DECKS, LENGTHS, Harbour
from firmware.memory.pieces import Bytes
from firmware.model.rules import RESULTS, Rules

UNKNOWN, MISS, HIT, SUNK = range(4)


class Sea:
    """A fleet, and the marks of the shots at it. Every deck of a sunk ship is marked SUNK."""

    def __init__(self, places: bytes) -> None:
        self.fleet = Harbour(places)
        self.marks = bytearray(CELLS)
        self.shots = 0
        self.afloat = DECKS

    def ship_at(self, cell: int) -> range | None:
        for ship in self.fleet.ships:
            if cell in ship:
                return ship
        return None

    def fleet_left(self) -> list[bool]:
        """Whether each ship is afloat. One whose place is not known yet has no decks."""
        return [not ship or self.marks[ship[0]] != SUNK for ship in self.fleet.ships]

    def shoot(self, cell: int) -> int:
        """Mark a cell that is still UNKNOWN, and return its mark."""
        marks = self.marks
        ship = self.ship_at(cell)
        self.shots += 1
        marks[cell] = HIT if ship else MISS
        if ship:
            self.afloat -= 1
            if all(marks[deck] for deck in ship):
                for deck in ship:
                    marks[deck] = SUNK
        return marks[cell]

    def unshoot(self, cell: int) -> None:
        self.shots -= 1
        ship = self.ship_at(cell)
        if ship:
            self.afloat += 1
            for deck in ship:
                self.marks[deck] = min(self.marks[deck], HIT)
        self.marks[cell] = UNKNOWN


class Battleship(Rules):
    """The setup is the fleet that the first player shoots at, then, unless solo, their own.

    `seas[player]` is the one that this player shoots at. A move is a cell, `y * 10 + x`.
    """

    def __init__(self, setup: bytes) -> None:
        ships = len(LENGTHS)
        if len(setup) not in (ships, 2 * ships):
            raise ValueError(f"a fleet has {ships} ships")
        self.seas = [Sea(setup[at : at + ships]) for at in range(0, len(setup), ships)]
        self.ready = all(sea.fleet.complete() for sea in self.seas)
        self._shooters = Bytes()

    def legal(self, move: int) -> bool:
        playing = self.ready and self.result is None
        return playing and 0 <= move < CELLS and not self.seas[self.turn].marks[move]

    def play(self, move: int) -> None:
        sea = self.seas[self.turn]
        self._shooters.append(self.turn)
        if sea.shoot(move) == MISS:
            self.turn = (self.turn + 1) % len(self.seas)
        elif not sea.afloat:
            self.result = RESULTS[self.turn]

    def take_back(self, move: int) -> bool:
        self.turn = self._shooters.pop()
        self.seas[self.turn].unshoot(move)
        self.result = None
        return True

    def visible(self) -> bytes:
        """The marks on the sea that is being shot at, and nothing of its ships."""
        return bytes(self.seas[self.turn].marks)

    def score(self) -> int:
        """The winner's shots."""
        return self.seas[self.turn].shots
