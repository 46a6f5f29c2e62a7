"""Switches on the console that a script is to run on."""

import os
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from types import FrameType

import click

from boards.profile import DEFAULT, Profile, ProfileError, load_profile
from dotcade.errors import UserError
from dotcade.kit.added import mount
from dotcade.kit.explainer import explain_mistakes
from dotcade.kit.lineup import chosen_folders
from dotcade.kit.watchdog import Watchdog
from dotcade.programs.process import Process
from dotcade.programs.program import Program
from dotcade.quoting import command_line
from dotcade.scripts.parser import Script
from dotcade.scripts.program import ProgramTarget, check_steps
from dotcade.scripts.target import Target, wait_for_first_screen
from hal.drivers.file_storage import FileStorage
from hal.line import Line
from simulator.headless import headless


@contextmanager
def simulated(
    script: Script,
    profile: Profile | None,
    seed: int,
    data: Path | None,
    added: Sequence[Path],
    line: Line | None = None,
) -> Iterator[tuple[Target, Profile]]:
    profile = profile or _asked_for(script) or load_profile(DEFAULT)
    games = mount(chosen_folders(profile, added))
    remote = headless(profile, seed, data, games, script.saves, script.work, line)
    explain_mistakes(remote.shell)
    watchdog = Watchdog(give_up=_end_run) if games else None
    try:
        script.check_games(remote.shell.arcade.names)
        wait_for_first_screen(remote)
        yield remote, profile
    finally:
        remote.shell.close()
        del watchdog


@contextmanager
def with_program(
    script: Script, profile: Profile | None, seed: int, data: Path | None, program: Program
) -> Iterator[tuple[Target, Profile]]:
    check_steps(script)
    profile = profile or _asked_for(script) or load_profile(DEFAULT)
    with closing(Process(program, profile, seed, data, script.saves)) as process:
        target = ProgramTarget(process)
        try:
            target.wait(0)  # To its first sleep.
        except ValueError as error:
            raise UserError(str(error)) from None
        if process.report.ending:
            raise UserError(process.report.ending)
        yield target, profile


@contextmanager
def on_board(
    script: Script,
    profile: Profile | None,
    seed: int,
    data: Path | None,
    added: Sequence[Path],
    port: str,
) -> Iterator[tuple[Target, Profile]]:
    """The board's own saves stay as they are; `data` stands in for them."""
    from dotcade.link import connect  # Only a board needs the serial libraries.

    wanted = None if profile else _asked_for(script)
    storage = FileStorage(data) if data else None
    with connect(port, profile) as board:
        if wanted and _panel(wanted) != _panel(board.profile):
            raise UserError(
                f"{script.name} is for {wanted.name}, whose panel differs from this board's; "
                f"to run it all the same, give {command_line('--board', board.profile.source)}"
            )
        for name in mount(added):
            if name not in board.games:
                raise UserError(f"{name} is not on the board; `dotcade flash --add` puts it there")
        script.check_games(board.games)
        with board.script(seed, storage.read() if storage else script.saves, script.work) as target:
            wait_for_first_screen(target)
            yield target, board.profile
            if storage:
                storage.replace([target.saves()])


def _end_run(frame: FrameType) -> None:
    place = f"{frame.f_code.co_filename}:{frame.f_lineno}"
    click.echo(f"dotcade: {place}: this never ends; return after each move", err=True)
    os._exit(1)  # The loop catches every exception.


def _asked_for(script: Script) -> Profile | None:
    if not script.board:
        return None
    try:
        return load_profile(script.board.arguments[0])
    except ProfileError as error:
        raise script.error(script.board.line, f"{error} (--board overrides this line)") from None


def _panel(profile: Profile) -> tuple[int, int, int, bool]:
    return profile.width, profile.height, profile.darkest, profile.mono
