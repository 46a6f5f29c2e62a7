"""Gomoku records of Piskvork and the Gomocup: a header, a move a line, an optional trailer."""

from __future__ import annotations

from dotcade.files.stones import (
    Stone,
    board_of,
    empty_record,
    record_of,
    rule_named,
    rule_of,
    shared_moves,
)
from dotcade.files.text import FormatError, numbered_lines, quote, raw_lines, shaped
from firmware.games.gomoku.rules import FREESTYLE
from firmware.model.record import Record

# After the size come Piskvork's settings, or a score.
_HEADER = r"piskvorky (\d+) ?x ?(\d+) ?, ?(?:\d+:\d+ ?, ?\d+|\d+ ?- ?\d+)"
_MOVE = r"(-?\d+) ?, ?(-?\d+)( ?, ?-?\d+)?"
_STATUS = r"-?\d+"
_RESULT = r"[0-2], ?[^ -@][^,]+"  # And the league, which begins with a letter.
_BROKEN_MOVE = r"\d+ ?[,;].*|\d+ \d.*|.*, ?\d+ ?, ?\d+"


def parse(data: bytes) -> Record:
    (number, line), *lines = numbered_lines(data) or [(1, "")]
    header = shaped(_HEADER, line.lower())
    if not header:
        begun = "piskvorky" in line.lower()
        cause = "the header is incomplete" if begun else "not a .psq record in UTF-8"
        raise FormatError(f"{cause}; expected 'Piskvorky 20x20, 11:11, 0'", number)
    width, height = int(header.group(1)), int(header.group(2))
    empty_record(width, height, FREESTYLE, number)

    stones = _stones(lines)
    trailer = lines[len(stones) :]
    record = record_of(width, height, stones, _league(trailer))
    if lines and len(trailer) <= 1 and data[-1:] not in b"\r\n":
        _check_unended_line(lines)
    _check_trailer(trailer)
    return record


def dump(record: Record) -> bytes:
    board = board_of(record)
    lines = [f"Piskvorky {board.width}x{board.height}, 11:11, 0"]
    lines += [f"{move % board.width + 1},{move // board.width + 1},0" for move in record.moves]
    league = [] if board.rule == FREESTYLE else ["0," + rule_of(record)]
    return "\r\n".join(lines + ["-1"] + league + [""]).encode()


def update(record: Record, old: Record, data: bytes) -> bytes:
    """Keeps the header, the times of the moves that still stand, the names and the league."""
    shared = shared_moves(old, record)
    if shared is None:
        return dump(record)
    lines, raw, fresh = numbered_lines(data), raw_lines(data), raw_lines(dump(record))
    trailer = lines[1 + len(_stones(lines[1:])) :]
    kept = [raw[number - 1] for number, _ in lines[: 1 + shared]]
    moves = fresh[1 + shared : 1 + len(record.moves)]
    status, *result = fresh[1 + len(record.moves) :]
    if _ends_in_result(trailer):  # That no longer holds, but the league does.
        number, line = trailer.pop()
        if (rule_named(line) or FREESTYLE) == board_of(record).rule:
            result = [b"0," + raw[number - 1].partition(b",")[2]]
    names = [raw[number - 1] for number, _ in trailer]
    if not trailer or not shaped(_STATUS, trailer[-1][1]):
        names.append(status)
    return b"\r\n".join(kept + moves + names + result + [b""])


def _stones(lines: list[tuple[int, str]]) -> list[Stone]:
    stones = []
    for number, line in lines:
        move = shaped(_MOVE, line)
        if not move:
            break
        x, y = int(move.group(1)), int(move.group(2))
        stones.append(Stone(x - 1, y - 1, f"{x},{y}", number))
    return stones


def _league(trailer: list[tuple[int, str]]) -> str:
    return trailer[-1][1][2:].strip() if trailer and shaped(_RESULT, trailer[-1][1]) else ""


def _ends_in_result(trailer: list[tuple[int, str]]) -> bool:
    """After the status, `result,league` can look like a move."""
    after_status = len(trailer) > 1 and shaped(_STATUS, trailer[-2][1])
    return bool(_league(trailer) or (after_status and trailer[-1][1].count(",") == 1))


def _check_unended_line(lines: list[tuple[int, str]]) -> None:
    """The format has no end mark, so a cut shows only as a move with fewer fields than the rest."""
    number, line = lines[-1]
    commas = min([other.count(",") for _, other in lines[:-1]] or [1])
    if shaped("[1-9][0-9,]*", line) and (line.endswith(",") or line.count(",") < commas):
        raise FormatError(f"the file is cut short in the middle of a move, {quote(line)}", number)


def _check_trailer(trailer: list[tuple[int, str]]) -> None:
    """Stopping at a damaged move would silently open a shorter game."""
    for number, line in trailer:
        if shaped(_HEADER, line.lower()):
            raise FormatError("a second game starts here; a file holds one", number)
    if _ends_in_result(trailer):
        trailer = trailer[:-1]
    if not trailer:
        return
    number, line = trailer[0]
    broken = shaped(_BROKEN_MOVE, line[:80]) and not shaped(_RESULT, line)
    if broken or any(shaped(_MOVE, later) for _, later in trailer):
        raise FormatError(f"{quote(line)} is not a move; expected x,y or x,y,time", number)
