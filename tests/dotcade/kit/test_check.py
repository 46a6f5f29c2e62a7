"""The checks that play the game."""

import multiprocessing
import re
import subprocess
import sys

import pytest
from click.testing import CliRunner

from boards.profile import DEFAULT, load_profile
from dotcade import ROOT
from dotcade.checking import apart
from dotcade.checking.checks import check
from dotcade.checking.trial import Effort
from dotcade.commands.check import command
from dotcade.errors import UserError
from dotcade.kit.folder import open_folders
from tests.dotcade.kit.games import COUNTER, DRAW_LINE, PLAY_LINE, PROBE, playing, write_game
from tests.effort import brief_checks

SAMPLES = ROOT / "tests" / "dotcade" / "kit" / "samples"
RECURSIVE = "def dive(depth): return depth and dive(depth - 1)"
GREEDY = """
class Greedy(Opponent):
    def __init__(self, rng): pass
    def think(self, rules, level): self.move = 0
GAME = Game(Counter, CounterView, opponent=Greedy)
"""
DUEL = (
    playing("self.turn ^= 1", "if self.count == 5: self.result = DRAW")
    + """
class Rash(Opponent):
    def __init__(self, rng): pass
    def think(self, rules, level):
        yield 1
        self.move = {EASY: 0, NORMAL: 1}[level]
GAME = Game(Counter, CounterView, modes=(FRIEND, COMPUTER), opponent=Rash)
"""
)
# Only one cell in 225 may be played, and the 60th move ends the game.
NARROW = (
    playing("if self.count == 59: self.result = self.verdict")
    .replace("move < 25", "move == self.count * 37 % 225")
    .replace("View):", "View):\n    columns = rows = 15")
)


def viewing(*lines):
    """The counter, with these lines in its view, from line 14 on."""
    return COUNTER.replace("View):\n", "View):\n" + "".join(f"    {line}\n" for line in lines))


def listing(moves):
    """The counter, for two, with these in place of `legal`."""
    source = COUNTER.replace("legal(self, move)", "moves(self)").replace("move < 25", moves)
    return source.replace("CounterView)", "CounterView, modes=(FRIEND,))")


def drawing(line):
    return PROBE.replace('screen.pixel(0, 0, "r")', line)


