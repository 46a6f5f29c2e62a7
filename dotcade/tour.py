"""A walk through every screen of the console, on any kind of panel."""

from collections.abc import Iterator
from dataclasses import dataclass

from firmware.games.battleship.fleet import SIZE, UNPLACED, UPRIGHT, Harbour
from firmware.host.remote import Remote
from firmware.model.record import COMPUTER, FRIEND, LINK, SOLO, Record
from firmware.screens.attract import SHOW_MS
from firmware.shell.match_routes import start_match
from firmware.shell.routes import ATTRACT, ERROR, MENU, Route
from hal.buttons import DOWN, EXTRA, LEFT, RIGHT, UP, A, B
from hal.framebuffer import Framebuffer
from hal.line import MOST_READ, Line
from hal.serial import Serial
from hal.virtual import MemoryStorage, VirtualBuzzer

_RED = 0xFF1400
_FLEET = bytes((11, 16 + UPRIGHT, 31 + UPRIGHT, 70, 83, 68 + UPRIGHT, 9, 44, 56, 96))
_SHOTS = [44, 11, 12, 50, 31, 77, 25, 9, 0, 64, 22]
_STONES = [210, 211, 230, 189, 231, 252, 229, 228]


@dataclass(frozen=True)
class Kind:
    """A kind of panel, whatever drives it."""

    width: int
    height: int
    mono: bool = False

    def __str__(self) -> str:
        return f"{self.width}x{self.height}" + "-mono" * self.mono

    def as_lit(self, colour: int) -> int:
        return _RED if self.mono and colour else colour


_SMALL = ((8, 8), (16, 8), (32, 8), (16, 16), (32, 16), (32, 32))
_LARGE = ((40, 32), (64, 32), (64, 64), (128, 32), (128, 64))
KINDS = (
    *(Kind(*size) for size in _SMALL + _LARGE),
    *(Kind(*size, mono=True) for size in (*_SMALL, (64, 32))),
)


class _Cable(Line):
    """One end of a line between two consoles in this process."""

    def __init__(self, other: "_Cable | None" = None) -> None:
        self.arrived = b""
        self.other: _Cable = other or _Cable(self)

    def read(self) -> bytes:
        data, self.arrived = self.arrived[:MOST_READ], self.arrived[MOST_READ:]
        return data

    def write(self, data: bytes) -> None:
        self.other.arrived += data


def _remote(kind: Kind, storage: MemoryStorage, line: _Cable) -> Remote:
    display = Framebuffer(kind.width, kind.height, mono=kind.mono)
    remote = Remote(display, VirtualBuzzer(), storage, Serial(), 200_000, seed=1, line=line)
    line.clock = remote.clock
    return remote


def console(kind: Kind, language: str) -> Remote:
    """At the title, and set to this language."""
    storage = MemoryStorage()
    remote = _remote(kind, storage, _Cable())
    _tap(remote, A)
    _choose(remote, "settings")
    _select(remote, "language")
    while remote.shell.stage.canvas.language != language:
        _tap(remote, RIGHT)
    remote.shell.switch_off()
    return _remote(kind, storage, _Cable())


def tour(remote: Remote) -> Iterator[str]:
    """Names each screen while it is on the panel."""
    yield from _menus(remote)
    yield from _four(remote)
    yield from _gomoku(remote)
    yield from _battleship(remote)
    yield from _coming_back(remote)
    yield from _settings(remote)
    yield from _link(remote)
    yield from _left_alone(remote)


def _menus(remote: Remote) -> Iterator[str]:
    yield "title"
    _tap(remote, A)
    for game in ("battleship", "four", "gomoku", "settings"):
        _select(remote, game)
        yield f"menu: {game}"
    _choose(remote, "four")
    yield "new game"
    _tap(remote, A)
    yield "who plays"
    _tap(remote, B)
    _select(remote, "mode")
    yield "option: friend"
    _tap(remote, A)
    yield "option: computer"
    _select(remote, "level")
    yield "option: level"
    for game, key in (("gomoku", "size"), ("gomoku", "rule"), ("battleship", "setup")):
        _tap(remote, B)
        _choose(remote, game)
        if game == "battleship":
            _choose(remote, "mode")  # Only against somebody is there a fleet to place.
        _select(remote, key)
        yield f"option: {key}"


