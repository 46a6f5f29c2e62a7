"""The computers that a profile can name, read from boards/computers. Desktop only."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

# The places, in a computer's [pins], that are no plain pad or header pin.
MATRIX_SOCKET = "HUB75 socket"
I2C_SOCKET = "STEMMA QT socket"
OWN_BUTTON = "its own button"
BUILT_IN = "built in"

_FOLDER = Path(__file__).with_name("computers")


@dataclass(frozen=True)
class Chip:
    """computers/_chips.toml explains the figures."""

    name: str
    speed: int
    ram_kb: int
    uf2_family: int = 0
    has_pwm_slices: bool = False  # An RP2, whose pins' abilities follow from their numbers.
    nvm_appends: bool = False
    nvm_is_loaded: bool = False
    drive_is_external: bool = False
    heap_kb: int | None = None
    mcu: str = ""
    oldest: str = "9.2"
    linux: bool = False

    @property
    def short_of_memory(self) -> bool:
        return self.ram_kb <= 256


@dataclass(frozen=True)
class Board:
    """`pins` maps each name in CircuitPython's or Blinka's `board` to where it is found."""

    id: str
    title: str
    chip: Chip
    pins: Mapping[str, str] = field(hash=False)
    grounds: tuple[str, str]  # Where to find one for the panel, and one for the controls.
    bootloader: str = ""  # How the Board-ID in its bootloader's INFO_UF2.TXT begins.
    without_pwm: frozenset[str] = frozenset()
    hub75_socket: str = ""  # Where a HUB75 panel plugs in, if it can.
    e_jumper: bool = True  # Whether a solder jumper joins address E to that socket.
    heap_kb: int | None = None  # Free as code.py starts, where that is known.
    power: Mapping[str, str] = field(default_factory=dict, hash=False)  # Where 3V3 and 5V are.
    gpios: Mapping[str, int] = field(default_factory=dict, hash=False)  # Of pins not named GPn.
    i2c: tuple[str, str] | None = None  # Its usual SDA and SCL.
    analog: frozenset[str] | None = None  # Its analogue inputs, where they are known.
    dac: frozenset[str] = frozenset()  # Its analogue outputs.
    screen: bool = False
    aliases: tuple[str, ...] = ()  # Other ids, such as Blinka's.
    listed: bool = True  # Of a board that is not, only the chip is known.

    @property
    def linux(self) -> bool:
        return self.chip.linux

    def has(self, pin: str) -> bool:
        return pin in self.pins or not self.listed

    def place(self, pin: str) -> str:
        return self.pins.get(pin, "")

    def gpio(self, pin: str) -> int | None:
        """The pin's number on an RP2 chip, where that is known."""
        numbered = self.chip.has_pwm_slices and re.fullmatch(r"(?:GP|GPIO)(\d\d?)", pin)
        return int(numbered[1]) if numbered else self.gpios.get(pin)


def listed(name: str) -> Board | None:
    """By an id, or as people and Pis write it: "Raspberry Pi 3B+", "... 4 Model B Rev 1.4"."""
    plain = re.sub(r" model | rev [\d.]+$", "", name.lower()).replace("+", " plus")
    words = re.findall(r"[^\W_]+", plain)
    board_id = "_".join(words)
    return next((one for one in BOARDS.values() if board_id in (one.id, *one.aliases)), None)


def unlisted(board_id: str, chip: Chip) -> Board:
    title = f"{board_id} board"
    return Board(board_id, title, chip, {}, ("", ""), heap_kb=chip.heap_kb, listed=False)


def _read(name: str) -> dict[str, Any]:
    """A computer's values, laid over those of the one that it is `like`."""
    values = tomllib.loads((_FOLDER / f"{name}.toml").read_text(encoding="utf-8"))
    return _read(values.pop("like")) | values if "like" in values else values


def _board(board_id: str) -> Board:
    values = _read(board_id)
    chip, pins = CHIPS[values.pop("chip")], set(values["pins"])
    values.setdefault("heap_kb", chip.heap_kb)
    values["without_pwm"] = frozenset(pins - set(values.pop("pwm", pins)))
    for key, kind in {
        "grounds": tuple,
        "i2c": tuple,
        "aliases": tuple,
        "analog": frozenset,
        "dac": frozenset,
    }.items():
        if key in values:
            values[key] = kind(values[key])
    return Board(board_id, chip=chip, **values)


CHIPS = {name: Chip(name, **values) for name, values in _read("_chips").items()}
_IDS = sorted(path.stem for path in _FOLDER.glob("[!_.]*.toml"))
# The Picos come first, since messages name the first board that a bootloader could be.
BOARDS = {name: _board(name) for name in sorted(_IDS, key=lambda name: "pi_pico" not in name)}
