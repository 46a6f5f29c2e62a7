"""A game's record as a stored value. The moves come last, so that one more only adds bytes."""

from __future__ import annotations

from struct import pack, unpack_from

from firmware.record import LEVELS, MODES, Record, read_options, spell_options
from firmware.series import Bytes, Series, copy_of

_HEAD = "<BBH"  # Flags, and the lengths of the game's name and of the setup.
_HEAD_SIZE = 4
_MODE_BITS, _LEVEL_SHIFT, _SIDE_SHIFT, _ASSISTED = 3, 2, 4, 32
# In place of a mode, this says that fields follow the setup. Version 1 takes it for no record.
_EXTENDED = 3
_FIELD = "<BH"  # Its tag and its length.
_FIELD_SIZE = 3
_END, _MODE, _LEVEL, _OPTIONS, _PEER, _SNAPSHOT = range(6)
_SKIPPED_SIZE = 4
# Moves below these take one byte and two bytes; the rest take three.
_SHORT = 240
_MEDIUM = _SHORT + 15 * 256
_LONG_MARK = 0xFF


class Packer:
    """Remembers the record that it packed last, since the next usually only has more moves."""

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self._start = self._packed = Bytes()
        self._moves = Series()

    def packed(self, record: Record) -> Bytes:
        start = _start_of(record)
        try:
            moves = copy_of(record.moves)
        except OverflowError:
            raise ValueError("a move is 0 to 65535") from None
        known = len(self._moves)
        if start == self._start and moves.first(known) == self._moves:
            packed = self._packed.first(len(self._packed))
        else:
            packed, known = start.first(len(start)), 0
        for index in range(known, len(moves)):
            move = moves[index]
            if move >= _MEDIUM:
                packed.append(_LONG_MARK)
                packed.append(move >> 8)
            elif move >= _SHORT:
                move -= _SHORT
                packed.append(_SHORT + (move >> 8))
            packed.append(move & 0xFF)
        self._start, self._moves, self._packed = start, moves, packed
        return packed

    def pack(self, record: Record) -> bytes:
        """In one block."""
        return self.packed(record).read()


def _start_of(record: Record) -> Bytes:
    """All that comes before the moves. A record that version 1 could hold is written as it did."""
    plain = record.mode in MODES and record.level in LEVELS
    plain = plain and not (record.options or record.peer or record.snapshot is not None)
    flags = record.side << _SIDE_SHIFT | record.assisted * _ASSISTED
    if plain:
        flags |= MODES.index(record.mode) | LEVELS.index(record.level) << _LEVEL_SHIFT
    else:
        flags |= _EXTENDED
    name = record.game.encode()
    start = Bytes(pack(_HEAD, flags, len(name), len(record.setup)) + name + record.setup)
    if not plain:
        texts = record.mode, record.level, spell_options(record.options)
        fields = [text.encode() for text in texts] + [record.peer]
        for tag, data in enumerate(fields, _MODE):
            if data:
                start.extend(pack(_FIELD, tag, len(data)) + data)
        if record.snapshot is not None:
            size = _SKIPPED_SIZE + len(record.snapshot)
            start.extend(pack(_FIELD + "I", _SNAPSHOT, size, record.skipped))
            for piece in record.snapshot.pieces:
                start.extend(piece)
        start.append(_END)
    return start


def unpack(value: bytes | Bytes, moves: list[int] | Series | None = None) -> Record | None:
    """None if the value is no record. Its moves go in a new list, or are added to `moves`."""
    value = value if isinstance(value, Bytes) else Bytes(value)
    record, at = read_start(value)
    if not record:
        return None
    record.moves = moves = [] if moves is None else moves
    move = wanted = base = 0  # `wanted` more bytes belong to this move, and `base` is added to it.
    for span in value.spans(at, len(value)):
        for byte in span:
            if wanted:
                move = move << 8 | byte
                wanted -= 1
                if not wanted:
                    moves.append(base + move)
            elif byte < _SHORT:
                moves.append(byte)
            elif byte == _LONG_MARK:
                move = base = 0
                wanted = 2
            else:
                move, base = byte - _SHORT, _SHORT
                wanted = 1
    return None if wanted else record


def count_moves(value: Bytes, at: int) -> int:
    """Of a record whose moves begin here. This is several times faster than unpacking them."""
    count = wanted = 0
    for span in value.spans(at, len(value)):
        for byte in span:
            if wanted:
                wanted -= 1
            else:
                count += 1
                if byte >= _SHORT:
                    wanted = 2 if byte == _LONG_MARK else 1
    return count


def read_start(value: Bytes | None) -> tuple[Record | None, int]:
    """The record without its moves, and where those begin."""
    if not value or len(value) < _HEAD_SIZE:
        return None, 0
    flags, name_size, setup_size = unpack_from(_HEAD, value.read(0, _HEAD_SIZE))
    setup_at = _HEAD_SIZE + name_size
    at = setup_at + setup_size
    try:
        record = Record(value.read(_HEAD_SIZE, setup_at).decode(), setup=value.read(setup_at, at))
        record.side, record.assisted = flags >> _SIDE_SHIFT & 1, bool(flags & _ASSISTED)
        if flags & _MODE_BITS == _EXTENDED:
            at = _read_fields(value, at, record)
        else:
            record.mode = MODES[flags & _MODE_BITS]
            record.level = LEVELS[flags >> _LEVEL_SHIFT & 3]
    except (IndexError, ValueError):
        return None, 0
    return (record, at) if at <= len(value) else (None, 0)


def _read_fields(value: Bytes, at: int, record: Record) -> int:
    """Gives where they end."""
    while value[at] != _END:
        tag, start = value[at], at + _FIELD_SIZE
        at = start + (value[at + 1] | value[at + 2] << 8)
        if tag == _MODE:
            record.mode = value.read(start, at).decode()
        elif tag == _LEVEL:
            record.level = value.read(start, at).decode()
        elif tag == _OPTIONS:
            record.options = read_options(value.read(start, at).decode())
        elif tag == _PEER:
            record.peer = value.read(start, at)
        elif tag == _SNAPSHOT and at >= start + _SKIPPED_SIZE:
            record.skipped = int.from_bytes(value.read(start, start + _SKIPPED_SIZE), "little")
            record.snapshot = Bytes()
            for span in value.spans(start + _SKIPPED_SIZE, at):
                record.snapshot.extend(span)
        else:
            raise ValueError
    return at + 1
