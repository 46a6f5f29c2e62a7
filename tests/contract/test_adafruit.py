"""Each driver's bytes against those of Adafruit's library for the part.

Both run through the real Blinka, on a Raspberry Pi whose buses record what they carry.
"""

import random
import sys
from itertools import product

import pytest

from boards import pi
from hal.buttons import DOWN, EXTRA, LEFT, RIGHT, UP, A, B
from tests.contract.test_raspberry_pi import as_an_led_reads
from tests.profiles import own_profile
from tests.stand_ins.chips import Ht16k33Chip, Max7219Chain, NunchukChip, Seesaw
from tests.stand_ins.raspberry_pi import RaspberryPi

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Blinka's Pi support needs Linux")


@pytest.fixture
def machine(tmp_path, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    monkeypatch.setenv("BLINKA_SKIP_DEPENDENCY_CHECK", "1")
    with RaspberryPi(tmp_path, "RASPBERRY_PI_4B").running() as running:
        yield running


def ours(machine, text):
    """The console of a profile, with a pad in place of the pins' thread."""
    text += "" if "[[inputs]]" in text else '\n[[inputs]]\nkind = "nunchuk"'
    return pi.build_console(own_profile(machine.folder, "pi-ws2812", text), machine.folder)


def speckle(display, put, palette=(0, 0xFFFFFF)):
    """Draws one random picture on our display, and through `put(x, y, colour)`."""
    chance = random.Random(1)
    display.set_palette(palette)
    for x, y in product(range(display.width), range(display.height)):
        index = chance.randrange(len(palette))
        display.fill_rect(x, y, 1, 1, index)
        put(x, y, palette[index])
    display.show()


@pytest.mark.parametrize("height", [8, 32])
def test_max7219(machine, height):
    import board
    import digitalio
    from adafruit_max7219.matrices import CustomMatrix

    our_chain, their_chain = Max7219Chain(height // 2), Max7219Chain(height // 2)
    machine.listeners = {"D25": our_chain.select, "D26": their_chain.select}
    machine.on_spi = their_chain.write
    theirs = CustomMatrix(board.SPI(), digitalio.DigitalInOut(board.D26), 32, height)
    theirs.brightness(4)
    machine.on_spi = our_chain.write
    pins = 'clock_pin = "D11"\ndata_pin = "D10"\ncs_pin = "D25"'
    shape = f'width = 32\nheight = {height}\nrotation = 180\nfirst_tile = "top left"'
    display = ours(machine, f'[display]\nkind = "max7219"\n{pins}\n{shape}').display
    speckle(display, theirs.pixel)
    machine.on_spi = their_chain.write
    theirs.show()
    assert our_chain.chips == their_chain.chips
    assert set(our_chain.heard[-13:]) <= set(their_chain.heard)


@pytest.mark.parametrize(
    ("model", "width", "name"),
    [
        ("16x8 backpack", 16, "MatrixBackpack16x8"),
        ("16x8 backpack", 32, "MatrixBackpack16x8"),
        ("featherwing", 16, "Matrix16x8"),
        ("8x8 backpack", 8, "Matrix8x8"),
    ],
)
def test_ht16k33(machine, model, width, name):
    import board
    from adafruit_ht16k33 import matrix

    machine.i2c = {address: Ht16k33Chip() for address in range(0x70, 0x76)}
    addresses = (0x74, 0x75)[: -(-width // 16)]
    theirs = getattr(matrix, name)(board.I2C(), addresses, auto_write=False)
    text = f'[display]\nkind = "ht16k33"\nwidth = {width}\nheight = 8\nmodel = "{model}"'
    speckle(ours(machine, text).display, theirs.pixel)
    theirs.show()
    for address in addresses:
        our_chip, their_chip = machine.i2c[address - 4], machine.i2c[address]
        assert (our_chip.ram, our_chip.settings) == (their_chip.ram, their_chip.settings)
        assert set(our_chip.heard[-4:]) <= set(their_chip.heard)


@pytest.mark.parametrize("order", ["GRB", "RGB", "GRBW", "RGBW"])
def test_ws2812(machine, order):
    import board
    from neopixel_spi import NeoPixel_SPI

    theirs = NeoPixel_SPI(board.SPI(), 64, bpp=len(order), pixel_order=order, auto_write=False)
    shape = "width = 8\nheight = 8\nserpentine = false\nmax_milliamps = 9000"
    display = ours(machine, f'[display]\n{shape}\ncolour_order = "{order}"').display
    palette = (0, 0xFFFFFF, 0x606060, 0xFF1000, 0x1050FF, 0x000020)
    speckle(display, lambda x, y, colour: theirs.__setitem__(8 * y + x, colour), palette)
    sent = as_an_led_reads(machine.transfers[-1], machine.spi.max_speed_hz, rgbw="W" in order)
    display.deinit()
    machine.transfers.clear()
    theirs.show()
    assert sent == as_an_led_reads(bytes(300) + b"".join(machine.transfers), 6_400_000)


def held(buttons):
    buttons.sample()  # Collects what was asked for before the hand moved.
    sample = buttons.sample()
    return {button for button in range(EXTRA + 1) if sample >> button & 1}


def arrows(right, up):
    """For a stick that is fully over, with both counted from its middle."""
    leaning = {RIGHT: right > 90, LEFT: right < -90, UP: up > 90, DOWN: up < -90}
    return {arrow for arrow, pushed in leaning.items() if pushed}


def test_mini_gamepad(machine):
    import board
    from adafruit_seesaw.seesaw import Seesaw as Library

    machine.i2c = {0x50: Seesaw(), 0x51: Seesaw()}
    our_chip, their_chip = machine.i2c.values()
    pins = {Seesaw.A: A, Seesaw.B: B, Seesaw.START: B, Seesaw.X: EXTRA}
    mask = sum(1 << pin for pin in pins)
    theirs = Library(board.I2C(), 0x51)
    theirs.pin_mode_bulk(mask, theirs.INPUT_PULLUP)
    theirs.set_GPIO_interrupts(mask, True)
    buttons = ours(machine, '[[inputs]]\nkind = "mini-gamepad"').buttons
    assert our_chip.heard[:4] == their_chip.heard[-4:]
    theirs.get_GPIO_interrupt_flag()
    for pin, stick in zip(pins, ((0, 512), (1023, 512), (512, 0), (512, 1023)), strict=True):
        for chip in machine.i2c.values():
            chip.x, chip.y = stick
            for other in pins:
                chip.press(other, other == pin)
        levels = theirs.digital_read_bulk(mask)
        right, up = (511 - theirs.analog_read(axis) for axis in (14, 15))  # As in its example.
        pressed = {button for at, button in pins.items() if not levels >> at & 1}
        assert held(buttons) == pressed | arrows(right, up) and len(held(buttons)) == 2
    assert set(our_chip.heard) <= set(their_chip.heard)


def test_nunchuk(machine):
    import board
    from adafruit_nunchuk import Nunchuk

    machine.i2c = {0x52: NunchukChip(), 0x53: NunchukChip()}
    our_chip, their_chip = machine.i2c.values()
    theirs = Nunchuk(board.I2C(), 0x53)
    buttons = ours(machine, "").buttons
    for x, y, c, z in ((20, 128, 1, 0), (230, 128, 0, 1), (128, 20, 1, 1), (128, 230, 0, 0)):
        for chip in machine.i2c.values():
            chip.x, chip.y, chip.c, chip.z = x, y, c, z
        stick, keys, _ = theirs.values
        pressed = {button for button, down in ((A, keys.Z), (B, keys.C)) if down}
        assert held(buttons) == pressed | arrows(stick.x - 128, stick.y - 128)
        assert len(held(buttons)) == 1 + c + z
    assert [data for data in our_chip.heard if data != b"\xfa"][:3] == [
        data for data in their_chip.heard if data
    ][:3]
