"""Requests and replies over a board's console, which may be noisy, slow or gone."""

import re
import secrets
import sys
import threading
import time
from contextlib import suppress
from typing import Any, NamedTuple

import serial

from dotcade.errors import UserError
from firmware.host import wire

# In the board's own seconds, which an emulator stretches.
PATIENCE = 5.0
RESEND = 1.0
STARTING_PATIENCE = 90.0  # Once a board has said that it is importing, before its pace is known.

_HEARTBEAT = 1.0
_PACE_MS = 100
_TITLE = re.compile(r"\x1b\]0;.*?\x1b\\")
_STARTING = "Dotcade: starting"
_CALLED = "Dotcade: linking"  # A board has noticed a host. Every release says so in these words.
_PROMPTS = (">>> ", "... ")
_LEAVE_RAW_REPL, _RESTART = "\x02", "\x03\x04"


class BoardError(UserError):
    """The board cannot be reached, or failed at what it was asked."""


class Reply(NamedTuple):
    number: int
    status: int
    ms: int  # What the board spent on it.
    value: Any
    news: Any


class Listener:
    """Picks the replies out of a console's bytes."""

    def __init__(self) -> None:
        self._lines = wire.Lines()

    def feed(self, data: bytes) -> list[Reply | str]:
        """Replies, and the other lines as text."""
        heard: list[Reply | str] = []
        for raw in self._lines.feed(data.decode("latin-1")):
            line = _TITLE.sub("", raw)
            message = wire.decode(wire.REPLY, line)
            if message and len(message) == len(Reply._fields) and type(message[2]) is int:
                heard.append(Reply(*message))
            elif line.strip() and not line.startswith(wire.REPLY):
                heard.append("".join(c if " " <= c <= "~" else "?" for c in line))
        return heard


