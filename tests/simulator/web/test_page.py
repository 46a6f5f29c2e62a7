"""The site in Chromium, played as a visitor plays it."""

import inspect
import io
import json
from base64 import b64decode

import pytest
from PIL import Image

from benchmarks.web import served
from boards.profile import DEFAULT, load_profile, names
from dotcade.checkup import suite
from dotcade.files import native
from dotcade.host.rehearsal import Rehearsal
from dotcade.kit.folder import EXAMPLES
from dotcade.web.site import site_files
from firmware.saves.parser import parse
from hal.buttons import DOWN, EXTRA, LEFT, NAMES, RELEASED, RIGHT, SECOND_PAD, UP, A, B
from simulator.headless import headless
from simulator.leds import Leds
from tests.contract.implementations import IN_BROWSER, implementations, own_name
from tests.effort import exhaustive
from tests.simulator.web.visitor import DESKTOP, FORBID_STORAGE, LISTEN, MARKUP, PHONE, Visitor

PROFILE = load_profile(DEFAULT)


def repeat(rehearsal, visitor, press):
    """Plays the rehearsed match, which must give the same board after every move."""
    wanted = iter(rehearsal.settled)
    for name, *arguments in rehearsal.steps:
        if name == "press":
            press(*arguments)
        elif name == "settle":
            state, expected = visitor.settle(), next(wanted)
            for key in ("screen", "board", "result", "moves"):
                assert state[key] == expected[key]
    assert state["screen"] == "over"


@pytest.mark.parametrize(
    ("game", "mode", "touch"),
    [
        exhaustive("battleship", "solo", False),
        exhaustive("gomoku", "friend", False),
        ("four", "friend", True),
    ],
)
def test_a_whole_game(visit, game, mode, touch):
    opening = Rehearsal(PROFILE, 3)
    opening.start(game, mode)
    record = opening.remote.record()
    rehearsal = Rehearsal(PROFILE, 3)
    rehearsal.do("open", record)
    rehearsal.hurry()
    visitor = visit(**PHONE) if touch else visit()
    assert visitor.drop("new.dotcade", native.dump(record)) == "Opened new.dotcade."
    visitor.settle()
    repeat(rehearsal, visitor, visitor.tap if touch else visitor.key)


def test_a_game_outlasts_a_reload_and_another_tab(visit):
    first = visit("?game=gomoku")
    assert first.settle()["game"] == "gomoku"
    first.start("gomoku", mode="computer", level="easy")
    second = visit(beside=first)
    second.start("four", mode="friend")
    second.key(A)
    second.settle()
    first.key(A)
    board = first.settle()["board"]
    assert sum(cell != "." for cell in "".join(board)) == 2

    first.page.reload()
    first.page.wait_for_selector("[data-screen]")
    first.settle()
    first.key(A)
    assert first.settle()["board"] == board
    assert {"game:four", "game:gomoku"} <= set(parse(first.download())[0])


def test_saves_move_between_the_desktop_and_the_page(visit, tmp_path):
    desktop = Rehearsal(PROFILE, 1)
    desktop.remote = headless(PROFILE, 1, tmp_path)
    desktop.start("four", "friend")
    desktop.move(1, 1)
    desktop.remote.shell.close()
    saves = (tmp_path / "saves.bin").read_bytes()
    visitor = visit()
    visitor.start("gomoku", mode="friend")
    visitor.key(A)
    visitor.settle()
    own = visitor.download()
    assert "damaged" in visitor.drop("saves.bin", saves[:-4])
    assert "not a file of Dotcade saves" in visitor.drop("firmware.bin", b"\x7fELF")
    visitor.agrees = False
    assert visitor.drop("saves.bin", saves) == "Nothing was changed."
    assert visitor.download() == own != saves
    visitor.agrees = True
    visitor.page.click("#show-files")
    with visitor.page.expect_file_chooser() as chooser:
        visitor.page.get_by_role("button", name="Open…").click()
    chooser.value.set_files(tmp_path / "saves.bin")
    visitor.page.get_by_text("Opened saves.bin.").wait_for()
    assert visitor.download() == saves


def test_a_script_gives_the_frames_and_notes_of_cpython(visit):
    rehearsal = Rehearsal(PROFILE, 3)
    wanted = []

    def note():
        wanted.append([rehearsal.remote.state()["frame"], rehearsal.remote.tone()])

    rehearsal.remote.after_frame = note
    rehearsal.start("gomoku", "computer", "normal")
    rehearsal.play(turns=2)
    rehearsal.visit_menus()
    found = visit().run(f"""
import json
from base64 import b64decode
from firmware.host.remote import Remote
from hal.virtual import MemoryStorage
c, result = machine.shell.console, []
remote = Remote(c.display, c.buzzer, MemoryStorage(), c.serial, c.speed, 3)
remote.after_frame = lambda: result.append([remote.state()["frame"], remote.tone()])
for step in json.loads({json.dumps(rehearsal.steps)!r}):
    getattr(remote, step[0])(*step[1:])
""")
    assert found == wanted and len({frame for frame, _ in wanted}) > 20


