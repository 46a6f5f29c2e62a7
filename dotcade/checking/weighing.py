"""Estimates the heap that a game takes on a 32-bit board. docs/figures.md has the calibration."""

import ast
import math
import sys
from array import array
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from dotcade.checking.costed_blitter import Image
from dotcade.checking.meter import Place
from dotcade.kit.folder import PACKAGE
from firmware.model.match import SHORT
from firmware.saves.snapshot import attributes_of, position_of
from firmware.saves.snapshot.writer import snapshot_of
from firmware.views.view import View

_BLOCK = 16
_BITMAP_BYTES = 48
_SLACK = 1.25  # A set or a dict has room to grow.
# The console's objects that grow with a game, such as its sprites.
_WEIGHED = (f"{PACKAGE}.", "firmware.action.", "firmware.model.ordered", "firmware.ui.music")
_SNAPSHOT_COPIES = 3.75  # The last one, the next, and the last as it was stored, all in pieces.
_MOVE_BYTES = 5
_SCENE_BYTES = 6000  # So much of what an action game draws fits where its menus would be.


class Data(NamedTuple):
    """Bytes, at one moment of play. `place` is where the rules are defined."""

    held: int = 0
    saving: int = 0
    is_action: bool = False
    place: Place | None = None


def texts_in(modules: Mapping[str, bytes]) -> set[object]:
    """These are counted with the code."""
    nodes = (node for source in modules.values() for node in ast.walk(ast.parse(source)))
    return {node.value for node in nodes if isinstance(node, ast.Constant)}


def data_of(view: View, texts: Collection[object], place: Place | None) -> Data:
    match, position = view.match, position_of(view.rules)
    modules = [module for name, module in sys.modules.items() if name.startswith(f"{PACKAGE}.")]
    constants = [v for m in modules for name, v in vars(m).items() if not name.startswith("__")]
    seen = {id(position)}
    held = _weight(constants, seen, texts)
    seen.remove(id(position))
    held += 2 * _weight([position], seen, texts)  # A new game or an undo begins beside the old.
    held += max(_weight([view], seen, texts) - _SCENE_BYTES * match.game.is_action, 0)
    saving = _MOVE_BYTES * max(len(match.movers), SHORT * bool(match.game.tick_ms))
    if match.game.tick_ms or match.overlong or match.record.snapshot:
        with suppress(ValueError):  # The inspector tells of that.
            saving += int(_SNAPSHOT_COPIES * len(snapshot_of(view.rules)))
    return Data(held, saving, match.game.is_action, place)


def _weight(values: Iterable[Any], seen: set[int], texts: Collection[object]) -> int:
    """Of these and all that they hold, apart from what has been `seen`."""
    waiting, total = list(values), 0
    while waiting:
        value = waiting.pop()
        if id(value) in seen:
            continue
        seen.add(id(value))
        if isinstance(value, str | bytes):
            total += 0 if len(value) < 2 or value in texts else _BLOCK + _blocks(len(value) + 1)
        elif isinstance(value, bytearray | array):
            total += _BLOCK + _blocks(memoryview(value).nbytes)
        elif isinstance(value, Image):
            total += _BITMAP_BYTES + _blocks(2 * value.width * value.height)
        elif isinstance(value, tuple):
            total += _blocks(8 + 4 * len(value))
            waiting += value
        elif isinstance(value, list | set | frozenset):
            total += _BLOCK + _blocks(4 * len(value) * (1 if isinstance(value, list) else _SLACK))
            waiting += value
        elif isinstance(value, dict):
            total += _BLOCK + _blocks(8 * len(value) * _SLACK)
            waiting += [*value, *value.values()]
        elif type(value).__module__.startswith(_WEIGHED):
            names = attributes_of(value)
            total += _BLOCK + _blocks(8 * len(names) * _SLACK)
            waiting += [getattr(value, name) for name in names]
    return total


def _blocks(size: float) -> int:
    return _BLOCK * math.ceil(size / _BLOCK)
