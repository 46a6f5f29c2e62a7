"""HUB75 panels on Adafruit's RGB Matrix Bonnet or HAT, whose pins are fixed.

A Raspberry Pi 5 scans them through Piomatter, and an earlier Pi through rpi-rgb-led-matrix.
"""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from importlib.util import find_spec
from typing import Self

from boards import linux
from boards.catalogue import Board
from boards.parts.calls import Call
from boards.parts.panel import OWN_SUPPLY
from boards.parts.part import Part, Wire
from boards.parts.scanned import COLOUR_SIGNALS, ONLY_ON_A_PI, Scanned
from boards.parts.sheet import Sheet
from boards.table import Table

_BONNET_PIXELS = 64 * 64  # More would draw over 8 A through its socket.
_PI_4, _PI_5 = "BCM2711", "BCM2712"
_LIBRARYS_KEYS = ("gpio_slowdown", "pwm_jumper", "row_address_type", "panel_type")
_SOUND_OFF = "turn the Pi's own sound off"
# The kernel's modules that would fight the library for a pin or for the PWM, and the cure of each.
_CLASHES = {"w1_gpio": "turn 1-Wire off, which takes the Bonnet's GPIO 4"}
_PWM_CLASHES = {"snd_bcm2835": _SOUND_OFF, "pwm_bcm2835": "take the pwm overlay out of config.txt"}


@dataclass(frozen=True, kw_only=True)
class Hub75Bonnet(Scanned):
    kind = "hub75-bonnet"
    usual_corner = "bottom right"
    covers_header = True

    gpio_slowdown: int | None  # None leaves it to the Pi's speed.
    pwm_jumper: bool
    row_address_type: int
    panel_type: str
    on_pi_5: bool = False

    @classmethod
    def key_names(cls) -> list[str]:
        return [key for key in super().key_names() if key != "on_pi_5"]

    @classmethod
    def read(cls, table: Table) -> Self:
        panel = cls(
            **cls.read_shape(table),
            gpio_slowdown=table.number("gpio_slowdown", 0, 10)
            if "gpio_slowdown" in table
            else None,
            pwm_jumper=table.get("pwm_jumper", bool, default=False),
            row_address_type=table.number("row_address_type", 0, 5, default=0),
            panel_type=table.choice("panel_type", ("FM6126A", "FM6127"))
            if "panel_type" in table
            else "",
        )
        panel.check_tiles()
        is_usual = {"first_tile", "chain_along", "rotation", "mirrored"}.isdisjoint(table)
        if is_usual and panel.serpentine_tiles and panel.height // panel.tile_height % 2 == 0:
            return replace(panel, first_tile="bottom left", rotation=180)  # The top row is upright.
        return panel

    def fitted(self, board: Board) -> Self:
        return replace(self, on_pi_5=board.chip.name == _PI_5)

    @property
    def needs_root(self) -> bool:
        return not self.on_pi_5

    @property
    def pi_extra(self) -> str:
        return "pi5-hub75" if self.on_pi_5 else "pi"

    def wires(self) -> Iterator[Wire]:
        signals = (*COLOUR_SIGNALS, *"ABCDE", "CLK", "LAT", "OE")
        for signal, gpio in zip(signals, (5, 13, 6, 12, 16, 23, 22, 26, 27, 20, 24, 17, 21, 4)):
            yield Wire("the Matrix Bonnet", signal, f"D{gpio}")
        if self.pwm_jumper:
            yield Wire("the Matrix Bonnet's PWM jumper", "OE", "D18")

    def check(self, board: Board, parts: Sequence[Part]) -> None:
        if not (board.linux and board.hub75_socket) or self.fitted(board) != self:
            raise self.error(
                "kind",
                f'{self.kind} needs boards = ["raspberry_pi_5"], or else raspberry_pi_3, '
                "raspberry_pi_4 or raspberry_pi_zero_2_w",
            )
        if self.on_pi_5 and self.multiplexing:
            raise self.error("multiplexing", ONLY_ON_A_PI)
        for key in _LIBRARYS_KEYS if self.on_pi_5 else ():
            if getattr(self, key):
                raise self.error(key, "is for a Raspberry Pi 3, 4 or Zero 2 W; leave it out")

    def prepare_pi(self) -> None:
        """Either library would end the whole process, or crash it, over any of these."""
        if self.on_pi_5:
            if not os.access(linux.PIO_DEVICE, os.R_OK | os.W_OK):
                raise linux.HardwareError(
                    f"cannot open {linux.PIO_DEVICE}, which only a Pi 5 has; an earlier Pi takes "
                    f"the build pi-hub75; {linux.MANUAL}"
                )
            return
        if linux.PIO_DEVICE.exists():
            raise linux.HardwareError("this is a Pi 5; start from the build pi5-hub75")
        if not find_spec("rgbmatrix"):
            raise linux.HardwareError(f"rpi-rgb-led-matrix is not installed; {linux.MANUAL}")
        if not os.access(linux.MEMORY_DEVICE, os.R_OK | os.W_OK):
            raise linux.HardwareError("the panel needs root to start; run this command with sudo")
        for module, cure in (_CLASHES | _PWM_CLASHES if self.pwm_jumper else _CLASHES).items():
            if (linux.MODULES / module).exists():
                raise linux.HardwareError(
                    f"{module} is loaded; {cure}, and restart; {linux.MANUAL}"
                )

    def start(self, boards: Sequence[Board]) -> Call:
        width, height = self.tile
        if self.on_pi_5:
            scanner = Call("hal.drivers.pi_piomatter.Piomatter", self.tile_count * width, height)
        else:
            # Too little garbles the picture, while too much only slows the scan.
            usual = 4 if any(board.chip.name == _PI_4 for board in boards) else 2
            scanner = Call(
                "hal.drivers.pi_rgbmatrix.RgbMatrix",
                cols=width,
                rows=height,
                chain_length=self.tile_count,
                hardware_mapping="adafruit-hat-pwm" if self.pwm_jumper else "adafruit-hat",
                disable_hardware_pulsing=not self.pwm_jumper,
                gpio_slowdown=usual if self.gpio_slowdown is None else self.gpio_slowdown,
                multiplexing=self.multiplexing,
                row_address_type=self.row_address_type,
                panel_type=self.panel_type,
            )
        shape = self.width, self.height, self.tile, self.steps()
        return Call("hal.drivers.pi_hub75.BonnetHub75", scanner, *shape, self.colour_order)

    def sheet(self, board: Board) -> Sheet:
        through_bonnet = self.width * self.height <= _BONNET_PIXELS
        feed = "Plug the supply into the Bonnet, and the panel into the Bonnet's terminals."
        steps = [] if self.on_pi_5 else [f"Install rpi-rgb-led-matrix: {linux.MANUAL}."]
        if self.pwm_jumper:
            steps.append(f"Solder a wire from the Bonnet's GPIO 4 to its 18, and {_SOUND_OFF}.")
        return Sheet(
            f"{self.title} panel",
            buy=[
                self.panels_to_buy(),
                "Adafruit RGB Matrix Bonnet or HAT",
                f"Supply: {self.supply}",
            ],
            connections=[self.plug(board)],
            power=[self.power_note(), feed if through_bonnet else OWN_SUPPLY],
            steps=self.jumper(board) + steps,
            notes=["Close the Bonnet's address E jumper."] if self.jumper(board) else [],
            chain=self.chain_map(),
            supply=["Supply", self.supply, *["on Bonnet"] * through_bonnet],
        )
