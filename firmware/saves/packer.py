"""A game's record as a stored value. The moves come last, so that one more only changes its end."""

from __future__ import annotations

from struct import pack

from firmware.memory.pieces import PIECE, Bytes, Numbers, copy_of
from firmware.model.record import LEVELS, MODES, Record, spell_options

HEAD = "<BBH"  # Flags, and the lengths of the game's name and of the setup.
HEAD_SIZE = 4
MODE_BITS, LEVEL_SHIFT, SIDE_SHIFT, ASSISTED = 3, 2, 4, 32
# In place of a mode, this says that fields follow the setup. Version 1 takes it for no record.
EXTENDED = 3
FIELD = "<BH"  # Its tag and its length.
FIELD_SIZE = 3
END, MODE, LEVEL, OPTIONS, PEER, SNAPSHOT, CHECKED = range(7)
SKIPPED_SIZE = 4
POSITION_CHECK_SIZE = 3  # It follows the moves of a record that has the field CHECKED.
# Moves below these take one byte and two bytes; the rest take three.
SHORT = 240
MEDIUM = SHORT + 15 * 256
LONG_MARK = 0xFF


class Packer:
    """Remembers the record that it packed last, since the next usually only has more moves."""

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self._start = self._packed = Bytes()
        self._moves = Numbers()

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
        for piece in moves.pieces[known // PIECE :]:  # A call for each move would be far slower.
            new, known, data = piece[known % PIECE :], 0, bytearray()
            for move in new:
                if move >= MEDIUM:
                    data.append(LONG_MARK)
                    data.append(move >> 8)
                elif move >= SHORT:
                    move -= SHORT
                    data.append(SHORT + (move >> 8))
                data.append(move & 0xFF)
            packed.extend(data)
        self._start, self._moves, self._packed = start, moves, packed
        if record.check is not None:
            packed = packed.first(len(packed))
            packed.extend(record.check.to_bytes(POSITION_CHECK_SIZE, "little"))
        return packed

    def pack(self, record: Record) -> bytes:
        """In one block."""
        return self.packed(record).read()


def _start_of(record: Record) -> Bytes:
    """All that comes before the moves. A record that version 1 could hold is written as it did."""
    plain = record.mode in MODES and record.level in LEVELS and record.check is None
    plain = plain and not (record.options or record.peer or record.snapshot is not None)
    flags = record.side << SIDE_SHIFT | record.assisted * ASSISTED | record.notes
    if plain:
        flags |= MODES.index(record.mode) | LEVELS.index(record.level) << LEVEL_SHIFT
    else:
        flags |= EXTENDED
    name = record.game.encode()
    start = Bytes(pack(HEAD, flags, len(name), len(record.setup)) + name + record.setup)
    if not plain:
        texts = record.mode, record.level, spell_options(record.options)
        fields = [text.encode() for text in texts] + [record.peer]
        for tag, data in enumerate(fields, MODE):
            if data:
                start.extend(pack(FIELD, tag, len(data)) + data)
        if record.snapshot is not None:
            size = SKIPPED_SIZE + len(record.snapshot)
            start.extend(pack(FIELD + "I", SNAPSHOT, size, record.skipped))
            for piece in record.snapshot.pieces:
                start.extend(piece)
        if record.check is not None:
            start.extend(pack(FIELD, CHECKED, 0))
        start.append(END)
    return start
