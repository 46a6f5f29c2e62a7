"""The picking of a piece and then its target, for a PieceView. No other view loads this."""

from __future__ import annotations

from firmware.model.record import OPPOSED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

_MOST_CELLS, _MOST_LOOKS = 256, 42  # A move has 16 bits, and a grid 127 looks.
_PICKED, _TARGET = 1, 2  # The grid has the view's looks, and then each again in these ways.
_SHOWN_MS = 300


class Picker:
    _targets: Sequence[int] = ()  # Or with nothing picked, the pieces that could be.
    _after = 0  # How many moves had been made when those were marked.

    def __init__(self, view: Any) -> None:
        self._view, self._cells = view, view.columns * view.rows
        if self._cells > _MOST_CELLS or len(view.looks) > _MOST_LOOKS:
            raise ValueError(f"a PieceView has up to {_MOST_CELLS} cells and {_MOST_LOOKS} looks")

    def add_marks(self) -> None:
        """To the looks, which have just been refreshed."""
        view = self._view
        if self._after != len(view.match.movers):
            view.picked, self._targets = None, ()
        for cell in self._targets:
            view.set(cell, view.look(cell) + _TARGET * len(view.looks))
        if view.picked is not None:
            view.set(view.picked, view.look(view.picked) + _PICKED * len(view.looks))

    def choose(self, cell: int | None) -> int | None:
        """Gives the move, once it is whole."""
        view, picked = self._view, self._view.picked
        if cell is None or not self._is_persons_turn():
            return None
        if picked is not None and cell in self._targets_of(picked):
            return int(picked * self._cells + cell)
        pieces = self._pieces()
        if cell not in pieces:
            view.sound.play("refuse")
            if picked is None:
                self._mark(None, pieces)
        elif cell == picked and len(pieces) > 1:
            view.sound.play("back")
            self._mark(None, ())
        else:
            view.sound.play("select")
            self._mark(cell, self._targets_of(cell))
        return None

    def put_back(self) -> bool:
        held = self._view.picked is not None and self._is_persons_turn()
        if held:
            self._mark(None, ())
        return held

    def played(self, move: int) -> None:
        """A piece that has to move on, as in a row of jumps, stays picked."""
        view, cell = self._view, move % self._cells
        self._mark(None, ())
        view.point(cell)
        again = view.match.movers[-1] == view.rules.turn
        if again and self._is_persons_turn() and self._pieces() == [cell]:
            self._mark(cell, self._targets_of(cell))

    def suggest(self, move: int) -> None:
        piece, target = divmod(move, self._cells)
        self._mark(piece, (target,))
        self._view.point(target)

    def hover(self, move: int) -> Iterator[int]:
        self._mark(move // self._cells, ())
        self._view.point(move // self._cells)
        yield _SHOWN_MS
        self.suggest(move)
        yield _SHOWN_MS

    def stops(self) -> list[int]:
        return self._pieces() + list(self._targets)

    def _is_persons_turn(self) -> bool:
        record, rules = self._view.match.record, self._view.rules
        return not rules.result and (record.mode not in OPPOSED or rules.turn == record.side)

    def _pieces(self) -> list[int]:
        return list({move // self._cells for move in self._view.rules.moves()})

    def _targets_of(self, piece: int) -> list[int]:
        cells = self._cells
        return [move % cells for move in self._view.rules.moves() if move // cells == piece]

    def _mark(self, picked: int | None, targets: Sequence[int]) -> None:
        view = self._view
        view.picked, view._outdated = picked, True
        self._targets, self._after = targets, len(view.match.movers)
