"""Options that `play` and `run` share."""

from pathlib import Path

import click

seed_option = click.option("--seed", type=int, help="Makes the play repeatable.  [default: random]")
add_option = click.option(
    "--add",
    "added",
    metavar="DIR",
    multiple=True,
    type=click.Path(path_type=Path),
    help="Add your own game, as a folder or a zip. May be repeated.",
)