def test_the_parts_keep_their_contracts(visit):
    spy = """window.OscillatorNode = class extends OscillatorNode {
      constructor(...given) { super(...given); window.oscillator = this; } };
    AudioParam.prototype.setTargetAtTime = (volume) => { window.volume = volume; };
    window.sounding = () => volume && oscillator.type === 'square' && oscillator.frequency.value;
    window.move = (key, down) =>
      dispatchEvent(new KeyboardEvent(down ? 'keydown' : 'keyup', {key}));"""
    visitor = visit(script=spy)
    visitor.page.keyboard.press("Shift+1")
    checks = """
import js
keys = ("ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Enter", "Escape", "F2")
console = machine.shell.console
check_console(console)
check_buzzer(console.buzzer, js.sounding)
check_buttons(console.buttons, lambda button, down: js.move(keys[button], down), len(keys))
parts = ("display", "buzzer", "buttons", "clock", "storage", "serial")
result = [type(getattr(console, part)).__name__ for part in parts]
"""
    assert set(visitor.run(inspect.getsource(suite) + checks)) == {
        own_name(name) for name in implementations() if name.startswith(IN_BROWSER)
    }
    visitor.run("console.buzzer.tone(440)")
    back = "const old = oscillator; document.dispatchEvent(new Event('visibilitychange')); "
    assert visitor.page.evaluate(f"() => {{ {back} return old !== oscillator; }}")


def test_the_leds_look_like_the_window(visit):
    visitor = visit()
    visitor.start("gomoku", mode="friend")
    visitor.key(A, RIGHT, A, DOWN)
    visitor.settle()
    pixels, palette = visitor.run("""
import js
display = machine.shell.console.display
js.picture = js.document.getElementById("leds").toDataURL()
result = list(display.pixels), list(display.palette)
""")
    data = b64decode(visitor.page.evaluate("picture").partition(",")[2])
    page = Image.open(io.BytesIO(data)).convert("RGB")
    window = Leds(PROFILE, page.width // PROFILE.width)
    window.draw(bytes(pixels), palette)
    for y in range(0, page.height, 5):
        for x in range(0, page.width, 7):
            ours, theirs = page.getpixel((x, y)), window.surface.get_at((x, y))
            assert max(abs(a - b) for a, b in zip(ours, theirs, strict=False)) <= 12, (x, y)


def test_a_thumb_slides_across_the_pad_while_another_holds_a(visit):
    visitor = visit(**PHONE)
    visitor.run(LISTEN)
    screen = visitor.page.context.new_cdp_session(visitor.page)

    def touch(kind, *buttons):
        places = [visitor.middle(f"[data-button={NAMES[button]}]") for button in buttons]
        points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(places)]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        visitor.settle()

    touch("touchStart", LEFT)
    touch("touchMove", UP)
    touch("touchStart", UP, A)
    touch("touchMove", RIGHT, A)
    touch("touchEnd")
    heard = visitor.run("result = heard")
    assert heard[:6] == [LEFT, LEFT + RELEASED, UP, A, UP + RELEASED, RIGHT]
    assert sorted(heard[6:]) == [RIGHT + RELEASED, A + RELEASED]


def test_a_gamepad_the_mouse_and_the_focus(visit):
    gamepad = (
        "window.pad = {index: 0, buttons: [], axes: [0, 0]}; navigator.getGamepads = () => [pad]"
    )
    visitor = visit(script=gamepad)
    page = visitor.page
    start = visitor.start("four", mode="friend")
    visitor.run(LISTEN)
    for change in ("axes[0] = 0.7", "axes[0] = 0.5", "axes[0] = 0", "buttons[0] = {pressed: true}"):
        page.evaluate(f"pad.{change}")
        visitor.settle()
    page.evaluate("pad.buttons = []")
    assert visitor.settle()["moves"] == 1
    page.locator("#leds").click(position={"x": 60, "y": 60})
    assert visitor.settle()["cursor"][1] < start["cursor"][1]
    page.get_by_role("button", name="Down", exact=True).click()
    page.get_by_role("button", name="B", exact=True).focus()
    page.keyboard.press("Enter")
    assert visitor.settle()["screen"] == "pause"
    assert [event for event in visitor.run("result = heard") if event < RELEASED] == [
        RIGHT,
        A,
        DOWN,
        B,
    ]


def test_the_wheel_scrolls_a_board(visit):
    visitor = visit()
    x, y = visitor.start("gomoku", mode="friend")["cursor"]
    visitor.page.mouse.move(*visitor.middle("#leds"))
    for pixels in [120] * 2 + [20] * 6:  # A wheel's notches, then a touchpad.
        visitor.page.mouse.wheel(0, -pixels)
    assert visitor.settle()["cursor"] == [x, y - 1]


