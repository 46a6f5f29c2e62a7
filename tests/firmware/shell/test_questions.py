"""A question takes a yes only from someone who can have read it."""

import pytest

from boards.profile import load_profile
from dotcade.playing.session import Session
from hal.buttons import DOWN, A, B
from tests.commands import dotcade
from tests.player import Player


def asked(panel=(64, 32)):
    player = Player(panel)
    player.start("four")
    player.play((0, 0))
    player.pause("new_game", "new_game")
    assert player["screen"] == "confirm"
    return player


def hit(player, button):
    player.push(button)
    player.release(button)


@pytest.mark.parametrize("y", range(4, 32, 8))
def test_no_run_of_clicks_answers(y):
    player = asked()
    for gap_ms in (100, 500) * 5:
        player.click(30, y)
        player.wait(gap_ms)
    assert (player["screen"], player["selected"]) == ("confirm", "no")


@pytest.mark.parametrize(("panel", "least_ms"), [((64, 32), 1000), ((32, 8), 3400), ((8, 8), 4800)])
def test_yes_waits_until_all_of_the_words_have_passed(panel, least_ms):
    player = asked(panel)
    hit(player, DOWN)
    player.wait(least_ms)
    hit(player, A)
    player.wait(100)
    assert (player["screen"], player.heard()[-1]) == ("confirm", "refuse")
    player.settle()
    hit(player, A)
    player.wait(200)
    assert (player["screen"], player["moves"]) == ("game", 0)


def test_a_held_or_hammered_button_does_not_answer_but_no_is_taken_at_once():
    player = asked()
    hit(player, DOWN)
    player.push(A)
    for _ in range(12):
        player.wait(400)
        player.release(A)
        player.push(A)
    player.wait(3000)
    assert player["screen"] == "confirm"
    for button in (A, B):
        player = asked()
        player.press(button)
        assert (player["screen"], player["moves"]) == ("options", 1)


def test_a_scripts_press_waits_for_the_question():
    player = asked((8, 8))
    player.tap(DOWN, A)
    assert (player["screen"], player["moves"]) == ("game", 0)


def test_a_recording_repeats_a_yes_that_was_refused(tmp_path):
    session = Session(load_profile("pico-hub75"), 1, tmp_path)
    journal = session.journal
    journal.start("four")
    for button in (A, B, DOWN, DOWN, DOWN, A, A, DOWN, A):
        for act in (journal.push, journal.release):
            act(button)
            for _ in range(4):
                journal.run_frame()
    assert session.shell.router.screen.name == "confirm"
    (tmp_path / "script.txt").write_text(journal.script())
    assert dotcade("run", tmp_path / "script.txt") == (0, "", "")
