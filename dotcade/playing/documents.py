"""New, Open, Save, Print, Copy and Paste, and the questions that keep them from losing a game."""

from pathlib import Path

import click

from dotcade.errors import UserError
from dotcade.files import LARGEST, formats, titles_in, write_game
from dotcade.files.text import FormatError
from dotcade.playing import dialogs
from dotcade.playing.cabinet import Cabinet
from dotcade.playing.camera import Camera
from dotcade.playing.session import Session
from dotcade.printing import draw_game
from firmware.model.record import PUZZLE, Record
from firmware.saves.log import checksum
from firmware.shell.arcade import title_of
from firmware.shell.door import CLOSING, DISCARD, LEAVING, losses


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
        self._number = 1  # Of the match, among that file's games.
        self._on_disk = b""  # As it was last opened or written.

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
        if arcade.session and arcade.session.puzzle:
            if self._may_leave_file():
                self._path = None
                session.journal.start(game, PUZZLE, options={PUZZLE: str(arcade.session.puzzle)})
        elif self._may_replace(game, None):
            self._path = None
            session.journal.start(
                game, *((now.mode, now.level, now.side, now.options) if now else ())
            )

    def choose_and_open(self) -> None:
        if path := dialogs.choose_to_open(self._window, self._folder):
            self.open(path)

    def open(self, path: Path) -> None:
        session = self._session
        if not (number := dialogs.choose_game(self._window, titles_in(path))):
            return
        record = session.read(path, number)
        session.wake()
        written = self._written
        if not self._may_replace(record.game, record):
            return
        if self._written is not written:  # What has just been saved may be this very file.
            record = session.read(path, number)
        session.journal.open(record)
        if opened := session.record():
            self._tie(path, opened)
            self._opened_from, self._number = self._on_disk, number
            self._cabinet.hint(f"Opened {path}")

    def save(self) -> None:
        record = self._session.record()
        if self._path and record is self._record:
            self._write_back(self._path, self._current("save"))
        elif self._path and not record and self._unsaved():
            self._write_back(self._path, self._record)
        else:
            self.save_as()

    def save_as(self) -> bool:
        record = self._current("save")
        if record is not self._record and not self._may_leave_file():
            return False
        path = dialogs.choose_to_save(self._window, self._folder, formats.formats_for(record))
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
        self._window.copy(formats.as_text(record))
        self._cabinet.hint("Copied the moves")

    def paste(self) -> None:
        data = self._window.pasted().encode(errors="replace")
        if len(data) > LARGEST:
            raise UserError("Cannot paste: the text is larger than 1 MB, which no game is")
        suffix = formats.suffix_of(data)
        if not (number := dialogs.choose_game(self._window, formats.titles(suffix, data))):
            return
        try:
            record = self._session.accepted(formats.parse(suffix, data, number), "Cannot paste")
        except FormatError as error:
            raise UserError(f"Cannot paste: {error}") from error
        self._session.wake()
        if self._may_replace(record.game, record):
            self._path = None
            self._session.journal.open(record)
            kind = "freestyle" if record.game == "gomoku" else self._title(record.game)
            self._cabinet.hint(f"Pasted a game of {record.options.get('rule', kind)}")

    def may_close(self) -> bool:
        """False if the user thinks better of closing the window."""
        return self._may_leave_file() and self._may_lose("", CLOSING, None)

    def _may_replace(self, game: str, newcomer: Record | None) -> bool:
        """The console keeps one unfinished match of each game."""
        return self._may_leave_file() and self._may_lose(game, LEAVING, newcomer)

    def _may_leave_file(self) -> bool:
        """Offers to save the file's changes."""
        if not self._path or not self._unsaved():
            return True
        question = f"Save the changes to {self._path.name}?"
        answer = self._window.ask(question, "Save", "Don't Save", "Cancel")
        if answer == "Save":
            return self._write_back(self._path, self._record)
        return answer != "Cancel"

    def _may_lose(self, game: str, leaving: int, newcomer: Record | None) -> bool:
        """The door's questions, in the window's words. The file's match has been asked about."""
        arcade = self._session.shell.arcade
        arcade.save()
        filed = self._record if self._path else None
        agreed = {self._mark(record) for record in (newcomer, filed) if record}
        while True:
            found = losses(arcade, game and f"game:{game}", leaving)
            question, mark = next((loss for loss in found if loss[1] not in agreed), ("", 0))
            if not question:
                return True
            if question == DISCARD:
                words = f"This replaces your unfinished game of {self._title(game)}."
            elif arcade.session and not arcade.session.fits:
                words = f"Your game of {self._title(arcade.name)} is not saved, and this loses it."
            else:
                words = "The saves cannot be written, so this loses what you have played."
            playing = self._session.record()
            answers = ["Save"] * bool(playing and self._mark(playing) == mark)
            answer = self._window.ask(words, *answers, "Discard", "Cancel")
            if answer == "Cancel" or (answer == "Save" and not self.save_as()):
                return False
            agreed.add(mark)

    def _mark(self, record: Record) -> int:
        return checksum(self._session.shell.store.packer.packed(record).pieces)

    def _title(self, game: str) -> str:
        return title_of(game, self._session.shell.stage.canvas).lower()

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

    def _write_back(self, path: Path, record: Record) -> bool:
        """False if the file has since been changed from outside, and the user spares it."""
        if _contents(path) not in (b"", self._on_disk):
            question = f"{path.name} has been changed outside this window. Replace it?"
            if self._window.ask(question, "Replace", "Cancel") == "Cancel":
                return False
        self._write(path, record)
        return True

    def _write(self, path: Path, record: Record) -> None:
        opened_from = self._opened_from if record is self._record else b""
        write_game(path, record, opened_from, self._number)
        self._opened_from = opened_from
        self._tie(path, record)
        if record is self._session.record():
            self._session.journal.record()
        self._cabinet.say(f"Saved {path}")

    def _tie(self, path: Path, record: Record) -> None:
        self._path, self._record, self._written = path.absolute(), record, record.copy()
        self._folder, self._on_disk = self._path.parent, _contents(path)


def _contents(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:  # Writing it will tell why.
        return b""
