"""Run these with `pytest`. A Player works the real console, with no window and no waiting."""

import time
from pathlib import Path

from dotcade.kit.testing import Player

GAME = Path(__file__).parent.parent


def picture_at(monkeypatch, hour, minute, *buttons):
    monkeypatch.setattr(time, "localtime", lambda: (2030, 1, 1, hour, minute, 0))
    player = Player(GAME)
    for button in buttons:
        player.do(f"press {button}", "wait 800")
    player.wait(1000)
    return player.state["frame"]


def test_the_arrows_set_it(monkeypatch):
    set_by_hand = picture_at(monkeypatch, 0, 0, "down", "right", "right")
    assert set_by_hand == picture_at(monkeypatch, 23, 2) != picture_at(monkeypatch, 0, 0)
