"""Options that several commands share."""

from pathlib import Path

import click
from platformdirs import user_data_path

from boards.profile import DEFAULT, Profile, ProfileError, load_profile, names
from dotcade.errors import UserError
from dotcade.programs.program import Program

BOARD_HELP = f"The build: {', '.join(names())}, or a TOML file of your own."


def data_folder() -> Path:
    """Where the simulator keeps its saves unless it is told."""
    return user_data_path("dotcade", appauthor=False)


def profile_named(name_or_path: str) -> Profile:
    try:
        return load_profile(name_or_path)
    except ProfileError as error:
        raise UserError(str(error)) from None


def refuse_beside_program(**others: object) -> None:
    """Each of these options, by its name, is for the console alone."""
    for name in (name for name, value in others.items() if value):
        raise click.UsageError(f"--{name} cannot be used with --program.")


add_option = click.option(
    "--add",
    "added",
    metavar="DIR",
    multiple=True,
    type=click.Path(path_type=Path),
    help="Add your own game, as a folder or a zip, or an example by its name. May be repeated.",
)
program_option = click.option(
    "--program",
    metavar="FILE",
    type=click.Path(path_type=Path),
    callback=lambda _context, _parameter, value: value and Program.at(value),
    help="A program of your own, written on the HAL, in place of the console.",
)
board_option = click.option(
    "--board",
    "profile",
    metavar="NAME",
    default=DEFAULT,
    show_default=True,
    callback=lambda _context, _parameter, value: profile_named(value),
    help=BOARD_HELP,
)
number_option = click.option(
    "--number",
    metavar="N",
    type=click.IntRange(1),
    help="Which game, in an .sgf file that holds several.  [default: 1]",
)
