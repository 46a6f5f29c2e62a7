"""Refuses a build that leaves the games too little of a board's heap. Desktop only."""

from collections.abc import Sequence

from boards.catalogue import Board
from boards.parts.panel import Panel
from boards.parts.part import Part

# What the firmware, the usual drivers and the largest game take together; see docs/figures.md.
FIRMWARE_KB = 108


def check_memory(board: Board, panel: Panel, parts: Sequence[Part]) -> None:
    if board.heap_kb is None:
        return
    room = (board.heap_kb - FIRMWARE_KB) * 1024
    needed = sum(part.heap_bytes(board) for part in parts)
    if needed <= room:
        return
    for_panel = room - needed + panel.heap_bytes(board)
    fitting = (words for words, part in panel.leaner(board) if part.heap_bytes(board) <= for_panel)
    raise panel.error(
        "width",
        f"the {board.title} has no memory for this {panel.title}: the build takes "
        f"{-(-needed // 1024)} KB, and the games leave {room // 1024}; it would fit with "
        f"{next(fitting, 'a smaller panel')}, or on a board with more",
    )
