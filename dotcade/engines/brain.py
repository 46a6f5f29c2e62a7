"""The part of an engine that every game shares: read a command, think, answer."""

import re
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from dotcade import __version__
from dotcade.engines.protocol import quoted
from firmware.model.rules import Opponent

# The protocol gives an engine one second to leave after END.
SECONDS_TO_FINISH = 0.5
_BLOCK_LINE = re.compile(r"-?\d|DONE$")


class Inbox:
    """Commands as (NAME, arguments), read ahead so that a long think can notice END."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._commands: deque[tuple[str, str]] = deque()
        self._waiting = threading.Semaphore(0)
        threading.Thread(target=self._read, args=(lines,), daemon=True).start()

    def __iter__(self) -> Iterator[tuple[str, str]]:
        while self._waiting.acquire() and not self.ending():
            yield self._commands.popleft()
        self._waiting.release()  # END stays, for the loop around one that was reading a BOARD.

    def ending(self) -> bool:
        """Whether nothing is left to do but to leave."""
        return bool(self._commands) and self._commands[0][0] == "END"

    def stopping(self) -> bool:
        """Whether the next command asks for the move now."""
        return bool(self._commands) and self._commands[0][0] == "YXSTOP"

    def block(self) -> list[str] | None:
        """The lines up to DONE, or None if END comes first."""
        lines: list[str] = []
        for name, rest in self:
            if name == "DONE":
                return lines
            lines.append(f"{name} {rest}".strip())
        return None

    def _read(self, lines: Iterable[str]) -> None:
        try:
            for name, *arguments in filter(None, map(str.split, lines)):
                if name.upper() == "END":
                    break
                self._commands.append((name.upper(), " ".join(arguments)))
                self._waiting.release()
        finally:
            self._commands.append(("END", ""))
            self._waiting.release()


class UnplayedError(ValueError):
    """A request for a game that is not played here. Managers hide ERROR, so it is said twice."""


class Brain:
    """A handler returns its reply, if it has one, or raises ValueError to answer ERROR."""

    def __init__(self, opponent: Opponent, level: str, inbox: Inbox) -> None:
        self.opponent = opponent
        self.level = level
        self.inbox = inbox
        self.handlers: dict[str, Callable[[str], str | None]] = {
            "ABOUT": _about,
            "INFO": lambda arguments: None,
        }

    def replies(self) -> Iterator[str]:
        unknown_block = False  # An unknown command may bring lines of numbers, and then DONE.
        for name, arguments in self.inbox:
            if name not in self.handlers:
                if not (unknown_block and _BLOCK_LINE.match(name)):
                    yield f"UNKNOWN command {quoted(name)}"
                unknown_block = name != "DONE"
                continue
            unknown_block = False
            try:
                if reply := self.handlers[name](arguments):
                    yield reply
            except ValueError as error:
                if isinstance(error, UnplayedError):
                    yield f"MESSAGE {error}"
                yield f"ERROR {error}"

    def choose(self, position: Any, deadline: float = float("inf")) -> int:
        """Think until the level's work is done, or `time.monotonic()` passes the deadline."""
        self.opponent.move = -1
        for _ in self.opponent.think(position, self.level):
            now = time.monotonic()
            if self.level == "max" and self.inbox.ending():
                deadline = min(deadline, now + SECONDS_TO_FINISH)
            if (now >= deadline or self.inbox.stopping()) and self.opponent.move >= 0:
                break
        return self.opponent.move


def _about(arguments: str) -> str:
    return f'name="Dotcade", version="{__version__}", author="The Dotcade project"'
