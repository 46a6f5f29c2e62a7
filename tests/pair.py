"""Two consoles in one process, and a cable between them that can be as bad as a test likes."""

import random
from binascii import a2b_base64, b2a_base64, crc32
from struct import pack, unpack_from

from firmware.model.record import LINK
from firmware.shell.shell import FRAME_MS
from hal.buttons import DOWN, A
from hal.line import MARK, MOST_READ, Line
from hal.virtual import MemoryStorage
from hal.virtual_input import VirtualClock
from tests.player import Player

HEAD = "<BBIBHHHH"  # As docs/internals/link-protocol.md gives it.
FIELDS = ("version", "kind", "match", "detail", "tag", "number", "echo", "seen")


def read_frame(text):
    frame = a2b_base64(text.removeprefix(MARK))
    return dict(zip(FIELDS, unpack_from(HEAD, frame), strict=True), body=frame[15:-4])


def write_frame(fields):
    frame = pack(HEAD, *(fields[name] for name in FIELDS)) + fields["body"]
    return MARK + b2a_base64(frame + pack("<I", crc32(frame)))


class End(Line):
    """`badness` is the chance of each fault, for each frame that is written."""

    def __init__(self, clock, rng, badness):
        self.clock, self._rng, self._badness = clock, rng, badness
        self.other = self
        self.plugged = True
        self.forge = None  # May change a frame's fields, as a wrong console would.
        self.written = []
        self.arriving = bytearray()
        self._stalled = 0

    def read(self):
        if self._stalled:
            self._stalled -= 1
            return b""
        size = self._rng.randrange(MOST_READ) if self._happens() else MOST_READ
        data, self.arriving = bytes(self.arriving[:size]), self.arriving[size:][: 4 * MOST_READ]
        return data

    def write(self, data):
        self.written.append(data)
        if self.forge:
            self.forge(fields := read_frame(data))
            data = write_frame(fields)
        rng, data = self._rng, bytearray(data)
        at = rng.randrange(len(data))
        if self._happens():
            data[at] ^= 1 << rng.randrange(8)
        if self._happens():
            data[at:at] = data[at : at + rng.randrange(1, 9)]
        if self._happens():
            del data[at : at + rng.choice((1, 5, 500))]
        if self._happens():
            data += rng.choice(self.written[-40:])
        if self._happens():
            self.other._stalled = rng.randrange(12)
        if self.plugged:
            self.other.arriving += data

    def _happens(self):
        return self._badness and self._rng.random() < self._badness


class Pair:
    """Whenever a test lets time pass on one console, it passes on the other too."""

    def __init__(self, seed=0, badness=0, panels=((64, 32),) * 2, added=((), ()), storage=None):
        self.rng = random.Random(seed)
        self.clock = VirtualClock()
        self.ends = one, two = [End(self.clock, self.rng, badness) for _ in range(2)]
        one.other, two.other = two, one
        self._panels, self._added = panels, added
        self.storages = [(storage or MemoryStorage)(), MemoryStorage()]
        self.consoles = [None, None]
        self._nested = False
        for index in range(2):
            self.power_on(index)

    def __iter__(self):
        return iter(self.consoles)

    def power_on(self, index):
        """If it was on, it has had no time to save."""
        end, seed = self.ends[index], self.rng.randrange(1 << 29)
        end.arriving.clear()
        console = Player(
            self._panels[index], seed, self.storages[index], self._added[index], line=end
        )
        console.shell.on_error = _raise_faults
        console.after_frame = lambda: self._keep_up(1 - index)
        self.consoles[index] = console
        return console

    def _keep_up(self, index):
        if not self._nested:
            self._nested = True
            self.consoles[index].wait(FRAME_MS)
            self.clock.sleep(FRAME_MS)
            self._nested = False

    def plug(self, plugged):
        for end in self.ends:
            end.plugged = plugged

    def wait(self, ms):
        self.consoles[0].wait(ms)

    def until(self, condition, ms=10_000):
        """Gives the time that it took."""
        for waited in range(0, ms, FRAME_MS):
            if condition():
                return waited
            self.wait(FRAME_MS)
        raise AssertionError([(screen_of(one), one.shell.stage.notice) for one in self])

    def until_screens(self, *names):
        self.until(lambda: tuple(map(screen_of, self)) == names)

    def begin(self, game, **options):
        """The first console calls, and the second accepts."""
        one, two = self
        one.start(game, LINK, options=options)
        self.until(lambda: screen_of(two) == "invited")
        two.press(A)
        if screen_of(two) == "confirm":
            two.tap(DOWN, A)
        self.until(
            lambda: all(session_of(console) and session_of(console).in_step for console in self)
        )
        return self

    def move(self, index, cell):
        console = self.consoles[index]
        self.until(lambda: not console.shell.busy())
        console.shell.router.play.view.point(cell)
        console.press(A)

    def moves(self, *cells):
        """By whichever console has the turn."""
        for cell in cells:
            self.move(int(not session_of(self.consoles[0]).our_turn()), cell)


def screen_of(console):
    return console.shell.router.screen.name


def session_of(console):
    play = console.shell.router.play
    return play.session if play and play.session.linked else None


def _raise_faults(error):
    if type(error).__name__ != "RefusedError":
        raise error
    return error