def test_every_panel_is_offered_and_the_case_fits_a_phone(visit):
    visitor = visit(**PHONE)
    page = visitor.page
    offered = page.eval_on_selector_all("option", "(all) => all.map((one) => one.value)")
    panels = {load_profile(name).panel.title for name in offered}
    assert panels == {load_profile(name).panel.title for name in names()}
    for name in offered:
        page.select_option("#panels", name)
        assert visitor.settle()["screen"] == "title", name
    for name in (DEFAULT, "pico-ws2812-16"):
        page.select_option("#panels", name)
        for width, height in (
            (320, 560),
            (390, 750),
            (568, 300),
            (650, 900),
            (741, 900),
            (844, 360),
        ):
            page.set_viewport_size({"width": width, "height": height})
            boxes = page.eval_on_selector_all(
                "nav button, #first button, #panels, canvas",
                "(all) => all.map((one) => one.getBoundingClientRect().toJSON())",
            )
            assert min(min(box["width"], box["height"]) for box in boxes[:7]) >= 44  # The toolbar.
            for at, box in enumerate(boxes):
                assert (
                    0 <= box["left"] < box["right"] <= width
                    and 0 <= box["top"] < box["bottom"] <= height
                )
                for other in boxes[:at]:
                    across = min(box["right"], other["right"]) - max(box["left"], other["left"])
                    down = min(box["bottom"], other["bottom"]) - max(box["top"], other["top"])
                    assert min(across, down) < 1


def test_an_added_game_plays_and_its_words_stay_text(visit):
    visitor = visit()
    assert visitor.page.title() == "Counter · Dotcade"
    visitor.start("counter")
    visitor.key(A)
    assert visitor.settle()["moves"] == 1
    assert visitor.drop(MARKUP, b"").startswith(MARKUP)
    visitor.run(f"""
def fail(move):
    raise ValueError({MARKUP!r})
machine.shell.arcade.session.match.rules.play = fail
""")
    visitor.key(RIGHT, A)
    assert visitor.settle()["screen"] == "error"
    assert "ValueError: " + MARKUP in visitor.page.inner_text("#status")
    assert not visitor.page.query_selector("img")


def test_it_plays_on_where_storage_is_forbidden(visit):
    visitor = visit(script=FORBID_STORAGE)
    visitor.start("four", mode="friend")
    visitor.key(A)
    assert visitor.settle()["moves"] == 1
    assert "game:four" in parse(visitor.download())[0]
    visitor.agrees = False
    with visitor.page.expect_event("dialog") as asked:
        visitor.page.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"


def test_opened_as_a_file_it_says_what_to_do(browser, site):
    with browser.new_page() as page:
        page.goto((site / "index.html").as_uri())
        assert "python -m http.server" in page.inner_text("#status")


def test_a_corner_of_the_pad_is_a_diagonal_only_in_an_action_game(browser):
    with served(site_files(PROFILE)) as url, browser.new_page(**PHONE) as page:
        visitor = Visitor(page, url)
        visitor.run(LISTEN)
        (x, _), (_, y) = (visitor.middle(f"[data-button={name}]") for name in ("right", "up"))
        for game, expected in (("four", {UP}), ("raider", {UP, RIGHT})):
            visitor.start(game)
            visitor.run("heard.clear()")
            page.touchscreen.tap(x - 3, y)
            visitor.settle()
            released = {button + RELEASED for button in expected}
            assert set(visitor.run("result = heard")) == expected | released
        assert page.get_attribute("[data-button=b]", "data-key") == "X"


def test_the_examples_play_with_two_players_and_pause(browser):
    with served(site_files(PROFILE)) as url, browser.new_page(**DESKTOP) as page:
        visitor = Visitor(page, url)
        visitor.run(LISTEN)
        for game in sorted(EXAMPLES.keys() - {"checkers"}):  # There, Esc puts a piece back.
            visitor.jump_into(game, {})
            page.wait_for_selector("[data-screen=game]")
            for key in ("KeyZ", "KeyW", "Escape"):
                page.keyboard.press(key, delay=100)
            page.wait_for_selector("[data-screen=pause]")
        assert {A, UP + SECOND_PAD, B, EXTRA} <= set(visitor.run("result = heard"))
        assert visitor.errors == []


@pytest.mark.exhaustive
def test_a_puzzle_is_solved_and_stays_so(visit):
    rehearsal, options = Rehearsal(PROFILE, 3), {"puzzle": "48"}
    rehearsal.do("start", "gomoku", "puzzle", "normal", 0, options)
    rehearsal.solve()
    visitor = visit()
    visitor.start("gomoku", mode="puzzle", **options)
    repeat(rehearsal, visitor, visitor.key)
    assert "puzzles:gomoku" in parse(visitor.download())[0]
