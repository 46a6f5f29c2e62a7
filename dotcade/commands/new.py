"""dotcade new"""

import os
from pathlib import Path

import click

from dotcade.kit.folder import ALL_EXAMPLES, MAIN
from dotcade.kit.starter import write_starter
from dotcade.quoting import command_line


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--from",
    "example",
    type=click.Choice(list(ALL_EXAMPLES)),
    help="Start from an example, such as falling blocks, a shooter or checkers.",
)
def command(folder: Path, example: str | None = None) -> None:
    """Start a game of your own, named after the folder."""
    name = write_starter(folder, example).name
    steps = {} if folder.samefile(".") else {"Go there": f"cd {_for_shell(folder)}"}
    steps |= {
        "Play it while you edit it": f"dotcade play --add . --game {name}",
        "Run its tests": "pytest",
        "See if a board can run it": "dotcade check .",
        "Put it on a board": "dotcade flash --add .",
    }
    click.echo(f"Your game {name} is in {folder / MAIN}.\n")
    for purpose, step in steps.items():
        click.echo(f"  {purpose + ':':28}{step}")
    action = example not in (None, "checkers")
    page = "action-games.md builds a game" if action else "writing-a-game.md builds a snake"
    click.echo(f"\nDotcade's docs/{page}, step by step.")


def _for_shell(path: Path) -> str:
    text = os.path.join(".", path) if str(path).startswith("-") else str(path)
    return command_line(text)
