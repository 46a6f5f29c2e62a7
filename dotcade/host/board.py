"""A board at the end of a port: what it is, its saves, and the sessions that it offers."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from typing import Any

from boards.profile import Profile, load_profile, names
from dotcade.host.channel import BoardError, Channel
from dotcade.host.mirror import Mirror
from dotcade.host.parts import fetch_bytes, put_all
from dotcade.host.target import LiveTarget, ScriptTarget
from dotcade.quoting import command_line
from firmware.host.calls import VERSION
from firmware.memory.heap import LARGE
from firmware.model.rng import SEEDS
from firmware.saves.log import BLANK
from hal.storage import SIZE

_OLDEST = 2  # From this version of the protocol on, a board can be backed up and restored.


class Board:
    def __init__(self, channel: Channel, profile: Profile | None) -> None:
        self.channel = channel
        facts = channel.greet()
        self._version: int = facts["version"]
        self._require(_OLDEST)
        channel.measure_pace()
        self.name: str = facts["board"]
        self.python: str = facts["python"]
        self.games: list[str] = facts["games"]
        self.heap_size: int = facts.get("heap", LARGE)  # The last release does not say.
        self._worn: bool = facts.get("worn", False)
        self.title_ms: int = facts["title_ms"]
        self.ready_ms: int = facts["ready_ms"]  # When it began to take buttons.
        self.free_before: int | None = facts["free_before"]  # The heap before we called.
        self._panel: list[int] = facts["panel"]
        self._mono: bool = facts["mono"]
        self._pixel_count = self._panel[0] * self._panel[1]
        self._given = profile
        if profile and not self._fits(profile):
            raise BoardError(
                f"the board on {channel.port} was flashed as {self.name}, "
                f"which differs from {profile.name}; leave out --board"
            )

    def _require(self, oldest: int) -> None:
        if not oldest <= self._version <= VERSION:
            port = self.channel.port
            raise BoardError(
                f"the board on {port} has another release; "
                "run `dotcade flash` first, which keeps its saves"
            )

    @cached_property
    def profile(self) -> Profile:
        """The one given or flashed; for a maker's own, a built-in one that looks the same."""
        if self._given:
            return self._given
        known = [load_profile(name) for name in sorted(names(), key=self.name.__ne__)]
        fitting = [profile for profile in known if self._fits(profile)]
        looks = [*self._panel[:2], self._mono]
        fitting += [one for one in known if [one.width, one.height, one.mono] == looks]
        if not fitting:
            raise BoardError(
                f"the board on {self.channel.port} has a profile of your own; "
                f"pass its file, as in {command_line('--board', self.name + '.toml')}"
            )
        return fitting[0]

    @property
    def knows_profile(self) -> bool:
        """Whether `profile` is the board's own, and not one that only looks the same."""
        return bool(self._given) or self.profile.name == self.name

    def _fits(self, profile: Profile) -> bool:
        panel = [profile.width, profile.height, profile.darkest, profile.speed]
        return panel == self._panel and profile.mono == self._mono

    def free(self) -> int | None:
        """The bytes of heap left after a collection. CPython does not tell."""
        free: int | None = self.channel.call("free")
        return free

    def largest_block(self) -> int | None:
        """The most of the free heap that is in one piece."""
        largest: int | None = self.channel.call("largest")
        return largest

    def host_size(self) -> int:
        """The bytes of heap that a host takes in real time, and that a player therefore has more.

        Ask before any other session, since those replace the console that this compares with.
        """
        with self._session("mirror"):
            return (self.free_before or 0) - (self.free() or 0)

    def saves(self) -> bytes:
        """The board's own saves, as a saves file holds them."""
        return fetch_bytes(self.channel.call, "saves_parts").rstrip(BLANK)

    def restore(self, data: bytes) -> None:
        if len(data) > SIZE:
            raise ValueError(f"{len(data)} bytes do not fit in {SIZE}")
        put_all(self.channel.call, data)
        self.channel.call("restore")

    def restart(self) -> None:
        """End any session, start the firmware afresh, and wait for it."""
        self.channel.call("restart")
        self.wait_for_start()

    def wait_for_start(self) -> None:
        """Of a board that is restarting, or has lost its power."""
        self.free_before = self.channel.greet_again()["free_before"]
        self._worn = False

    def execute(self, source: str) -> Any:
        """Run Python there with the `console` to itself, and give what it leaves in `result`."""
        put_all(self.channel.call, source.encode())
        return self.channel.call("execute")

    @contextmanager
    def script(
        self,
        seed: int,
        saves: bytes = b"",
        work_per_frame: int | None = None,
        at_title: bool = False,
    ) -> Iterator[ScriptTarget]:
        """A fresh console in virtual time, which stores to memory."""
        self._renew()
        put_all(self.channel.call, saves)
        with self._session("script", seed % SEEDS, work_per_frame, False, at_title):
            yield ScriptTarget(self.channel, self._pixel_count)

    @contextmanager
    def lasting_script(self, seed: int) -> Iterator[ScriptTarget]:
        """As `script` at the title, but it reads and writes the board's own saves."""
        self._renew()
        with self._session("script", seed % SEEDS, None, True, True):
            yield ScriptTarget(self.channel, self._pixel_count)

    @contextmanager
    def timed(self, seed: int, saves: bytes = b"") -> Iterator[LiveTarget]:
        """A fresh console at its title, in real time, whose saves go nowhere."""
        self._renew()
        put_all(self.channel.call, saves)
        with self._session("timed", seed % SEEDS):
            yield LiveTarget(self.channel, self._pixel_count)

    @contextmanager
    def self_test(self, real_time: bool) -> Iterator[ScriptTarget | LiveTarget]:
        """As `timed` or `script`, at the self-test. In virtual time, each picture stands still."""
        self._renew()
        put_all(self.channel.call, b"")
        with self._session("self_test", real_time):
            yield (LiveTarget if real_time else ScriptTarget)(self.channel, self._pixel_count)

    @contextmanager
    def mirror(self) -> Iterator[Mirror]:
        """The player's own game."""
        target = LiveTarget(self.channel, self._pixel_count)
        with self._session("mirror"), closing(Mirror(target)) as mirror:
            yield mirror

    def _renew(self) -> None:
        """A small heap restarts between games, and a host's sessions are no exception."""
        if self._worn:
            self.restart()
        self._worn = self.heap_size < LARGE

    @contextmanager
    def _session(self, kind: str, *options: Any) -> Iterator[None]:
        self._require(VERSION)
        self.channel.call(kind, *options)
        try:
            yield
        finally:
            with suppress(BoardError):  # The board ends it by itself when we fall silent.
                self.channel.call("end")