def _four(remote: Remote) -> Iterator[str]:
    remote.start("four")
    yield "four: start"
    remote.open(Record("four", FRIEND, moves=[12, 6, 18, 7]))
    _tap(remote, LEFT)
    yield "four: friends"
    _tap(remote, RIGHT, A)
    yield "refusal"
    _tap(remote, B)
    for _ in range(9):
        yield f"pause: {remote.state()['selected']}"
        _tap(remote, DOWN)
    _choose(remote, "save", "slot:1")
    yield "notice"
    remote.wait(3000)
    _choose(remote, "open")
    yield "slots"
    _tap(remote, B)
    _choose(remote, "help")
    yield "help"
    _tap(remote, B)
    _choose(remote, "replay")
    _tap(remote, LEFT)
    yield "replay"
    remote.open(Record("four", COMPUTER, moves=[12, 6]))
    _tap(remote, UP, LEFT)
    yield "four: on O"
    _tap(remote, B)
    _choose(remote, "hint")
    remote.settle()
    _tap(remote, DOWN)
    yield "hint"
    remote.open(Record("four", FRIEND, moves=[0, 1, 6, 2, 12, 3, 18]))
    yield "X wins"
    _tap(remote, RIGHT)
    yield "result: replay"
    _tap(remote, UP)
    yield "winning line"


def _gomoku(remote: Remote) -> Iterator[str]:
    remote.shell.router.follow(start_match(remote.shell.arcade, "gomoku", {}))
    remote.wait(20)
    yield "loading"
    remote.open(Record("gomoku", COMPUTER, moves=_STONES))
    yield "gomoku: answered"
    _tap(remote, UP, UP, UP)
    yield "gomoku"
    remote.open(Record("gomoku", FRIEND, moves=[210, 42, 214, 43, 290, 44]))
    _tap(remote, *[DOWN, RIGHT] * 13)
    remote.wait(500)
    yield "gomoku: far threat"
    stones = [112, 113, 127, 96, 128, 144, 126, 125]
    remote.open(Record("gomoku", COMPUTER, setup=bytes((15, 15)), moves=stones))
    _tap(remote, UP)
    yield "gomoku: 15x15"
    stones = [111, 0, 113, 2, 97, 4, 127, 80]
    remote.open(Record("gomoku", FRIEND, moves=stones, options={"size": "15", "rule": "renju"}))
    remote.wait(1000)
    yield "gomoku: renju"
    remote.open(Record("gomoku", COMPUTER, moves=[0, 210, 2, 211, 4, 212, 6, 213, 8, 214]))
    yield "you lose"
    remote.wait(2600)
    yield "result: who won"
    remote.open(Record("gomoku", COMPUTER, moves=[210, 0, 211, 2, 212, 4, 213, 6, 214]))
    yield "you win"


def _battleship(remote: Remote) -> Iterator[str]:
    remote.open(Record("battleship", SOLO, setup=_FLEET, moves=_SHOTS))
    _tap(remote, RIGHT, RIGHT, RIGHT, DOWN)
    yield "battleship: solo"
    remote.open(Record("battleship", COMPUTER, setup=_FLEET * 2, moves=_SHOTS))
    _tap(remote, RIGHT, RIGHT, DOWN)
    yield "battleship: on a hit"
    _tap(remote, EXTRA)
    yield "reveal"
    remote.wait(5000)
    _tap(remote, UP, A)
    remote.wait(1100)
    yield "your own sea"
    remote.open(Record("battleship", FRIEND, setup=_FLEET * 2))
    yield "hand-over"
    remote.open(Record("battleship", COMPUTER, setup=_FLEET + _FLEET[:3] + bytes([UNPLACED] * 7)))
    _tap(remote, *[DOWN] * 7)
    yield "placing"
    remote.open(Record("battleship", SOLO, setup=_FLEET, moves=_SHOTS))
    _tap(remote, A, RIGHT, A, B)
    _select(remote, "reveal")
    yield "pause: reveal"
    _choose(remote, "new_game", "new_game")
    yield "question"


