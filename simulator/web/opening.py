"""Reads the files that a visitor opens or drops on the page. A bad one raises RefusedError."""

from __future__ import annotations

from dotcade.files import formats
from dotcade.files.text import FormatError
from firmware.game import RefusedError
from firmware.host.remote import Remote
from firmware.memory import modules
from firmware.saves import log
from hal.framebuffer import Framebuffer
from hal.serial import Serial
from hal.storage import SIZE
from hal.virtual import MemoryStorage, VirtualBuzzer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.model.record import Record
    from hal.console import Console


def read_saves(stored: bytes) -> bytes:
    data = stored.rstrip(log.BLANK)
    if len(stored) > SIZE or not data.startswith(log.MAGIC):
        raise RefusedError("not a file of Dotcade saves")
    state = modules.load("firmware.saves.parser").parse(data)[1]
    if state == log.NEWER:
        raise RefusedError("written by a newer Dotcade than this page")
    if state == log.DAMAGED:
        raise RefusedError("it is damaged; use another copy")
    return data


def read_game(suffix: str, data: bytes) -> Record:
    try:
        return formats.parse(suffix, data)
    except FormatError as error:
        raise RefusedError(str(error)) from None


def try_out(record: Record, like: Console, added: list[str]) -> None:
    """Only a game's own rules can judge its moves, and a refusal must not end the present match."""
    display = like.display
    panel = Framebuffer(display.width, display.height, display.darkest, display.mono)
    try:
        Remote(panel, VirtualBuzzer(), MemoryStorage(), Serial(), like.speed, 0, added).open(record)
    except ValueError as error:
        raise RefusedError(str(error)) from None
