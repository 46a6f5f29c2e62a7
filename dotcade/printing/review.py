"""A review on one page: the board, a graph of who stood better, and the findings."""

import textwrap
from itertools import pairwise

from dotcade.files.games import replay, start_of
from dotcade.printing import TOP, headed_page
from dotcade.printing.diagrams import draw_stones
from dotcade.printing.page import BLACK, BOTTOM, LEFT, WHITE, WIDTH, Page, Point
from dotcade.reviewing.words import mover, sentences
from firmware.games.rows import Rows
from firmware.games.rows_review import SURE, Review
from firmware.model.record import Record

_BOARD, _GRAPH, _AXIS = 112, 34, 14  # The first two's heights, and the room for the axis's words.
_SMALL = 3
# Type sizes for the findings, with the letters in a line, the most legible first.
_SIZES = ((3.4, 105), (2.8, 128), (2.2, 162))


def draw_review(record: Record, review: Review) -> Page:
    page, position = headed_page(record), replay(record)
    assert isinstance(position, Rows)
    top = draw_stones(page, position, TOP, _BOARD) + 10
    _draw_graph(page, record, review, top)
    _list_findings(page, sentences(record, review), top + _GRAPH + 13)
    return page


def _draw_graph(page: Page, record: Record, review: Review, top: float) -> None:
    left, right, moves = LEFT + _AXIS, LEFT + WIDTH, max(len(record.moves), 1)
    middle, turn = top + _GRAPH / 2, start_of(record).turn
    points: list[Point] = [
        (
            left + (right - left) * at / moves,
            middle - _GRAPH / 2 * score / SURE * (-1) ** (turn + at),
        )
        for at, score in enumerate(review.scores)
    ]
    for y, words in ((top, "X wins"), (middle, "Even"), (top + _GRAPH, "O wins")):
        page.line((left, y), (right, y), 0.12)
        page.text(left - 2.5, y, words, _SMALL, "rm")
    step = next(step for step in (1, 2, 5, 10, 20, 50) if moves <= 20 * step)
    for at in range(0, len(points), step):
        page.line((points[at][0], top), (points[at][0], top + _GRAPH + 1), 0.06)
        page.text(points[at][0], top + _GRAPH + 5, str(at), _SMALL, "ms")
    for start, end in pairwise(points):
        page.line(start, end, 0.45)
    for finding in review.findings:
        page.disc(*points[finding.at + 1], 1.1, 0.25, WHITE if mover(record, finding) else BLACK)
    legend = "Who stood better after each move. A stone marks a move that mattered."
    page.text(left, top + _GRAPH + 10, legend, _SMALL, "ls")


def _list_findings(page: Page, findings: list[str], top: float) -> None:
    for size, letters in _SIZES:
        lines = [
            line
            for text in findings
            for line in textwrap.wrap(text, letters, subsequent_indent=" " * 8)
        ]
        room = int((BOTTOM - top) / (1.4 * size))
        if len(lines) <= room:
            break
    else:
        lines[room - 1 :] = ["There are more, which dotcade review prints."]
    for row, line in enumerate(lines, 1):
        page.text(LEFT, top + 1.4 * size * row, line, size, "ls")
