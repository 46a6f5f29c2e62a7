"""Turns an endless loop in a maker's game into an exception, so that the window lives on."""

import ctypes
import sys
import threading
import time
import traceback
import weakref

from dotcade.kit.folder import PACKAGE

_LOOKS = 6
_DEBUGGERS = ("bdb", "pydevd", "_pydevd")


class EndlessLoopError(Exception):
    def __str__(self) -> str:
        return "this never ends; return after each move"


class Watchdog:
    """Watches the thread that made it, for as long as it is kept."""

    def __init__(self, patience_s: float) -> None:
        self._thread = threading.get_ident()
        self._hungry_looks = 0
        threading.Thread(target=_watch, args=(weakref.ref(self), patience_s), daemon=True).start()

    def feed(self) -> None:
        self._hungry_looks = 0

    def look(self) -> None:
        frame = sys._current_frames().get(self._thread)
        stack = traceback.walk_stack(frame) if frame else ()
        names = [frame.f_globals.get("__name__", "") for frame, _ in stack]
        in_game = any(name.startswith(f"{PACKAGE}.") for name in names)
        debugged = any(name.startswith(_DEBUGGERS) for name in names)
        self._hungry_looks = self._hungry_looks + 1 if in_game and not debugged else 0
        if self._hungry_looks >= _LOOKS:
            self._hungry_looks = 0
            error = ctypes.py_object(EndlessLoopError)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(self._thread), error)


def _watch(watchdog: weakref.ref[Watchdog], patience_s: float) -> None:
    while living := watchdog():
        living.look()
        del living
        time.sleep(patience_s / _LOOKS)
