"""Scrolls a message. Try it with `dotcade play --program message`; A changes the colour."""

from boards import open_console
from firmware.program.kit import Screen, Sound
from hal.buttons import A

MESSAGE = "Hello from Dotcade!"
COLOURS = "oyGcp"
STEP_MS = 60

console = open_console()
scale = max(console.display.height // 16, 1)
screen = Screen(console.display, (console.display.width // scale, console.display.height // scale))
sound = Sound(console.buzzer)
length = screen.measure(MESSAGE)
x, colour = screen.width, 0


def draw(screen):
    screen.text(x, (screen.height - 5) // 2, MESSAGE, COLOURS[colour])


while True:
    console.buttons.scan()
    while (event := console.buttons.poll()) is not None:
        if event == A:
            colour = (colour + 1) % len(COLOURS)
            sound.play("select")
    screen.show(draw)
    x = x - 1 if x > -length else screen.width
    sound.update(STEP_MS)
    console.clock.sleep(STEP_MS)
