"""Any USB or Bluetooth gamepad or keyboard, on a Raspberry Pi."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from boards import linux
from boards.catalogue import Board
from boards.parts.calls import Call, clock
from boards.parts.part import Input, Part
from boards.parts.sheet import PLUG, Connection, Sheet
from boards.table import Table
from hal.buttons import NAMES

_JOIN = "sudo adduser $USER input"
_LAST_CODE = 0x2FF


@dataclass(frozen=True)
class Usb(Input):
    kind = "usb"

    keys: tuple[tuple[int | str, ...], ...]  # Each button's further ones, in the order of NAMES.

    @classmethod
    def key_names(cls) -> list[str]:
        return [*NAMES, "player"]

    @classmethod
    def read(cls, table: Table) -> Self:
        keys = tuple(_keys(table, name) for name in NAMES)
        for button, own in enumerate(keys):
            for earlier in range(button):
                for key in set(own) & set(keys[earlier]):
                    raise table.error(NAMES[button], f"{key} is already {NAMES[earlier]}")
        return cls(keys)

    def check(self, board: Board, parts: Sequence[Part]) -> None:
        if not board.linux:
            raise self.error("kind", f"needs a Raspberry Pi with Linux, not a {board.title}")

    def prepare_pi(self) -> None:
        devices = list(linux.INPUT_DEVICES.glob("event*"))
        if devices and not any(os.access(device, os.R_OK | os.W_OK) for device in devices):
            raise linux.HardwareError(
                f"cannot open {linux.INPUT_DEVICES}; run `{_JOIN}` and log in again"
            )

    def start(self, boards: Sequence[Board]) -> Call:
        return Call("hal.drivers.pi_usb.UsbButtons", clock(boards), self.keys)

    def sheet(self, board: Board) -> Sheet:
        return Sheet(
            "Gamepad or keyboard",
            buy=["USB gamepad or keyboard"],
            connections=[Connection("USB", "any port", PLUG, "the gamepad or keyboard")],
            steps=[f"Join the input group, and log in again: {_JOIN}"],
        )


def _keys(table: Table, button: str) -> tuple[int | str, ...]:
    given = table[button] if button in table else []  # noqa: SIM401 (`get` takes one type)
    keys: list[int | str] = []
    for key in given if isinstance(given, list) else [given]:
        if type(key) is int and 0 < key <= _LAST_CODE:
            keys.append(key)
        elif isinstance(key, str) and re.fullmatch(r"(?i)(KEY|BTN)_\w+", key, re.ASCII):
            keys.append(key.upper())
        else:
            raise table.error(
                button,
                f'cannot be {key!r}; give a code like 300, a name like "KEY_W", or a [list] of '
                "those, which `python -m evdev.evtest` shows",
            )
    return tuple(keys)
