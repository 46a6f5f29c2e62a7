"""The thumb stick, the Mini Gamepad and the Nunchuk."""

import re

import pytest

from boards.profile import ProfileError, load_profile
from dotcade.checkup import suite
from firmware.loop import Pad
from firmware.shell.keys import Keys
from hal.buttons import DOWN, EXTRA, LEFT, RELEASED, RIGHT, SECOND_PAD, UP, A, B
from tests.profiles import own_profile
from tests.stand_ins.chips import ClassicChip, Ht16k33Chip, Idle, NunchukChip, Seesaw
from tests.stand_ins.circuitpython import Machine

STICK = '[[inputs]]\nkind = "stick"\nx_pin = "GP26"\ny_pin = "GP27"\n'
TWO_BUTTONS = '[[inputs]]\nkind = "pins"\na = "GP20"\nb = "GP21"\n'
GAMEPAD, NUNCHUK = '[[inputs]]\nkind = "mini-gamepad"\n', '[[inputs]]\nkind = "nunchuk"\n'
LEANS = {UP: (0, -1), DOWN: (0, 1), LEFT: (-1, 0), RIGHT: (1, 0)}


class Rig:
    """A console with one input, and a hand on that."""

    def __init__(self, pico, folder, driver):
        self.pico, self.driver = pico, driver
        text = {"Stick": STICK + TWO_BUTTONS, "MiniGamepad": GAMEPAD, "Nunchuk": NUNCHUK}[driver]
        self.profile = own_profile(folder, "pico-ws2812-8", text)
        self.plug_in()

    def plug_in(self):
        self.seesaw, self.nunchuk = Seesaw(), NunchukChip()
        self.pico.i2c = {0x50: self.seesaw, 0x52: self.nunchuk}

    def start(self):
        self.buttons = self.pico.boot(self.profile).buttons
        self.wait(40)
        return self.buttons

    def wait(self, ms):
        for _ in range(ms // 20):
            self.pico.advance(20)
            self.buttons.scan()

    def lean(self, x, y):
        """From -1 to 1, rightwards and downwards."""
        self.pico.pins["GP26"].level, self.pico.pins["GP27"].level = (
            round(32767 + 32767 * axis) for axis in (x, y)
        )
        self.seesaw.x, self.seesaw.y = round(512 - 511 * x), round(512 + 511 * y)
        self.nunchuk.x, self.nunchuk.y = round(128 + 100 * x), round(128 - 100 * y)

    def touch(self, button, down):
        if button in LEANS:
            self.lean(*LEANS[button] if down else (0, 0))
        else:
            self.pico.ground({A: "GP20", B: "GP21", EXTRA: "GP15"}[button], down)
            self.seesaw.press({A: Seesaw.A, B: Seesaw.B, EXTRA: Seesaw.X}[button], down)
            setattr(self.nunchuk, "z" if button == A else "c", down)

    def move(self, button, down):
        self.touch(button, down)
        self.wait(40)

    def events(self):
        self.buttons.scan()
        return list(iter(self.buttons.poll, None))


@pytest.fixture(params=["Stick", "MiniGamepad", "Nunchuk"])
def rig(request, pico, tmp_path):
    return Rig(pico, tmp_path, request.param)


@pytest.fixture(params=["MiniGamepad", "Nunchuk"])
def pad(request, pico, tmp_path):
    return Rig(pico, tmp_path, request.param)


@pytest.fixture
def gamepad(pico, tmp_path):
    rig = Rig(pico, tmp_path, "MiniGamepad")
    rig.start()
    return rig


def test_the_contract(rig):
    assert not rig.start().held_at_start
    suite.check_buttons(rig.buttons, rig.move, EXTRA + (rig.driver == "MiniGamepad"))
    rig.buttons.deinit()
    assert [name for name in ("GP4", "GP26") if rig.pico.pins[name].owner] == []


def test_a_stick_keeps_the_contract_without_the_buttons_beside_it(pico, tmp_path):
    stick, _ = Rig(pico, tmp_path, "Stick").start()._inputs
    suite.check_buttons(stick)


def test_presses_wait_while_nobody_polls_and_a_flood_leaves_nothing_stuck(rig):
    rig.start()
    for _ in range(100):
        rig.move(LEFT, True)
        rig.move(LEFT, False)
    assert rig.events() == [LEFT, LEFT + RELEASED] * 32
    assert rig.buttons.waited_ms() > 60 * 80


def test_a_stick_presses_one_arrow_and_does_not_tremble(rig):
    rig.start()
    for lean in (
        (0.3, 0),
        (0.7, 0),
        (0.48, 0),
        (0.7, 0),
        (0.7, 0.8),
        (0.8, 0.7),
        (0.1, 0.9),
        (0, 0),
    ):
        rig.lean(*lean)
        rig.wait(40)
    assert rig.events() == [RIGHT, RIGHT + RELEASED, DOWN, DOWN + RELEASED]


def test_a_stick_gives_diagonals_while_a_game_has_the_arrows(rig):
    rig.buttons = Pad(rig.start())
    keys = Keys(rig.buttons)

    def held(x, y):
        rig.lean(x, y)
        for _ in range(4):
            keys.next(20, repeat=False)
            rig.wait(20)
        return {arrow for arrow in LEANS if keys.down >> arrow & 1}

    assert held(0.72, -0.7) == {RIGHT}
    keys.claimed = 0b1111
    assert held(0.72, -0.7) == held(0.9, -0.35) == {RIGHT, UP}
    assert held(1, -0.1) == held(0.9, -0.35) == {RIGHT}
    assert held(-0.7, 0.72) == {LEFT, DOWN}
    keys.claimed = 0
    assert held(-0.7, 0.72) == {DOWN}


@pytest.mark.parametrize(("sends", "says"), [(1, 1), (3, 3), (3, 1)])
def test_a_classic_pad_in_place_of_a_nunchuk(pico, tmp_path, sends, says):
    rig = Rig(pico, tmp_path, "Nunchuk")
    rig.start()
    rig.nunchuk = pico.i2c[0x52] = ClassicChip(sends, says)
    rig.wait(600)
    assert rig.events() == []
    meanings = {"up": UP, "down": DOWN, "left": LEFT, "right": RIGHT, "a": A, "b": B, "start": B}
    meanings |= {"select": EXTRA, "x": EXTRA}
    for key in set(ClassicChip.KEYS.split()) - {"-"}:
        for rig.nunchuk.down in ({key}, set()):
            rig.wait(40)
        assert rig.events() == (
            [meanings[key], meanings[key] + RELEASED] if key in meanings else []
        )
    for arrow in LEANS:
        rig.move(arrow, True)
        rig.move(arrow, False)
        assert rig.events() == [arrow, arrow + RELEASED]


def test_an_untouched_classic_pad_holds_nothing(pico, tmp_path):
    rig = Rig(pico, tmp_path, "Nunchuk")
    rig.nunchuk.identity = bytes((1, 0, 164, 32, 3, 1))
    rig.nunchuk.sample = lambda: bytes((127, 130, 129, 126, 0, 0, 255, 255))
    assert not rig.start().held_at_start and rig.buttons.held == 0


def test_a_button_held_from_the_start_is_no_event(pad):
    pad.touch(A, True)
    assert pad.start().held_at_start
    pad.move(A, False)
    assert pad.events() == []


@pytest.mark.parametrize("left_on_the_bus", [{}, {0x70: Ht16k33Chip()}])
def test_a_pad_that_is_pulled_out_lets_go_and_works_once_it_is_back(pad, left_on_the_bus):
    pad.start()
    pad.move(A, True)
    pad.pico.i2c = left_on_the_bus
    pad.wait(20)
    began = pad.pico.ms
    pad.wait(2000)
    assert pad.pico.ms - began < 2100, "looking for it holds up the game"
    assert pad.events() == [A, A + RELEASED]
    pad.plug_in()
    for _ in range(30):  # In slow frames, after which the gamepad asks for what it missed.
        pad.pico.advance(70)
        pad.buttons.scan()
    pad.move(B, True)
    assert pad.events() == [B]


def test_a_pad_may_come_after_the_start(pad):
    pad.pico.i2c = {}
    assert not pad.start().held_at_start
    pad.plug_in()
    pad.wait(600)
    pad.move(UP, True)
    assert pad.events() == [UP]


def test_a_pad_that_was_out_and_in_again_unseen(pad):
    pad.start()
    pad.plug_in()
    pad.pico.advance(900)
    pad.wait(600)
    pad.move(A, True)
    assert pad.events() == [A]


def test_the_gamepad_keeps_a_tap_made_while_nothing_ran(gamepad):
    gamepad.touch(A, True)
    gamepad.touch(A, False)
    gamepad.touch(B, True)
    gamepad.pico.advance(900)
    assert gamepad.events() == [A, B, A + RELEASED]


def test_the_gamepad_invents_no_tap_from_a_change_that_it_noted_late(gamepad):
    gamepad.move(A, True)
    gamepad.touch(A, False)
    gamepad.wait(20)
    gamepad.seesaw.note_late(Seesaw.A)
    gamepad.pico.advance(200)
    assert gamepad.events() == [A, A + RELEASED]


def test_the_gamepad_is_asked_once_a_frame_however_often_it_is_polled(gamepad):
    asked, waited = len(gamepad.seesaw.heard), gamepad.pico.waited_us
    for _ in range(5):
        gamepad.pico.advance(4)
        gamepad.buttons.poll()
    gamepad.buttons.scan()
    gamepad.buttons.scan()
    assert (len(gamepad.seesaw.heard) - asked, gamepad.pico.waited_us - waited) == (3, 400)


@pytest.fixture
def s3():
    with Machine("adafruit_matrixportal_s3").running() as machine:
        machine.i2c = {0x19: Idle()}  # Its accelerometer, which keeps the bus pulled up.
        yield machine


def test_looking_for_a_pad_costs_an_esp32_no_memory(s3):
    buttons = s3.boot(load_profile("matrixportal-s3-gamepad")).buttons
    for _ in range(200):
        s3.advance(20)
        buttons.scan()
    assert s3.leaked_mutexes == 0


def test_the_gamepad_is_given_time_for_its_setup_after_a_long_frame(s3):
    s3.i2c[0x50] = Seesaw()
    buttons = s3.boot(load_profile("matrixportal-s3-gamepad")).buttons
    s3.i2c[0x50].press(Seesaw.A, True)
    s3.advance(900)
    buttons.scan()
    assert (list(iter(buttons.poll, None)), buttons.held) == ([A], 1 << A)


def test_a_panel_and_two_pads_share_a_bus(pico, tmp_path):
    pico.i2c = {0x70: Ht16k33Chip(), 0x50: Seesaw(), 0x52: NunchukChip()}
    console = pico.boot(own_profile(tmp_path, "pico-ht16k33", GAMEPAD + NUNCHUK))
    del pico.i2c[0x52]
    pico.i2c[0x50].press(Seesaw.START, True)
    pico.advance(20)
    console.buttons.scan()
    assert console.buttons.poll() == B
    console.display.set_palette([1])
    console.display.show()
    assert pico.i2c[0x70].ram == b"\xff" * 16


def test_a_stick_that_is_mounted_the_other_way(pico, tmp_path):
    profile = own_profile(tmp_path, "pico-hub75", STICK + "invert_y = true\n" + TWO_BUTTONS)
    buttons = pico.boot(profile).buttons
    pico.pins["GP27"].level = 0
    pico.advance(20)
    buttons.scan()
    assert buttons.poll() == DOWN


def test_a_second_players_pad(pico, tmp_path):
    pico.i2c = {0x50: Seesaw(), 0x51: Seesaw()}
    text = GAMEPAD + GAMEPAD + "address = 0x51\nplayer = 2"
    buttons = pico.boot(own_profile(tmp_path, "pico-ws2812-8", text)).buttons
    for address, down in ((0x50, True), (0x51, True), (0x50, False), (0x51, False)):
        pico.i2c[address].press(Seesaw.A, down)
        pico.advance(20)
        buttons.scan()
    second = A + SECOND_PAD
    assert list(iter(buttons.poll, None)) == [A, second, A + RELEASED, second + RELEASED]


@pytest.mark.parametrize(
    ("base", "text", "said"),
    [
        ("pico-ws2812-8", GAMEPAD + "player = 2", "buttons.up: missing"),
        ("pico-ws2812-8", GAMEPAD + "player = 3", "mini-gamepad.player: must be from 1 to 2"),
        ("pico-hub75", STICK, "buttons.a: missing"),
        ("pico-hub75", STICK.replace("GP26", "GP14") + TWO_BUTTONS, "free for it: GP26, GP28"),
        ("pi-ws2812", "[buttons]\n" + STICK.replace("GP2", "D2"), "x_pin: D26 is no analogue"),
        ("pico-hub75", NUNCHUK, "inputs.nunchuk.sda_pin: GP4 is already used by display.rgb_pins"),
        ("pico-ht16k33", NUNCHUK + 'scl_pin = "GP9"', "scl_pin: to share a bus, give both"),
        ("pico-ht16k33", NUNCHUK + 'sda_pin = "GP8"\nscl_pin = "GP9"', "controller is on GP4"),
        ("pico-ht16k33", GAMEPAD + GAMEPAD + "address = 0x52\n" + NUNCHUK, "0x52 is already"),
        ("pi-ws2812", NUNCHUK + 'sda_pin = "D4"', "a Raspberry Pi has SDA on D2"),
        ("pico-hub75", '[[inputs]]\nkind = "usb"', "inputs.usb.kind: needs a Raspberry Pi"),
        ("pi-ws2812", '[[inputs]]\nkind = "usb"\nup = "w"', "inputs.usb.up: cannot be 'w'; give"),
        ("pi-ws2812", '[[inputs]]\nkind = "usb"\na = 9\nb = [9]', "usb.b: 9 is already a"),
        ("pico-hub75", '[[inputs]]\nkind = "nunchuck"', "inputs.kind: cannot be 'nunchuck'"),
    ],
)
def test_a_mistake_is_named(tmp_path, base, text, said):
    with pytest.raises(ProfileError, match=re.escape(said)):
        own_profile(tmp_path, base, text)
