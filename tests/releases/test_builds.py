"""The profiles, drivers and programs for boards that each release's manual shows."""

import json
import re
import sys
from pathlib import Path
from unittest.mock import create_autospec

import pytest

import simulator.pico
from boards.profile import load_profile, names
from dotcade.checkup import suite
from hal.buttons import A
from hal.drivers.bitmap import BitmapDisplay
from tests.commands import output_of
from tests.processes import stand_in
from tests.releases.manual import SAMPLES, pages
from tests.stand_ins.chips import Idle
from tests.stand_ins.circuitpython import Machine

# The text of profiles, with what 1.0 made of each.
PROFILES = json.loads((SAMPLES / "1.0-profiles.json").read_bytes())
OWN_PARTS = """
from hal.buttons import A, Buttons
from hal.buzzer import Buzzer
from hal.display import Display
from hal.drivers.sampled import SampledButtons
from hal.drivers.ticks_clock import TicksClock

class Panel(Display):
    def __init__(self, width, height):
        self.width, self.height, self.cells = width, height, bytearray(width * height)

    def set_palette(self, colours):
        pass

    def fill_rect(self, x, y, width, height, colour):
        for at in range(y * self.width + x, (y + height) * self.width, self.width):
            self.cells[at : at + width] = bytes([colour]) * width

    def show(self):
        pass

    def rows(self):
        for at in range(0, len(self.cells), self.width):
            yield bytes(self.cells[at : at + self.width])

class Pedal(SampledButtons):
    interval_ms, down = 5, 0

    def __init__(self):
        super().__init__(TicksClock())

    def sample(self):
        return Pedal.down << A

class Queue(Buttons):
    def poll(self):
        return None

    def waited_ms(self):
        return 0

class Whistle(Buzzer):
    def tone(self, hertz):
        self.hertz = hertz
"""
OWN_BUILD = """
base = "pico-hub75"
display = { kind = "driver", driver = "strip.Panel", width = 16, height = 16 }
buzzer = { kind = "driver", driver = "strip.Whistle" }
inputs = [{ kind = "driver", driver = "strip.Pedal" }, { kind = "driver", driver = "strip.Queue" }]
"""


def profile_of(text):
    Path("mine.toml").write_text(text, encoding="utf-8")
    return load_profile("mine.toml")


@pytest.fixture
def driver(tmp_path, monkeypatch):
    """The file beside the profile, which a board finds on its drive."""
    monkeypatch.syspath_prepend(tmp_path)
    yield Path("strip.py")
    sys.modules.pop("strip", None)


@pages("building")
def test_every_build_is_still_offered(page):
    assert {"pico-hub75"} <= set(page.listed("build")) <= set(names())


@pages(showing="```toml")
def test_a_profile_is_wired_and_boots(page, driver):
    driver.write_text("".join(page.blocks("python")))
    for text in page.blocks("toml"):
        profile = profile_of(text)
        listed = output_of("boards", "mine.toml")
        assert all(pin in listed for pin in re.findall(r'"((?:GP|IO)\d+)"', text))
        if profile.board.listed and not profile.board.linux:
            with Machine(profile.board.id).running() as machine:
                machine.i2c = dict.fromkeys(range(128), Idle())
                suite.check_display(machine.boot(profile).display)


@pytest.mark.parametrize("name", PROFILES)
def test_a_profile_of_1_0_means_what_it_meant(name):
    meant = PROFILES[name]["facts"]
    for profile in [profile_of(PROFILES[name]["text"]), *map(load_profile, {name} & set(names()))]:
        found = {
            "boards": [board.id for board in profile.boards],
            "panel": {key: getattr(profile.panel, key) for key in meant["panel"]},
            "kind": profile.panel.kind,
            "wires": [" ".join(wire) for part in profile.parts for wire in part.wires()],
        }
        assert json.loads(json.dumps(found)) == {key: meant[key] for key in found}


def test_a_driver_of_each_class(driver):
    driver.write_text(OWN_PARTS)
    with Machine("raspberry_pi_pico").running() as machine:
        console = machine.boot(profile_of(OWN_BUILD))
        suite.check_display(console.display)
        suite.check_buzzer(console.buzzer, lambda: console.buzzer.hertz)
        sys.modules["strip"].Pedal.down = 1
        machine.advance(10)
        console.buttons.scan()
        assert console.buttons.poll() == A


def test_a_panels_driver_as_1_0_had_it():
    class Mine(BitmapDisplay):
        def __init__(self):
            super().__init__(16, 16, memoryview(bytearray(256)))

        def set_palette(self, colours):
            pass

        def show(self):
            pass

        def rows(self):
            return (bytes(self.pixels[at : at + 16]) for at in range(0, 256, 16))

    suite.check_display(Mine())


@pages("hardware-tests")
def test_the_program_for_a_board(page, capsys):
    with stand_in() as board:
        exec(page.blocks("python")[0].replace("/dev/ttyACM0", board.url), {})
    said = capsys.readouterr().out
    assert re.fullmatch(r"\[.*\] \w+\n", said) and said.count("X") == said.count("O") == 1


@pages("emulator")
def test_the_programs_for_an_emulated_pico_fit_its_calls(page, monkeypatch):
    """CircuitPython is not in the repository, so nothing is started."""
    kind = create_autospec(simulator.pico.EmulatedPico)
    pico = kind.return_value.__enter__.return_value = kind.return_value
    monkeypatch.setattr(simulator.pico, "EmulatedPico", kind)
    exec("\n".join(page.blocks("python")), {})
    pico.join_uarts.assert_called_once_with(pico)
    pico.wait(ms=1)
    pico.wait_for(text="")
    pico.press(button="a", ms=1, kind="nunchuk")
    pico.hold(button="a", down=True, kind="nunchuk")
    pico.plug(kind="nunchuk", plugged=False)
    pico.type(text="")
    pico.serve_uart(number=0)
    pico.join_uarts(other=pico, number=0, joined=True)
    assert {"ms", "erases", "notes", "printed", "nvm", "power_cut"} <= set(dir(pico))
