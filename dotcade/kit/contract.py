"""Finds where a running game breaks its side of the bargain with the shell."""

import array
import inspect
import sys
from collections.abc import Iterator
from typing import Any

from dotcade.kit.folder import PACKAGE
from firmware.board_view import BoardView
from firmware.match import Match, RefusedError
from firmware.record import Record
from firmware.rules import RESULTS
from firmware.view import View

# The function or class to point at, and what is wrong.
Breach = tuple[Any, str]


def breaches(view: View) -> Iterator[Breach]:
    """Mistakes that would otherwise surface deep in the firmware, or never."""
    rules, opponent = view.match.rules, view.match.game.opponent
    kind = type(rules)
    for name in ("legal", "play", "random", "score"):
        if name in vars(rules):
            yield kind, f"self.{name} hides the method {name}(); give the variable another name"
            return
    if rules.result is not None and rules.result not in RESULTS:
        yield kind.play, f"result is {rules.result!r}; use WON, LOST, FIRST, SECOND or DRAW"
    if rules.turn not in (0, 1):
        yield kind.play, f"turn is {rules.turn!r}; it must be 0 or 1"
    if not isinstance(rules.score(), int | None):
        yield kind.score, f"score() gave {rules.score()!r}; it must give a whole number"
    move = view.match.last_move()
    if move is not None and not (isinstance(move, int) and 0 <= move <= 0xFFFF):
        yield kind.play, f"a move is a whole number from 0 to 65535, not {move!r}"
    think = getattr(opponent, "think", None)
    if think and not inspect.isgeneratorfunction(think):
        yield think, "think() must set self.move, and yield at least once"
    if isinstance(view, BoardView):
        for look in map(view.look, range(view.columns * view.rows)):
            if not (isinstance(look, int) and 0 <= look < len(view.looks)):
                last = len(view.looks) - 1
                yield type(view).look, f"look() gave {look!r}; `looks` runs from 0 to {last}"
                return


def replays_alike(view: View) -> bool:
    """Whether the match's moves lead to the same position again, as undo and saves need."""
    match = view.match
    again = Match(match.game, Record(*match.record.fields()))
    try:
        for _ in again.seek(len(match.movers)):
            pass
    except RefusedError:
        return False
    seen = []
    for view.rules in (again.rules, match.rules):
        seen.append((view.rules.result, view.rules.turn, view.rules.score(), view.board()))
    return seen[0] == seen[1]


def heap_bytes(view: View) -> int:
    """Roughly what a 32-bit board needs for the data that the game itself holds."""
    modules = [module for name, module in sys.modules.items() if name.startswith(f"{PACKAGE}.")]
    waiting: list[Any] = [view, view.rules]
    for module in modules:
        waiting += [value for name, value in vars(module).items() if not name.startswith("__")]
    seen, total = set(), 0
    while waiting:
        value = waiting.pop()
        if id(value) in seen:
            continue
        seen.add(id(value))
        if isinstance(value, str | bytes | bytearray):
            total += 16 + len(value)
        elif isinstance(value, array.array):
            total += 16 + len(value) * value.itemsize
        elif isinstance(value, list | tuple | set | frozenset):
            total += 16 + 4 * len(value)
            waiting += value
        elif isinstance(value, dict):
            total += 16 + 8 * len(value)
            waiting += [*value, *value.values()]
        elif type(value).__module__.startswith(f"{PACKAGE}."):
            attributes = getattr(value, "__dict__", {})
            total += 16 + 8 * len(attributes)
            waiting += attributes.values()
    return total
