"""The window and the speaker, and the loop that keeps a console going in them in real time."""

import time
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import Protocol, Self

import click

from boards.profile import Profile
from dotcade.errors import UserError
from firmware.shell.shell import FRAME_MS
from hal.buttons import RELEASED
from simulator.speaker import NoSoundError, Speaker
from simulator.tools import Tool
from simulator.window import NoDisplayError, Request, Window

_FRAME_S = FRAME_MS / 1000
_MOST_LATE_S = 0.2  # After a longer stall, play goes on from where it stopped.
_STATUS_S = 8
_WELCOME = "Arrows move.  Enter or Z is A, and Esc or X is B.  A gamepad or the mouse works too."


class Machine(Protocol):
    """A console, as the loop sees it."""

    def push(self, button: int) -> None: ...
    def release(self, button: int) -> None: ...
    def click(self, x: int, y: int) -> None: ...
    def run_frame(self) -> None: ...
    def pixels(self) -> tuple[bytes, Sequence[int]]: ...
    def serve(self, request: Request) -> None: ...


class Cabinet:
    def __init__(self, profile: Profile, tools: Collection[Tool]) -> None:
        try:
            self.window = Window(profile, tools)
        except NoDisplayError as error:
            raise UserError(
                f"cannot open a window ({error}); `dotcade run` plays a script without one"
            ) from None
        self.running = True
        self._speaker: Speaker | None = None
        self._status_ends = 0.0
        try:
            self._speaker = Speaker()
        except NoSoundError:
            self.say("No sound device was found, so play is silent.")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._speaker:
            self._speaker.deinit()
        self.window.close()

    def say(self, news: str) -> None:
        """Under the case for a while, and in the terminal, where a path can be copied."""
        click.echo(f"dotcade: {news}", err=True)
        self.hint(news)

    def hint(self, words: str) -> None:
        self.window.look.status = words
        self._status_ends = time.monotonic() + _STATUS_S

    def sound(self, hertz: int) -> None:
        """Call this for every frame of the console's."""
        if self._speaker:
            self._speaker.tone(hertz)
            self._speaker.advance(FRAME_MS)

    def attempt(self, action: Callable[..., object], *arguments: Tool | Path) -> None:
        """A user's mistake is shown, and play goes on."""
        try:
            action(*arguments)
        except UserError as error:
            self.say(str(error))
            self.window.ask(str(error), "OK")

    def run(self, machine: Machine) -> None:
        due = time.monotonic()
        while self.running:
            requests = self.window.take_input()
            self._pass_input(machine)
            for request in requests:
                if self.running:
                    self.attempt(machine.serve, request)
            now = time.monotonic()
            if now - due > _MOST_LATE_S:
                due = now
            # Frames that are owed run unseen, unless they are themselves the slow thing.
            while self.running and due <= now and time.monotonic() - now < 2 * _FRAME_S:
                machine.run_frame()
                due += _FRAME_S
            if now > self._status_ends:
                self.window.look.status = _WELCOME
            self.window.show(*machine.pixels())
            time.sleep(max(due - time.monotonic(), 0))
        self.window.controls.release_all()  # A board plays on without us.
        self._pass_input(machine)

    def _pass_input(self, machine: Machine) -> None:
        controls = self.window.controls
        while (event := controls.poll()) is not None:
            if not event & RELEASED:
                machine.push(event)
            else:
                machine.release(event - RELEASED)
        while led := controls.click():
            machine.click(*led)
