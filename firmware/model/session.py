"""One match's life: whose move it is, undo, hints, saving and the score. It knows no screen."""

from __future__ import annotations

from firmware.game import RefusedError, chosen_in
from firmware.memory.modules import load
from firmware.model.record import HANDMADE, HARD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.model.match import Match
    from firmware.model.record import Record
    from firmware.model.rng import Rng
    from firmware.model.rules import Opponent
    from firmware.saves.scores import Scores
    from firmware.saves.store import Store

# Storing a real-time match holds it up, so that is done seldom, and if it can be, between presses.
_SOONEST_MS, _LATEST_MS = 24_000, 28_000


class Session:
    """Whatever takes longer than a frame is a generator, which yields as an opponent does."""

    linked = False
    level = ""  # In place of the record's, on a console that is too slow for that.
    puzzle = 0  # Its number, if it is one.
    opponent: Opponent | None = None
    chosen: int | None = None  # The computer's move, until it is made.
    fits = True  # Whether the match, and then its score, could be stored.
    _scores: Scores | None = None
    _score_due = False
    _unsaved_ms = 0

    def __init__(self, match: Match, store: Store) -> None:
        self.match = match
        self.options = chosen_in(match.record)  # Those of another match like it.
        self.key = "game:" + match.record.game
        self._store = store
        self._setup = match.record.setup

    def over(self) -> bool:
        return bool(self.match.rules.result)

    def worth_keeping(self) -> bool:
        return not self.match.rules.result

    def filed(self) -> Record:
        """The match as it goes into a slot or a file."""
        self.match.fold()
        if self.match.overlong:
            long = self.match.hindrance == "too_long"
            raise RefusedError("this match is too long to save" if long else "out of memory")
        return self.match.record

    def needs_opponent(self) -> bool:
        """For its moves or for hints: made in mid-game, its tables might find no room."""
        match = self.match
        return bool(match.game.opponent and not self.opponent and not match.rules.result)

    def make_opponent(self, rng: Rng) -> None:
        assert self.match.game.opponent
        self.opponent = self.match.game.opponent(rng)

    def prepare_opponent(self) -> None:
        opponent = self.opponent
        if opponent and hasattr(opponent, "prepare"):  # A maker's need not be an Opponent.
            opponent.prepare(self.match.rules.visible())

    def play(self, move: int) -> None:
        """Make a legal move, whoever's it is."""
        self.chosen = self._scores = None
        self.match.play(move)
        self._score_due = bool(self.match.rules.result)

    def think(self) -> Iterator[int]:
        """Find the computer's move, and leave it in `chosen`."""
        assert self.opponent
        match = self.match
        yield from self.opponent.think(match.rules.visible(), self.level or match.record.level)
        if not match.rules.legal(self.opponent.move):
            raise ValueError(f"the opponent chose the illegal move {self.opponent.move}")
        self.chosen = self.opponent.move

    def hint(self) -> Iterator[int]:
        """Find a move for the person, and leave it in `opponent.move`."""
        assert self.opponent
        yield from self.opponent.think(self.match.rules.visible(), HARD)
        self.match.assist()

    def aids(self) -> list[str]:
        """What the console itself offers a player in this match."""
        match = self.match
        undo = match.game.undo and not match.overlong
        return ["undo"] * undo + ["hint"] * (match.game.opponent is not None)

    def rewind(self, count: int) -> Iterator[int]:
        """Go back to after this many moves, and forget the rest."""
        self.chosen, self._score_due = None, False
        yield from self.match.seek(count)
        self.match.cut()

    def scores(self) -> Scores:
        """With this match in them, if it has been counted."""
        return self._scores or load("firmware.saves.scores").Scores(
            self._store, self.match, self.key
        )

    def save_due(self, ms: int, held: int) -> bool:
        """Ask in every frame, with the buttons that are held."""
        self._unsaved_ms = self._unsaved_ms + ms if self.match.changed else 0
        if self._score_due or not self.match.game.tick_ms:
            return self.match.changed
        return self._unsaved_ms >= (_LATEST_MS if held else _SOONEST_MS)

    def save(self) -> None:
        """Store the match if it has changed, and count it if it has just been decided.

        After a MemoryError, calling again finishes the work.
        """
        match, store = self.match, self._store
        if not match.changed:
            return
        if match.record.setup != self._setup:
            match.record.notes |= HANDMADE
        with store.lock:
            store.refresh()
            taken = self.key in store.foreign
            if self._score_due:
                self._scores = self.scores()
                self._scores.count()
            if self.worth_keeping():
                match.fold()
                barred = taken or match.overlong
                if barred and self.fits:
                    store.notice = "other_window" if taken else match.hindrance
                self.fits = not barred and store.keep(self.key, match.record)
            else:
                if not taken:
                    store.drop(self.key)
                self.fits = True
            if self._score_due:
                self.fits = self.scores().finish(self.fits)
                self._score_due = not self.fits
        match.changed, self._unsaved_ms = False, 0
