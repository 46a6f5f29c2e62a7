"""The few names that the parsers take from CPython's other modules."""

from __future__ import annotations

import builtins
from binascii import a2b_base64, b2a_base64

from firmware.memory import modules
from simulator.web.cpython import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

import_module = modules.find


def repr(text: str) -> str:
    """As reprlib's."""
    whole = builtins.repr(text)
    return whole if len(whole) <= 30 else whole[:13] + "..." + whole[-14:]


def b64encode(data: bytes) -> bytes:
    return b2a_base64(data).strip()


def b64decode(text: str, validate: bool) -> bytes:
    if validate and (not re.fullmatch("[A-Za-z0-9+/]*={0,2}", text) or len(text) % 4):
        raise ValueError("not Base64")
    return a2b_base64(text.encode())


def zip_longest(*lists: list[Any]) -> list[list[Any]]:
    places = range(max(map(len, lists)))
    return [[items[at] if at < len(items) else None for items in lists] for at in places]


class suppress:  # noqa: N801
    def __init__(self, *kinds: type[Exception]) -> None:
        self._kinds = kinds

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: object, _traceback: object) -> bool:
        return isinstance(error, self._kinds)
