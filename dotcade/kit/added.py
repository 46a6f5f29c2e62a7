"""What `--add DIR` does, for the commands that take it."""

from collections.abc import Iterable
from pathlib import Path

from boards.profile import Profile
from dotcade.kit.folder import INIT, PACKAGE, open_folders
from dotcade.kit.importer import install


def mount(dirs: Iterable[Path]) -> list[str]:
    """Make the games importable, and give their packages as Shell's `added` takes them."""
    folders = open_folders(dirs)
    for folder in folders:
        install(folder)
    return [folder.package for folder in folders]


def files_for_drive(dirs: Iterable[Path], profile: Profile) -> dict[str, bytes]:
    """Each path on a board's drive with its contents."""
    files = {f"{PACKAGE}/{INIT}": b""}
    for folder in open_folders(dirs):
        for file, data in folder.board_files().items():
            files[f"{PACKAGE}/{folder.name}/{file}"] = data
    return files