FAULTS = {
    "exception": (playing("if self.count == 9: [][0]"), PLAY_LINE, "IndexError"),
    "exit": (playing("import sys; sys.exit()"), PLAY_LINE, "set `result`"),
    "endless": (playing("while True: self.count = 1"), PLAY_LINE, "endless loop"),
    "endless, catching": (
        "while True:\n try: x = sum(1 for _ in range(99))\n except BaseException: pass",
        2,
        "endless loop",
    ),
    "slow": (playing("for _ in range(12_000): pass"), PLAY_LINE, "a frame would take about"),
    "slow search": (playing("-1 in [0] * 30_000"), PLAY_LINE, "a frame would take about"),
    "sleep": (playing("import time; time.sleep(0.5)"), PLAY_LINE, "a frame would take about 5"),
    "slow start": ("import time; time.sleep(3)\n" + COUNTER, 1, "loading would take"),
    "deep": (playing(RECURSIVE, "dive(30)"), PLAY_LINE, "too deep"),
    "heavy": (COUNTER + "TABLE = [0] * 20_000", 4, "KB go to its data"),
    "much code": (
        COUNTER + "".join(f"len('{n:01000}')\n" for n in range(60)),
        1,
        "KB go to its code",
    ),
    "random": (playing("import random; self.count = random.randrange(99)"), 4, "self.random"),
    "typed": (playing("'ab'[::-1]"), PLAY_LINE, "step"),
    "writes": (playing("open(__file__ + '.txt', 'w')"), PLAY_LINE, "read-only"),
    "relative path": (playing("open('map.txt')"), PLAY_LINE, "__file__"),
    "no GAME": (COUNTER.replace("GAME", "game"), 1, "GAME = "),
    "bad look": (COUNTER.replace("int(cell <", "7 + int(cell <"), 14, "look() gave 7"),
    "RGB look": (COUNTER + "CounterView.looks = (0, (255, 0, 0))", 14, "holds (255, 0, 0)"),
    "no return": (COUNTER.replace("return move <", "move <"), 7, "no button ever made a move"),
    "no moves left": (listing("range(3 - self.count)"), 7, "moves() gave none; set result"),
    "no moves given": (listing("None"), 7, "moves() gave None"),
    "pairs": (listing("[(0, 1)]").replace("(BoardView)", "(PieceView)"), 7, "gave (0, 1); a move"),
    "bad result": (playing("self.result = True"), 10, "WON"),
    "score variable": (
        COUNTER.replace("self.count = 0", "self.count = self.score = 0"),
        5,
        "hides",
    ),
    "no yield": (COUNTER + GREEDY, 21, "yield"),
    "ending": (NARROW, PLAY_LINE, "verdict"),
    "last level": (DUEL, 25, "KeyError"),
    "option": (
        playing("assert self.walls == 'none'")
        .replace("(self):", "(self, walls='none'):\n        self.walls = walls")
        .replace("CounterView)", "CounterView, options=(Option('walls', ('none', 'all')),))"),
        PLAY_LINE + 1,
        "AssertionError",
    ),
    "own draw": (viewing("def draw(self): pass"), 14, "draw() hides the method draw(ms)"),
    "own cells": (viewing("def status(self): self.cells = 3; return ''"), 14, "self.cells hides"),
    "RGB fill": (
        viewing("def refresh(self): self.canvas.fill(0, 0, 1, 1, (255, 0, 0))"),
        14,
        "(255, 0, 0) for colour; it takes a name",
    ),
    "fraction": (viewing("def refresh(self): self.canvas.fill(5 / 2, 1, 1, 1, 1)"), 14, "use //"),
    "number as text": (viewing("def refresh(self): self.canvas.text(0, 0, 7, 1)"), 14, "str()"),
    "note": (viewing("def played(self, move): self.sound.play('40 H4')"), 14, "H4 is not a note"),
    "modes": (COUNTER.replace("CounterView)", "CounterView, modes=SOLO)"), 17, "(SOLO,)"),
    "RGB pixel": (drawing("screen.pixel(0, 0, (255, 0, 0))"), DRAW_LINE, "give it a letter"),
    "letter": (drawing("screen.sprite(Sprite('rz'), 0, 0)"), DRAW_LINE, "letter z"),
    "GIF": (drawing("screen.sprite(Sprite('a.gif'), 0, 0)"), DRAW_LINE, "export a.gif as one"),
    "Aseprite": (drawing("Sprite('a.aseprite', frames=2)"), DRAW_LINE, "no file but a PNG"),
    "within": (drawing("screen.camera(0, 0, within=99)"), DRAW_LINE, "width and height"),
    "swapped": (drawing("screen.text('hi', 0, 0, 'r')"), DRAW_LINE, "'hi' for x"),
    "tiles": (drawing("screen.tiles(['#'], 0, 0, {'#': 'r'})"), DRAW_LINE, "sprites of one size"),
    "button": (PROBE.replace("down(A)", "down('a')"), 10, "a button is UP"),
    "sound": (PROBE.replace("40 A6", "boom"), 14, "no such sound: boom"),
    "music": (PROBE.replace("self.ticks += 1", "self.music = '90 C4 C9'"), 8, "C9 is not a note"),
    "no pad": (PROBE.replace("self, *pads", "self"), 7, "update(self, pad)"),
    "no draw": (PROBE.replace("def draw", "def darw"), 4, "needs a method draw(self, screen)"),
    "no such call": (drawing("screen.rect(0, 0)"), DRAW_LINE, "no rect; it has camera, clear"),
    "draw changes it": (drawing("self.held += 1"), 4, "only in start and update"),
    "too large": (PROBE.replace("(16, 8)", "(65, 8)"), 19, "this panel is only 64x32"),
}


def serve_in_a_fork(scratch):
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([apart.__name__, "pytest"])
    process = context.Process(target=apart.serve, args=[scratch], daemon=True)
    process.start()
    process.join()


