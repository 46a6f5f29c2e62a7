"""A program's parts. They keep to the limits of the drivers, as the firmware does by itself."""

from __future__ import annotations

from firmware.memory.modules import load
from firmware.ui.canvas import Canvas
from hal.buzzer import HIGHEST_HZ, LOWEST_HZ, Buzzer
from hal.clock import Clock
from hal.display import Display
from hal.storage import ERASING, SIZE, Storage, checked

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from firmware.saves.store import Store
    from hal.console import Console

KEY = "program"  # Among the saves.


def guarded(console: Console) -> Console:
    console.display = CutDisplay(console.display)
    console.buzzer = CutBuzzer(console.buzzer)
    console.clock = CutClock(console.clock)
    console.storage = SharedStorage(console.storage)
    return console


class CutDisplay(Display):
    """Cuts what is drawn at the panel's edges, which a driver does not check."""

    def __init__(self, driver: Display) -> None:
        self.driver = driver
        self.width, self.height = driver.width, driver.height
        self.darkest, self.mono = driver.darkest, driver.mono
        # These take the place of methods, since a call that only passes on costs a Pico 12 µs.
        canvas = Canvas(driver)
        self.fill_rect, self.stamp = canvas.fill, canvas.stamp  # type: ignore[method-assign]
        for name in ("set_palette", "show", "rows", "suspend", "deinit"):
            setattr(self, name, getattr(driver, name))


class CutBuzzer(Buzzer):
    """Sounds the nearest pitch that a driver takes."""

    def __init__(self, driver: Buzzer) -> None:
        self._driver = driver
        self.deinit = driver.deinit  # type: ignore[method-assign]

    def tone(self, hertz: float) -> None:
        self._driver.tone(min(max(round(hertz), LOWEST_HZ), HIGHEST_HZ) if hertz > 0 else 0)


class CutClock(Clock):
    """A frame that runs late asks to sleep for less than nothing, and only a board is that slow."""

    def __init__(self, driver: Clock) -> None:
        self._driver = driver
        self.now = driver.now  # type: ignore[method-assign]

    def sleep(self, ms: int) -> None:
        self._driver.sleep(max(ms, 0))


class SharedStorage(Storage):
    """One entry among the console's saves, which a program therefore cannot write over."""

    _store: Store | None = None

    def __init__(self, whole: Storage) -> None:
        self._whole = whole
        self.kind = whole.kind and max(whole.kind, ERASING)  # It has no `append`.

    def read(self, start: int = 0, end: int = SIZE) -> bytes:
        return (self._opened().get(KEY) or b"")[start:end]

    def replace(self, parts: Iterable[bytes]) -> None:
        store, data = self._opened(), b"".join(list(parts))
        checked(len(data))
        if not store.put(KEY, data or None):
            raise OSError("the saves have no room for that; `dotcade saves` shows what they hold")
        store.rest()
        if store.trouble:
            raise OSError("the saves cannot be written")

    def _opened(self) -> Store:
        store = self._store = self._store or load("firmware.saves.store").Store(self._whole)
        store.refresh()
        return store
