import re

import pytest

from boards.kinds import sections
from boards.profile import DEFAULT, ProfileError, load_profile
from dotcade import ROOT
from tests.profiles import BUILT_IN, own_profile, pins_of

PICO, PI = "pico-hub75", "pi-ws2812"
STRIP = "pico-ws2812-16"


def test_the_built_in_profiles():
    default = load_profile(DEFAULT)
    assert (default.name, default.width, default.height) == ("pico-hub75", 64, 32)
    assert (default.chip, default.speed, default.darkest) == ("RP2040", 200_000, 16)
    assert {(p.width, p.height) for p in BUILT_IN} >= {(8, 8), (32, 32), (64, 32), (64, 64)}


def test_colours_as_the_panel_shows_them():
    assert load_profile(PICO).as_lit(0x0F10FF) == 0x0011FF
    assert load_profile(STRIP).as_lit(0x0F10FF) == 0x0F10FF
    for profile in BUILT_IN:
        assert profile.as_lit(profile.darkest) and not profile.as_lit(profile.darkest - 1)


def test_the_current_of_a_frame():
    strip, palette = load_profile(STRIP), [0, 0xFF0000, 0xFFFFFF]
    assert strip.milliamps(bytes(256), palette) == 256
    assert strip.milliamps(bytes(254) + b"\x01\x02", palette) == 256 + 20 + 60
    assert strip.milliamps(b"\x02" * 256, palette) == 1500
    assert load_profile(PICO).milliamps(b"\x02" * 2048, palette) == pytest.approx(4000, rel=0.01)


def test_a_users_file_changes_only_what_it_names(tmp_path):
    text = 'boards = ["raspberry_pi_pico2"]\n[display]\nbit_depth = 3\n[buttons]\nb = "GP26"'
    profile = own_profile(tmp_path, PICO, text)
    assert (profile.name, profile.width, profile.darkest, profile.chip) == (
        "mine",
        64,
        32,
        "RP2350",
    )
    assert pins_of(profile, "buttons") == ["GP16", "GP17", "GP18", "GP19", "GP20", "GP26"]


