"""The Raspberry Pi's drivers, on the real adafruit-blinka."""

import sys
from contextlib import contextmanager

import pytest
import serial

from boards import pi
from boards.profile import load_profile
from hal.buttons import RELEASED, A
from tests.contract import suite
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


def test_stacked_panels_on_the_bonnet_are_fed_from_the_bottom(tmp_path):
    profile = own_profile(tmp_path, "pi5-hub75", "[display]\nheight = 64\ntile_height = 32")
    machine = RaspberryPi(tmp_path, PI_5)
    with started(machine, profile, tmp_path):
        assert machine.stacked == (2, False)
    assert [tile.y for tile in profile.panel.chain()] == [32, 0]


def test_i2c_must_be_on(tmp_path):
    profile = own_profile(tmp_path, "pi-ws2812", '[[inputs]]\nkind = "nunchuk"')
    machine = RaspberryPi(tmp_path, PI_4)
    (tmp_path / "i2c-1").unlink()
    assert "do_i2c 0" in refusal(machine, profile, tmp_path)
