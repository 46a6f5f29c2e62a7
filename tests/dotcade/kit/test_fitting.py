"""A game is weighed against the board that it is meant for."""

from functools import partial
from unittest.mock import Mock

import pytest

from boards.profile import load_profile
from dotcade.checking import checks
from dotcade.checking.fitting import MOST_CONSOLE_NAMES, Code, code_of, misfits
from dotcade.checking.meter import CostedDisplay
from dotcade.checking.trial import Effort
from dotcade.checking.weighing import Data, data_of
from dotcade.compiling import mpy
from dotcade.compiling.reach import PYTHONS_OWN
from dotcade.errors import UserError
from dotcade.flashing.image import drive_files
from dotcade.kit.added import files_for_drive
from dotcade.kit.folder import EXAMPLES, open_folders
from dotcade.kit.testing import Player
from hal.framebuffer import Framebuffer
from tests.dotcade.kit.games import COUNTER, PROBE, write_game
from tests.effort import exhaustive


def verdicts(board, data, names=10):
    found = misfits(Code(1000, names, "game.py", "game.py"), data, load_profile(board))
    return [(finding.warning, finding.message) for finding in found]


def test_the_room_follows_the_board_and_its_panel():
    data = Data(held=30_000)
    assert verdicts("pico-hub75", data) == verdicts("matrixportal-s3", data) == []
    ((warning, message),) = verdicts("picow-ws2812-16", data)
    assert not warning and "Pico W has" in message
    ((warning, message),) = verdicts("pico-max7219", data)  # It is for a Pico or a Pico W.
    assert warning and "Pico W has" in message


def test_an_action_games_own_modules_saving_and_names_all_count():
    board = "picow-ws2812-16"
    most = next(held for held in range(40_000, 0, -500) if not verdicts(board, Data(held)))
    assert verdicts(board, Data(most, is_action=True))
    assert verdicts(board, Data(most, saving=600))
    assert verdicts(board, Data(most - 7000), names=300)


def test_the_code_of_search_counts():
    source = (EXAMPLES["checkers"] / "game.py").read_bytes()
    searched = code_of({"game.py": source})
    own = code_of({"game.py": source.replace(b"Search", b"Seeker")})
    drive = drive_files(load_profile("pico-hub75"), compiled=True)
    assert searched.size - own.size > len(drive["firmware/model/search.mpy"])


def weighed(folder, source):
    player = Player(write_game(folder, source))
    player.wait(1000)
    return data_of(player.remote.shell.router.play.view, (), None)


def test_what_is_drawn_and_what_a_snapshot_holds_are_weighed(tmp_path, monkeypatch):
    monkeypatch.setattr(Framebuffer, "blitters", CostedDisplay.blitters)
    monkeypatch.setattr(Framebuffer, "meter", Mock(spent=0), raising=False)
    plain = weighed(tmp_path / "plain", PROBE)
    sky = PROBE.replace("class", 'SKY = Sprite("r\\n" * 100)\nclass')
    drawn = sky.replace('pixel(0, 0, "r")', "sprite(SKY, 0, 0)")
    grown = weighed(tmp_path / "drawn", drawn).held - weighed(tmp_path / "sky", sky).held
    assert 0 < grown - 100 * 4 * 4 * 2 < 500  # Four times as large, at two bytes a pixel.
    long = PROBE.replace("(self):", "(self):\n        self.map = bytes(range(200)) * 5")
    assert weighed(tmp_path / "long", long).saving - plain.saving > 3 * 1000


@pytest.fixture
def quickly(monkeypatch):
    monkeypatch.setattr(checks, "check", partial(checks.check, effort=Effort(frames=150)))


def test_flashing_refuses_a_game_for_the_board_that_is_plugged_in(tmp_path, quickly):
    game = write_game(tmp_path / "big", COUNTER + "TABLE = bytearray(30_000)\n")
    profile = load_profile("pico-max7219")
    assert files_for_drive([game], profile, "raspberry_pi_pico")
    with pytest.raises(UserError, match="would fail on the board"):
        files_for_drive([game], profile, "raspberry_pi_pico_w")


def test_a_game_that_would_fill_the_table_of_names_later_does_so_as_it_loads(tmp_path, quickly):
    source = f"{COUNTER}WORDS = {[f'w{number}x' for number in range(200)]}\n"
    games = write_game(tmp_path / "plain"), write_game(tmp_path / "wordy", source)
    files = files_for_drive(games, load_profile("pico-hub75"))
    assert files["dotcade_games/plain/game.py"].decode() == COUNTER
    assert files["dotcade_games/wordy/game.py"].decode().startswith(source + "\nfor _ in range(")


def test_the_console_has_no_more_names_than_check_allows_for():
    apart = ("firmware/games/", "firmware/peer/", "firmware/host/")
    drive = drive_files(load_profile("pico-hub75"), compiled=True)
    met = [
        data for path, data in drive.items() if path.endswith(".mpy") and not path.startswith(apart)
    ]
    free = 250  # On the emulated Pico, this many are CircuitPython's own or are never met.
    assert len(set().union(*map(mpy.names_in, met)) - PYTHONS_OWN) - free <= MOST_CONSOLE_NAMES


@pytest.mark.parametrize(
    ("board", "game"),
    [
        ("picow-ws2812-16", "blocks"),
        exhaustive("picow-ws2812-16", "checkers"),
        ("matrixportal-m4", "raider"),
    ],
)
def test_the_examples_that_play_on_a_small_board_are_accepted(board, game):
    report = checks.check(*open_folders([EXAMPLES[game]]), load_profile(board), Effort(frames=400))
    assert [finding for finding in report.findings if not finding.slow] == []
