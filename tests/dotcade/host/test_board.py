"""The sessions and the commands, against the firmware in another process."""

import time
from functools import partial

import pytest

from boards.profile import load_profile
from dotcade.cli import main
from dotcade.host.channel import BoardError
from dotcade.host.parts import fetch_all
from dotcade.link import connect
from firmware.model.record import Record
from firmware.saves import log
from firmware.saves.parser import parse
from firmware.saves.store import Store
from hal.buttons import A
from hal.storage import SIZE
from hal.virtual import MemoryStorage
from simulator.headless import headless

SCRIPT = """\
start four mode=computer level=easy
press a
settle
state
hold right 500
click 3 3
press b
state
"""


def dotcade(*arguments):
    with pytest.raises(SystemExit) as leaving:
        main([str(argument) for argument in arguments])
    return leaving.value.code or 0


def saves_with(*moves):
    storage = MemoryStorage()
    Store(storage).keep("game:four", Record("four", moves=list(moves)))
    return storage.read()


def until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def test_run_prints_what_the_simulator_does_and_leaves_the_saves(url, tmp_path, capsys):
    script = tmp_path / "script.txt"
    script.write_text(SCRIPT)
    with connect(url) as board:
        board.restore(saves_with(1, 2))
    assert dotcade("run", script, "--seed", 5, "--board", "pico-ws2812-16") == 0
    simulated = capsys.readouterr().out
    assert dotcade("run", script, "--seed", 5, "--port", url) == 0
    assert capsys.readouterr().out == simulated != ""
    with connect(url) as board:
        assert board.saves() == saves_with(1, 2)


def test_a_contradicting_profile_is_refused(url):
    with pytest.raises(BoardError, match="flashed as pico-ws2812-16"):
        connect(url, load_profile("pico-hub75")).__enter__()


def test_every_frame_and_note_can_be_recorded(url):
    def film(target):
        frames = []
        target.after_frame = lambda: frames.append((target.pixels(), target.tone()))
        target.resume("four")
        target.press(A)
        target.wait(300)
        return frames

    with connect(url) as board, board.script(2, saves_with(0, 1), 900) as linked:
        local = headless(board.profile, 2, saves=saves_with(0, 1), work_per_frame=900)
        frames = film(linked)
        assert frames == film(local) and any(hertz for _, hertz in frames)
        assert Store(MemoryStorage(linked.saves())).load("game:four").moves == [0, 1, 12]


def test_records_go_both_ways_and_a_refusal_keeps_the_session(url):
    record = Record("gomoku", moves=list(range(0, 120, 2))[::7])
    with connect(url) as board, board.script(1) as target:
        target.open(record)
        with pytest.raises(ValueError, match="no game is named шахматы"):
            target.start("шахматы")
        with pytest.raises(ValueError, match="too long for a board"):
            target.open(Record("four", moves=[1] * 10_000))
        assert target.record() == record


def test_the_mirror_shows_sounds_and_steers_the_players_own_game(url):
    with connect(url) as board:
        board.restore(b"")
        state_parts = partial(fetch_all, board.channel.call, "state_parts")
        with board.mirror() as mirror:
            until(mirror.tone)  # The title's melody.
            shows = mirror.shows
            for _ in range(5):  # Title, menu, options, and into a game of battleship.
                mirror.push(A)
                mirror.release(A)
            until(lambda: any("moves" in part and part["moves"] for part in state_parts()))
            until(lambda: mirror.shows > shows)
            mirror.check()
        assert "game:battleship" in parse(board.saves())[0]


def test_a_backup_plays_in_the_simulator_and_goes_back(url, tmp_path, capsys):
    with connect(url) as board:
        board.restore(saves_with(3, 4))
    assert dotcade("backup", tmp_path, "--port", url) == 0
    simulator = headless(load_profile("pico-hub75"), 1, tmp_path)
    simulator.resume("four")
    simulator.press(A)
    simulator.shell.close()
    assert dotcade("backup", tmp_path, "--port", url) == 1
    assert "--force" in capsys.readouterr().err
    assert dotcade("restore", tmp_path, "--port", url) == 0
    assert (tmp_path / "replaced-1.bin").read_bytes() == saves_with(3, 4)
    with connect(url) as board:
        assert Store(MemoryStorage(board.saves())).load("game:four").moves == [3, 4, 12]


def test_full_saves_go_there_and_back(url):
    data = bytes(range(1, 129)) * (SIZE // 128)
    with connect(url) as board:
        board.restore(log.MAGIC + b"\x09\x00\x00\xf6" + data[7:])  # A newer version's: untouched.
        assert board.saves()[7:] == data[7:]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "holds no saves"),
        (b"hello", "not a file of Dotcade saves"),
        (saves_with(1) + bytes(SIZE), "not a file of Dotcade saves"),
        (saves_with(1)[:-4], "damaged"),
        (log.MAGIC + b"\x09\x00\x00\xf6", "newer"),
    ],
    ids=["empty", "text", "long", "cut", "newer"],
)
def test_a_bad_backup_is_refused_before_the_board_is_touched(data, cause, tmp_path, capsys):
    (tmp_path / "backup").write_bytes(data)
    assert dotcade("restore", tmp_path / "backup", "--port", "/no/such/port") == 1
    assert cause in capsys.readouterr().err
