"""Answers the computer on USB, the host. Loaded only while one is calling. Runs on the board.

A game is measured with wire, server and a session in memory, so those hold as little as they can.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any, Protocol

    from firmware.memory.pieces import Bytes
    from firmware.shell.arcade import Lineup
    from firmware.shell.shell import Shell
    from hal.console import Console

    class Running(Protocol):
        """What a request needs of firmware.loop.Machine."""

        console: Console
        games: tuple[Sequence[str], Lineup]  # As a shell takes them.
        about: tuple[str, int, int]
        started: int
        pad: Any
        shell: Shell | None
        watcher: Any

    class Serving(Protocol):
        """What a request needs of firmware.host.server.Server."""

        machine: Running
        free_before: int | None
        session: Any
        step: Iterator[Any] | None
        leaving: bool

        def received(self) -> Bytes: ...
