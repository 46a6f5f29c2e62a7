"""A match against another console. Each keeps the whole record, and checks every move itself.

A game that can `hide` a part of its setup is played in questions and answers: the player asks,
and the console that knows gives the move.
"""

from __future__ import annotations

from binascii import crc32
from struct import pack, unpack_from

from firmware.game import SIDES, RefusedError
from firmware.memory.pieces import Numbers, copy_of
from firmware.model.record import FRIEND, LINK, read_options
from firmware.model.rules import RESULTS
from firmware.model.session import Session
from firmware.peer.statements import (
    AWAY,
    CALL,
    DIFFERENT,
    FINGERPRINT_SIZE,
    IDLE,
    ILLEGAL,
    JOINABLE,
    KEPT,
    KEPT_SIZE,
    NO,
    OTHER_RELEASE,
    PLAY,
    UNKNOWN,
    UNTRUE,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from firmware.model.match import Match
    from firmware.model.record import Record
    from firmware.peer.statements import Statement
    from firmware.saves.store import Store

# A PLAY's body: the undos and what the last left; the count of moves; where those that follow
# begin, and the check of all before; the wish; the turn and result; and why a move is refused.
_STATE = "<HHHHIHBB"
_STATE_SIZE = 16
_READY, _WISHES, _DECLINES, _DONE = 1, 2, 4, 8  # Its detail.
_MOVES_AT_ONCE = 12
_NOTHING = IDLE, 0, 0, b""


class LinkedSession(Session):
    """`hear` leaves work for the screen: a move in `chosen`, `their_undo`, or an `undo_due`."""

    linked = True
    hidden: Any  # The rules, if they have secrets.
    wish: int | None = None  # Our question, or the count of moves that we ask to go back to.
    their_undo: int | None = None
    undo_due = False
    declined = False  # Set when our undo is.
    joined = False  # Whether both have been seen ready, in the same position.
    in_step = False
    closed = False  # Both know the end, so the saves can forget the match.
    trouble = 0
    _heard: Statement | None = None
    _said: Statement | None = None
    _declining = _still_declined = _present = False
    _fault = _their_count = 0

    def __init__(self, match: Match, store: Store) -> None:
        super().__init__(match, store)
        record = match.record
        self.number, self._undos, self._cut, self._done, size = unpack_from(KEPT, record.peer)
        self._call = record.peer[KEPT_SIZE : KEPT_SIZE + size]
        self._their_secret = record.peer[KEPT_SIZE + size :]
        self.options = read_options(self._call[FINGERPRINT_SIZE:].decode().partition(" ")[2])
        self.options.update(mode=LINK, side=SIDES[record.side ^ 1])
        self.hidden = match.rules if match.game.hide else None
        # Our saves may lack the last moves, even our own. Until we are level, the other's count.
        self._trusting = match.resumed
        self._ready = False
        self._note_position()
        if self._their_secret:
            self.hidden.disclose(self._their_secret, record.moves)

    def over(self) -> bool:
        return bool(self._done)

    def worth_keeping(self) -> bool:
        return not self.closed

    def needs_opponent(self) -> bool:
        return False

    def aids(self) -> list[str]:
        return ["undo"] * (self.match.game.undo and not self.hidden)

    def filed(self) -> Record:
        """As a match of two players on one console."""
        record = self.match.record.copy(Numbers())
        if self.hidden and not self._done:
            raise RefusedError("the other player's setup is secret until the game is over")
        for move in self.match.record.moves:
            record.moves.append(self.question(move))
        if self.hidden:
            record.setup = self.hidden.whole_setup()
        self.match.fold()
        record.check = self.match.record.check
        record.mode, record.side, record.peer = FRIEND, 0, b""
        return record

    def question(self, move: int) -> int:
        """What the player chose, which is all that a view knows of a move."""
        return int(self.hidden.question(move)) if self.hidden else move

    def our_turn(self) -> bool:
        return self.match.rules.turn == self.match.record.side

    def may_act(self) -> bool:
        return self.joined and self.wish is None and not (self._fault or self._still_declined)

    def ask(self, wish: int) -> None:
        self.wish, self._said = wish, None

    def answer_undo(self, granted: bool) -> None:
        if self.their_undo is not None:
            if granted:
                self._begin_undo(self._undos + 1, self.their_undo)
            self._declining, self.their_undo, self._said = not granted, None, None

    def play(self, move: int) -> None:
        super().play(move)
        self._score_due = False  # Until it is done.
        if self.hidden or self.match.rules.result:
            self.wish = None
        self._note_position()

    def undoing(self) -> Iterator[int]:
        self.undo_due, self.wish = False, None
        yield from self.rewind(min(self._cut, len(self.match.movers)))
        self._note_position()
        self._keep()

    def _begin_undo(self, undos: int, cut: int) -> None:
        self._undos, self._cut, self.undo_due = undos, cut, True

    def _note_position(self) -> None:
        """A replay moves the rules about, so what the other is told of them is noted here."""
        rules = self.match.rules
        self._position = 2 + RESULTS.index(rules.result) if rules.result else rules.turn
        self._said, self._heard = None, _NOTHING  # The same statement now means something else.

    def _keep(self) -> None:
        """Store what the other could not tell us again, even where that takes an erase."""
        head = pack(KEPT, self.number, self._undos, self._cut, self._done, len(self._call))
        self.match.record.peer = head + self._call + self._their_secret
        self.match.changed = True
        self.save()
        self._store.rest()

    def _finish(self) -> None:
        self._done = self._score_due = True
        self._said = None
        self._keep()

    def _check(self, count: int) -> int:
        check = 0
        for piece in copy_of(self.match.record.moves).first(count).pieces:
            check = crc32(piece, check)
        return check

    def hear(self, heard: Statement | None) -> None:
        """Call it in every frame."""
        rules = self.match.rules
        if rules.ready and not self._ready:
            self._ready, self._said = True, None
            self._keep()
        # A result counts once the other is known to have it, so that both count it or neither.
        # Not in the frame of the last move, which the slow writing would keep from both panels.
        if self._position > 1 and self._said and self.in_step and not (self._done or self.hidden):
            self._finish()
        if self.undo_due or (heard is self._heard and self._said):
            return
        self._heard, self._said = heard, None
        kind, number, detail, body = heard or _NOTHING
        ours = number == self.number
        self._present, self.in_step = ours and kind != NO, False
        self.trouble = self._fault = 0
        self.their_undo, self._their_count = None, len(self.match.record.moves)
        if ours and kind == PLAY:
            self._fault = self._follow(detail, body) if len(body) >= _STATE_SIZE else ILLEGAL
            if self._fault:
                self.trouble, self._trusting = self._fault, False
        elif ours and kind == NO:
            self.trouble = min(detail, OTHER_RELEASE)
        elif heard and not ours:
            self.trouble = AWAY
        ended = detail & _DONE if self.in_step else kind == NO and detail == UNKNOWN
        if self._done and ours and ended and not self.closed:
            self.closed = self.match.changed = True

    def _follow(self, detail: int, body: bytes) -> int:
        """Weigh the other's PLAY. Gives the reason to refuse it, or 0."""
        undos, cut, count, start, check, wish, position, fault = unpack_from(_STATE, body)
        match, ours = self.match, len(self.match.record.moves)
        self.trouble = min(fault, OTHER_RELEASE)
        self._declining = self._declining and bool(detail & _WISHES)
        self._still_declined = bool(detail & _DECLINES)
        if undos > self._undos:
            asked = self._trusting or self.wish is not None
            fair = undos == self._undos + 1 and cut >= (match.undo_point() or 0)
            if not (asked and (fair or not ours) and self.aids()) or self._done:
                return DIFFERENT
            self._begin_undo(undos, cut)
        if undos != self._undos or self.undo_due:
            return 0
        if self._still_declined and self.wish is not None:
            self.wish, self.declined = None, True
        self._their_count = count
        if start <= ours and check != self._check(start):
            return DIFFERENT
        at = _STATE_SIZE + 2 * (ours - start)
        if count > ours and _STATE_SIZE <= at < len(body) - 1:
            return self._take(body[at] | body[at + 1] << 8)
        if count != ours:
            return 0
        if position != self._position:
            return DIFFERENT
        self.in_step, self._trusting = True, False
        self.joined = self._ready and bool(detail & _READY)
        if position > 1:
            secret = body[_STATE_SIZE:] if start == count else b""
            return self._disclose(secret) if secret and not self._done else 0
        return self._consider(wish) if detail & _WISHES and self.joined else 0

    def _take(self, move: int) -> int:
        if self.hidden:
            expected = self.our_turn() and self.question(move) == self.wish
        else:
            expected = not self.our_turn()
        if self._position > 1 or not (expected or self._trusting):
            return ILLEGAL
        if not self.match.rules.legal(move):
            return ILLEGAL
        self.chosen = move
        return 0

    def _consider(self, wish: int) -> int:
        match = self.match
        if self.hidden:
            if self.our_turn() or not self.hidden.may_ask(wish):
                return ILLEGAL
            self.chosen = self.hidden.answer(wish)
        elif not self.aids() or wish != match.undo_point(theirs=True):
            return ILLEGAL
        elif not self._declining and (self.wish is None or match.record.side):
            self.wish, self.their_undo = None, wish  # If both ask, the first player is heard.
        return 0

    def _disclose(self, secret: bytes) -> int:
        if not self.hidden.disclose(secret, self.match.record.moves):
            return UNTRUE
        self._their_secret = secret
        self._finish()
        return 0

    def statement(self) -> Statement:
        self._said = self._said or (self._state() if self._present else self._calling())
        return self._said

    def _calling(self) -> Statement:
        record = self.match.record
        # A console that has lost the match can have it back, unless its secret went with it.
        joinable = not (self._done or (self.hidden and record.moves))
        detail = record.side | JOINABLE * joinable
        return _NOTHING if self.closed else (CALL, self.number, detail, self._call)

    def _state(self) -> Statement:
        moves = self.match.record.moves
        count = len(moves)
        start = min(self._their_count, count)
        check, wish = self._check(start), self.wish or 0
        body = pack(
            _STATE, self._undos, self._cut, count, start, check, wish, self._position, self._fault
        )
        for index in range(start, min(count, start + _MOVES_AT_ONCE)):
            body += pack("<H", moves[index])
        if self.hidden and self._position > 1 and start == count:
            body += self.hidden.secret()
        detail = _READY * self._ready | _WISHES * (self.wish is not None)
        return PLAY, self.number, detail | _DECLINES * self._declining | _DONE * self._done, body
