"""An opponent for any rules that have `moves` and `worth`: alpha-beta, ever deeper.

It plays on the match's own position, and puts that back before each yield.
"""

from __future__ import annotations

from firmware.memory.heap import widen
from firmware.model.checkpoint import Checkpoint, constants_of
from firmware.model.gauge import lines_of
from firmware.model.record import EASY, HARD, NORMAL
from firmware.model.rng import Rng
from firmware.model.rules import DRAW, RESULTS, SLICE_LINES, Opponent

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator
    from typing import Any

_LONGEST_LINE = 12  # Of moves that are looked at. Each holds a checkpoint on the heap.
# The turns that a level looks ahead at most, and the lines that it may take for that.
_LEVELS = {EASY: (1, 200_000), NORMAL: (2, 250_000), HARD: (_LONGEST_LINE, 420_000)}
_WIN = 1 << 28  # Still a small integer on a board.
_MOST_WORTH = _WIN - 4096  # Plainly less than a win, even as a board's float.
_LAPSE = 4  # `normal` overlooks one move in so many.
# Where each move leaves fewer, as a board fills, `hard` sees to the end from so many, if it can in
# this many times its lines.
_FEW_MOVES, _ENDING_TIMES = 8, 5
_STEP_LINES = 40
_GARBAGE_KB = 24
_MOVES_GAUGED = 3
_GAUGING = 2  # It makes a method this many times slower.


class _Node:
    """A position whose moves are being tried. Values are for its side to move."""

    move = -1  # The one that is being tried.
    alpha: Any = -_WIN
    beta: Any = _WIN

    def __init__(self, checkpoint: Checkpoint, side: int, moves: list[int], turns: int) -> None:
        self.checkpoint, self.side, self.untried = checkpoint, side, moves
        self.count = len(moves)
        self.turns = turns + (self.count == 1)  # A forced move is looked past.


class Searcher(Opponent):
    def __init__(self, rng: Rng) -> None:
        self._rng = rng
        self._dice = Rng(rng.below(32768))  # The game's own would tell it the future.

    def prepare(self, position: Any) -> None:
        self._constants = constants_of(position)
        self._constants[id(self._dice)] = self._dice
        self._room = widen(_GARBAGE_KB)

    def think(self, position: Any, level: str) -> Iterator[int]:
        if not hasattr(self, "_constants"):
            self.prepare(position)
        spent, allowed = 0, _LEVELS[level][1]
        self._alarmed = False  # Whether the best move so far loses. That doubles the time.
        self._times = 1
        real, steps = Checkpoint(position, self._constants), self._steps(position, level)
        while spent < allowed * (self._times + self._alarmed):
            lines = real.restoring_lines
            try:
                for step in steps:
                    lines += step
                    if lines >= SLICE_LINES:
                        break
                else:
                    return
            finally:
                real.restore()
            spent += lines
            yield lines

    def _steps(self, position: Any, level: str) -> Iterator[int]:
        """As `think`, but it leaves the position anyhow, and does not stop for the time."""
        position._dice = self._dice
        start, side = Checkpoint(position, self._constants), position.turn
        moves: list[int] = []
        for move in position.moves():  # In any order, so that it chooses freely among equals.
            moves.insert(self._rng.below(len(moves) + 1), move)
        if not moves:
            raise ValueError("moves() gave none; set result, or give a move that passes")
        if not isinstance(position.worth(), (int, float)):
            raise ValueError("worth() must give a number")
        self.move = moves[-1]
        if len(moves) == 1:
            return
        yield 2 * SLICE_LINES  # A Pico's whole frame, since what those cost is not yet known.
        self._costs = costs = {"moves": 0, "worth": 0, "play": 0}
        for call in [("moves",), ("worth",)] + [("play", move) for move in moves[:_MOVES_GAUGED]]:
            start.restore()
            lines = lines_of(position, *call)
            costs[call[0]] = max(costs[call[0]], lines)
            yield _GAUGING * lines + start.noting_lines
        self._killers = [-1] * _LONGEST_LINE  # The last move that was the best, at each depth.
        self._dwindles = len(moves) <= _FEW_MOVES  # Until a move is seen to leave no fewer.
        turns, value = 1, None
        while turns <= _LEVELS[level][0]:
            _try_next(moves, self.move)  # The best so far, so that a part of a pass counts.
            root = _Node(start, side, moves[:], turns)
            if level == NORMAL and turns > 1 and not self._alarmed:
                # It overlooks some moves, or it would equal `hard` wherever the rules are slow.
                root.untried = [move for move in moves if self._rng.below(_LAPSE)] or moves[:]
                yield from self._pass(position, root)
                turns += not self._alarmed
            elif (yield from self._pass(position, root)):
                return
            elif self._dwindles and 2 < turns < len(moves):
                turns, self._times = len(moves), _ENDING_TIMES
            else:
                # Where `worth` tells nothing, only depth will, and the pass between is a waste.
                turns, value = turns + 1 + (root.alpha == value == 0), root.alpha

    def _pass(self, position: Any, root: _Node) -> Generator[int, None, bool]:
        """Leaves the best move in `move`. True if looking further ahead would change nothing.

        A player who moves again is still in the same turn, as far as the line may be long.
        """
        costs, killers, path = self._costs, self._killers, [root]
        longest, whole = min(3 * root.turns - 2, _LONGEST_LINE), True
        while True:
            node, lines = path[-1], _STEP_LINES
            if node.untried and node.alpha < node.beta:
                node.checkpoint.restore()
                node.move = node.untried.pop()
                position.play(node.move)
                lines += node.checkpoint.restoring_lines + costs["play"]
                again, result = position.turn == node.side, position.result
                turns, moves = node.turns - (not again), None
                if turns and len(path) < longest and not result:
                    moves = list(position.moves())
                    moves.reverse()
                    _try_next(moves, killers[len(path)])
                    lines += costs["moves"]
                if moves:
                    self._dwindles &= len(moves) < node.count
                    child = _Node(
                        Checkpoint(position, self._constants), position.turn, moves, turns
                    )
                    child.alpha = node.alpha if again else -node.beta
                    child.beta = min(node.beta if again else -node.alpha, _WIN - len(path) - 1)
                    path.append(child)
                    value, lines = -_WIN, lines + child.checkpoint.noting_lines
                elif result:
                    value = 0 if result == DRAW else _WIN - len(path)
                    value *= 1 if result == RESULTS[node.side] else -1
                else:
                    value, whole = position.worth() * (1 if again else -1), False
                    if not -_MOST_WORTH < value < _MOST_WORTH:
                        value = _MOST_WORTH if value > 0 else -_MOST_WORTH
                    lines += costs["worth"]
            elif node is root:
                return whole or abs(root.alpha) >= _WIN - _LONGEST_LINE
            else:
                done, node = path.pop(), path[-1]
                value = done.alpha * (1 if done.side == node.side else -1)
                _try_next(node.untried, killers[len(path)])  # The cell that the other wants.
            if value > node.alpha:
                node.alpha, killers[len(path) - 1] = value, node.move
                if node is root:
                    self.move, self._alarmed = node.move, value <= _LONGEST_LINE - _WIN
            yield lines


def _try_next(untried: list[int], move: int) -> None:
    if move in untried:
        untried.remove(move)
        untried.append(move)
