import random

import pytest

from boards.profile import load_profile
from dotcade.playing.session import Session
from hal.buttons import DOWN, RIGHT, WHEEL, A
from simulator.controls import KEY_NAMES
from tests.commands import dotcade
from tests.dotcade.kit.games import playing, write_game
from tests.processes import lay_out_drive, stand_in
from tests.records import random_game

GAMES = "battleship", "four", "gomoku"


def frames(journal, count):
    for _ in range(count):
        journal.run_frame()


def meddle(session, seed, turns):
    """All that a window can do, at random, and often faster than the console can answer."""
    journal, chance = session.journal, random.Random(seed)
    for _ in range(turns):
        roll, button = chance.random(), chance.choice((0, 1, 2, 3, 4, 4, 4, 5, 6))
        if roll < 0.75:
            journal.push(button)
            frames(journal, chance.choice((0, 1, 2, 4, 20)))
            journal.release(button if roll < 0.7 else RIGHT)
        elif roll < 0.8:
            journal.push(WHEEL + button % 4)
        elif roll < 0.9:
            journal.click(chance.randrange(16), chance.randrange(16))
        elif roll < 0.93:
            journal.open(random_game(chance.choice(GAMES), seed=seed, moves=5))
        elif roll < 0.96:
            journal.start(chance.choice(GAMES), "computer", "easy", chance.randrange(2))
        elif session.record():
            journal.record()
        frames(journal, chance.choice((0, 1, 2, 3, 15)))


def recording(folder, board, seed, turns):
    """Made on a console that has been played before, and so has saves."""
    earlier = Session(load_profile(board), seed + 100, folder)
    meddle(earlier, seed + 100, 30)
    earlier.shell.close()
    session = Session(load_profile(board), -seed, folder, pace=seed % 2)
    session.enter(GAMES[seed % 3])
    session.journal.name_buttons(*KEY_NAMES)
    meddle(session, seed, turns)
    path = folder / "play.txt"
    path.write_text(session.journal.script(["A test."]), encoding="utf-8")
    return path


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize("seed", range(6))
def test_any_play_replays_exactly(seed, tmp_path):
    path = recording(
        tmp_path, ("pico-hub75", "pico-ws2812-16", "pico2-hub75-64")[seed // 2], seed, 80
    )
    assert "expect frame" in path.read_text()
    assert dotcade("run", path) == (0, "", "")


def test_it_replays_on_a_board(tmp_path):
    path = recording(tmp_path, "pico-hub75", 2, 40)
    with stand_in() as board:
        assert dotcade("run", path, "--port", board.url) == (0, "", "")


def test_a_recording_is_readable_and_can_fail(tmp_path):
    session = Session(load_profile("pico-hub75"), 7, tmp_path)
    journal = session.journal
    session.enter("four")
    for button, held in ((A, 2), (DOWN, 5)):
        journal.push(button)
        frames(journal, held)
        journal.release(button)
        frames(journal, 50)
    text = journal.script()
    assert text.split("\n\n")[:2] == [
        "board pico-hub75\nseed 7\nwork 70000",
        "start four\npress a\nwait 960\nhold down 100\nwait 960",
    ]
    (tmp_path / "s.txt").write_text(text.replace("hold down", "hold up"))
    assert "expected frame" in dotcade("run", tmp_path / "s.txt").err


def test_a_recording_expects_its_crashes_as_a_board_has_them_too(tmp_path):
    game = write_game(tmp_path / "bad", playing("1 / 0"))
    session = Session(load_profile("pico-hub75"), 7, tmp_path, [game])
    session.enter("bad")
    for _ in range(2):
        session.journal.push(A)
        frames(session.journal, 2)
        session.journal.release(A)
        frames(session.journal, 10)
    text, path = session.journal.script(), tmp_path / "s.txt"
    with stand_in(drive=lay_out_drive(session.profile, [game], tmp_path / "drive")) as board:
        for place in (("--add", game), ("--port", board.url)):
            path.write_text(text)
            assert dotcade("run", path, *place).status == 0
            path.write_text(text.replace('expect screen "error"', ""))
            assert "crashed, with game.py:11 ZeroDivisionError" in dotcade("run", path, *place).err
