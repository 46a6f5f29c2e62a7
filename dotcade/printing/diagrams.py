"""The boards of the built-in games. Each function returns where its drawing ends on the page."""

from string import ascii_uppercase

from dotcade.printing.page import BLACK, LEFT, WHITE, WIDTH, Box, Page, Point
from firmware.games.battleship.fleet import SIZE
from firmware.games.battleship.rules import MISS, SUNK, Battleship
from firmware.games.rows import Rows, X
from firmware.model.record import COMPUTER, SOLO, Record

_LETTERS = list(ascii_uppercase)
_NUMBERS = [str(number + 1) for number in range(len(_LETTERS))]
_LABEL = 6  # The room that coordinates take beside a grid.
_LEGEND = 3


class _Grid:
    def __init__(self, left: float, top: float, width: int, height: int, pitch: float) -> None:
        self.left, self.top, self.width, self.height, self.pitch = left, top, width, height, pitch
        self.right, self.bottom = left + width * pitch, top + height * pitch

    def draw(self, page: Page, across: list[str], down: list[str]) -> None:
        size = min(self.pitch * 0.42, 4.5)
        for column in range(self.width):
            x = self.left + column * self.pitch
            page.line((x, self.top), (x, self.bottom), 0.12)
            page.text(x + self.pitch / 2, self.top - 1.8, across[column], size, "ms")
        for row in range(self.height):
            y = self.top + row * self.pitch
            page.line((self.left, y), (self.right, y), 0.12)
            page.text(self.left - 1.8, y + self.pitch / 2, down[row], size, "rm")
        page.box((self.left - 0.2, self.top - 0.2, self.right + 0.2, self.bottom + 0.2), 0.4)

    def centre(self, cell: int) -> Point:
        row, column = divmod(cell, self.width)
        return self.left + (column + 0.5) * self.pitch, self.top + (row + 0.5) * self.pitch

    def around(self, first: int, last: int) -> Box:
        (left, top), (right, bottom) = self.centre(first), self.centre(last)
        half = self.pitch / 2 + 0.2
        return left - half, top - half, right + half, bottom + half

    def stone(self, page: Page, cell: int, black: bool, label: str) -> None:
        x, y = self.centre(cell)
        page.disc(x, y, self.pitch * 0.41, self.pitch / 36, BLACK if black else WHITE)
        size = self.pitch * (0.46 if len(label) < 3 else 0.38)
        page.text(x, y, label, size, ink=WHITE if black else BLACK)


def draw_stones(page: Page, position: Rows, top: float, side: float = 148) -> float:
    pitch = min(side / max(position.width, position.height), 22)
    left = LEFT + (WIDTH - position.width * pitch) / 2
    grid = _Grid(left, top + _LABEL - 2, position.width, position.height, pitch)
    grid.draw(page, _LETTERS, _NUMBERS)
    numbers = {cell: str(index + 1) for index, cell in enumerate(position.moves)}
    for cell, stone in enumerate(position.cells):
        if stone:
            grid.stone(page, cell, stone == X, numbers.get(cell, "X" if stone == X else "O"))
    for cell in position.line:
        page.box(grid.around(cell, cell), 0.55)
    legend = "X is black and O is white." + " The winning line is framed." * bool(position.line)
    page.text(left, grid.bottom + 4.5, legend, _LEGEND, "ls")
    return grid.bottom + 2


def draw_seas(page: Page, record: Record, players: list[str], top: float) -> float:
    position = Battleship(record.setup)
    shots: list[dict[int, int]] = [{} for _ in position.seas]
    for number, cell in enumerate(record.moves, 1):
        shots[position.turn][cell] = number
        position.play(cell)

    solo = record.mode == SOLO
    pitch = 13 if solo else 7.9
    legend = "Hits are black, misses are white, and ships are framed."
    for shooter, sea in enumerate(position.seas):
        left = LEFT + ((WIDTH - SIZE * pitch) / 2 if solo else _LABEL + shooter * (WIDTH / 2 + 3))
        if not solo:
            page.text(left, top + 4, f"{players[shooter]}'s shots", 4.2, "ls")
        grid = _Grid(left, top + _LABEL + (0 if solo else 7), SIZE, SIZE, pitch)
        grid.draw(page, _NUMBERS, _LETTERS)
        # Until the end, the only fleet that is no secret is the person's against the computer.
        known = position.result or (record.mode == COMPUTER and shooter != record.side)
        for ship in sea.fleet.ships:
            if known or sea.marks[ship[0]] == SUNK:
                page.box(grid.around(ship[0], ship[-1]), 0.7, radius=pitch / 5)
        for cell, number in shots[shooter].items():
            grid.stone(page, cell, sea.marks[cell] != MISS, str(number))
    if not position.result:
        legend += " Hidden ships are left out."
    page.text(grid.left if solo else LEFT + _LABEL, grid.bottom + 6, legend, _LEGEND, "ls")
    return grid.bottom + 6
