"""The Raspberry Pi's drivers, on the real adafruit-blinka."""

import os
import sys
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
import serial

from boards import pi
from boards.profile import ProfileError, load_profile
from dotcade.checkup import suite
from hal.buttons import RELEASED, A
from tests.profiles import own_profile, pins_of
from tests.stand_ins.raspberry_pi import RaspberryPi

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Blinka's Pi support needs Linux")
WS2812, HUB75 = load_profile("pi-ws2812"), load_profile("pi5-hub75")
PI_3, PI_4, PI_5 = "RASPBERRY_PI_3B_PLUS", "RASPBERRY_PI_4B", "RASPBERRY_PI_5"


@contextmanager
def started(machine, profile, folder):
    with machine.running():
        console = pi.build_console(profile, folder)
        try:
            yield console
        finally:
            for part in (console.display, console.buzzer, console.buttons):
                part.deinit()
    assert machine.claimed == set()


def refusal(machine, profile, folder):
    with machine.running(), pytest.raises(pi.HardwareError) as caught:
        pi.build_console(profile, folder)
    return str(caught.value)


def test_a_line_is_the_pis_own_serial_port(tmp_path, monkeypatch):
    opened, open_port = [], serial.serial_for_url

    def open_a_loop(device, **settings):
        opened.append((device, settings["baudrate"]))
        return open_port("loop://", **settings)

    monkeypatch.setattr(serial, "serial_for_url", open_a_loop)
    with started(RaspberryPi(tmp_path, PI_4), load_profile("pi-ws2812-link"), tmp_path) as console:
        console.line.write(b"there and back")
        assert (console.line.read(), opened) == (b"there and back", [("/dev/serial0", 115_200)])


