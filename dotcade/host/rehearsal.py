"""Plays whole matches by the buttons, and notes the steps so that a board can repeat them."""

from collections.abc import Sequence
from typing import Any

from boards.profile import Profile
from firmware.games.battleship.fleet import SIZE
from firmware.model.record import EASY, SOLO
from firmware.model.rng import Rng
from hal.buttons import DOWN, LEFT, RIGHT, UP, A, B
from hal.storage import Storage
from simulator.headless import headless

_SHOTS_TO_A_MISS = 5  # A miss gives the other side its turn.
_LONGEST_LIST = 30


class Rehearsal:
    """A console in this process. `steps` holds each call made to it, with its arguments."""

    def __init__(
        self, profile: Profile, seed: int, added: Sequence[str] = (), storage: Storage | None = None
    ) -> None:
        self.remote = headless(profile, seed, added=added, storage=storage)
        self.steps: list[tuple[Any, ...]] = []
        self.settled: list[dict[str, Any]] = []  # The state after each "settle".
        self.games: list[str] = []  # The one in memory after each step.
        self.screens: list[str] = []  # And the one on the panel.
        self._rng = Rng(seed)

    def start(self, game: str, mode: str, level: str = EASY) -> None:
        self.do("start", game, mode, level, 0)

    def do(self, name: str, *arguments: Any) -> None:
        getattr(self.remote, name)(*arguments)
        if self.remote.shell.router.screen.error:
            raise RuntimeError(self.remote.shell.router.screen.error)
        self.note(name, *arguments)

    def note(self, name: str, *arguments: Any) -> None:
        self.steps.append((name, *arguments))
        self.games.append(self.remote.shell.arcade.name)
        self.screens.append(self.remote.shell.router.screen.name)
        if name == "settle":
            self.settled.append(self.remote.state())

    def play(self, skill: str = EASY, turns: int = 1000) -> None:
        """To the end of the match, or for some turns. `skill` is the person's level."""
        self.do("settle")
        match = self.remote.shell.arcade.current().match
        while not match.rules.result and turns:
            turns -= 1
            if self.settled[-1]["screen"] == "handover":
                self.do("press", A)
                self.do("settle")
            else:
                y, x = divmod(self._pick(skill), len(self.settled[-1]["board"][0]))
                self.move(x, y)

    def hurry(self) -> None:
        """To the end in few moves: in a row game, the person blocks nothing."""
        match = self.remote.shell.arcade.current().match
        if match.record.game == "battleship":
            self.play()
        while not match.rules.result:
            board = self.remote.state()["board"]
            # Each side fills a row of its own.
            row = (len(board) // 2 + 2 * match.rules.turn - 2) % len(board)
            cells = [(x, y) for y, line in enumerate(board) for x in range(len(line))]
            free = [(x, y) for x, y in cells if board[y][x] == "."]
            self.move(*min(free, key=lambda c: (abs(c[1] - row), abs(c[0] - len(board) // 2))))

    def solve(self) -> None:
        """A puzzle, by its hints."""
        while not self.remote.state()["result"]:
            self.press(B)
            self.choose("hint")
            self.do("settle")
            self.press(A)
            self.do("settle")

    def move(self, x: int, y: int) -> None:
        while (cursor := self._cursor()) != [x, y]:
            across = RIGHT if cursor[0] < x else LEFT
            self.do("press", across if cursor[0] != x else DOWN if cursor[1] < y else UP)
        self.do("press", A)
        self.do("settle")

    def press(self, *buttons: int) -> None:
        for button in buttons:
            self.do("press", button)

    def choose(self, *entries: str) -> None:
        """Each in the list that is then on the screen."""
        for entry in entries:
            for _ in range(_LONGEST_LIST):
                if self.remote.shell.router.screen.selection() == entry:
                    break
                self.do("press", DOWN)
            else:
                raise RuntimeError(f"the {self.remote.state()['screen']} screen has no {entry}")
            self.do("press", A)

    def visit_menus(self) -> None:
        """From a match: open each screen of the pause menu, and come back with a hint."""
        self.do("press", B)
        for entry in ("new_game", "save", "open", "help", "settings"):
            self.choose(entry)
            self.do("press", B)
        self.choose("hint")
        self.do("settle")

    def _cursor(self) -> list[int]:
        cursor = self.remote.cursor()
        assert cursor
        return cursor

    def _pick(self, skill: str) -> int:
        match = self.remote.shell.arcade.current().match
        if match.record.game != "battleship":
            assert match.game.opponent
            person = match.game.opponent(self._rng)
            for _ in person.think(match.rules.visible(), skill):
                pass
            return person.move
        # This person peeks, since an honest game takes five times as many presses.
        sea = match.rules.seas[match.rules.turn]  # type: ignore[attr-defined]
        miss = match.record.mode != SOLO and sea.shots % _SHOTS_TO_A_MISS == 1
        x, y = self._cursor()
        return min(
            (c for c in range(SIZE * SIZE) if not sea.marks[c] and bool(sea.ship_at(c)) != miss),
            key=lambda cell: abs(cell % SIZE - x) + abs(cell // SIZE - y),
        )
