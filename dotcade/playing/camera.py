"""Screenshots and GIFs of the window's panel, and the folder that all recordings go to."""

import io
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import count
from pathlib import Path

from boards.profile import Profile
from dotcade.errors import UserError
from dotcade.files import write_file
from dotcade.playing.cabinet import Cabinet
from simulator.film import LONGEST_MS, Film
from simulator.picture import picture
from simulator.tools import Tool
from simulator.window import Request


class Camera:
    def __init__(
        self,
        cabinet: Cabinet,
        profile: Profile,
        folder: Path,
        pixels: Callable[[], tuple[bytes, Sequence[int]]],
    ) -> None:
        self._cabinet = cabinet
        self._profile = profile
        self._folder = folder.absolute()
        self._pixels = pixels
        self._film: Film | None = None
        self._encoder = ThreadPoolExecutor(1)  # Play goes on while a GIF is made.
        self._encoding: list[Future[Path]] = []

    def check_folder(self) -> None:
        """Before a recording begins, so that none is made in vain."""
        self._claim(".tmp").unlink()

    def store(self, suffix: str, data: bytes) -> Path:
        """Write a new file, named by the time."""
        path = self._claim(suffix)
        try:
            write_file(path, data)
        except UserError:
            path.unlink(missing_ok=True)
            raise
        return path

    def serve(self, request: Request) -> None:
        """For a window that has no tools but these."""
        if request is Tool.GIF:
            self.toggle_gif()
        elif request is Tool.SCREENSHOT:
            self.screenshot()
        elif request is Tool.QUIT:
            self._cabinet.running = False

    def screenshot(self) -> None:
        picture(self._profile, *self._pixels()).save(data := io.BytesIO(), "PNG")
        self._cabinet.say(f"Saved {self.store('.png', data.getvalue())}")

    def toggle_gif(self) -> None:
        if self._film:
            self._encoding.append(self._encoder.submit(self._encode, self._film))
            self._film = None
            self._cabinet.hint("Making the GIF…")
        else:
            self.check_folder()
            self._film = Film(self._profile)
            self.add_frame()
            self._cabinet.hint(f"Recording a GIF.  {Tool.GIF.hint} ends it.")
        self._cabinet.window.look.active ^= {Tool.GIF}

    def add_frame(self) -> None:
        if self._film:
            self._film.add(*self._pixels(), 0)
            if self._film.ms >= LONGEST_MS:
                self.toggle_gif()

    def report(self) -> None:
        """Tell of the GIFs that are ready."""
        while self._encoding and self._encoding[0].done():
            self._cabinet.say(f"Saved {self._encoding.pop(0).result()}")

    def close(self) -> None:
        if self._film:
            self.toggle_gif()
        jobs = self._encoding
        self._cabinet.window.wait_until(lambda: all(j.done() for j in jobs), "Making the GIF…")
        self._encoder.shutdown()
        self.report()

    def _encode(self, film: Film) -> Path:
        film.write_gif(data := io.BytesIO())
        return self.store(".gif", data.getvalue())

    def _claim(self, suffix: str) -> Path:
        stem = time.strftime("dotcade-%Y%m%d-%H%M%S")
        paths = (self._folder / f"{stem}{f'-{n}' * (n > 1)}{suffix}" for n in count(1))
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            path = next(path for path in paths if not path.exists())
            path.touch(exist_ok=False)
        except OSError as error:
            raise UserError(
                f"cannot write in {self._folder}: {error.strerror}; --captures DIR picks the folder"
            ) from None
        return path
