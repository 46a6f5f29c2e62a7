"""Plays the gomoku opponent against itself: python -m dotcade.engines.gomoku_games FILE

This is one step of gomoku_train, with the firmware's own weights. gomoku_fit is the other.
"""

from multiprocessing import Pool
from typing import TextIO

import click

from dotcade.engines.gomoku_self_play import self_play


@click.command()
@click.argument("file", type=click.File("a"))
@click.option("--games", type=click.IntRange(1), default=1000, show_default=True)
@click.option("--seed", default=0, help="Of the first game; each further game takes the next.")
@click.option("--jobs", type=click.IntRange(1), help="Games at once.  [default: all cores]")
def main(file: TextIO, games: int, seed: int, jobs: int | None) -> None:
    """Append games of self-play to FILE."""
    with Pool(jobs) as pool:
        played = pool.imap(self_play, range(seed, seed + games))
        with click.progressbar(played, games) as lines:
            for line in lines:
                print(line, file=file, flush=True)


if __name__ == "__main__":
    main()
