"""The window's tools, with a stand-in for the user's answers and for the file dialogs."""

import sys
from pathlib import Path
from types import SimpleNamespace

import click
import pygame
import pytest
from PIL import Image

from boards.profile import load_profile
from dotcade.files import read_game, write_game
from dotcade.kit.folder import EXAMPLES, with_examples
from dotcade.playing.cabinet import Cabinet
from dotcade.playing.session import Session
from dotcade.playing.simulated import Simulated
from firmware.model.record import Record
from firmware.shell.routes import PAUSE, Route
from hal.buttons import DOWN, RIGHT, A, B
from simulator.picture import picture
from simulator.tools import Tool
from tests.commands import dotcade
from tests.windows import unseen  # noqa: F401

GAME = Path("game.dotcade")
CHANGES = "Save the changes to game.dotcade?"
REPLACES = "This replaces your unfinished game of four in a row."


class User:
    def __init__(self, cabinet, session):
        self.cabinet, self.session = cabinet, session
        self.machine = Simulated(cabinet, session, Path("out"))
        self.replies = []
        self.asked = []
        cabinet.window.ask = self._reply
        self.dialogs = SimpleNamespace(open_file=self._choose, save_file=self._choose)

    def _reply(self, question, *answers, selected=""):
        self.asked.append(question)
        assert self.replies[0] in answers, question
        return self.replies.pop(0)

    def _choose(self, title, folder, **options):
        reply = self.replies.pop(0)
        if isinstance(reply, Exception):
            raise reply
        return reply and str(Path(folder, reply))

    def use(self, request, *replies):
        """Returns what the window asked or told."""
        self.replies, self.asked = list(replies), []
        self.cabinet.attempt(self.machine.serve, request)
        assert self.replies == []
        self.wait(1)
        return self.asked

    def wait(self, frames):
        for _ in range(frames):
            self.machine.run_frame()

    def press(self, *buttons):
        for button in buttons:
            self.machine.push(button)
            self.machine.release(button)
            self.wait(20)

    def choose(self, row):
        for _ in range(12):
            if self.session.shell.router.screen.selection() != row:
                self.press(DOWN)
        self.press(A)

    def move(self):
        """Play on the next free cell of the row."""
        count = len(self.moves)
        for _ in range(5):
            if len(self.moves) == count:
                self.press(A, RIGHT)
        assert len(self.moves) == count + 1

    @property
    def moves(self):
        return self.session.record().moves

    @property
    def title(self):
        return pygame.display.get_caption()[0]


@pytest.fixture
def user(unseen, tmp_path, monkeypatch):  # noqa: F811
    monkeypatch.chdir(tmp_path)
    write_game(GAME, Record("four", moves=[0, 1]))
    session = Session(load_profile("pico-ws2812-16"), 1, tmp_path / "data")
    with Cabinet(session.profile, tuple(Tool)) as cabinet:
        user = User(cabinet, session)
        monkeypatch.setitem(sys.modules, "crossfiledialog", user.dialogs)
        yield user


def test_open_change_and_save(user):
    assert user.use(Tool.OPEN, "game.dotcade") == []
    assert (user.moves, user.title) == ([0, 1], "game.dotcade - Dotcade")
    user.move()
    assert user.title == "*game.dotcade - Dotcade"
    assert user.use(Tool.SAVE) == []
    assert sorted(read_game(GAME).moves) == sorted(user.moves)
    assert user.title == "game.dotcade - Dotcade"
    assert user.use(Tool.QUIT) == []
    assert not user.cabinet.running


@pytest.mark.parametrize(
    ("answer", "running", "moves"),
    [("Save", False, 3), ("Don't Save", False, 2), ("Cancel", True, 2)],
)
def test_closing_with_changes_asks(user, answer, running, moves):
    user.use(GAME)
    user.move()
    assert user.use(Tool.QUIT, answer) == [CHANGES]
    assert (user.cabinet.running, len(read_game(GAME).moves)) == (running, moves)


def test_a_failed_save_keeps_the_window_open(user):
    user.use(GAME)
    user.move()
    GAME.unlink()
    GAME.mkdir()
    assert "cannot be written" in user.use(Tool.QUIT, "Save", "OK")[1]
    assert user.cabinet.running


def test_a_game_of_no_file_closes_unasked_and_is_kept(user):
    user.session.enter("four")
    user.move()
    assert user.use(Tool.QUIT) == []
    again = Session(user.session.profile, 2, Path("data"))
    again.enter("four")
    assert again.record().moves == user.moves


def test_closing_asks_about_a_game_that_another_window_keeps_from_the_saves(user):
    user.session.enter("four")
    other = Session(user.session.profile, 2, Path("data"))
    other.remote.open(Record("four", moves=[7]))
    user.move()
    question = "Your game of four in a row is not saved, and this loses it."
    assert (user.use(Tool.QUIT, "Cancel"), user.cabinet.running) == ([question], True)
    assert user.use(Tool.QUIT, "Save", "mine") == [question]
    assert (read_game("mine.dotcade").moves, user.cabinet.running) == (user.moves, False)


