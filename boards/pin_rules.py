"""Refuses wiring that would fail on the board, where it is far harder to trace. Desktop only."""

from collections.abc import Sequence

from boards.catalogue import Board
from boards.parts.part import Part, Wire
from boards.table import ProfileError, is_name


def check_parts(board: Board, parts: Sequence[Part]) -> None:
    wires = [(part, wire) for part in parts for wire in part.wires()]
    for part in parts:
        part.check(board, parts)
    users = {pin: user for part in parts for pin, user in part.reserves(board).items()}
    taken = {*users, *(wire.pin for _, wire in wires)}
    buses: dict[str, str] = {}
    for part, wire in wires:
        key, signal, pin = wire
        fault = _fault(board, part, wire, parts)
        if pin in users and not (part.shares(wire) and buses.get(pin) == signal):
            fault = f"{pin} is already used by {users[pin]}"
        if fault:
            free = [
                name
                for name in board.pins
                if name not in taken and not _fault(board, part, wire._replace(pin=name), parts)
            ]
            cure = f"; free for it: {', '.join(free) or 'none'}" if board.listed else ""
            raise ProfileError(f"{key}: {fault}{cure}")
        users[pin] = key
        if part.shares(wire):
            buses[pin] = signal


def _fault(board: Board, part: Part, wire: Wire, parts: Sequence[Part]) -> str | None:
    if not board.has(wire.pin):
        return f"the {board.title} has no usable pin {wire.pin!r}"
    if not is_name(wire.pin):
        return f'{wire.pin!r} is no pin; give its name in the `board` module, like "IO5"'
    return part.pin_fault(board, wire, parts)
