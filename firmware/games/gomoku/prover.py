"""Proves forced wins, under any of the three rules. No ordinary match loads this.

The attacker makes fours, and quiet moves that threaten a win by fours. The defender tries every
move that could spoil that threat, so a win is always real. The lack of one proves only that there
is none by continuous fours within SURE_PLIES.

A length is in plies, up to the stone that makes five: an open four is 3 before it is played.
"""

from __future__ import annotations

from firmware.games.gomoku.chains import PAUSE, Chains
from firmware.games.gomoku.windows import CELL_BITS, CELL_MASK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from firmware.games.rows import Rows

SURE_PLIES, MOST_PLIES = 11, 61
# The effort that a threat takes, by its rank. A search may spend a little more each time round.
_COSTS = b"\1\2\2\3\3\3\4\4\4\4\5\5\5\5\5\5\6"
_EFFORT_BITS, _MOST_EFFORT = 6, 40
# A threat's score: for each window in which it makes so many.
_TWO, _THREE, _FOUR = 2, 4, 9


class Prover(Chains):
    """For the positions of one game. What it learns in one helps in the next.

    Its methods yield as an opponent does, and may be dropped at any yield. `lines` is their budget.
    """

    _cuts = 0  # Counts the searches that more effort could have taken further.
    _held = -1  # The last defence that did, anywhere.
    _holding = -1  # The one being tried at the root.

    def win(self, position: Rows, lines: int, most: int = MOST_PLIES) -> Iterator[int]:
        """Whether the side to move wins within `most` plies, and by which `move`.

        A win by fours within SURE_PLIES is found whatever the budget, and is the shortest such.
        """
        board, side = self._board, position.turn
        yield from board.sync(position)
        self._side, self.plies, self.move = side, 0, -1
        theirs = board.fives[side ^ 1]
        if board.fives[side]:
            self.plies, self.move = 1, board.fives[side][0]
        elif not theirs or min(theirs) == max(theirs):
            forced = theirs[0] if theirs else -1
            plies, move = min(most, SURE_PLIES) + 2, -1
            while True:
                yield from self._run(self._fours(plies - 2, forced, True), 1 << 29)
                if not self.plies:
                    break
                plies, move = self.plies, self.move
            if move >= 0:
                self.plies, self.move = plies, move
            elif lines:
                yield from self._run(self._attack(most, _MOST_EFFORT, forced), lines)

    def loss(self, position: Rows, lines: int, most: int = MOST_PLIES) -> Iterator[int]:
        """Whether the side to move loses within `most` plies, whatever it does.

        `move` is the defence that lasts longest, or one that was not refuted. It is -1 if there is
        no threat to meet, or if renju forbids every defence.
        """
        board, side = self._board, position.turn
        yield from board.sync(position)
        self._side, self.plies, self.move = side ^ 1, 0, -1
        if board.fives[side]:
            self.move = board.fives[side][0]
        else:
            yield from self._run(self._deepening(most, board.fives[side ^ 1]), lines)

    def play_out(self, position: Rows, lines: int, plies: int, line: list[int]) -> Iterator[int]:
        """Add to `line` the best play of both sides, in a win or a loss of this length.

        The moves are made on the position, and taken back at the end. They end with five, unless
        the budget for one of them runs out.
        """
        start = len(line)
        while plies and not position.result:
            yield from (self.win if plies & 1 else self.loss)(position, lines, plies)
            if plies & 1 and not self.plies:  # Any defence will do, if the best takes too long.
                break
            move = self.move
            while move < 0 or not position.legal(move):
                move += 1
                yield PAUSE
            plies = (self.plies or plies) - 1
            line.append(move)
            position.play(move)
        for at in range(start, len(line)):
            position.take_back(line[start - at - 1])

    def threatens(self, cell: int) -> bool:
        """Whether the attacker's stone there would make three or more, in the last position."""
        board = self._board
        threes = board.threes[self._side]
        before = len(threes)
        made = board.place(cell, self._side) or len(threes) > before
        board.lift()
        return bool(made)

    def _run(self, search: Iterator[Any], lines: int) -> Iterator[int]:
        """A board's stack is too shallow to recurse, so a search yields the one that it calls."""
        board, calls = self._board, [search]
        self._holding = -1
        while calls and lines > 0:
            for call in calls[-1]:
                if call:
                    calls.append(call)
                break
            else:
                calls.pop()
            board.work += 15
            if board.work > PAUSE:
                work, board.work = board.work, 0
                lines -= work
                yield work
        if calls:
            self.plies, self.move = 0, self._holding

    def _deepening(self, most: int, fives: list[int]) -> Iterator[Any]:
        for effort in range(_MOST_EFFORT):
            cuts = self._cuts
            yield self._defence(most, effort, len(set(fives)), fives[0] if fives else -1)
            if self.plies or cuts == self._cuts:
                return

    def _attack(self, most: int, effort: int, forced: int) -> Iterator[Any]:
        """The attacker is to move: at `forced`, if the defender has a four."""
        board, side = self._board, self._side
        known = self._recall(0) if board.played else 0
        self.plies = -known if -most <= known < 0 else 0
        tried = known % (1 << _EFFORT_BITS) if known >> _EFFORT_BITS >= most else -1
        if self.plies or most < 3:
            return
        if tried < 0 and len(board.played) == 1:
            yield self._fours(min(most, SURE_PLIES), forced, True)
        if tried < 0 and not self.plies:
            yield self._fours(most, forced, False)
        cells = [forced]
        if forced < 0:
            tried = max(tried, 0)
            if tried < effort and not self.plies:
                yield self._rank(cells)
        while tried < effort and not self.plies:
            tried, cuts = tried + 1 if forced < 0 else effort, self._cuts
            for rank in range(len(cells) if most > 3 else 0):
                cell = cells[rank] & CELL_MASK
                left = tried - (_COSTS[min(rank, len(_COSTS) - 1)] if forced < 0 else 0)
                if left < 0:
                    self._cuts += 1
                    break
                if not board.forbidden(cell, side):
                    fives = board.place(cell, side)
                    yield self._defence(most - 1, left, fives, board.five)
                    board.lift()
                    if self.plies:
                        self._won(cell, self.plies + 1)
                        break
                yield None
            if cuts == self._cuts:
                tried = _MOST_EFFORT
        self._cuts += tried < _MOST_EFFORT
        self._remember(0, -self.plies or most << _EFFORT_BITS | tried)

    def _rank(self, cells: list[int]) -> Iterator[None]:
        """List the cells that make a three or a four, the best first, each below its score."""
        board, side = self._board, self._side
        scores: dict[int, int] = {}
        for stones, worth, windows in (
            (2, _THREE, board.twos[side]),
            (3, _FOUR, board.threes[side]),
        ):
            for window in windows:
                cells.clear()
                if board.gaps(window, side, stones, cells):
                    for cell in cells:
                        scores[cell] = scores.get(cell, 0) + worth
                    board.work += 12
                if board.work > PAUSE:
                    yield None
        cells.clear()
        for cell in scores:
            score = scores[cell] + self._credits[cell]
            if score > _THREE:
                score += board.promise(cell, side) * _TWO
            cells.append(score << CELL_BITS | cell)
            if board.work > PAUSE:
                yield None
        cells.sort(reverse=True)

    def _defence(self, most: int, effort: int, fives: int, five: int) -> Iterator[Any]:
        """The defender is to move, and has no five. The attacker has so many, and one at `five`."""
        board, side = self._board, self._side ^ 1
        replies, longest, chosen = [five], 2, -1
        others = 0  # The cells to try after those. A worn heap has no block for a list of them all.
        if fives > 1:
            replies, chosen = [], -1 if board.forbidden(five, side) else five
        elif not fives:
            replies = []
            yield self._fours(most - 1, -1, not board.played, replies)
            if not self.plies:
                self.move = -1
                return
            longest, others = self.plies + 1, board.delicate * len(board.cells)
        if self._held in replies:
            replies.remove(self._held)
            replies.insert(0, self._held)
        elif others and self._held >= 0:
            replies.insert(0, self._held)
        lasted = 0
        for at in range(-len(replies), others):
            cell = replies[at] if at < 0 else at
            if board.cells[cell] or at in replies:
                continue
            if board.forbidden(cell, side):
                yield None
                continue
            if not board.played:
                self._holding = cell
            fives = board.place(cell, side)
            self.plies = 0
            if fives < 2:
                yield self._attack(most - 1, effort, board.five if fives else -1)
            board.lift()
            if not self.plies:
                self.move = self._held = cell
                return
            if self.plies > lasted:
                lasted, chosen = self.plies, cell
        longest = max(longest, lasted + 1)
        self.plies, self.move = 0 if longest > most or self._stuck() else longest, chosen
