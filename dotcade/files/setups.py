"""How a .dotcade file spells each game's setup."""

from __future__ import annotations

from collections import namedtuple

from dotcade.files.games import SEA_CELLS
from dotcade.files.stones import Stone, position_of, stones_in
from dotcade.files.text import LETTERS, quote, shaped
from firmware.games.battleship.fleet import LENGTHS, UNPLACED, UPRIGHT, Harbour
from firmware.games.four.rules import SIZE
from firmware.games.gomoku.rules import Gomoku
from firmware.model.record import SOLO

_STONES = ".XO"
_DIRECTIONS = ("across", "down")

# One line of a setup, which is the bytes of its parts in order. A `size` of None takes all the
# bytes, and that line may be left out if there are none. `parse` raises ValueError.
Part = namedtuple("Part", ("key", "size", "parse", "spell"))


def parts_of(game: str, mode: str) -> list[Part]:
    if game == "battleship":
        keys = ["fleet"] if mode == SOLO else ["second-fleet", "first-fleet"]
        return [Part(key, len(LENGTHS), _parse_fleet, _spell_fleet) for key in keys]
    if game == "four":
        return [Part("position", None, _parse_position, _spell_position)]
    if game == "gomoku":
        size = Part("size", 2, _parse_size, lambda size: f"{size[0]}x{size[1]}")
        return [size, Part("position", None, _parse_stones, _spell_stones)]
    return [Part("setup", None, _parse_hex, lambda setup: setup.hex(" "))]


def _parse_fleet(text: str) -> bytes:
    harbour = Harbour()
    words = [] if text.lower() == "unplaced" else text.replace(",", " ").split()
    if len(words) % 2 or len(words) > 2 * len(LENGTHS):
        raise ValueError(f"a fleet is up to {len(LENGTHS)} ships, each such as 'A1 across'")
    for cell, direction in zip(words[::2], words[1::2]):
        ship = quote(f"{cell} {direction}")
        if cell.upper() not in SEA_CELLS or direction.lower() not in _DIRECTIONS:
            raise ValueError(f"{ship} is not a ship; expected such as 'A1 across' or 'C5 down'")
        place = SEA_CELLS.index(cell.upper()) + UPRIGHT * _DIRECTIONS.index(direction.lower())
        if not harbour.add(place):
            raise ValueError(f"the ship at {ship} touches another or leaves the sea")
    return bytes(harbour.places)


def _spell_fleet(places: bytes) -> str:
    ships = [divmod(place, UPRIGHT) for place in places if place != UNPLACED]
    return ", ".join(f"{SEA_CELLS[cell]} {_DIRECTIONS[down]}" for down, cell in ships) or "unplaced"


def _parse_position(text: str) -> bytes:
    match = shaped(r"([.XO]+),?([XO])TOMOVE", "".join(text.upper().split()))
    if not match or len(match.group(1)) != SIZE * SIZE:
        raise ValueError("a position is five rows of five of . X O, then such as ', X to move'")
    return bytes([_STONES.index(stone) for stone in match.group(1)] + [match.group(2) == "O"])


def _spell_position(setup: bytes) -> str:
    cells = "".join(_STONES[stone] for stone in setup[:-1])
    rows = [cells[start : start + SIZE] for start in range(0, len(cells), SIZE)]
    return f"{' '.join(rows)}, {_STONES[setup[-1] + 1]} to move"


def _parse_stones(text: str) -> bytes:
    *words, mover, to, move = ["", "", ""] + text.lower().replace(",", " ").split()
    sound = mover in ("x", "o") and (to, move) == ("to", "move")
    stones: dict[str, list[Stone]] = {"x": [], "o": []}
    side = ""
    for word in [word for word in words if word]:
        if word in stones:
            side = word
        elif side and shaped(r"[a-z][1-9]\d?", word):
            stones[side].append(Stone(LETTERS.index(word[0]), int(word[1:]) - 1, word))
        else:
            sound = False
    if not sound:
        raise ValueError("a position is such as 'X H8 I9, O A1, O to move'")
    return position_of(int(mover == "o"), stones["x"], stones["o"])


def _spell_stones(position: bytes) -> str:
    parts = []
    for side, mark in enumerate("XO"):
        if cells := [f"{LETTERS[x].upper()}{y + 1}" for x, y in stones_in(position, side)]:
            parts.append(" ".join([mark] + cells))
    return ", ".join(parts + [f"{'XO'[position[0]]} to move"])


def _parse_size(text: str) -> bytes:
    match = shaped(r"(\d\d?) ?(?:x|X|×) ?(\d\d?)", text)
    if not match:
        raise ValueError(f"{quote(text)} is not a size; expected such as 15x15")
    size = bytes([int(match.group(1)), int(match.group(2))])
    Gomoku(size)  # Refuses a size that is not played.
    return size


def _parse_hex(text: str) -> bytes:
    try:
        return bytes.fromhex(text)
    except ValueError:
        raise ValueError("a setup is pairs of hexadecimal digits, such as 01 ff") from None
