"""Gomoku records of Piskvork and the Gomocup: a header, a move a line, an optional trailer."""

import re

from dotcade.files.stones import Stone, board_of, empty_record, record_of
from dotcade.files.text import FormatError, decode, numbered_lines, quote
from firmware.games.gomoku.rules import FREESTYLE
from firmware.model.record import Record

_PLAYERS = r"\d+:\d+\s*,\s*\d+|\d+\s*-\s*\d+"  # Piskvork's settings, or a score.
_HEADER = re.compile(rf"piskvorky\s+(\d{{1,4}})\s*x\s*(\d{{1,4}})\s*,\s*(?:{_PLAYERS})", re.I)
_MOVE = re.compile(r"(-?\d{1,9})\s*,\s*(-?\d{1,9})(\s*,\s*-?\d+)?")
_STATUS = re.compile(r"-?\d+")
_RESULT = re.compile(r"[0-2],\s*[^\W\d][^,]+")
_BROKEN_MOVE = re.compile(r"\d+\s*[,;]|\d+\s+\d+|.*,\s*\d+\s*,\s*\d+$")


def parse(data: bytes) -> Record:
    text = decode(data)
    (number, line), *lines = numbered_lines(text) or [(1, "")]
    header = _HEADER.fullmatch(line)
    if not header:
        begun = "piskvorky" in line.lower()
        cause = "the header is incomplete" if begun else "not a .psq record in UTF-8"
        raise FormatError(f"{cause}; expected 'Piskvorky 20x20, 11:11, 0'", number)
    width, height = map(int, header.group(1, 2))
    empty_record(width, height, FREESTYLE, number)

    stones = []
    for number, line in lines:
        move = _MOVE.fullmatch(line)
        if not move:
            break
        x, y = int(move[1]), int(move[2])
        stones.append(Stone(x - 1, y - 1, f"{x},{y}", number))

    trailer = lines[len(stones) :]
    leagues = [line[2:].strip() for _, line in trailer[-1:] if _RESULT.fullmatch(line)]
    record = record_of(width, height, stones, *leagues)
    if lines and len(trailer) <= 1 and text[-1] not in "\r\n":
        _check_unended_line(lines)
    _check_trailer(trailer)
    return record


def dump(record: Record) -> bytes:
    board = board_of(record)
    lines = [f"Piskvorky {board.width}x{board.height}, 11:11, 0"]
    lines += [f"{move % board.width + 1},{move // board.width + 1},0" for move in record.moves]
    league = [] if board.rule == FREESTYLE else [f"0,{board.rule.title()}"]
    return "\r\n".join([*lines, "-1", *league, ""]).encode()


def _check_unended_line(lines: list[tuple[int, str]]) -> None:
    """The format has no end mark, so a cut shows only as a move with fewer fields than the rest."""
    number, line = lines[-1]
    commas = min((other.count(",") for _, other in lines[:-1]), default=1)
    if re.fullmatch(r"[1-9][\d,]*", line) and (line.endswith(",") or line.count(",") < commas):
        raise FormatError(f"the file is cut short in the middle of a move, {quote(line)}", number)


def _check_trailer(trailer: list[tuple[int, str]]) -> None:
    """Stopping at a damaged move would silently open a shorter game."""
    for number, line in trailer:
        if _HEADER.fullmatch(line):
            raise FormatError("a second game starts here; a file holds one", number)
    # After the status, `result,league` can look like a move.
    if len(trailer) > 1 and _STATUS.fullmatch(trailer[-2][1]) and trailer[-1][1].count(",") == 1:
        trailer = trailer[:-1]
    if not trailer:
        return
    number, line = trailer[0]
    broken = _BROKEN_MOVE.match(line) and not _RESULT.fullmatch(line)
    if broken or any(_MOVE.fullmatch(later) for _, later in trailer):
        raise FormatError(f"{quote(line)} is not a move; expected x,y or x,y,time", number)
