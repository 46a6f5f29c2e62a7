"""Another program that plays by the Gomocup protocol, and may misbehave in any way."""

import asyncio
import contextlib
import os
import re
import shlex
import shutil
import signal
import sys
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass, field

from dotcade.engines.protocol import RULE_NUMBERS, UNLIMITED_MS, cell_name, free_cell, quoted
from dotcade.errors import UserError
from firmware.games.gomoku.rules import FREESTYLE
from firmware.games.rows import Rows

SECONDS_TO_START = 10
SECONDS_TO_LEAVE = 1
_CHUNK = 1 << 16
_CHATTER = re.compile(r"(MESSAGE|DEBUG|UNKNOWN)\b|$", re.IGNORECASE)


class ForfeitError(Exception):
    """What an engine did to lose its game."""


@dataclass(frozen=True)
class Timing:
    move_ms: int
    grace_ms: int
    pause_ms: int


@dataclass
class Entrant:
    """One side of a match. Each game gets a process of its own."""

    name: str
    command: str
    info: tuple[str, ...] = ()
    move_seconds: list[float] = field(default_factory=list)

    def arguments(self) -> list[str]:
        words = shlex.shlex(self.command, posix=True)
        words.whitespace_split, words.commenters = True, ""
        if sys.platform == "win32":
            words.escape = ""  # There, a backslash separates folders.
        try:
            program, *rest = list(words) or [""]
        except ValueError as error:
            raise UserError(f"engine {self.name}: {error}; check the command's quotes") from None
        found = shutil.which(os.path.expanduser(program))
        if not found:
            raise UserError(
                f"engine {self.name}: cannot run {program!r}; "
                "give a program on the PATH, or the path of one"
            )
        return [found, *rest]


class Engine:
    def __init__(
        self, entrant: Entrant, timing: Timing, process: asyncio.subprocess.Process
    ) -> None:
        self._entrant = entrant
        self._timing = timing
        self._process = process
        self._answered_at = 0.0
        self._knows_board = False
        self._last_complaint = asyncio.create_task(self._read_complaints())

    async def start(self, size: int, rule: str = FREESTYLE) -> None:
        self._send(f"START {size}")
        await self._reply("START", SECONDS_TO_START, re.compile(r"(?!OK\b|ERROR\b)", re.IGNORECASE))
        info = [f"timeout_turn {self._timing.move_ms}", "timeout_match 0", "game_type 1"]
        info.append(f"rule {RULE_NUMBERS[rule]}")
        self._send(*(f"INFO {line}" for line in (*info, *self._entrant.info)))

    async def move(self, board: Rows) -> int:
        await asyncio.sleep(self._answered_at + self._timing.pause_ms / 1000 - time.monotonic())
        request = self._request(board)
        self._knows_board = True
        asked_at = time.monotonic()
        self._send(f"INFO time_left {UNLIMITED_MS}", *request)
        seconds = (self._timing.move_ms + self._timing.grace_ms) / 1000
        reply = await self._reply(request[0], seconds, _CHATTER)
        self._answered_at = time.monotonic()
        self._entrant.move_seconds.append(self._answered_at - asked_at)
        try:
            return free_cell(board, reply)
        except ValueError as error:
            raise ForfeitError(f"played an illegal move: {error}") from None

    async def stop(self) -> None:
        process = self._process
        assert process.stdin
        try:
            self._send("END")
            process.stdin.close()
            await self._drain()
        finally:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                if sys.platform == "win32":
                    process.kill()
                else:
                    os.killpg(process.pid, signal.SIGKILL)  # A wrapper's children go too.
            await self._drain()
            self._last_complaint.cancel()

    async def _read_complaints(self) -> str:
        """The last line of its standard error, which may say why it exited."""
        assert self._process.stderr
        tail = b""
        while chunk := await self._process.stderr.read(_CHUNK):
            tail = (tail + chunk)[-_CHUNK:]
        return tail.decode(errors="replace").strip().rpartition("\n")[2]

    async def _drain(self) -> None:
        """Give the process a moment to exit, which unread output would prevent."""
        assert self._process.stdout
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(SECONDS_TO_LEAVE):
                while await self._process.stdout.read(_CHUNK):
                    pass
                await self._process.wait()

    def _request(self, board: Rows) -> list[str]:
        if not board.moves:
            return ["BEGIN"]
        if self._knows_board:
            return [f"TURN {cell_name(board.moves[-1], board.width)}"]
        stones = [
            f"{cell_name(cell, board.width)},{1 if at % 2 == board.turn else 2}"
            for at, cell in enumerate(board.moves)
        ]
        return ["BOARD", *stones, "DONE"]

    def _send(self, *lines: str) -> None:
        assert self._process.stdin
        if not self._process.stdin.is_closing():
            self._process.stdin.write("".join(f"{line}\r\n" for line in lines).encode())

    async def _reply(self, request: str, seconds: float, skipped: re.Pattern[str]) -> str:
        assert self._process.stdout
        try:
            async with asyncio.timeout(seconds):
                async for raw in self._process.stdout:
                    line = raw.decode("utf-8-sig", "replace").strip()
                    if line.upper().startswith("ERROR"):
                        raise ForfeitError(f"answered {request} with {quoted(line)}")
                    if not skipped.match(line):
                        return line
        except TimeoutError:
            raise ForfeitError(f"did not answer {request} within {seconds:g} s") from None
        except ValueError:
            raise ForfeitError(f"answered {request} with an endless line") from None
        cause = f"exited without answering {request}"
        with contextlib.suppress(TimeoutError):
            if complaint := await asyncio.wait_for(self._last_complaint, SECONDS_TO_LEAVE):
                cause += f", saying {quoted(complaint, 200)}"
        raise ForfeitError(cause)


@contextlib.asynccontextmanager
async def running(entrant: Entrant, timing: Timing) -> AsyncIterator[Engine]:
    process = await asyncio.create_subprocess_exec(
        *entrant.arguments(),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
        start_new_session=True,
    )
    engine = Engine(entrant, timing, process)
    try:
        yield engine
    finally:
        await engine.stop()