def test_closing_asks_if_the_saves_cannot_be_written(user):
    Path("data/saves.bin").mkdir(parents=True)
    user.session.enter("four")
    user.move()
    assert "cannot be written" in user.use(Tool.QUIT, "Discard")[0]
    assert not user.cabinet.running


def test_a_real_time_match_survives_closing(user):
    session = Session(user.session.profile, 1, Path("data"), [*with_examples((), ["blocks"])])
    player = User(user.cabinet, session)
    session.enter("blocks")
    player.wait(150)
    moves = list(player.moves)
    assert player.use(Tool.QUIT) == []
    again = Session(session.profile, 2, Path("data"), session.added)
    again.enter("blocks")
    assert moves and again.record().moves == moves


def test_save_asks_if_the_file_has_been_changed_from_outside(user):
    user.use(GAME)
    user.move()
    write_game(GAME, Record("four", moves=[9]))
    assert "changed outside" in user.use(Tool.SAVE, "Cancel")[0]
    user.use(Tool.QUIT, "Save", "Cancel")
    assert (read_game(GAME).moves, user.cabinet.running) == ([9], True)
    user.use(Tool.SAVE, "Replace")
    user.move()
    assert (user.use(Tool.SAVE), len(read_game(GAME).moves)) == ([], 4)


def test_the_file_follows_its_game_through_the_menu(user):
    user.use(GAME)
    user.move()
    user.press(B)
    user.choose("quit")
    assert user.use(Tool.QUIT, "Cancel") == [CHANGES]
    user.press(A)
    user.choose("continue")
    user.move()
    user.use(Tool.SAVE)
    assert len(read_game(GAME).moves) == 4


def test_save_never_puts_another_game_in_the_file(user):
    user.use(GAME)
    user.press(B)
    user.session.journal.start("four")
    user.move()
    user.use(Tool.SAVE, "other")
    assert read_game(GAME).moves == [0, 1]
    assert read_game("other.dotcade").moves == user.moves


def test_an_added_extension_asks_before_it_replaces_a_file(user):
    Path("kept.dotcade").write_text("mine")
    user.use(GAME)
    assert user.use(Tool.SAVE_AS, "kept", "Cancel") == ["Replace kept.dotcade?"]
    assert Path("kept.dotcade").read_text() == "mine"
    assert "end the name in" in user.use(Tool.SAVE_AS, "wrong.psq", "OK")[0]


@pytest.mark.parametrize("request_", [Tool.NEW, GAME])
def test_replacing_unsaved_moves_asks(user, request_):
    user.session.enter("four")
    user.move()
    mine = list(user.moves)
    assert user.use(request_, "Cancel") == [REPLACES]
    user.use(request_, "Save", "")
    assert user.moves == mine
    user.use(request_, "Save", "mine")
    assert read_game("mine.dotcade").moves == mine != user.moves


def test_discarding_a_files_changes_asks_only_once(user):
    user.use(GAME)
    user.move()
    assert user.use(Tool.NEW, "Don't Save") == [CHANGES]
    assert (user.moves, user.title) == ([], "Dotcade")


def test_reopening_a_file_shows_what_was_just_saved_to_it(user):
    user.use(GAME)
    user.move()
    user.use(GAME, "Save")
    assert len(user.moves) == 3


def test_new_keeps_the_options(user):
    user.use(Tool.NEW)
    assert user.session.record().game == "battleship"
    user.session.journal.start("four", "computer", "easy", 1)
    user.use(Tool.NEW, *["Discard"] * bool(user.moves))
    record = user.session.record()
    assert (record.game, record.mode, record.level, record.side) == ("four", "computer", "easy", 1)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [("a.psq", "junk", "a.psq"), ("a.dotcade", "dotcade 1\ngame snake\nend", "--add DIR")],
)
def test_a_bad_file_harms_nothing(user, name, text, cause):
    user.use(GAME)
    user.move()
    Path(name).write_text(text)
    [message] = user.use(Path(name), "OK")
    assert cause in message
    assert (len(user.moves), user.title) == (3, "*game.dotcade - Dotcade")


@pytest.mark.parametrize("tool", [Tool.SAVE, Tool.SAVE_AS, Tool.PRINT])
def test_with_no_game_there_is_nothing_to_write(user, tool):
    assert "There is no game" in user.use(tool, "OK")[0]


def test_dialogs_that_are_cancelled_broken_or_missing(user, monkeypatch):
    assert user.use(Tool.OPEN, "") == user.use(Tool.OPEN, None) == []
    assert user.use(Tool.OPEN, RuntimeError("execution error: User canceled. (-128)")) == []
    assert "dialog failed: gone" in user.use(Tool.OPEN, OSError("gone"), "OK")[0]
    if sys.platform == "linux":
        monkeypatch.delitem(sys.modules, "crossfiledialog")
        monkeypatch.setenv("PATH", "")
        assert "zenity or kdialog" in user.use(Tool.OPEN, "OK")[0]


