"""The shell, a frame at a time: a page cannot wait in the firmware's own loop."""

from __future__ import annotations

import json
import random

from firmware.game import RefusedError
from firmware.model.rng import SEEDS
from firmware.saves.store import NEWER
from firmware.shell.match_routes import open_match, resume_match
from firmware.shell.routes import GAME_MENU, Route
from firmware.shell.shell import FRAME_MS, Shell
from hal.clock import elapsed
from simulator.web.parts import build_console

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.model.record import Record

# The page gets its turn after this long, however fast the device, and thinking then goes on.
_THINKING_MS = 6


class Machine:
    """`added` is JSON: the packages of the games that were added."""

    def __init__(self, page: Any, panel: Any, added: str) -> None:
        self._page = page
        self._added: list[str] = json.loads(added)
        self._switch_on(panel)

    def frame(self) -> int:
        """Gives the milliseconds until the next one is due."""
        shell, clock = self.shell, self.shell.console.clock
        began = clock.now()
        shell.step()
        while shell.thinking() and not shell.pressed and elapsed(began, clock.now()) < _THINKING_MS:
            shell.work()
        if shell.memory.restart_due:
            self.change_panel(self._panel)
        return 0 if shell.thinking() else max(FRAME_MS - elapsed(began, clock.now()), 0)

    def screen(self) -> str:
        return self.shell.router.screen.name

    def error(self) -> str:
        """The whole of what the panel shows a few words of."""
        return self.shell.router.screen.error or ""

    def claimed(self) -> int:
        """A bit for each button that an action game is taking as it is held."""
        return self.shell.keys.claimed

    def rest(self) -> None:
        """Fall silent and save, since the page may never get another frame."""
        self.shell.close()

    def enter(self, game: str) -> None:
        self.shell.router.follow(Route(GAME_MENU, game=game))

    def change_panel(self, panel: Any) -> None:
        """A match that was being played goes on."""
        arcade = self.shell.arcade
        game = arcade.name if arcade.session and self.shell.router.play else ""
        self.shell.switch_off()
        self._switch_on(panel)
        if game and "game:" + game in self.shell.store.values:
            self.shell.router.follow(resume_match(self.shell.arcade, game))

    def saves(self) -> str:
        """As saves.bin holds them, even if the browser refuses to store them."""
        self.rest()
        if self.shell.store.trouble == NEWER:
            return self.shell.console.storage.read().hex()
        return b"".join(self.shell.store.image()).hex()

    def open(self, name: str, contents: str) -> str:
        """Opens a game file or a saves.bin, and gives a sentence for the visitor."""
        from dotcade.files.formats import FORMATS
        from simulator.web.opening import read_game, read_saves  # Few visits need them.

        data, suffix = bytes.fromhex(contents), "." + name.rpartition(".")[2].lower()
        try:
            if suffix in FORMATS:
                opened = self._open_game(read_game(suffix, data))
            elif suffix == ".bin":
                opened = self._open_saves(read_saves(data), name)
            else:
                endings = " or ".join(sorted(FORMATS))
                raise RefusedError(f"not a saves.bin, nor a game file, which ends in {endings}")
        except RefusedError as error:
            return f"{name}: {error}."
        except OSError:
            return "This browser does not let the page store anything."
        return f"Opened {name}." if opened else "Nothing was changed."

    def _open_game(self, record: Record) -> bool:
        from firmware.shell.door import losses
        from simulator.web.opening import try_out

        shell, arcade = self.shell, self.shell.arcade
        if record.game not in arcade.names:
            raise RefusedError(f"it holds a game of {record.game}, which this page does not have")
        try_out(record, shell.console, self._added)
        question = f"Replace your unfinished game of {record.game.replace('_', ' ')}?"
        if losses(arcade, "game:" + record.game) and not self._page.ask(question):
            return False
        shell.router.follow(open_match(arcade, record))
        arcade.note_in_file(record)
        return True

    def _open_saves(self, data: bytes, name: str) -> bool:
        self.rest()
        question = f"Replace the games, scores and settings in this browser with those in {name}?"
        if self.shell.console.storage.read() and not self._page.ask(question):
            return False
        self.shell.console.storage.replace([data])
        self.shell.arcade.session = None  # Or leaving it would save it among the new ones.
        self.shell.router.leave_game()
        self._switch_on(self._panel)
        return True

    def _switch_on(self, panel: Any) -> None:
        self._panel = panel
        self.shell = Shell(build_console(self._page, panel), random.randrange(SEEDS), self._added)
