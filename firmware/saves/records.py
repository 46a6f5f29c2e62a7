"""A game's record as a stored value. The moves come last, so that one more only adds bytes."""

from __future__ import annotations

from struct import pack, unpack_from

from firmware.record import LEVELS, MODES, Record

_HEAD = "<BBH"
_HEAD_SIZE = 4
# Moves below these take one byte and two bytes; the rest take three.
_SHORT = 240
_MEDIUM = _SHORT + 15 * 256


class Packer:
    """Remembers the moves that it packed last, since the next record usually extends them."""

    def __init__(self) -> None:
        self._moves: list[int] = []
        self._packed = b""

    def pack(self, record: Record) -> bytes:
        known = len(self._moves)
        if record.moves[:known] != self._moves:
            known = 0
        packed = bytearray(self._packed if known else b"")
        for move in record.moves[known:]:
            if 0 <= move < _SHORT:
                packed.append(move)
            elif _SHORT <= move < _MEDIUM:
                packed.extend(pack(">H", (_SHORT << 8) + move - _SHORT))
            elif _MEDIUM <= move <= 0xFFFF:
                packed.extend(pack(">BH", 0xFF, move))
            else:
                raise ValueError(f"a move is 0 to 65535, not {move}")
        self._moves = list(record.moves)
        self._packed = bytes(packed)
        flags = MODES.index(record.mode) | LEVELS.index(record.level) << 2
        flags |= record.side << 4 | record.assisted << 5
        name = record.game.encode()
        head = pack(_HEAD, flags, len(name), len(record.setup))
        return head + name + bytes(record.setup) + self._packed


def unpack(value: bytes) -> Record | None:
    """None if the value is no record."""
    if len(value) < _HEAD_SIZE:
        return None
    flags, name_size, setup_size = unpack_from(_HEAD, value)
    setup_at = _HEAD_SIZE + name_size
    at = setup_at + setup_size
    setup = value[setup_at:at]
    moves = []
    try:
        while at < len(value):
            move = value[at]
            if move == 0xFF:
                move = value[at + 1] << 8 | value[at + 2]
                at += 2
            elif move >= _SHORT:
                move = _SHORT + ((move - _SHORT) << 8 | value[at + 1])
                at += 1
            moves.append(move)
            at += 1
        game = value[_HEAD_SIZE:setup_at].decode()
        mode, level = MODES[flags & 3], LEVELS[flags >> 2 & 3]
    except (IndexError, ValueError):
        return None
    if at > len(value):
        return None
    return Record(game, mode, level, flags >> 4 & 1, setup, moves, bool(flags & 32))
