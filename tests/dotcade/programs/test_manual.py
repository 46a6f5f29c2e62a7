"""docs/hal.md's program and contracts, docs/your-console.md's profile, and the example."""

import re
from contextlib import closing, contextmanager
from functools import reduce

import pytest
from PIL import Image, ImageChops

from boards.profile import load_profile
from dotcade import ROOT
from dotcade.programs.process import Process
from dotcade.programs.program import Program
from dotcade.scripts.program import ProgramTarget
from firmware.ui import colours
from hal.buttons import RIGHT, A, Buttons
from hal.buzzer import Buzzer
from hal.clock import Clock
from hal.display import PALETTE_SIZE, Display
from hal.line import Line
from hal.serial import Serial
from hal.storage import Storage
from simulator.pico import EmulatedPico
from tests.commands import output_of
from tests.dotcade.kit.games import write_game

PAGE = (ROOT / "docs" / "hal.md").read_text(encoding="utf-8")
FIRST, SECOND, THIRD = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
HEAD = FIRST[: FIRST.index("while True")]


@contextmanager
def running(file, board="pico-hub75"):
    with closing(Process(Program.at(file), load_profile(board), 1, None)) as process:
        target = ProgramTarget(process)
        target.wait(40)
        yield target
        assert target.state()["error"] is None


def saved(folder, source):
    (folder / "dot.py").write_text(source)
    return folder / "dot.py"


def leftmost(target, colour):
    return target.pixels()[0].index(colour) % 64


def test_the_first_step_shows_a_dot(tmp_path):
    with running(saved(tmp_path, FIRST)) as target:
        assert target.pixels()[0].count(1) == 4


@pytest.mark.parametrize(("step", "colour"), [(SECOND, 1), (THIRD, colours.YELLOW)])
def test_the_later_steps_steer_and_sound(tmp_path, step, colour):
    with running(saved(tmp_path, HEAD + step)) as target:
        target.press(RIGHT)
        target.push(RIGHT)
        target.wait(20)
        assert (leftmost(target, colour), target.tone() > 0) == (2, True)


def test_a_sprite_may_be_a_png(tmp_path):
    Image.new("RGB", (3, 2), (255, 0, 255)).save(tmp_path / "bird.png")
    source = HEAD + THIRD.replace(r'"y.y\n.o."', '"bird.png"')
    with running(saved(tmp_path, source)) as target:
        pixels, palette = target.pixels()
        assert [palette[index] for index in pixels].count(0xFF00FF) == 6


@pytest.mark.parametrize("board", ["pico-hub75", "pico-ws2812-8", "pico-max7219"])
def test_the_message_scrolls(board):
    with running(ROOT / "dotcade/examples/message.py", board) as target:
        frames = set()
        target.press(A)
        for _ in range(20):
            target.wait(60)
            frames.add(target.pixels()[0])
        assert (len(frames) > 15, max(frames, key=sum).count(colours.YELLOW) > 5) == (True, True)


def lit_box(pico):
    """Of several scans, since one that a new picture interrupts lacks some rows."""
    return reduce(ImageChops.lighter, [pico.picture() for _ in range(4)]).getbbox()


def test_sprites_text_and_tunes_run_on_the_emulated_pico(tmp_path, pico_images):
    program = Program.at(saved(tmp_path, HEAD + THIRD))
    with EmulatedPico(*pico_images, program=program, running=False) as pico:
        pico.wait(5000)
        before = lit_box(pico)
        pico.press("right", 400)
        assert (before, lit_box(pico)) == ((0, 0, 3, 8), (0, 0, 4, 8))
        assert len(pico.notes()) == 2


def test_the_tables_name_all_of_each_contract():
    words = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", PAGE))))
    contracts = Display, Buttons, Buzzer, Clock, Storage, Serial, Line
    names = {name for kind in contracts for name in vars(kind) if not name.startswith("_")}
    assert names - words == set()
    assert f"up to {PALETTE_SIZE}," in PAGE


def test_the_console_of_the_manual_starts_and_idles(tmp_path):
    page = (ROOT / "docs" / "your-console.md").read_text(encoding="utf-8")
    (tmp_path / "wall.toml").write_text(re.findall(r"```toml\n(.*?)```", page, re.DOTALL)[0])
    steps = 'expect game "snake"\nwait 181000\nexpect game "clock"\npress a\nexpect game "snake"'
    (tmp_path / "script.txt").write_text(steps)
    game = write_game(tmp_path / "snake")
    output_of("run", tmp_path / "script.txt", "--board", tmp_path / "wall.toml", "--add", game)
