import ast

import pytest

from boards.profile import load_profile, names
from dotcade.checking.reading import MOST_TOKENS, oversized, unportable, unreadable
from dotcade.checking.strict import Strict
from dotcade.flashing.image import drive_files
from tests.dotcade.kit.snippets import FINE, FOUND_BY_READING, FOUND_BY_RUNNING

# Only drivers and the boot code may import these.
HARDWARE = (
    *("alarm", "analogio", "atexit", "audiocore", "audioio", "bitmaptools", "busdisplay", "busio"),
    *("board", "digitalio", "displayio", "keypad", "microcontroller", "rtc"),
    *("neopixel_write", "pwmio", "rgbmatrix", "storage", "supervisor", "usb_cdc"),
)


def read(source):
    return unportable({"game.py": source.encode()}, ("firmware",))


def run_strictly(source):
    faults = []
    strict = Strict((), faults.append, lambda lines: None)
    exec(compile(strict.visit(ast.parse(source)), "game.py", "exec"), {})
    return faults


@pytest.mark.parametrize(("source", "word"), FOUND_BY_READING.items())
def test_what_a_board_lacks_is_named_with_its_line(source, word):
    (finding,) = read("\n\n" + source)
    assert word in finding.message
    assert 3 <= finding.line <= 3 + source.count("\n")


@pytest.mark.parametrize(("source", "word"), FOUND_BY_RUNNING.items())
def test_what_a_boards_types_cannot_do_is_named(source, word):
    (fault,) = run_strictly(source)
    assert word in fault


@pytest.mark.parametrize("source", FINE)
def test_what_a_board_runs_raises_no_alarm(source):
    assert read(source) == []
    assert run_strictly(source) == []


@pytest.mark.parametrize(
    ("source", "word"),
    [
        ("def rarely(): return socre", "socre is not defined"),
        ("import pygame", "pygame"),
        ("from dotcade.kit import testing", "dotcade.kit"),
        ("name = input()", "press()"),
        ("def lose(): exit()", "result"),
    ],
)
def test_other_slips_are_named(source, word):
    assert word in read(source)[0].message


@pytest.mark.parametrize(
    ("source", "line", "word"),
    [
        (b"x = 1\nif x\n", 2, "SyntaxError"),
        (b"x = 1\nreturn\n", 2, "outside function"),
        ("x = 1".encode("utf-16"), 1, "UTF-8"),
        ("x = 1\ny = 'ы'".encode("cp1251"), 2, "UTF-8"),
        ("x = 1\n\n# ы".encode("cp1251"), 3, "UTF-8"),
    ],
)
def test_a_file_that_no_python_reads(source, line, word):
    (finding,) = unreadable({"game.py": source})
    assert (finding.line, word in finding.message) == (line, True)


def test_size_counts_code_and_not_comments():
    assert oversized({"game.py": b"# a comment\n\n" * 5000 + b"x = 1\n"}) == []
    (finding,) = oversized({"game.py": b"x = 1\n" * MOST_TOKENS})
    assert finding.line == MOST_TOKENS // 4 + 1


def test_all_that_is_flashed_passes_the_same_checks():
    profiles = [profile for profile in map(load_profile, names()) if not profile.board.linux]
    files = {name: data for profile in profiles for name, data in drive_files(profile).items()}
    modules = {name: data for name, data in files.items() if name.endswith(".py")}
    on_hardware = ("hal/drivers/", "boards/", "boot.py", "code.py", "safemode.py")
    drivers = {name: modules[name] for name in modules if name.startswith(on_hardware)}
    portable = {name: modules[name] for name in modules.keys() - drivers}
    assert len(portable) > 50 and len(drivers) > 10
    assert unreadable(modules) == []
    assert unportable(portable, ("firmware", "hal")) == []
    assert unportable(drivers, ("firmware", "hal", "boards", *HARDWARE)) == []
    assert oversized(modules) == []
