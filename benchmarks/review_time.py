"""On the emulated Pico: from the press on Review to the first finding, in games of about 40 moves.

Each game is finished by the buttons, with the opponent in memory, and is then played on.
"""

from collections.abc import Iterator
from itertools import count, islice, takewhile
from pathlib import Path

import click

from benchmarks.options import bootrom_option, uf2_option
from benchmarks.review import game
from boards.profile import Profile
from dotcade.files.stones import board_of
from dotcade.host.rehearsal import Rehearsal
from dotcade.options import board_option
from dotcade.reviewing import steps
from firmware.games.rows_review import Review
from firmware.model.record import Record
from firmware.saves.store import Store
from hal.buttons import NAMES, RIGHT, A
from hal.virtual import MemoryStorage
from simulator.pico import STARTED_MS, EmulatedPico

_MOVES = range(36, 47)
_FOUND_HZ = range(1450, 1510)  # The last note of the sound that a first finding makes.
_FOUND_MS = 180  # Into that sound.
_LONGEST_MS = 60_000


def _games() -> Iterator[tuple[int, int, Record]]:
    """Each with the lines to its first finding, and its seed."""
    for seed in count():
        record = game(seed)
        if len(record.moves) in _MOVES:
            review = Review(record)
            yield sum(takewhile(lambda _: not review.findings, steps(review, record))), seed, record  # noqa: B023


def _to_review(profile: Profile, record: Record) -> tuple[bytes, list[tuple[str, int]]]:
    """Saves that lack the last move, and each press from power-on with the wait after it."""
    storage = MemoryStorage()
    Store(storage).keep("game:gomoku", record.copy(list(record.moves)[:-1]))
    nvm = storage.read()
    rehearsal = Rehearsal(profile, 1, storage=storage)
    rehearsal.press(A)
    rehearsal.choose("gomoku", "continue")
    y, x = divmod(record.moves[-1], board_of(record).width)
    rehearsal.move(x, y)
    while rehearsal.remote.state()["selected"] != "review":
        rehearsal.press(RIGHT)
    buttons = [step[1] for step in rehearsal.steps if step[0] == "press"]
    return nvm, [(NAMES[button], 3000 if button == A else 200) for button in buttons]


@click.command(help=__doc__)
@uf2_option
@bootrom_option
@board_option
@click.option("--among", default=12, show_default=True, help="Games, of which the slowest are run.")
@click.option("--games", default=3, show_default=True)
@click.option("--stay", default=3, metavar="SECONDS", help="In the review, after that finding.")
def main(uf2: Path, bootrom: Path, profile: Profile, among: int, games: int, stay: int) -> None:
    for _, seed, record in sorted(islice(_games(), among), reverse=True)[:games]:
        nvm, presses = _to_review(profile, record)
        with EmulatedPico(uf2, bootrom, profile, nvm=nvm, running=False, top_speed=None) as pico:
            pico.wait(STARTED_MS)
            for button, ms in presses:
                pico.press(button, 60)
                pico.wait(ms)
            began, found = pico.ms, list[int]()
            pico.notes()
            pico.press("a", 60)
            while not found and pico.ms - began < _LONGEST_MS:
                pico.wait(1000)
                found = [note.ms for note in pico.notes() if note.hz in _FOUND_HZ]
            pico.wait(1000 * stay)
            for button in ("down", "down", "left", "a", "up", "a"):
                pico.press(button, 60)
                pico.wait(1200)
            printed = pico.printed()
            if not found or "Error" in printed:
                raise click.ClickException(f"game {seed} failed: {printed}")
            seconds = (found[0] - _FOUND_MS - began) / 1000
            click.echo(
                f"game {seed}, {board_of(record).rule}, {len(record.moves)} moves: {seconds:.1f} s"
            )


if __name__ == "__main__":
    main()
