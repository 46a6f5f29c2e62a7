"""Every profile's console, booted on each of its boards against the stand-ins."""

import pytest

from tests.contract import suite
from tests.profiles import FLASHABLE
from tests.stand_ins.circuitpython import Machine

DISPLAYS = {"hub75": "Hub75", "ws2812": "Ws2812"}
BUILDS = [pytest.param(p, b.id, id=f"{p.name} on {b.id}") for p in FLASHABLE for b in p.boards]


@pytest.mark.parametrize(("profile", "board_id"), BUILDS)
def test_console(profile, board_id):
    with Machine(board_id).running() as machine:
        console = machine.boot(profile)
        parts = (console.buzzer, console.buttons, console.clock, console.storage, console.serial)
        assert [type(part).__name__ for part in (console.display, *parts)] == [
            DISPLAYS[profile.panel.kind],
            *("PwmBuzzer", "KeypadButtons", "TicksClock", "NvmStorage", "UsbSerial"),
        ]
        suite.check_console(console)
        suite.check_buzzer(console.buzzer, machine.pins[profile.buzzer].owner.sounding)
        suite.check_buttons(
            console.buttons, lambda n, down: machine.ground(profile.buttons[n], down)
        )
        usb = machine.usb
        suite.check_serial(
            console.serial, lambda text: usb.incoming.extend(text.encode()), usb.outgoing.decode
        )

        display = console.display
        assert (display.width, display.height) == (profile.width, profile.height)
        assert (display.darkest, console.speed) == (profile.darkest, profile.speed)
        assert machine.runtime.autoreload is False
        for part in (display, console.buzzer, console.buttons):
            part.deinit()
        assert [pin.name for pin in machine.pins.values() if pin.owner is not None] == []
