"""Small games for the kit's tests, and the tutorial's, read from its page."""

import ast
import re
from pathlib import Path

from dotcade import ROOT

COUNTER = """\
from firmware.kit import *

class Counter(Rules):
    def start(self):
        self.count = 0

    def legal(self, move):
        return move < 25

    def play(self, move):
        self.count += 1

class CounterView(BoardView):
    def look(self, cell):
        return int(cell < self.rules.count % 25)

GAME = Game(Counter, CounterView)
"""
PLAY_LINE = 11  # Of `self.count += 1`.
PROBE = """\
from firmware.action import *

class Probe(World):
    def start(self):
        self.ticks = self.presses = self.held = self.bombs = 0

    def update(self, *pads):
        self.ticks += 1
        self.way = [step for pad in pads for step in (pad.dx, pad.dy)]
        self.held += pads[0].down(A)
        self.bombs += pads[0].pressed(B)
        if pads[0].pressed(A):
            self.presses += 1
            self.sound("40 A6")

    def draw(self, screen):
        screen.pixel(0, 0, "r")

GAME = ActionGame(Probe, size=(16, 8))
"""
DRAW_LINE = 17  # Of `screen.pixel`.


def write_game(folder: Path, source=COUNTER, **other_files):
    folder.mkdir(exist_ok=True)
    for name, text in {"game": source, **other_files}.items():
        (folder / f"{name}.py").write_text(text, encoding="utf-8")
    return folder


def playing(*lines):
    """The counter, with these lines before its move, from PLAY_LINE on."""
    body = "".join(f"        {line}\n" for line in lines)
    return COUNTER.replace("        self.count += 1\n", f"{body}        self.count += 1\n")


def tutorial_blocks():
    page = (ROOT / "docs" / "writing-a-game.md").read_text(encoding="utf-8")
    return re.findall(r"```python\n(.*?)```", page, re.DOTALL)


def snake_after(step):
    return written_from(tutorial_blocks()[:step])


def written_from(blocks):
    """game.py once a reader has replaced, in each step, the definitions that it shows."""
    parts = {}
    for block in blocks:
        for node in ast.parse(block).body:
            text = ast.get_source_segment(block, node)
            parts[text.split("(")[0].split("=")[0]] = text
    return "\n".join(parts.values()) + "\n"
