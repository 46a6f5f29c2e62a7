"""Works the page as a person does, and looks into it as a test must."""

from benchmarks.web import in_page
from hal.buttons import DOWN, NAMES, A

KEYS = ("ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Enter", "Escape", "F2")
DESKTOP = {"viewport": {"width": 660, "height": 500}}  # Small, since CI draws it without a GPU.
PHONE = {"is_mobile": True, "has_touch": True, "viewport": {"width": 390, "height": 750}}
MARKUP = "<img src=x onerror=alert(1)>"
FORBID_STORAGE = "Object.defineProperty(window, 'localStorage', { get() { throw new Error(); } })"
# Keeps the events that the firmware polls.
LISTEN = """
buttons, heard = machine.shell.console.buttons, []
def poll(poll=buttons.poll):
    event = poll()
    if event is not None:
        heard.append(event)
    return event
buttons.poll = poll
"""
_SETTLE = """async () => {
  const { shell } = (await import('./main.js')).machine;
  const deadline = performance.now() + 60_000;
  for (let calm = 0; calm < 3; calm = shell.busy() || shell.pressed ? 0 : calm + 1) {
    if (performance.now() > deadline) throw new Error('the console is still busy');
    await new Promise((resolve) => setTimeout(resolve, 21));
  }
}"""
_DROP = """([name, bytes]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
  document.getElementById('status').textContent = '';
  document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
}"""


class Visitor:
    def __init__(self, page, url, script=""):
        self.page, self.errors, self.requests, self.questions = page, [], [], []
        self.agrees = True
        page.on("pageerror", lambda error: self.errors.append(error.message))
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("dialog", self._answer)
        page.add_init_script(script)
        page.goto(url)
        page.wait_for_selector("[data-screen]")

    def run(self, source):
        return in_page(self.page, source)

    def settle(self):
        """The console's state, once it has taken every press and nothing more is to come."""
        self.page.evaluate(_SETTLE)
        return self.run("from firmware.host.state import *\nresult = state_of(machine.shell)")

    def key(self, *buttons):
        for button in buttons:
            self.page.keyboard.press(KEYS[button])

    def tap(self, button):
        self.page.touchscreen.tap(*self.middle(f"[data-button={NAMES[button]}]"))

    def middle(self, selector):
        box = self.page.locator(selector).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def start(self, game, **options):
        self.jump_into(game, options)
        return self.settle()

    def jump_into(self, game, options):
        route = f"start_match(machine.shell.arcade, {game!r}, {options!r})"
        self.run("from firmware.shell.match_routes import start_match")
        self.run(f"machine.shell.router.jump({route})")

    def drop(self, name, data):
        """Gives what the page then says."""
        self.page.evaluate(_DROP, [name, list(data)])
        return self.page.wait_for_selector("#status:not(:empty)").inner_text()

    def download(self, what="saves"):
        self.page.click("#show-files")
        with self.page.expect_download() as download:
            self.page.get_by_role("button", name=f"Download {what}").click()
        assert download.value.suggested_filename.endswith(what.replace("saves", "saves.bin"))
        return download.value.path().read_bytes()

    def answer(self, row):
        """The question on the panel, which is busy until it can have been read."""
        assert self.settle()["screen"] == "confirm"
        self.key(*[DOWN] * (row == "yes"), A)
        return self.settle()

    def _answer(self, dialog):
        self.questions.append(dialog.message)
        dialog.accept() if self.agrees else dialog.dismiss()
