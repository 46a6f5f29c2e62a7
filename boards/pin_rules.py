"""Refuses wiring that would fail on the board, where it is far harder to trace. Desktop only."""

from collections.abc import Sequence

from boards.catalogue import MATRIX_SOCKET, Board
from boards.panels import Hub75, Hub75Bonnet, Panel, Wire, Ws2812
from boards.table import ProfileError

_PI_MOSI = "D10"
_PI_SPI = ("D7", "D8", "D9", "D11")


def check_pins(board: Board, panel: Panel, wires: Sequence[Wire], buzzer: str) -> None:
    _check_kind(board, panel)
    users: dict[str, str] = {}
    if board.linux and isinstance(panel, Ws2812):
        users = dict.fromkeys(_PI_SPI, "SPI, which drives the panel")
    for key, _, pin in wires:
        if pin not in board.pins:
            free = ", ".join(name for name in board.pins if name not in {w.pin for w in wires})
            raise ProfileError(f"{key}: the {board.title} has no usable pin {pin!r}; free: {free}")
        if pin in users:
            raise ProfileError(f"{key}: {pin} is already used by {users[pin]}; choose another")
        users[pin] = key
        for_socket = isinstance(panel, Hub75) and board.hub75_socket and key.startswith("display")
        if (board.pins[pin] == MATRIX_SOCKET) != bool(for_socket):
            raise ProfileError(
                f"{key}: not {pin}; the MTX pins, and only they, drive a HUB75 panel"
            )
    _check_buzzer(board, panel, buzzer)


def _check_kind(board: Board, panel: Panel) -> None:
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


def _check_buzzer(board: Board, panel: Panel, buzzer: str) -> None:
    if buzzer in board.without_pwm:
        able = ", ".join(pin for pin in board.pins if pin not in board.without_pwm)
        raise ProfileError(f"buzzer.pin: the {board.title} has PWM only on {able}, not {buzzer}")
    if isinstance(panel, Hub75) and board.chip.has_pwm_slices:
        timer = panel.rgb_pins[0]
        if _pwm_slice(buzzer) == _pwm_slice(timer):
            raise ProfileError(
                f"buzzer.pin: {buzzer} shares PWM slice {_pwm_slice(timer)} with {timer}, "
                "which times the matrix; choose another"
            )


def _pwm_slice(pin: str) -> int:
    return int(pin.removeprefix("GP")) // 2 % 8
