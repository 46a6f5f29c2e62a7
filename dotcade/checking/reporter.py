"""Sends what a trial finds to `dotcade check`, each with the game's own file and line."""

import inspect
import traceback
from collections.abc import Callable
from typing import Any

from dotcade.checking.clashes import clashes_in
from dotcade.checking.finding import Finding
from dotcade.checking.meter import Meter, Place
from dotcade.kit import contract
from dotcade.kit.arguments import wrong_argument
from dotcade.kit.folder import MAIN, Folder
from firmware.views.view import View

_KIND_LETTERS = 16  # Messages that begin alike for this long are of one kind.


class Reporter:
    def __init__(self, folder: Folder, meter: Meter, send: Callable[[Finding], None]) -> None:
        self._folder, self._meter, self._send = folder, meter, send
        self._sent: set[tuple[str, int, str]] = set()

    def send(
        self, place: Place | None, message: str, slow: bool = False, warning: bool = False
    ) -> None:
        """Once for each line and kind of message."""
        file, line = place or (MAIN, 1)
        key = file, line, message[:_KIND_LETTERS]
        if key not in self._sent:
            self._sent.add(key)
            self._send(Finding(file, line, message, slow, warning))

    def warn(self, place: Place | None, message: str) -> None:
        self.send(place, message, slow=True, warning=True)

    def send_from_running_line(self, message: str) -> None:
        for frame, line in traceback.walk_stack(inspect.currentframe()):
            if file := self._meter.file_of(frame.f_code.co_filename):
                return self.send((file, line), message)
        return self.send(None, message)

    def place_of(self, subject: Any) -> Place | None:
        """Where the game defines this function or class."""
        code = contract.code_of(subject)
        if code and (file := self._meter.file_of(code.co_filename)):
            return file, code.co_firstlineno
        return None

    def explain(self, error: BaseException, view: View | None) -> None:
        """Send the likeliest cause of an exception that stopped play."""
        meter = self._meter
        frames = traceback.extract_tb(error.__traceback__)
        places = [(meter.file_of(frame.filename), frame.lineno or 1) for frame in frames]
        files = self._folder.modules()
        own = [(file, line) for file, line in places if file and file in files]
        if argument := wrong_argument(error):
            self.send((meter.file_of(argument[0]) or MAIN, argument[1]), argument[2])
            return
        if not own and self.name_clashes(self.send):
            return
        if breach := contract.breach_behind(error, view):
            self.send(self.place_of(breach[0]), breach[1])
            return
        message = traceback.format_exception_only(error)[-1].strip()
        if isinstance(error, SystemExit):
            message = "exit() stops the whole console; set `result` to end the game"
        self.send(own[-1] if own else meter.last, message)

    def name_clashes(self, send: Callable[[Place, str], None]) -> bool:
        """Whether any of the game's names hides one of the kit's."""
        clashes = clashes_in(self._folder.package)
        for path, line, message in clashes:
            send((self._meter.file_of(path) or MAIN, line), message)
        return bool(clashes)
