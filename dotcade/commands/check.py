"""dotcade check"""

from pathlib import Path

import click

from boards.profile import Profile
from dotcade.checking.checks import check
from dotcade.errors import UserError
from dotcade.kit.folder import open_folders
from dotcade.options import board_option


@click.command()
@click.argument("path", metavar="DIR", type=click.Path(path_type=Path))
@board_option
def command(path: Path, profile: Profile) -> None:
    """Name what would go wrong with a game of your own on a board.

    It reads the game's code, then plays whole games of it at random, in every mode and level.
    """
    (folder,) = open_folders([path])
    report = check(folder, profile)
    for line in report.lines():
        click.echo(line)
    if report.findings or not report.play:
        count = len(report.findings)
        raise UserError(f"{folder.name} has {count} problem{'s' * (count > 1)} on {profile.name}")
    moves, slowest_ms, finished, _, tried_endings = report.play
    verdict = "no problems found" if tried_endings else "only partly checked"
    click.echo(
        f"{folder.name}: {verdict} for {profile.name} in {moves:,} random moves, which "
        f"finished {finished:,} game{'s' * (finished != 1)}. "
        f"The slowest frame takes about {slowest_ms:.0f} ms there, garbage collections apart."
    )
