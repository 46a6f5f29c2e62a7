"""Stores an action game's match a little in each frame. All at once takes a Pico a dozen frames."""

from __future__ import annotations

from firmware.memory.heap import collect
from firmware.memory.pieces import Bytes, Numbers, copy_of
from firmware.model.remembering import RememberingSession
from firmware.model.session import SOONEST_MS
from firmware.saves.snapshot import Table, package_of, position_of
from firmware.saves.snapshot.copying import Copier
from firmware.saves.snapshot.fingerprint import MASK, checking
from firmware.saves.snapshot.writer import Writer, noting_constants
from firmware.saves.store import CALM_MS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.model.record import Record

_FRAME = 10  # The steps in one, each of about half a millisecond on a Pico.


class GradualSession(RememberingSession):
    """If the work fails, or is not done by the latest moment, the match is stored at once."""

    _work: Iterator[int | None] | None = None  # It yields how many steps it took, or None for one.
    _since: Numbers | None = None  # The moves that have been made since the position was copied.

    def play(self, move: int) -> None:
        super().play(move)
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
        if self._unsaved_ms < SOONEST_MS:
            return False
        self._work, steps = self._work or self._storing(), 0
        try:
            for taken in self._work:
                steps += taken or 1
                if steps >= _FRAME:
                    return False
        except Exception:  # Storing it at once tells the player what is wrong.
            pass
        self._work = self._since = None
        return self._unsaved_ms >= SOONEST_MS

    def _storing(self) -> Iterator[int | None]:
        """A collection is given a frame of its own, or it would fall in one that is full."""
        match, store, constants = self.match, self._store, Table()
        collect()
        yield _FRAME
        yield from noting_constants(package_of(type(position_of(match.rules))), constants)
        yield _FRAME
        position = Copier(position_of(match.rules), constants).copy()
        record, overlong = match.record.copy(copy_of(match.record.moves)), match.overlong
        if overlong:
            record.skipped += len(match.movers) + match.unrecorded
        self._since, copied_ms = Numbers(), self._unsaved_ms
        yield _FRAME
        if overlong:
            writer = Writer(position, constants)
            yield from writer.writing(match.shape)
            record.snapshot, record.moves = writer.snapshot, Numbers()
            del writer
            yield _FRAME
            collect()
            yield _FRAME
        checks: dict[str, int] = {}
        yield from checking(position, checks)
        record.check = sum(checks.values()) & MASK
        yield _FRAME
        value = store.packer.packed(record)
        yield _FRAME
        with store.lock:
            store.refresh()
            if self.key in store.foreign or not (self._keep_saved() and store.put(self.key, value)):
                return
        store.pass_time(CALM_MS)  # None will follow.
        self.fits, self._unsaved_ms = True, self._unsaved_ms - copied_ms
        if overlong:
            ours = match.record
            ours.snapshot, ours.skipped, ours.check = record.snapshot, record.skipped, None
            ours.moves, match.movers = self._since, Bytes(bytes(len(self._since)))
            match.overlong, match.unrecorded = False, 0