@pytest.fixture(autouse=True)
def forked(monkeypatch):
    """A new Python takes longer to start than most of these trials take. Other files spawn one."""
    if "forkserver" in multiprocessing.get_all_start_methods():
        monkeypatch.setattr(apart, "_serve_apart", serve_in_a_fork)


def findings(folder, board=DEFAULT, stall_s=20, frames=150):
    return check(*open_folders([folder]), load_profile(board), Effort(frames, stall_s)).findings


@pytest.mark.parametrize(("source", "line", "words"), FAULTS.values(), ids=FAULTS)
def test_a_fault_in_play_is_named_with_its_line(tmp_path, source, line, words):
    frames = 700 if source is NARROW else 150
    finding, *_ = findings(write_game(tmp_path / "faulty", source), frames=frames)
    assert (finding.file, finding.line) == ("game.py", line)
    assert words in finding.message


@pytest.mark.parametrize(
    ("source", "line", "words"),
    [
        (COUNTER, 17, "finished no game"),
        (viewing("def status(self): self.aim = 3; return ''"), 14, "hides the method aim(move)"),
        (drawing("pass").replace("self.ticks += 1", "self.f = lambda: 0"), 4, "holds a function"),
        (drawing("global seen; seen += 1") + "seen = 0", 4, "seen changes in play"),
        (PROBE.replace("down(A)", "down(B)"), 10, "uses_b=True"),
    ],
)
def test_what_does_not_stop_a_game_is_a_warning(tmp_path, source, line, words):
    folders = open_folders([write_game(tmp_path / "odd", source)])
    report = check(*folders, load_profile(DEFAULT), Effort(300))
    assert report.findings == []
    assert any(f"game.py:{line}: warning: " in text and words in text for text in report.lines())


def test_a_puzzle_may_have_dead_ends(tmp_path):
    source = listing("range(3 - self.count)").replace("FRIEND", "SOLO")
    assert findings(write_game(tmp_path / "pegs", source)) == []


def test_games_are_finished_whose_moves_take_a_piece_and_a_target():
    report = check(*open_folders([SAMPLES / "draughts"]), load_profile(DEFAULT), Effort(800))
    assert report.lines() == []
    assert report.play.finished and report.play.tried_endings


@pytest.mark.parametrize("source", [COUNTER, PROBE])
def test_a_game_whose_score_is_a_time_passes(tmp_path, source):
    assert findings(write_game(tmp_path / "timed", source[:-2] + ", score_ms=40)")) == []


def test_one_frame_over_the_limit_is_named_though_the_game_catches_up(tmp_path):
    source = PROBE.replace(
        "self.way =", "for _ in range(9500 * (self.ticks == 3)): pass\n        _ ="
    )
    (finding,) = findings(write_game(tmp_path / "hitch", source), frames=400)
    assert finding[:2] == ("game.py", 9)
    assert re.search(r"about 5\d ms .* at most 50; .* busiest in the rest", finding.message)


def test_painting_is_not_blamed_on_the_line_that_runs_most_often(tmp_path):
    source = drawing("for _ in range(90): screen.fill(0, 0, 16, 8, 'r')")
    source = source.replace("self.ticks += 1", "for _ in range(1500): pass")
    (finding,) = findings(write_game(tmp_path / "painter", source), frames=400)
    assert finding[:2] == ("game.py", DRAW_LINE)
    assert "busiest in the painting" in finding.message


def test_a_stall_that_runs_no_lines_is_named(tmp_path):
    folder = write_game(tmp_path / "é", "x = 1\nsum(range(10**14))")
    assert [finding[:2] for finding in findings(folder, stall_s=1)] == [("game.py", 2)]


def test_other_files_are_named(tmp_path):
    files = {"__init__": 'ICON = "..G"', "steps": "\nimport enum"}
    folder = write_game(tmp_path / "parts", "from . import steps\nimport steps", **files)
    icon, absolute, enum = findings(folder)
    assert (icon.file, "12 by 9" in icon.message) == ("__init__.py", True)
    assert (absolute.line, "from . import steps" in absolute.message) == (2, True)
    assert enum[:2] == ("steps.py", 2)


