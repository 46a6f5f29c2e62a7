"""How much of a board's heap a build leaves for the firmware and the games. Desktop only."""

from collections.abc import Sequence

from boards.catalogue import Board
from boards.parts.panel import Panel
from boards.parts.part import Part

# docs/figures.md says how these were found.
LEAST_KB = 112  # With less, a build is refused.
ENOUGH_KB = 130  # With less, the console finds itself short of heap.
_CONSOLE_KB = 108  # What it keeps for itself beside an added game.
# And for an action game's modules. Short of heap, it has them take turns with the menus.
_ACTION_KB, _SHORT_ACTION_KB = 8, 1


def left_kb(board: Board, parts: Sequence[Part]) -> float | None:
    """None for a board whose heap is not known."""
    if board.heap_kb is None:
        return None
    return board.heap_kb - sum(part.heap_bytes(board) for part in parts) / 1024


def is_tight(board: Board, parts: Sequence[Part]) -> bool:
    left = left_kb(board, parts)
    return left is not None and left < ENOUGH_KB


def room_for_a_game(board: Board, parts: Sequence[Part], is_action: bool) -> int | None:
    """The bytes that an added game's code, data and saving may take, if the heap is known."""
    left = left_kb(board, parts)
    kept = _CONSOLE_KB + is_action * (_SHORT_ACTION_KB if is_tight(board, parts) else _ACTION_KB)
    return None if left is None else int((left - kept) * 1024)


def _fits(board: Board, parts: Sequence[Part]) -> bool:
    left = left_kb(board, parts)
    return left is None or left >= LEAST_KB


def without_outgrown(boards: Sequence[Board], parts: Sequence[Part]) -> tuple[Board, ...]:
    """Drops a board that is too small, such as a Pico W, where one with the same chip will do."""
    chips = {board.chip for board in boards if _fits(board, parts)}
    return tuple(board for board in boards if _fits(board, parts) or board.chip not in chips)


def check_memory(board: Board, panel: Panel, parts: Sequence[Part]) -> None:
    left = left_kb(board, parts)
    if left is None or left >= LEAST_KB:
        return
    others = [part for part in parts if part is not panel]
    changes = panel.leaner(board)
    fitting = (words for words, part in changes if not is_tight(board, [part, *others]))
    raise panel.error(
        "width",
        f"the {board.title} has no memory for this {panel.title}: the build leaves "
        f"{max(0, int(left))} KB, and the games need {LEAST_KB}; it would fit with "
        f"{next(fitting, 'a smaller panel')}, or on a board with more",
    )
