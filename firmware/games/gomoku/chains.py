"""The prover's search for continuous fours, and what it remembers of positions and cells."""

from __future__ import annotations

from array import array

from firmware.games.gomoku.windows import Windows

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from firmware.games.rows import Rows

PAUSE = 250  # Lines, after which a search yields.
_TAKE_BACK = -1
_CREDIT, _MOST_CREDIT = 4, 16


class Chains:
    plies = 0  # Within which the win comes, or 0 if none was proved.
    move = -1
    _side = 0  # The attacker's.

    def __init__(self, position: Rows, slots: int = 128) -> None:
        """It remembers as many positions as it has `slots`, of six bytes each, up to 32,768."""
        self._board = Windows(position)
        self._keys = array("i", range(slots))
        # A win's length, negated; or the plies, and any effort, within which there was none.
        self._values = array("h", bytes(2 * slots))
        self._credits = bytearray(len(position.cells))  # For the cells that have won before.
        self._found: list[int] = []  # Used again and again, to make no garbage.

    def _won(self, cell: int, plies: int) -> None:
        self.plies, self.move = plies, cell
        self._credits[cell] = min(self._credits[cell] + _CREDIT, _MOST_CREDIT)

    def _fours(
        self, most: int, forced: int, thorough: bool, spoilers: list[int] | None = None
    ) -> Iterator[Any]:
        """Look for continuous fours. Unless it is `thorough`, each must use the one before.

        With a win, `spoilers` gets each cell on which a defender's stone might have prevented it.
        If the board is then `delicate`, so might any other, by changing what renju forbids.
        """
        board, side = self._board, self._side
        played, threes = board.played, board.threes[side]
        root, self.plies = len(played), 0
        stack = [forced] if forced >= 0 else self._four_points(0, [])
        board.delicate = False
        while stack and most >= 3:
            if board.work > PAUSE:
                yield None
            cell = stack.pop()
            left = most + root - len(played)
            board.work += 20
            if cell == _TAKE_BACK:
                if thorough:
                    self._remember(2, left)
                board.lift()
                board.lift()
            elif not board.forbidden(cell, side):
                older = 0 if thorough else len(threes)
                fives = board.place(cell, side)
                block = board.five
                if fives > 1 or (fives and board.forbidden(block, side ^ 1)):
                    if not self._stuck():
                        board.delicate |= fives == 1
                        yield self._won_by_fours(root, spoilers)
                        return
                elif fives and left >= 5:
                    fives = board.place(block, side ^ 1)
                    if fives < 2 and not (thorough and self._recall(2) >= left - 2):
                        stack.append(_TAKE_BACK)
                        if fives:
                            stack.append(board.five)
                        else:
                            self._four_points(older, stack)
                        continue
                    board.lift()
                board.lift()

    def _four_points(self, older: int, stack: list[int]) -> list[int]:
        """Add the attacker's, but for those of the `older` windows. The likeliest come last."""
        board, side = self._board, self._side
        threes, found, start = board.threes[side], self._found, len(stack)
        for at in range(older, len(threes)):
            board.gaps(threes[at], side, 3, found)
        board.work += 8 * len(found)
        while found:
            cell = found.pop()
            twice = cell in found  # So it may win at once.
            while cell in found:
                found.remove(cell)
            stack.insert(len(stack) if twice else start, cell)
        return stack

    def _won_by_fours(self, root: int, spoilers: list[int] | None) -> Iterator[None]:
        """A stone spoils such a win only by being in its way, or by helping to make a four."""
        board, side = self._board, self._side
        played = board.played
        self._won(played[root], len(played) - root + 2)
        found = played[root:]
        if spoilers is not None:
            for window in board.threes[side]:
                board.gaps(window, side, 4, found)
        while len(played) > root:
            board.lift()
            if spoilers is not None and (len(played) - root) & 1 == 0:
                for window in board.threes[side ^ 1]:
                    board.gaps(window, side ^ 1, 3, found)
            yield None
        if spoilers is not None:
            for cell in found:
                if cell not in spoilers:
                    spoilers.append(cell)

    def _stuck(self) -> bool:
        """Whether the defender has only forbidden cells left, which is a draw."""
        board = self._board
        return bool(self._side and board.renju and board.renju.stuck(board))

    def _recall(self, kind: int) -> int:
        board, kind = self._board, kind + self._side
        slot = (board.slot + kind) % len(self._keys)
        return self._values[slot] if self._keys[slot] == board.key ^ kind else 0

    def _remember(self, kind: int, value: int) -> None:
        board, kind = self._board, kind + self._side
        slot = (board.slot + kind) % len(self._keys)
        self._keys[slot], self._values[slot] = board.key ^ kind, value
