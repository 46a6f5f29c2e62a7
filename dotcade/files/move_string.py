"""A gomoku game as web engines exchange it: `h8i9j10`, on 15x15, with row 1 at the bottom."""

import re
from string import ascii_lowercase

from dotcade.files.stones import Stone, board_of, record_of
from dotcade.files.text import FormatError, quote
from firmware.games.gomoku.rules import FREESTYLE, RULES
from firmware.model.record import Record

USUAL_SIDE = 15
LONGEST = 10_000
_SHAPE = re.compile(
    rf"(?:(\d\d?)x(\d\d?)\s+(?:({'|'.join(RULES)})\b)?)?([\s,;]*(?:[a-z]\d\d?[\s,;]*)*)"
)


def parse(text: str, rule: str = "") -> Record:
    """`rule` is for a string that names none."""
    text = text.removeprefix("\ufeff").strip()
    shape = _SHAPE.fullmatch(text.lower() + " ") if 0 < len(text) <= LONGEST else None
    if not shape or not text.strip(",; "):
        raise FormatError(f"{quote(text)} is not a game of gomoku; expected moves such as h8i9j10")
    width, height = (int(side or USUAL_SIDE) for side in shape.group(1, 2))
    stones = [
        Stone(ascii_lowercase.index(move[0]), height - int(move[1:]), move)
        for move in re.findall(r"[a-z]\d+", shape[4])
    ]
    return record_of(width, height, stones, (shape[3] or "") if shape[1] else rule)


def spell(record: Record) -> str:
    """Any other board than 15x15 comes first, with its rule, as in `20x20 renju k10j9`."""
    board = board_of(record)
    rows_and_columns = (divmod(move, board.width) for move in record.moves)
    moves = "".join(f"{ascii_lowercase[x]}{board.height - y}" for y, x in rows_and_columns)
    if moves and board.width == board.height == USUAL_SIDE:
        return moves
    words = f"{board.width}x{board.height}", board.rule * (board.rule != FREESTYLE), moves
    return " ".join(filter(None, words))
