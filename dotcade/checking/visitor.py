"""Plays a match as a visitor might: by the buttons alone, at random, but making headway."""

import itertools
import random
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from typing import Any, NamedTuple

from firmware.game import Game
from firmware.host.remote import Remote
from firmware.model.match import Match
from firmware.model.record import COMPUTER, NORMAL, Record
from firmware.screens.play import PlayScreen
from firmware.shell.shell import FRAME_MS
from firmware.views.board_view import BoardView
from firmware.views.view import View
from hal.buttons import DOWN, LEFT, RIGHT, SECOND_PAD, UP, A, B

_BUTTONS = (UP, DOWN, LEFT, RIGHT, A, A)
_AIMLESS = 0.15  # The share of a board game's turns that go to any button, and to any cell.
_PATIENT_TURNS = 2  # After more that make no move, it looks for one.
_MOST_STEPS = 30_000  # In one such search.
_STEPS_A_FRAME = 50  # These take about as long.
_LONGEST_GUESS = 20  # Cells, before it starts afresh.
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


def _is_legal(view: View, move: int) -> bool:
    with suppress(Exception):  # It is only a guess at how the game numbers its moves.
        return bool(view.rules.legal(move))
    return False


def _way_to(view: BoardView, cell: int) -> Iterator[int]:
    """Each arrow follows from where the last has brought the cursor."""
    y, x = divmod(cell, view.columns)
    for _ in range(view.columns + view.rows):
        if not view.cursor or tuple(view.cursor) == (x, y) or view.match.rules.result:
            return
        at_x, at_y = view.cursor
        yield DOWN if at_y < y else UP if at_y > y else RIGHT if at_x < x else LEFT


class Visitor:
    """What it works out for itself happens `aside`, since a board would not run that."""

    def __init__(self, remote: Remote, aside: Callable[[], AbstractContextManager[None]]) -> None:
        self._remote = remote
        self._aside = aside
        self._chance = random.Random(1)
        self._moves = self._idle_turns = 0

    def choose(self, choices: Any) -> Any:
        return self._chance.choice(choices)

    def take_turn(self, play: PlayScreen, hurried: bool) -> float:
        """Gives the work that it did between frames, as so many frames."""
        view, match = play.view, play.match
        if match.game.is_action:
            self._hold_buttons(view)
            return 0
        steps, moves = 0, match.record.skipped + len(match.movers) + match.unrecorded
        self._idle_turns, self._moves = (self._idle_turns + 1) * (moves == self._moves), moves
        aimless = self._chance.random() < _AIMLESS
        if not (aimless or match.game.tick_ms) and (hurried or self._idle_turns > _PATIENT_TURNS):
            with self._aside():
                move, steps = self._find_move(view)
            self._idle_turns = 0
            play._offer(move)
            self._remote.wait(FRAME_MS)
        elif isinstance(view, BoardView) and view.cursor and not aimless:
            for button in _way_to(view, self._cell_for(view)):
                self._remote.push(button)
                self._remote.release(button)
                self._remote.wait(FRAME_MS)
            self._remote.press(A)
        else:
            self._remote.press(self.choose(_BUTTONS))
            self._remote.wait(self._chance.randrange(4) * match.game.tick_ms)
        return steps / _STEPS_A_FRAME

    def _find_move(self, view: View) -> tuple[int | None, int]:
        """Only the view knows which moves a player can make, so press on with no frames between.

        Gives a move, and the count of steps that it took.
        """
        for steps, button in enumerate(itertools.islice(self._search(view), _MOST_STEPS)):
            move = None if button is None else view.press(button)
            if move is not None and view.rules.legal(move):
                return move, steps
        return None, _MOST_STEPS

    def _search(self, view: View) -> Iterator[int | None]:
        """Each step is a button, or None for a question to the rules."""
        if isinstance(view, BoardView) and view.cursor:
            for cells in self._tries(view):
                yield None
                if cells:
                    view.back_out()
                for cell in cells:
                    yield from _way_to(view, cell)
                    yield A
        while True:
            yield self.choose(_BUTTONS)

    def _tries(self, view: BoardView) -> Iterator[Sequence[int]]:
        """Cells to press in turn: one, a piece and its target, and at last any at all."""
        count = view.columns * view.rows
        yield [self._cell_for(view)]
        cells = self._chance.sample(range(count), count)
        marked = [cell for cell in cells if view.look(cell)]
        for base, piece, target in itertools.product((count, 256), marked, cells):
            numbers = piece * base + target, target * base + piece
            yield (piece, target) if any(_is_legal(view, move) for move in numbers) else ()
        while True:
            yield self._chance.choices(cells, k=_LONGEST_GUESS)

    def _cell_for(self, view: BoardView) -> int:
        cells = range(view.columns * view.rows)
        with self._aside():
            careful = self._chance.random() > _AIMLESS
            legal = [cell for cell in cells if careful and _is_legal(view, cell)]
        return int(self.choose(legal or cells))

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
