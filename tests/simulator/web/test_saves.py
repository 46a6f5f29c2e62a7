"""What the browser keeps: by the site's name, from the last release, and when the tab closes."""

import json
from pathlib import Path

import pytest

from benchmarks.web import served
from boards.profile import DEFAULT, load_profile
from dotcade.web.site import site_files
from firmware.saves.parser import parse
from hal.buttons import A
from tests.effort import exhaustive
from tests.simulator.web.visitor import DESKTOP, Visitor

# All of localStorage, after a visit to a site of version 1.1 that lay at its host's root.
STORED = json.loads((Path(__file__).parent / "samples" / "storage-1.1.json").read_text())
SAVES = parse(bytes.fromhex(STORED["dotcade:/:saves"]))[0]
OWN_FOLDER = "/some%20one/play/"


def stored_at(folder):
    return {key.replace(":/:", f":{folder}:"): value for key, value in STORED.items()}


def holding(keys):
    return f"localStorage.length || Object.assign(localStorage, {json.dumps(keys)})"


@pytest.mark.parametrize("folder", [OWN_FOLDER, exhaustive("/html/1000/")])
def test_the_last_releases_storage_is_taken_over_whole(visit, folder):
    others = {"dotcade:/html/999/:saves": "00", "dotcade:/html/2000/:saves": b"game:snake".hex()}
    old = stored_at(folder) | others
    visitor = visit("?game=gomoku", script=holding(old))
    visitor.settle()
    assert visitor.page.input_value("#panels") == "pico-ws2812-32"
    assert visitor.page.get_attribute("#sound", "aria-pressed") == "false"
    assert SAVES.items() <= parse(visitor.download())[0].items()
    visitor.key(A)
    assert visitor.settle()["moves"] == 3
    assert old.items() <= visitor.page.evaluate("({ ...localStorage })").items()


@pytest.mark.exhaustive
def test_saves_from_another_folder_of_the_same_name_hide_none(visit):
    visitor = visit(script=holding(stored_at(OWN_FOLDER) | {"dotcade@Counter:saves": "00"}))
    assert parse(visitor.download())[0] == SAVES


@pytest.mark.exhaustive
def test_a_real_time_match_outlasts_its_tab_and_follows_the_sites_name(browser):
    files = site_files(load_profile(DEFAULT), name="Ann's <b>")
    other = site_files(load_profile(DEFAULT), name="Bo's")
    folders = {"1/": files, "2/": files, "3/": other}
    host = {at + name: data for at, site in folders.items() for name, data in site.items()}
    with served(host) as url, browser.new_context(**DESKTOP) as context:
        spy = "navigator.storage.persist = async () => { window.asked = true; }"
        first = Visitor(context.new_page(), url + "1/index.html", spy)
        assert first.page.title() == first.page.inner_text("h1") == "Ann's <b>"
        first.page.click("#sound")
        first.jump_into("blocks", {})
        first.page.wait_for_timeout(1200)
        moves = first.run("result = len(machine.shell.arcade.session.match.record.moves)")
        assert moves and first.page.evaluate("asked")
        first.page.close(run_before_unload=True)
        for folder, least in (("2/", moves), ("3/", None)):
            later = Visitor(context.new_page(), url + folder + "index.html")
            kept = later.run(
                "r = machine.shell.store.load('game:blocks'); result = r and len(r.moves)"
            )
            assert kept >= least if least else kept is None
