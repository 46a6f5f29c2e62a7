import time
from itertools import combinations
from pathlib import Path

import pygame
import pytest

from boards.profile import load_profile
from hal.buttons import DOWN, EXTRA, LEFT, RELEASED, RIGHT, UP, WHEEL, A
from simulator import tools
from simulator.case import Case
from simulator.picture import image_of, picture
from simulator.tools import Tool
from simulator.window import Window
from tests.windows import click, key_event, tap, unseen  # noqa: F401

PROFILE = load_profile("pico-hub75")
PALETTE = (0, 0xFF6000)
COMMAND = tools.COMMAND_KEY


@pytest.fixture
def window(unseen):  # noqa: F811
    window = Window(PROFILE)
    window.take_input()
    return window


def on_screen(rect=None):
    screen = pygame.display.get_surface()
    return image_of(screen.subsurface(rect) if rect else screen)


def stripes(step):
    return bytes(at % step == 0 for at in range(2048))


@pytest.mark.parametrize("board", ["pico-hub75", "pico-ws2812-16", "pico2-hub75-64"])
@pytest.mark.parametrize("size", [(720, 400), (976, 698), (2560, 1400), (730, 1400), (300, 200)])
def test_the_parts_fit_and_never_overlap(board, size):
    case = Case(size, load_profile(board), tuple(Tool))
    rects = [case.panel, *case.places.values()]
    assert len(rects) == (1 if size == (300, 200) else 17)
    assert all(pygame.Rect((0, 0), size).contains(rect) for rect in rects)
    assert not any(one.colliderect(other) for one, other in combinations(rects, 2))


@pytest.mark.parametrize("size", [(1400, 900), (400, 300)])
def test_the_panel_follows_the_windows_size(window, size):
    window.show(stripes(3), PALETTE)
    pygame.display.set_mode(size, pygame.RESIZABLE)
    for step in (3, 7):
        window.show(stripes(step), PALETTE)
    scale = {1400: 20, 400: 6}[size[0]]
    assert on_screen(window.case.panel) == picture(PROFILE, stripes(7), PALETTE, scale)


def test_a_window_smaller_than_the_panel_survives(window):
    pygame.display.set_mode((9, 1))
    window.show(stripes(1), PALETTE)
    tap(pygame.K_ESCAPE)
    assert window.ask("Really?", "Yes", "No") == "No"


def test_a_held_button_sinks_and_comes_back(window):
    window.show(stripes(3), PALETTE)
    before = on_screen()
    for down in (True, False):
        pygame.event.post(key_event(pygame.K_RETURN, down))
        window.take_input()
        window.show(stripes(3), PALETTE)
        assert (on_screen() != before) == down


def test_the_mouse_works_leds_buttons_and_tools(window):
    case = window.case
    click(case.panel.topleft)
    click((case.panel.right - 1, case.panel.bottom - 1))
    click(case.panel.bottomright)
    click(case.panel.center, pygame.BUTTON_WHEELUP)
    click(case.places[EXTRA].center)
    click(case.places[Tool.PRINT].center)
    assert window.take_input() == [Tool.PRINT]
    assert list(window.controls.clicks) == [(0, 0), (63, 31)]
    assert list(window.controls.events) == [EXTRA, EXTRA + RELEASED]


def test_each_notch_of_the_wheel_is_an_event(window):
    for x, y in ((0, -2), (0, 1), (1, 0)):
        pygame.event.post(pygame.Event(pygame.MOUSEWHEEL, x=x, y=y))
    window.take_input()
    assert [event - WHEEL for event in window.controls.events] == [DOWN, DOWN, UP, RIGHT]


def test_shortcuts(window):
    tap(pygame.K_n, pygame.K_o, pygame.K_s, pygame.K_p, pygame.K_q, mod=COMMAND | pygame.KMOD_CAPS)
    tap(pygame.K_s, mod=COMMAND | pygame.KMOD_LSHIFT)
    tap(pygame.K_F3, pygame.K_F8, pygame.K_F9, pygame.K_F12)
    tap(pygame.K_s, pygame.K_q, pygame.K_F1)
    tap(pygame.K_F3, mod=pygame.KMOD_LALT)
    names = "NEW OPEN SAVE PRINT QUIT SAVE_AS METER SCRIPT GIF SCREENSHOT"
    assert window.take_input() == [Tool[name] for name in names.split()]


def test_shortcuts_on_a_russian_layout(window):
    tap(ord("ы"), mod=COMMAND, scancode=pygame.KSCAN_S)
    assert window.take_input() == [Tool.SAVE]


def test_a_dropped_file_is_a_request(window):
    pygame.event.post(pygame.Event(pygame.DROPFILE, file="a b.psq"))
    assert window.take_input() == [Path("a b.psq")]


def test_tools_that_are_not_offered_have_no_key(unseen):  # noqa: F811
    window = Window(PROFILE, [Tool.GIF])
    tap(pygame.K_F8, pygame.K_F9)
    pygame.event.post(pygame.Event(pygame.DROPFILE, file="a.psq"))
    assert window.take_input() == [Tool.GIF]


@pytest.mark.parametrize(
    ("keys", "answer"),
    [
        ([pygame.K_RETURN], "Save"),
        ([pygame.K_RIGHT, pygame.K_SPACE, pygame.K_ESCAPE], "Cancel"),
        ([pygame.K_LEFT, pygame.K_RETURN], "Cancel"),
        ([pygame.K_ESCAPE], "Cancel"),
    ],
)
def test_a_question_takes_keys_and_leaves_no_trace(window, keys, answer):
    pygame.event.post(key_event(pygame.K_LEFT))
    window.take_input()
    tap(*keys)
    assert window.ask("Save \0\udc80 игра?", "Save", "Discard", "Cancel") == answer
    assert list(window.controls.events) == [LEFT, LEFT + RELEASED]
    assert A not in window.controls.held()


def test_a_losing_answer_is_taken_only_after_a_pause_to_read(window, monkeypatch):
    now, enters = [0], {300, 400, 1200, 2000, 3100}

    def sleep(seconds):
        now[0] += 100
        tap(*[pygame.K_RETURN] * (now[0] in enters))

    monkeypatch.setattr(time, "sleep", sleep)
    monkeypatch.setattr(time, "monotonic", lambda: now[0] / 1000)
    assert (window.ask("Sure?", "Discard", "Cancel"), now[0]) == ("Cancel", 300)
    tap(pygame.K_LEFT)
    assert (window.ask("Sure?", "Discard", "Cancel"), now[0]) == ("Discard", 3100)


def test_closing_the_window_cancels_a_question(window):
    pygame.event.post(pygame.Event(pygame.QUIT))
    assert window.ask("Save?", "Save", "Cancel") == "Cancel"
