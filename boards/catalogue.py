"""The computers that a profile can name, and what each has to offer. Desktop only."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Chip:
    """`speed` is lines of Python a second: measured for the RP2040, estimated for the rest."""

    name: str
    speed: int
    ram_kb: int
    uf2_family: int = 0
    has_pwm_slices: bool = False
    nvm_appends: bool = False

    @property
    def short_of_memory(self) -> bool:
        return self.ram_kb <= 256


RP2040 = Chip("RP2040", 200_000, 256, 0xE48BFF56, has_pwm_slices=True, nvm_appends=True)
RP2350 = Chip("RP2350", 450_000, 512, 0xE48BFF59, has_pwm_slices=True, nvm_appends=True)
SAMD51 = Chip("SAMD51", 350_000, 192, 0x55114460)
ESP32_S3 = Chip("ESP32-S3", 400_000, 2048, 0xC47E5767)
BCM2837 = Chip("BCM2837", 2_000_000, 1 << 19)
BCM2712 = Chip("BCM2712", 10_000_000, 1 << 21)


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
    linux: bool = False


def _header(prefix: str, positions: str) -> dict[str, str]:
    """Pins numbered from 0, from their positions on the header; a dash skips a number."""
    return {f"{prefix}{n}": f"pin {at}" for n, at in enumerate(positions.split()) if at != "-"}


_PICO = _header(
    "GP", "1 2 4 5 6 7 9 10 11 12 14 15 16 17 19 20 21 22 24 25 26 27 29 - - - 31 32 34"
)
_PI = _header("D", "- - 3 5 7 29 31 26 24 21 19 23 32 33 8 10 36 11 12 35 38 40 15 16 18 22 37 13")

MATRIX_SOCKET = "HUB75 socket"
OWN_BUTTON = "its own button"
_MATRIX = ["R1", "G1", "B1", "R2", "G2", "B2", "CLK", "LAT", "OE"] + [f"ADDR{n}" for n in "ABCDE"]
_PORTAL = {
    **{f"MTX_{signal}": MATRIX_SOCKET for signal in _MATRIX},
    "A0": "3-pin JST socket",
    **dict.fromkeys(("A1", "A2", "A3", "A4", "TX", "RX"), "edge strip"),
    **dict.fromkeys(("SCL", "SDA"), "STEMMA QT socket"),
    **dict.fromkeys(("BUTTON_UP", "BUTTON_DOWN"), OWN_BUTTON),
}

_PICO_GND = ("pin 18", "pin 23")
_PI_GND = ("pin 20", "pin 39")
_PORTAL_GND = ("edge strip", "edge strip")

BOARDS = {
    board.id: board
    for board in (
        Board("raspberry_pi_pico", "Raspberry Pi Pico", RP2040, _PICO, _PICO_GND, "RPI-RP2"),
        Board("raspberry_pi_pico2", "Raspberry Pi Pico 2", RP2350, _PICO, _PICO_GND, "RP2350"),
        Board("raspberry_pi_pico2_w", "Raspberry Pi Pico 2 W", RP2350, _PICO, _PICO_GND, "RP2350"),
        Board(
            "adafruit_matrixportal_s3",
            "Adafruit MatrixPortal S3",
            ESP32_S3,
            _PORTAL,
            _PORTAL_GND,
            bootloader="ESP32-S3-MatrixPortal",
            hub75_socket="on the board",
        ),
        Board(
            "matrixportal_m4",
            "Adafruit MatrixPortal M4",
            SAMD51,
            _PORTAL,
            _PORTAL_GND,
            bootloader="SAMD51J19A-MatrixPortal",
            without_pwm=frozenset(_PORTAL) - {"A1", "A4", "RX"},
            hub75_socket="on the board",
        ),
        Board("raspberry_pi", "Raspberry Pi 3, 4 or 5", BCM2837, _PI, _PI_GND, linux=True),
        Board(
            "raspberry_pi_5",
            "Raspberry Pi 5",
            BCM2712,
            _PI,
            _PI_GND,
            hub75_socket="on the Bonnet",
            linux=True,
        ),
    )
}
