"""Whatever could be long travels in parts, each of which finds room on a worn heap."""

from base64 import b64decode
from collections.abc import Callable
from typing import Any

from firmware.host import wire

_PUT_BYTES = 256

Ask = Callable[..., Any]  # Makes a request, and gives its value.


def fetch_all(ask: Ask, name: str) -> list[Any]:
    parts = [ask("fetch", name)]
    while parts[-1] is not None:
        parts.append(ask("fetch"))
    return parts[:-1]


def fetch_bytes(ask: Ask, name: str) -> bytes:
    return b"".join(map(b64decode, fetch_all(ask, name)))


def put_all(ask: Ask, data: bytes) -> None:
    """Send what the next request works on."""
    for at in range(0, len(data) or 1, _PUT_BYTES):
        ask("put", at, wire.text_of(data[at : at + _PUT_BYTES]))
