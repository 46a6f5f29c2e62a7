import dataclasses
import re
from xml.etree import ElementTree

import pytest

from boards.catalogue import BUILT_IN as ON_THE_BOARD
from boards.catalogue import I2C_SOCKET, MATRIX_SOCKET
from boards.profile import load_profile, names
from dotcade import ROOT
from dotcade.wiring import diagram, guide
from tests.commands import output_of, refusal
from tests.profiles import BUILT_IN, own_profile


def boards(*arguments):
    return output_of("boards", *arguments)


def rows(svg):
    """The diagram's texts, joined along each horizontal line."""
    found = {}
    for text in ElementTree.fromstring(svg).iterfind("{*}text"):
        found.setdefault(text.get("y"), []).append(text.text)
    return [" ".join(texts) for texts in found.values()]


def test_the_list():
    assert [line.split()[0] for line in boards().splitlines()[:-2]] == names()


def test_a_picos_parts_power_and_wiring():
    output = re.sub(" +", " ", boards("pico-hub75"))
    for line in (
        "64x32 HUB75 panel, 1/16 scan",
        "Supply: 5 V, 4 A",
        "GP2 pin 4 panel B1 (pin 3)",
        "GP13 pin 17 panel OE (pin 15)",
        "GND pin 18 panel GND (pins 4, 8, 16)",
        "GP22 pin 29 buzzer +",
    ):
        assert line in output


def test_pin_16_is_not_simply_grounded_where_it_may_be_e():
    output = re.sub(" +", " ", boards("pico2-hub75-64"))
    assert "GP10 pin 14 panel E (pin 8, or 16 if" in output
    assert "panel GND (pin 4, and whichever of 8 and 16 is not E)" in output


def test_bare_pins_are_said_to_be_3_3_volts():
    assert "74AHCT245" in boards("pico-hub75") and "74AHCT245" not in boards("matrixportal-s3")


def test_wires_under_the_bonnet_take_a_splitter():
    assert "GPIO splitter" in boards("pi5-hub75") and "splitter" not in boards("pi-ws2812")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("width = 128", "2 64x32 HUB75 panels"),
        ("width = 96", "3 32x32 HUB75 panels"),
        ("width = 128\ntile_width = 128", "- 128x32 HUB75 panel,"),
        ("width = 128\nheight = 64\ntile_height = 32", "4 64x32 HUB75 panels, 1/16 scan"),
    ],
)
def test_a_chain_is_listed_as_its_panels(tmp_path, text, said):
    assert said in boards(own_profile(tmp_path, "matrixportal-s3", f"[display]\n{text}").source)


@pytest.mark.parametrize(
    ("name", "steps"),
    [
        ("pico2-hub75-64", ["Run: dotcade flash --board pico2-hub75-64"]),
        ("matrixportal-s3", ["Run: dotcade flash"]),
        ("matrixportal-s3-64", ["Close the address E solder jumper", "Run: dotcade flash"]),
        ("pi-ws2812", ["Turn SPI on", "Run: dotcade play --board pi-ws2812 --hardware"]),
        ("pi5-hub75", ["Turn SPI off", "Put the Bonnet", "Run: dotcade play"]),
    ],
)
def test_what_follows_the_wiring(name, steps):
    *said, self_test = boards(name).partition("\nThen\n")[2].split("  - ")[1:]
    assert all(text.startswith(step) for text, step in zip(said, steps, strict=True))
    assert "self-test" in self_test


def test_the_table_and_the_diagram_follow_a_users_profile(tmp_path):
    text = '[display]\nclock_pin = "GP14"\n[buttons]\nextra = "GP28"'
    output = boards(own_profile(tmp_path, "pico-hub75", text).source, "-o", tmp_path / "w.svg")
    assert re.search("GP28 +pin 34 +button EXTRA", output) and "7 push buttons" in output
    drawn = rows((tmp_path / "w.svg").read_text(encoding="utf-8"))
    assert any(row.startswith("pin 19 GP14 CLK") for row in drawn) and "pin 34 GP28 EXTRA" in drawn


def test_a_users_file_name_stays_text():
    profile = dataclasses.replace(load_profile("pi-ws2812"), name="<b>&\x07ё")
    assert rows(diagram.draw(profile))[0] == "Dotcade wiring: <b>&?ё"


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["-o", "w.svg"], "which build"),
        (["pico-hub75", "-o", "w.png"], ".svg"),
        (["x"], "choose"),
        (["pico-hub75", "-o", "absent/w.svg"], "w.svg: cannot be written"),
    ],
)
def test_mistakes(arguments, said):
    assert said in refusal("boards", *arguments)


@pytest.mark.parametrize("profile", BUILT_IN, ids=names())
def test_the_manual_shows_the_current_diagram(profile):
    picture = f"wiring/{profile.name}.svg"
    assert picture in (ROOT / "docs/building.md").read_text(encoding="utf-8")
    assert (ROOT / "docs" / picture).read_text(encoding="utf-8") == diagram.draw(profile), (
        f"run `dotcade boards {profile.name} -o docs/{picture}`"
    )


def test_the_command_to_run_stays_on_one_line(tmp_path):
    folder = tmp_path / ("a long folder " * 6).strip()
    folder.mkdir()
    source = own_profile(folder, "pico-hub75").source
    assert any(source in line and "dotcade flash" in line for line in boards(source).splitlines())


def test_a_build_with_no_loose_wires():
    output = boards("matrixportal-s3-gamepad")
    assert "STEMMA QT cable" in output and "Wire," not in output and "buzzer" not in output
    assert "Wiring" not in boards("pybadge")


@pytest.mark.parametrize("profile", BUILT_IN, ids=names())
def test_every_pin_in_use_is_in_the_table_or_in_a_cable(profile):
    table = {wire.pin for wire in guide.connections(profile)}
    fixed = (MATRIX_SOCKET, I2C_SOCKET, ON_THE_BOARD)
    loose = {
        wire.pin
        for part in profile.parts
        for wire in part.wires()
        if profile.board.place(wire.pin) not in fixed and "Bonnet" not in wire.key
    }
    assert loose == table - {"GND", "3V3", "5V", "HUB75", "I2C", "USB"}


def test_a_build_that_is_short_of_memory_says_so():
    assert "Pico W is short of memory" in boards("picow-ws2812-16")
    assert "memory" not in boards("pico-hub75")
