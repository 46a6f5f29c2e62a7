"""Carries each console's latest statement to the other, over a line that may do anything."""

from __future__ import annotations

import os
from binascii import a2b_base64, b2a_base64, crc32
from struct import pack, unpack_from

from firmware.peer.statements import IDLE
from hal.clock import elapsed
from hal.line import MARK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.peer.statements import Statement
    from hal.line import Line

VERSION = 1
NOTHING = IDLE, 0, 0, b""
SILENCE_MS = 2000

# The version and the kind, which keep their places in every release; the match and the detail;
# the sender's tag and its statement's number; and the same two of the receiver, as last heard.
_HEAD = "<BBIBHHHH"
_HEAD_SIZE = 15
_CHECK_SIZE = 4
_LONGEST_TEXT = 192
_TEXTS_A_FRAME = 3
_REPEAT_MS, _BEAT_MS = 100, 400
_FAIR_BYTES = 160  # A frame's share. What comes beyond it adds up to a flood.
_FLOOD_BYTES = 2000


class Wire:
    """Each end has a random tag, and believes only frames that echo it: those cannot be stale."""

    heard: Statement | None = None
    delivered = False  # Whether the other has heard our latest.
    trouble: str | None = None
    wanted = True  # Whether the other has lately had something to say.
    _addressed = False  # Whether it ever has.
    _said = NOTHING
    _tag = _number = _excess = 0
    _rest = b""
    _nuisance: str | None = None  # What has come since the last good frame.

    def __init__(self, line: Line) -> None:
        self.line = line
        self._heard_at = self._wanted_at = self._sent_at = self._bad_at = line.clock.now()
        self.restart()

    def random_number(self) -> int:
        """Not from the console's Rng, whose numbers would give away the next fleet.

        The clock tells apart two chips whose generators start alike.
        """
        return (int.from_bytes(os.urandom(4), "little") >> 2 ^ self.line.clock.now()) or 1

    def restart(self) -> None:
        """Believe nothing that the other said before it heard of this."""
        self._tag = (self._tag + self.random_number() % 0xFFFE) % 0xFFFF + 1
        self._their_tag = self._their_number = 0
        self.heard, self.delivered = None, False
        self._due = True

    def receive(self) -> Statement | None:
        now, data = self.line.clock.now(), self.line.read()
        self._excess = min(max(self._excess + len(data) - _FAIR_BYTES, 0), 2 * _FLOOD_BYTES)
        if data:
            texts = (self._rest + data).rsplit(b"\n", _TEXTS_A_FRAME)
            self._rest = texts.pop()
            if len(self._rest) > _LONGEST_TEXT:
                texts.append(self._rest)
                self._rest = b""
            for text in texts:
                if text.strip():
                    self._take(text, now)
        silent = elapsed(self._heard_at, now) > SILENCE_MS
        if silent and self.heard:
            self.restart()
        if elapsed(self._bad_at, now) > SILENCE_MS:
            self._nuisance = None
        self.wanted = elapsed(self._wanted_at, now) <= SILENCE_MS
        self.trouble = (self._nuisance or "waiting") if silent else None
        if self._excess > _FLOOD_BYTES:
            self.trouble = "link_flood"
        return self.heard

    def _take(self, text: bytes, now: int) -> None:
        try:
            frame = a2b_base64(text[text.rindex(MARK) + len(MARK) :])
        except ValueError:
            frame = b""
        end = len(frame) - _CHECK_SIZE
        sound = end > 1 and frame[end:] == _check(frame[:end])
        if sound and frame[1] != IDLE:
            self._wanted_at, self._addressed = now, True
        if not sound or frame[0] != VERSION or end < _HEAD_SIZE:
            self._nuisance, self._bad_at = "link_release" if sound else "link_noise", now
            return
        _, kind, match, detail, tag, number, echo, seen = unpack_from(_HEAD, frame)
        if tag == self._tag:  # Our TX is wired to our own RX, or both drew the same.
            self.restart()
            return
        if tag != self._their_tag:
            if self.heard:
                self.restart()
            self._their_tag, self._due = tag, True
        ahead = (number - self._their_number) & 0xFFFF
        if echo != self._tag or (self.heard and ahead > 0x7FFF):
            return
        if ahead or not self.heard:
            self.heard = kind, match, detail, frame[_HEAD_SIZE:end]
            self._their_number, self._due = number, True
        self._heard_at, self._nuisance = now, None
        self.delivered = seen == self._number

    def send(self, statement: Statement) -> None:
        """Call it in every frame. Two idle consoles fall silent."""
        if statement != self._said:
            self._said, self._number = statement, (self._number + 1) & 0xFFFF
            self._due, self.delivered = True, False
        now = self.line.clock.now()
        late = elapsed(self._sent_at, now) >= (_BEAT_MS if self.delivered else _REPEAT_MS)
        if (self._due or late) and (statement[0] != IDLE or (self.wanted and self._addressed)):
            kind, match, detail, body = statement
            tags = self._tag, self._number, self._their_tag, self._their_number
            frame = pack(_HEAD, VERSION, kind, match, detail, *tags) + body
            self.line.write(MARK + b2a_base64(frame + _check(frame)))
            self._due, self._sent_at = False, now


def _check(frame: bytes) -> bytes:
    return crc32(frame).to_bytes(_CHECK_SIZE, "little")
