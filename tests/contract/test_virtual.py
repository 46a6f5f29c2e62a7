"""The parts that need no hardware, and the suite's own power to find faults."""

from types import SimpleNamespace

import pytest

from dotcade.checkup import suite
from firmware.host.live import Live
from firmware.host.scratch import Scratch
from firmware.loop import Pad
from firmware.memory.pieces import Bytes
from firmware.program.parts import guarded
from hal.buttons import NAMES, RELEASED
from hal.console import Console
from hal.drivers.file_storage import FileStorage
from hal.drivers.stderr_serial import StderrSerial
from hal.drivers.system_clock import SystemClock
from hal.framebuffer import Framebuffer
from hal.serial import Serial
from hal.virtual import MemoryStorage, VirtualBuzzer
from hal.virtual_input import VirtualButtons, VirtualClock


@pytest.mark.parametrize("size", [(16, 16), (32, 32), (64, 32), (64, 64), (17, 23)])
def test_framebuffer(size):
    suite.check_display(Framebuffer(*size))


def test_virtual_buzzer():
    buzzer = VirtualBuzzer()
    suite.check_buzzer(buzzer, lambda: buzzer.hertz)


def check_virtual_buttons(buttons, source=None):
    def move(button, down):
        (source or buttons).events.append(button if down else button + RELEASED)

    suite.check_buttons(buttons, move, fitted=len(NAMES))


def test_virtual_buttons():
    check_virtual_buttons(VirtualButtons())


def test_the_loops_buttons_alone_and_under_a_host():
    own = VirtualButtons()
    pad = Pad(own)
    check_virtual_buttons(pad, own)
    machine = SimpleNamespace(
        pad=pad, shell=object(), console=SimpleNamespace(clock=VirtualClock())
    )
    check_virtual_buttons(Live(machine), own)


@pytest.mark.parametrize("clock", [VirtualClock(), VirtualClock((1 << 29) - 5), SystemClock()])
def test_clocks(clock):
    suite.check_clock(clock)


def test_storages_pass_and_keep_what_they_held(tmp_path):
    for storage in (MemoryStorage(), Scratch(Bytes()), FileStorage(tmp_path / "new")):
        suite.check_storage(storage)
        storage.replace([b"saves"])
        suite.check_storage(storage)
        assert storage.read() == b"saves"


def test_a_programs_parts():
    buzzer = VirtualBuzzer()
    parts = Framebuffer(16, 16), buzzer, VirtualButtons(), SystemClock(), MemoryStorage(), Serial()
    console = guarded(Console(*parts, 1))
    suite.check_display(console.display)
    suite.check_buzzer(console.buzzer, lambda: buzzer.hertz)
    suite.check_clock(console.clock)
    console.clock.sleep(-3)  # As a frame that runs late does. The driver alone would raise.
    suite.check_storage(console.storage, room=3584)  # It is one entry among the saves.


def test_serials(capsys):
    suite.check_serial(Serial())
    suite.check_serial(StderrSerial())
    StderrSerial().write("Traceback\n")
    assert capsys.readouterr() == ("", "Traceback\n")


class ShortRectangles(Framebuffer):
    def fill_rect(self, x, y, width, height, colour):
        super().fill_rect(x, y, width, max(1, height - 1), colour)


class EightRowStamps(Framebuffer):
    def stamp(self, x, y, columns, colour):
        super().stamp(x, y, [bits & 255 for bits in columns], colour)


class MergesEqualColours(Framebuffer):
    def rows(self):
        return (bytes(self.palette.index(self.palette[n]) for n in row) for row in super().rows())


class NewestFirst(VirtualButtons):
    def poll(self):
        return self.events.pop() if self.events else None


class NeverWraps(VirtualClock):
    def sleep(self, ms):
        self._now += ms


class KeepsOldBytes(MemoryStorage):
    def replace(self, parts):
        data = b"".join(parts)
        super().replace([data, self.read(len(data))])


@pytest.mark.parametrize(
    ("check", "faulty"),
    [
        (suite.check_display, ShortRectangles(16, 16)),
        (suite.check_display, EightRowStamps(16, 16)),
        (suite.check_display, MergesEqualColours(16, 16)),
        (check_virtual_buttons, NewestFirst()),
        (suite.check_clock, NeverWraps((1 << 29) - 5)),
        (suite.check_storage, KeepsOldBytes()),
        (lambda buzzer: suite.check_buzzer(buzzer, lambda: 440), VirtualBuzzer()),
    ],
)
def test_the_suite_finds_a_fault(check, faulty):
    with pytest.raises(AssertionError):
        check(faulty)
