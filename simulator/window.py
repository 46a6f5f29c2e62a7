"""The window: it shows frames in the case, and sorts the user's input."""

import os
import sys
import time
from collections.abc import Callable, Collection, Sequence
from pathlib import Path

import pygame
from pygame._sdl2 import controller

from boards.profile import Profile
from hal.buttons import LEFT, RIGHT, SECOND_PAD, A, B
from simulator.case import Case, Look, window_size
from simulator.controls import Controls
from simulator.drawing import slab
from simulator.leds import BOARD, Leds
from simulator.picture import natural_scale
from simulator.question import Question
from simulator.quiet import quiet_stderr
from simulator.tools import Tool, tool_for

Request = Tool | Path  # A path is a file that was dropped on the window.

_UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")
_POINTER = "pointer"
_PAUSE_S = 0.02


class NoDisplayError(Exception):
    pass


class Window:
    """Set `look`, then `show` a frame. Buttons and clicks on LEDs are queued in `controls`."""

    def __init__(self, profile: Profile, tools: Collection[Tool] = tuple(Tool)) -> None:
        start_video()
        controller.init()
        self.controls = Controls()
        self.look = Look()
        self._profile = profile
        self._tools = tools
        self._frame: tuple[bytes, Sequence[int]] = (bytes(profile.width * profile.height), (0,))
        self._question: Question | None = None
        self._requests: list[Request] = []
        self._stale = True  # Whether the whole window has to be painted.
        self._title = ""
        self.set_title("Dotcade")
        pygame.display.set_icon(_icon())
        pygame.display.set_mode(_first_size(profile), pygame.RESIZABLE)
        pygame.key.stop_text_input()  # Or an input method would take Space and Enter.
        self._lay_out()

    def close(self) -> None:
        controller.quit()
        pygame.display.quit()

    def set_title(self, title: str) -> None:
        if title != self._title:
            self._title = title
            pygame.display.set_caption(title.encode(errors="replace").decode())

    def copy(self, text: str) -> None:
        pygame.scrap.put_text(text)

    def pasted(self) -> str:
        return pygame.scrap.get_text()

    def take_input(self) -> list[Request]:
        """Handle what has happened, and return what is asked of the program."""
        for event in pygame.event.get():
            self._handle(event)
        requests, self._requests = self._requests, []
        return requests

    def show(self, pixels: bytes, palette: Sequence[int]) -> None:
        """Only what has changed is painted."""
        if self._screen is not pygame.display.get_surface() or self._screen.size != self._size:
            self._lay_out()
        screen, panel = self._screen, self.case.panel
        changed = []
        if self._stale or (pixels, palette) != self._frame:
            self._frame = pixels, palette
            changed = self._leds.draw(pixels, palette)
        if self._stale:
            self.case.clear(screen)
            changed = [self._leds.surface.get_rect()]
        changed = [screen.blit(self._leds.surface, at.move(panel.topleft), at) for at in changed]
        self.look.held = self.controls.held()
        if self._stale or not self._question:
            changed += self.case.paint(screen, self.look)
        if self._stale:
            self._stale = False
            if self._question:
                self._question.paint(screen)
            pygame.display.flip()
        elif changed:
            pygame.display.update(changed)

    def ask(self, words: str, *answers: str, selected: str = "") -> str:
        """Wait for one of the answers. Esc, like closing the window, gives the last."""
        question = Question(words, answers)
        if selected:
            question.selected = answers.index(selected)
        chosen: list[str] = []

        def press(button: int) -> None:
            if button in (LEFT, RIGHT):
                step = 1 if button == RIGHT else -1
                question.selected = (question.selected + step) % len(answers)
                self._stale = True
            elif button == B:
                chosen.append(answers[-1])
            elif button == A and (answer := question.take()):
                chosen.append(answer)

        self._hold_up(question, lambda: bool(chosen), press)
        return chosen[0]

    def wait_until(self, done: Callable[[], bool], words: str) -> None:
        """Show a message, and take no input, while something goes on elsewhere."""
        self._hold_up(Question(words, ()), done, lambda button: None)

    def _hold_up(
        self, question: Question, done: Callable[[], bool], press: Callable[[int], None]
    ) -> None:
        # The console keeps its own queue, which ends with everything released.
        self.controls.release_all()
        waiting = self.controls.take_events()
        self.controls.pause = B
        self._question, self._stale = question, True
        try:
            while not done():
                self._stale |= question.becomes_read()
                self.show(*self._frame)
                time.sleep(_PAUSE_S)
                if Tool.QUIT in self.take_input():
                    press(B)
                for button in self.controls.take_events():
                    press(button % SECOND_PAD)
        finally:
            self._question, self._stale = None, True
            self.controls.release_all()
            self.controls.events = waiting

    def _lay_out(self) -> None:
        screen = pygame.display.get_surface()
        assert screen
        self._screen, self._size = screen, screen.size
        self.case = Case(screen.size, self._profile, self._tools)
        self._leds = Leds(self._profile, self.case.scale)
        self._stale = True

    def _handle(self, event: pygame.Event) -> None:
        if not (self._question and event.type == pygame.MOUSEWHEEL):
            self.controls.handle(event)
        match event.type:
            case pygame.QUIT:
                self._requests.append(Tool.QUIT)
            case pygame.KEYDOWN if (tool := tool_for(event)) and tool in self._tools:
                self._requests.append(tool)
            case pygame.DROPFILE if Tool.OPEN in self._tools:
                self._requests.append(Path(event.file))
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                self._click(event.pos)
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                self.controls.hold(_POINTER, None)
            case pygame.MOUSEMOTION:
                self.look.hovered = self.case.at(event.pos)
            case pygame.WINDOWLEAVE:
                self.look.hovered = None
            case pygame.WINDOWEXPOSED | pygame.WINDOWSIZECHANGED:
                self._stale = True

    def _click(self, position: tuple[int, int]) -> None:
        if self._question:
            for index, rect in enumerate(self._question.places):
                if rect.collidepoint(position):
                    self._question.selected, self._stale = index, True
                    self.controls.hold(_POINTER, A)
        elif led := self.case.led_at(position):
            self.controls.clicks.append(led)
        elif isinstance(part := self.case.at(position), Tool):
            self._requests.append(part)
        else:
            self.controls.hold(_POINTER, part)


