import json
import subprocess
import sys
import wave

import pytest
from PIL import Image

from dotcade.files import read_game
from dotcade.kit.watchdog import Watchdog
from dotcade.scripts.parser import MAX_BYTES, spell_record
from firmware.ui.sound import MELODIES, pitch
from tests import sounds
from tests.commands import dotcade, refusal
from tests.dotcade.kit.games import PLAY_LINE, playing, write_game
from tests.processes import stand_in
from tests.records import random_game

WIN = "start four\n" + "".join(f"goto {x} {y}\npress a\n" for x in range(4) for y in (0, 1))


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def script(text):
    with open("s.txt", "wb") as file:
        file.write(text if isinstance(text, bytes) else text.encode())
    return "s.txt"


def states(text, *options):
    status, out, err = dotcade("run", script(text), *options)
    assert (status, err) == (0, "")
    return [json.loads(line) for line in out.splitlines()]


def test_a_whole_game():
    won = WIN.removesuffix("goto 3 1\npress a\n")
    first, second = states(won + 'expect result "first"\nstate\nsettle\nstate')
    assert first["board"][:2] == ["XXXX.", "OOO.."]
    assert (second["screen"], second["sounds"]) == ("over", ["win"])


def test_standard_input_and_no_pygame():
    check = "import sys, atexit; atexit.register(lambda: print('pygame' in sys.modules))"
    command = [sys.executable, "-c", f"{check}\nfrom dotcade.cli import main; main(['run', '-'])"]
    out = subprocess.run(command, input="state", text=True, capture_output=True, check=True).stdout
    state, loaded = out.splitlines()
    assert (json.loads(state)["screen"], loaded) == ("title", "False")


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("\n", " \t\n\n  # note\n  ").encode(),
        lambda text: text.replace(" ", "\N{NO-BREAK SPACE}\t").encode(),
    ],
)
def test_a_script_as_editors_save_it(save):
    text = "seed 3\nstart battleship\npress right 2\npress a\nexpect cursor [2, 0]\nstate\n"
    assert states(save(text)) == states(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("pres a", "unknown step 'pres'; did you mean press"),
        ("press c", "unknown button 'c'"),
        ("press", "`press BUTTON [TIMES]`"),
        ("press a  # fire", "a comment needs a line of its own"),
        ("wait -1", "not a whole number"),
        ("wait " + "9" * 5000, "not a whole number"),
        ("start chess", "unknown game 'chess'"),
        ("start four level=max", "unknown level"),
        ("start four side=first side=second", "given twice"),
        ("expect screen title", "text needs quotes"),
        ("expect screen " + "[" * 100_000, "not a JSON value"),
        ("shot a.jpg", "must end in .png"),
        ("seed 1", "put it before the other steps"),
        ("open dotcade 1; game four; moves A1 A1; end", "in the game's text"),
        ("open dotcade 1; game snake; end", "--add DIR"),
        (b"# caf\xe9", "save the script as UTF-8"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_mistyped_line_stops_the_script_before_it_runs(text, cause):
    path = script(b"state\n" + (text if isinstance(text, bytes) else text.encode()))
    message = refusal("run", path)
    assert message.startswith("dotcade: s.txt, line 2: ")
    assert cause in message
    assert dotcade("run", path).out == ""


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('state\nexpect screen "menu"', 'expected screen to be "menu", but it is "title"'),
        ("start four\nexpect moves false", "expected moves to be false, but it is 0"),
        ("state\nexpect scren 1", "no key 'scren'"),
        ("state\ngoto 1 1", "title screen has no cursor"),
        ("start four\ngoto 5 0", "outside the 5x5 board"),
        ("state\nclick 64 0", "outside the 64x32 panel"),
        ("state\nstart four mode=solo", "no solo mode"),
        ("state\nresume four", "no game of four was left"),
        ("state\nsave a.dotcade", "no game is being played"),
        ("state\nload nothing.psq", "nothing.psq"),
        ("state\nshot no/folder.png", "folder.png: No such file"),
        ("seed 1\nseed 2", "given twice"),
        ("seed 1\nwork 0", "from 100 to"),
        ("seed 1\nboard pico", "--board overrides this line"),
        ("seed 1\nsaves abc", "Base64"),
        ("seed 1\nsaves " + "A" * 6000, "over the 4096 bytes"),
    ],
    ids=lambda value: value[:30],
)
def test_a_step_that_cannot_be_done_names_its_line(text, cause):
    message = refusal("run", script(text))
    assert message.startswith("dotcade: s.txt, line 2: ")
    assert cause in message