def _coming_back(remote: Remote) -> Iterator[str]:
    decks = [deck for ship in Harbour(_FLEET).ships for deck in ship]
    remote.open(Record("battleship", SOLO, setup=_FLEET, moves=decks[:-1]))
    match = remote.shell.arcade.current().match
    match.opened = False  # As if it had all been played here, so that it sets a record.
    _tap(remote, *[RIGHT] * (decks[-1] % SIZE), *[DOWN] * (decks[-1] // SIZE), A)
    remote.settle()
    remote.wait(2600)
    yield "result: score"
    remote.shell.router.jump(Route(MENU))
    _choose(remote, "battleship")
    _select(remote, "mode")
    _tap(remote, LEFT, UP, UP)
    remote.wait(2100)
    yield "record"
    remote.open(Record("gomoku", FRIEND, moves=_STONES))
    _tap(remote, B)
    _choose(remote, "quit")
    remote.wait(200)
    yield "menu: unfinished"
    _tap(remote, A)
    yield "continue"


def _settings(remote: Remote) -> Iterator[str]:
    remote.shell.router.jump(Route(ERROR, ValueError("an example")))
    remote.wait(100)
    yield "error"
    _tap(remote, B)
    _choose(remote, "settings")
    for key in ("brightness", "sound", "language"):
        _select(remote, key)
        yield f"settings: {key}"
    _choose(remote, "saves")
    yield "saves"
    _tap(remote, B)
    _choose(remote, "self_test")
    for page in (remote.state()["selected"], "corners", "rows", "scale", "buttons"):
        while remote.shell.router.screen.selection() != page:
            remote.wait(100)
        remote.wait(1800 if page == "scale" else 400)
        yield f"self-test: {page}"
    _tap(remote, UP, LEFT)
    yield "self-test: left"


def _link(remote: Remote) -> Iterator[str]:
    cable = remote.shell.console.line
    assert isinstance(cable, _Cable)
    remote.shell.router.jump(Route(MENU))
    remote.start("four", LINK)
    yield "link: calling"
    _tap(remote, B)
    cable.other.arrived = b""
    friend = _remote(KINDS[0], MemoryStorage(), cable.other)
    remote.after_frame = lambda: friend.wait(20)
    friend.start("four", LINK)
    remote.wait(600)
    yield "link: invited"
    _tap(remote, A)
    if remote.shell.router.screen.name == "confirm":
        _choose(remote, "yes")
    remote.wait(600)
    yield "link: playing"
    remote.after_frame = None
    remote.wait(3500)
    yield "link: waiting"


def _left_alone(remote: Remote) -> Iterator[str]:
    router = remote.shell.router
    router.jump(Route(MENU))
    router.jump(Route(ATTRACT))
    remote.wait(400)
    yield "demonstration"
    remote.wait(2000)
    router.follow(router.screen.update(SHOW_MS))
    remote.wait(100)
    yield "asleep"


def _tap(remote: Remote, *buttons: int) -> None:
    for button in buttons:
        remote.press(button)


def _select(remote: Remote, key: str) -> None:
    for _ in range(20):
        if remote.shell.router.screen.selection() == key:
            return
        remote.press(DOWN)
    raise LookupError(f"the {remote.shell.router.screen.name} screen has no {key}")


def _choose(remote: Remote, *keys: str) -> None:
    for key in keys:
        _select(remote, key)
        remote.press(A)
