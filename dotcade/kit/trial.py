"""Plays a game at random, as a board would. It changes its process, so it is given its own."""

import faulthandler
import os
import random
import sys
import time
import traceback
from collections.abc import Callable, Sequence
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NamedTuple

from boards.profile import Profile
from dotcade.kit import contract, importer
from dotcade.kit.finding import Finding
from dotcade.kit.folder import INIT, MAIN, Folder
from dotcade.kit.meter import Meter, Place
from dotcade.kit.strict import Strict
from dotcade.kit.testing import raising_console
from firmware import modules
from firmware.game import Game
from firmware.screens.menu import icon_frames
from firmware.shell.shell import FRAME_MS
from firmware.view import View
from hal.buttons import DOWN, LEFT, RIGHT, UP, A, B
from hal.framebuffer import Framebuffer

LONGEST_FRAME_MS = 50
LONGEST_LOADING_MS = 2000
LONGEST_THOUGHT_MS = 20_000
# The heap that a game may fill, on the chips that have little. The second is an estimate.
HEAP_BYTES = {"RP2040": 48_000, "SAMD51": 20_000}
_ENDLESS_S = 4
_BUSY_LINES = 300  # So many lines use up as much of the effort as a frame does.
_PRESSES_A_MATCH = 400
_ENDING_MS = 2500  # Long enough for the result to appear.
_BUTTONS = (UP, DOWN, LEFT, RIGHT, A, A)


class Summary(NamedTuple):
    moves: int
    slowest_ms: float


class Effort(NamedTuple):
    """Play stops after `frames`, or sooner if they are busy ones."""

    frames: int = 8000
    stall_s: int = 20


def run(
    folder: Folder, profile: Profile, effort: Effort, pipe: Connection, stall_file: Path
) -> None:
    """Sends each Finding, and last a Summary. A stall that runs no lines goes to `stall_file`."""
    with stall_file.open("w") as stalls, open(os.devnull, "w") as sys.stdout:
        alive = partial(faulthandler.dump_traceback_later, effort.stall_s, file=stalls, exit=True)
        alive()
        _Trial(folder, profile, effort.frames, pipe, alive).run()
        faulthandler.cancel_dump_traceback_later()