def test_an_oversized_script_is_refused():
    assert "too long" in refusal("run", script(b"#" * (MAX_BYTES + 1)))


def test_options_override_the_scripts_own_lines():
    steps = "start battleship\npress extra\nstate"
    assert states("seed 1\n" + steps) == states(steps, "--seed", 1)
    assert states("seed 1\n" + steps, "--seed", 2) == states(steps, "--seed", 2)
    assert states(steps, "--seed", 1) != states(steps, "--seed", 2)
    assert states(steps) != states(steps)
    small = states("state", "--board", "pico-ws2812-16")
    assert states("board pico-ws2812-16\nstate") == small != states("state")
    assert states("board pico-ws2812-16\nstate", "--board", "pico-hub75") == states("state")


def test_a_held_arrow_repeats_and_a_click_plays():
    held, pushed = "hold right 1000\n", "push right\nwait 1000\nrelease right\nwait 40\n"
    [state] = states(f"seed 1\nstart battleship\n{held}state")
    assert state["cursor"] == [9, 0]
    assert [state] == states(f"seed 1\nstart battleship\n{pushed}state")
    assert states("start battleship\nclick 8 2\nwait 20\nstate")[0]["moves"] == 1


def test_only_data_stores_anything(tmp_path):
    states("start four\npress a")
    assert [path.name for path in tmp_path.iterdir()] == ["s.txt"]
    states("start four\npress a", "--data", "d")
    assert states("resume four\nstate", "--data", "d")[0]["moves"] == 1
    assert "leave out --data" in refusal("run", script("saves AAAA"), "--data", "d")


@pytest.mark.parametrize("game", ["battleship", "four", "gomoku"])
def test_files_and_open_carry_the_same_game(game):
    record = random_game(game, moves=6)
    opened = states(f"open {spell_record(record)}\nstate\nsave my game.dotcade", "--seed", 1)
    assert read_game("my game.dotcade") == record
    assert states("load my game.dotcade\nstate", "--seed", 1) == opened


def test_an_added_game():
    assert dotcade("new", "lamps").status == 0
    assert states("start lamps\npress a\nstate", "--add", "lamps")[0]["moves"] == 1


def test_what_a_game_prints_stays_out_of_the_states(tmp_path):
    write_game(tmp_path / "noisy", 'print("loaded")\n' + playing('print("played")'))
    status, out, err = dotcade("run", script("start noisy\npress a\nstate"), "--add", "noisy")
    assert (status, json.loads(out)["moves"], err) == (0, 1, "loaded\nplayed\n")


def test_a_mistake_that_surfaces_in_the_firmware_is_named_in_the_game(tmp_path):
    write_game(tmp_path / "vague", playing("self.result = 'won'"))
    _, out, err = dotcade("run", script("start vague\npress a\nstate"), "--add", "vague")
    assert json.loads(out)["error"].startswith("game.py:10\nMistake: result is 'won'; use WON")
    assert err.count("Traceback") == 1


@pytest.mark.parametrize(
    ("steps", "line"),
    [
        ("press a", "line 2: the game crashed, "),
        ("press a 2", "line 2: the game crashed, "),
        ("press a\npress a\nexpect error null", "line 4: the game crashed during line 2, "),
        ('press a\npress a\nexpect screen "menu"', "line 2: the game crashed, "),
        ("press a\nwait 70000", "line 2: the game crashed, "),
        ("press a\ngoto 1 1", "line 3: the game crashed during line 2, "),
        ('press a\nstart bad\npress a\nexpect screen "error"', "line 2: the game crashed, "),
        ('press a\nexpect screen "error"\nstart bad\npress a', "line 5: the game crashed, "),
    ],
)
def test_a_crash_fails_a_script_that_does_not_expect_it(tmp_path, steps, line):
    write_game(tmp_path / "bad", playing("1 / 0"))
    status, _, err = dotcade("run", script(f"start bad\n{steps}"), "--add", "bad")
    assert status == 1
    assert f"{line}with game.py:{PLAY_LINE} ZeroDivisionError" in err.splitlines()[-1]


