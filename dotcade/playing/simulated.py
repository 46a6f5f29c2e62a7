"""The window on the simulated console."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, nullcontext
from importlib.metadata import version
from pathlib import Path

from dotcade.kit.reloader import Reloader
from dotcade.playing import lines
from dotcade.playing.cabinet import Cabinet
from dotcade.playing.camera import Camera
from dotcade.playing.documents import Documents
from dotcade.playing.session import Session
from dotcade.quoting import command_line
from hal.buttons import EXTRA, B
from simulator.controls import KEY_NAMES
from simulator.meter import Meter
from simulator.tools import Tool
from simulator.window import Request

_FRAMES_A_READING = 10  # Figures that change any faster cannot be read.


def play_simulated(session: Session, captures: Path, file: Path | None) -> None:
    with ExitStack() as stack:
        cabinet = stack.enter_context(Cabinet(session.profile, tuple(Tool)))
        machine = Simulated(cabinet, session, captures)
        stack.callback(machine.camera.close)
        stack.callback(machine.end_script)
        stack.callback(session.shell.close)
        if file:
            cabinet.window.show(*machine.pixels())
            cabinet.attempt(machine.serve, file)
        cabinet.run(machine)


class Simulated:
    def __init__(self, cabinet: Cabinet, session: Session, captures: Path) -> None:
        self._cabinet = cabinet
        self._look = cabinet.window.look
        self._session = session
        self._journal = session.journal
        self.camera = Camera(cabinet, session.profile, captures, self.pixels)
        self._documents = documents = Documents(cabinet, session, self.camera)
        self._reloader = Reloader(session.added) if session.added else None
        self._meter: Meter | None = None
        self._frames = 0
        self._advice: str | None = None
        self._tools: dict[Tool, Callable[[], object]] = {
            Tool.NEW: documents.new,
            Tool.OPEN: documents.choose_and_open,
            Tool.SAVE: documents.save,
            Tool.SAVE_AS: documents.save_as,
            Tool.PRINT: documents.print,
            Tool.COPY: documents.copy,
            Tool.PASTE: documents.paste,
            Tool.METER: self._toggle_meter,
            Tool.SCRIPT: self._toggle_script,
            Tool.GIF: self.camera.toggle_gif,
            Tool.SCREENSHOT: self.camera.screenshot,
            Tool.QUIT: self._quit,
        }
        self._journal.name_buttons(*KEY_NAMES)
        session.remote.after_frame = self._after_frame
        self._after_frame()  # For the frame that switched it on.

    def push(self, button: int) -> None:
        self._journal.push(button)

    def release(self, button: int) -> None:
        self._journal.release(button)

    def click(self, x: int, y: int) -> None:
        self._journal.click(x, y)

    def pixels(self) -> tuple[bytes, Sequence[int]]:
        return self._session.remote.pixels()

    def serve(self, request: Request) -> None:
        if isinstance(request, Path):
            self._documents.open(request)
        else:
            self._tools[request]()

    def run_frame(self) -> None:
        if self._reloader and (game := self._reloader.poll(self._session.shell)):
            self._journal.comment(f"{game} was edited and reloaded here, which a replay cannot do.")
            self._cabinet.hint(f"Reloaded {game}")
        with self._meter.frame() if self._meter else nullcontext():
            self._journal.run_frame()
        takes_b = self._session.shell.keys.claimed >> B & 1
        self._cabinet.window.controls.pause = EXTRA if takes_b else B
        self._frames += 1
        if self._meter and self._frames % _FRAMES_A_READING == 0:
            self._look.meter = self._meter.rows(*self.pixels())
        if error := self._session.shell.router.screen.error:  # The panel shows a few words.
            self._cabinet.hint(error.replace("\n", "  "))
        elif self._frames % _FRAMES_A_READING == 0:
            self._advise()
        self._documents.follow()
        self._cabinet.attempt(self.camera.report)

    def end_script(self) -> None:
        if Tool.SCRIPT not in self._look.active:
            return
        comments = [f"Recorded by Dotcade {version('dotcade')}. Replay it with `dotcade run FILE`."]
        comments += [f"Also give {command_line('--add', path)}" for path in self._session.added]
        script = self._journal.script(comments).encode(errors="replace")
        self._cabinet.say(f"Saved {self.camera.store('.txt', script)}")
        self._look.active.remove(Tool.SCRIPT)

    def _advise(self) -> None:
        advice = lines.advice(self._session.shell.console.line)
        if advice or self._advice:
            self._cabinet.hint(advice or "Linked with the other console.")
        self._advice = advice

    def _after_frame(self) -> None:
        self._cabinet.sound(self._session.remote.tone())
        self.camera.add_frame()

    def _toggle_script(self) -> None:
        if Tool.SCRIPT in self._look.active:
            self.end_script()
            return
        self.camera.check_folder()
        self._look.active.add(Tool.SCRIPT)
        self._journal.comment("Recording was switched on here.")
        self._cabinet.hint(f"Recording a script of all play so far.  {Tool.SCRIPT.hint} saves it.")

    def _toggle_meter(self) -> None:
        session = self._session
        self._meter = None if self._meter else Meter(session.profile, session.shell, session.added)
        self._look.meter = self._meter.rows(*self.pixels()) if self._meter else ()
        self._look.active ^= {Tool.METER}

    def _quit(self) -> None:
        self._cabinet.running = not self._documents.may_close()
