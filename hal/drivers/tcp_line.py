"""A line over TCP: one console listens, and one other joins it. It needs CPython.

The joiner greets with `DOTCADE` and the code, and the listener answers with a word. After `OK` the
connection is the line. Both ends then send a line end every second, by which each knows that the
other has not lost its power.
"""

import hmac
import os
import select
import socket
from contextlib import suppress

from hal.clock import Clock, elapsed
from hal.line import MOST_READ, Line

WELCOME, WRONG_CODE, TAKEN = b"OK", b"CODE", b"BUSY"
_GREETING = b"DOTCADE "
_LONGEST_GREETING = 64
_BEAT_MS = 1000
_SILENCE_MS = 5000
_REDIAL_MS = 200
_MOST_STRANGERS = 16
_BACKLOG = 1 << 20


class _Connection:
    """A socket that never blocks or raises: it turns `dead` instead."""

    def __init__(self, sock: socket.socket, clock: Clock) -> None:
        sock.setblocking(False)
        with suppress(OSError):
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket = sock
        self.dead = False
        self._clock = clock
        self._heard = self._sent = self._began = clock.now()
        self._arrived = b""

    def receive(self) -> bytes:
        try:
            data = self.socket.recv(_BACKLOG)
            self.dead = not data
            self._heard = self._clock.now()
        except BlockingIOError:
            data = b""
            self.dead = elapsed(self._heard, self._clock.now()) > _SILENCE_MS
        except OSError:
            data, self.dead = b"", True
        data, self._arrived = self._arrived + data, b""
        return data

    def first_line(self) -> bytes | None:
        """Once it is whole. An end that takes too long over it is given up."""
        self._arrived = self.receive()
        line, whole, rest = self._arrived.partition(b"\n")
        if whole:
            self._arrived = rest
            return line
        if len(line) > _LONGEST_GREETING or self.overdue():
            self.dead = True
        return None

    def overdue(self) -> bool:
        return elapsed(self._began, self._clock.now()) > _SILENCE_MS

    def send(self, data: bytes) -> None:
        self._sent = self._clock.now()
        with suppress(OSError):  # `receive` finds out whether it is gone or only full.
            self.socket.send(data)

    def beat(self) -> None:
        if elapsed(self._sent, self._clock.now()) >= _BEAT_MS:
            self.send(b"\n")


class _TcpLine(Line):
    _peer: _Connection | None = None

    def read(self) -> bytes:
        data = b""
        if self._peer:
            data = self._peer.receive()
            self._peer.beat()
            if self._peer.dead:
                self._hang_up()
        self._meet()
        return data[-MOST_READ:]

    def write(self, data: bytes) -> None:
        if self._peer:
            self._peer.send(data)

    @property
    def connected(self) -> bool:
        return self._peer is not None

    def _meet(self) -> None:
        raise NotImplementedError

    def _hang_up(self) -> None:
        if self._peer:
            self._peer.socket.close()
        self._peer = None


class ListeningLine(_TcpLine):
    """Takes one peer at a time, which has to give the `code` if there is one."""

    def __init__(self, host: str, port: int, code: str, clock: Clock) -> None:
        self.clock = clock
        self.code = code
        family, address = resolve(host, port)
        self._server = socket.create_server(address, family=family)
        self._server.setblocking(False)
        self.host, self.port = self._server.getsockname()[:2]
        self._strangers: list[_Connection] = []

    def _meet(self) -> None:
        with suppress(OSError):
            for _ in range(_MOST_STRANGERS):
                self._strangers.append(_Connection(self._server.accept()[0], self.clock))
        for stranger in self._strangers:
            greeting = stranger.first_line()
            if greeting is not None:
                self._answer(stranger, greeting)
        # However many hold a connection open and say nothing, the newest get their turn.
        waiting = [one for one in self._strangers if not one.dead and one is not self._peer]
        waiting = waiting[-_MOST_STRANGERS:]
        for stranger in self._strangers:
            if stranger not in waiting and stranger is not self._peer:
                stranger.socket.close()
        self._strangers = waiting

    def _answer(self, stranger: _Connection, greeting: bytes) -> None:
        if not greeting.startswith(_GREETING):
            stranger.dead = True
            return
        given = greeting.removeprefix(_GREETING).strip()
        if self.code and not hmac.compare_digest(given, self.code.encode()):
            answer = WRONG_CODE
        else:
            answer = TAKEN if self._peer else WELCOME
        stranger.send(answer + b"\n")
        if answer == WELCOME:
            self._peer = stranger
        else:
            stranger.dead = True

    def deinit(self) -> None:
        self._hang_up()
        for stranger in self._strangers:
            stranger.socket.close()
        self._server.close()


class JoiningLine(_TcpLine):
    """Dials until the listener takes it, and again whenever the connection is lost."""

    side = 1
    answer = b""  # The listener's last word.

    def __init__(self, host: str, port: int, code: str, clock: Clock) -> None:
        self.clock = clock
        self._greeting = _GREETING + code.encode() + b"\n"
        self._family, self._address = resolve(host, port)
        self._call: _Connection | None = None
        self._greeted = False
        self._dial()

    def _dial(self) -> None:
        self._dialled = self.clock.now()
        self._call = _Connection(socket.socket(self._family), self.clock)
        self._greeted = False
        if os.name == "posix":  # So that a call that meets itself keeps no listener off the port.
            self._call.socket.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self._call.socket.connect_ex(self._address)

    def _meet(self) -> None:
        call = self._call
        if not call:
            if not self._peer and elapsed(self._dialled, self.clock.now()) >= _REDIAL_MS:
                self._dial()
            return
        if not self._greeted:
            self._greeted = any(select.select([], [call.socket], [call.socket], 0))
            call.dead = call.overdue()
            if self._greeted:
                call.send(self._greeting)
        elif (answer := call.first_line()) is not None:
            self.answer = answer
            call.dead = answer != WELCOME
            if not call.dead:
                self._peer, self._call = call, None
        if call.dead:
            call.socket.close()
            self._call = None

    def deinit(self) -> None:
        self._hang_up()
        if self._call:
            self._call.socket.close()


def resolve(host: str, port: int) -> tuple[socket.AddressFamily, tuple[str, int]]:
    """A name that has both kinds of address means its IPv4 one, at either end."""
    found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    family, *_, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
    return family, (str(address[0]), port)
