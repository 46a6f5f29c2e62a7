"""The real loop in virtual time, with a host at its serial port."""

import sys

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from firmware import loop
from firmware.host import wire
from firmware.host.server import SILENCE_MS, SLICE_MS
from firmware.saves.parser import parse
from firmware.shell.match_routes import start_match
from firmware.shell.shell import FRAME_MS
from hal.buttons import RELEASED, RIGHT, A
from hal.clock import elapsed
from hal.console import Console
from hal.framebuffer import Framebuffer
from hal.serial import Serial
from hal.virtual import MemoryStorage, VirtualBuzzer
from hal.virtual_input import VirtualButtons, VirtualClock


class Clock(VirtualClock):
    def now(self):
        self.sleep(self.tick)
        return super().now()

    tick = 0


class Bench(Serial):
    """`host` is a generator function, which yields what the port holds at each turn of the loop."""

    def __init__(self, monkeypatch):
        self.buttons, self.clock, self.storage = VirtualButtons(), Clock(), MemoryStorage()
        self.written = ""
        self._number = 0
        bench = self

        class Machine(loop.Machine):
            def __init__(self, *arguments):
                super().__init__(*arguments)
                bench.machine = self

        monkeypatch.setattr(loop, "Machine", Machine)

    def run(self, host):
        self._host = host()
        parts = Framebuffer(16, 16), VirtualBuzzer(), self.buttons, self.clock, self.storage
        with pytest.raises(KeyboardInterrupt):
            loop.run(Console(*parts, self, 200_000), 1)

    def read(self):
        text = next(self._host, None)
        if text is None:
            raise KeyboardInterrupt
        return text

    def write(self, text):
        self.written += text

    def replies(self):
        return [m for line in self.written.split("\n") if (m := wire.decode(wire.REPLY, line))]

    def ask(self, *request):
        self._number += 1
        self.request = wire.encode(wire.REQUEST, [self._number, *request])
        self.written = ""
        yield self.request
        for _ in range(2000):
            if self.replies():
                return self.replies()[0][1:]
            yield ""
        raise AssertionError("no reply")

    def idle(self, ms):
        began = self.clock.now()
        while elapsed(began, self.clock.now()) < ms:
            yield ""

    def start(self, game):
        shell = self.machine.shell
        shell.router.follow(start_match(shell.arcade, game, {"mode": "friend"}))

    def tap(self, *buttons):
        for button in buttons:
            self.buttons.events += [button, button + RELEASED]
            yield from self.idle(200)


@pytest.fixture
def bench(monkeypatch):
    return Bench(monkeypatch)


@pytest.mark.usefixtures("nothing_loaded")
def test_nothing_of_the_host_is_loaded_until_a_host_calls_or_after_it_leaves(bench):
    def loaded():
        return [name for name in sys.modules if name.startswith("firmware.host.")]

    def host():
        for _ in range(2):
            yield from bench.ask("goodbye")
            yield from bench.idle(100)
            yield "some typing\n"
            assert not loaded() and not bench.machine.visit

    bench.run(host)


def test_a_press_wakes_the_loop_early(bench):
    def host():
        yield from bench.idle(100)
        before = bench.clock.now()
        yield ""
        assert elapsed(before, bench.clock.now()) == FRAME_MS
        bench.buttons.events.append(A)
        yield ""
        assert bench.machine.shell.pressed
        assert elapsed(before, bench.clock.now()) == FRAME_MS

    bench.run(host)


@pytest.mark.parametrize("session", [("script", 1, None), ("timed", 1)])
def test_the_player_gets_the_console_back_when_the_host_vanishes(bench, session):
    def host():
        bench.start("four")
        yield from bench.idle(200)
        yield from bench.tap(A)
        yield from bench.ask(*session)
        stored = bench.storage.read()
        assert "game:four" in parse(stored)[0]
        yield from bench.tap(A, RIGHT, A, A, A)
        yield from bench.idle(SILENCE_MS - 1100)
        assert bench.machine.visit
        yield from bench.idle(200)
        shell = bench.machine.shell
        assert (bench.machine.visit, shell.router.screen.name) == (None, "title")
        assert len(shell.store.load("game:four").moves) == 1
        assert bench.storage.read() == stored
        yield from bench.tap(A)
        assert shell.router.screen.name == "menu"

    bench.run(host)


def test_a_key_left_down_by_a_vanished_mirror_stops_repeating(bench):
    def host():
        bench.start("gomoku")
        yield from bench.ask("mirror")
        yield from bench.idle(200)
        yield from bench.ask("push", [RIGHT])
        yield from bench.idle(SILENCE_MS + 100)
        view = bench.machine.shell.router.play.view  # The same game goes on.
        cursor = tuple(view.cursor)
        yield from bench.idle(500)
        assert tuple(view.cursor) == cursor

    bench.run(host)


def test_a_repeated_request_is_answered_again_but_done_once(bench):
    def host():
        yield from bench.ask("script", 1, None)
        yield from bench.ask("play", False, "starting", "gomoku", "friend", "easy", 0)
        x = (yield from bench.ask("ask", "cursor"))[2][0]
        yield from bench.ask("play", False, "pressing", RIGHT)
        yield bench.request * 2
        assert bench.replies() == bench.replies()[:1] * 3
        assert (yield from bench.ask("ask", "cursor"))[2][0] == x + 1

    bench.run(host)


def test_a_long_step_reports_as_it_goes(bench):
    def host():
        yield from bench.ask("script", 1, None)
        bench.clock.tick = 5
        replies = [(yield from bench.ask("play", False, "waiting", 10_000))]
        while replies[-1][0] == wire.MORE:
            replies.append((yield from bench.ask("more")))
        assert len(replies) > 3 and replies[-1][0] == wire.DONE
        assert max(reply[1] for reply in replies) < SLICE_MS + 50

    bench.run(host)


NAMES = "hello saves restore script timed mirror state end free more ask play look push record"
arguments = st.lists(st.none() | st.integers(-2, 9) | st.sampled_from(["", "four", "=", []]))
requests = st.builds(
    lambda name, rest: [name, *rest[:4]],
    st.sampled_from([*NAMES.split(), "put", "fetch"]),
    arguments,
)


@settings(deadline=None, max_examples=40)
@given(st.lists(st.binary() | requests, max_size=8))
@example([["mirror"], ["play", "four", None, None]])
@example([["mirror"], ["push", "four"]])
def test_the_board_outlives_any_bytes_and_any_request(inputs):
    def host():
        for number, item in enumerate(inputs):
            if isinstance(item, bytes):
                yield item.decode("latin-1")
            else:
                yield wire.encode(wire.REQUEST, [1000 + number, *item])
            yield ""
        assert (yield from bench.ask("hello"))[0] == wire.DONE
        assert bench.machine.shell

    with pytest.MonkeyPatch.context() as monkeypatch:
        bench = Bench(monkeypatch)
        bench.run(host)
