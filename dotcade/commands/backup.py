"""dotcade backup"""

from pathlib import Path

import click

from dotcade.host.backups import describe, path_argument, port_option, write_backup
from dotcade.link import connect


@click.command()
@path_argument
@port_option
@click.option("--force", is_flag=True, help="Replace PATH if it holds other saves.")
def command(path: Path, port: str, force: bool) -> None:
    """Copy a board's games, scores and settings to PATH.

    If PATH is a folder, they go in its saves.bin, where `dotcade play --data PATH` finds them.
    """
    with connect(port) as board:
        data = board.saves()
    write_backup(path, data, force)
    click.echo(f"Saved {describe(data)} to {path}.")
