import pygame
import pytest
from pygame import Event

from hal.buttons import DOWN, EXTRA, LEFT, RELEASED, RIGHT, SECOND_PAD, UP, A, B
from simulator.controls import KEYS, Controls
from tests.windows import key_event


def events_from(*events):
    controls = Controls()
    for event in events:
        controls.handle(event)
    return list(iter(controls.poll, None))


def pad(kind, **fields):
    return Event(kind, instance_id=0, **fields)


def test_other_keys_do_nothing():
    keys = {getattr(pygame, name) for name in dir(pygame) if name.startswith("K_")} - set(KEYS)
    assert events_from(*map(key_event, keys)) == []


@pytest.mark.parametrize("mod", [pygame.KMOD_LALT, pygame.KMOD_RCTRL, pygame.KMOD_LGUI])
def test_a_system_shortcut_presses_nothing(mod):
    assert events_from(key_event(pygame.K_RETURN, mod=mod)) == []


def test_a_second_player_has_the_keys_at_the_left_on_any_layout():
    up = Event(pygame.KEYDOWN, key=ord("ц"), scancode=pygame.KSCAN_W, mod=0)
    assert events_from(up, key_event(pygame.K_UP)) == [SECOND_PAD + UP, UP]


def test_the_later_gamepad_is_the_second_players_and_start_pauses_any_game():
    controls = Controls()
    controls._joysticks, controls.pause = {7: None, 3: None}, EXTRA
    for number, button in (3, pygame.CONTROLLER_BUTTON_B), (7, pygame.CONTROLLER_BUTTON_START):
        controls.handle(Event(pygame.CONTROLLERBUTTONDOWN, instance_id=number, button=button))
    assert list(controls.events) == [SECOND_PAD + B, EXTRA]


def test_num_lock_changes_nothing():
    assert events_from(key_event(pygame.K_UP, mod=pygame.KMOD_NUM)) == [UP]


def test_a_button_is_down_until_its_last_key_is_up():
    events = key_event(pygame.K_SPACE), key_event(pygame.K_RETURN), key_event(pygame.K_SPACE, False)
    assert events_from(*events) == [A]
    assert events_from(*events, key_event(pygame.K_RETURN, False)) == [A, A + RELEASED]


@pytest.mark.parametrize("kind", [pygame.WINDOWFOCUSLOST, pygame.JOYDEVICEREMOVED])
def test_losing_focus_or_a_pad_releases_once(kind):
    events = key_event(pygame.K_LEFT), pad(kind), key_event(pygame.K_LEFT, False)
    assert events_from(*events[:2]) == events_from(*events) == [LEFT, LEFT + RELEASED]


@pytest.mark.parametrize(
    ("name", "button"), [("A", A), ("B", B), ("START", B), ("X", EXTRA), ("DPAD_DOWN", DOWN)]
)
def test_a_gamepads_buttons(name, button):
    kinds = pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP
    events = [pad(kind, button=getattr(pygame, f"CONTROLLER_BUTTON_{name}")) for kind in kinds]
    assert events_from(*events) == [button, button + RELEASED]


def test_a_trembling_stick_presses_once():
    values = 0.3, 0.65, 0.55, 0.65, 0.45, -1, 0
    moves = [pad(pygame.CONTROLLERAXISMOTION, axis=0, value=int(v * 32767)) for v in values]
    assert events_from(*moves) == [RIGHT, RIGHT + RELEASED, LEFT, LEFT + RELEASED]


def test_triggers_and_the_second_stick_do_nothing():
    moves = [pad(pygame.CONTROLLERAXISMOTION, axis=axis, value=32767) for axis in range(2, 6)]
    assert events_from(*moves) == []


def test_an_arcade_stick():
    assert events_from(
        pad(pygame.JOYHATMOTION, value=(0, 1)),
        pad(pygame.JOYHATMOTION, value=(0, 0)),
        pad(pygame.JOYAXISMOTION, axis=1, value=1.0),
        pad(pygame.JOYBUTTONDOWN, button=1),
    ) == [UP, UP + RELEASED, DOWN, B]
