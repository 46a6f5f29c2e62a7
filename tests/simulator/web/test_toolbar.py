"""The page around the panel: its toolbar, its address and its messages."""

import json
from pathlib import Path

import pytest

from benchmarks.web import served
from boards.profile import DEFAULT, load_profile
from dotcade.files import native
from dotcade.web.site import site_files
from firmware.model.record import Record
from hal.buttons import DOWN, RELEASED, RIGHT, SECOND_PAD, UP, WHEEL, A, B
from tests.simulator.web.visitor import FORBID_STORAGE, LISTEN, PHONE, Visitor

HAT = json.loads((Path(__file__).parent / "samples" / "hat-pad.json").read_text())
LINUX_HAT = [0, 0, -1, 0, 0, -1, 0, 0], [0, 0, -1, 0, 0, -1, 1, 0]  # Beside two triggers.
WON = Record("four", moves=[0, 5, 1, 6, 2, 7, 3])


def test_another_panel_keeps_the_screen_and_a_finished_game_even_with_no_storage(visit):
    visitor = visit(script=FORBID_STORAGE)
    visitor.start("gomoku", mode="friend")
    visitor.key(A)
    visitor.settle()
    visitor.drop("won.dotcade", native.dump(WON))
    visitor.page.wait_for_selector("[data-screen=over]")

    def stays():
        before = visitor.settle()
        for name in ("pico-ws2812-8", DEFAULT):
            visitor.page.select_option("#panels", name)
            after = visitor.settle()
            assert all(after[key] == before[key] for key in ("screen", "selected", "board"))
        return after["screen"]

    assert stays() == "over"
    visitor.page.click("#pause")
    visitor.settle()
    visitor.key(UP, UP)
    assert stays() == "pause"
    visitor.key(A)
    assert stays() == "settings"
    visitor.page.click("#sound")
    visitor.key(DOWN, A)  # The console's own row switches it on again.
    visitor.settle()
    assert visitor.page.get_attribute("#sound", "aria-pressed") == "true"
    visitor.key(B, B)
    assert visitor.settle()["result"] == "first"
    assert b"game:gomoku" in visitor.download()


@pytest.mark.exhaustive
def test_an_action_game_has_two_pads_pauses_and_waits_for_a_panel_that_it_fits(browser):
    with served(site_files(load_profile(DEFAULT))) as url, browser.new_page(**PHONE) as page:
        visitor = Visitor(page, url)
        visitor.run(LISTEN)
        assert not page.is_visible("#second")
        visitor.jump_into("rally", {"mode": "friend"})
        page.tap("[data-button=up2]")
        page.wait_for_timeout(800)
        page.tap("#pause")
        moves = visitor.settle()["moves"]
        assert moves and visitor.run("result = heard")[0] == UP + SECOND_PAD
        page.select_option("#panels", "pico-ws2812-8")
        page.get_by_text("rally needs a panel of 32x16").wait_for()
        visitor.run("machine.shell.arcade.session.fits = False")
        visitor.key(B)  # Leaving would now lose the match.
        assert visitor.settle()["screen"] == "confirm"
        page.select_option("#panels", "pico-ws2812-32")
        state = visitor.settle()
        assert (state["screen"], state["moves"], page.inner_text("#status")) == ("pause", moves, "")
        page.get_by_role("button", name="Resume").tap()
        page.wait_for_selector("[data-screen=game]")
        page.tap("#show-help")
        page.wait_for_selector("[data-screen=pause]")
        assert visitor.errors == []


@pytest.mark.exhaustive
def test_the_address_takes_any_case_and_follows_the_game(visit):
    visitor = visit("?Game=FOUR&board=PicoW-WS2812-16")
    page = visitor.page
    assert visitor.settle()["game"] == "four"
    assert page.input_value("#panels") == "pico-ws2812-16"
    visitor.start("counter")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.click("#share")
    page.get_by_text("Copied a link").wait_for()
    link = page.evaluate("navigator.clipboard.readText()")
    assert set(link.partition("?")[2].split("&")) == {"game=counter", "board=pico-ws2812-16"}


@pytest.mark.exhaustive
def test_a_wrong_address_lists_the_names_and_the_message_goes_away(visit):
    hurry = "const wait = setTimeout; setTimeout = (f, ms, ...more) => "
    hurry += "ms > 1000 ? (window.later = () => f(...more), -1) : wait(f, ms, ...more)"
    page = visit("?game=chess&board=tv", script=hurry).page
    said = page.inner_text("#status")
    assert "battleship, four, gomoku, counter" in said and "pico-max7219" in said
    page.evaluate("later()")
    assert page.inner_text("#status") == ""


@pytest.mark.exhaustive
def test_the_wheel_scrolls_and_a_closed_list_or_dialog_gives_the_keys_back(visit):
    visitor = visit("?game=four")
    page = visitor.page
    visitor.run(LISTEN)
    page.hover("#leds")
    page.mouse.wheel(0, 100)
    visitor.settle()
    assert visitor.run("result = heard") == [WHEEL + DOWN]
    for opening in ("#panels", "#show-help"):
        page.click(opening)
        page.wait_for_timeout(200)
        page.keyboard.press("Escape")
        page.wait_for_timeout(100)
        visitor.run("heard.clear()")
        visitor.key(DOWN)
        visitor.settle()
        assert visitor.run("result = heard") == [DOWN, DOWN + RELEASED]
    assert page.input_value("#panels") == DEFAULT


@pytest.mark.exhaustive
def test_the_panel_names_the_key_or_the_button_that_is_at_hand(visit):
    visitor = visit(**PHONE)
    for use, prompt in ((None, "PRESS A"), (visitor.key, "PRESS ENTER"), (visitor.tap, "PRESS A")):
        if use:
            use(DOWN)
        visitor.settle()
        assert visitor.run("result = machine.shell.stage.canvas.say('press_a')") == prompt


@pytest.mark.exhaustive
def test_a_gamepad_with_no_standard_mapping(visit):
    pad = "window.pad = {index: 0, mapping: '', buttons: [], axes: []}"
    visitor = visit(script=pad + "; navigator.getGamepads = () => [pad]")
    visitor.run(LISTEN)
    for rest, right in ((HAT["rest"], HAT["pushed"]), LINUX_HAT):
        for axes in (rest, right, rest):
            visitor.page.evaluate(f"pad.axes = {axes}")
            visitor.settle()
    assert visitor.run("result = heard") == [RIGHT, RIGHT + RELEASED] * 2
