"""The unchanged firmware on two MicroPythons, frame for frame the same as on CPython.

Whole games are played on both of the drives that a Pico may get: squeezed source, and compiled.
"""

import subprocess
from pathlib import Path

import pytest

from boards.profile import load_profile
from dotcade import ROOT
from dotcade.flashing.image import drive_files
from dotcade.host.rehearsal import Rehearsal
from dotcade.micropython import STAND_INS, interpreter, write_drive
from firmware.host import wire
from hal.buttons import DOWN, EXTRA, LEFT, RIGHT, A, B
from tests import needs
from tests.effort import exhaustive
from tests.firmware.games.gomoku.test_renju_opponent import FALSE_THREE
from tests.processes import HEAP_KB

HERE = Path(__file__).parent
PACKAGE = "@micropython/micropython-webassembly-pyscript"
STACK_WORDS = 384  # CircuitPython 9.2 has 1536 bytes.
SEED = 3
STATE_PARTS = 16  # More than any state has.
GENERATORS = {"start": "starting", "press": "pressing", "settle": "settling", "wait": "waiting"}


def write_requests(rehearsal, path):
    requests = [["script", SEED, None]]
    for name, *arguments in rehearsal.steps:
        requests.append(["play", False, GENERATORS[name], *arguments])
    requests += [["fetch", "state_parts"], *[["fetch"]] * STATE_PARTS]
    requests += [["look"], ["fetch", "record_parts"], ["fetch", "stored_parts"]]
    lines = (wire.encode(wire.REQUEST, [n, *request]) for n, request in enumerate(requests))
    path.write_text("".join(line.lstrip() for line in lines), newline="\n")