@pytest.mark.parametrize("expected", ['screen "error"', r'error "game.py:11\nValueError: no"'])
def test_a_script_may_expect_a_crash(tmp_path, expected):
    write_game(tmp_path / "bad", playing("raise ValueError('no')"))
    text = f"start bad\npress a\nwait 100\nexpect {expected}\npress a\nexpect error null"
    assert dotcade("run", script(text), "--add", "bad").status == 0


def test_an_endless_loop_is_named_but_not_a_busy_game(tmp_path, monkeypatch):
    monkeypatch.setattr(Watchdog.__init__, "__defaults__", (0.3,))
    source = playing("import time; time.sleep(0.03)", "while self.count == 20: pass")
    write_game(tmp_path / "stuck", source)
    status, out, err = dotcade(
        "run", script("start stuck\npress a 20\nstate\npress a"), "--add", "stuck"
    )
    assert (status, json.loads(out)["moves"]) == (1, 20)
    assert f"line 4: the game crashed, with game.py:{PLAY_LINE + 1} EndlessLoopError" in err


def test_a_loop_that_catches_everything_ends_the_run_too(tmp_path):
    loop = "while True:", "    try: sum(n for n in range(10**9))", "    except BaseException: pass"
    write_game(tmp_path / "stuck", playing(*loop))
    program = (
        "from dotcade.kit.watchdog import Watchdog; Watchdog.__init__.__defaults__ = (0.2,)\n"
        "from dotcade.cli import main; main(['run', '-', '--add', 'stuck'])"
    )
    command, steps = [sys.executable, "-c", program], "start stuck\npress a"
    done = subprocess.run(command, input=steps, text=True, capture_output=True, timeout=60)
    assert done.returncode == 1
    assert f"game.py:{PLAY_LINE + 1}: this never ends" in done.stderr


def test_a_game_that_exits_fails_the_run(tmp_path):
    write_game(tmp_path / "quitter", playing("import sys; sys.exit()"))
    path = script("start quitter\npress a\nexpect moves 9")
    assert "line 2: the game called exit()" in refusal("run", path, "--add", "quitter")


def test_a_file_name_may_be_in_quotes(tmp_path):
    states("""start four\npress a\nsave "a #1.xvo"\nshot 'b c.png'""")
    assert {path.name for path in tmp_path.iterdir()} == {"s.txt", "a #1.xvo", "b c.png"}


def test_pictures_and_sound():
    assert states("wait 1500\nshot a b.png", "--gif", "a.gif", "--wav", "a.wav") == []
    with Image.open("a b.png") as shot, Image.open("a.gif") as gif:
        assert shot.size == (896, 448)
        assert gif.n_frames > 2
    with wave.open("a.wav") as wav:
        assert wav.getnframes() / wav.getframerate() == pytest.approx(1.54)
        heard = sounds.notes(sounds.samples_of(wav.readframes(10**6)))
    beat, *notes = MELODIES["title"].split()
    written = [(pitch(note.rstrip("-")), int(beat) * (1 + note.count("-"))) for note in notes]
    sounds.assert_same_notes(heard, [note for note in written if note[0]])


def test_a_failed_run_still_leaves_its_gif():
    assert "line 2" in refusal("run", script("wait 500\nexpect moves 1"), "--gif", "a.gif")
    with Image.open("a.gif") as gif:
        assert gif.n_frames > 1


def test_a_film_that_cannot_be_made_is_refused_at_once():
    assert "30 minutes" in refusal("run", script("wait 1\nwait 86400000"), "--wav", "a.wav")
    assert "no folder" in refusal("run", script("state"), "--gif", "no/a.gif")
    assert "different files" in refusal("run", "s.txt", "--gif", "a", "--wav", "a")


def test_a_board_gives_the_same_states_film_and_saves(tmp_path):
    text = "seed 5\nwork 70000\nstart four mode=computer\npress a\nsettle\nstate"

    def results(name, *options):
        outputs = "--gif", f"{name}.gif", "--wav", f"{name}.wav", "--data", name
        files = f"{name}.gif", f"{name}.wav", f"{name}/saves.bin"
        return states(text, *outputs, *options), [(tmp_path / file).read_bytes() for file in files]

    with stand_in() as board:
        port = "--port", board.url
        assert results("board", *port) == results("here")
        assert "panel differs" in refusal("run", script("board pico-ws2812-16"), *port)
        assert "line 1: unknown game" in refusal("run", script("start lamps"), *port)
