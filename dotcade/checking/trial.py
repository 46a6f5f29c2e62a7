"""Plays a game at random, as a board would. It changes its process, so it is given its own."""

import itertools
import os
import time
from collections.abc import Callable
from typing import Any, NamedTuple

from boards.profile import Profile
from dotcade.checking.habits import Habit, Habits, private_names
from dotcade.checking.inspector import Inspector
from dotcade.checking.meter import CostedDisplay, Meter, Place
from dotcade.checking.reliance import Reliance
from dotcade.checking.reporter import Reporter
from dotcade.checking.strict import Strict
from dotcade.checking.timekeeper import (
    LONGEST_FRAME_MS,
    LONGEST_THOUGHT_MS,
    Timekeeper,
)
from dotcade.checking.visitor import Setting, Visitor, settings_of
from dotcade.checking.weighing import Data
from dotcade.kit import contract, importer
from dotcade.kit.folder import Folder
from dotcade.kit.testing import raising_console
from firmware.game import Game
from firmware.model.match import Match
from firmware.model.record import COMPUTER
from firmware.screens.play import PlayScreen
from firmware.shell.shell import FRAME_MS
from firmware.views.view import View
from hal.buttons import EXTRA, B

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
    heaviest: Data = Data()
    tried_endings: bool = False  # In every mode, at every level and with each option.


class Effort(NamedTuple):
    """Metered play stops after `frames`, or sooner if they are busy ones."""

    frames: int = 8000
    stall_s: int = 20


