"""The site in Chromium: its size, its start, and how it answers while gomoku thinks.

python -m benchmarks.web
"""

import gzip
import json
import shutil
import statistics
import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from boards.profile import DEFAULT, load_profile
from dotcade.web.server import make_server
from dotcade.web.site import site_files

STARTS = 9
MOVES = 8
_SETTLING_MS = 3000  # Chromium is busy after it makes a profile, and a visitor's is long made.
_NOTE_TITLE = """new MutationObserver(() => { window.titleAt ??= performance.now(); })
  .observe(document, { subtree: true, attributeFilter: ['data-screen'] });"""
# The gaps between the browser's own frames, for as long as the computer thinks.
_WATCH_THINKING = """async () => {
  const { shell } = (await import('./main.js')).machine;
  const frame = () => new Promise(requestAnimationFrame).then(() => performance.now());
  const gaps = [];
  for (let last = await frame(), calm = 0; calm < 10; ) {
    const thinking = shell.thinking();
    const now = await frame();
    if (thinking) gaps.push(now - last);
    [last, calm] = [now, shell.busy() ? 0 : calm + 1];
  }
  return gaps;
}"""


@contextmanager
def served(files: Mapping[str, bytes]) -> Iterator[str]:
    with make_server(files, 0) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,)).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


@contextmanager
def chromium(program: str) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])


def in_page(page: Page, source: str) -> Any:
    """Runs Python beside the page's `machine`, and gives what it leaves in `result`."""
    script = """async (source) => {
      const { python, machine, page } = await import('./main.js');
      python.globals.set('machine', machine);
      python.globals.set('page', page);
      python.runPython(`result = None\\n${source}\\nimport json; result = json.dumps(result)`);
      return python.globals.get('result');
    }"""
    return json.loads(page.evaluate(script, source))


def _first_visit(browser: Browser, url: str) -> tuple[float, float, int]:
    """The milliseconds to the title, those of them that the page computed, and the bytes."""
    with browser.new_context() as context:
        page = context.new_page()
        page.add_init_script(_NOTE_TITLE)
        devtools = context.new_cdp_session(page)
        devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
        page.wait_for_timeout(_SETTLING_MS)
        page.goto(url)
        page.wait_for_selector("[data-screen=title]")
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        working = next(one["value"] for one in metrics if one["name"] == "TaskDuration")
        sizes = page.evaluate("performance.getEntries().map((entry) => entry.transferSize ?? 0)")
        return page.evaluate("titleAt"), 1000 * working, sum(sizes)


def _thoughts(browser: Browser, url: str, level: str) -> list[list[float]]:
    """The gaps between the frames of each."""
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(url)
        page.wait_for_selector("[data-screen=title]")
        options = {"mode": "computer", "level": level}
        in_page(page, "from firmware.shell.match_routes import start_match; s = machine.shell")
        in_page(page, f"s.router.jump(start_match(s.arcade, 'gomoku', {options}))")
        thoughts = []
        for _ in range(MOVES):
            for key in ("ArrowRight", "ArrowDown", "Enter"):
                page.keyboard.press(key)
            thoughts.append(page.evaluate(_WATCH_THINKING))
            if not page.query_selector("[data-screen=game]"):
                break
        return thoughts


def main() -> None:
    files = site_files(load_profile(DEFAULT))
    program = shutil.which("chromium") or sys.exit("This benchmark needs `chromium` on the PATH.")
    with served(files) as url, chromium(program) as browser:
        visits = [_first_visit(browser, url) for _ in range(STARTS)]
        thoughts = {level: _thoughts(browser, url, level) for level in ("hard", "master")}
    times, working, sizes = zip(*visits, strict=True)
    zipped = sum(len(gzip.compress(data)) for data in files.values())
    print(f"Transferred: {max(sizes) // 1000} KB; the files gzipped are {zipped // 1000} KB")
    print(f"To the title: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms")
    print(f"Processor time of the page's thread until then: {statistics.median(working):.0f} ms")
    for level, each in thoughts.items():
        gaps = [gap for thought in each for gap in thought]
        print(
            f"`{level}` thinks for up to {max(map(sum, each)) / 1000:.1f} s. Between its frames: "
            f"median {statistics.median(gaps):.0f} ms, worst {max(gaps):.0f} ms"
        )


if __name__ == "__main__":
    main()
