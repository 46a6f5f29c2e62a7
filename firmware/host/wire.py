"""What a host and a board send each other: lines of a mark, a checksum and a JSON list."""

from __future__ import annotations

import json
from binascii import b2a_base64, crc32

from hal.storage import SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from hal.storage import Storage

REQUEST, REPLY = "#>", "#<"  # To a board that sits at its REPL, a request is only a comment.
DONE, MORE, REFUSED, FAILED = range(4)
LONGEST_LINE = 12_000
_PART = 256  # This many bytes find room on the most worn heap.

# A frame of real time: its start, the milliseconds to the panel and to the end of its work, the
# wait of the press that it showed, the pitch, the flags, and the free heap in 16s of bytes.
FRAME_FORMAT = "<I6H"
LOADING, THINKING, ANIMATING = 1, 2, 4


def encode(mark: str, message: list[Any]) -> str:
    body = json.dumps(message)
    if len(body.encode()) != len(body):  # A board's json does not escape.
        body = "".join(c if c < "\x7f" else "\\u%04x" % min(ord(c), 0xFFFD) for c in body)
    # The first line end closes whatever noise came before.
    return "\n%s%08x %s\n" % (mark, crc32(body.encode()), body)


def decode(mark: str, line: str) -> list[Any] | None:
    """The message, which starts with its number; or None for noise."""
    body = line[len(mark) + 9 :]
    if not line.startswith("%s%08x " % (mark, crc32(body.encode()))):
        return None
    try:
        message = json.loads(body)
    except (ValueError, RuntimeError):
        return None
    return message if type(message) is list and message and type(message[0]) is int else None


class Lines:
    """Gathers text into lines, and drops any that is over LONGEST_LINE."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._length = 0

    def feed(self, text: str) -> list[str]:
        lines = []
        for index, piece in enumerate(text.split("\n")):
            if index:
                pieces, self._pieces, self._length = self._pieces, [], 0
                if pieces:
                    lines.append("".join(pieces).rstrip("\r"))
            self._length += len(piece)
            if self._length > LONGEST_LINE:
                self._pieces = []
            elif piece:
                self._pieces.append(piece)
        return lines


def text_of(data: bytes | bytearray) -> str:
    return b2a_base64(data)[:-1].decode()


def texts_of(storage: Storage) -> Iterator[str]:
    return (text_of(storage.read(at, at + _PART)) for at in range(0, SIZE, _PART))
