"""dotcade emulate"""

import math
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import click
from PIL import Image

from boards.profile import Profile
from dotcade.errors import UserError
from dotcade.options import add_option, board_option, program_option, refuse_beside_program
from dotcade.programs.program import Program
from firmware.host import wire
from simulator.pico import EmulatedPico, images
from simulator.pico.emulated import MOST_HEAP_KB, STARTED_MS

Event = tuple[float, Callable[[EmulatedPico], None]]  # What is done, and at which millisecond.

_FILE = click.Path(dir_okay=False, path_type=Path)
_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_TITLE = re.compile(r"\x1b\]0;.*?\x1b\\")
_STEP_MS = 100
_HELD_MS = 100
_BETWEEN_ERASES_MS, _MOST_WAITS = 100, 20  # Of one rewrite of the saves.
_SHOT_SCALE = 10


def _presses(_context: object, _option: object, values: tuple[str, ...]) -> list[Event]:
    events: list[Event] = []
    for press in (press.strip() for value in values for press in value.split(",")):
        match = re.fullmatch(r"(\d{1,9}):(\w+)(?::(\d{1,9}))?", press)
        if not match:
            raise click.BadParameter(f"{press!r} is not like 6000:a or 6500:down:400")
        ms, button, held = int(match[1]), match[2].lower(), int(match[3] or _HELD_MS)
        events.append((0, partial(EmulatedPico.hold, button=button, down=False)))  # Checks it.
        events.append((ms, partial(EmulatedPico.hold, button=button, down=True)))
        events.append((ms + held, partial(EmulatedPico.hold, button=button, down=False)))
    return events


def _shots(_context: object, _option: object, values: tuple[str, ...]) -> list[Event]:
    events: list[Event] = []
    for shot in values:
        match = re.fullmatch(r"(\d{1,9}):(.+\.png)", shot, re.IGNORECASE)
        if not match:
            raise click.BadParameter(f"{shot!r} is not like 7500:menu.png")
        events.append((int(match[1]), partial(_save_picture, path=Path(match[2]))))
    return events


@click.command()
@click.option("--uf2", type=_FILE, help="CircuitPython for the Raspberry Pi Pico.")
@click.option("--bootrom", type=_FILE, help="The RP2040's boot ROM: rp2040js's demo/bootrom.ts.")
@board_option
@add_option
@program_option
@click.option("--source", is_flag=True, help="Run source files, rather than compiled ones.")
@click.option("--drive", type=_FOLDER, help="Run this folder's files in place of a build.")
@click.option("--nvm", type=_FILE, help="Start with this nvm, if it exists, and keep it there.")
@click.option(
    "--take-heap",
    type=click.IntRange(0, MOST_HEAP_KB),
    default=0,
    metavar="KB",
    help="Take this much heap away. 28 stands for a MatrixPortal M4.",
)
@click.option(
    "--listen", type=click.IntRange(1, 65535), metavar="PORT", help="Default: any free port."
)
@click.option(
    "--seconds", type=click.FloatRange(0), help="Stop after this much of the chip's time."
)
@click.option("--until", metavar="TEXT", help="Stop when the console prints this.")
@click.option(
    "--press",
    metavar="MS:BUTTON[:HELD]",
    multiple=True,
    callback=_presses,
    help=f"Press a button at that time, for {_HELD_MS} ms unless told.",
)
@click.option(
    "--shot", metavar="MS:FILE.png", multiple=True, callback=_shots, help="Picture the panel."
)
@click.option("--notes", is_flag=True, help="At the end, list what the buzzer played.")
def command(
    uf2: Path | None,
    bootrom: Path | None,
    profile: Profile,
    added: tuple[Path, ...],
    program: Program | None,
    source: bool,
    drive: Path | None,
    nvm: Path | None,
    take_heap: int,
    listen: int | None,
    seconds: float | None,
    until: str | None,
    press: list[Event],
    shot: list[Event],
    notes: bool,
) -> None:
    """Run a build on real CircuitPython on an emulated Pico."""
    events = sorted(press + shot, key=lambda event: event[0])
    end = math.inf if seconds is None else seconds * 1000
    if events and events[-1][0] > end:
        raise UserError(f"--seconds {seconds:g} ends before the event at {events[-1][0]} ms")
    if drive and (added or source):
        raise UserError("--drive runs a folder as it is, so leave out --add and --source")
    if program:
        refuse_beside_program(add=added, drive=drive)
    serves = bool(listen) or (seconds is None and until is None)
    pico = EmulatedPico(
        uf2,
        bootrom,
        profile,
        _files_in(drive) if drive else None,
        games=added,
        program=program,
        source=source,
        nvm=_read_nvm(nvm) if nvm else b"",
        take_heap_kb=take_heap,
        running=False,
        top_speed=1 if serves else None,
        listen=listen or 0,
    )
    with pico:
        found = False
        try:
            with suppress(KeyboardInterrupt):
                found = _run(pico, events, end, until, serves)
        finally:
            if nvm:
                nvm.write_bytes(_whole_nvm(pico))
        for note in pico.notes() if notes else ():
            click.echo(f"{note.ms} ms: {note.hz} Hz for {note.lasted} ms")
        if until is not None and not found:
            raise UserError(f"the console did not print {until!r} in {pico.ms / 1000:.1f} s")


def _files_in(drive: Path) -> dict[str, bytes]:
    paths = [path for path in drive.rglob("*") if path.is_file()]
    if sum(path.stat().st_size for path in paths) > images.FLASH_BYTES:
        raise UserError(f"{drive} holds more than a Pico's drive can")
    return {path.relative_to(drive).as_posix(): path.read_bytes() for path in paths}


def _read_nvm(path: Path) -> bytes:
    """The file is overwritten at the end, so anything but an nvm is refused."""
    if not path.exists():
        path.write_bytes(b"\xff" * images.NVM_BYTES)
    if path.stat().st_size not in (0, images.NVM_BYTES):
        raise UserError(
            f"{path} is not a Pico's nvm of {images.NVM_BYTES} bytes; name a new file, "
            "and bring saves in with `dotcade restore`"
        )
    return path.read_bytes()


def _whole_nvm(pico: EmulatedPico) -> bytes:
    """The drive is not kept, and with it goes the copy that would mend a half-written nvm."""
    for _ in range(_MOST_WAITS):
        erases = pico.erases
        pico.wait(_BETWEEN_ERASES_MS)
        if pico.erases == erases:
            break
    return pico.nvm()


def _run(
    pico: EmulatedPico, events: list[Event], end: float, until: str | None, announce: bool
) -> bool:
    """Shows what the console prints, a line at a time. Tells whether `until` came."""
    line = ""
    try:
        while True:
            while events and events[0][0] <= pico.ms:
                events.pop(0)[1](pico)
            if pico.ms >= end:
                return False
            pico.wait(min(min(events[0][0] if events else end, end) - pico.ms, _STEP_MS))
            text = _TITLE.sub("", line + pico.printed())
            *lines, line = text.split("\n")
            for whole in lines:
                if whole.strip() and not whole.startswith(wire.REPLY):  # Those are for the host.
                    click.echo(whole.rstrip("\r"))
            if announce and pico.ms >= STARTED_MS:
                click.echo(f"Serving the console for --port {pico.port}; Ctrl-C stops.", err=True)
                announce = False
            if until is not None and until in text:
                return True
    finally:
        if line:
            click.echo(line)


def _save_picture(pico: EmulatedPico, path: Path) -> None:
    picture = pico.picture()
    size = picture.width * _SHOT_SCALE, picture.height * _SHOT_SCALE
    picture.resize(size, Image.Resampling.NEAREST).save(path)
