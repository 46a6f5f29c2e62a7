"""The simulated console of one window, from power-on. It needs no display."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from boards.profile import Profile
from boards.table import suggestion
from dotcade.errors import UserError
from dotcade.files import read_game
from dotcade.kit.added import mount
from dotcade.kit.explainer import explain_mistakes
from dotcade.kit.lineup import chosen_folders
from dotcade.scripts.journal import Journal
from dotcade.scripts.target import wait_for_first_screen
from firmware.games import BUILT_IN
from firmware.model.record import Record
from firmware.model.rng import SEEDS
from firmware.saves.log import BLANK
from firmware.saves.records import begun
from hal.buttons import B
from hal.drivers.file_storage import FileStorage
from hal.line import Line
from simulator.headless import headless
from simulator.trial import try_out

# Lines of thought a frame: 25 times a Pico's, and a few milliseconds of a desktop's. It is a count
# and not a time, so that a recording takes the same frames wherever it is replayed.
FAST_WORK = 70_000


class Session:
    """Work the console through `journal`, so that the play can be saved as a script."""

    def __init__(
        self,
        profile: Profile,
        seed: int,
        data: Path,
        added: Sequence[Path] = (),
        pace: bool = False,
        line: Line | None = None,
    ) -> None:
        self.profile = profile
        self.added = chosen_folders(profile, added)
        self._games = mount(self.added)
        saves = b""
        with suppress(OSError):  # The console itself tells of that, and plays on.
            saves = FileStorage(data).read().rstrip(BLANK)
        work = None if pace else FAST_WORK
        self.remote = headless(profile, seed, data, self._games, work_per_frame=work, line=line)
        self.shell = self.remote.shell
        self.shell.stage.sound.begun = None
        explain_mistakes(self.shell)
        wait_for_first_screen(self.remote)
        self.journal = Journal(self.remote, profile.source, seed % SEEDS, saves)

    def record(self) -> Record | None:
        """Of the match being played; not a copy."""
        playing = self.shell.arcade.session
        return playing.match.record if playing else None

    def enter(self, game: str) -> None:
        """Continue the game's unfinished match, or else begin one."""
        names = self.shell.arcade.names
        if game not in names:
            raise UserError(f"no game is named {game!r}; {suggestion(game, names)}")
        with suppress(ValueError):  # The panel shows why.
            if begun(self.shell.store.values.get(f"game:{game}")):
                self.journal.resume(game)
            else:
                self.journal.start(game)

    def wake(self) -> None:
        if self.shell.router.screen.name in ("attract", "idle", "asleep"):
            self.journal.press(B)

    def read(self, path: Path, number: int = 1) -> Record:
        return self.accepted(read_game(path, number), str(path))

    def accepted(self, record: Record, source: str) -> Record:
        """The same, if this console is sure to open it."""
        if record.game not in self.shell.arcade.names:
            raise UserError(f"{source}: it holds a game of {record.game}; add that with --add DIR")
        if record.game not in BUILT_IN:  # Only its own rules can judge its moves.
            try:
                try_out(record, self.shell, self._games)
            except ValueError as error:
                raise UserError(f"{source}: {error}") from None
        return record
