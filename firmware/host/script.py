"""The session in virtual time: Steps, with what they give and take turned into JSON."""

from __future__ import annotations

from binascii import a2b_base64

from firmware.host import wire
from firmware.memory.modules import load
from firmware.memory.pieces import Bytes, Numbers
from firmware.model.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from firmware.host.steps import Steps


class Script:
    """`received` gives the bytes that the host has sent ahead of a request."""

    _picture: Any = None

    def __init__(self, remote: Steps, received: Callable[[], Bytes] = Bytes) -> None:
        self.shell = remote.shell
        self._remote = remote
        self._received = received
        self._drawn = False

    def news(self) -> list[Any]:
        """What every reply carries: whether anything was drawn, the pitch, and the new sounds."""
        drawn, self._drawn = self._drawn, False
        sounds = self.shell.stage.sound.begun
        self._remote.forget_sounds()  # The host adds them up, so that no list grows here.
        return [drawn, self._remote.tone(), "", sounds]

    def ask(self, name: str, *arguments: Any) -> Any:
        if hasattr(self._remote, name):
            return getattr(self._remote, name)(*arguments)
        return getattr(load("firmware.host.remote").Remote, name)(self._remote, *arguments)

    def play(self, every_frame: bool, name: str, *arguments: Any) -> Iterator[bool]:
        """Run one of the steps, reporting after `every_frame` or only at times."""
        if name == "opening" and arguments:
            arguments = (record_of(arguments[0]),)
        elif name == "opening":
            arguments = (self._record_received(),)
        shell = self.shell
        for _ in getattr(self._remote, name)(*arguments):
            self._drawn = self._drawn or shell.shown or shell.stage.canvas.changed
            yield every_frame

    def _record_received(self) -> Record | None:
        return load("firmware.saves.records").unpack(self._received(), Numbers())

    def look(self) -> Any:
        if not self._picture:
            self._picture = load("firmware.host.picture").Picture()
        return self._picture.look(self.shell)

    def state_parts(self) -> Iterator[Any]:
        return load("firmware.host.state").state_in_parts(self.shell)

    def record(self) -> list[Any]:
        return fields_of(self._remote.record())

    def record_parts(self) -> Iterator[str]:
        return map(wire.text_of, self.shell.arcade.export().pieces)

    def stored(self) -> str:
        self.shell.close()
        return wire.text_of(self.shell.console.storage.read())

    def stored_parts(self) -> Iterator[str]:
        self.shell.close()
        return wire.texts_of(self.shell.console.storage)


def fields_of(record: Record) -> list[Any]:
    """A record as JSON, in one block."""
    fields: list[Any] = list(record.fields())
    fields[4] = wire.text_of(record.setup)
    return fields


def record_of(fields: list[Any]) -> Record:
    game, mode, level, side, setup, moves, assisted = fields
    return Record(game, mode, level, side, a2b_base64(setup), moves, assisted)