def test_a_raspberry_pi_has_all_of_python(tmp_path):
    source = playing("import enum", RECURSIVE, "dive(30)", "'ab'[::-1]", "for _ in range(12000): 0")
    assert findings(write_game(tmp_path / "big", source), "pi5-hub75") == []


def test_the_command_lists_the_problems_and_fails(tmp_path):
    folder = write_game(tmp_path / "tidy", playing(RECURSIVE, "print(dive(12))"))
    with brief_checks():
        result = CliRunner().invoke(command, [str(folder)])
    assert (result.exit_code, result.output.count("\n")) == (0, 2)
    assert "finished 0 games" in result.output and "no problems" not in result.output
    write_game(folder, playing("if"))
    result = CliRunner().invoke(command, [str(folder)])
    assert isinstance(result.exception, UserError)
    assert result.output.startswith(f"{folder / 'game.py'}:{PLAY_LINE}: SyntaxError")


def test_a_program_with_no_main_guard_can_add_a_game(tmp_path):
    game = write_game(tmp_path / "plain", playing("self.result = WON"), random="1 / 0")
    program = tmp_path / "program.py"
    program.write_text(
        f"import sys; sys.path.append({str(ROOT)!r})\n"
        "from pathlib import Path\n"
        "from dotcade.kit.added import files_for_drive\n"
        "from boards.profile import load_profile\n"
        "from tests.effort import brief_checks\n"
        "with brief_checks():\n"
        "    print(len(files_for_drive([Path()], load_profile('pico-hub75'))))\n"
    )
    done = subprocess.run([sys.executable, program], cwd=game, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("3\n", "")


DATA = """
import json
PRIZES = json.loads('{"apple": 1, "pear": 2, "plum": 3}')
WRITTEN = {"apple": 1, "pear": 2, "plum": 3}
CARDS = [(1, 3), (0, 1), (1, 4), (0, 2)]
def rank(card): return card[0]
class Base:
    def __init__(self): self.__size = 1
    def size(self): return self.__size
class Both(Base):
    def __init__(self): super().__init__(); self.__size = 2
class Alone:
    def __init__(self): self.__width = 1
    def width(self): return self.__width
"""


@pytest.mark.parametrize(
    ("step", "line", "words"),
    [
        ("sorted(CARDS, key=rank)[0][1]", PLAY_LINE, "sort's ties"),
        ("(cards := CARDS[:], cards.sort(key=rank))[0][0][1]", PLAY_LINE, "sort's ties"),
        ("sorted(range(5), key=lambda _: self.random(9999))[0]", PLAY_LINE, "calls to its key"),
        ("list(PRIZES.values())[self.random(3)]", PLAY_LINE, "this dict"),
        ("[len(name) for name in PRIZES][0]", PLAY_LINE, "this dict"),
        ("PRIZES[min(PRIZES, key=len)]", PLAY_LINE, "this dict"),
        ("PRIZES.copy().popitem()[1]", PLAY_LINE, "this dict"),
        ("Both().size()", 29, "__size being private"),
        ("Alone()._Alone__width", 31, "__width being private"),
    ],
)
def test_play_that_would_differ_on_a_board_is_named_but_may_be_flashed(tmp_path, step, line, words):
    (finding,) = findings(write_game(tmp_path / "odd", playing(f"self.count += {step}") + DATA))
    assert (finding.line, finding.slow) == (line, True)
    assert finding.message.startswith("play depends on") and words in finding.message


def test_an_order_that_makes_no_difference_or_is_kept_raises_no_alarm(tmp_path):
    steps = (
        "sorted(CARDS)[0][1] + sorted(CARDS, key=rank)[0][0]",
        "sum(PRIZES.values()) + PRIZES[sorted(PRIZES)[0]] + Alone().width()",
        "len('__X')",
        "list(WRITTEN.values())[self.random(3)]",  # It goes to a board as an ordered one.
    )
    source = playing(*(f"self.count += {step}" for step in steps), "print(object(), id([]))")
    assert findings(write_game(tmp_path / "even", source + DATA)) == []
