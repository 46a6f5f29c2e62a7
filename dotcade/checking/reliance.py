"""Finds the habits that a game relies on, by playing it again with each of them broken."""

import io
from collections.abc import Callable, Collection, Iterator
from contextlib import nullcontext, redirect_stdout
from typing import Any

from boards.profile import Profile
from dotcade.checking.finding import Finding
from dotcade.checking.habits import Habit, Habits
from dotcade.checking.visitor import Setting, Visitor
from dotcade.kit import importer
from dotcade.kit.folder import Folder
from dotcade.kit.testing import raising_console
from firmware.shell.shell import FRAME_MS
from hal.clock import elapsed
from hal.framebuffer import Framebuffer

_WHOLE_THOUGHT = 2_000_000  # Lines in a frame, so that a longer way to the same move is no change.
# Such a frame, and the start of a match, use up this many.
_FRAMES_A_THOUGHT, _FRAMES_A_START = 100, 50


class Reliance:
    """Each time, the same visitor plays for about `frames`. `alive` is called in each."""

    def __init__(
        self,
        folder: Folder,
        profile: Profile,
        settings: list[Setting],
        frames: int,
        alive: Callable[[], None],
    ) -> None:
        self._folder, self._profile, self._settings = folder, profile, settings
        self._frames, self._alive = frames, alive

    def findings(self, habits: Collection[Habit]) -> Iterator[Finding]:
        if not habits:
            return
        usual = self._course(())
        if self._course(habits) == usual:
            return
        # What differs from one time to the next, as the clock does, shows nothing.
        steady = [key for key, again in self._course(()).items() if again == usual[key]]
        for habit in habits if steady else ():
            course = self._course([habit])
            if reliant := next((key for key in steady if course[key] != usual[key]), None):
                yield habit.finding(reliant)

    def _course(self, broken: Collection[Habit]) -> dict[str, Any]:
        importer.install(self._folder, Habits(self._folder, broken))
        states: list[Any] = []
        with redirect_stdout(io.StringIO()) as printed:
            try:
                states += self._states()
            except (Exception, SystemExit) as error:
                states.append(type(error).__name__)
        return {"play": states, "what the game prints": printed.getvalue()}

    def _states(self) -> Iterator[Any]:
        profile = self._profile
        display = Framebuffer(profile.width, profile.height, profile.darkest, profile.mono)
        remote = raising_console(self._folder, profile, display, seed=1)
        remote.shell.work_per_frame, remote.after_frame = _WHOLE_THOUGHT, self._alive
        router, visitor = remote.shell.router, Visitor(remote, nullcontext)
        for setting in self._settings:
            left = self._frames / len(self._settings)
            while left > 0:
                left -= _FRAMES_A_START
                remote.start(self._folder.name, setting.mode, setting.level, 0, setting.options)
                play = router.play
                while play and play is router.screen and not play.match.rules.result and left > 0:
                    began = remote.clock.now()
                    if play.match.computer_to_move():
                        left -= _FRAMES_A_THOUGHT * bool(play.thought)
                        remote.wait(FRAME_MS)
                    else:
                        left -= visitor.take_turn(play, hurried=True)
                    left -= elapsed(began, remote.clock.now()) / FRAME_MS
                    yield remote.state(), play.match.rules.score(), play.match.last_move()
                    remote.forget_sounds()
