"""The moves that mattered in a finished game of rows, which can be seen while more are looked for.

Each goes round its steps: the move that was played, the better one, and then its forced line.
"""

from __future__ import annotations

from firmware.games.rows_review import Review
from firmware.games.rows_view import SHINING
from firmware.memory.modules import load
from firmware.screens.hint import Hint
from firmware.screens.replay import Replay
from firmware.shell.routes import BACK, STAY, WHOLE_FRAME, Route
from firmware.ui.colours import BLACK, DIM, ORANGE, WHITE, YELLOW
from hal.buttons import DOWN, LEFT, RIGHT, UP, A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from firmware.games.rows_review import Finding
    from firmware.games.rows_view import RowsView
    from firmware.screens.play import PlayScreen
    from firmware.shell.arcade import Arcade
    from firmware.shell.stage import Stage

_PLAYED, _BETTER, _LINE = range(3)
_LOOK_MS, _STONE_MS = 1500, 600
_MOST_FINDINGS = 24  # A small heap has room for no more, nor a player the patience.


class Findings(Replay):
    name = "review"
    _view: RowsView
    _finding: Finding | None = None  # The one that is shown.
    _step = _left_ms = 0
    _by_hand = False  # Whether the steps wait for the arrows.
    _searching = True
    _keys_told = False  # They are, once a finding has been seen to its end.

    def __init__(self, stage: Stage, arcade: Arcade, play: PlayScreen) -> None:
        super().__init__(stage, arcade, play)
        self._review = Review(play.match.record)
        self._mark = Hint(stage, self._view)
        self._stones: list[tuple[int, int]] = []  # The cells of the step, with their looks.
        self._view.caption = self.canvas.say("thinking")
        stage.tell("review_keys")

    def busy(self) -> bool:
        return self._searching

    def selection(self) -> str | None:
        finding = self._finding
        return f"{finding.at + 1} {finding.kind}" if finding else None

    def leave(self) -> None:
        self.thought = None  # A question needs the room, and the search can be taken up again.

    def paint(self) -> None:
        self._view.paint()
        if self._finding:
            self._lay(self._finding)

    def update(self, ms: int) -> Route | None:
        view, findings = self._view, self._review.findings
        if self._searching:
            more = self._review.left and len(findings) < _MOST_FINDINGS
            self._searching = bool(more or (findings and findings[-1].line is None))
            self.thought = (self.thought or self._search()) if self._searching else None
        if self._finding:
            if not (self._by_hand or self.stage.notice):
                self._left_ms -= ms
                if self._left_ms <= 0:
                    self._go_on(self._finding)
        elif findings:
            self.stage.sound.play("hint")
            self.stage.tell(None)  # That it is looking would hide what it has found.
            return self._turn_to(0)
        elif not self._searching:
            self.stage.tell("review_none")
            return Route(BACK)
        view.update(ms)
        for cell, look in self._stones:  # Renju's marks take those cells for empty ones.
            if view.cells[cell] != look:
                view.set(cell, look)
        view.draw(ms)
        self._mark.draw()
        if self.canvas.changed:
            self._bar(0, self._total, DIM)
            self._bar(self._review.left, self._total, ORANGE if self._searching else DIM)
            for finding in findings:
                self._bar(finding.at, finding.at + 1, YELLOW)
            if self._finding:
                self._bar(self._finding.at, self._finding.at + 1, WHITE if view.lit else BLACK)
        return None

    def press(self, button: int) -> Route | None:
        findings, finding = self._review.findings, self._finding
        if button == B or (button == A and finding):
            self.leave()
            return super().press(button)
        self.stage.tell(None)
        if finding and button in (UP, DOWN):
            self.stage.sound.play("tick")
            self._by_hand = True
            self._go_to(finding, self._step + (1 if button == DOWN else -1))
        elif finding and button in (LEFT, RIGHT) and len(findings) > 1:
            self.stage.sound.play("tick")
            return self._turn_to(findings.index(finding) + (1 if button == LEFT else -1))
        else:
            self.stage.sound.play("refuse")
            self.stage.tell("thinking" if self._searching else "review_only")
        return None

    def _search(self) -> Iterator[int]:
        arcade, record = self._arcade, self._match.record
        game, adviser = arcade.game, arcade.current().opponent
        arcade.memory.after_menus()
        self.stage.sound.stop()  # An import would hold the note.
        yield WHOLE_FRAME
        roomy = arcade.memory.has_room_to_demonstrate(True) and not record.peer
        if game.opponent and roomy and not adviser:  # As in a game that was opened after its end.
            adviser = game.opponent(arcade.rng)
        position: Any = game.rules(record.setup, **record.options)
        kind = load(arcade.package_of(arcade.name) + ".analyst").Analyst
        self.thought = self._review.run(position, kind(position, adviser, False))
        yield WHOLE_FRAME

    def _turn_to(self, index: int) -> Route:
        findings = self._review.findings
        finding = self._finding = findings[index % len(findings)]
        self._by_hand, self._step = False, _PLAYED
        self._stones = []
        self._say(finding)
        return Route(STAY, work=self._match.seek(finding.at))

    def _go_on(self, finding: Finding) -> None:
        if self._keys_told or self._step <= len(finding.line or ()):
            self._go_to(finding, self._step + 1)
        else:
            self._keys_told = True
            self.stage.tell("replay_keys")

    def _go_to(self, finding: Finding, step: int) -> None:
        told, self._step = min(self._step, _LINE), step % (_LINE + len(finding.line or ()))
        for cell, _ in self._stones:
            self._view.set(cell, self._view.look(cell))
        self._left_ms = _STONE_MS
        if min(self._step, _LINE) != told:
            self._say(finding)
        self._lay(finding)
        if self._step == len(finding.line or ()) + 1:
            self._left_ms += _LOOK_MS
        if self._step > _LINE and not self._by_hand:
            self.stage.sound.play("answer" if self._step & 1 else "place")

    def _say(self, finding: Finding) -> None:
        view, say = self._view, self.canvas.say
        if self._step == _PLAYED:
            text = say(finding.kind, finding.at + 1)
        elif self._step == _BETTER:
            text = say("review_better")
        else:
            winner = self._match.rules.turn ^ len(finding.line or ()) & 1 ^ 1
            text = say("review_line", view.player_name(winner))
        view.caption = text
        view.describe()
        self._left_ms = _LOOK_MS
        if view.label.holds("X"):
            self._left_ms = max(view.label.reading_ms(), _LOOK_MS)
        else:
            self.stage.tell(text)

    def _lay(self, finding: Finding) -> None:
        """The stones are only shown: the match stays where A would play on."""
        view, rules = self._view, self._view.rules
        cells = [self._match.record.moves[finding.at]] * (self._step == _PLAYED)
        if self._step >= _LINE:
            cells = list(finding.line or ())[: self._step - _BETTER]
        for cell in cells:
            rules.play(cell)
        self._stones = [(cell, rules.cells[cell]) for cell in cells if cell not in rules.line]
        self._stones += [(cell, rules.cells[cell] + SHINING) for cell in rules.line]
        for cell in cells[::-1]:
            rules.take_back(cell)
        for grid in view.grids:
            grid.centred = False  # As the result left it, a window would jump at every stone.
        self._mark.end()
        self._mark.show(-1 if cells else finding.better)
        view.point(cells[-1] if cells else finding.better)


SCREEN = Findings
