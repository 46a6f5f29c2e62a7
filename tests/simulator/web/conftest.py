"""One Chromium and one site, which lies in a folder of a plain static host."""

import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from benchmarks.web import chromium
from tests import needs
from tests.commands import output_of
from tests.dotcade.kit.games import write_game
from tests.effort import brief_checks
from tests.simulator.web.visitor import DESKTOP, Visitor


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    needs.program("npm")
    home = tmp_path_factory.mktemp("host")
    game = write_game(home / "counter")
    with brief_checks():
        output_of("web", "-o", home / "some one" / "play", "--add", game)
    return home / "some one" / "play"


@pytest.fixture(scope="session")
def url(site):
    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    handler = partial(Quiet, directory=site.parent.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,)).start()
        yield f"http://127.0.0.1:{server.server_port}/some%20one/play/"
        server.shutdown()


@pytest.fixture(scope="module")
def browser():
    """Without the address bar's popups, which cost each window more than the page does."""
    program = needs.program("chromium")
    with chromium(program) as plain:
        # A second list of features would replace Playwright's, so this adds to that.
        command = plain.new_browser_cdp_session().send("SystemInfo.getInfo")["commandLine"]
        plain.close()
        disabled = re.search(r"--disable-features=[\w,]+", command)[0]
        arguments = ["--disable-gpu", f"{disabled},WebUIOmniboxPopup,WebUIOmniboxAimPopup"]
        yield plain.browser_type.launch(executable_path=program, args=arguments)


@pytest.fixture
def visit(browser, url):
    """Opens the page. No visit may raise an error, or ask for anything outside the folder."""
    visitors = []

    def visit(query="", *, beside=None, script="", **device):
        context = beside.page.context if beside else browser.new_context(**(device or DESKTOP))
        visitors.append(Visitor(context.new_page(), url + query, script))
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.page.context.close()
        assert visitor.errors == []
        assert [asked for asked in visitor.requests if not asked.startswith(url)] == []
