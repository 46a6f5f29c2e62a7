"""A person at the console: presses buttons, reads menus and looks at the panel."""

from firmware.host.remote import Remote
from firmware.ui.label import Label
from hal.buttons import DOWN, LEFT, RIGHT, UP, A, B
from hal.framebuffer import Framebuffer
from hal.serial import Serial
from hal.virtual import MemoryStorage, VirtualBuzzer

MONO = True
PANELS = [(64, 32), (64, 64), (32, 32), (16, 16), (8, 8), (32, 8, MONO), (128, 32)]
IN_COLOUR = [panel for panel in PANELS if len(panel) == 2]
# A character for each palette index, as in firmware.ui.colours.
INKS = " #+.rnygcbp~-f=XOxo%@:RGB"


class Transcript(Serial):
    text = ""

    def write(self, text):
        self.text += text


class Player(Remote):
    def __init__(self, panel=PANELS[0], seed=1, storage=None, added=(), speed=200_000, line=None):
        self.display = Framebuffer(*panel[:2], darkest=16, mono=panel[2:] == (MONO,))
        self.buzzer = VirtualBuzzer()
        self.serial = Transcript()
        self.storage = storage or MemoryStorage()
        super().__init__(
            self.display, self.buzzer, self.storage, self.serial, speed, seed, added, None, line
        )

    def __getitem__(self, key):
        return self.state()[key]

    @property
    def match(self):
        return self.shell.router.play.match

    def tap(self, *buttons):
        for button in buttons:
            self.press(button)

    def heard(self):
        sounds = self["sounds"]
        self.forget_sounds()
        return sounds

    def goto(self, x, y):
        for _ in range(200):
            at_x, at_y = self.cursor()
            if (at_x, at_y) == (x, y):
                return
            self.press(RIGHT if at_x < x else LEFT if at_x > x else DOWN if at_y < y else UP)
        raise AssertionError(f"the cursor does not reach {x},{y}")

    def play(self, *cells):
        for cell in cells:
            self.goto(*cell)
            self.press(A)
            self.settle()

    def select(self, key):
        for _ in range(20):
            if self["selected"] == key:
                return
            self.press(DOWN)
        raise AssertionError(f"the {self['screen']} screen has no {key}")

    def choose(self, *keys):
        for key in keys:
            self.select(key)
            self.press(A)

    def pause(self, *keys):
        self.press(B)
        self.choose(*keys)

    def cells(self, symbol):
        rows = enumerate(self["board"])
        return [(x, y) for y, row in rows for x, found in enumerate(row) if found == symbol]

    def picture(self):
        text, width = "".join(INKS[index] for index in self.display.pixels), self.display.width
        return "".join(f"|{text[at : at + width]}|\n" for at in range(0, len(text), width))

    def words(self, ms=20_000):
        """The text of every label that is drawn in the next while."""
        seen, draw = [], Label.draw

        def noting(label, ms):
            if label.text not in seen:
                seen.append(label.text)
            draw(label, ms)

        Label.draw = noting
        try:
            self.wait(ms)
        finally:
            Label.draw = draw
        return seen
