"""Profiles and programs written for 1.0. The sample holds what 1.0 made of each profile."""

import dataclasses
import json
from pathlib import Path

import pytest

from benchmarks.chips import Rp2
from boards import catalogue, panels
from boards.pin_rules import check_pins
from boards.profile import Profile, ProfileError, load_profile, names
from dotcade.wiring import guide
from hal.drivers.bitmap import BitmapDisplay
from hal.drivers.nvm_storage import NvmStorage
from tests.contract import suite
from tests.stand_ins.circuitpython import Machine

SAMPLES = json.loads((Path(__file__).parent / "samples/profiles-1.0.json").read_bytes())


def facts(profile, panel_keys):
    found = {
        key: getattr(profile, key) for key in ("chip", "speed", "darkest", "buttons", "buzzer")
    }
    found["boards"] = [board.id for board in profile.boards]
    found["kind"] = profile.panel.kind
    found["panel"] = {key: getattr(profile.panel, key) for key in panel_keys}
    found["wires"] = [" ".join(wire) for wire in profile.wires()]
    return json.loads(json.dumps(found))


@pytest.mark.parametrize("name", SAMPLES)
def test_a_profile_means_what_it_meant(tmp_path, name):
    text, expected = SAMPLES[name]["text"], SAMPLES[name]["facts"]
    (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    profile = load_profile(tmp_path / "mine.toml")
    assert facts(profile, expected["panel"]) == expected
    if name in names():
        assert facts(load_profile(name), expected["panel"]) == expected
    elif not profile.board.linux:
        with Machine(profile.board.id).running() as machine:
            assert machine.boot(profile).display.width == profile.width


def test_a_profile_that_a_program_puts_together():
    chip = catalogue.Chip("RP2040", 200_000, 256, 0xE48BFF56, True, True)
    pins = catalogue.BOARDS["raspberry_pi_pico"].pins
    board = catalogue.Board("raspberry_pi_pico", "Mine", chip, pins, ("pin 3", "pin 8"))
    panel = panels.KINDS["ws2812"](16, 16, "GRB", "GP0", 16, 16, True, False, 0, False, 1500)
    buttons = tuple(f"GP{n}" for n in range(1, 7))
    profile = Profile("mine", "mine", (board,), panel, buttons, "GP7")
    check_pins(board, panel, profile.wires())
    with pytest.raises(ProfileError, match=r"buzzer\.pin: GP1 is already used by buttons\.up"):
        check_pins(board, panel, dataclasses.replace(profile, buzzer="GP1").wires())
    wired, pushed, buzzer, ground = guide.wiring(profile)
    assert (wired[0].pin, len(pushed), buzzer.pin, ground.place) == ("GP0", 6, "GP7", "pin 8")
    with Machine(board.id).running() as machine:
        assert machine.boot(profile).display.height == 16


def test_the_guides_answers():
    portal, pico = load_profile("matrixportal-s3-64"), load_profile("pico-hub75")
    for ask in (guide.plugs_in, guide.needs_e_jumper):
        assert ask(portal) and not ask(pico)
    assert guide.powered_by_board(load_profile("matrixportal-s3"))
    assert (guide.panel_name(pico.panel), guide.supply(pico.panel)) == ("64x32 HUB75", "5 V, 4 A")
    assert round(guide.white_amps(pico.panel)) == 4
    assert guide.socket_signals(pico.panel)[6:9] == ["B2", "GND", "A"]


def test_a_panels_driver_as_the_manual_of_1_0_had_it():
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
    suite.check_storage(NvmStorage(Rp2(), True, Mine()))