class Channel:
    """One request at a time, from any thread. Between them, it tells the board that we are here."""

    def __init__(self, port: str) -> None:
        self.port = port
        self.pace = 1.0  # Our seconds to one of the board's.
        self._serial = _open(port)
        self._listener = Listener()
        self._number = secrets.randbelow(1 << 28)  # Unlike the last host's.
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._lost: BoardError | None = None
        self._spent = self._waited = 0.0
        self._heart = threading.Thread(target=self._beat, daemon=True)

    @property
    def is_lost(self) -> bool:
        return self._lost is not None

    def greet(self) -> Any:
        """The answer to `hello`, restarting a board that sits at its REPL."""
        request = self._request("hello")
        began = sent = time.monotonic()
        limit, restarted = PATIENCE, False
        self._write(request)
        while time.monotonic() - began < limit:
            for heard in self._listener.feed(self._read()):
                if isinstance(heard, Reply):
                    if heard.number == self._number:
                        if not self._heart.is_alive():
                            self._heart.start()
                        return self._value(heard)
                elif heard.endswith((_STARTING, _CALLED)):
                    limit = STARTING_PATIENCE
                elif heard.startswith(_PROMPTS) and not restarted:
                    # Only ever at a prompt: a running program is not ours to interrupt.
                    self._write(_RESTART)
                    restarted, began = True, time.monotonic()
                elif heard.startswith("Traceback"):
                    began, limit = time.monotonic(), PATIENCE
            if time.monotonic() - sent > RESEND and not (restarted and limit == PATIENCE):
                self._write(_LEAVE_RAW_REPL + request + "\r")
                sent = time.monotonic()
        raise self._lose(
            f"no Dotcade answers on {self.port}; wait for its title, or run `dotcade flash`"
        )

    def greet_again(self) -> Any:
        """After a restart. A board may make that a reset, which takes its port away for a while."""
        deadline = time.monotonic() + STARTING_PATIENCE
        with self._lock:
            while True:
                try:
                    if self._lost:
                        self._serial.close()
                        time.sleep(RESEND)
                        self._serial, self._lost = _open(self.port), None
                    return self.greet()
                except BoardError:
                    if not self._lost or time.monotonic() > deadline:
                        raise

    def measure_pace(self) -> None:
        self.call("spin")

    def call(self, name: str, *arguments: Any) -> Any:
        reply = self.exchange(name, *arguments)
        while reply.status == wire.MORE:
            reply = self.exchange("more")
        return reply.value

    def exchange(self, name: str, *arguments: Any) -> Reply:
        """Raises ValueError if the board turns the request down."""
        with self._lock:
            if self._lost:
                raise self._lost
            reply = self._await(self._request(name, *arguments))
        self._value(reply)
        return reply

    def close(self) -> None:
        if not self._lost:
            with suppress(BoardError, ValueError):
                self.call("goodbye")
        self._closed.set()
        with self._lock, suppress(OSError):
            self._serial.close()

    def _request(self, name: str, *arguments: Any) -> str:
        self._number += 1
        request = wire.encode(wire.REQUEST, [self._number, name, *arguments])
        if len(request) > wire.LONGEST_LINE:
            raise ValueError(f"too long for a board, which takes {wire.LONGEST_LINE} characters")
        return request

    def _await(self, request: str) -> Reply:
        began = sent = time.monotonic()
        self._write(request)
        # Until it is measured, the pace may be an emulator's.
        limit = PATIENCE * self.pace if self._spent else 3 * PATIENCE
        while time.monotonic() - began < limit:
            for heard in self._listener.feed(self._read()):
                if isinstance(heard, Reply):
                    if heard.number == self._number:
                        self._note_pace(heard.ms, time.monotonic() - began)
                        return heard
                elif heard.endswith(_STARTING):
                    raise self._lose(f"the board on {self.port} restarted; check its power supply")
                elif heard.endswith(_CALLED):
                    raise self._lose(f"the board on {self.port} gave up waiting; connect again")
                elif heard.startswith(_PROMPTS):
                    raise self._lose(f"Dotcade stopped on {self.port}; connect again to restart it")
                else:
                    print("board:", heard, file=sys.stderr)  # An error's report, as a rule.
            if time.monotonic() - sent > RESEND * self.pace:
                self._write(request + "\r")
                sent = time.monotonic()
        raise self._lose(
            f"the board on {self.port} has stopped answering; "
            "check the cable, and any game of yours for an endless loop"
        )

    def _note_pace(self, ms: int, seconds: float) -> None:
        if ms >= _PACE_MS:  # Shorter ones say more about the wire than the chip.
            self._spent = self._spent * 0.8 + ms / 1000
            self._waited = self._waited * 0.8 + seconds
            self.pace = max(self._waited / self._spent, 1.0)

    def _value(self, reply: Reply) -> Any:
        if reply.status == wire.REFUSED:
            raise ValueError(reply.value)
        if reply.status == wire.FAILED:
            raise BoardError(f"the board on {self.port} failed: {reply.value}")
        return reply.value

    def _beat(self) -> None:
        while not self._closed.wait(_HEARTBEAT):
            if not self._lost and self._lock.acquire(blocking=False):
                with suppress(BoardError):  # The next request reports it.
                    self._write("\n")
                self._lock.release()

    def _read(self) -> bytes:
        try:
            data = self._serial.read(1)
            # A socket's `in_waiting` is only ever 0 or 1.
            while len(data) < wire.LONGEST_LINE and (waiting := self._serial.in_waiting):
                data += self._serial.read(waiting)
        except OSError:
            raise self._unplugged() from None
        return data

    def _write(self, text: str) -> None:
        try:
            self._serial.write(text.encode())
        except OSError:
            raise self._unplugged() from None

    def _unplugged(self) -> BoardError:
        return self._lose(f"lost the board on {self.port}; plug it in and try again")

    def _lose(self, message: str) -> BoardError:
        self._lost = self._lost or BoardError(message)
        return self._lost


def _open(port: str) -> serial.Serial:
    try:
        return serial.serial_for_url(
            port, 115200, timeout=0.05, write_timeout=PATIENCE, exclusive=True
        )
    except (OSError, ValueError) as error:
        cause = error.__context__ if isinstance(error.__context__, OSError) else error
        raise BoardError(
            f"cannot open {port} ({getattr(cause, 'strerror', None) or cause}); "
            "check the cable and the name, and close any program that uses it"
        ) from None
