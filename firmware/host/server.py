"""Answers a host's requests, a turn in each frame, until the host leaves or falls silent."""

from __future__ import annotations

from binascii import a2b_base64

from firmware.host import wire
from firmware.memory import heap, modules
from firmware.memory.pieces import Bytes
from hal.clock import elapsed
from hal.storage import SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from firmware.host import Running

SILENCE_MS = 10_000  # A host with nothing to ask sends an empty line every second.
SLICE_MS = 500  # A long step reports this often, so that silence means trouble.
_LARGEST_PUT = 2 * SIZE  # The saves, or a record of the longest match.


class Server:
    """A request names a method of the session, or else a function of firmware.host.calls.

    One that gives a generator is a step, which advances once in each turn. Whatever could be
    long travels in short parts: `put` sends one, and `fetch` gives the next of a call's.
    """

    def __init__(self, machine: Running, free: int | None) -> None:
        self.machine = machine
        if machine.shell:
            machine.shell.memory.alone = False
        self.free_before = free  # What the heap had before the host called.
        self.session: Any = None
        self.step: Iterator[Any] | None = None
        self.leaving = False
        self._inbox = Bytes()
        self._outbox: Iterator[Any] = iter(())
        self._clock = machine.console.clock
        self._serial = machine.console.serial
        self._number = self._began = -1  # Of the last request.
        self._reply: str | None = ""  # Kept in case it is lost; None while a step runs.

    def turns(self, text: str) -> Iterator[bool]:
        """Yields whether to hurry on to the next turn. A generator takes none of the stack."""
        lines, heard = wire.Lines(), self._clock.now()
        while not self.leaving and (text or elapsed(heard, self._clock.now()) < SILENCE_MS):
            try:
                for line in lines.feed(text) if text else ():
                    self._take(wire.decode(wire.REQUEST, line))
                if self.step and self._reply is None:
                    urgent = next(self.step)
                    if urgent or elapsed(self._began, self._clock.now()) >= SLICE_MS:
                        self._answer(wire.MORE, None)
            except StopIteration:
                self.step = None
                self._answer(wire.DONE, None)
            except ValueError as error:
                self.step = None
                self._answer(wire.REFUSED, str(error))
            except Exception as error:
                self.step = None
                self._answer(wire.FAILED, repr(error))
            if text:
                heard = self._clock.now()
            yield bool(text) or (self._reply is None and not self.machine.shell)
            text = self._serial.read()
        self._calls().hang_up(self)

    def _take(self, request: list[Any] | None) -> None:
        if not request:
            return
        if request[0] == self._number:  # The host has heard nothing, and asks again.
            self._serial.write(self._reply or "")
            return
        self._number, self._began, self._reply = request[0], self._clock.now(), ""
        name, arguments = request[1], request[2:]
        if name == "fetch":
            if arguments:
                self._outbox = self._call(arguments[0], arguments[1:])
            value = None
            for value in self._outbox:  # noqa: B007 (a board's `next` takes no default)
                break
            else:
                self._outbox = iter(())  # A finished generator still holds all that it made.
        else:
            value = self._call(name, arguments)
        if hasattr(value, "send"):
            self.step, self._reply = value, None
        else:
            self._answer(wire.DONE, value)

    def _call(self, name: str, arguments: list[Any]) -> Any:
        if name == "more":
            return self.step
        if name == "free":  # These are here, since loading the other calls would change the heap.
            return heap.free()
        if name == "largest":
            return modules.load("firmware.memory.largest").largest_block()
        if name == "put":
            return self._put(*arguments)
        try:
            if self.session and hasattr(self.session, name):
                return getattr(self.session, name)(*arguments)
            return getattr(self._calls(), name)(self, *arguments)
        finally:
            modules.end()

    def _put(self, at: int, text: str) -> None:
        del self._inbox[at:]
        data = a2b_base64(text)
        if at != len(self._inbox) or at + len(data) > _LARGEST_PUT:
            raise ValueError(f"too long for a board, which takes {_LARGEST_PUT} bytes, in order")
        self._inbox.extend(data)

    def received(self) -> Bytes:
        """What the host has `put`, for the one request that uses it."""
        inbox, self._inbox = self._inbox, Bytes()
        return inbox

    def _calls(self) -> Any:
        """Any of them ends the session. A script's console goes first, to make room."""
        if self.session and not self.machine.shell:
            self.session.shell.switch_off()
            self.session = self.step = None
        self._outbox = iter(())
        return modules.load("firmware.host.calls")

    def _answer(self, status: int, value: Any) -> None:
        ms = elapsed(self._began, self._clock.now())
        news = self.session.news() if self.session else None
        self._reply = wire.encode(wire.REPLY, [self._number, status, ms, value, news])
        self._serial.write(self._reply)
