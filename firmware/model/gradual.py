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
_FRAME, _HURRIED_FRAME = 4, 16  # The steps in one, each of 1 or 2 ms on a Pico.
_BRISK_MS = 50  # A tick that is no longer has time for only one share of the work.
_STEPS_A_COLLECTION = 40  # They leave about 8 KB of garbage.


class GradualSession(RememberingSession):
    """If the work fails, or is not done by the latest moment, the match is stored at once."""

    _work: Iterator[bool | None] | None = (
        None  # It yields after each step, and True to end a frame.
    )
    _ticked = False  # In this frame.
    _steps = 0  # Since the last collection.
    _since: Numbers | None = None  # The moves that have been made since the position was copied.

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
        if not self._work or self._steps >= _STEPS_A_COLLECTION:
            collect()  # In a frame of its own, or it would fall in one that is full.
            self._work, self._steps = self._work or self._storing(), 0
            return False
        end = self._steps + (_FRAME if self._unsaved_ms < _HURRY_MS else _HURRIED_FRAME)
        try:
            for whole_frame in self._work:
                self._steps += _FRAME if whole_frame else 1
                if whole_frame or self._steps >= end:
                    return False
        except Exception:  # Storing it at once tells the player what is wrong.
            pass
        self._work = self._since = None
        return self._unsaved_ms >= _BEGIN_MS

    def _storing(self) -> Iterator[bool | None]:
        match, store, constants = self.match, self._store, Table()
        yield from noting_constants(package_of(type(position_of(match.rules))), constants)
        record = match.record.copy(Numbers())
        yield True
        copier, overlong = Copier(position_of(match.rules), constants), match.overlong
        if overlong:
            record.skipped += len(match.movers) + match.unrecorded
        else:
            record.moves = copy_of(match.record.moves)
        self._since, copied_ms = Numbers(), self._unsaved_ms
        yield True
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
        yield True
        value = store.packer.packed(record)
        if not self._keep_saved():
            return
        yield True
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
