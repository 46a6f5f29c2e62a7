"""Works a console, and writes down each thing done to it as a script that does the same."""

import base64
import json
from collections.abc import Sequence

from dotcade.scripts.parser import BUTTONS, MAX_MS, spell_record
from firmware.host.remote import Remote
from firmware.host.steps import PRESS_MS
from firmware.model.record import COMPUTER, NORMAL, Record, spell_options
from firmware.model.rules import SECOND
from firmware.shell.shell import FRAME_MS
from hal.buttons import WHEEL

_NAMES = {button: name for name, button in BUTTONS.items()}
_EXPECTED = ("screen", "game", "moves", "result", "board", "frame")


class Journal:
    """Give it a console that has just been switched on. Most methods are as on Remote."""

    def __init__(self, remote: Remote, board: str, seed: int, saves: bytes) -> None:
        self._remote = remote
        self._head = [f"board {board}", f"seed {seed}", f"work {remote.shell.work_per_frame}"]
        self._head += [f"saves {line}" for line in base64.encodebytes(saves).decode().split()]
        self._steps: list[tuple[str, str, int]] = []  # The verb, its text, and its number.

    def run_frame(self) -> None:
        self._remote.wait(FRAME_MS)
        steps, ms = self._steps, FRAME_MS
        if steps and steps[-1][0] == "wait" and steps[-1][2] + ms <= MAX_MS:
            ms += steps.pop()[2]
        # `press` and `hold` end with a pause, which lasts longer while the shell has a task.
        if not (ms >= PRESS_MS and not self._remote.shell.router.task and self._fold_press()):
            steps.append(("wait", "", ms))
        self._expect_crash()

    def push(self, button: int) -> None:
        verb = "wheel" if button >= WHEEL else "push"
        # Its number keeps a yes that is refused from becoming a `press`, which would wait.
        self._steps.append((verb, _NAMES[button % WHEEL], self._remote.too_soon(button)))
        self._remote.push(button)

    def release(self, button: int) -> None:
        self._note("release", _NAMES[button])
        self._remote.release(button)

    def click(self, x: int, y: int) -> None:
        self._note("click", f"{x} {y}")
        self._remote.click(x, y)

    def press(self, button: int) -> None:
        self._note("press", _NAMES[button])
        self._remote.press(button)
        self._expect_crash()

    def name_buttons(self, *names: str) -> None:
        self._note("names", " ".join(names))
        self._remote.name_buttons(*names)

    def start(
        self,
        game: str,
        mode: str | None = None,
        level: str = NORMAL,
        side: int = 0,
        options: dict[str, str] | None = None,
    ) -> None:
        words = [game] + [f"mode={mode}"] * bool(mode) + [f"level={level}"] * (level != NORMAL)
        words += [f"side={SECOND}"] * (side and mode == COMPUTER)
        self._note("start", " ".join([*words, spell_options(options or {})]).strip())
        self._remote.start(game, mode, level, side, options)
        self._expect_crash()

    def resume(self, game: str) -> None:
        self._note("resume", game)
        self._remote.resume(game)
        self._expect_crash()

    def open(self, record: Record) -> None:
        self._note("open", spell_record(record))
        self._remote.open(record)
        self._expect_crash()

    def record(self) -> Record:
        self._note("filed", "")
        return self._remote.record()

    def comment(self, text: str) -> None:
        self._note("#", " ".join(text.split()))

    def script(self, comments: Sequence[str] = ()) -> str:
        """Everything since power-on, and then what the console should be showing."""
        lines = [*(f"# {' '.join(comment.split())}" for comment in comments), *self._head, ""]
        for verb, text, ms in self._steps:
            number = str(ms) if verb in ("wait", "hold") else ""
            lines.append(" ".join(filter(None, (verb, text, number))))
        state = self._remote.state()
        lines += ["", *(f"expect {key} {json.dumps(state[key])}" for key in _EXPECTED), ""]
        return "\n".join(lines)

    def _note(self, verb: str, text: str) -> None:
        self._steps.append((verb, text, 0))

    def _expect_crash(self) -> None:
        if self._remote.take_crashes():
            self._note("expect", 'screen "error"')

    def _fold_press(self) -> bool:
        """Make one step of the last push and release, if nothing but time came between them."""
        steps = self._steps
        if len(steps) < 2 or steps[-1][0] != "release":
            return False
        name = steps[-1][1]
        ms = steps[-2][2] if steps[-2][0] == "wait" else 0
        count = 3 if ms else 2
        if steps[-count:][0] != ("push", name, 0):
            return False
        steps[-count:] = [("press", name, 0) if ms == PRESS_MS else ("hold", name, ms)]
        return True
