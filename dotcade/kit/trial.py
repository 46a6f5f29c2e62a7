"""Plays a game at random, as a board would. It changes its process, so it is given its own."""

import faulthandler
import itertools
import os
import sys
import time
import traceback
from collections import deque
from collections.abc import Callable
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NamedTuple

from boards.profile import Profile
from dotcade.kit import contract, importer
from dotcade.kit.arguments import wrong_argument
from dotcade.kit.clashes import clashes_in
from dotcade.kit.finding import Finding
from dotcade.kit.folder import INIT, MAIN, Folder
from dotcade.kit.meter import CostedDisplay, Meter, Place
from dotcade.kit.strict import Strict
from dotcade.kit.testing import raising_console
from dotcade.kit.visitor import Setting, Visitor, settings_of
from firmware import modules
from firmware.game import Game
from firmware.record import COMPUTER, NORMAL
from firmware.screens.menu import icon_frames
from firmware.screens.play import PlayScreen
from firmware.shell.shell import FRAME_MS
from firmware.snapshot import position_of
from firmware.view import View
from hal.buttons import EXTRA, B

LONGEST_FRAME_MS = 50
LONGEST_LOADING_MS = 2000
LONGEST_THOUGHT_MS = 20_000
# The heap that a game may fill, on the chips that have little. The second is an estimate.
HEAP_BYTES = {"RP2040": 48_000, "SAMD51": 20_000}
_ACTION_LINE = 3.2  # The cost of a line of the action kit's, fitted to an emulated Pico.
_ENDLESS_S = 4
_BUSY_LINES = 300  # So many lines use up as much of the effort as a frame does.
_TURNS_A_MATCH = 400  # While play is metered.
_UNMETERED_SHARE = 2  # Of the effort, for each mode, level and option.
_UNMETERED_WORK = 50_000
_ENOUGH_MATCHES = 5
_ENDING_MS = 2500  # Long enough for the result to appear.


class Summary(NamedTuple):
    moves: int
    slowest_ms: float
    finished: int = 0  # Games.


