"""A game being played: its record, and the position that the record leads to."""

from __future__ import annotations

from firmware.game import RefusedError
from firmware.memory.lifetimes import GAME, WHILE_USED
from firmware.memory.modules import load
from firmware.memory.pieces import Bytes
from firmware.model.record import COMPUTER, OPPOSED
from firmware.model.rules import RESULTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.game import Game
    from firmware.model.record import Record
    from firmware.model.rules import Rules

LONGEST = 1500  # Moves recorded. Past them, a snapshot of the position takes their place.
SHORT = 400  # The same in an action game or after a snapshot, so that the two fit in the saves.
_UNDO_MS = 2000  # Of a real-time game.
_MOVE_LINES = 80  # About what a move costs, for spreading a long replay over frames.
_FINGERPRINT = "firmware.saves.snapshot.fingerprint"


class Match:
    """Starts before the record's first move: `seek` brings it to any other."""

    changed = False  # Whether the record has changed since it was stored.
    resumed = False  # Whether it began before this: it comes from the saves or a file.
    opened = False  # From a slot or a file, where a game can be tried again and again.
    overlong = False  # Whether the record has fallen behind the position; see `fold`.
    unrecorded = 0  # By this many moves.
    hindrance = "too_long"  # Why `fold` could not help it, as a word for the player.
    unattended = False  # The computer plays every side.
    shape: int | None = None  # Of the first position, in an added game: its code may change.
    misshapen = False  # Whether the snapshot was made by code that began with another.

    def __init__(self, game: Game, record: Record) -> None:
        self.game = game
        self.record = record
        self.rules = self._first_position()
        self.movers = Bytes()  # Who made each of the record's moves, up to the position shown.

    def _first_position(self) -> Rules:
        rules = self.game.rules(self.record.setup, **self.record.options)
        if hasattr(getattr(rules, "_world", rules), "_dice"):
            lifetime = WHILE_USED if self.game.tick_ms else GAME  # Or a move would load it again.
            self.shape = load(_FINGERPRINT, lifetime).shape_of(rules)
        if self.record.snapshot is not None:
            restore = load("firmware.saves.snapshot.reader").restore
            self.misshapen = not restore(rules, self.record.snapshot)
        return rules

    def fold(self) -> None:
        """Bring the record up to the position: its check, and if it is overlong, a snapshot.

        That can take a Pico several frames, so it waits until the record is wanted.
        """
        if self.overlong:
            try:
                load("firmware.saves.snapshot.writer").fold(self)
            except (ValueError, MemoryError) as error:
                self.hindrance = "no_memory" if isinstance(error, MemoryError) else "too_long"
                return
        if self.shape is not None:
            load(_FINGERPRINT, WHILE_USED if self.game.tick_ms else GAME).note_check(self)

    def computer_to_move(self) -> bool:
        if self.rules.result or not self.rules.ready:
            return False
        record = self.record
        return self.unattended or (record.mode == COMPUTER and self.rules.turn != record.side)

    def last_move(self) -> int | None:
        return self.record.moves[len(self.movers) - 1] if self.movers else None

    def outcome(self) -> int:
        """0 for a win by the person (or the first of two), 1 for a loss, 2 for a draw."""
        index = RESULTS.index(self.rules.result or "")
        return index ^ self.record.side if index < 2 and self.record.mode in OPPOSED else index

    def play(self, move: int) -> None:
        """If this fails, the record stays as it was."""
        if not (isinstance(move, int) and 0 <= move <= 0xFFFF):
            raise ValueError(f"a move is a whole number from 0 to 65535, not {move!r}")
        count = len(self.movers)
        short = self.game.is_action or self.record.snapshot is not None
        self.overlong = count >= (SHORT if short else LONGEST) and not self.record.peer
        try:
            if not self.overlong:
                self.movers.append(self.rules.turn)
                self.record.moves.append(move)
            self.rules.play(move)
        except Exception:
            self.rules.result = None
            del self.record.moves[count:]
            raise
        self.record.assisted = self.record.assisted or self.opened
        if not self.overlong:
            self.record.check = None
        self.unrecorded += self.overlong
        self.changed = True

    def assist(self) -> None:
        """Note that this game can set no record."""
        self.record.assisted = self.changed = True

    def undo_point(self, theirs: bool = False) -> int | None:
        """The number of moves before a person's last one, or before the other console's."""
        if self.game.tick_ms and self.movers:
            return max(len(self.movers) - max(_UNDO_MS // self.game.tick_ms, 1), 0)
        for index in range(len(self.movers) - 1, -1, -1):
            if self.record.mode not in OPPOSED or self.movers[index] == self.record.side ^ theirs:
                return index
        return None

    def seek(self, count: int) -> Iterator[int]:
        """Show the position after `count` of the record's moves. Yields as an opponent does."""
        moves, movers = self.record.moves, self.movers
        while len(movers) > count and self.rules.take_back(moves[len(movers) - 1]):
            movers.pop()
            yield _MOVE_LINES
        if len(movers) > count:
            self.rules = self._first_position()
            del movers[0:]
        while len(movers) < count:
            move = moves[len(movers)]
            if self.rules.result or not self.rules.legal(move):
                raise RefusedError(f"move {len(movers) + 1} is illegal")
            movers.append(self.rules.turn)
            self.rules.play(move)
            yield _MOVE_LINES

    def cut(self) -> None:
        """Forget the moves after the position shown."""
        del self.record.moves[len(self.movers) :]
        self.record.check = None
        self.assist()
