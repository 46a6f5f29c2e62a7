"""Runs a script on a console with a line. The other console lives in real time, so waits do too."""

from collections.abc import Callable
from typing import TextIO

from boards.profile import Profile
from dotcade.playing.lines import check_welcome
from dotcade.scripts.parser import Script
from dotcade.scripts.runner import Runner
from firmware.host.remote import Remote
from firmware.host.steps import SETTLE_LIMIT_MS
from firmware.lang import en
from firmware.model.record import LINK
from firmware.shell.shell import FRAME_MS
from hal.buttons import B
from hal.clock import elapsed

ABSENCE_MS = 30_000
_PARTING_MS = 3000
# These may pass. Any other trouble stops the script at once.
_PASSING = ("waiting", "link_away", "link_noise", "link_flood")
_HARMLESS = (None, "link_preparing", "link_asking")


class LinkedRunner(Runner):
    def __init__(self, remote: Remote, profile: Profile, states: TextIO | None = None) -> None:
        super().__init__(remote, profile, states)
        assert remote.shell.console.line
        self._remote = remote
        self._line = remote.shell.console.line
        self._router = remote.shell.router

    def run(self, script: Script) -> None:
        super().run(script)
        self._part()

    def start(self, game: str, options: dict[str, str] | None = None) -> None:
        self._part()
        if not options or options.get("mode") != LINK:
            super().start(game, options)
            return
        before = self._remote.shell.arcade.session
        self._remote.start(game, LINK, options=options)
        self._await(lambda: self._router.screen.name != "calling")
        screen = self._router.screen
        if screen.name == "invited":
            self._remote.press(B)
            self._part()
            raise ValueError("the other console starts another game, or gives other options")
        if self._remote.shell.arcade.session in (None, before):
            self._part()
            raise ValueError((screen.error or en.LINK["link_declined"]).lower())
        self._join()

    def resume(self, game: str) -> None:
        self._remote.resume(game)
        self._join()

    def wait(self, ms: int) -> None:
        for _ in range(ms // FRAME_MS):
            self._frame()
        self._remote.wait(ms % FRAME_MS)

    def settle(self) -> None:
        self._await(lambda: not self._remote.shell.busy())
        if self._router.screen.name == "over":
            self._part()

    def _join(self) -> None:
        """Until both are ready, unless this player has yet to make their setup."""
        session = self._remote.shell.arcade.current()
        if session.linked and session.match.rules.ready:
            self._await(lambda: getattr(session, "joined", False) or session.over())

    def _frame(self, real: bool = True) -> None:
        self._remote.wait(FRAME_MS)
        if real:
            self._line.clock.sleep(FRAME_MS)

    def _await(self, done: Callable[[], bool]) -> None:
        clock, router = self._line.clock, self._router
        untroubled = clock.now()
        for _ in range(SETTLE_LIMIT_MS // FRAME_MS):
            if done() and not router.task:
                return
            self._frame(self._depends_on_other())
            check_welcome(self._line)
            link = router.line_watcher and router.line_watcher.link
            trouble = link.notice if link else None
            if trouble in _HARMLESS:
                untroubled = clock.now()
            elif trouble not in _PASSING or elapsed(untroubled, clock.now()) > ABSENCE_MS:
                self._part()
                absent = trouble == "waiting"
                words = en.LINK[str(trouble)].lower()
                raise ValueError("the other console does not answer" if absent else words)
        raise ValueError(f"still busy after {SETTLE_LIMIT_MS // 1000} s")

    def _depends_on_other(self) -> bool:
        play, screen = self._router.play, self._router.screen
        if screen is play and play.session.linked:
            return not (play.view.animation or play.session.over())
        return screen.name == "calling" and not screen.thought

    def _part(self) -> None:
        """Stay until the other console has heard all that it needs."""
        line_watcher, session = self._router.line_watcher, self._remote.shell.arcade.session
        for frame in range(_PARTING_MS // FRAME_MS):
            wire = line_watcher and line_watcher.link and line_watcher.link.wire
            decided = session and session.linked and session.match.rules.result
            unclosed = session and decided and session.worth_keeping()
            if not wire or wire.trouble or (frame and wire.delivered and not unclosed):
                return
            self._frame()