class Effort(NamedTuple):
    """Metered play stops after `frames`, or sooner if they are busy ones."""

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
        self._sent: set[tuple[str, int]] = set()
        self._view: View | None = None
        self._moves = self._matches = self._finished = self._thought_ms = 0
        self._made: set[int] = set()  # The different moves.
        self._level = NORMAL
        self._loading = True
        self._frames_left = self._slowest_ms = 0.0
        self._overruns: dict[bool, tuple[float, Finding]] = {}  # The worst in play and in loading.

    def run(self) -> None:
        folder, meter = self._folder, self._meter
        data_files = {(folder.path / file).resolve() for file in folder.data_files()}
        strict = Strict(data_files, lambda fault: self._send(self._here(), fault), meter.charge)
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
        self._name_clashes(self._warn)
        if meter.overflow and not self._profile.board.linux:
            message = "calls go too deep for a board's stack; use a loop and a list of work to do"
            self._send(meter.overflow, message)
        for _, finding in self._overruns.values():
            self._pipe.send(finding)
        self._pipe.send(Summary(self._moves, self._slowest_ms, self._finished))

    def _check_icon(self) -> None:
        icon = getattr(modules.load(self._folder.package), "ICON", None)
        try:
            if icon is not None:
                icon_frames(str(icon))
        except ValueError as error:
            self._send((INIT, 1), f"ICON cannot be shown: {error}")

    def _play(self, game: Game) -> None:
        profile = self._profile
        for message in contract.misdeclared(game, profile):
            self._send(contract.declaration_in(self._folder), message)
            return
        display = CostedDisplay(profile.width, profile.height, profile.darkest, profile.mono)
        display.meter = self._meter
        self._remote = raising_console(self._folder, profile, display, seed=1)
        self._remote.shell.stage.sound.begun = None
        self._remote.after_frame = self._after_frame
        self._visitor = Visitor(self._remote, self._meter.paused)
        self._limit_ms = min(max(game.tick_ms or LONGEST_FRAME_MS, FRAME_MS), LONGEST_FRAME_MS)
        self._meter.firmware_line = _ACTION_LINE if game.size else 1
        # An action game makes up for one late tick, so its frames are judged several at a time.
        self._recent_ms: deque[float] = deque(maxlen=8 if game.size else 1)
        self._meter.next_frame()
        settings = list(settings_of(game))
        for setting in settings:
            self._frames_left = self._most_frames / len(settings)
            while self._frames_left > 0:
                self._play_match(setting)
        if not self._moves:
            message = "no button ever made a move; legal() must return True for some of them"
            self._send(self._place_of(getattr(game.rules, "legal", None)), message)
            return
        # Unmetered, play is many times faster, and so reaches the endings.
        self._meter.stop()
        self._remote.after_frame = self._after_unmetered_frame
        self._remote.shell.work_per_frame = _UNMETERED_WORK
        unfinished = [setting for setting in settings if not self._finish_matches(setting)]
        if unfinished:
            some = f" with {', '.join(map(str, unfinished))}" * (len(unfinished) < len(settings))
            message = f"random play finished no game{some}, so the ending is untried; test it"
            self._warn(contract.declaration_in(self._folder), message)

    def _finish_matches(self, setting: Setting) -> bool:
        """Several, if they are short."""
        before = self._finished
        self._frames_left = frames = _UNMETERED_SHARE * self._most_frames
        while self._frames_left > (frames * 0.75 if self._finished > before else 0):
            self._play_match(setting)
            if self._finished - before >= _ENOUGH_MATCHES:
                break
        if self._finished == before and not self._remote.shell.arcade.game.tick_ms:
            self._solve(setting)
        return self._finished > before

    def _solve(self, setting: Setting) -> None:
        remote, router = self._remote, self._remote.shell.router
        self._start(setting)
        match = remote.shell.arcade.current().match
        moves = self._visitor.solve(match.game, match.record, self._made, 2 * self._most_frames)
        if moves:
            remote.open(match.record.copy(moves[:-1]))
            assert router.play
            router.play._offer(moves[-1])
            self._end_match(router.play)

    def _start(self, setting: Setting) -> None:
        self._loading, self._level = True, setting.level
        side = self._matches % 2 * (setting.mode == COMPUTER)
        self._matches += 1
        self._remote.start(self._folder.name, setting.mode, setting.level, side, setting.options)

    def _play_match(self, setting: Setting) -> None:
        remote, shell = self._remote, self._remote.shell
        self._start(setting)
        play = shell.router.play
        assert play
        match, metered = play.match, self._meter.running
        with self._meter.paused():
            self._variables = contract.variables_of(self._folder.package)
        for count in itertools.count(1):
            self._visitor.take_turn(play.view)
            self._await_computer(play)
            if match.rules.result or self._frames_left <= 0 or shell.router.screen is not play:
                break
            if metered and count == _TURNS_A_MATCH:
                break
            if count % (50 if metered else 500) == 0:
                self._inspect(play.view)
                self._loading = self._loading or bool(match.game.size)  # It is painted afresh.
                remote.press(EXTRA if match.game.size else B)
                self._loading = self._loading or bool(match.game.size)
                remote.press(B)
                if metered and play.actions() and shell.router.screen is play:
                    self._loading = True  # An undo replays the match.
                    shell.router.follow(play.act(self._visitor.choose(play.actions())))
                    self._await_computer(play)
        self._end_match(play)

    def _await_computer(self, play: PlayScreen) -> None:
        """A metered thought is followed to its end, or until it has been named as too long."""
        router = self._remote.shell.router
        while router.task or (
            router.screen is play
            and (play.thought or play.match.computer_to_move())
            and (self._frames_left > 0 or self._thought_ms)
            and self._thought_ms <= LONGEST_THOUGHT_MS
        ):
            self._remote.wait(FRAME_MS)

    def _end_match(self, play: PlayScreen) -> None:
        match = play.match
        self._moves += match.record.skipped + len(match.movers) + match.unrecorded
        self._made.update(match.record.moves)
        self._inspect(play.view)
        if match.rules.result:
            self._remote.wait(_ENDING_MS)
            self._finished += 1

    def _inspect(self, view: View) -> None:
        """With the meter stopped, since a board does none of this."""
        with self._meter.paused():
            self._alive()
            for subject, message in contract.breaches(view):
                self._send(self._place_of(subject), message)
            match = view.match
            rules = self._place_of(type(position_of(view.rules)))
            for message in contract.cautions(view, self._folder.package, self._variables):
                self._warn(rules, message)
            if not match.overlong and not contract.replays_alike(view):
                # A game from before there were snapshots stays fit to flash.
                harmless = match.record.snapshot is not None and not match.game.size
                steps = "start and update" if match.game.size else "start and play"
                (self._warn if harmless else self._send)(
                    rules,
                    "the same moves led to another position, which breaks undo and saves; use "
                    f"self.random(), keep the position in self, and change it only in {steps}",
                )
            needed, room = contract.heap_bytes(view), HEAP_BYTES.get(self._profile.chip)
            if room and needed > room:
                message = f"the game's data take about {needed // 1000} KB of the {room // 1000} KB"
                self._send(rules, f"{message} free; a bytearray takes a quarter of a list's room")
            self._meter.next_frame()

    def _after_unmetered_frame(self) -> None:
        play = self._remote.shell.router.play
        self._view, self._thought_ms = play.view if play else None, 0
        self._frames_left -= max(self._slowest_ms / LONGEST_FRAME_MS, 1)
        self._alive()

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
            if self._level == NORMAL:
                self._send(self._place_of(think), message, slow=True)
            else:
                self._warn(self._place_of(think), f"at the level {self._level}, {message}")
        if meter.busiest:
            self._time_frame(loading)
        meter.next_frame()

    def _time_frame(self, loading: bool) -> None:
        ms = self._meter.spent * 1000 / self._profile.speed
        limit = LONGEST_LOADING_MS if loading else self._limit_ms
        if not loading:
            self._slowest_ms = max(self._slowest_ms, ms)
            self._recent_ms.append(ms)
            ms = sum(self._recent_ms) / (self._recent_ms.maxlen or 1)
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
        if argument := wrong_argument(error):
            self._send((meter.file_of(argument[0]) or MAIN, argument[1]), argument[2])
            return
        if not own and self._name_clashes(self._send):
            return
        if breach := contract.breach_behind(error, self._view):
            self._send(self._place_of(breach[0]), breach[1])
            return
        message = traceback.format_exception_only(error)[-1].strip()
        if isinstance(error, SystemExit):
            message = "exit() stops the whole console; set `result` to end the game"
        self._send(own[-1] if own else meter.last, message)

    def _name_clashes(self, send: Callable[[Place, str], None]) -> bool:
        clashes = clashes_in(self._folder.package)
        for path, line, message in clashes:
            send((self._meter.file_of(path) or MAIN, line), message)
        return bool(clashes)

    def _here(self) -> Place | None:
        """The game's line that is running."""
        for frame, line in traceback.walk_stack(None):
            if file := self._meter.file_of(frame.f_code.co_filename):
                return file, line
        return None

    def _place_of(self, subject: Any) -> Place | None:
        code = contract.code_of(subject)
        if code and (file := self._meter.file_of(code.co_filename)):
            return file, code.co_firstlineno
        return None

    def _warn(self, place: Place | None, message: str) -> None:
        self._send(place, message, slow=True, warning=True)

    def _send(
        self, place: Place | None, message: str, slow: bool = False, warning: bool = False
    ) -> None:
        """Once for each line and kind of message."""
        file, line = place or (MAIN, 1)
        if (file + message[:16], line) not in self._sent:
            self._sent.add((file + message[:16], line))
            self._pipe.send(Finding(file, line, message, slow, warning))

    def _sleep(self, seconds: Any) -> None:
        self._meter.charge(seconds * self._profile.speed)

    def _stuck(self, place: Place) -> None:
        self._send(
            place, f"an endless loop? The console would stand still here for over {_ENDLESS_S} s"
        )
        self._pipe.send(Summary(self._moves, self._slowest_ms))
        os._exit(0)  # An exception could be caught by the loop itself.
