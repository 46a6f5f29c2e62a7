"""The two kinds of session on a board: one in virtual time, and one in real time."""

import struct
from base64 import b64decode
from collections.abc import Callable
from typing import Any, NamedTuple

from dotcade.host.channel import Channel, Reply
from dotcade.host.parts import fetch_all, fetch_bytes, put_all
from firmware.host import wire
from firmware.host.steps import PRESS_MS
from firmware.model.record import NORMAL, Record
from firmware.saves.log import BLANK
from firmware.saves.packer import Packer
from firmware.saves.records import unpack
from hal.buttons import RELEASED


class Frame(NamedTuple):
    """One turn of the board's real-time loop, by its own clock."""

    began: int
    panel_ms: int
    total_ms: int
    waited_ms: int  # From the press that it showed, or 0.
    hertz: int
    flags: int
    free: int  # Bytes, once the session is told to `weigh`.


class _Session:
    def __init__(self, channel: Channel, pixel_count: int) -> None:
        self.after_frame: Callable[[], None] | None = None
        self.frames: list[Frame] = []
        self.drawn = True  # Whether `pixels` has anything to fetch.
        self._channel = channel
        self._pixels = bytearray(pixel_count)
        self._palette: list[int] = []
        self._hertz = 0
        self._sounds: list[str] = []

    def tone(self) -> int:
        return self._hertz

    def pixels(self) -> tuple[bytes, list[int]]:
        more, self.drawn = self.drawn, False
        while more:
            palette, rows, more = self.ask("look")
            self._palette = palette or self._palette
            for start, text in rows:
                row = b64decode(text)
                self._pixels[start : start + len(row)] = row
        return bytes(self._pixels), self._palette

    def state(self) -> dict[str, Any]:
        """In real time, this holds the board up for several frames."""
        state: dict[str, Any] = {}
        for part in fetch_all(self.ask, "state_parts"):
            if isinstance(part, dict):
                state |= part
            else:
                state["board"] += part
        return {**state, "sounds": list(self._sounds)}

    def ask(self, name: str, *arguments: Any) -> Any:
        reply = self._exchange(name, *arguments)
        while reply.status == wire.MORE:
            if self.after_frame:
                self.after_frame()
            reply = self._exchange("more")
        return reply.value

    def _exchange(self, name: str, *arguments: Any) -> Reply:
        try:
            reply = self._channel.exchange(name, *arguments)
        except ValueError:
            self.drawn = True  # The news went with the refusal.
            raise
        drawn, self._hertz, frames, sounds = reply.news
        self._sounds += sounds
        self.drawn |= drawn
        for *fields, free in struct.iter_unpack(wire.FRAME_FORMAT, b64decode(frames)):
            self.frames.append(Frame._make((*fields, 16 * free)))
        return reply


class ScriptTarget(_Session):
    """Does on the board what firmware.host.remote.Remote does here."""

    def wait(self, ms: int) -> None:
        self._play("waiting", ms)

    def press(self, button: int, ms: int = PRESS_MS) -> None:
        self._play("pressing", button, ms)

    def settle(self) -> None:
        self._play("settling")

    def start(
        self,
        game: str,
        mode: str | None = None,
        level: str = NORMAL,
        side: int = 0,
        options: dict[str, str] | None = None,
    ) -> None:
        self._play("starting", game, mode, level, side, options)

    def resume(self, game: str) -> None:
        self._play("resuming", game)

    def open(self, record: Record) -> None:
        put_all(self.ask, Packer().pack(record))
        self._play("opening")

    def push(self, button: int) -> None:
        self.ask("ask", "push", button)

    def release(self, button: int) -> None:
        self.ask("ask", "release", button)

    def click(self, x: int, y: int) -> None:
        self.ask("ask", "click", x, y)

    def name_buttons(self, *names: str) -> None:
        self.ask("ask", "name_buttons", *names)

    def record(self) -> Record:
        record = unpack(fetch_bytes(self.ask, "record_parts"))
        assert record
        return record

    def cursor(self) -> list[int] | None:
        cursor: list[int] | None = self.ask("ask", "cursor")
        return cursor

    def take_crashes(self) -> list[str]:
        return list(self.ask("ask", "take_crashes"))

    def forget_sounds(self) -> None:
        self._sounds = []

    def saves(self) -> bytes:
        """What this session has stored, as a saves file holds it."""
        return fetch_bytes(self.ask, "stored_parts").rstrip(BLANK)

    def _play(self, name: str, *arguments: Any) -> None:
        self.ask("play", self.after_frame is not None, name, *arguments)


class LiveTarget(_Session):
    """The board's loop runs on by itself, and `frames` grows as it does."""

    _SPREAD_MS = 41  # Two frames, over which the moments of the presses are spread.
    _delay = 0

    def wait(self, ms: int) -> None:
        self.ask("play", [], ms, False)

    def press(self, button: int) -> None:
        self._delay = (self._delay + 17) % self._SPREAD_MS
        self.ask("play", [button, button + RELEASED], self._delay, False)

    def settle(self) -> None:
        self.ask("play", [], 1, True)

    def start(
        self,
        game: str,
        mode: str | None = None,
        level: str = NORMAL,
        side: int = 0,
        options: dict[str, str] | None = None,
    ) -> None:
        self.ask("play", [], 0, False, game, mode, level, side, options)

    def weigh(self) -> None:
        """Have each frame note the free heap, which spoils its times."""
        self.ask("weigh")

    def take_frames(self) -> list[Frame]:
        """Those since the last call."""
        frames, self.frames = self.frames, []
        return frames
