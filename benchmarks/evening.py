"""A long evening at the console, rehearsed here and then played on a board with its own saves.

It wears a heap as hours of play would. tests/hil runs it, and benchmarks.board weighs it.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.added_games import ACTION, write_games
from dotcade.errors import UserError
from dotcade.host.board import Board
from dotcade.host.rehearsal import Rehearsal
from dotcade.kit.added import mount
from firmware.games import BUILT_IN
from firmware.memory.heap import SHORT
from firmware.model.match import SHORT as TICKS_RECORDED
from firmware.model.record import COMPUTER, EASY, FRIEND, HARD, Record
from firmware.saves.log import BLANK
from firmware.saves.parser import parse
from firmware.saves.store import CAPACITY, Store
from hal.buttons import DOWN, EXTRA, LEFT, RIGHT, UP, A, B
from hal.storage import ERASING
from hal.virtual import MemoryStorage
from simulator.headless import headless

SEED = 7
STONES = 380
_ROOM_AT_FIRST = 1300  # Enough for the long game and the scores, but not for one more slot as well.
_SIDE = 20
_SOUNDS_SHOWN = 12
_ORPHAN = "game:gone"


def long_game(stones: int = STONES) -> Record:
    """Stripes two stones wide, in which nobody can ever make five."""
    cells = range(_SIDE * _SIDE)
    sides = [[c for c in cells if (c % _SIDE // 2 + c // _SIDE) % 2 == side] for side in (0, 1)]
    moves = [cell for pair in zip(*sides, strict=True) for cell in pair]
    return Record("gomoku", COMPUTER, EASY, moves=moves[:stones])


def first_saves() -> bytes:
    """Two long games in slots, and the match of a game that is gone, which nearly fills them."""
    storage = MemoryStorage()
    store = Store(storage)
    store.keep("slot:2", long_game(STONES - 2))
    store.keep("slot:3", long_game(STONES - 4))
    store.keep(_ORPHAN, Record("gone", moves=[1] * (CAPACITY - store.size() - _ROOM_AT_FIRST)))
    return storage.read()


class Evening(Rehearsal):
    """It leaves out those of the added games that the board does not have."""

    def __init__(self, board: Board, seed: int = SEED) -> None:
        self._seed, self._home = seed, TemporaryDirectory()
        games = write_games(board.profile, Path(self._home.name))
        self.added = [folder.name for folder in games if folder.name in board.games]
        mount(games)
        names = board.games[len(BUILT_IN) :]
        storage = MemoryStorage(first_saves())
        storage.kind = ERASING  # As a board's, which no second window shares.
        super().__init__(board.profile, seed, names, storage)
        self._switch_on = partial(headless, board.profile, seed, added=names, storage=storage)
        self.remote.shell.memory.size = self._heap_size = board.heap_size
        self.do("press", A)
        self._rehearse()

    def _rehearse(self) -> None:
        self._settings()
        for name in self.added:
            self._added_game(name)
        for name in BUILT_IN:
            self._built_in_game(name)
        self._placing_by_hand()
        self._long_game()
        self._left_alone()

    def do(self, name: str, *arguments: Any) -> None:
        """A board with a small heap restarts between games, so its evening does too."""
        super().do(name, *arguments)
        if self.remote.shell.memory.restart_due:
            super().do("settle")  # So that the board is compared before it forgets.
            self.remote.shell.switch_off()
            self.remote = self._switch_on()
            self.remote.shell.memory.size = self._heap_size
            self.note("restart")
            self.press(A)

    def _expect(self, **wanted: object) -> None:
        """The evening would prove less if a step led somewhere else."""
        self.do("settle")
        found = {key: self.settled[-1][key] for key in wanted}
        if found != wanted:
            raise RuntimeError(f"the rehearsal came to {found}, not {wanted}")

    def _settings(self) -> None:
        self.choose("settings", "first_colour", "cell_colour")
        while self.remote.shell.stage.canvas.language != "ru":
            self.choose("language")
        self.choose("self_test")
        self.do("wait", 2000)
        self.press(B, B)
        self.choose("saves")
        self._expect(screen="saves", selected=_ORPHAN)
        self.press(DOWN, DOWN, B, B)

    def _enter(self, name: str) -> None:
        self.choose(name, "help")
        self.press(DOWN, B)

    def _quit(self) -> None:
        self.press(B)
        self.choose("quit")
        self._expect(screen="menu")

    def _added_game(self, name: str) -> None:
        self._enter(name)
        self.choose("new_game")
        if name in ACTION:
            self._action_game(name)
        elif name.startswith("lights"):
            for cell in (1, 2, 3):
                self.move(cell, cell)
        elif name.startswith("sticks"):
            self.play(HARD)
        else:
            self.do("wait", 15_000 if name == "worm" else 1000)
            self.press(B, B)
            self.press(UP, DOWN)  # Into its own trail, if it is long enough.
            self.do("wait", 500)
        self._expect(screen="over")
        self._quit()

    def _action_game(self, name: str) -> None:
        """Each pause stores its position, if it lasts that long."""
        shell = self.remote.shell
        long_ms = (TICKS_RECORDED + 50) * shell.arcade.game.tick_ms
        for leaving in (False, True):
            self.do("wait", long_ms)
            if not self._still_playing():
                return
            self.press(EXTRA)
            self._expect(screen="pause", notice=None)
            if leaving:
                self.choose("quit", name, "continue")
            else:
                self._change_language()
        while self._still_playing():
            self.press(UP)
            self.do("wait", 200 if name == "blocks" else 2000)

    def _still_playing(self) -> bool:
        return not self.remote.shell.arcade.current().over()

    def _change_language(self) -> None:
        """From the pause menu, through every language, and back to the match."""
        self.choose("settings", "language")
        while self.remote.shell.stage.canvas.language != "ru":
            self.press(A)
        self.press(B, B)

    def _built_in_game(self, name: str) -> None:
        self._enter(name)
        self.start(name, COMPUTER, HARD)
        self.play(HARD, turns=3)
        self.visit_menus()
        self.play(HARD, turns=5)
        self.hurry()
        self._expect(screen="over")
        self.press(B)
        self.choose("replay")
        self.press(UP, LEFT, RIGHT, B)
        self._expect(screen="over")
        self._quit()

    def _placing_by_hand(self) -> None:
        self.do("start", "battleship", FRIEND, EASY, 0, {"setup": "own"})
        for _ in range(2):
            self.press(A, A, B)
            self.choose("random_fleet")
            self.press(A)
        self.play(turns=4)
        self._quit()

    def _long_game(self) -> None:
        self.do("open", long_game())
        self.visit_menus()
        self.press(A)
        self._expect(moves=STONES + 2)
        self.press(B)
        self._change_language()
        self.press(B)
        self.choose("undo")
        self._expect(moves=STONES)
        self.press(B)
        self.choose("replay")
        self.press(UP, UP, UP, LEFT, DOWN, B)
        self.press(B)
        self.choose("save", "slot:2", "yes")
        self._expect(notice="saved")
        self.choose("save", "slot:1")
        self._expect(screen="saves", notice="saves_full")
        self.choose("game:battleship", "yes")
        self.press(B, B)
        self.choose("quit", "gomoku", "continue")
        self._expect(screen="game", moves=STONES)

    def _left_alone(self) -> None:
        self.do("wait", 186_000)
        self._expect(screen="asleep" if self._heap_size == SHORT else "attract")
        self.press(A)
        self._expect(screen="game", moves=STONES)
        self._quit()
        self.do("wait", 52_000)
        self._expect(screen="attract")
        self.press(A)
        self.choose("gomoku", "continue")
        self._expect(screen="game", moves=STONES)

    def play_on(self, board: Board, after: Callable[[int], None] | None = None) -> None:
        """Raises UserError where the board differs. `after` is given the index of each step."""
        states = iter(self.settled)
        with ExitStack() as session:
            target = session.enter_context(board.lasting_script(self._seed))
            for index, (name, *arguments) in enumerate(self.steps):
                if name == "restart":
                    session.close()
                    target = session.enter_context(board.lasting_script(self._seed))
                else:
                    getattr(target, name)(*arguments)
                if name == "settle":
                    _compare(index, target.state(), next(states))
                if after:
                    after(index)

    def saves(self) -> dict[str, bytes]:
        self.remote.shell.close()
        return parse(self.remote.shell.console.storage.read().rstrip(BLANK))[0]


def _compare(step: int, found: dict[str, Any], wanted: dict[str, Any]) -> None:
    if found != wanted:
        for state in (found, wanted):
            state["sounds"] = state["sounds"][-_SOUNDS_SHOWN:]
        differences = {
            key: (found[key], wanted[key]) for key in wanted if found[key] != wanted[key]
        }
        raise UserError(f"after step {step}, the board and the simulator have {differences}")


@contextmanager
def borrowed_saves(board: Board, own: bytes) -> Iterator[None]:
    """The board holds the evening's first saves, and afterwards its `own` again."""
    board.restore(first_saves())
    try:
        yield
    finally:
        board.restore(own)
