"""The drivers under real CircuitPython, seen and worked at the emulated Pico's pins.

pytest THIS_FILE --uf2 FILE --bootrom FILE
"""

from itertools import product

import pytest

from benchmarks.inputs import profile_with
from boards.profile import load_profile
from dotcade import ROOT
from dotcade.flashing.image import drive_files
from hal.buttons import EXTRA, NAMES, RELEASED
from simulator.pico import EmulatedPico
from tests.profiles import own_profile

START = """
import time
time.sleep(0.2)
from boards import boot
import suite
console = boot.build_console()
display, buttons = console.display, console.buttons
"""
SPECKLE = """
suite.check_display(display)
display.set_palette([0, 0x303030])
for y in range(display.height):
    for x in range(display.width):
        display.fill_rect(x, y, 1, 1, (x * x + 3 * y * y + x // 8) % 5 == 0)
display.show()
print("drawn")
time.sleep(9)
"""
ECHO = """
print("events:")
while True:
    buttons.scan()
    while (event := buttons.poll()) is not None:
        print(event)
    time.sleep(FRAME_SECONDS)
"""


@pytest.fixture
def running(pico_images):
    def make(profile, program, wired_as=None, beside=None):
        """With the drivers of another build `beside` them, all stay source."""
        files = (
            (beside or {})
            | drive_files(profile, compiled=not beside)
            | {
                "code.py": (START + program).encode(),
                "suite.py": (ROOT / "dotcade/checkup/suite.py").read_bytes(),
            }
        )
        return EmulatedPico(*pico_images, wired_as or profile, files, running=False, top_speed=None)

    return make


@pytest.mark.parametrize(
    ("base", "text"),
    [
        ("pico-max7219", ""),
        ("pico-max7219", 'height = 32\nserpentine_tiles = true\nfirst_tile = "bottom left"'),
        ("pico-max7219", "rotation = [0, 90, 180, 270]"),
        ("pico-ht16k33", ""),
        ("pico-ht16k33", 'height = 16\nmodel = "featherwing"\nrotation = 90'),
        ("pico-ws2812-8", 'colour_order = "GRBW"'),
        ("pico-ws2812-32x8", ""),
        ("pico-ws2812-32", 'first_tile = "bottom left"\nrotation = [0, 90, 180, 270]'),
        ("pico-hub75", "rotation = 180"),
        ("pico-hub75", "width = 32\nheight = 64\nrotation = 90\nmirrored = true"),
        ("pico-hub75", "tile_width = 32\nrotation = [270, 0]\nmirrored = [false, true]"),
        ("pico-hub75", "width = 32\nheight = 64\ntile_height = 32\nserpentine_tiles = true"),
    ],
)
def test_a_panel_lights_what_was_drawn(running, tmp_path, base, text):
    profile = own_profile(tmp_path, base, f"[display]\n{text}")
    with running(profile, SPECKLE) as pico:
        assert pico.wait_for("drawn", 20_000), pico.printed()
        pico.wait(50)
        picture = pico.picture()
    pixels = list(product(range(profile.width), range(profile.height)))
    drawn = [(x, y) for x, y in pixels if (x * x + 3 * y * y + x // 8) % 5 == 0]
    assert [pixel for pixel in pixels if any(picture.getpixel(pixel))] == drawn


def events(pico):
    pico.wait(100)
    return [int(word) for word in pico.printed().split()]


@pytest.mark.parametrize("kind", ["stick", "mini-gamepad", "nunchuk"])
def test_an_input_presses_each_button_and_a_pad_comes_back(running, kind):
    with running(profile_with(kind), "FRAME_SECONDS = 0.02" + ECHO) as pico:
        assert pico.wait_for("events:"), pico.printed()
        pico.printed()
        for button, name in enumerate(NAMES[: EXTRA + (kind == "mini-gamepad")]):
            pico.press(name, 60)
            assert events(pico) == [button, button + RELEASED]
        if kind != "stick":
            pico.hold("up")
            pico.wait(100)
            pico.plug(kind, False)
            assert events(pico) == [0, RELEASED]
            pico.hold("up", False)
            pico.wait(500)
            pico.plug(kind, True)
            pico.wait(500)
            pico.press("b")
            assert events(pico) == [5, 5 + RELEASED]


def test_the_gamepad_keeps_a_tap_between_frames_far_apart(running):
    with running(profile_with("mini-gamepad"), "FRAME_SECONDS = 1" + ECHO) as pico:
        assert pico.wait_for("events:"), pico.printed()
        pico.printed()
        pico.wait(200)
        pico.press("a", 50)
        pico.wait(2500)
        assert events(pico) == [4, 4 + RELEASED]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('chip = "RP2040"', "started"),
        (
            'chip = "other"\n[display]\nkind = "screen"\nwidth = 128\nheight = 128',
            "display.width: this build needs",
        ),
        ('chip = "other"\n[buzzer]\npin = "GP40"', "buzzer.pin: this board has no pin GP40"),
        ('chip = "SAMD51"', "chip: this board says that it is Raspberry Pi Pico with rp2040"),
        (
            'chip = "other"\n[buttons]\nb = "GP26"\n[buzzer]\npin = "A0"',
            "buzzer.pin: A0 is the same pin as buttons.b, GP26",
        ),
        (
            'chip = "other"\n[[inputs]]\nkind = "nunchuk"\nsda_pin = "GP8"\nscl_pin = "GP10"',
            "inputs.nunchuk: Invalid pins; check inputs.nunchuk.sda_pin=GP8",
        ),
        ('chip = "other"\n[buzzer]\nkind = "speaker"\npin = "A0"', "buzzer.kind: this board's"),
    ],
)
def test_an_unlisted_board_checks_itself(running, tmp_path, text, said):
    profile = own_profile(tmp_path, "pico-ws2812-16", f'boards = ["maker_board"]\n{text}')
    with running(profile, 'print("started")', load_profile("pico-ws2812-16")) as pico:
        assert pico.wait_for(said, 4000), pico.printed()


def test_a_pybadges_screen_and_keys_with_a_picos_displayio_and_keypad(running):
    """Neither is modelled, so this shows only that CircuitPython takes the calls."""
    badge = drive_files(load_profile("pybadge"))
    program = """
display.deinit()
import board, busdisplay, busio, fourwire
from hal.drivers.led_screen import LedScreen
from hal.drivers.shift_keys import ShiftKeys
bus = fourwire.FourWire(busio.SPI(board.GP2, board.GP3), command=board.GP4, chip_select=board.GP5)
suite.check_display(LedScreen(busdisplay.BusDisplay(bus, b"", width=160, height=128), 40, 32))
suite.check_buttons(ShiftKeys(board.GP6, board.GP7, board.GP8))
print("passed")
"""
    with running(load_profile("pico-max7219"), program, beside=badge) as pico:
        assert pico.wait_for("passed", 30_000), pico.printed()
