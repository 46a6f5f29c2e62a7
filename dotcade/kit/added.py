"""What `--add DIR` does, for the commands that take it."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

import click

from boards.profile import Profile
from dotcade.errors import UserError
from dotcade.kit.folder import INIT, MAIN, PACKAGE, open_folders
from dotcade.kit.importer import install


def mount(dirs: Iterable[Path]) -> list[str]:
    """Make the games importable, and give their names as Shell's `added` takes them."""
    folders = open_folders(dirs)
    for folder in folders:
        install(folder)
    return [folder.name for folder in folders]


def files_for_drive(
    dirs: Iterable[Path], profile: Profile, board_id: str | None = None
) -> dict[str, bytes]:
    """Each path on a board's drive with its contents, if the games pass their checks."""
    from dotcade.checking.checks import check  # Here, so that `play` and `run` do not wait for it.
    from dotcade.checking.fitting import padded

    boards = tuple(board for board in profile.boards if board.id == board_id)
    profile = replace(profile, boards=boards or profile.boards)
    files = {f"{PACKAGE}/{INIT}": b""}
    for folder in open_folders(dirs):
        report = check(folder, profile)
        for line in report.lines():
            click.echo(line, err=True)
        if not all(finding.slow for finding in report.findings):
            raise UserError(f"{folder.name} would fail on the board; mend the lines named above")
        for file, data in folder.board_files().items():
            if report.code and file == MAIN:
                data = padded(data, report.code)
            files[f"{PACKAGE}/{folder.name}/{file}"] = data
    return files


def insist_source_fits(files: Mapping[str, bytes], profile: Profile) -> None:
    """For files that go on the drive uncompiled."""
    from dotcade.checking.reading import oversized

    modules = {path: data for path, data in files.items() if path.endswith(".py")}
    for finding in oversized(modules) if profile.board.chip.short_of_memory else ():
        raise UserError(f"{finding.file.removeprefix(PACKAGE + '/')} is {finding.message}")