def replay(command, profile, path, environment=None):
    """Each turn's checksum and pitch, each reply, and anything else that was written."""
    arguments = map(str, (HERE / "replay.py", profile.width, profile.height, profile.mono, path))
    done = subprocess.run([*command, *arguments], env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr
    # A dictionary's keys come in another order on each Python.
    return [wire.decode(wire.REPLY, line) or line for line in done.stdout.splitlines() if line]


def on_cpython(rehearsal, profile, path):
    write_requests(rehearsal, path)
    python = interpreter(None, 0)
    output = replay(python.command, profile, path, python.environment)
    replies = [item for item in output if isinstance(item, list)]
    assert {reply[1] for reply in replies} == {wire.DONE}
    parts = [reply[3] for reply in replies[-3 - STATE_PARTS : -3]]
    rows = [row for part in parts if isinstance(part, list) for row in part]
    assert parts[-1] is None
    assert (rows or None) == rehearsal.remote.state()["board"]
    return output


def compiled(folder):
    write_drive(drive_files(load_profile("pico-hub75"), compiled=True), folder / "drive")
    return folder / "drive"


def first_difference(found, wanted):
    for index, (ours, theirs) in enumerate(zip(found, wanted, strict=False)):
        if ours != theirs:
            return f"at line {index}, {theirs} became:\n" + "\n".join(map(str, found[index:][:25]))
    return None if len(found) == len(wanted) else f"{len(found)} lines, not {len(wanted)}"


@pytest.mark.parametrize(
    ("board", "game", "mode", "level"),
    [
        exhaustive("pico-hub75", "battleship", "computer", "hard"),
        exhaustive("pico-hub75", "four", "computer", "hard"),
        ("pico-hub75", "gomoku", "computer", "hard"),
        ("pico-ws2812-16", "battleship", "friend", "easy"),
        exhaustive("pico-ws2812-16", "gomoku", "friend", "easy"),
        ("pico-ws2812-32", "four", "friend", "easy"),
        exhaustive("pico-ws2812-32", "battleship", "solo", "easy"),
        exhaustive("pico2-hub75-64", "gomoku", "computer", "normal"),
    ],
)
def test_whole_games_with_a_capped_heap(board, game, mode, level, tmp_path):
    micropython, profile = needs.program("micropython"), load_profile(board)
    rehearsal = Rehearsal(profile, SEED)
    rehearsal.start(game, mode, level)
    rehearsal.play(turns=4)
    rehearsal.hurry()
    wanted = on_cpython(rehearsal, profile, tmp_path / "requests")
    assert rehearsal.settled[-1]["screen"] == "over"
    write_drive(drive_files(load_profile("pico-hub75"), squeezed=True), tmp_path / "squeezed")
    for root in (tmp_path / "squeezed", compiled(tmp_path)):
        python = interpreter(micropython, HEAP_KB, root)
        found = replay(python.command, profile, tmp_path / "requests", python.environment)
        assert (difference := first_difference(found, wanted)) is None, difference


def press(rehearsal, *buttons):
    for button in buttons:
        rehearsal.do("press", button)


def tour(profile, game):
    """Through the menus, a match against `hard`, and every screen that a match leads to."""
    rehearsal = Rehearsal(profile, SEED)
    press(rehearsal, A)
    while rehearsal.remote.state()["selected"] != game:
        press(rehearsal, RIGHT)
    press(rehearsal, A)
    rehearsal.start(game, "computer", "hard")
    rehearsal.play(turns=3)
    rehearsal.visit_menus()
    press(rehearsal, EXTRA, B)
    for entry in ("save", "slot:1"):
        rehearsal.choose(entry)
    rehearsal.choose("replay")
    press(rehearsal, LEFT, RIGHT, B, B)
    rehearsal.choose("settings")
    for _ in range(6):  # Change each setting, the language among them.
        press(rehearsal, RIGHT, DOWN)
    rehearsal.start(game, "computer", "normal")
    rehearsal.hurry()
    press(rehearsal, B)
    for entry in ("open", "slot:1"):
        rehearsal.choose(entry)
    rehearsal.do("wait", 200)
    press(rehearsal, B)
    rehearsal.choose("quit")
    press(rehearsal, B)
    rehearsal.do("wait", 40_000)  # The console begins to play itself.
    rehearsal.start(game, "friend")
    rehearsal.play(turns=2)
    return rehearsal


def on_wasm(words, profile, path, root=ROOT):
    node = needs.program("node")
    probe = [node, "-e", f"require.resolve('{PACKAGE}/micropython.mjs')"]
    if subprocess.run(probe, cwd=HERE, capture_output=True).returncode:
        needs.missing(f"the stack is checked after `npm install --no-save {PACKAGE}`")
    command = map(str, (node, HERE / "wasm.mjs", words, root, STAND_INS))
    return replay(list(command), profile, path)


@pytest.mark.parametrize("game", [exhaustive("battleship"), exhaustive("four"), "gomoku"])
def test_every_screen_fits_a_boards_stack(game, tmp_path):
    profile, path = load_profile("pico-hub75"), tmp_path / "requests"
    wanted = on_cpython(tour(profile, game), profile, path)
    for root in (ROOT, compiled(tmp_path)):
        difference = first_difference(on_wasm(STACK_WORDS, profile, path, root), wanted)
        assert difference is None, difference


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize("board", ["pico-max7219", "pico-ws2812-8", "pico2-hub75-64"])
def test_other_panels_layouts_fit_a_boards_stack(board, tmp_path):
    profile, path = load_profile(board), tmp_path / "requests"
    rehearsal = Rehearsal(profile, SEED)
    for game in ("four", "gomoku", "battleship"):
        rehearsal.start(game, "friend")
        press(rehearsal, RIGHT, A, B, DOWN, B)
        rehearsal.do("settle")
    wanted = on_cpython(rehearsal, profile, path)
    assert (difference := first_difference(on_wasm(STACK_WORDS, profile, path), wanted)) is None, (
        difference
    )


def test_a_hint_among_false_threes_fits_a_boards_stack(tmp_path):
    profile, path = load_profile("pico-hub75"), tmp_path / "requests"
    rehearsal = Rehearsal(profile, SEED)
    rehearsal.do("start", "gomoku", "friend", "easy", 0, {"rule": "renju", "size": "15"})
    for move in FALSE_THREE.split():
        rehearsal.move(*map(int, move.split(",")))
    rehearsal.press(B)
    rehearsal.choose("hint")
    rehearsal.do("settle")
    wanted = on_cpython(rehearsal, profile, path)
    assert first_difference(on_wasm(STACK_WORDS, profile, path), wanted) is None


@pytest.mark.exhaustive
def test_a_puzzle_fits_a_boards_stack(tmp_path):
    profile, path = load_profile("pico-hub75"), tmp_path / "requests"
    rehearsal = Rehearsal(profile, SEED)
    rehearsal.do("start", "gomoku", "puzzle", "easy", 0, {"puzzle": "48"})
    rehearsal.move(0, 7)
    rehearsal.press(A)
    rehearsal.solve()
    rehearsal.press(A, B)
    rehearsal.choose("puzzles")
    wanted = on_cpython(rehearsal, profile, path)
    difference = first_difference(on_wasm(STACK_WORDS, profile, path, compiled(tmp_path)), wanted)
    assert difference is None, difference


def test_a_smaller_stack_is_noticed(tmp_path):
    profile, path = load_profile("pico-hub75"), tmp_path / "requests"
    write_requests(Rehearsal(profile, SEED), path)
    with pytest.raises(AssertionError, match="pystack exhausted"):
        on_wasm(STACK_WORDS // 4, profile, path)


@pytest.mark.parametrize("game", [exhaustive("four"), "gomoku"])
def test_a_review_fits_a_boards_stack(game, tmp_path):
    profile, path = load_profile("pico-hub75"), tmp_path / "requests"
    rehearsal = Rehearsal(profile, SEED)
    options = {"rule": "renju", "size": "15"} if game == "gomoku" else {}
    rehearsal.do("start", game, "friend", "easy", 0, options)
    for move in FALSE_THREE.split() if options else ():
        rehearsal.move(*map(int, move.split(",")))
    rehearsal.play("normal" if options else "easy")
    press(rehearsal, RIGHT, RIGHT, A)
    assert rehearsal.screens[-1] == "review"
    while not rehearsal.remote.state()["selected"]:
        rehearsal.do("wait", 2000)
    rehearsal.do("wait", 3000)
    press(rehearsal, DOWN, DOWN, DOWN, A)
    wanted = on_cpython(rehearsal, profile, path)
    difference = first_difference(on_wasm(STACK_WORDS, profile, path, compiled(tmp_path)), wanted)
    assert difference is None, difference
