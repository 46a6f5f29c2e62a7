"""A maker's own driver, named by a profile."""

import re
import sys

import pytest

from boards import pi
from boards.profile import ProfileError, load_profile
from dotcade import ROOT
from dotcade.checkup import suite
from dotcade.flashing.image import drive_files
from hal.buttons import A
from tests.profiles import own_profile
from tests.stand_ins.circuitpython import Machine
from tests.stand_ins.raspberry_pi import RaspberryPi

PARTS = """
import helper
from hal.buzzer import Buzzer
from hal.drivers.sampled import SampledButtons
from hal.virtual_input import VirtualClock

class Whistle(Buzzer):
    def __init__(self, **given):
        self.given = given

class Pedal(SampledButtons):
    def __init__(self):
        super().__init__(VirtualClock())

    def sample(self):
        return helper.HELD
"""
WHISTLE = '[buzzer]\nkind = "driver"\ndriver = "my_parts.Whistle"\n'
PEDAL = '[[inputs]]\nkind = "driver"\ndriver = "my_parts.Pedal"\n'


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "my_parts.py").write_text(PARTS)
    (tmp_path / "helper.py").write_text("HELD = 0\n")
    (tmp_path / "unused.py").write_text("")
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield tmp_path
    for module in ("my_parts", "helper", "strip"):
        sys.modules.pop(module, None)


def test_the_manuals_panel(folder):
    manual = (ROOT / "docs/porting.md").read_text(encoding="utf-8").partition("\n## A driver")[2]
    for language, name in (("python", "strip.py"), ("toml", "mine.toml")):
        (folder / name).write_text(re.search(f"```{language}\n(.*?)```", manual, re.DOTALL)[1])
    sys.path.append(str(folder))
    with Machine("raspberry_pi_pico").running() as machine:
        sent = []
        machine.spi = sent.append
        display = machine.boot(load_profile(folder / "mine.toml")).display
        suite.check_display(display)
        display.set_palette([0, 0x112233])
        display.fill_rect(1, 0, 1, 1, 1)
        sent.clear()
        display.show()
    assert b"".join(sent)[4:12] == b"\xe2\0\0\0\xe2\x33\x22\x11"


def test_it_gets_its_pins_and_options_and_goes_on_the_drive_with_what_it_imports(folder):
    text = WHISTLE + 'pins = { out = "GP22", rows = ["GP26", "GP27"] }\n'
    text += 'options = { loud = true, notes = [1, -2.5], name = "it\'s ё" }\n'
    profile = own_profile(folder, "pico-hub75", text + PEDAL)
    files = drive_files(profile, compiled=True)
    assert files["my_parts.py"] == PARTS.encode() and "unused.py" not in files
    assert {"helper.py", "hal/drivers/sampled.mpy"} <= files.keys()
    sys.path.append(str(folder))
    with Machine("raspberry_pi_pico").running() as machine:
        given = machine.boot(profile).buzzer.given
    assert (given.pop("out").name, given.pop("rows")[1].name) == ("GP22", "GP27")
    assert given == {"loud": True, "notes": (1, -2.5), "name": "it's ё"}


@pytest.mark.skipif(sys.platform != "linux", reason="Blinka's Pi support needs Linux")
def test_it_runs_on_a_raspberry_pi(folder):
    with RaspberryPi(folder, "RASPBERRY_PI_4B").running():
        buttons = pi.build_console(own_profile(folder, "pi-ws2812", PEDAL), folder).buttons
    sys.modules["helper"].HELD = 1 << A
    buttons.clock.sleep(10)
    buttons.scan()
    assert buttons.poll() == A


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (WHISTLE.replace("my_parts.", ""), "buzzer.driver: must be a file and a class"),
        (WHISTLE.replace("my_parts", "../x"), "buzzer.driver: must be a file and a class"),
        (WHISTLE.replace("my_parts", "absent"), "there is no absent.py beside the profile"),
        (WHISTLE.replace("my_parts", "code"), "give code.py another name"),
        (WHISTLE.replace("my_parts", "broken"), "broken.py: invalid syntax (broken.py, line 1)"),
        (WHISTLE.replace("Whistle", "Wistle"), "has no Wistle; did you mean Whistle?"),
        (WHISTLE + 'pins = { out = "GP0" }', "buzzer.pins.out: GP0 is already used"),
        (WHISTLE + 'pins = ["GP22"]', "buzzer.pins: must be a [pins] section"),
        (WHISTLE + 'options = { "a b" = 1 }', "buzzer.options.a b: cannot be the name"),
        (WHISTLE + 'pins = { x = "GP22" }\noptions = { x = 1 }', "options.x: cannot be the name"),
        (WHISTLE + "options = { day = 2020-01-01 }", "buzzer.options.day: must be a number"),
    ],
)
def test_a_mistake_is_named(folder, text, said):
    (folder / "broken.py").write_text("class = 1\n")
    with pytest.raises(ProfileError, match=re.escape(said)):
        own_profile(folder, "pico-hub75", text)
