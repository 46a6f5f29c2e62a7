"""dotcade new"""

import os
import shlex
import subprocess
from pathlib import Path

import click

from dotcade.kit.folder import MAIN
from dotcade.kit.starter import write_starter


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
def command(folder: Path) -> None:
    """Start a game of your own, named after the folder."""
    name = write_starter(folder).name
    click.echo(f"Your game {name} is in {folder / MAIN}. Next:\n")
    if not folder.samefile("."):
        click.echo(f"  cd {_for_shell(folder)}")
    steps = {
        f"dotcade play --add . --game {name}": f"play it; it reloads when you save {MAIN}",
        "pytest": "run its tests (pip install pytest)",
        "dotcade check .": "see whether a board can run it",
        "dotcade flash --add .": "put it on the board",
    }
    width = max(map(len, steps))
    for step, purpose in steps.items():
        click.echo(f"  {step:{width}}  # {purpose}")
    click.echo("\nDotcade's docs/writing-a-game.md builds a snake, step by step.")


def _for_shell(path: Path) -> str:
    text = os.path.join(".", path) if str(path).startswith("-") else str(path)
    return subprocess.list2cmdline([text]) if os.name == "nt" else shlex.quote(text)
