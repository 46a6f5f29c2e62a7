"""Any USB or Bluetooth gamepad or keyboard, on a Raspberry Pi."""

import os
from collections.abc import Sequence
from dataclasses import dataclass

from boards import linux
from boards.catalogue import Board
from boards.parts.calls import Call, clock
from boards.parts.part import Input, Part
from boards.parts.sheet import PLUG, Connection, Sheet

_JOIN = "sudo adduser $USER input"


@dataclass(frozen=True)
class Usb(Input):
    kind = "usb"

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
        return Call("hal.drivers.pi_usb.UsbButtons", clock(boards))

    def sheet(self, board: Board) -> Sheet:
        return Sheet(
            "Gamepad or keyboard",
            buy=["USB gamepad or keyboard"],
            connections=[Connection("USB", "any port", PLUG, "the gamepad or keyboard")],
            steps=[f"Join the input group, and log in again: {_JOIN}"],
        )
