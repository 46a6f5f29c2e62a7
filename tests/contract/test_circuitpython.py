"""Every profile's console, booted on each of its boards against the stand-ins."""

import pytest

from boards.profile import load_profile
from dotcade.checkup import suite
from tests.profiles import FLASHABLE, pins_of
from tests.stand_ins.chips import Idle
from tests.stand_ins.circuitpython import Machine

BUILDS = [pytest.param(p, b.id, id=f"{p.name} on {b.id}") for p in FLASHABLE for b in p.boards]


@pytest.mark.parametrize(("profile", "board_id"), BUILDS)
def test_console(profile, board_id):
    with Machine(board_id).running() as machine:
        machine.i2c = dict.fromkeys(range(128), Idle())
        console = machine.boot(profile)
        suite.check_console(console)
        for piezo in (part for part in profile.parts if part.kind == "piezo"):
            suite.check_buzzer(console.buzzer, machine.pins[piezo.pin].owner.sounding)
        if pins := pins_of(profile, "buttons"):
            suite.check_buttons(console.buttons, lambda n, down: machine.ground(pins[n], down))
        usb = machine.usb
        suite.check_serial(
            console.serial, lambda text: usb.incoming.extend(text.encode()), usb.outgoing.decode
        )

        display = console.display
        assert (display.width, display.height) == (profile.width, profile.height)
        assert (display.darkest, display.mono) == (profile.darkest, profile.mono)
        assert console.speed == profile.speed
        assert machine.runtime.autoreload is False
        if console.line:
            assert type(console.line).__name__ == "UartLine"
            uart = machine.pins[pins_of(profile, "line.rx_pin")[0]].owner
            suite.check_line(console.line, uart.arrive, uart.take_sent)
            console.line.deinit()
        for part in (display, console.buzzer, console.buttons):
            part.deinit()
        assert [pin.name for pin in machine.pins.values() if pin.owner is not None] == []


@pytest.mark.parametrize(
    ("name", "display"), [("pico-hub75", "Hub75"), ("pico-ws2812-16", "Ws2812")]
)
def test_the_drivers_that_it_runs(name, display):
    with Machine("raspberry_pi_pico").running() as machine:
        console = machine.boot(load_profile(name))
    parts = (console.buzzer, console.buttons, console.clock, console.storage, console.serial)
    assert [type(part).__name__ for part in (console.display, *parts)] == [
        *(display, "PwmBuzzer", "KeypadButtons", "TicksClock", "NvmStorage", "UsbSerial")
    ]
