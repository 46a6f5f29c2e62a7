"""Stores an action game's match a little in each frame. All at once takes a Pico a dozen frames."""

from __future__ import annotations

from firmware.memory.heap import collect
from firmware.memory.pieces import Bytes, Numbers, copy_of
from firmware.model.remembering import RememberingSession
from firmware.saves.snapshot import Table, package_of, position_of
from firmware.saves.snapshot.copying import Copier
from firmware.saves.snapshot.fingerprint import MASK, checking
from firmware.saves.snapshot.writer import Writer, noting_constants
from firmware.saves.store import CALM_MS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.model.record import Record

_BEGIN_MS, _HURRY_MS = 22_000, 26_000  # Since the position that was last stored.
_FRAME, _HURRIED_FRAME = 16, 64  # The work in one, as the steps of a snapshot count it.
_BRISK_MS = 50  # A tick that is no longer has time for only one share of the work.
_BETWEEN_COLLECTIONS = 128  # So much work leaves about 8 KB of garbage.


class GradualSession(RememberingSession):
    """If the work fails, or is not done by the latest moment, the match is stored at once."""

    _work: Iterator[int] | None = None
    _since: Numbers | None = None  # The moves that have been made since the position was copied.
    _ticked = False  # In this frame.
    _done = 0  # The work since the last collection.

    def play(self, move: int) -> None:
        super().play(move)
        self._ticked = True
        if self._since is not None:
            self._since.append(move)

    def rewind(self, count: int) -> Iterator[int]:
        self._work = self._since = None
        return super().rewind(count)

    def filed(self) -> Record:
        self._work = self._since = None
        return super().filed()

    def save(self) -> None:
        self._work = self._since = None
        super().save()

    def save_due(self, ms: int, held: int) -> bool:
        if super().save_due(ms, True):
            return True
        ticked, self._ticked = self._ticked, False
        if self._unsaved_ms < _BEGIN_MS or not (ticked or self.match.game.tick_ms > _BRISK_MS):
            return False
        if not self._work or self._done >= _BETWEEN_COLLECTIONS:
            collect()  # In a frame of its own, or it would fall in one that is full.
            self._work, self._done = self._work or self._storing(), 0
            return False
        end = self._done + (_FRAME if self._unsaved_ms < _HURRY_MS else _HURRIED_FRAME)
        try:
            for cost in self._work:
                self._done += cost
                if cost == _FRAME or self._done >= end:
                    return False
        except Exception:  # Storing it at once tells the player what is wrong.
            pass
        self._work = self._since = None
        return self._unsaved_ms >= _BEGIN_MS

    def _storing(self) -> Iterator[int]:
        match, store, constants = self.match, self._store, Table()
        yield from noting_constants(package_of(type(position_of(match.rules))), constants)
        record = match.record.copy(Numbers())
        yield _FRAME
        copier, overlong = Copier(position_of(match.rules), constants), match.overlong
        if overlong:
            record.skipped += len(match.movers) + match.unrecorded
        else:
            record.moves = copy_of(match.record.moves)
        self._since, copied_ms = Numbers(), self._unsaved_ms
        yield _FRAME
        yield from copier.copying()
        position = copier.copy
        del copier
        if overlong:
            writer = Writer(position, constants)
            yield from writer.writing(match.shape)
            record.snapshot = writer.snapshot
            del writer
        checks: dict[str, int] = {}
        yield from checking(position, checks)
        record.check = sum(checks.values()) & MASK
        yield _FRAME
        value = store.packer.packed(record)
        if not self._keep_saved():
            return
        yield _FRAME
        with store.lock:
            store.refresh()
            if self.key in store.foreign or not store.put(self.key, value):
                return
        store.pass_time(CALM_MS)  # None will follow.
        self.fits, self._unsaved_ms = True, self._unsaved_ms - copied_ms
        if overlong:
            ours = match.record
            ours.snapshot, ours.skipped, ours.check = record.snapshot, record.skipped, None
            ours.moves, match.movers = self._since, Bytes(bytes(len(self._since)))
            match.overlong, match.unrecorded = False, 0
