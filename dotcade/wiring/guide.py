"""A profile's parts list, power needs and wiring table, in words."""

import math
import shlex
from typing import NamedTuple

from boards.panels import Hub75Bonnet, Panel, Ws2812
from boards.profile import Profile
from hal.buttons import NAMES

_HUB75_PINS = "R1 G1 B1 GND R2 G2 B2 E A B C D CLK LAT OE GND".split()  # noqa: SIM905
GROUND = "GND"
PLUG = "plug"


class Connection(NamedTuple):
    pin: str
    place: str  # Where that pin is on the board.
    signal: str
    end: str  # Where the wire goes, in words.


class Wiring(NamedTuple):
    panel: list[Connection]
    buttons: list[Connection]
    buzzer: Connection
    ground: Connection  # Shared by the buttons and the buzzer.


def wiring(profile: Profile) -> Wiring:
    board = profile.board
    buttons = zip(NAMES, profile.buttons, strict=False)

    def connect(pin: str, signal: str, end: str) -> Connection:
        return Connection(pin, board.pins[pin], signal, end)

    return Wiring(
        _panel_connections(profile),
        [connect(pin, name, f"button {name.upper()}") for name, pin in buttons],
        connect(profile.buzzer, "+", "buzzer +, through 100 ohms"),
        Connection(GROUND, board.grounds[1], GROUND, "every button's other leg, and buzzer -"),
    )


def plugs_in(profile: Profile) -> bool:
    """Whether the panel needs no loose signal wires."""
    return bool(profile.board.hub75_socket) and not isinstance(profile.panel, Ws2812)


def _panel_connections(profile: Profile) -> list[Connection]:
    board, panel = profile.board, profile.panel
    if plugs_in(profile):
        return [Connection("HUB75", board.hub75_socket, PLUG, "the panel's input socket")]
    if isinstance(panel, Ws2812):
        ends = {"DIN": "panel DIN, through the level shifter and 330 ohms", GROUND: "panel GND"}
    else:
        socket = list(enumerate(socket_signals(panel), 1))
        ends = {name: f"panel {name} (pin {at})" for at, name in socket}
        grounds = ", ".join(str(at) for at, name in socket if name == GROUND)
        ends[GROUND] = f"panel GND (pins {grounds})"
    return [
        *(Connection(pin, board.pins[pin], name, ends[name]) for _, name, pin in panel.wires()),
        Connection(GROUND, board.grounds[0], GROUND, ends[GROUND]),
    ]


def socket_signals(panel: Panel) -> list[str]:
    """What each pin of a HUB75 input carries, from pin 1. An unused address line is ground."""
    used = {wire.signal for wire in panel.wires()}
    return [name if name in used else GROUND for name in _HUB75_PINS]


def panel_name(panel: Panel) -> str:
    return f"{panel.width}x{panel.height} {panel.technology}"


def white_amps(panel: Panel) -> float:
    return panel.milliamps(3 * 255 * panel.width * panel.height) / 1000


def supply(panel: Panel) -> str:
    """No game is all white, but a capped chain may well sit at its cap, so that gets headroom."""
    amps = white_amps(panel)
    return f"5 V, {math.ceil(amps * 1.25) if isinstance(panel, Ws2812) else max(2, round(amps))} A"


def powered_by_board(profile: Profile) -> bool:
    """A MatrixPortal passes its USB power on to a panel, as far as USB-C's 3 A go."""
    panel = profile.panel
    return plugs_in(profile) and not profile.board.linux and panel.width * panel.height <= 2048


def parts(profile: Profile) -> list[str]:
    panel = profile.panel
    listed = [", or ".join(board.title for board in profile.boards)]
    if isinstance(panel, Ws2812):
        tiles = panel.width // panel.tile_width * (panel.height // panel.tile_height)
        listed += [
            f"{tiles} WS2812B panel{'s' * (tiles > 1)} of {panel.tile_width}x{panel.tile_height}",
            "74AHCT125 level shifter, 330 ohm resistor, 1000 uF capacitor for 6.3 V or more",
        ]
    else:
        listed.append(f"{panel_name(panel)} panel, 1/{panel.height // 2} scan, with its cables")
    if isinstance(panel, Hub75Bonnet):
        listed.append("Adafruit RGB Matrix Bonnet")
    return [
        *listed,
        "USB-C supply: 5 V, 3 A" if powered_by_board(profile) else f"Supply: {supply(panel)}",
        f"{len(profile.buttons)} push buttons",
        "Passive piezo buzzer and a 100 ohm resistor",
        "Wire, and the Pi's own supply" if profile.board.linux else "Wire, and a USB data cable",
    ]


def power(profile: Profile) -> list[str]:
    panel = profile.panel
    if isinstance(panel, Ws2812):
        notes = [
            f"Each frame is dimmed to stay within an estimated {panel.max_milliamps} mA "
            "(display.max_milliamps).",
            "Put the capacitor across the panel's 5 V and GND. Power the level shifter from "
            "the same 5 V, and tie its OE to GND.",
        ]
    else:
        notes = [
            f"All white, a panel draws an estimated {white_amps(panel):.0f} A, and some twice "
            "that. The games' screens are mostly dark."
        ]
    if powered_by_board(profile):
        notes.append(
            "Screw the panel's power cable to the board's 5V and GND posts, which are outputs."
        )
    elif isinstance(panel, Hub75Bonnet):
        notes.append("Plug the supply into the Bonnet, and the panel into the Bonnet's terminals.")
    else:
        notes.append(
            "Feed the panel straight from the supply, never through the board, which has its "
            "own USB power."
        )
    return notes


def needs_e_jumper(profile: Profile) -> bool:
    return plugs_in(profile) and profile.height > 32


def preparation(profile: Profile) -> list[str]:
    """What the build needs that no wire shows."""
    steps = []
    if needs_e_jumper(profile):
        steps.append(
            "Close the address E solder jumper, to the socket pin that the panel's data sheet "
            "names: 8 or 16. Without it, half of the picture is missing."
        )
    if isinstance(profile.panel, Hub75Bonnet):
        steps.append("Turn SPI off: sudo raspi-config nonint do_spi 1")
    elif profile.board.linux:
        steps.append("Turn SPI on: sudo raspi-config nonint do_spi 0")
    board = f"--board {shlex.quote(profile.source)}"
    run = f"dotcade play {board} --hardware" if profile.board.linux else f"dotcade flash {board}"
    return [*steps, f"Run: {run}", "Hold a button while it starts, for the self-test."]