def test_print_hands_a_page_to_the_viewer(user, monkeypatch):
    launched = []
    monkeypatch.setattr(click, "launch", launched.append)
    user.use(GAME)
    user.use(Tool.PRINT)
    assert Path(launched[0]).read_bytes().startswith(b"%PDF")


def test_screenshots_in_one_second_are_all_kept(user):
    shown = picture(user.session.profile, *user.machine.pixels())
    for _ in range(3):
        user.machine.serve(Tool.SCREENSHOT)
    files = list(Path("out").iterdir())
    assert len(files) == 3
    with Image.open(files[0]) as image:
        assert image.tobytes() == shown.tobytes()


@pytest.mark.parametrize("tool", [Tool.SCREENSHOT, Tool.GIF, Tool.SCRIPT])
def test_no_recording_begins_without_a_folder_for_it(user, tool):
    Path("out").touch()
    assert "--captures" in user.use(tool, "OK")[0]
    assert not user.cabinet.window.look.active


def test_a_script_covers_files_that_have_since_gone(user):
    user.use(GAME)
    user.move()
    user.use(Tool.SCRIPT)
    user.use(Tool.METER)
    user.use(Tool.SAVE)
    user.press(B)
    user.choose("new_game")
    user.press(A)  # Which would ask, had the game not been saved.
    assert user.moves == []
    user.use(Tool.SCRIPT)
    GAME.unlink()
    assert dotcade("run", *Path("out").glob("*.txt")) == (0, "", "")
    assert not GAME.exists()


def test_an_added_games_illegal_file_leaves_the_game_in_play(user):
    dotcade("new", "lamps")
    session = Session(user.session.profile, 1, Path("data"), [Path("lamps")])
    maker = User(user.cabinet, session)
    session.enter("lamps")
    maker.move()
    write_game("bad.dotcade", Record("lamps", "solo", setup=session.record().setup, moves=[999]))
    assert "bad.dotcade: move 1 is illegal" in maker.use(Path("bad.dotcade"), "OK")[0]
    maker.move()
    assert (session.shell.router.screen.name, len(maker.moves)) == ("game", 2)


@pytest.mark.parametrize("other", ["raider", "blocks"])
def test_a_file_that_is_tried_and_not_opened_leaves_an_action_game_its_code(user, other):
    session = Session(load_profile("pico-hub75"), 1, Path("data"), list(EXAMPLES.values()))
    session.enter("raider")
    session.remote.wait(4000)
    check = session.shell.arcade.current().filed().check
    session.accepted(Record(other, "solo", setup=b"\1\2\3\1", moves=[0]), "a file")
    session.record().check = None
    assert session.shell.arcade.current().filed().check == check
    session.shell.router.jump(Route(PAUSE))
    session.remote.press(B)
    session.remote.wait(1000)
    assert session.shell.router.screen.name == "game"


def test_gomoku_is_pasted_and_copied_as_a_move_string(user):
    window = user.cabinet.window
    window.copy("F6 G7 f7g8\n")
    user.use(Tool.PASTE)
    assert (user.moves, user.session.record().options) == ([140, 126, 125, 111], {"size": "15"})
    user.use(Tool.COPY)
    assert window.pasted() == "f6g7f7g8"
    window.copy("a letter")
    assert "not a game of gomoku" in user.use(Tool.PASTE, "OK")[0]
    user.move()
    window.copy("h8")
    assert user.use(Tool.PASTE, "Cancel") == ["This replaces your unfinished game of gomoku."]
    assert len(user.moves) == 5


def test_one_of_a_files_games_is_chosen_and_saved_in_its_place(user):
    book = Path("book.sgf")
    book.write_text("(;B[aa])(;GN[Hard]AB[aa][bb]PL[W])(;B[cc])")
    user.use(book, "Cancel")
    assert not user.session.record()
    assert user.use(book, "-1", "-1", "Open")[-1] == "There are 3 games. Open game 2: Hard?"
    user.move()
    user.use(Tool.SAVE)
    assert read_game(book, 2).moves == user.moves != []
    assert (read_game(book, 1).moves, read_game(book, 3).moves) == ([0], [32])


def test_a_position_is_pasted_and_copied_as_sgf(user):
    window = user.cabinet.window
    window.copy("Try this:\n(;AB[aa][bb]PL[W])")
    user.use(Tool.PASTE)
    user.use(Tool.COPY)
    assert "AB[aa][bb]" in window.pasted() and "PL[W]" in window.pasted()


def test_saving_an_opened_sgf_keeps_its_comments_and_another_game_does_not_inherit_them(user):
    study = Path("study.sgf")
    study.write_text("(;GM[4];B[aa]C[Bold.])")
    user.use(study)
    user.move()
    user.use(Tool.SAVE)
    assert "C[Bold.]" in study.read_text() and read_game(study).moves == [0, 1]
    user.use(Tool.NEW)
    user.use(Tool.SAVE_AS, "other.sgf")
    assert "Bold" not in Path("other.sgf").read_text()
