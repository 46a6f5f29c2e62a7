"""Reads the records that a Packer has stored. A small heap does without this during play."""

from __future__ import annotations

from struct import unpack_from

from firmware.memory.pieces import Bytes, Numbers
from firmware.model.record import COUNTED, HANDMADE, LEVELS, MODES, Record, read_options
from firmware.saves.packer import (
    ASSISTED,
    CHECKED,
    END,
    EXTENDED,
    FIELD_SIZE,
    HEAD,
    HEAD_SIZE,
    LEVEL,
    LEVEL_SHIFT,
    LONG_MARK,
    MODE,
    MODE_BITS,
    OPTIONS,
    PEER,
    POSITION_CHECK_SIZE,
    SHORT,
    SIDE_SHIFT,
    SKIPPED_SIZE,
    SNAPSHOT,
)


def unpack(value: bytes | Bytes, moves: list[int] | Numbers | None = None) -> Record | None:
    """None if the value is no record. Its moves go in a new list, or are added to `moves`."""
    value = value if isinstance(value, Bytes) else Bytes(value)
    record, at = read_start(value)
    if not record:
        return None
    record.moves = moves = [] if moves is None else moves
    move = wanted = base = 0  # `wanted` more bytes belong to this move, and `base` is added to it.
    for span in value.spans(at, _end_of_moves(value, record)):
        for byte in span:
            if wanted:
                move = move << 8 | byte
                wanted -= 1
                if not wanted:
                    moves.append(base + move)
            elif byte < SHORT:
                moves.append(byte)
            elif byte == LONG_MARK:
                move = base = 0
                wanted = 2
            else:
                move, base = byte - SHORT, SHORT
                wanted = 1
    return None if wanted else record


def count_moves(value: Bytes, record: Record, at: int) -> int:
    """Of a record whose moves begin here. This is several times faster than unpacking them."""
    end = _end_of_moves(value, record)
    count, wanted = end - at, 0
    for span in value.spans(at, end):
        if wanted or (span and max(span) >= SHORT):  # Most need no look at each byte.
            for byte in span:
                if wanted:
                    wanted -= 1
                elif byte >= SHORT:
                    wanted = 2 if byte == LONG_MARK else 1
                    count -= wanted
    return count + wanted


def _end_of_moves(value: Bytes, record: Record) -> int:
    return len(value) - POSITION_CHECK_SIZE * (record.check is not None)


def read_start(value: Bytes | None) -> tuple[Record | None, int]:
    """The record without its moves, and where those begin."""
    if not value or len(value) < HEAD_SIZE:
        return None, 0
    flags, name_size, setup_size = unpack_from(HEAD, value.read(0, HEAD_SIZE))
    setup_at = HEAD_SIZE + name_size
    at = setup_at + setup_size
    try:
        record = Record(value.read(HEAD_SIZE, setup_at).decode(), setup=value.read(setup_at, at))
        record.side, record.assisted = flags >> SIDE_SHIFT & 1, bool(flags & ASSISTED)
        record.notes = flags & (COUNTED | HANDMADE)
        if flags & MODE_BITS == EXTENDED:
            at = _read_fields(value, at, record)
        else:
            record.mode = MODES[flags & MODE_BITS]
            record.level = LEVELS[flags >> LEVEL_SHIFT & 3]
    except (IndexError, ValueError):
        return None, 0
    return (record, at) if at <= _end_of_moves(value, record) else (None, 0)


def begun(value: Bytes | None) -> Record | None:
    """As `read_start`, if there is anything to continue: a move or a setup."""
    record, moves_at = read_start(value)
    if value and record and (moves_at < len(value) or record.setup or record.skipped):
        return record
    return None


def _read_fields(value: Bytes, at: int, record: Record) -> int:
    """Gives where they end."""
    while value[at] != END:
        tag, start = value[at], at + FIELD_SIZE
        at = start + (value[at + 1] | value[at + 2] << 8)
        if tag == MODE:
            record.mode = value.read(start, at).decode()
        elif tag == LEVEL:
            record.level = value.read(start, at).decode()
        elif tag == OPTIONS:
            record.options = read_options(value.read(start, at).decode())
        elif tag == PEER:
            record.peer = value.read(start, at)
        elif tag == SNAPSHOT and at >= start + SKIPPED_SIZE:
            record.skipped = int.from_bytes(value.read(start, start + SKIPPED_SIZE), "little")
            record.snapshot = Bytes()
            for span in value.spans(start + SKIPPED_SIZE, at):
                record.snapshot.extend(span)
        elif tag == CHECKED:
            record.check = int.from_bytes(value.read(len(value) - POSITION_CHECK_SIZE), "little")
        else:
            raise ValueError
    return at + 1