class Trial:
    """Gives `send` each Finding, and last a Summary. It calls `alive` until it stalls."""

    def __init__(
        self,
        folder: Folder,
        profile: Profile,
        frames: int,
        send: Callable[[object], None],
        alive: Callable[[], None],
    ) -> None:
        self._folder, self._profile, self._send, self._alive = folder, profile, send, alive
        self._most_frames = frames
        self._meter = Meter(folder.path, _ENDLESS_S * profile.speed, self._stuck)
        self._reporter = Reporter(folder, self._meter, send)
        self._inspector = Inspector(folder, profile, self._reporter)
        self._timekeeper = Timekeeper(self._meter, profile, self._reporter)
        self._view: View | None = None
        self._moves = self._matches = self._finished = 0
        self._made: set[int] = set()  # The different moves.
        self._frames_left = 0.0
        self._tried_endings = False

    def run(self) -> None:
        folder, meter, reporter = self._folder, self._meter, self._reporter
        data_files = {(folder.path / file).resolve() for file in folder.data_files()}
        strict = Strict(data_files, reporter.send_from_running_line, meter.charge)
        habits = Habits(folder)
        importer.install(folder, *(() if self._profile.board.linux else (habits, strict)))
        time.sleep = self._sleep
        played = None
        meter.start()
        try:
            if game := self._inspector.playable_game():
                self._play(game)
                played = game
        except (Exception, SystemExit) as error:
            meter.stop()
            reporter.explain(error, self._view)
        meter.stop()
        reporter.name_clashes(reporter.warn)
        if meter.overflow and not self._profile.board.linux:
            message = "calls go too deep for a board's stack; use a loop and a list of work to do"
            reporter.send(meter.overflow, message)
        self._timekeeper.report_overruns()
        if played and not self._profile.board.linux:
            self._name_reliance(played, [*habits.met, *private_names(folder.modules())])
        slowest_ms, heaviest = self._timekeeper.slowest_ms, self._inspector.heaviest
        self._send(Summary(self._moves, slowest_ms, self._finished, heaviest, self._tried_endings))

    def _name_reliance(self, game: Game, habits: list[Habit]) -> None:
        settings, frames = list(settings_of(game)), self._most_frames // 2
        reliance = Reliance(self._folder, self._profile, settings, frames, self._alive)
        for finding in reliance.findings(habits):
            self._send(finding)

    def _play(self, game: Game) -> None:
        profile, reporter = self._profile, self._reporter
        display = CostedDisplay(profile.width, profile.height, profile.darkest, profile.mono)
        display.meter = self._meter
        self._remote = raising_console(self._folder, profile, display, seed=1)
        self._remote.shell.stage.sound.begun = None
        self._remote.after_frame = self._after_frame
        self._visitor = Visitor(self._remote, self._meter.paused)
        self._timekeeper.begin(game)
        settings = list(settings_of(game))
        for setting in settings:
            self._frames_left = self._most_frames / len(settings)
            while self._frames_left > 0:
                self._play_match(setting)
        if not self._moves:
            message = "no button ever made a move; legal() must return True for some of them"
            reporter.send(reporter.place_of(getattr(game.rules, "legal", None)), message)
            return
        # Unmetered, play is many times faster, and so reaches the endings.
        self._meter.stop()
        self._remote.after_frame = self._after_unmetered_frame
        self._remote.shell.work_per_frame = _UNMETERED_WORK
        unfinished = [setting for setting in settings if not self._finish_matches(setting)]
        self._tried_endings = not unfinished or self._folder.name == profile.lineup.idle
        if not self._tried_endings:  # The idle game need never end.
            some = f" with {', '.join(map(str, unfinished))}" * (len(unfinished) < len(settings))
            message = f"random play finished no game{some}, so the ending is untried; test it"
            reporter.warn(contract.declaration_in(self._folder), message)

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
            nearly = Match(match.game, match.record.copy(moves[:-1]))
            list(nearly.seek(len(moves) - 1))
            nearly.fold()
            remote.open(nearly.record)
            assert router.play
            router.play._offer(moves[-1])
            self._end_match(router.play)

    def _start(self, setting: Setting) -> None:
        self._timekeeper.loading = True
        side = self._matches % 2 * (setting.mode == COMPUTER)
        self._matches += 1
        self._remote.start(self._folder.name, setting.mode, setting.level, side, setting.options)

    def _play_match(self, setting: Setting) -> None:
        shell = self._remote.shell
        self._start(setting)
        play = shell.router.play
        assert play
        match, metered = play.match, self._meter.running
        with self._meter.paused():
            self._inspector.begin_match()
        for count in itertools.count(1):
            searching = self._visitor.take_turn(play, hurried=not metered)
            self._frames_left -= searching
            self._await_computer(play)
            if match.rules.result or self._frames_left <= 0 or shell.router.screen is not play:
                break
            if metered and count == _TURNS_A_MATCH:
                break
            if count % (50 if metered else 500) == 0:
                self._inspect(play.view)
                self._pause(play, metered)
        self._end_match(play)

    def _pause(self, play: PlayScreen, with_action: bool) -> None:
        """Open the pause menu and come back, perhaps to undo or to take a hint."""
        router, is_action_game = self._remote.shell.router, play.match.game.is_action
        with self._meter.paused():
            play.view.back_out()  # Or else the first B would do that, and the second pause.
        for button in (EXTRA if is_action_game else B, B):
            self._timekeeper.loading |= is_action_game  # It is painted afresh.
            self._remote.press(button)
        if with_action and play.actions() and router.screen is play:
            self._timekeeper.loading = True  # An undo replays the match.
            router.follow(play.act(self._visitor.choose(play.actions())))
            self._await_computer(play)

    def _await_computer(self, play: PlayScreen) -> None:
        """A metered thought is followed to its end, or until it has been named as too long."""
        router = self._remote.shell.router
        while router.task or (
            router.screen is play
            and (play.thought or play.match.computer_to_move())
            and (self._frames_left > 0 or self._timekeeper.thought_ms)
            and self._timekeeper.thought_ms <= LONGEST_THOUGHT_MS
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
            self._inspector.inspect(view)
            self._meter.next_frame()

    def _after_unmetered_frame(self) -> None:
        self._timekeeper.thought_ms = 0
        self._count_frame(self._timekeeper.slowest_ms / LONGEST_FRAME_MS)
        self._alive()

    def _after_frame(self) -> None:
        self._count_frame(self._meter.spent / _BUSY_LINES)
        if self._meter.spent > 10 * _BUSY_LINES:
            self._alive()
        self._timekeeper.end_frame(self._remote.shell)

    def _count_frame(self, effort: float) -> None:
        play = self._remote.shell.router.play
        self._view = play.view if play else None
        self._frames_left -= max(effort, 1)

    def _sleep(self, seconds: Any) -> None:
        self._meter.charge(seconds * self._profile.speed)

    def _stuck(self, place: Place) -> None:
        self._reporter.send(
            place, f"an endless loop? The console would stand still here for over {_ENDLESS_S} s"
        )
        self._send(Summary(self._moves, self._timekeeper.slowest_ms))
        os._exit(0)  # An exception could be caught by the loop itself.
