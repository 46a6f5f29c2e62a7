"""Proves that hard never loses four-in-a-row, by playing every game that it can get into.

The walk trusts nothing about the search. It asks the firmware's planner for all of its choices,
tries every reply to each, and judges the lines itself. A branch ends only when the planner has
four, or when each line holds one of its stones.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from dotcade.engines.four_positions import EMPTY_BOARD, Position, after, each_cell, free_cells
from firmware.games.four.geometry import SPANS
from firmware.games.four.planner import Planner
from firmware.model.rng import Rng


@dataclass(frozen=True)
class Step:
    """One position that the planner has to move in."""

    position: Position
    lines: int  # Its own estimate of the work.
    loses: bool


def first_positions() -> list[Position]:
    """Where the planner makes its first move, as either side."""
    return sorted({EMPTY_BOARD, *_replies(EMPTY_BOARD)})


def walk(starts: list[Position], level: str = "hard") -> Iterator[Step]:
    """Visit each position that can follow from these, once."""
    planner = Planner(Rng(0))
    waiting = list(starts)
    seen = {_packed(position) for position in starts}
    while waiting:
        position = waiting.pop()
        lines = sum(planner.plan(*position, level))
        loses = False
        free = free_cells(position)
        # With no choice among the free cells, the opponent plays any empty one, dead or not.
        for stone in list(each_cell(planner.choices & free)) or [0, *each_cell(free)]:
            if stone & _completions(position):
                continue
            reached = after(position, stone)
            if _completions(reached):
                loses = True
            elif _has_open_line(reached) and _is_new(~_packed(reached), seen):
                waiting += [reply for reply in _replies(reached) if _is_new(_packed(reply), seen)]
        yield Step(position, lines, loses)


def _replies(position: Position) -> Iterator[Position]:
    for stone in each_cell(free_cells(position)):
        yield after(position, stone)
    if position[0] & position[1]:
        yield after(position, 0)  # A dead cell may be empty, and a stone there changes nothing.


def _completions(position: Position) -> int:
    """The cells where the side to move makes four."""
    own, theirs = position
    gaps = (span & ~own for span in SPANS if not span & theirs)
    return sum({gap for gap in gaps if gap.bit_count() == 1})


def _has_open_line(position: Position) -> bool:
    return any(not span & position[1] for span in SPANS)


def _packed(position: Position) -> int:
    return position[0] << 32 | position[1]


def _is_new(key: int, seen: set[int]) -> bool:
    new = key not in seen
    seen.add(key)
    return new
