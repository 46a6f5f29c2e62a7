"""Replaying the built-in games, and the names of their cells."""

from __future__ import annotations

from dotcade.files.text import LETTERS, FormatError
from firmware.games.battleship import fleet
from firmware.games.battleship.game import GAME as BATTLESHIP
from firmware.games.battleship.rules import Battleship
from firmware.games.four.game import GAME as FOUR
from firmware.games.four.rules import Four
from firmware.games.gomoku.game import GAME as GOMOKU
from firmware.games.gomoku.rules import Gomoku
from firmware.games.rows import Rows
from firmware.model.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Position = Rows | Battleship

RULES: dict[str, Callable[..., Position]] = {
    "battleship": Battleship,
    "four": Four,
    "gomoku": Gomoku,
}
GAMES = {"battleship": BATTLESHIP, "four": FOUR, "gomoku": GOMOKU}
SEA_CELLS = [f"{row}{x + 1}" for row in LETTERS.upper()[: fleet.SIZE] for x in range(fleet.SIZE)]


def cell_names(position: Position) -> list[str]:
    """By move. Battleship letters its rows; the others, their columns. A1 is the top left."""
    if isinstance(position, Battleship):
        return SEA_CELLS
    columns = LETTERS.upper()[: position.width]
    return [f"{column}{y + 1}" for y in range(position.height) for column in columns]


def start_of(record: Record) -> Position:
    return RULES[record.game](record.setup, **record.options)


def replay(record: Record) -> Position:
    """The last position of a legal record."""
    position = start_of(record)
    for move in record.moves:
        position.play(move)
    return position


def play_checked(
    position: Position, record: Record, move: int, name: str, line: int | None
) -> None:
    """Make a move that was read from a file, and add it to the record."""
    if not position.legal(move):
        if position.result:
            cause = "comes after the end of the game"
        elif isinstance(position, Battleship) and not position.ready:
            cause = "comes before every ship is placed"
        elif foul := position.refusal(move):
            cause = f"is forbidden in renju ({foul.replace('_', ' ')})"
        else:
            cause = "repeats a cell that was already played"
        raise FormatError(f"move {len(record.moves) + 1} ({name}) {cause}", line)
    position.play(move)
    record.moves.append(move)
