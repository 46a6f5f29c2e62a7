"""Turns an endless loop in a maker's game into an exception, so that the console lives on."""

import ctypes
import sys
import threading
import time
import traceback
import weakref
from collections.abc import Callable
from types import FrameType

from dotcade.kit.folder import PACKAGE

PATIENCE_S = 3.0
_LOOKS = 6
_DEBUGGERS = ("bdb", "pydevd", "_pydevd")


class EndlessLoopError(Exception):
    def __str__(self) -> str:
        return "this never ends; return after each move"


class Watchdog:
    """Watches the thread that made it, for as long as it is kept.

    A loop may catch the exception. Then `give_up` is called with its frame, in another thread.
    """

    def __init__(
        self, patience_s: float = PATIENCE_S, *, give_up: Callable[[FrameType], None] | None = None
    ) -> None:
        self._give_up = give_up
        self._thread = threading.get_ident()
        self._call: list[FrameType] = []
        self._looks = 0  # Those that found the thread in that same call.
        threading.Thread(target=_watch, args=(weakref.ref(self), patience_s), daemon=True).start()

    def look(self) -> None:
        before, self._call = self._call, self._call_into_game()
        self._looks = self._looks + 1 if self._call and self._call == before else 0
        if self._looks >= 2 * _LOOKS and self._give_up:
            self._give_up(self._call[-1])
        elif self._looks >= _LOOKS:
            error = ctypes.py_object(EndlessLoopError)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(self._thread), error)

    def _call_into_game(self) -> list[FrameType]:
        """The stack as far as the game's first frame. It is empty outside the game."""
        top = sys._current_frames().get(self._thread)
        frames = [frame for frame, _ in traceback.walk_stack(top)][::-1] if top else []
        names = [frame.f_globals.get("__name__", "") for frame in frames]
        if any(name.startswith(_DEBUGGERS) for name in names):
            return []
        depths = (depth for depth, name in enumerate(names, 1) if name.startswith(f"{PACKAGE}."))
        return frames[: next(depths, 0)]


def _watch(watchdog: weakref.ref[Watchdog], patience_s: float) -> None:
    while living := watchdog():
        living.look()
        del living
        time.sleep(patience_s / _LOOKS)
