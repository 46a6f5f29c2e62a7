"""A gomoku game as web engines exchange it: `h8i9j10`, on 15x15, with row 1 at the bottom."""

from __future__ import annotations

from dotcade.files.stones import Stone, board_of, record_of
from dotcade.files.text import LETTERS, FormatError, quote, shaped
from firmware.games.gomoku.rules import FREESTYLE, RULES
from firmware.model.record import Record

USUAL_SIDE = 15
LONGEST = 10_000
_RESULTS = ("1-0", "0-1", "1/2-1/2", "½-½", "*")
_COLOURS = ("white", "black")


def parse(text: str) -> Record:
    text = text.replace("\ufeff", "").strip()
    # A list from a game site may come under such lines as [Event "?"].
    lines = [
        line for line in text[:LONGEST].lower().split("\n") if not line.strip().startswith("[")
    ]
    words = " ".join(lines).replace(",", " ").replace(";", " ").replace(".", ". ").split()
    width = height = USUAL_SIDE
    if size := words and shaped(r"(\d\d?)x(\d\d?)", words[0]):
        width, height, words = int(size.group(1)), int(size.group(2)), words[1:]
    rule = words.pop(0) if words and words[0] in RULES else ""
    words = _without_notes(words)
    moves = "".join([" " * (letter in LETTERS) + letter for letter in " ".join(words)]).split()
    sound = all(shaped(r"[a-z]\d\d?", move) for move in moves)
    if len(text) > LONGEST or not sound or not (size or moves):
        raise FormatError(f"{quote(text)} is not a game of gomoku; expected moves such as h8i9j10")
    stones = [Stone(LETTERS.index(move[0]), height - int(move[1:]), move) for move in moves]
    return record_of(width, height, stones, rule)


def _without_notes(words: list[str]) -> list[str]:
    """A list may have numbers, a result, and a choice of colour with `--` for the turn it skips."""
    if words and words[-1] in _RESULTS:
        words = words[:-1]
    numbers = [word for word in words if shaped(r"\d+[.)]", word)]
    for due, number in enumerate([int(word[:-1]) for word in numbers], 1):
        if number != due:
            raise FormatError(f"the list has move {number} where {due} is due; give one whole game")
    chosen = any(colour in words for colour in _COLOURS)
    words = [word for word in words if word not in numbers and word not in _COLOURS]
    while words and words[-1] == "--":
        words.pop()
    if "--" in words and not chosen:
        raise FormatError("the list has a pass (--), and here each side moves in turn")
    return [word for word in words if word != "--"]


def spell(record: Record) -> str:
    """Any board but 15x15 comes first, then any rule but freestyle, as in `20x20 renju k10j9`."""
    board = board_of(record)
    rows_and_columns = [divmod(move, board.width) for move in record.moves]
    moves = "".join([f"{LETTERS[x]}{board.height - y}" for y, x in rows_and_columns])
    usual = bool(moves) and board.width == board.height == USUAL_SIDE
    size = "" if usual else f"{board.width}x{board.height}"
    rule = "" if board.rule == FREESTYLE else board.rule
    return " ".join([word for word in (size, rule, moves) if word])
