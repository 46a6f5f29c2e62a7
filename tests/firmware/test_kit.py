"""What makers' games and their saves rely on from one version to the next."""

import itertools

import pytest

from dotcade.kit.testing import Player
from firmware import kit
from tests.dotcade.kit.games import COUNTER, PROBE, playing, write_game


def buttons(tmp_path, tick_ms):
    source = COUNTER.replace("(BoardView)", "(ButtonView)")
    source = source.replace("CounterView)", f"CounterView, tick_ms={tick_ms})")
    return Player(write_game(tmp_path / "buttons", source))


def test_a_saved_seed_and_saved_moves_keep_their_meaning():
    rules = kit.Rules(b"\1\2\3")
    assert [rules.random(1000) for _ in range(4)] == [524, 884, 135, 529]
    assert kit.MOVES == (0, 1, 2, 3, 4, 5)


def test_buttons_are_moves(tmp_path):
    player = buttons(tmp_path, 0)
    player.do("press left", "wait 1000", "press a")
    assert player.remote.record().moves == [kit.LEFT, kit.A]


def test_each_tick_plays_a_press_or_the_held_arrow_or_no_button(tmp_path):
    player = buttons(tmp_path, 100)
    player.do("press a", "push left", "wait 700", "release left", "wait 200")
    assert player.remote.record().moves == [kit.A, kit.LEFT, kit.LEFT, kit.NO_BUTTON, kit.NO_BUTTON]


def test_the_computer_needs_an_opponent():
    with pytest.raises(ValueError, match="needs an opponent"):
        kit.Game(kit.Rules, kit.View, modes=(kit.COMPUTER,))


PADDLE = """
class Paddle(View):
    def tick(self):
        return self.held

    def refresh(self):
        self.canvas.clear()
        self.canvas.fill(self.rules.count - 1, 0, 2, 1, colours.RED)

GAME = Game(Counter, Paddle, tick_ms=20)
"""


def test_a_plain_view_draws_on_the_canvas(tmp_path):
    player = Player(write_game(tmp_path / "paddle", COUNTER + PADDLE))
    player.do("wait 700", "expect moves 0", "hold right 100")
    pixels, _ = player.remote.pixels()
    assert list(pixels[:7]) == [0] * 4 + [kit.colours.RED] * 2 + [0]


def test_the_result_is_not_mixed_with_a_plain_views_drawing(tmp_path):
    source = playing("self.result = WON") + PADDLE.replace("0, 2, 1,", "0, 64, 32,")
    player = Player(write_game(tmp_path / "wall", source))
    player.do("hold right 700", "settle", 'expect screen "over"')
    pixels, _ = player.remote.pixels()
    assert {at % 64 for at, ink in enumerate(pixels) if ink == kit.colours.RED} == set(range(32))


@pytest.mark.parametrize("steps", [["push right", "wait 200", "release right"], ["press a"]])
def test_held_is_the_arrow_that_is_still_down(tmp_path, steps):
    player = Player(write_game(tmp_path / "paddle", COUNTER + PADDLE))
    player.do("push up", "wait 700", *steps, "wait 100")
    assert player.remote.record().moves[-1] == kit.UP


def test_a_view_may_have_a_label_of_its_own(tmp_path):
    source = COUNTER.replace("View):", "View):\n    def status(self): self.label = 'a'; return 'b'")
    Player(write_game(tmp_path / "labelled", source)).do("press a 2", "expect moves 2")


def hopping(tmp_path, cells, more=""):
    source = COUNTER.replace("move < 25", f"move in {cells}[self.count:]")
    source = source.replace("View):", f"View):\n    cursor = (4, 4); legal_only = True; {more}")
    return Player(write_game(tmp_path / "hopping", source))


def test_the_cursor_starts_where_it_is_told_and_keeps_to_legal_cells(tmp_path):
    player = hopping(tmp_path, [24, 20, 12, 3])
    player.do("expect cursor [4, 4]", "press left", "expect cursor [0, 4]", "press left")
    player.do("expect cursor [0, 4]", "press up", "expect cursor [2, 2]", "goto 4 4", "press a")
    assert player.state["cursor"] == [2, 2]


@pytest.mark.parametrize("more", ["", "wraps = True"])
def test_every_legal_cell_is_in_reach_from_every_other(tmp_path, more):
    cells = [0, 1, 4, 7, 9, 15, 18, 21, 24]
    player = hopping(tmp_path, cells, more)
    for cell in (cell for pair in itertools.permutations(cells, 2) for cell in pair):
        player.do(f"goto {cell % 5} {cell // 5}", f"expect cursor [{cell % 5}, {cell // 5}]")


def test_any_view_may_loop_a_tune_beneath_its_sounds(tmp_path):
    source = COUNTER.replace(
        "View):", "View):\n    def status(self): return self.sound.loop(TUNE) or ''"
    )
    player = Player(write_game(tmp_path / "musical", "TUNE = '5000 A4 A5'\n" + source))
    heard = [player.remote.tone()]
    for step in "push a", "wait 500", "wait 5000", "wait 5000":
        player.do(step, "wait 20")
        heard.append(player.remote.tone())
    assert heard == [440, 784, 440, 880, 440]


def test_a_last_picture_that_fills_a_wide_panel_stays_and_then_takes_turns_with_the_result(
    tmp_path,
):
    source = PROBE.replace("(16, 8)", "(64, 32)").replace("self.presses += 1", "self.result = WON")
    player = Player(write_game(tmp_path / "wide", source.replace("(0, 0,", "(63, 0,")))
    player.do("wait 700", "press a")
    last, frames = player.state["frame"], []
    for _ in range(24):
        player.wait(500)
        frames.append(player.state["frame"] == last)
    assert [shown for shown, _ in itertools.groupby(frames)][:3] == [True, False, True]
    assert frames[:3] == [True] * 3
