"""The command lines, scripts and game files that each release's manual shows."""

import json
import re
import shlex
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import click
import pytest

from dotcade import ROOT, cli
from tests.commands import output_of
from tests.dotcade.kit.games import write_game
from tests.releases.manual import pages

# Whose options each page has a table of.
SUBJECTS = {
    "building": "flash",
    "emulator": "emulate",
    "flashing": "flash",
    "opponents": "match",
    "panels": "screens",
    "scripts": "run",
    "simulator": "play",
    "web": "web",
}
UNFINISHED = ("dotcade play --data", "dotcade emulate --uf2 console.uf2")
FILES = "FILE SCRIPT bootrom.ts centre.txt circuitpython.uf2 cp.uf2 first.txt second.txt"
GAMES = "catch mygame snake benchmarks/games/lights benchmarks/games/sticks benchmarks/games/worm"
EVERY_STEP = """\
board pico-hub75
seed 1
work 5000
open dotcade 1; game four; moves C3 B2; end
save four.dotcade
filed
start battleship mode=computer level=easy side=first
click 8 2
wait 20
expect moves 1
start gomoku size=15 rule=renju level=fair mode=friend
goto 0 0
press right 2
hold down 40
push a
release a
wait 40
settle
expect cursor [2, 1]
load four.dotcade
resume gomoku
expect moves 1
state
"""
STATE = "screen selected game notice error busy sounds frame"
STATE += " cursor board result turn moves mode level"


def command_named(name):
    return cli.dotcade.get_command(None, name)


def parse(words):
    """All that the command does with its arguments before it runs."""
    with suppress(click.exceptions.Exit):  # After --help.
        top = cli.dotcade.make_context("dotcade", list(words))
        if not words or not command_named(words[0]):
            words = ["play", *words]
        if words[0] in ("backup", "restore"):  # Else they would look for a board.
            words = [*words, "--port", "PORT"]
        command_named(words[0]).make_context(words[0], words[1:], top).close()


@pages(showing="dotcade")
def test_every_command_line_is_taken(page):
    for name in [*FILES.split(), "match.psq", "game.psq", "openings.txt"]:
        Path(name).touch()
    for name in GAMES.split():
        Path(name).mkdir(parents=True)
        write_game(Path(name))
    Path("mine.toml").write_text('base = "pico-hub75"')
    shown = "\n".join(page.blocks("") + page.blocks("sh"))
    lines = re.findall(r"(?m)(?:^|bin/)(dotcade(?: +[^\d\[&\n][^\[&\n]*)?)(?:$|&)", shown)
    for line in page.listed("command"):
        if len(line.split()) == 2 and "-" not in line:  # It is only named.
            assert command_named(line.split()[1]), line
        elif line not in UNFINISHED:
            lines.append(line)
    for line in lines:
        parse(shlex.split(line, comments=True)[1:])


@pages(showing="- option:")
def test_every_option_in_a_table_is_there(page):
    options = {name for option in command_named(SUBJECTS[page.name]).params for name in option.opts}
    assert set(page.listed("option")) <= options


@pages("scripts")
def test_the_script(page):
    Path("centre.txt").write_text(page.blocks("")[0])
    assert json.loads(output_of("run", "centre.txt"))["board"][2][2] == "X"
    assert Path("answer.png").read_bytes().startswith(b"\x89PNG")


def test_every_step_and_every_key_of_the_state():
    Path("steps.txt").write_text(EVERY_STEP)
    assert set(STATE.split()) <= json.loads(output_of("run", "steps.txt")).keys()


@pages("formats")
@pytest.mark.parametrize(
    ("start", "name", "moves"), [("dotcade 1", "a.dotcade", 4), ("Piskvorky", "a.psq", 2)]
)
def test_a_game_file_opens(page, start, name, moves):
    Path(name).write_text(next(block for block in page.blocks("") if block.startswith(start)))
    Path("open.txt").write_text(f"load {name}\nstate")
    state = json.loads(output_of("run", "open.txt"))
    assert (state["game"], state["moves"]) == ("gomoku", moves)


@pages("formats", showing="(;FF")
def test_the_sgf_opens(page):
    Path("a.sgf").write_text(next(block for block in page.blocks("") if block.startswith("(;")))
    Path("open.txt").write_text("load a.sgf\nstate")
    assert json.loads(output_of("run", "open.txt"))["moves"] == 5


@pages("opponents", showing="$ printf")
def test_the_engine_answers(page):
    """Another release may choose another move."""
    sent, line = re.search(r"\$ printf '(.*)' \| (dotcade .*)", page.text).groups()
    command = [sys.executable, "-m", *line.split()]
    said = subprocess.check_output(command, input=sent.replace("\\n", "\n"), text=True, cwd=ROOT)
    assert re.fullmatch(r"OK\n\d+,\d+\n", said)
