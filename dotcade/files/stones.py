"""What the formats of other gomoku programs share: a board, its stones and perhaps a rule."""

from __future__ import annotations

import logging
import re

from dotcade.files.games import play_checked
from dotcade.files.text import FormatError, quote
from firmware.games.gomoku.rules import FREESTYLE, RENJU, RULES, SIZE, SIZES, STANDARD, Gomoku
from firmware.model.record import Record

_OPENING_RULES = "[^a-z]rif[^a-z]|yamaguchi|soos|taraguchi|tarannikov|sakata|jonsson"


class Stone:
    """From 0 at the top left. `name` is as the file spells it."""

    def __init__(self, x: int, y: int, name: str, line: int | None = None) -> None:
        self.x, self.y, self.name, self.line = x, y, name, line


def rule_named(words: str) -> str | None:
    """The rule in such words as "Renju", "Freestyle20_1" or "Soosyrv-8"."""
    found = re.search("|".join(RULES), words.lower())
    if found:
        return found.group(0)
    return RENJU if re.search(_OPENING_RULES, f" {words.lower()} ") else None


def position_of(turn: int, first: list[Stone], second: list[Stone]) -> bytes:
    """What follows the size in the setup of a match that starts with each side's stones."""
    stones = {(2 * s.y + side, s.x) for side, own in enumerate((first, second)) for s in own}
    return bytes([turn] + [byte for row, x in sorted(stones) for byte in (x, row)])


def stones_in(position: bytes, side: int) -> list[tuple[int, int]]:
    """The `x, y` of one side's."""
    rows = range(2, len(position), 2)
    return [(position[at - 1], position[at] >> 1) for at in rows if position[at] & 1 == side]


def has_position(record: Record) -> bool:
    return record.game == "gomoku" and len(record.setup) > 2


def rule_of(record: Record) -> str:
    """As other programs spell it."""
    rule = board_of(record).rule
    return rule[0].upper() + rule[1:]


def shared_moves(old: Record, new: Record) -> int | None:
    """How many moves two games begin with alike. None if their starts or their rules differ."""
    starts = [(board_of(one), one.setup[2:]) for one in (old, new)]
    if len({(board.width, board.height, board.rule, stones) for board, stones in starts}) > 1:
        return None
    return ([was == now for was, now in zip(old.moves, new.moves)] + [False]).index(False)


def empty_record(
    width: int, height: int, rule: str, line: int | None = None, position: bytes = b""
) -> Record:
    """The setup holds any size; the option also lets the menu and the scores know theirs."""
    record = Record("gomoku")
    if position or (width, height) != (SIZE, SIZE):
        record.setup = bytes((min(width, 255), min(height, 255)))
        if width == height != SIZE and str(width) in SIZES:
            record.options["size"] = str(width)
    if rule != FREESTYLE:
        record.options["rule"] = rule
    try:
        board_of(record)
    except ValueError as error:
        raise FormatError(f"the board is {width}x{height}, but {error}", line) from None
    record.setup += position
    return record


def board_of(record: Record) -> Gomoku:
    return Gomoku(record.setup, **record.options)


def record_of(
    width: int, height: int, stones: list[Stone], rules: str = "", position: bytes = b""
) -> Record:
    """Under the rule that the words `rules` name; or freestyle, unless play goes on after six.

    Renju is never guessed, since freestyle allows every game that it does.
    """
    named = rule_named(rules)
    record = empty_record(width, height, named or FREESTYLE, None, position)
    extra = _play(record, stones)
    if extra and "rule" not in record.options:
        record = empty_record(width, height, STANDARD, None, position)
        extra = _play(record, stones)
    if extra is None:
        if "caro" in rules.lower():
            rule = board_of(record).rule
            logging.getLogger(__name__).warning(
                "This record is of caro, which Dotcade lacks; it opens under %s.", rule
            )
        return record
    cause = f"move {len(record.moves) + 1} ({extra.name}) comes after the end of the game"
    lacked = f" ({quote(rules)})" if rules and not named else ""
    raise FormatError(
        f"{cause}; the record may follow other rules{lacked}, which Dotcade lacks", extra.line
    )


def cell_of(stone: Stone, board: Gomoku) -> int:
    if not (0 <= stone.x < board.width and 0 <= stone.y < board.height):
        raise FormatError(f"{stone.name} is off the {board.width}x{board.height} board", stone.line)
    return stone.y * board.width + stone.x


def _play(record: Record, stones: list[Stone]) -> Stone | None:
    """Add the stones to the record. Give the first that comes after the end, if any does."""
    board = board_of(record)
    for number, stone in enumerate(stones, 1):
        cell = cell_of(stone, board)
        if board.result:
            return stone
        # Elsewhere a forbidden move may be made, and loses. Here it is shown as a marked point.
        if number == len(stones) and board.refusal(cell):
            break
        play_checked(board, record, cell, stone.name, stone.line)
    return None
