import pytest

from firmware.ui.grid import Grid
from hal.buttons import DOWN, A
from tests.player import Player


def light(player):
    palette = player.display.palette
    return sum(sum(palette[index].to_bytes(3)) for index in player.display.pixels)


def test_left_alone_it_plays_itself_in_silence_and_then_dims():
    player = Player()
    awake = light(player)
    player.heard()
    player.wait(31_000)
    frames = set()
    for _ in range(20):
        player.wait(1000)
        frames.add(player["frame"])
    assert (player["screen"], len(frames) > 10) == ("attract", True)
    player.wait(110_000)
    assert player["screen"] == "asleep"
    assert 0 < light(player) < awake / 10
    assert (player.heard(), player.storage.read()) == ([], b"")
    player.press(A)
    assert (player["screen"], player["game"], light(player)) == ("title", None, awake)


@pytest.mark.parametrize("game", ["battleship", "four", "gomoku"])
@pytest.mark.parametrize(("idle_ms", "screen"), [(200_000, "attract"), (320_000, "asleep")])
def test_a_button_wakes_a_game_without_making_a_move(game, idle_ms, screen):
    player = Player()
    player.start(game, "computer", "easy")
    player.play((1, 1))
    player.goto(4, 4)
    before = player["board"], player["cursor"], player.storage.read()
    player.wait(idle_ms)
    assert player["screen"] == screen
    player.press(A, 1000)
    assert player["screen"] == "game"
    assert (player["board"], player["cursor"], player.storage.read()) == before


@pytest.mark.parametrize("leave", [lambda player: player.press(A), lambda p: p.wait(61_000)])
def test_an_exception_is_shown_and_reported_and_the_game_survives(monkeypatch, leave):
    def broken(*arguments):
        raise KeyError("пропал")

    player = Player()
    player.start("four")
    player.play((0, 0))
    with monkeypatch.context() as patch:
        patch.setattr(Grid, "point", broken)
        player.press(DOWN)
    assert player["screen"] == "error"
    line = broken.__code__.co_firstlineno + 1
    assert player["error"] == f"test_idle_and_errors.py:{line}\nKeyError: 'пропал'"
    assert "Traceback" in player.serial.text and player.serial.text.isascii()
    leave(player)
    assert player["screen"] == "menu"
    player.choose("four", "continue")
    assert player.cells("X") == [(0, 0)]
