"""Answers a host's requests, a turn in each frame, until the host leaves or falls silent."""

from __future__ import annotations

from firmware import modules
from firmware.link import wire
from hal.clock import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from firmware.link.live import Live
    from firmware.link.script import Script
    from firmware.loop import Machine

SILENCE_MS = 10_000  # A host with nothing to ask sends an empty line every second.
SLICE_MS = 500  # A long step reports this often, so that silence means trouble.


class Server:
    """A request names a method of the session, or else a function of firmware.link.calls.

    One that gives a generator is a step, which advances once in each turn.
    """

    def __init__(self, machine: Machine, free: int | None) -> None:
        self.machine = machine
        self.free_before = free  # What the heap had without the link.
        self.session: Live | Script | None = None
        self.step: Iterator[Any] | None = None
        self.leaving = False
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
        yield False

    def _take(self, request: list[Any] | None) -> None:
        if not request:
            return
        if request[0] == self._number:  # The host has heard nothing, and asks again.
            self._serial.write(self._reply or "")
            return
        self._number, self._began, self._reply = request[0], self._clock.now(), ""
        name, arguments = request[1], request[2:]
        if name == "free":  # Here, since loading the other calls would change the answer.
            value: Any = modules.free()
        elif name == "more":
            value = self.step
        elif self.session and hasattr(self.session, name):
            value = getattr(self.session, name)(*arguments)
        else:
            value = getattr(self._calls(), name)(self, *arguments)
            if self.session:
                modules.forget("firmware.link.calls")
        if hasattr(value, "send"):
            self.step, self._reply = value, None
        else:
            self._answer(wire.DONE, value)

    def _calls(self) -> Any:
        """Importing needs room, so first drop a script's console, or the opponent's tables."""
        if self.machine.shell:
            self.machine.shell.arcade.dismiss_opponent()
        else:
            self.session = self.step = None
        return modules.load("firmware.link.calls")

    def _answer(self, status: int, value: Any) -> None:
        ms = elapsed(self._began, self._clock.now())
        news = self.session.news() if self.session else None
        self._reply = wire.encode(wire.REPLY, [self._number, status, ms, value, news])
        self._serial.write(self._reply)
