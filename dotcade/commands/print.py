"""`dotcade print`."""

from pathlib import Path

import click

from dotcade.files import read_game
from dotcade.options import number_option
from dotcade.printing import print_game


@click.command("print")
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "-o",
    "--output",
    metavar="OUT",
    required=True,
    type=click.Path(path_type=Path),
    help="The page to write: a .pdf or a .png.",
)
@number_option
def command(file: Path, output: Path, number: int | None) -> None:
    """Draw a saved game on a page.

    FILE is a .dotcade, .psq, .sgf or .xvo file. An unfinished battleship game keeps its secrets.
    """
    print_game(read_game(file, number), output)
