"""Refuses wiring that would fail on the board, where it is far harder to trace. Desktop only."""

from collections.abc import Sequence

from boards.catalogue import MATRIX_SOCKET, OWN_BUTTON, Board
from boards.panels import Hub75, Hub75Bonnet, Panel, Wire, Ws2812
from boards.table import ProfileError

_PI_MOSI = "D10"
_PI_SPI = ("D7", "D8", "D9", "D11")


def check_pins(board: Board, panel: Panel, wires: Sequence[Wire]) -> None:
    """`wires` begin with the panel's, on which the others' checks rely."""
    _check_panel(board, panel)
    users: dict[str, str] = {}
    if board.linux and isinstance(panel, Ws2812):
        users = dict.fromkeys(_PI_SPI, "SPI, which drives the panel")
    taken = {*users, *(wire.pin for wire in wires)}
    for key, _, pin in wires:
        fault = _fault(board, panel, key, pin)
        if pin in users:
            fault = f"{pin} is already used by {users[pin]}"
        if fault:
            free = [p for p in board.pins if p not in taken and not _fault(board, panel, key, p)]
            raise ProfileError(f"{key}: {fault}; free for it: {', '.join(free) or 'none'}")
        users[pin] = key


def _check_panel(board: Board, panel: Panel) -> None:
    if board.chip.short_of_memory and panel.width * panel.height > 64 * 64:
        raise ProfileError(
            f"display.width: the {board.title} has no memory for {panel.width}x{panel.height}; "
            "take it out of `boards`"
        )
    if isinstance(panel, Hub75Bonnet) and not (board.linux and board.hub75_socket):
        raise ProfileError(f'display.kind: {panel.kind} needs boards = ["raspberry_pi_5"]')
    if isinstance(panel, Hub75) and board.linux:
        raise ProfileError(f'display.kind: a Raspberry Pi drives HUB75 as "{Hub75Bonnet.kind}"')
    if isinstance(panel, Ws2812) and board.linux and panel.pin != _PI_MOSI:
        raise ProfileError(f"display.pin: a Raspberry Pi drives WS2812 from {_PI_MOSI} (MOSI)")


def _fault(board: Board, panel: Panel, key: str, pin: str) -> str | None:
    """Why this pin cannot serve this key, even if nothing else uses it."""
    if pin not in board.pins:
        return f"the {board.title} has no usable pin {pin!r}"
    for_socket = isinstance(panel, Hub75) and board.hub75_socket and key.startswith("display")
    if (board.pins[pin] == MATRIX_SOCKET) != bool(for_socket):
        return f"not {pin}; the MTX pins, and only they, drive a HUB75 panel"
    if board.pins[pin] == OWN_BUTTON and not key.startswith("buttons"):
        return f"{pin} is a button, which would short an output to ground"
    return _buzzer_fault(board, panel, pin) if key == "buzzer.pin" else None


def _buzzer_fault(board: Board, panel: Panel, pin: str) -> str | None:
    if pin in board.without_pwm:
        able = ", ".join(name for name in board.pins if name not in board.without_pwm)
        return f"the {board.title} has PWM only on {able}, not {pin}"
    if isinstance(panel, Hub75) and board.chip.has_pwm_slices:
        timer = panel.rgb_pins[0]
        if _pwm_slice(pin) == _pwm_slice(timer):
            return f"{pin} shares PWM slice {_pwm_slice(pin)} with {timer}, which times the matrix"
    return None


def _pwm_slice(pin: str) -> int:
    return int(pin.removeprefix("GP")) // 2 % 8