class _CostedDisplay(Framebuffer):
    """Charges what the HUB75 driver takes on a Pico, at 5 microseconds a line."""

    meter: Meter

    def fill_rect(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        self.meter.spent += 9 + width * height / 6
        super().fill_rect(x, y, width, height, colour)

    def stamp(self, x: int, y: int, columns: Sequence[int], colour: int) -> None:
        spent = self.meter.spent + 12 * len(columns)
        super().stamp(x, y, columns, colour)
        self.meter.spent = spent

    def show(self) -> None:
        self.meter.spent += 840


class _Trial:
    def __init__(
        self,
        folder: Folder,
        profile: Profile,
        frames: int,
        pipe: Connection,
        alive: Callable[[], None],
    ) -> None:
        self._folder, self._profile, self._pipe, self._alive = folder, profile, pipe, alive
        self._most_frames = frames
        self._meter = Meter(folder.path, _ENDLESS_S * profile.speed, self._stuck)
        self._chance = random.Random(1)
        self._sent: set[tuple[str, int]] = set()
        self._view: View | None = None
        self._moves = self._thought_ms = 0
        self._loading = True
        self._frames_left = self._slowest_ms = 0.0
        self._overruns: dict[bool, tuple[float, Finding]] = {}  # The worst in play and in loading.

    def run(self) -> None:
        folder, meter = self._folder, self._meter
        data_files = {(folder.path / file).resolve() for file in folder.data_files()}
        strict = Strict(data_files, lambda fault: self._send(meter.last, fault), meter.charge)
        importer.install(folder, None if self._profile.board.linux else strict)
        time.sleep = self._sleep
        meter.start()
        try:
            self._check_icon()
            game = getattr(modules.load(f"{folder.package}.game"), "GAME", None)
            if isinstance(game, Game):
                self._play(game)
            else:
                self._send(None, contract.NO_GAME)
        except (Exception, SystemExit) as error:
            self._explain(error)
        meter.stop()
        if meter.overflow and not self._profile.board.linux:
            message = "calls go too deep for a board's stack; use a loop and a list of work to do"
            self._send(meter.overflow, message)
        for _, finding in self._overruns.values():
            self._pipe.send(finding)
        self._pipe.send(Summary(self._moves, self._slowest_ms))

    def _check_icon(self) -> None:
        icon = getattr(modules.load(self._folder.package), "ICON", None)
        try:
            if icon is not None:
                icon_frames(str(icon))
        except ValueError as error:
            self._send((INIT, 1), f"ICON cannot be shown: {error}")

    def _play(self, game: Game) -> None:
        profile = self._profile
        display = _CostedDisplay(profile.width, profile.height, profile.darkest, profile.mono)
        display.meter = self._meter
        self._remote = raising_console(self._folder, profile, display, seed=1)
        self._remote.after_frame = self._after_frame
        self._limit_ms = min(max(game.tick_ms or LONGEST_FRAME_MS, FRAME_MS), LONGEST_FRAME_MS)
        self._meter.next_frame()
        for mode in game.modes:
            self._frames_left = self._most_frames / len(game.modes)
            while self._frames_left > 0:
                self._play_match(mode)
        if not self._moves:
            message = "no button ever made a move; legal() must return True for some of them"
            self._send(self._place_of(getattr(game.rules, "legal", None)), message)

    def _play_match(self, mode: str) -> None:
        remote, shell = self._remote, self._remote.shell
        self._loading = True
        remote.start(self._folder.name, mode)
        play = shell.router.play
        assert play
        for count in range(1, _PRESSES_A_MATCH):
            remote.press(self._chance.choice(_BUTTONS))
            remote.wait(self._chance.randrange(4) * play.match.game.tick_ms)
            while play.thought and self._thought_ms <= LONGEST_THOUGHT_MS:
                remote.wait(FRAME_MS)
            if play.match.rules.result or self._frames_left <= 0:
                break
            if count % 50 == 0:
                self._inspect(play.view)
                remote.press(B)
                remote.press(B)
                if play.actions() and shell.router.screen is play:
                    self._loading = True  # An undo replays the match.
                    shell.router.follow(play.act(self._chance.choice(play.actions())))
        self._moves += len(play.match.movers)
        self._inspect(play.view)
        if play.match.rules.result:
            remote.wait(_ENDING_MS)

    def _inspect(self, view: View) -> None:
        """With the meter stopped, since a board does none of this."""
        self._meter.stop()
        self._alive()
        for subject, message in contract.breaches(view):
            self._send(self._place_of(subject), message)
        rules = self._place_of(type(view.rules))
        if not view.match.overlong and not contract.replays_alike(view):
            message = (
                "the same moves led to another position, which breaks undo and saves; use "
                "self.random(), keep the position in self, and change it only in start and play"
            )
            self._send(rules, message)
        needed, room = contract.heap_bytes(view), HEAP_BYTES.get(self._profile.chip)
        if room and needed > room:
            message = (
                f"the game's data take about {needed // 1000} KB of the {room // 1000} KB free"
            )
            self._send(rules, f"{message}; a bytearray takes a quarter of a list's room")
        self._meter.next_frame()
        self._meter.start()

    def _after_frame(self) -> None:
        meter, shell = self._meter, self._remote.shell
        play = shell.router.play
        self._view = play.view if play else None
        loading, self._loading = self._loading or bool(shell.router.task), bool(shell.router.task)
        self._frames_left -= max(meter.spent / _BUSY_LINES, 1)
        if meter.spent > 10 * _BUSY_LINES:
            self._alive()
        self._thought_ms = self._thought_ms + FRAME_MS if shell.router.screen.thought else 0
        if self._thought_ms > LONGEST_THOUGHT_MS:
            message = f"the computer was still thinking after {LONGEST_THOUGHT_MS // 1000} s"
            think = getattr(type(shell.arcade.current().opponent), "think", None)
            self._send(self._place_of(think), message, slow=True)
        if meter.busiest:
            self._time_frame(loading)
        meter.next_frame()

    def _time_frame(self, loading: bool) -> None:
        ms = self._meter.spent * 1000 / self._profile.speed
        limit = LONGEST_LOADING_MS if loading else self._limit_ms
        if not loading:
            self._slowest_ms = max(self._slowest_ms, ms)
        if ms > self._overruns.get(loading, (limit,))[0]:
            message = (
                f"{'loading' if loading else 'a frame'} would take about {ms:,.0f} ms on the "
                f"{self._profile.chip}, and should take at most {limit:,}; this line is its busiest"
            )
            place = self._meter.busiest.most_common(1)[0][0]
            self._overruns[loading] = ms, Finding(*place, message, slow=True)

    def _explain(self, error: BaseException) -> None:
        meter = self._meter
        meter.stop()
        frames = traceback.extract_tb(error.__traceback__)
        places = [(meter.file_of(frame.filename), frame.lineno or 1) for frame in frames]
        files = self._folder.modules()
        own = [(file, line) for file, line in places if file and file in files]
        if breach := contract.breach_behind(error, self._view):
            self._send(self._place_of(breach[0]), breach[1])
            return
        message = traceback.format_exception_only(error)[-1].strip()
        if isinstance(error, SystemExit):
            message = "exit() stops the whole console; set `result` to end the game"
        self._send(own[-1] if own else meter.last, message)

    def _place_of(self, subject: Any) -> Place | None:
        code = contract.code_of(subject)
        if code and (file := self._meter.file_of(code.co_filename)):
            return file, code.co_firstlineno
        return None

    def _send(self, place: Place | None, message: str, slow: bool = False) -> None:
        """Once for each line and kind of message."""
        file, line = place or (MAIN, 1)
        if (file + message[:16], line) not in self._sent:
            self._sent.add((file + message[:16], line))
            self._pipe.send(Finding(file, line, message, slow))

    def _sleep(self, seconds: Any) -> None:
        self._meter.charge(seconds * self._profile.speed)

    def _stuck(self, place: Place) -> None:
        self._send(
            place, f"an endless loop? The console would stand still here for over {_ENDLESS_S} s"
        )
        self._pipe.send(Summary(self._moves, self._slowest_ms))
        os._exit(0)  # An exception could be caught by the loop itself.
