"""Judges each move in a puzzle, by looking for the defence that lasts longest.

A four or a three is never called wrong for lack of time, so a win by threats stands however long.
"""

from __future__ import annotations

from firmware.games.gomoku.prover import Prover
from firmware.games.gomoku.rules import Gomoku
from firmware.model.puzzle_session import REFUTED, UNSETTLED, Defender

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.games.rows import Rows

# The lines for a search that asks for little, and for one on which a move's verdict hangs.
BRIEF, FULL = 150_000, 480_000
_TRIES = 3  # Defences against a move that threatens no win by fours.


class GomokuDefender(Defender):
    """Each thought starts afresh, so a move is judged alike however the player came to it."""

    def solve(self, position: Rows, needed: int) -> Iterator[int]:
        prover = Prover(position)
        yield from _find_win(prover, position, needed, 2 * FULL)
        self.move = prover.move if prover.plies else _near_the_middle(position)

    def think(self, position: Rows, level: str) -> Iterator[int]:
        prover, self.forced = Prover(position), -1
        yield from prover.win(position, FULL * (self.needed == REFUTED))
        if prover.plies:
            yield from self._strike_back(prover, position)
            return
        if self.needed > 1:
            yield from prover.loss(position, BRIEF, 2 * self.needed - 2)
        spent = 0
        for lines in () if prover.plies else prover.loss(position, FULL):
            spent += lines
            yield lines
        if prover.plies:
            yield from self._hold_out(prover, position)
        elif prover.move >= 0:
            self.move = prover.move
            # A four may only be putting off the end, so the verdict waits for what follows it.
            yield from prover.win(after(position, self.move, position.turn), 0, 1)
            self.needed = UNSETTLED if prover.plies or spent >= FULL else REFUTED
        else:
            yield from prover.win(position, BRIEF)
            yield from (self._strike_back if prover.plies else self._forestall)(prover, position)

    def _hold_out(self, prover: Prover, position: Rows) -> Iterator[int]:
        """Every defence loses. The best is the one that is left as the moves allowed run short."""
        while prover.plies:
            self.move, self.needed = prover.move, prover.plies // 2
            yield from prover.loss(position, BRIEF, prover.plies - 2)
        if prover.move >= 0:
            self.move = prover.move

    def _strike_back(self, prover: Prover, position: Rows) -> Iterator[int]:
        """The win is now the defender's."""
        self.move, self.needed, plies = prover.move, REFUTED, prover.plies
        if plies > 1:
            yield from prover.loss(after(position, self.move, position.turn ^ 1), FULL, plies - 1)
            self.forced = prover.move

    def _forestall(self, prover: Prover, position: Rows) -> Iterator[int]:
        """After a quiet move: take the cell on which the solver's win would begin."""
        solver, known, self.needed = position.turn ^ 1, self.needed, UNSETTLED
        yield from self.solve(after(position, -1, solver), known)
        move = self.move
        for _ in range(_TRIES):
            yield from _find_win(prover, after(position, move, solver), known, BRIEF)
            needed = (prover.plies + 1) // 2
            if needed > self.needed or needed == REFUTED:
                self.move, self.needed = move, needed
            if needed == REFUTED:
                return
            move = prover.move


def _find_win(prover: Prover, position: Rows, needed: int, lines: int) -> Iterator[int]:
    """First for these lines within the moves that it should take, which finds it far sooner."""
    if needed > 0:
        yield from prover.win(position, lines, 2 * needed - 1)
    if needed <= 0 or not prover.plies:
        yield from prover.win(position, FULL)


def after(position: Rows, move: int, turn: int) -> Gomoku:
    """A copy, since the position is on the panel. A `move` of -1 is a pass."""
    copy = Gomoku(bytes((position.width, position.height)))
    copy.cells[:], copy.turn = position.cells, turn
    if move >= 0:
        copy.cells[move] = position.turn + 1
    return copy


def _near_the_middle(position: Rows) -> int:
    cell = len(position.cells) // 2
    while position.cells[cell]:
        cell = (cell + 1) % len(position.cells)
    return cell
