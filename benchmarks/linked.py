"""Whole games between two emulated Picos, joined by their UARTs and played by their buttons.

python -m benchmarks.linked --uf2 FILE --bootrom FILE

It times each move from the press on one to the light on the other's panel, pulls the cable, cuts
the power, and compares the free heap with that of a game against the computer.
"""

import random
import re
from collections.abc import Iterator
from itertools import product
from operator import sub
from pathlib import Path
from statistics import mean
from typing import Any

import click

from benchmarks.options import bootrom_option, uf2_option
from boards.profile import Profile, load_profile
from dotcade.flashing.image import START_FILE, drive_files
from firmware.games import BUILT_IN
from firmware.games.battleship.fleet import CELLS, HIDDEN, Harbour
from firmware.model.record import COMPUTER, FRIEND, LINK, Record
from firmware.saves.store import Store
from hal.virtual import MemoryStorage
from simulator.headless import headless
from simulator.pico import STARTED_MS, EmulatedPico

# With this in code.py, typing anything at the board makes it print its free heap.
_WEIGHING = b"""
free = load("firmware.memory.heap").free
read = console.serial.read
console.serial.read = lambda: (read() and print("free", free(), "bytes")) or ""
"""
_RUNNING = b"\ntry:\n    note = run("
_MOVES_BEFORE_WEIGHING = 4
_SOONEST_MS = 25  # A change on the other panel before this cannot have been the move.
_WAVER = 40  # How far an LED's level may differ from one scan to the next.


class Seat:
    """One Pico, and what a player at it can tell."""

    def __init__(self, pico: EmulatedPico, game: str) -> None:
        self.pico, self.game = pico, game
        # The same game on the desktop tells where its cells lie on the panel.
        simulated = headless(pico.profile, 0)
        simulated.start(game, COMPUTER if game == "battleship" else FRIEND)
        assert simulated.shell.router.play
        view: Any = simulated.shell.router.play.view
        self.modes = simulated.shell.arcade.game.modes
        self.columns: int = view.columns
        self.cursor = self.first_cursor = int(view.pointed())
        # The last grid shows the whole board. Its gaps are left out, since cursors blink there.
        grid = view.grids[-1]
        self.pixels: dict[int, list[tuple[int, int]]] = {}
        for x, y in product(range(pico.profile.width), range(pico.profile.height)):
            if grid.cell_at(x, y) == grid.cell_at(x + grid.gap, y + grid.gap):
                self.pixels.setdefault(grid.cell_at(x, y), []).append((x, y))

    def tap(self, *buttons: str, pause: int = 50) -> None:
        for button in buttons:
            self.pico.press(button, 50)
            self.pico.wait(pause)

    def store(self) -> Store:
        return Store(MemoryStorage(self.pico.nvm()))

    def record(self) -> Record | None:
        return self.store().load("game:" + self.game)

    def begin(self, mode: str) -> None:
        """From the title."""
        self.tap("a", *["right"] * BUILT_IN.index(self.game), pause=400)
        self.tap("a", pause=1500)
        self.tap("down", *["right"] * (*self.modes, LINK).index(mode), "up", pause=200)
        self.tap("a", pause=2500)

    def point(self, cell: int) -> None:
        (y, x), (to_y, to_x) = divmod(self.cursor, self.columns), divmod(cell, self.columns)
        self.tap(*["left"] * (x - to_x), *["right"] * (to_x - x))
        self.tap(*["up"] * (y - to_y), *["down"] * (to_y - y))
        self.cursor = cell

    def light(self, cell: int) -> bytes:
        picture = self.pico.picture()
        return b"".join(picture.crop((x, y, x + 1, y + 1)).tobytes() for x, y in self.pixels[cell])

    def free(self) -> int:
        self.pico.type("?")
        assert self.pico.wait_for("bytes", 1000)
        printed = self.pico.printed()
        assert "Traceback" not in printed, printed
        return int(re.findall(r"free (\d+)", printed)[-1])


def timed_move(mover: Seat, other: Seat, cell: int) -> float:
    """From the button closing to the first scan of the other panel that shows the cell changed."""
    mover.point(cell)
    mover.pico.wait(random.uniform(100, 140))
    before = other.light(cell)
    mover.pico.hold("a")
    pressed = mover.pico.ms
    while max(map(abs, map(sub, other.light(cell), before))) < _WAVER:
        mover.pico.wait(max(other.pico.ms - mover.pico.ms, 1))  # The picture ran only the other.
        if other.pico.ms - pressed > 3000:
            raise click.ClickException(f"the move at {cell} never showed on the other panel")
    ms = other.pico.ms - pressed
    mover.pico.hold("a", False)
    if ms < _SOONEST_MS:
        raise click.ClickException(f"the other panel changed at {cell} before the move had come")
    return ms


