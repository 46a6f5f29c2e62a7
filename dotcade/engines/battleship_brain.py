"""Battleship's opponent, shooting at a fleet that only the caller knows."""

from dotcade.engines.brain import Brain, Inbox
from dotcade.engines.protocol import cell_name
from firmware.games.battleship.fleet import CELLS, DECKS, SIZE, surroundings
from firmware.games.battleship.rules import HIT, MISS, SUNK, UNKNOWN
from firmware.model.rules import Opponent


class BattleshipBrain(Brain):
    def __init__(self, opponent: Opponent, level: str, inbox: Inbox) -> None:
        super().__init__(opponent, level, inbox)
        self._marks = bytearray(CELLS)
        self._shot: int | None = None
        self.handlers |= {
            "NEW": self._new,
            "MISS": lambda arguments: self._learn(MISS),
            "HIT": lambda arguments: self._learn(HIT),
            "SUNK": lambda arguments: self._learn(SUNK),
        }

    def _new(self, arguments: str) -> str:
        self._marks = bytearray(CELLS)
        return self._shoot()

    def _learn(self, mark: int) -> str:
        if self._shot is None:
            raise ValueError("no shot awaits an answer; send NEW first")
        shot, self._shot = self._shot, None
        self._marks[shot] = mark
        if mark == SUNK:
            self._sink(shot)
        if self._marks.count(SUNK) >= DECKS:
            raise ValueError("the whole fleet is sunk; send NEW or END")
        if UNKNOWN not in self._marks:
            raise ValueError("every cell is shot, so an answer was wrong; send NEW or END")
        return self._shoot()

    def _sink(self, deck: int) -> None:
        """Ships never touch, so the hits that join this one are the same ship."""
        self._marks[deck] = SUNK
        for cell in surroundings(range(deck, deck + 1)):
            if self._marks[cell] == HIT:
                self._sink(cell)

    def _shoot(self) -> str:
        self._shot = self.choose(bytes(self._marks))
        return cell_name(self._shot, SIZE)
