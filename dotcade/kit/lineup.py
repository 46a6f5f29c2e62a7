"""Finds the games that a profile's [console] section names, for every command."""

from collections.abc import Collection, Iterable
from pathlib import Path

import click

from boards.profile import Profile
from dotcade.errors import UserError
from dotcade.kit.folder import ALL_EXAMPLES, open_folders
from firmware.games import BUILT_IN


def chosen_folders(
    profile: Profile, added: Iterable[Path], present: Collection[str] = ()
) -> list[Path]:
    """Those of the `added` that the console has, and the examples that it names.

    `present` are the games that a drive has already.
    """
    lineup, folders = profile.lineup, open_folders(added)
    known = [*BUILT_IN, *(folder.name for folder in folders), *present]
    for name, key in lineup.named().items():
        if name not in known and name not in ALL_EXAMPLES:
            choices = ", ".join(dict.fromkeys([*known, *ALL_EXAMPLES]))
            raise UserError(
                f"{Path(profile.source).name}: console.{key}: no game is named {name[:40]!r}; "
                f"choose from {choices}, or add your own with --add DIR"
            )
    for folder in folders:
        if not lineup.has(folder.name):
            click.echo(f"dotcade: {folder.name} is left out, as console.games lacks it", err=True)
    own = [folder.path for folder in folders if lineup.has(folder.name)]
    return own + [ALL_EXAMPLES[name] for name in lineup.named() if name not in known]


def left_out(profile: Profile) -> tuple[str, ...]:
    """How the paths of the built-in games that the console lacks begin."""
    return tuple(f"firmware/games/{name}/" for name in BUILT_IN if not profile.lineup.has(name))
