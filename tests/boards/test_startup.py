"""Any board, and what only the board can check."""

import gc
import os
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace

import pytest

from boards.kinds import sections
from boards.memory import is_tight
from boards.parts.calls import Call, pin
from boards.parts.part import Part, Wire
from boards.profile import ProfileError, load_profile
from boards.startup import build_files, settings_source
from tests.profiles import own_profile
from tests.stand_ins.circuitpython import Machine

STRIP = "pico-ws2812-16"
UNLISTED = 'boards = ["maker_board"]\nchip = "RP2040"\n'


@pytest.fixture
def stranger(monkeypatch):
    """A Pico that calls itself something else, and has a second name for one pin."""
    uname = SimpleNamespace(machine="Maker Board with rp2040")
    monkeypatch.setattr(os, "uname", lambda: uname, raising=False)
    monkeypatch.setattr(gc, "mem_free", lambda: 150_000, raising=False)
    monkeypatch.setattr(gc, "mem_alloc", lambda: 15_000, raising=False)
    machine = Machine("raspberry_pi_pico")
    machine.board_id, machine.pins["A0"] = "maker_board", machine.pins["GP26"]
    with machine.running():
        yield machine


def fault(machine, profile):
    with pytest.raises(Exception) as raised:
        machine.boot(profile)
    assert raised.typename == "StartError"
    return str(raised.value)


def test_an_unlisted_board_starts(stranger, tmp_path):
    profile = own_profile(tmp_path, STRIP, UNLISTED + '[buzzer]\npin = "A0"')
    console = stranger.boot(profile)
    assert (profile.board.id, console.speed, console.display.width) == ("maker_board", 200_000, 16)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (UNLISTED + '[buttons]\nb = "IO5"', "buttons.b: this board has no pin IO5"),
        (UNLISTED + '[buttons]\nb = "board_id"', "buttons.b: this board has no pin board_id"),
        (
            UNLISTED + '[buttons]\nb = "GP26"\n[buzzer]\npin = "A0"',
            "buzzer.pin: A0 is the same pin as buttons.b, GP26",
        ),
        ('boards = ["x"]\nchip = "ESP32-S3"', "chip: this board says that it is Maker Board"),
    ],
)
def test_the_board_names_the_key(stranger, tmp_path, text, said):
    assert fault(stranger, own_profile(tmp_path, STRIP, text)).startswith(said)


def test_the_board_says_what_it_lacks(stranger, tmp_path, monkeypatch):
    profile = own_profile(tmp_path, "pico-hub75", UNLISTED)
    monkeypatch.setattr(gc, "mem_free", lambda: 60_000)
    assert re.match(r"display\.width: .* the board has 73$", fault(stranger, profile))
    monkeypatch.setattr(gc, "mem_free", lambda: 150_000)
    sys.modules["rgbmatrix"] = None
    assert fault(stranger, profile).startswith("display.kind: this board's CircuitPython cannot")
    del stranger.nvm.data[256:]
    assert "nvm" in fault(stranger, profile)


def test_a_part_that_will_not_start_is_named_on_any_board():
    with Machine("raspberry_pi_pico").running() as machine:
        machine.pins["GP22"].owner = "boot.py"
        said = fault(machine, load_profile(STRIP))
    assert said == "buzzer: GP22 in use; check buzzer.pin=GP22"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (UNLISTED + '[buttons]\nb = "GP1; import os"', "buttons.b: 'GP1; import os' is no pin"),
        (UNLISTED + '[buttons]\nb = "in"', "buttons.b: 'in' is no pin"),
        (UNLISTED + '[buttons]\nb = "GP20"', "buttons.b: GP20 is already used by buttons.a"),
        ('boards = ["my board"]\nchip = "RP2040"', "boards: 'my board' is no board's id"),
        ('boards = ["x"]\nchip = "Z80"', "chip: cannot be 'Z80'; choose from RP2040"),
        ('chip = "SAMD51"', "chip: the Raspberry Pi Pico has the RP2040"),
        ('boards = ["raspberry_pi", "raspberry_pi_pico"]', "needs a profile of its own"),
        ("buttons = false", "buttons.up: missing"),
        ('[[inputs]]\nkind = "pins"\nup = "GP2"', "buttons.down: missing"),
        (
            '[[inputs]]\nkind = "pins"\nupp = "GP2"',
            "inputs.pins.upp: no such key; did you mean up?",
        ),
        ('inputs = ["pins"]', "inputs: must be a [inputs] section"),
        ("[display]\nbuzzer = false", "display.buzzer: belongs above the first [section]"),
    ],
)
def test_what_the_desktop_still_checks(tmp_path, text, said):
    with pytest.raises(ProfileError, match=re.escape(said)):
        own_profile(tmp_path, STRIP, text)