def as_an_led_reads(transfer, hertz, rgbw=False):
    """Decodes the pulses, checking them against a WS2812B's timing, or an SK6812's."""
    wave = "".join(f"{byte:08b}" for byte in transfer)
    assert wave.index("1") / hertz >= 280e-6
    widths = [len(pulse) / hertz for pulse in wave.replace("0", " ").split()]
    assert all(220e-9 <= width <= 380e-9 or 580e-9 <= width <= 1000e-9 for width in widths)
    assert not rgbw or max(widths) <= 750e-9
    bits = "".join("1" if width > 500e-9 else "0" for width in widths)
    return int(bits, 2).to_bytes(len(bits) // 8)


@pytest.mark.parametrize(
    ("profile", "model", "display"),
    [
        (WS2812, PI_3, "SpiWs2812"),
        (WS2812, PI_4, "SpiWs2812"),
        (WS2812, PI_5, "SpiWs2812"),
        (HUB75, PI_5, "BonnetHub75"),
        (load_profile("pi-hub75"), PI_4, "BonnetHub75"),
        (load_profile("pi-hub75"), "RASPBERRY_PI_ZERO_2_W", "BonnetHub75"),
    ],
)
def test_console(tmp_path, profile, model, display):
    machine = RaspberryPi(tmp_path, model)
    with started(machine, profile, tmp_path) as console:
        assert type(console.display).__name__ == display
        assert type(console.buttons).__name__ == "PolledButtons"
        assert not console.buttons.held_at_start
        suite.check_console(console)
        suite.check_buzzer(console.buzzer, machine.pwm.sounding)
        suite.check_buttons(
            console.buttons, lambda n, down: machine.ground(pins_of(profile, "buttons")[n], down)
        )


def test_a_ws2812_frame_is_one_transfer_in_the_leds_timing(tmp_path):
    machine = RaspberryPi(tmp_path, PI_4)
    with started(machine, WS2812, tmp_path) as console:
        console.display.set_palette([0, 0xA1B2C3])
        console.display.fill_rect(0, 1, 1, 1, 1)
        machine.transfers.clear()
        console.display.show()
        (transfer,) = machine.transfers
    hertz = machine.spi.max_speed_hz
    assert as_an_led_reads(transfer, hertz) == bytes(31 * 3) + b"\xb2\xa1\xc3" + bytes(224 * 3)
    assert as_an_led_reads(machine.transfers[-1], hertz) == bytes(256 * 3)


def test_a_long_chain_needs_the_kernels_limit_raised(tmp_path):
    profile = own_profile(tmp_path, "pi-ws2812", "[display]\nwidth = 32")
    machine = RaspberryPi(tmp_path, PI_4)
    assert "spidev.bufsiz" in refusal(machine, profile, tmp_path)
    machine.spi_limit.write_text("32768\n")
    with started(machine, profile, tmp_path):
        assert len(machine.transfers) == 1


def test_the_bonnet_lights_leds_at_their_drive_levels(tmp_path):
    profile = own_profile(tmp_path, "pi5-hub75", '[display]\ncolour_order = "RBG"')
    machine = RaspberryPi(tmp_path, PI_5)
    with started(machine, profile, tmp_path) as console:
        console.display.set_palette([0, 0xFF0140])
        console.display.fill_rect(1, 0, 1, 1, 1)
        console.display.show()
        assert machine.frame[:6] == pytest.approx([0, 0, 0, 1023, 257, 4], rel=0.02)
    assert not any(machine.frame)


def test_a_button_held_at_the_start_is_no_event_and_a_late_one_says_how_late(tmp_path):
    machine = RaspberryPi(tmp_path, PI_4)
    machine.grounded.add(23)
    with started(machine, WS2812, tmp_path) as console:
        assert console.buttons.held_at_start
        for down in (False, True, False):
            machine.ground("D23", down)
        console.clock.sleep(30)
        assert [console.buttons.poll() for _ in range(3)] == [A, A + RELEASED, None]
        assert console.buttons.waited_ms() >= 30


def test_what_is_missing_is_named(tmp_path):
    machine = RaspberryPi(tmp_path, PI_5)
    assert "dotcade flash" in refusal(machine, load_profile("pico-hub75"), tmp_path)
    desktop = RaspberryPi(tmp_path, "GENERIC_LINUX_PC")
    assert "not a Raspberry Pi" in refusal(desktop, WS2812, tmp_path)
    with machine.running(), pytest.raises(pi.HardwareError, match=r"\[pi5-hub75\] extra"):
        sys.modules["adafruit_blinka_raspberry_pi5_piomatter"] = None
        pi.build_console(HUB75, tmp_path)
    machine.claimed.add(13)
    assert "busy" in refusal(machine, WS2812, tmp_path)
    machine.spi_limit.unlink()
    assert "SPI is off" in refusal(machine, WS2812, tmp_path)
    machine.pio.unlink()
    assert "pio0" in refusal(machine, HUB75, tmp_path)


def lit(machine):
    """The LEDs that are on, in the chain as one row with the furthest panel on its left."""
    if not machine.matrix:
        return [divmod(at // 3, 128)[::-1] for at, level in enumerate(machine.frame) if level]
    frame = machine.matrix.canvas.display_adapter._last_frame()
    return [(x, y) for y, x in zip(*frame.any(axis=2).nonzero(), strict=True)]


@pytest.mark.parametrize(("base", "model"), [("pi5-hub75", PI_5), ("pi-hub75", PI_3)])
@pytest.mark.parametrize(
    ("text", "led"),
    [
        ("width = 128", (3, 1)),
        ("width = 128\nrotation = 180", (124, 30)),
        ("width = 32\nheight = 128\nrotation = 90", (1, 28)),
        ("height = 64\ntile_height = 32", (3, 1)),  # A stack is fed from the bottom.
        ("height = 64\ntile_height = 32\nserpentine_tiles = true", (3, 1)),
        ('height = 64\ntile_height = 32\nfirst_tile = "top right"', (67, 1)),
    ],
)
def test_a_pixel_reaches_its_led_on_the_bonnet(tmp_path, base, model, text, led):
    machine = RaspberryPi(tmp_path, model)
    with started(machine, own_profile(tmp_path, base, f"[display]\n{text}"), tmp_path) as console:
        console.display.set_palette([0, 0x010000])
        console.display.fill_rect(3, 1, 1, 1, 1)
        console.display.show()
        assert lit(machine) == [led]
    assert lit(machine) == []


def test_an_earlier_pi_passes_its_options_and_its_drive_levels_on(tmp_path):
    text = '[display]\nmultiplexing = 4\ncolour_order = "RBG"\npanel_type = "FM6126A"'
    machine = RaspberryPi(tmp_path, PI_4)
    (tmp_path / "snd_bcm2835").touch()  # No matter, without the jumper.
    with started(machine, own_profile(tmp_path, "pi-hub75", text), tmp_path) as console:
        console.display.set_palette([0xFF0140])
        console.display.show()
        assert list(machine.matrix.canvas.display_adapter._last_frame()[0, 0]) == [255, 64, 1]
    options = machine.matrix.options
    assert (options.multiplexing, options.panel_type, options.gpio_slowdown) == (4, "FM6126A", 4)
    assert (options.hardware_mapping, machine.matrix.luminanceCorrect) == ("adafruit-hat", False)


def test_what_an_earlier_pi_lacks_is_named(tmp_path):
    profile = own_profile(tmp_path, "pi-hub75", "[display]\npwm_jumper = true")
    machine = RaspberryPi(tmp_path, PI_3)
    assert "takes the build pi-hub75" in refusal(machine, HUB75, tmp_path)
    for module, cure in (("snd_bcm2835", "own sound off"), ("w1_gpio", "1-Wire off")):
        (tmp_path / module).touch()
        assert cure in refusal(machine, profile, tmp_path)
    machine.memory.unlink()
    assert "with sudo" in refusal(machine, profile, tmp_path)
    with machine.running(), pytest.raises(pi.HardwareError, match="matrix is not installed"):
        sys.modules["rgbmatrix"] = None
        pi.build_console(profile, tmp_path)
    assert "this is a Pi 5" in refusal(RaspberryPi(tmp_path, PI_5), profile, tmp_path)


@pytest.mark.parametrize(("given", "used"), [("root/saves", "ada/saves"), ("srv", "srv")])
def test_root_is_given_up_once_the_panel_runs(tmp_path, monkeypatch, given, used):
    machine, calls = RaspberryPi(tmp_path, PI_4), []
    user = SimpleNamespace(pw_uid=1000, pw_gid=1001, pw_dir=str(tmp_path / "ada"))
    monkeypatch.setattr("pwd.getpwnam", {"ada": user}.get)
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    for name in ("initgroups", "setgid", "setuid"):
        monkeypatch.setattr(os, name, lambda *ids: calls.append((*ids, bool(machine.matrix))))
    with machine.running():
        os.environ.update(SUDO_USER="ada", HOME=str(tmp_path / "root"))
        console = pi.build_console(load_profile("pi-hub75"), tmp_path / given)
        console.buttons.deinit()
    assert calls == [("ada", 1001, True), (1001, True), (1000, True)]
    assert console.storage.path.parent == tmp_path / used


@pytest.mark.parametrize(
    ("name", "board_id"),
    [
        ("raspberry_pi_zero_2_w", "raspberry_pi_zero_2_w"),
        ("RASPBERRY_PI_4B", "raspberry_pi_4"),
        ("Raspberry Pi 3 Model B+", "raspberry_pi_3"),
        ("Raspberry Pi 3 Model B Plus Rev 1.3", "raspberry_pi_3"),  # As it says itself.
    ],
)
def test_a_pi_goes_by_its_own_names(tmp_path, name, board_id):
    assert own_profile(tmp_path, "pi-ws2812", f'boards = ["{name}"]').board.id == board_id


@pytest.mark.parametrize(
    ("base", "text", "said"),
    [
        ("pi5-hub75", "[display]\nmultiplexing = 1", "multiplexing: only a Raspberry Pi 3"),
        ("pico-hub75", "[display]\nmultiplexing = 1", "multiplexing: only a Raspberry Pi 3"),
        ("pico-hub75", '[display]\naddress_pins = ["GP6", "GP7", "GP8"]', "1/8 scan is not supp"),
        ("pi5-hub75", "[display]\ngpio_slowdown = 2", "gpio_slowdown: is for a Raspberry Pi 3"),
        ("pi5-hub75", 'boards = ["raspberry_pi_4", "raspberry_pi_5"]', "hub75-bonnet needs"),
        ("pi-hub75", '[display]\npwm_jumper = true\n[buzzer]\npin = "D18"', "PWM jumper"),
    ],
)
def test_what_cannot_be_driven_is_refused(tmp_path, base, text, said):
    with pytest.raises(ProfileError, match=said):
        own_profile(tmp_path, base, text)


def test_i2c_must_be_on(tmp_path):
    profile = own_profile(tmp_path, "pi-ws2812", '[[inputs]]\nkind = "nunchuk"')
    machine = RaspberryPi(tmp_path, PI_4)
    (tmp_path / "i2c-1").unlink()
    assert "do_i2c 0" in refusal(machine, profile, tmp_path)