@pytest.mark.parametrize("start", ["", "\ufeff"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", " \t\r\n", "\r"])
def test_a_file_as_editors_save_it(tmp_path, start, line_end):
    lines = (ROOT / "boards/pico-hub75.toml").read_text().splitlines()
    (tmp_path / "My Board.TOML").write_bytes((start + line_end.join(lines)).encode())
    assert load_profile(tmp_path / "My Board.TOML").parts == load_profile(PICO).parts


@pytest.mark.parametrize(
    ("base", "text", "said"),
    [
        (PICO, "[dispaly]", "dispaly: no such key; did you mean display?"),
        (PICO, "[display]\nwidht = 32", "display.widht: no such key; did you mean width?"),
        (PICO, '[display]\ncolor_order = "RBG"', "did you mean colour_order?"),
        (PICO, "[display]\nserpentine = true", "display.serpentine: no such key"),
        (PICO, '[buttons]\nA = "GP26"', "buttons.A: no such key; did you mean a?"),
        (PICO, '[buzzer]\npins = "GP26"', "buzzer.pins: no such key"),
        (PICO, "[buzzer]\npin = false", "for no sound, put `buzzer = false` under `base`"),
        (PICO, 'chip = "ESP32-S3"', "has the RP2040; for another board, give its id in `boards`"),
        (PICO, '[display]\nkind = "ws2812"\nwidth = 8\nheight = 8', "what the supply can spare"),
        (PICO, 'buzzer = "GP26"', "buzzer: must be a [buzzer] section"),
        (PICO, '[display]\nwidth = "64"', "display.width: must be a whole number"),
        (PICO, "[display]\nbit_depth = true", "display.bit_depth: must be a whole number"),
        (PICO, "[display]\nbit_depth = 8", "display.bit_depth: must be from 2 to 5"),
        (PICO, "[display]\nheight = 48", "display.height: cannot be 48; choose from 16, 32, 64"),
        (PICO, "[display]\nheight = 64", "display.address_pins: a height of 64 takes 5 pins"),
        (PICO, '[display]\nrgb_pins = ["GP0"]', "display.rgb_pins: must be six pins"),
        (PICO, "[display]\nrgb_pins = [0, 1]", "display.rgb_pins: must be a list of names"),
        (PICO, '[display]\nkind = "oled"', "display.kind: cannot be 'oled'"),
        (PICO, '[display]\nkind = "ws2812"', "display.width: missing"),
        (PICO, 'boards = ["teensy"]', "'teensy' is not listed, so give its `chip` too: RP2040"),
        (PICO, "width = 32", "width: belongs under [display]"),
        (PICO, 'pin = "GP26"', "pin: belongs under [display] or [buzzer]"),
        (PICO, '[buzzer]\nextra = "GP26"', "buzzer.extra: belongs under [buttons]"),
        (PICO, '[display]\nbase = "pico-hub75"', "display.base: belongs above the first [section]"),
        (PICO, "[buttons]\nup = GP14", 'line 3, column 6); put text in "straight quotes"'),
        ("matrixportal-s3", '[buzzer]\npin = "BUTTON_UP"', "buzzer.pin: BUTTON_UP is a button"),
        (PICO, "boards = []", "boards: must be a list of names"),
        (PICO, "[buttons]\nup = 15", "buttons.up: must be text in quotes"),
        (PICO, '[buttons]\nb = "GP20"', "buttons.b: GP20 is already used by buttons.a"),
        (
            PICO,
            '[buttons]\nextra = "GP3"',
            "buttons.extra: GP3 is already used by display.rgb_pins",
        ),
        (PICO, '[buttons]\nup = "GP23"', "buttons.up: the Raspberry Pi Pico has no usable pin"),
        (PICO, '[buttons]\nup = "GP26"\n[buzzer]\npin = "GP16"', "buzzer.pin: GP16 shares PWM"),
        (PICO, '[buttons]\ndown = "GP26"\n[buzzer]\npin = "GP17"', "buzzer.pin: GP17 shares PWM"),
        ("matrixportal-m4", '[buttons]\nup = "A4"\n[buzzer]\npin = "A0"', "only on A1, A4, RX"),
        ("matrixportal-s3", '[display]\nclock_pin = "SCL"', "display.clock_pin: not SCL"),
        ("matrixportal-s3", '[buttons]\nextra = "MTX_ADDRE"', "buttons.extra: not MTX_ADDRE"),
        ("matrixportal-s3-64", 'boards = ["matrixportal_m4"]\n[display]\nwidth = 128', "no memory"),
        (STRIP, "[display]\nwidth = 7", "display.width: must be from 8"),
        (STRIP, "[display]\nwidth = 64\nheight = 64", "over the 2048 LEDs"),
        (STRIP, "[display]\ntile_width = 5", "display.tile_width: must divide"),
        (STRIP, "[display]\nrotation = 45", "display.rotation: cannot be 45"),
        (STRIP, "[display]\nmax_milliamps = 300", "display.max_milliamps: 256 LEDs need at least"),
        (PI, '[display]\npin = "D18"', "display.pin: a Raspberry Pi drives WS2812 from D10"),
        (PI, '[buttons]\nup = "D8"', "buttons.up: D8 is already used by SPI"),
        ("pi5-hub75", '[buzzer]\npin = "D13"', "buzzer.pin: D13 is already used by the Matrix"),
        ("pi5-hub75", 'boards = ["raspberry_pi"]', "display.kind: hub75-bonnet needs"),
        ("pico", "", "base: cannot be 'pico'"),
        (PICO, "[display\n", "not valid TOML"),
        (PICO, "x = " + "[" * 9000, "nested too deeply"),
        (PICO, "x = " + "9" * 9000, "over 200 characters"),
        (PICO, "#" * 70_000, "over 64 KB"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_is_named(tmp_path, base, text, said):
    with pytest.raises(ProfileError, match=r"mine\.toml: .*" + re.escape(said)):
        own_profile(tmp_path, base, text)


@pytest.mark.parametrize(
    ("base", "section", "key", "count"),
    [
        (PICO, "buzzer", "pin", 7),
        (PI, "buttons", "up", 15),
        ("pi5-hub75", "buttons", "a", 6),
        ("matrixportal-s3", "buttons", "extra", 4),
        ("matrixportal-m4", "buzzer", "pin", 1),
    ],
)
def test_every_pin_that_is_offered_will_do(tmp_path, base, section, key, count):
    with pytest.raises(ProfileError) as refusal:
        own_profile(tmp_path, base, f'[{section}]\n{key} = "GPIO5"')
    offered = str(refusal.value).partition("free for it: ")[2].split(", ")
    assert len(offered) == count
    for pin in offered:
        own_profile(tmp_path, base, f'[{section}]\n{key} = "{pin}"')


def test_the_matrixs_pwm_slice_is_free_without_a_matrix(tmp_path):
    text = '[buttons]\nup = "GP26"\n[buzzer]\npin = "GP16"'
    assert pins_of(own_profile(tmp_path, STRIP, text), "buzzer") == ["GP16"]


def test_what_is_no_profile(tmp_path):
    (tmp_path / "utf16.toml").write_text('base = "pico-hub75"', encoding="utf-16")
    (tmp_path / "empty.toml").touch()
    for given, said in (
        ("pico-hub", "did you mean pico-hub75?"),
        ("", "choose from"),
        (tmp_path, "neither a built-in board nor a .toml file"),
        (tmp_path / "absent.toml", "absent.toml: "),
        (tmp_path / "utf16.toml", "save it as UTF-8"),
        (tmp_path / "empty.toml", 'boards: missing; give it, or begin with base = "pico-hub75"'),
    ):
        with pytest.raises(ProfileError, match=re.escape(said)):
            load_profile(given)


@pytest.mark.parametrize("page", ["building", "parts", "porting"])
def test_the_manuals_examples_load(tmp_path, page):
    manual = (ROOT / f"docs/{page}.md").read_text(encoding="utf-8")
    (tmp_path / "strip.py").write_text("class Apa102: pass")
    examples = re.findall("```toml\n(.*?)```", manual, re.DOTALL)
    assert examples
    for example in examples:
        (tmp_path / "mine.toml").write_text(example, encoding="utf-8")
        base = load_profile(re.match('base = "(.*)"', example)[1])
        assert load_profile(tmp_path / "mine.toml").parts != base.parts


def test_the_manual_names_every_kind_and_key():
    manual = "".join((ROOT / f"docs/{page}.md").read_text("utf-8") for page in ("parts", "porting"))
    kinds = [kind for section in sections().values() for kind in section.values()]
    words = {word for kind in kinds for word in (kind.kind, *kind.key_names())}
    assert {word for word in words if f"`{word}`" not in manual} == set()
