"""The player's own game on a board, seen and steered from here as it runs."""

import queue
import threading
import time
from collections import deque
from typing import Any

from dotcade.host.channel import BoardError
from dotcade.host.target import LiveTarget
from hal.buttons import RELEASED
from hal.clock import elapsed

# A picture costs a Pico a frame and a half, so the board is not asked for every one.
_PICTURE_SECONDS = 0.08
_LISTEN_SECONDS = 0.04


class Mirror:
    """A thread does the talking, so that no method blocks."""

    def __init__(self, target: LiveTarget) -> None:
        self.shows = 1  # Grows whenever the picture changes.
        self._target = target
        self._picture = target.pixels()
        self._requests: queue.SimpleQueue[tuple[Any, ...] | None] = queue.SimpleQueue()
        self._notes: deque[tuple[float, int]] = deque(maxlen=256)  # Each with the time it is due.
        self._hertz = 0
        self._error: BoardError | None = None
        self._thread = threading.Thread(target=self._talk, daemon=True)
        self._thread.start()

    def push(self, button: int) -> None:
        self._requests.put(("push", [button]))

    def release(self, button: int) -> None:
        self._requests.put(("push", [button + RELEASED]))

    def click(self, x: int, y: int) -> None:
        self._requests.put(("point", x, y))

    def pixels(self) -> tuple[bytes, list[int]]:
        return self._picture

    def tone(self) -> int:
        """The board's notes, a moment late but with their own lengths."""
        while self._notes and self._notes[0][0] <= time.monotonic():
            self._hertz = self._notes.popleft()[1]
        return self._hertz

    def check(self) -> None:
        """Raises once the board is lost."""
        if self._error:
            raise self._error

    def close(self) -> None:
        self._requests.put(None)
        self._thread.join()

    def _talk(self) -> None:
        looked = time.monotonic()
        try:
            while request := self._next_request():
                self._target.ask(*request)
                late = time.monotonic() - looked > _PICTURE_SECONDS
                if self._target.drawn and late and self._requests.empty():
                    picture, looked = self._target.pixels(), time.monotonic()
                    if picture != self._picture:
                        self._picture = picture
                        self.shows += 1
                self._schedule_notes()
        except BoardError as error:
            self._error = error
        except ValueError as error:
            self._error = BoardError(f"the board refused the window: {error}")

    def _next_request(self) -> tuple[Any, ...] | None:
        try:
            return self._requests.get(timeout=_LISTEN_SECONDS)
        except queue.Empty:
            return ("push", [])  # Only for the news.

    def _schedule_notes(self) -> None:
        frames = self._target.take_frames()
        for frame in frames:
            age = elapsed(frame.began, frames[-1].began) / 1000
            self._notes.append((time.monotonic() + 2 * _PICTURE_SECONDS - age, frame.hertz))
