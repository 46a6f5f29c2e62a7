"""Makes the gomoku opponent's weights from nothing. It needs numpy.

python -m dotcade.engines.gomoku_train --python pypy3
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path

import click

from dotcade import ROOT
from dotcade.engines import gomoku_fit, gomoku_self_play
from dotcade.engines.gomoku_lessons import Reader
from dotcade.errors import UserError

# Each round's share of the games, in sixteenths. The last round also learns from the one before.
ROUNDS = (0.5, 1.5, 4, 10)
GAMES = 24_000
EPOCHS = 24
_GAMES_A_PROCESS = 1000  # Enough that PyPy's warming up matters little.


def play_games(python: str, weights: Path, seeds: range, jobs: int) -> Iterator[str]:
    """In the order of the seeds, however many jobs there are."""

    def batch(part: range) -> list[str]:
        command = [python, gomoku_self_play.__file__, str(weights), str(part.start), str(part.stop)]
        environment = os.environ | {"PYTHONPATH": str(ROOT)}
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
        if done.returncode:
            cause = done.stderr.strip().rpartition("\n")[2]
            raise UserError(
                f"{python} could not play, and needs to be Python 3.9 or later: {cause}"
            )
        return done.stdout.splitlines()

    size = min(_GAMES_A_PROCESS, len(seeds) // jobs + 1)
    with ThreadPoolExecutor(jobs) as pool:
        for lines in pool.map(batch, (seeds[at : at + size] for at in range(0, len(seeds), size))):
            yield from lines


def train(games: int, seed: int, python: str, jobs: int) -> bytes:
    weights, reader = gomoku_fit.first_weights(), Reader()
    ends = [
        seed * games + int(games * sum(ROUNDS[:count]) / 16) for count in range(len(ROUNDS) + 1)
    ]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "weights.bin")
        for number, (start, end) in enumerate(pairwise(ends), 1):
            click.echo(f"Round {number} of {len(ROUNDS)}: {end - start:,} games")
            path.write_bytes(weights)
            reader = reader if number == len(ROUNDS) else Reader()
            for line in play_games(python, path, range(start, end), jobs):
                reader.read(**json.loads(line))
            weights = gomoku_fit.fit(reader.lessons(), EPOCHS, seed)
    return weights


@click.command(context_settings={"show_default": True})
@click.option("--games", type=click.IntRange(32, 1_000_000), default=GAMES, help="In all rounds.")
@click.option("--seed", type=click.IntRange(0, 500), default=0)
@click.option("--python", default=sys.executable, show_default="this one", help="Plays the games.")
@click.option("--jobs", type=click.IntRange(1), show_default="all cores", help="Games at once.")
@click.option("-o", "output", default=gomoku_fit.PATH, show_default="the firmware's", type=Path)
def main(games: int, seed: int, python: str, jobs: int | None, output: Path) -> None:
    """Play the opponent against itself and fit weights to its games, in four rounds."""
    try:
        output.open("ab").close()  # Fail now rather than after the games.
        output.write_bytes(train(games, seed, python, jobs or os.cpu_count() or 1))
    except (UserError, OSError) as error:
        raise click.ClickException(str(error)) from None


if __name__ == "__main__":
    main()
