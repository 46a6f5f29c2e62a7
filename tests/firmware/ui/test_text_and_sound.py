import re
import string
from importlib import import_module
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware.ui import colours
from firmware.ui.canvas import Canvas
from firmware.ui.label import Label
from firmware.ui.language import codes, load_into
from firmware.ui.palette import palette as make_palette
from firmware.ui.pictures import picture_of
from firmware.ui.sound import MELODIES, Sound, pitch
from hal.buzzer import HIGHEST_HZ, LOWEST_HZ
from hal.framebuffer import Framebuffer
from hal.virtual import VirtualBuzzer

CYRILLIC = "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ"


def canvas_in(code, display=None):
    canvas = Canvas(display or Framebuffer(1, 1))
    load_into(canvas, code)
    return canvas


def texts(canvas):
    module = import_module("firmware.lang." + canvas.language)
    assert {key: canvas.word(key) for key in module.WORDS} == module.WORDS
    return module.WORDS | module.HELP | module.LINK


@pytest.mark.parametrize("code", codes())
def test_a_language_has_every_text_and_every_letter_of_them(code):
    language = canvas_in(code)
    found, wanted = texts(language), texts(canvas_in("en"))
    assert found.keys() == wanted.keys()
    unknown = language.font.render("?")
    for key, text in found.items():
        assert text.count("{}") == wanted[key].count("{}")
        letters = set(language.say(text)) - set("{}?\n")
        assert all(language.font.render(letter) != unknown for letter in letters)
        assert sorted(re.findall(r"\[(?:A|B|EXTRA)]", text)) == sorted(
            re.findall(r"\[(?:A|B|EXTRA)]", wanted[key])
        )
    for key in ("player_colours", "cell_colours", "buttons"):
        assert len(found[key].split()) == len(wanted[key].split())
    assert len(found["row_letters"]) == 10


@pytest.mark.parametrize(
    ("code", "letters"), [("en", string.ascii_uppercase), ("ru", CYRILLIC)], ids=["en", "ru"]
)
def test_no_two_letters_or_digits_look_alike(code, letters):
    font = canvas_in(code).font
    assert len({bytes(font.render(sign)) for sign in letters + string.digits}) == len(letters) + 10
    assert font.render(letters.lower().replace("ё", "Ё")) == font.render(letters)


def leds_apart(one, other):
    """The fewest LEDs that differ, wherever the narrower letter lies over the wider."""
    narrow, wide = sorted((one, other), key=len)
    places = [bytes(at) + narrow + bytes(len(wide)) for at in range(len(wide) - len(narrow) + 1)]
    return min(sum((a ^ b).bit_count() for a, b in zip(wide, at, strict=False)) for at in places)


@pytest.mark.parametrize(
    ("code", "letters", "confused"),
    [
        ("en", string.ascii_uppercase, "NM NH MH WH WM WU UV VY"),
        ("ru", CYRILLIC, "ИН ИМ НМ ПЛ ПН ЧУ"),
    ],
    ids=["en", "ru"],
)
def test_every_letter_is_well_apart_from_its_nearest_neighbour(code, letters, confused):
    render = canvas_in(code).font.render
    apart = {
        a + b: leds_apart(render(a), render(b)) for a, b in permutations(letters + string.digits, 2)
    }
    # Those two are as on every seven-segment display.
    assert {pair for pair, leds in apart.items() if leds < 2} == {"08", "80"}
    assert [pair for pair in confused.split() if apart[pair] < 3] == []


def canvas_of(width, height):
    display = Framebuffer(width, height)
    display.set_palette(range(32))
    return canvas_in("en", display)


@given(st.integers(-40, 40), st.integers(-20, 20), st.text(max_size=6))
def test_text_is_clipped_to_the_panel(x, y, text):
    small, large = canvas_of(16, 16), canvas_of(160, 96)
    small.text(x, y, text, 1)
    large.text(x + 48, y + 32, text, 1)
    rows = range(32 * 160 + 48, 48 * 160, 160)
    assert small.display.pixels == b"".join(large.display.pixels[at : at + 16] for at in rows)


@pytest.mark.parametrize("code", codes())
def test_questions_and_shots_stand_still_on_the_default_panel(code):
    canvas = canvas_in(code)
    for key, room in (("ask_discard", 64), ("ask_replace", 64), ("shots", 32)):
        assert canvas.measure(canvas.say(key, 88)) <= room, key


@pytest.mark.parametrize("code", codes())
def test_menu_rows_stand_still_on_the_default_panel(code):
    canvas, language = canvas_in(code), import_module(f"firmware.lang.{code}")
    options = ("mode_", "level_", "side_", "setup_", "size_", "rule_", "link_side_")
    for key, words in (language.WORDS | language.LINK).items():
        if key.startswith(options):
            assert canvas.measure(f"<{words}>") <= 55, key
        elif picture_of(key, "") and not key.startswith("ask_"):
            assert canvas.measure(words) <= 55, key


def test_a_long_label_shows_its_end_within_its_reading_time():
    canvas = canvas_of(16, 16)
    label = Label(canvas, 0, 0, 16)
    label.set("A LONG LINE THAT ENDS IN W")
    ending = canvas_of(16, 16)
    ending.text(16 - canvas.measure(label.text), 0, label.text, colours.WHITE)
    seen = []
    for _ in range(label.reading_ms() // 20):
        label.draw(20)
        seen.append(bytes(canvas.display.pixels))
    assert ending.display.pixels in seen


def without_red_or_green(colour):
    """What is left to an eye that cannot tell red from green: brightness, and yellow or blue."""
    red, green, blue = colour.to_bytes(3)
    return (red + green) / 2, blue


@pytest.mark.parametrize(
    "pair",
    [
        ("FIRST", "SECOND"),
        ("FIRST_DARK", "SECOND_DARK"),
        ("WHITE", "YELLOW"),  # Gomoku's cursor.
        ("ORANGE", "FOAM"),  # A hit and a miss, at one LED a cell.
        ("ORANGE", "EMBER"),  # A hit and a sunk ship.
        ("ORANGE", "GREY"),  # A hit and a whole deck.
    ],
)
def test_meanings_differ_by_more_than_red_against_green(pair):
    palette = make_palette(4, 16, 0, 5, 0)
    one, other = (without_red_or_green(palette[getattr(colours, name)]) for name in pair)
    assert any(max(a, b) >= 2 * min(a, b) + 16 for a, b in zip(one, other, strict=True))


def test_notes_are_in_tune():
    assert [pitch(note) for note in ("A4", "C5", "A#3", "A1", ".")] == [440, 523, 233, 55, 0]


@pytest.mark.parametrize("name", MELODIES)
def test_a_melody_stays_in_range_keeps_time_and_ends_in_silence(name):
    buzzer = VirtualBuzzer()
    sound = Sound(buzzer)
    sound.play(name)
    heard = []
    for _ in range(200):
        sound.update(20)
        heard.append(buzzer.hertz)
    beat, *notes = MELODIES[name].split()
    wanted = [
        pitch(n.rstrip("-")) for n in notes for _ in range((1 + n.count("-")) * int(beat) // 20)
    ]
    assert heard == wanted + [0] * (200 - len(wanted))
    assert all(LOWEST_HZ <= hertz <= HIGHEST_HZ for hertz in heard if hertz)
