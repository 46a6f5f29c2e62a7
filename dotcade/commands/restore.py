"""dotcade restore"""

from pathlib import Path

import click

from dotcade.errors import UserError
from dotcade.host.backups import describe, path_argument, port_option, read_backup, set_aside
from dotcade.link import connect


@click.command()
@path_argument
@port_option
def command(path: Path, port: str) -> None:
    """Replace a board's games, scores and settings with those in PATH.

    PATH is a backup, or the simulator's --data folder. What the board held is kept beside it.
    """
    data = read_backup(path)
    with connect(port) as board:
        before = board.saves()
        if before and before != data:
            click.echo(f"Kept the board's earlier saves in {set_aside(path, before)}.")
        board.restore(data)
        if board.saves() != data:
            raise UserError(f"the board on {port} did not keep the saves; try again")
    click.echo(f"Restored {describe(data)} from {path}.")
