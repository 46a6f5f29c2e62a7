"""The console's buttons, worked from the keyboard, gamepads and the mouse."""

from collections import deque
from collections.abc import Hashable

import pygame
from pygame._sdl2 import controller

from hal.buttons import DOWN, EXTRA, LEFT, RELEASED, RIGHT, SECOND_PAD, UP, WHEEL, A, B, Buttons

KEYS = {
    pygame.K_UP: UP,
    pygame.K_DOWN: DOWN,
    pygame.K_LEFT: LEFT,
    pygame.K_RIGHT: RIGHT,
    pygame.K_RETURN: A,
    pygame.K_KP_ENTER: A,
    pygame.K_SPACE: A,
    pygame.K_ESCAPE: B,
    pygame.K_F2: EXTRA,
}
KEY_NAMES = "ENTER", "ESC", "F2", "X"  # As Canvas.button_names.
# By their places, so that they lie together on any layout.
_LETTERS = {
    pygame.KSCAN_Z: A,
    pygame.KSCAN_X: B,
    pygame.KSCAN_W: SECOND_PAD + UP,
    pygame.KSCAN_S: SECOND_PAD + DOWN,
    pygame.KSCAN_A: SECOND_PAD + LEFT,
    pygame.KSCAN_D: SECOND_PAD + RIGHT,
    pygame.KSCAN_F: SECOND_PAD + A,
    pygame.KSCAN_G: SECOND_PAD + B,
}
_PAD_BUTTONS = {
    pygame.CONTROLLER_BUTTON_DPAD_UP: UP,
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: DOWN,
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: LEFT,
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: RIGHT,
    pygame.CONTROLLER_BUTTON_A: A,
    pygame.CONTROLLER_BUTTON_B: B,
    pygame.CONTROLLER_BUTTON_X: EXTRA,
}
_JOYSTICK_BUTTONS = {0: A, 1: B, 2: EXTRA}
_AXES = ((LEFT, RIGHT), (UP, DOWN))
_PUSHED, _LET_GO = 0.6, 0.4  # The gap keeps a stick that trembles from pressing again.
_SHORTCUT = pygame.KMOD_CTRL | pygame.KMOD_GUI | pygame.KMOD_ALT


class Controls(Buttons):
    """A button is down for as long as any key, pad or pointer holds it.

    Of two gamepads, the one that was plugged in later is the second player's.
    """

    pause = B  # What Esc and a gamepad's Start stand for.

    def __init__(self) -> None:
        self.clicks: deque[tuple[int, int]] = deque()
        self.events: deque[int] = deque()
        self._holders: dict[Hashable, int] = {}
        self._pads: dict[int, controller.Controller] = {}
        self._joysticks: dict[int, pygame.joystick.JoystickType] = {}

    def poll(self) -> int | None:
        return self.events.popleft() if self.events else None

    def click(self) -> tuple[int, int] | None:
        return self.clicks.popleft() if self.clicks else None

    def take_events(self) -> deque[int]:
        events, self.events = self.events, deque()
        return events

    def held(self) -> set[int]:
        return set(self._holders.values())

    def hold(self, holder: Hashable, button: int | None) -> None:
        """`holder` now holds this button, or none."""
        if self._holders.get(holder) == button:
            return
        before = self._holders.pop(holder, None)
        if before is not None and before not in self.held():
            self.events.append(before + RELEASED)
        if button is not None:
            if button not in self.held():
                self.events.append(button)
            self._holders[holder] = button

    def release_all(self) -> None:
        for holder in list(self._holders):
            self.hold(holder, None)

    def handle(self, event: pygame.Event) -> None:
        match event.type:
            case pygame.KEYDOWN if not event.mod & _SHORTCUT:
                button = KEYS.get(event.key, _LETTERS.get(getattr(event, "scancode", 0)))
                self.hold(event.key, self.pause if event.key == pygame.K_ESCAPE else button)
            case pygame.KEYUP:
                self.hold(event.key, None)
            case pygame.MOUSEWHEEL:
                sideways = bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)
                for arrows, notches in ((_AXES[0], event.x), (_AXES[not sideways], -event.y)):
                    self.events += [WHEEL + arrows[notches > 0]] * abs(notches)
            case pygame.WINDOWFOCUSLOST:
                self.release_all()
            case pygame.JOYDEVICEADDED:
                self._plug_in(event.device_index)
            case pygame.JOYDEVICEREMOVED:
                self._pads.pop(event.instance_id, None)
                self._joysticks.pop(event.instance_id, None)
                self.release_all()
            case pygame.CONTROLLERBUTTONDOWN | pygame.CONTROLLERBUTTONUP:
                down = event.type == pygame.CONTROLLERBUTTONDOWN
                start = event.button == pygame.CONTROLLER_BUTTON_START
                button = self.pause if start else _PAD_BUTTONS.get(event.button)
                self._hold_on_pad((event.instance_id, event.button), button if down else None)
            case pygame.CONTROLLERAXISMOTION:
                self._lean((event.instance_id, "stick"), event.axis, event.value / 32767)
            case _ if getattr(event, "instance_id", None) not in self._pads:
                self._handle_joystick(event)

    def _handle_joystick(self, event: pygame.Event) -> None:
        """For devices whose layout SDL does not know, such as an arcade stick's USB encoder."""
        match event.type:
            case pygame.JOYBUTTONDOWN | pygame.JOYBUTTONUP:
                down = event.type == pygame.JOYBUTTONDOWN
                button = _JOYSTICK_BUTTONS.get(event.button) if down else None
                self._hold_on_pad((event.instance_id, event.button), button)
            case pygame.JOYAXISMOTION:
                self._lean((event.instance_id, "stick"), event.axis, event.value)
            case pygame.JOYHATMOTION:
                self._lean((event.instance_id, "hat"), 0, event.value[0])
                self._lean((event.instance_id, "hat"), 1, -event.value[1])

    def _lean(self, stick: tuple[int, str], axis: int, value: float) -> None:
        if axis < len(_AXES):
            holder, button = (*stick, axis), _AXES[axis][value > 0]
            leaning = self._holders.get(holder) in (button, button + SECOND_PAD)
            needed = _LET_GO if leaning else _PUSHED
            self._hold_on_pad(holder, button if abs(value) >= needed else None)

    def _hold_on_pad(self, holder: tuple[Hashable, ...], button: int | None) -> None:
        """A holder begins with its device's number."""
        second = holder[0] in list(self._joysticks)[1::2]
        self.hold(holder, None if button is None else button + SECOND_PAD * second)

    def _plug_in(self, index: int) -> None:
        try:
            joystick = pygame.joystick.Joystick(index)
            self._joysticks[joystick.get_instance_id()] = joystick
            if controller.is_controller(index):
                self._pads[joystick.get_instance_id()] = controller.Controller(index)
        except pygame.error:
            pass  # It has gone again, or is not ours to open.
