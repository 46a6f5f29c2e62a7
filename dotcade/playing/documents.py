"""New, Open, Save, Print, Copy and Paste, and the questions that keep them from losing a game."""

from pathlib import Path

import click

from dotcade.errors import UserError
from dotcade.files import move_string, write_game
from dotcade.files.formats import formats_for
from dotcade.files.text import FormatError
from dotcade.playing import dialogs
from dotcade.playing.cabinet import Cabinet
from dotcade.playing.camera import Camera
from dotcade.playing.session import Session
from dotcade.printing import draw_game
from firmware.model.record import Record
from firmware.screens.guard import would_lose
from firmware.shell.arcade import title_of


class Documents:
    """A file stays tied to its match, so Save never writes another game over it."""

    def __init__(self, cabinet: Cabinet, session: Session, camera: Camera) -> None:
        self._cabinet = cabinet
        self._window = cabinet.window
        self._session = session
        self._camera = camera
        self._folder = Path.cwd()
        self._path: Path | None = None
        self._record = Record("")  # The file's match: the very object that the shell plays on.
        self._written = Record("")  # What the file holds.
        self._opened_from = b""  # The file as it was opened, with any comments and variations.

    def follow(self) -> None:
        """Call this every frame."""
        play = self._session.shell.arcade.session
        if play and play.match.resumed and play.match.record == self._record:
            self._record = play.match.record  # Continuing a game makes a new object of it.
        title = "Dotcade"
        if self._path and (self._unsaved() or self._session.record() is self._record):
            title = f"{'*' * self._unsaved()}{self._path.name} - {title}"
        self._window.set_title(title)

    def new(self) -> None:
        """The present game again, with the same options; or the one that the menu shows."""
        session, arcade = self._session, self._session.shell.arcade
        session.wake()
        now = session.record()
        game = arcade.name or session.shell.router.screen.selection()
        if game not in arcade.names:
            game = arcade.latest
        if self._may_replace(game, None):
            self._path = None
            session.journal.start(
                game, *((now.mode, now.level, now.side, now.options) if now else ())
            )

    def choose_and_open(self) -> None:
        if path := dialogs.choose_to_open(self._window, self._folder):
            self.open(path)

    def open(self, path: Path) -> None:
        session = self._session
        record = session.read(path)
        session.wake()
        written = self._written
        if not self._may_replace(record.game, record):
            return
        if self._written is not written:  # What has just been saved may be this very file.
            record = session.read(path)
        session.journal.open(record)
        if opened := session.record():
            self._tie(path, opened)
            self._opened_from = path.read_bytes()
            self._cabinet.hint(f"Opened {path}")

    def save(self) -> None:
        record = self._session.record()
        if self._path and record is self._record:
            self._write(self._path, self._current("save"))
        elif self._path and not record and self._unsaved():
            self._write(self._path, self._record)
        else:
            self.save_as()

    def save_as(self) -> bool:
        record = self._current("save")
        if record is not self._record and not self.may_close():
            return False
        path = dialogs.choose_to_save(self._window, self._folder, formats_for(record.game))
        if path:
            self._write(path, record)
        return bool(path)

    def print(self) -> None:
        """The system's PDF viewer has the printers and their settings."""
        page = self._camera.store(".pdf", draw_game(self._current("print")).encode(".pdf"))
        self._cabinet.say(f"The page to print is {page}")
        click.launch(str(page))

    def copy(self) -> None:
        record = self._current("copy")
        if record.game != "gomoku":
            raise UserError("Only a game of gomoku can be copied as its moves.")
        self._window.copy(move_string.spell(record))
        self._cabinet.hint("Copied the moves")

    def paste(self) -> None:
        try:
            record = move_string.parse(self._window.pasted())
        except FormatError as error:
            raise UserError(f"Cannot paste: {error}") from error
        self._session.wake()
        if self._may_replace(record.game, record):
            self._path = None
            self._session.journal.open(record)
            self._cabinet.hint(f"Pasted a game of {record.options.get('rule', 'freestyle')}")

    def may_close(self) -> bool:
        """Offers to save the file's changes. False if the user thinks better of going on."""
        if not self._path or not self._unsaved():
            return True
        question = f"Save the changes to {self._path.name}?"
        answer = self._window.ask(question, "Save", "Don't Save", "Cancel")
        if answer == "Save":
            self._write(self._path, self._record)
        return answer != "Cancel"

    def _may_replace(self, game: str, newcomer: Record | None) -> bool:
        """The console keeps one unfinished match of each game."""
        shell = self._session.shell
        if not self.may_close():
            return False
        if not would_lose(shell.arcade, game):
            return True
        unfinished = shell.store.load(f"game:{game}")
        if unfinished and (unfinished == newcomer or (self._path and unfinished == self._record)):
            return True
        playing = self._session.record()
        answers = ["Save"] * bool(playing and playing.game == game) + ["Discard", "Cancel"]
        title = title_of(game, shell.stage.canvas).lower()
        question = f"This replaces your unfinished game of {title}."
        answer = self._window.ask(question, *answers)
        return self.save_as() if answer == "Save" else answer == "Discard"

    def _current(self, verb: str) -> Record:
        play = self._session.shell.arcade.session
        if not play:
            raise UserError(f"There is no game to {verb}: start or open one first.")
        play.match.fold()
        if play.match.overlong:
            raise UserError(f"This game is too long to {verb}: only its first moves were kept.")
        try:
            return play.filed()
        except ValueError as error:
            raise UserError(f"Cannot {verb}: {error}.") from error

    def _unsaved(self) -> bool:
        now, written = self._record, self._written
        same = now.moves == written.moves and now.skipped == written.skipped
        return not same or now.setup != written.setup

    def _write(self, path: Path, record: Record) -> None:
        opened_from = self._opened_from if record is self._record else b""
        write_game(path, record, opened_from)
        self._opened_from = opened_from
        self._tie(path, record)
        if record is self._session.record():
            self._session.journal.record()
        self._cabinet.say(f"Saved {path}")

    def _tie(self, path: Path, record: Record) -> None:
        self._path, self._record, self._written = path.absolute(), record, record.copy()
        self._folder = self._path.parent
