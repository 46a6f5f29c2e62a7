"""The session in virtual time: a Remote, with what it gives and takes turned into JSON."""

from __future__ import annotations

from binascii import a2b_base64

from firmware import modules
from firmware.link import wire
from firmware.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from firmware.shell.remote import Remote


class Script:
    def __init__(self, remote: Remote) -> None:
        self._remote = remote
        self._picture: Any = None
        self._drawn = False

    def news(self) -> list[Any]:
        """What every reply carries: whether anything was drawn since the last, and the pitch."""
        drawn, self._drawn = self._drawn, False
        return [drawn, self._remote.tone(), ""]

    def ask(self, name: str, *arguments: Any) -> Any:
        return getattr(self._remote, name)(*arguments)

    def play(self, every_frame: bool, name: str, *arguments: Any) -> Iterator[bool]:
        """Run one of the Remote's generators, reporting after `every_frame` or only at times."""
        if name == "opening":
            arguments = (record_of(arguments[0]),)
        shell = self._remote.shell
        for _ in getattr(self._remote, name)(*arguments):
            self._drawn = self._drawn or shell.shown or shell.canvas.changed
            yield every_frame

    def record(self) -> list[Any]:
        return fields_of(self._remote.record())

    def look(self) -> Any:
        self._picture = self._picture or modules.load("firmware.link.picture").Picture()
        return self._picture.look(self._remote.shell)

    def stored(self) -> str:
        self._remote.shell.close()
        return wire.text_of(self._remote.shell.console.storage.read())


def fields_of(record: Record) -> list[Any]:
    fields: list[Any] = list(record.fields())
    fields[4] = wire.text_of(record.setup)
    return fields


def record_of(fields: list[Any]) -> Record:
    game, mode, level, side, setup, moves, assisted = fields
    return Record(game, mode, level, side, a2b_base64(setup), moves, assisted)
