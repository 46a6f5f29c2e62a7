"""What dotcade/web/lowering.py calls in place of methods and syntax that MicroPython lacks."""

from __future__ import annotations

import json
from collections import namedtuple

import js

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# The encodings in which a letter's second byte can be mistaken for ASCII.
_BROWSERS_KNOW = ("big5", "gb18030", "gb2312", "gbk", "shift_jis", "shift-jis", "sjis")


def decode(data: bytes, encoding: str = "utf-8", errors: str = "strict") -> str:
    # A name that the browser does not know throws an error which Python cannot catch.
    decoder = js.TextDecoder.new(encoding if encoding.lower() in _BROWSERS_KNOW else "utf-8")
    array = js.Uint8Array.new(js.JSON.parse(json.dumps(list(data))))
    # Through JSON, since a string that crosses as it is ends at its first zero.
    text: str = json.loads(js.JSON.stringify(decoder.decode(array)))
    if errors == "strict" and "\ufffd" in text:
        raise UnicodeError(encoding)
    return text


def isprintable(text: str) -> bool:
    return all(" " <= letter <= "~" or letter > "\xa0" for letter in text)


def keys(items: dict[str, Any]) -> Keys:
    return Keys(items)


class Keys(list):  # type: ignore[type-arg]
    def __sub__(self, others: Any) -> list[str]:
        return [key for key in self if key not in others]


def maketrans(_: type[bytes], old: bytes, new: bytes) -> dict[int, int]:
    return dict(zip(old, new))


def translate(data: bytes, table: dict[int, int] | None, dropped: bytes = b"") -> bytes:
    return bytes([(table or {}).get(byte, byte) for byte in data if bytes([byte]) not in dropped])


def removeprefix(text: str, prefix: str) -> str:
    return text[len(prefix) :] if text.startswith(prefix) else text


def stepped(items: Any, start: int | None, step: int) -> Any:
    return type(items)(list(items)[start::step])


def named_tuple(fields: list[str], defaults: list[Any]) -> Callable[..., Any]:
    made: Any = namedtuple("made", fields)  # type: ignore[misc]
    required = len(fields) - len(defaults)
    return lambda *given: made(*(list(given) + defaults[len(given) - required :]))
