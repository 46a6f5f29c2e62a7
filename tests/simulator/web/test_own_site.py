"""A site whose profile chooses its games."""

from datetime import UTC, datetime

from benchmarks.web import served
from dotcade.web.site import site_files
from hal.buttons import A
from tests import needs
from tests.effort import brief_checks
from tests.profiles import own_profile
from tests.simulator.web.visitor import DESKTOP, Visitor


def test_it_opens_on_its_one_game_and_idles_with_a_clock(browser, tmp_path):
    needs.program("npm")
    section = '[console]\ngames = ["blocks"]\nstart = "blocks"\nidle = "clock"'
    with brief_checks():
        files = site_files(own_profile(tmp_path, "pico-hub75", section))
    with served(files) as url, browser.new_page(**DESKTOP, timezone_id="Asia/Tokyo") as page:
        visitor = Visitor(page, url)
        page.wait_for_selector("[data-screen=game]")
        assert page.title() == "Blocks"
        page.select_option("#panels", "pico-ws2812-32")
        visitor.run("machine.shell.router.screen.patience_ms = 100")
        page.wait_for_selector("[data-screen=idle]")
        state = visitor.settle()
        assert (state["screen"], state["game"]) == ("idle", "clock")
        page.clock.set_fixed_time(datetime(2030, 1, 1, 20, 5, tzinfo=UTC))
        hour = "from dotcade_games.clock.game import time\nresult = time.localtime()[3:5]"
        assert visitor.run(hour) == [5, 5]
        visitor.key(A)
        page.wait_for_selector("[data-screen=pause]")
        visitor.run("machine.files().paste(b'renju h8i9j8j9k8'.hex())")
        assert "does not have" in page.inner_text("#status")
        assert visitor.errors == []