def test_a_panel_too_big_for_the_heap_is_refused_with_what_would_fit(tmp_path):
    sample = Path(__file__).parent / "samples/too-big.toml"
    with pytest.raises(ProfileError, match="Pico has no memory for this 64x64 HUB75") as refusal:
        load_profile(sample)
    changes = re.search("would fit with (.*), or on", str(refusal.value))[1].split(" and ")
    text = sample.read_text(encoding="utf-8")
    for change in changes:
        text = re.sub(f"{change.split()[0]} = .*", change, text)
    (tmp_path / "mended.toml").write_text(text, encoding="utf-8")
    mended = load_profile(tmp_path / "mended.toml")
    assert mended.height == 64 and not is_tight(mended.board, mended.parts)


def test_a_pico_w_takes_small_panels_only(tmp_path):
    on_pico_w = 'boards = ["raspberry_pi_pico_w"]'
    small = own_profile(tmp_path, "pico-max7219", on_pico_w)
    assert is_tight(small.board, small.parts)
    with pytest.raises(ProfileError, match=r"Pico W has no memory .* with a smaller panel"):
        own_profile(tmp_path, "pico-hub75", on_pico_w)


def test_a_base_that_suits_a_pico_w_does_not_hold_a_pico_back(tmp_path):
    larger = "[display]\nwidth = 48\nheight = 32\nmax_milliamps = 4000"
    ids = [board.id for board in own_profile(tmp_path, "pico-ws2812-8", larger).boards]
    assert "raspberry_pi_pico" in ids and "raspberry_pi_pico_w" not in ids
    with pytest.raises(ProfileError, match="Pico W has no memory"):
        own_profile(tmp_path, "picow-ws2812-16", larger)


def test_only_the_drivers_in_use_go_on_the_drive():
    drivers = {Path(name).stem for name in build_files(load_profile(STRIP)) if "drivers" in name}
    assert {"ws2812", "ws2812_chain", "indexed", "bitmap", "keypad_buttons"} <= drivers
    assert not drivers & {"hub75", "mixed", "no_buzzer", "pi_ws2812"}


def test_a_profiles_name_stays_text(tmp_path):
    path = tmp_path / "пульт 'one'.toml"
    path.write_text(f'base = "{STRIP}"', encoding="utf-8")
    with Machine("raspberry_pi_pico").running():
        settings = {}
        exec(settings_source(load_profile(path)).encode("ascii"), settings)
    assert settings["PROFILE"] == path.stem


def test_a_kind_can_bring_a_section_of_its_own(tmp_path, monkeypatch):
    @dataclass(frozen=True)
    class Lamp(Part):
        section, kind = "lamp", "led"
        pin: str

        @classmethod
        def read(cls, table):
            return cls(table.get("pin", str))

        def wires(self):
            yield Wire(self.key("pin"), "anode", self.pin)

        def start(self, boards):
            return Call("digitalio.DigitalInOut", pin(self.pin))

    monkeypatch.setitem(sections(), "lamp", {"led": Lamp})
    with pytest.raises(ProfileError, match=r"lamp\.pin: GP0 is already used"):
        own_profile(tmp_path, STRIP, '[lamp]\npin = "GP0"')
    with Machine("raspberry_pi_pico").running() as machine:
        console = machine.boot(own_profile(tmp_path, STRIP, '[lamp]\npin = "GP9"'))
        assert console.lamp is machine.pins["GP9"].owner
