"""Writes the ten games that the long evening adds to a board, and prints how to flash them."""

import shutil
from itertools import cycle
from pathlib import Path

import click

from boards.profile import DEFAULT, Profile
from dotcade.compiling import compile_games, names_used
from dotcade.flashing.image import drive_files
from dotcade.kit.folder import INIT, PACKAGE, open_folders, with_examples
from dotcade.options import profile_named
from dotcade.quoting import command_line

COUNT = 10
PLAIN = sorted(path.parent for path in Path(__file__).with_name("games").glob("*/game.py"))
ACTION = {"blocks": (16, 16), "rally": (32, 16), "raider": (64, 32)}
_WORDS = 100  # A board keeps each of them until it restarts.


def write_games(profile: Profile, home: Path) -> list[Path]:
    """The plain games, the action games that fit, and copies that have words of their own."""
    fitting = [
        name for name, (x, y) in ACTION.items() if x <= profile.width and y <= profile.height
    ]
    games = list(with_examples(PLAIN, fitting))
    for number, original in zip(range(len(games), COUNT), cycle(PLAIN), strict=False):
        copy = shutil.copytree(original, home / f"{original.name}{number}", dirs_exist_ok=True)
        with (copy / "game.py").open("a", encoding="utf-8") as file:
            file.write(f"WORDS = {[f'w{number}_{word}' for word in range(_WORDS)]}\n")
        games.append(copy)
    return games


def unchecked_drive(profile: Profile, games: list[Path]) -> dict[str, bytes]:
    """What `dotcade flash` would write, without the minute that checking ten games takes."""
    files = {f"{PACKAGE}/{INIT}": b""}
    for game in open_folders(games):
        files |= {
            f"{PACKAGE}/{game.name}/{name}": data for name, data in game.board_files().items()
        }
    files = compile_games(files)
    return drive_files(profile, compiled=True, keep=names_used(files)) | files


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--board", default=DEFAULT, help="The build, whose panel decides which games fit.")
def main(folder: Path, board: str) -> None:
    options = (
        word for game in write_games(profile_named(board), folder) for word in ("--add", game)
    )
    click.echo(command_line("dotcade", "flash", "--board", board, *options))


if __name__ == "__main__":
    main()