def battleship_turns(seats: list[Seat]) -> Iterator[tuple[int, int]]:
    """The first player is the luckier, which keeps the game short."""
    records = [seat.record() for seat in seats]
    fleets = [Harbour(record.setup.replace(HIDDEN, b"")) for record in records if record]
    decks = [[deck for ship in fleet.ships for deck in ship] for fleet in reversed(fleets)]
    water = [[cell for cell in range(CELLS) if cell not in own] for own in decks]
    turn = 0
    while all(decks):
        misses = random.random() < (0.2, 0.6)[turn]
        yield turn, (water if misses else decks)[turn].pop(0)
        turn ^= misses


def row_turns(seat: Seat) -> Iterator[tuple[int, int]]:
    """The first player fills a row, while the second follows in the next."""
    length, start = (4, 0) if seat.game == "four" else (5, seat.cursor + seat.columns + 1)
    for move in range(2 * length - 1):
        yield move % 2, start + move // 2 + move % 2 * seat.columns


def play(seats: list[Seat], shots: Path | None) -> Iterator[str]:
    one, two = seats
    one.pico.join_uarts(two.pico)
    one.begin(LINK)
    two.tap("a", pause=3000)
    times = []
    sea = one.game == "battleship"
    for count, (turn, cell) in enumerate(battleship_turns(seats) if sea else row_turns(one)):
        times.append(timed_move(seats[turn], seats[1 - turn], cell))
        one.pico.wait(1100 if sea else 300)
        if not sea:
            one.cursor = two.cursor = cell
        if count + 1 == _MOVES_BEFORE_WEIGHING:
            yield f"free heap when linked: {min(one.free(), two.free())}"
            yield from mishaps(one, two, cell)
    one.pico.wait(3000)
    for index, seat in enumerate(seats):
        seat.free()  # It fails if the board has printed a traceback.
        if shots:
            seat.pico.picture().save(shots / f"{seat.game}-{index}.png")
    tallies = [list((seat.store().get(f"score:{one.game}:link:") or b"")[:4:2]) for seat in seats]
    if sorted(tallies) != [[0, 1], [1, 0]] or one.record() or two.record():
        raise click.ClickException(f"the game did not end alike on both: {tallies}")
    yield f"{len(times)} moves, from the press to the other panel: mean {mean(times):.0f} ms"
    yield f"the slowest three: {', '.join(f'{ms:.0f}' for ms in sorted(times)[-3:])} ms"


def mishaps(one: Seat, two: Seat, last: int) -> Iterator[str]:
    """Pulls the cable, then cuts the second Pico's power and continues the match there."""

    def bottom_row() -> list[object]:
        picture = one.pico.picture()
        return [picture.getpixel((x, picture.height - 1)) for x in range(picture.width)]

    one.pico.join_uarts(two.pico, joined=False)
    pulled = one.pico.ms
    while (0, 0, 0) in bottom_row() and one.pico.ms - pulled < 5000:
        one.pico.wait(50)
    yield f"the cable is pulled, and the notice shows after {one.pico.ms - pulled:.0f} ms"
    one.pico.join_uarts(two.pico)
    two.pico.power_cut()
    two.pico.wait(STARTED_MS)
    two.tap("a", pause=4000)
    two.cursor = last if two.game == "gomoku" else two.first_cursor


def against_computer(seat: Seat) -> int:
    seat.begin(COMPUTER)
    for _ in range(_MOVES_BEFORE_WEIGHING // 2):
        seat.tap("down", "down", "a")
        seat.pico.wait(4000)
    record = seat.record()
    assert record and record.mode == COMPUTER and len(record.moves) > 1
    return seat.free()


def weighable(profile: Profile) -> dict[str, bytes]:
    files = drive_files(profile, compiled=True)
    assert _RUNNING in files[START_FILE]
    return files | {START_FILE: files[START_FILE].replace(_RUNNING, _WEIGHING + _RUNNING)}


@click.command(help=__doc__)
@uf2_option
@bootrom_option
@click.option("--game", "games", type=click.Choice(BUILT_IN), multiple=True, default=BUILT_IN)
@click.option("--shots", type=click.Path(path_type=Path), help="A folder for the last pictures.")
def main(uf2: Path, bootrom: Path, games: tuple[str, ...], shots: Path | None) -> None:
    profile = load_profile("pico-hub75-link")
    files = weighable(profile)

    def pico(beside: EmulatedPico | None = None) -> EmulatedPico:
        return EmulatedPico(
            uf2, bootrom, profile, files, running=False, top_speed=None, beside=beside
        )

    for game in games:
        random.seed(1)
        with pico() as alone:
            alone.wait(STARTED_MS)
            click.echo(
                f"{game}: free heap against the computer: {against_computer(Seat(alone, game))}"
            )
        with pico() as one, pico(one) as two:
            one.wait(STARTED_MS)
            for line in play([Seat(one, game), Seat(two, game)], shots):
                click.echo(f"{game}: {line}")


if __name__ == "__main__":
    main()
