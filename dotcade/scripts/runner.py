"""Runs a script's steps on a console."""

import json
from pathlib import Path
from typing import Any, TextIO

import click

from boards.profile import Profile
from boards.table import suggestion
from dotcade.errors import UserError
from dotcade.files import read_game, write_game
from dotcade.scripts.crashes import Crashes
from dotcade.scripts.parser import Script
from dotcade.scripts.target import Target
from firmware.model.record import LINK, NORMAL
from firmware.model.rules import SECOND
from hal.buttons import DOWN, LEFT, RIGHT, UP, WHEEL

_MOST_PRESSES = 300  # For a `goto`: more than any panel has columns and rows.


class Runner:
    """Has a method for each step that is not simply the target's own."""

    def __init__(self, target: Target, profile: Profile, states: TextIO | None = None) -> None:
        self._target = target
        self._profile = profile
        self._states = states
        self._loaded = b""  # The game's file, whose names and comments `save` keeps.
        self._number = 1  # Of the game, among that file's.

    def run(self, script: Script) -> None:
        """A crash is named in place of any failure that follows it, as the likelier cause."""
        self._crashes = crashes = Crashes(script)
        for line, verb, arguments in script.steps:
            try:
                (getattr(self, verb, None) or getattr(self._target, verb))(*arguments)
                crashes.add(line, self._target.take_crashes())
            except (ValueError, UserError) as error:
                raise crashes.failure(line) or script.error(line, error) from None
            except SystemExit:  # The run must not pass with its later steps left out.
                raise script.error(line, "the game called exit()") from None
            except BrokenPipeError:
                raise
            except OSError as error:
                cause = f"{error.filename}: {error.strerror}" if error.filename else error
                raise script.error(line, cause) from None
        if failure := crashes.failure():
            raise failure

    def start(self, game: str, options: dict[str, str] | None = None) -> None:
        own = dict(options or {})
        mode, level, side = own.pop("mode", None), own.pop("level", NORMAL), own.pop("side", None)
        if mode == LINK:
            raise ValueError("mode=link needs another console; give --listen or --join")
        self._loaded = b""
        self._target.start(game, mode, level, int(side == SECOND), *([own] if own else []))

    def press(self, button: int, times: int = 1) -> None:
        for _ in range(times):
            self._target.press(button)

    def hold(self, button: int, ms: int) -> None:
        self._target.press(button, ms)

    def click(self, x: int, y: int) -> None:
        if x >= self._profile.width or y >= self._profile.height:
            size = f"{self._profile.width}x{self._profile.height}"
            raise ValueError(f"{x} {y} is outside the {size} panel")
        self._target.click(x, y)

    def names(self, *names: str) -> None:
        self._target.name_buttons(*names)

    def wheel(self, arrow: int) -> None:
        self._target.push(WHEEL + arrow)

    def goto(self, x: int, y: int) -> None:
        state = self._target.state()
        board = state["board"]
        if board and not (y < len(board) and x < len(board[y])):
            raise ValueError(f"{x} {y} is outside the {len(board[0])}x{len(board)} board")
        visited: list[list[int]] = []
        for _ in range(_MOST_PRESSES):
            cursor = self._target.cursor()
            if cursor is None:
                raise ValueError(f"the {self._target.state()['screen']} screen has no cursor")
            if cursor == [x, y]:
                return
            visited.append(cursor)
            # A cursor that keeps to legal cells may have to find its row first.
            circling = len(visited) > len(set(map(tuple, visited)))
            if cursor[0] != x and not (circling and cursor[1] != y):
                self._target.press(RIGHT if cursor[0] < x else LEFT)
            else:
                self._target.press(DOWN if cursor[1] < y else UP)
        screen = self._target.state()["screen"]
        raise ValueError(f"the arrows do not bring the cursor to {x} {y} on the {screen} screen")

    def load(self, path: Path, number: int | None = None) -> None:
        self._target.open(read_game(path, number))
        self._loaded, self._number = path.read_bytes(), number or 1

    def save(self, path: Path) -> None:
        write_game(path, self._target.record(), self._loaded, self._number)

    def filed(self) -> None:
        self._target.record()

    def shot(self, path: Path) -> None:
        from simulator.picture import save_picture  # Only a script that needs pygame waits for it.

        save_picture(path, self._profile, *self._target.pixels())

    def state(self) -> None:
        click.echo(json.dumps(dict(sorted(self._target.state().items()))), self._states)
        self._target.forget_sounds()

    def expect(self, key: str, wanted: Any) -> None:
        state = self._target.state()
        if key not in state:
            raise ValueError(f"the state has no key {key!r}; {suggestion(key, sorted(state))}")
        # Compared as JSON, where true is not 1.
        found, written = json.dumps(state[key]), json.dumps(wanted)
        if found != written:
            raise ValueError(f"expected {key} to be {written}, but it is {found}")
        if key == "error" and wanted is None and self._crashes.failure():
            raise ValueError("the error was dismissed")
        if key in ("error", "screen"):
            self._crashes.expect(state["error"])