def start_video() -> None:
    os.environ.setdefault("SDL_VIDEO_ALLOW_SCREENSAVER", "1")
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    if sys.platform == "linux" and "DISPLAY" in os.environ and "WAYLAND_DISPLAY" not in os.environ:
        # X11 can take just the changed pixels, where OpenGL would redraw the whole window.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    try:
        with quiet_stderr():
            pygame.display.init()
    except pygame.error as error:
        raise NoDisplayError(str(error)) from None
    # With no screen to use, SDL quietly picks a driver that shows nothing.
    if pygame.display.get_driver() in _UNSEEN_DRIVERS and not os.environ.get("SDL_VIDEODRIVER"):
        pygame.display.quit()
        raise NoDisplayError("no screen was found")


def _first_size(profile: Profile) -> tuple[int, int]:
    """The panel's natural size, or the largest that leaves room for the desktop's own bars."""
    across, down = pygame.display.get_desktop_sizes()[0]
    for scale in range(natural_scale(profile), 0, -1):
        width, height = window_size(profile, scale)
        if width <= across and height <= down - 80:
            return width, height
    return across, down


def _icon() -> pygame.Surface:
    icon = pygame.Surface((64, 64), pygame.SRCALPHA)
    slab(icon, icon.get_rect(), 12, BOARD)
    orange, blue, dark = (255, 160, 40), (70, 150, 255), (50, 52, 60)
    for index, colour in enumerate((orange, dark, blue, blue, orange, dark, dark, blue, orange)):
        slab(icon, pygame.Rect(7 + index % 3 * 18, 7 + index // 3 * 18, 14, 14), 7, colour)
    return icon
