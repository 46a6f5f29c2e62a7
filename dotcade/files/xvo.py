"""Four-in-a-row positions of the XvsOv1 program: 25 cells by columns, then whether X is to move."""

from __future__ import annotations

from dotcade.files.games import replay
from dotcade.files.text import FormatError
from firmware.games.four.rules import SIZE
from firmware.games.rows import O, Rows
from firmware.model.record import Record

CELLS = SIZE * SIZE


def parse(data: bytes) -> Record:
    cells, x_to_move = data[:CELLS], data[CELLS:]
    for at, stone in enumerate(cells):
        if stone > O:
            raise FormatError(f"not an .xvo file: byte {at} is {stone}, and a cell is 0, 1 or 2")
    if len(x_to_move) not in (1, 4):
        cause = "cut short" if len(x_to_move) < 4 else "not an .xvo file"
        raise FormatError(f"{cause}: it has {len(data)} bytes, and a position has 26 or 29")
    setup = _transposed(cells) + bytes([not any(x_to_move)])
    return Record("four", setup=setup if any(setup) else b"")


def dump(record: Record) -> bytes:
    position = replay(record)
    assert isinstance(position, Rows)
    return _transposed(bytes(position.cells)) + bytes([position.turn == 0, 0, 0, 0])


def _transposed(cells: bytes) -> bytes:
    return bytes([cells[at % SIZE * SIZE + at // SIZE] for at in range(CELLS)])
