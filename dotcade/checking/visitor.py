"""Plays a match as a visitor might: by the buttons alone, at random, but making headway."""

import itertools
import random
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, suppress
from typing import Any, NamedTuple

from firmware.game import Game
from firmware.host.remote import Remote
from firmware.model.match import Match
from firmware.model.record import COMPUTER, NORMAL, Record
from firmware.shell.shell import FRAME_MS
from firmware.views.board_view import BoardView
from firmware.views.view import View
from hal.buttons import DOWN, LEFT, RIGHT, SECOND_PAD, UP, A, B

_BUTTONS = (UP, DOWN, LEFT, RIGHT, A, A)
_AIMLESS = 0.15  # The share of a board game's turns that go to any button, and to any cell.
_LONGEST_SOLUTION = 4
_SOLVING_S = 3


class Setting(NamedTuple):
    mode: str
    level: str
    options: dict[str, str]

    def __str__(self) -> str:
        words = [self.mode] + [self.level] * (self.mode == COMPUTER)
        return " ".join(words + [f"{name}={value}" for name, value in self.options.items()])


def settings_of(game: Game) -> Iterator[Setting]:
    """Every mode at every level, and then each other value of each option."""
    for mode in game.modes:
        levels = sorted(game.levels, key=NORMAL.__ne__) if mode == COMPUTER else [NORMAL]
        yield from (Setting(mode, level, {}) for level in levels)
    for option in game.options:
        modes = [mode for mode in game.modes if mode in (option.modes or game.modes)]
        for mode, value in itertools.product(modes[:1], option.values):
            if value != option.default:
                yield Setting(mode, NORMAL, {option.name: value})


class Visitor:
    """What it works out for itself happens `aside`, since a board would not run that."""

    def __init__(self, remote: Remote, aside: Callable[[], AbstractContextManager[None]]) -> None:
        self._remote = remote
        self._aside = aside
        self._chance = random.Random(1)

    def choose(self, choices: Any) -> Any:
        return self._chance.choice(choices)

    def take_turn(self, view: View) -> None:
        game = view.match.game
        if game.is_action:
            self._hold_buttons(view)
        elif isinstance(view, BoardView) and view.cursor and self._chance.random() > _AIMLESS:
            self._walk_to(view, self._cell_for(view))
            self._remote.press(A)
        else:
            self._remote.press(self.choose(_BUTTONS))
            self._remote.wait(self._chance.randrange(4) * game.tick_ms)

    def _cell_for(self, view: BoardView) -> int:
        cells, legal = range(view.columns * view.rows), []
        with self._aside():
            for cell in cells if self._chance.random() > _AIMLESS else ():
                with suppress(Exception):  # The game's moves need not be its cells.
                    legal += [cell] * bool(view.rules.legal(cell))
        return int(self.choose(legal or cells))

    def _walk_to(self, view: BoardView, cell: int) -> None:
        y, x = divmod(cell, view.columns)
        for _ in range(view.columns + view.rows):
            if not view.cursor or tuple(view.cursor) == (x, y) or view.match.rules.result:
                return
            at_x, at_y = view.cursor
            button = DOWN if at_y < y else UP if at_y > y else RIGHT if at_x < x else LEFT
            self._remote.push(button)
            self._remote.release(button)
            self._remote.wait(FRAME_MS)

    def _hold_buttons(self, view: View) -> None:
        game: Any = view.match.game
        groups = (UP, DOWN, None), (LEFT, RIGHT, None), (A, None), (B,) * game.uses_b + (None,) * 5
        pads = (0, SECOND_PAD)[: len(view.rules.pads)]
        chosen = [(pad, self.choose(group)) for pad in pads for group in groups]
        held = [pad + button for pad, button in chosen if button is not None]
        for button in held:
            self._remote.push(button)
        # Never for so long that A and B together would pause.
        self._remote.wait(min(self._chance.randint(1, 12) * game.tick_ms, 600))
        for button in held:
            self._remote.release(button)
        self._remote.wait(FRAME_MS)

    def solve(self, game: Game, record: Record, moves: Collection[int], tries: int) -> list[int]:
        """A few of these moves that end the match, as a puzzle seldom ends by wandering."""
        choices, end = sorted(moves), time.monotonic() + _SOLVING_S
        for _ in range(tries if choices else 0):
            match = Match(game, record.copy([]))
            for move in self._chance.choices(choices, k=_LONGEST_SOLUTION):
                if not match.rules.result and match.rules.legal(move):
                    match.play(move)
            if match.rules.result:
                return list(match.record.moves)
            if time.monotonic() > end:
                break
        return []
