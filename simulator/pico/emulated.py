"""An emulated Pico on the bench: its console, buttons, panel, buzzer and power."""

from base64 import b64decode, b64encode
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any, NamedTuple, Self

from PIL import Image

from boards.profile import DEFAULT, Profile, load_profile
from dotcade.errors import UserError
from dotcade.flashing.contents import console_with_games, why_source
from dotcade.flashing.image import START_FILE
from dotcade.flashing.program import program_on_drive
from dotcade.programs.program import Program
from simulator.pico import images
from simulator.pico.process import Process
from simulator.pico.wiring import heap_lacking_kb, parts_of

# By this time even a build from source takes buttons. A host that connects sooner may give up on
# a slow emulator, because what a board prints before its USB is up is lost.
STARTED_MS = 6000
MOST_HEAP_KB = 150


class Note(NamedTuple):
    ms: int
    hz: int
    lasted: int


class FlashOperation(NamedTuple):
    address: int
    size: int
    erases: bool  # Or else it programs.


class EmulatedPico:
    """A context manager, with the power on inside. All times are the chip's own.

    `files` is the drive. By default it is the one in a packed UF2, or else what `dotcade flash`
    writes for the profile, with the `games` in those folders or else a `program`, compiled unless
    `source`.
    `take_heap_kb` is allocated before code.py's first line, to stand for a smaller chip. A build
    for a Pico W alone also loses what that board's Wi-Fi takes.

    A `running` chip goes on between calls, as a host at `port` expects. Otherwise time passes only
    within calls, and the same calls always give the same result. `top_speed` is the most seconds
    that the chip lives through in one of ours; None is as many as it can. A Pico `beside` another
    takes both from that one, and their clocks stay within 2 ms of each other.
    """

    def __init__(
        self,
        uf2: Path | None,
        bootrom: Path | None,
        profile: Profile | None = None,
        files: Mapping[str, bytes] | None = None,
        *,
        games: Sequence[Path] = (),
        program: Program | None = None,
        source: bool = False,
        nvm: bytes = b"",
        take_heap_kb: int = 0,
        running: bool = True,
        top_speed: float | None = 1.0,
        listen: int = 0,
        beside: "EmulatedPico | None" = None,
    ) -> None:
        self.profile = profile or load_profile(DEFAULT)
        take_heap_kb += heap_lacking_kb(self.profile)
        parts = parts_of(self.profile)
        flash, rom = images.read_flash(uf2), images.read_bootrom(bootrom)
        if files is None and (games or program or source or not images.has_drive(flash)):
            compiled = not (source or why_source(images.version_of(flash)))
            if program:
                files = program_on_drive(program, self.profile, compiled)
            else:
                files = console_with_games(self.profile, games, compiled)
        if take_heap_kb:
            files = _with_heap_taken(files or {}, take_heap_kb)
        if files is not None:
            images.put_drive(flash, files)
        images.put_nvm(flash, nvm)
        self._setup = {
            "bootrom": b64encode(rom).decode(),
            "flash": b64encode(flash).decode(),
            "parts": parts,
            "listen": listen,
        }
        self._pace = running, top_speed
        self._beside = beside

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            if self._beside:
                self._process: Process = self._beside._process
            else:
                self._process = stack.enter_context(closing(Process(*self._pace)))
            self._bench: int = self._process.call(None, "build", self._setup)
            self.port = f"socket://127.0.0.1:{self._call('start')}"
            if self._beside:
                stack.callback(self._call, "stop")
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    @property
    def ms(self) -> float:
        """The time since the power first came on."""
        return float(self._call("ms"))

    @property
    def erases(self) -> int:
        """The flash sectors erased so far, four of them at every start."""
        return int(self._call("erases"))

    def wait(self, ms: float) -> None:
        self._call("wait", ms)

    def wait_for(self, text: str, ms: float = 10_000) -> bool:
        """Runs until the text is among what `printed` would give, or for `ms` at most."""
        return bool(self._call("wait", ms, text))

    def printed(self) -> str:
        """What the console has printed since the last call, up to its last 64 KB."""
        return str(self._call("printed"))

    def type(self, text: str) -> None:
        self._call("type", text)

    def hold(self, button: str, down: bool = True, kind: str | None = None) -> None:
        """Works a button, named as in hal.buttons.NAMES, on the first part of `kind` to have it."""
        self._call("hold", button, down, kind)

    def press(self, button: str, ms: float = 100, kind: str | None = None) -> None:
        self._call("press", button, ms, kind)

    def plug(self, kind: str, plugged: bool = True) -> None:
        """Pulls a part off its I2C bus, or puts it back, having lost its power meanwhile."""
        self._call("plug", kind, plugged)

    def join_uarts(self, other: "EmulatedPico", number: int = 0, joined: bool = True) -> None:
        """Crosses that UART's two wires with those of a Pico `beside` this one, or cuts them."""
        if other._process is not self._process:
            raise ValueError("only a Pico that was made `beside` the other can be joined to it")
        for sender, hearer in ((self, other), (other, self)):
            sender._call("sendUartTo", number, {"bench": hearer._bench} if joined else None)

    def serve_uart(self, number: int = 0) -> int:
        """Puts that UART on a port of 127.0.0.1, and gives the port."""
        return int(self._call("serveUart", number))

    def picture(self) -> Image.Image:
        """The panel's light, a pixel for each LED. A scanned panel is watched for one scan."""
        rgb = b64decode(self._call("picture"))
        return Image.frombytes("RGB", (self.profile.width, self.profile.height), rgb)

    def notes(self) -> list[Note]:
        """What the buzzer has played since the last call."""
        return [Note(**note) for note in self._call("notes")]

    def nvm(self) -> bytes:
        """`microcontroller.nvm` as it is now."""
        return self.flash(images.NVM)

    def flash(self, part: slice) -> bytes:
        return b64decode(self._call("flash", part.start, part.stop))

    def record_flash(self) -> None:
        """Note each erase and each write from now on, until the first `cut_during`."""
        self._call("recordFlash")

    def flash_operations(self) -> list[FlashOperation]:
        return [FlashOperation(*fields) for fields in self._call("flashOperations")]

    def cut_during(self, index: int, share: float, scattered: bool = False) -> None:
        """Go back to that recorded operation, and cut the power when that share of it is done.

        That is a share of its bytes, in order, or else of its bits, `scattered` all over.
        """
        self._call("cutDuring", index, share, scattered)

    def power_cut(self) -> None:
        """Off and on again. Only the flash survives, and a host has to connect anew."""
        self._call("powerCut")

    def _call(self, name: str, *arguments: Any) -> Any:
        return self._process.call(self._bench, name, *arguments)


def _with_heap_taken(files: Mapping[str, bytes], kilobytes: int) -> dict[str, bytes]:
    if START_FILE not in files:
        raise UserError(f"heap can be taken only from a drive that is given with its {START_FILE}")
    if not 0 < kilobytes <= MOST_HEAP_KB:
        raise UserError(f"the heap to take must be from 0 to {MOST_HEAP_KB} KB, not {kilobytes}")
    # On the first line, so that a traceback's line numbers stay right.
    ballast = f"_taken = bytearray({kilobytes * 1024}); ".encode()
    return {**files, START_FILE: ballast + files[START_FILE]}
