"""Films a script as it runs."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from boards.profile import Profile
from dotcade.errors import UserError
from dotcade.files import write_file
from dotcade.scripts.parser import Script
from dotcade.scripts.target import Target
from firmware.host.steps import PRESS_MS
from simulator.film import LONGEST_MS, Film

_TOO_LONG = f"--gif and --wav take at most {LONGEST_MS // 60_000} minutes; shorten the script"


@contextmanager
def filming(
    script: Script, target: Target, profile: Profile, gif: Path | None, wav: Path | None
) -> Iterator[None]:
    """The files are written after a failed step too, since they show what went wrong."""
    _check_length(script)
    for path in (gif, wav):
        if path and not path.absolute().parent.is_dir():
            raise UserError(f"{path}: there is no folder {path.parent}; make it first")
    if gif and wav and gif.resolve() == wav.resolve():
        raise UserError(f"{gif}: give --gif and --wav different files")
    film = Film(profile)

    def add_frame() -> None:
        if film.ms > LONGEST_MS:
            raise ValueError(_TOO_LONG)
        pixels, palette = target.pixels() if gif else (b"", [])
        film.add(pixels, palette, target.tone())

    add_frame()
    target.after_frame = add_frame
    try:
        yield
    finally:
        target.after_frame = None
        for path, write in ((gif, film.write_gif), (wav, film.write_wav)):
            if path:
                write(data := io.BytesIO())
                write_file(path, data.getvalue())


def _check_length(script: Script) -> None:
    """Refuse at once what plainly cannot fit."""
    total = 0
    for line, verb, arguments in script.steps:
        if verb in ("wait", "hold"):
            total += arguments[-1]
        elif verb == "press":
            total += 2 * PRESS_MS * (arguments[1] if arguments[1:] else 1)
        if total > LONGEST_MS:
            raise script.error(line, _TOO_LONG)
