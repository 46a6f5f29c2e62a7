"""What both ends of the Gomocup protocol share."""

import re

from firmware.games.four import rules as four
from firmware.games.gomoku.rules import FREESTYLE, RENJU, STANDARD, Gomoku
from firmware.games.rows import Rows

UNLIMITED_MS = 2**31 - 1
RULE_NUMBERS = {FREESTYLE: 0, STANDARD: 1, RENJU: 4}


def numbers(text: str, shape: str) -> list[int]:
    """The whole numbers in `text`, one for each name in a `shape` such as "x,y"."""
    parts = text.split(",")
    whole = all(re.fullmatch(r"\s*[-+]?[0-9]{1,19}\s*", part) for part in parts)
    if not whole or len(parts) != len(shape.split(",")):
        raise ValueError(f"expected {shape}, not {quoted(text)}")
    return [int(part) for part in parts]


def quoted(text: str, longest: int = 80) -> str:
    """Another program's words, made short and safe to print."""
    return ascii(text[:longest])


def empty_board(game: str, width: int, height: int, rule: str = FREESTYLE) -> Rows:
    if game == "gomoku":
        # A side that no byte can hold becomes one that the rules refuse in their own words.
        return Gomoku(bytes(min(max(side, 0), 255) for side in (width, height)), rule=rule)
    if (width, height) != (four.SIZE, four.SIZE):
        raise ValueError(f"each side of the board is {four.SIZE} cells")
    return four.Four()


def cell_at(board: Rows, x: int, y: int) -> int:
    if not (0 <= x < board.width and 0 <= y < board.height):
        raise ValueError(f"{x},{y} is off the board")
    return y * board.width + x


def free_cell(board: Rows, text: str) -> int:
    """The cell that "x,y" names, which must be open to the side to move."""
    x, y = numbers(text, "x,y")
    cell = cell_at(board, x, y)
    if board.cells[cell]:
        raise ValueError(f"{x},{y} is taken")
    if isinstance(board, Gomoku) and (foul := board.refusal(cell)):
        raise ValueError(f"{x},{y} is forbidden in renju ({foul.replace('_', ' ')})")
    return cell


def cell_name(cell: int, width: int) -> str:
    return f"{cell % width},{cell // width}"
