"""Judges how long a game's frames, loading and thinking would take on a board."""

from collections import deque

from boards.profile import Profile
from dotcade.checking.finding import Finding
from dotcade.checking.meter import Meter, Place
from dotcade.checking.reporter import Reporter
from dotcade.kit.folder import MAIN
from firmware.game import Game
from firmware.model.record import NORMAL
from firmware.shell.shell import FRAME_MS, Shell

LONGEST_FRAME_MS = 50
LONGEST_LOADING_MS = 2000
LONGEST_THOUGHT_MS = 20_000
_ACTION_LINE = 3.2  # The cost of a line of the action kit's, fitted to an emulated Pico.
_BLAMED_SHARE = 0.05
_ACTION_FRAMES = 8  # An action game makes up for a late tick, so this many must only keep up.


class Timekeeper:
    def __init__(self, meter: Meter, profile: Profile, reporter: Reporter) -> None:
        self.slowest_ms = 0.0  # Of the frames in play.
        self.thought_ms = 0  # For how long the computer has now been thinking.
        self.loading = True  # Set it to have the next frame judged as loading.
        self._meter, self._profile, self._reporter = meter, profile, reporter
        self._overruns: dict[bool, tuple[float, Finding]] = {}  # The worst in play and in loading.

    def begin(self, game: Game) -> None:
        self._is_action = game.is_action
        self._tick_ms = min(max(game.tick_ms or LONGEST_FRAME_MS, FRAME_MS), LONGEST_FRAME_MS)
        self._recent_ms: deque[float] = deque(maxlen=_ACTION_FRAMES if game.is_action else 1)
        self._meter.firmware_line = _ACTION_LINE if game.is_action else 1
        self._meter.next_frame()

    def end_frame(self, shell: Shell) -> None:
        loading = self.loading or bool(shell.router.task)
        # An action game's pictures are made anew for a fresh panel, as when a notice has gone.
        self.loading = bool(shell.router.task) or (self._is_action and shell.stage.stale)
        self.thought_ms = self.thought_ms + FRAME_MS if shell.router.screen.thought else 0
        if self.thought_ms > LONGEST_THOUGHT_MS:
            self._name_long_thought(shell)
        if any(place for _, place in self._meter.shares()):
            self._time_frame(loading)
        self._meter.next_frame()

    def report_overruns(self) -> None:
        for _, finding in self._overruns.values():
            self._reporter.send((finding.file, finding.line), finding.message, slow=True)

    def _name_long_thought(self, shell: Shell) -> None:
        session = shell.arcade.current()
        level = session.match.record.level
        place = self._reporter.place_of(getattr(type(session.opponent), "think", None))
        message = f"the computer was still thinking after {LONGEST_THOUGHT_MS // 1000} s"
        if level == NORMAL:
            self._reporter.send(place, message, slow=True)
        else:
            self._reporter.warn(place, f"at the level {level}, {message}")

    def _time_frame(self, loading: bool) -> None:
        ms = self._ms(self._meter.spent)
        if not loading:
            self.slowest_ms = max(self.slowest_ms, ms)
            self._recent_ms.append(ms)
        behind = sum(self._recent_ms) > self._tick_ms * (self._recent_ms.maxlen or 1)
        limit = LONGEST_LOADING_MS if loading else self._tick_ms if behind else LONGEST_FRAME_MS
        if round(ms) > max(limit, self._overruns.get(loading, (0,))[0]):
            place, blame = self._blame()
            message = (
                f"{'loading' if loading else 'a frame'} would take about {ms:,.0f} ms on the "
                f"{self._profile.chip}, and should take at most {limit:,}; {blame}"
            )
            self._overruns[loading] = ms, Finding(*place, message)

    def _blame(self) -> tuple[Place, str]:
        """The costliest line in the painting, or else in the rest, whichever takes longer."""
        meter, shares = self._meter, self._meter.shares()
        painting = sum(lines for (paints, _), lines in shares.items() if paints)
        mostly = painting > meter.spent / 2
        place = meter.busiest(mostly)
        words = f"painting takes {self._ms(painting):,.0f}"
        most = shares[mostly, place] if place else 0
        if not place or most < _BLAMED_SHARE * meter.spent:
            return place or (MAIN, 1), f"{words}, and no one line is to blame"
        part = "the painting" if mostly else "the rest"
        return place, f"{words}, and this line is the busiest in {part}, with {self._ms(most):,.0f}"

    def _ms(self, lines: float) -> float:
        return lines * 1000 / self._profile.speed
