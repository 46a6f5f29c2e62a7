"""A game on one page: its board with coordinates and numbered moves, then the list of moves."""

from pathlib import Path

from dotcade.errors import UserError
from dotcade.files import write_file
from dotcade.files.games import RULES, cell_names, replay
from dotcade.printing.diagrams import draw_seas, draw_stones
from dotcade.printing.page import BOTTOM, FORMATS, LEFT, WIDTH, Page
from firmware.games.battleship.rules import Battleship
from firmware.model.record import COMPUTER, SOLO, Record
from firmware.model.rules import DRAW, RESULTS

_TITLES = {"battleship": "Battleship", "four": "Four-in-a-row", "gomoku": "Gomoku"}
TOP = 38  # Of what follows the heading.
# Columns and type sizes for the list of moves, the most legible first.
_LIST_LAYOUTS = ((8, 3.4), (10, 2.9), (12, 2.4), (15, 1.9))


def print_game(record: Record, path: Path | str) -> None:
    """The extension picks PDF or PNG."""
    path = Path(path)
    if path.suffix.lower() not in FORMATS:
        raise UserError(f"{path}: to print a page, end the name in {' or '.join(FORMATS)}")
    write_file(path, draw_game(record).encode(path.suffix.lower()))


def headed_page(record: Record) -> Page:
    page = Page(_TITLES.get(record.game, record.game))
    page.text(LEFT, 20, page.title, 8, "ls")
    page.text(LEFT, 28, describe(record), 3.8, "ls")
    page.line((LEFT, 32), (LEFT + WIDTH, 32), 0.3)
    return page


def draw_game(record: Record) -> Page:
    page = headed_page(record)
    if record.game not in RULES:
        _list_moves(page, [str(move) for move in record.moves], TOP)
        return page
    position = replay(record)
    if isinstance(position, Battleship):
        bottom = draw_seas(page, record, _players(record), TOP)
    else:
        bottom = draw_stones(page, position, TOP)
    names = cell_names(position)
    _list_moves(page, [names[move] for move in record.moves], bottom + 6)
    return page


def describe(record: Record) -> str:
    """Who played, and how the game stands."""
    count = f"{len(record.moves)} move{'' if len(record.moves) == 1 else 's'}"
    if record.game not in RULES:
        return f"{count}."
    position = replay(record)
    players = _players(record)
    if record.mode == SOLO:
        state = "Every ship is sunk" if position.result else "Unfinished"
    elif position.result is None:
        state = f"{players[position.turn]} to move"
    elif position.result == DRAW:
        state = "A draw"
    else:
        state = f"{players[RESULTS.index(position.result)]} wins"
    sentences = [f"{state} after {count}." if record.moves else f"{state}."]
    if "rule" in record.options:
        sentences.insert(0, f"{record.options['rule'].title()}.")
    if record.mode == COMPUTER:
        sentences.append(f"Played against the computer, on {record.level}.")
    return " ".join(sentences)


def _players(record: Record) -> list[str]:
    at_sea = record.game == "battleship"
    if record.mode != COMPUTER:
        return ["Player 1", "Player 2"] if at_sea else ["X", "O"]
    names = ["Computer", "Player"] if record.side else ["Player", "Computer"]
    return names if at_sea else [f"X ({names[0].lower()})", f"O ({names[1].lower()})"]


def _list_moves(page: Page, moves: list[str], top: float) -> None:
    for columns, size in _LIST_LAYOUTS:
        leading = size * 1.4
        room = columns * int((BOTTOM - top) / leading)
        if len(moves) <= room:
            break
    else:  # Only a user's own game can be this long.
        room -= columns
        page.text(LEFT, BOTTOM, f"And {len(moves) - room} more.", size, "ls")
    for index, move in enumerate(moves[:room]):
        row, column = divmod(index, columns)
        x, y = LEFT + (column + 0.38) * WIDTH / columns, top + (row + 1) * leading
        page.text(x, y, f"{index + 1}.", size, "rs")
        page.text(x + size / 3, y, move, size, "ls")
