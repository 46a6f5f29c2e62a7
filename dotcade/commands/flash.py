"""dotcade flash"""

import errno
from functools import partial
from pathlib import Path

import click

from boards.profile import Profile
from dotcade import ROOT
from dotcade.compiling import mpy
from dotcade.errors import UserError
from dotcade.flashing import bootloader, drives, protection, running, writer
from dotcade.flashing.choice import choose_profile
from dotcade.flashing.contents import (
    SQUEEZED,
    console_with_games,
    games_on,
    is_squeezed,
    names_in,
    programs_on,
    why_source,
)
from dotcade.flashing.plan import Plan, check_space, make_plan
from dotcade.flashing.program import own_files, program_on_drive
from dotcade.options import add_option, profile_named, program_option, refuse_beside_program
from dotcade.programs.program import Program
from dotcade.quoting import command_line

_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command()
@click.option(
    "--board",
    metavar="NAME",
    help="The build, from `dotcade boards`, or a TOML file. Default: the last one flashed to "
    "this board, or the only one that fits it.",
)
@click.option("--drive", type=_FOLDER, help="The board's drive, or any folder. Default: search.")
@click.option("--port", help="The board's serial console. Default: search.")
@add_option
@program_option
@click.option("--remove", metavar="GAME", multiple=True, help="Take off a game added earlier.")
@click.option(
    "--uf2",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="CircuitPython, to install first on a board in its bootloader.",
)
@click.option("--source", is_flag=True, help="Copy source files, rather than compiled ones.")
@click.option("--dry-run", is_flag=True, help="List the changes and make none.")
def command(
    board: str | None,
    drive: Path | None,
    port: str | None,
    added: tuple[Path, ...],
    remove: tuple[str, ...],
    uf2: Path | None,
    dry_run: bool,
    source: bool = False,
    program: Program | None = None,
) -> None:
    """Put the firmware on a CircuitPython board."""
    if program:
        refuse_beside_program(add=added)
    asked = profile_named(board) if board else None
    target = drive or drives.find_drive(prefer_bootloader=bool(uf2))
    if asked and bootloader.is_bootloader(target):
        bootloader.check_profile(asked, target)
    if uf2:
        others = drives.mounted_with(drives.BOOT_OUT)
        _install_circuitpython(uf2, target, asked, dry_run)
        if drive or dry_run:
            click.echo("When the CIRCUITPY drive appears, flash again without --uf2.")
            return
        target = bootloader.wait_for_circuitpy(others)
    _check_target(target, asked)
    identity = drives.identify(target)
    profile = choose_profile(asked, target, identity)
    console = port or running.port_of(identity.uid if identity else "")
    version = identity.version if identity else None
    forced_source = None if source else why_source(version, partial(running.ask, console))
    compiled = not (source or forced_source)
    board_id = identity.board_id if identity else None
    unlisted = [game for game in names_in(games_on(target)) if not profile.lineup.has(game)]
    remove = (*remove, *unlisted)
    present = games_on(target, remove) | programs_on(target)
    if program:
        files = program_on_drive(program, profile, compiled)
    else:
        files = console_with_games(profile, added, compiled, present, board_id)
    plan = make_plan(target, files, profile.source, remove)
    if program:
        plan.disown(own_files(program), are_originals=program.path.resolve() == target.resolve())
    check_space(plan)

    found = (
        f"{identity.board_id}, CircuitPython {identity.version}" if identity else "a plain folder"
    )
    click.echo(f"{target} ({found}): {profile.name}")
    if forced_source:
        click.echo(forced_source)
    if source and not program and is_squeezed(profile, board_id):
        click.echo(SQUEEZED)
    for game in unlisted:
        click.echo(f"Your game {game} is left out, as console.games lacks it. Its saves stay.")
    # Without mpy-cross, games that another computer compiled are as good as they were.
    outdated = not compiled and version is not None and not mpy.runs_on(version)
    _describe(plan, dry_run, plan.compiled_games if outdated else set())
    if not plan.changes_drive and (dry_run or not port):
        click.echo("Already up to date.")
    elif dry_run:
        click.echo("Nothing was changed.")
    else:
        restarts = _write_while_stopped(plan, console, required=bool(port))
        if restarts:
            click.echo(f"The {'program' if program else 'console'} is starting.")
        elif identity:
            click.echo("Its serial port was out of reach: eject the drive, then reset the board.")
            if protection.SAVES_FILE in plan.copies:
                _warn("flash again with --port, so that the board can check its saves' file")


def _install_circuitpython(uf2: Path, drive: Path, asked: Profile | None, dry_run: bool) -> None:
    if not bootloader.is_bootloader(drive):
        raise UserError(
            f"--uf2 needs the board in its bootloader, and {drive} is not: hold BOOTSEL while "
            "plugging in a Pico, or press a MatrixPortal's reset button twice"
        )
    data = bootloader.read_uf2(uf2, drive, asked)
    click.echo(f"{'Would install' if dry_run else 'Installing'} {uf2} on {drive}.")
    if not dry_run:
        bootloader.install(data, drive)


def _check_target(drive: Path, asked: Profile | None) -> None:
    if bootloader.is_bootloader(drive):
        raise UserError(bootloader.which_circuitpython(drive, asked))
    if not drive.exists() and (drive.parent == drive or not drive.parent.is_dir()):
        raise UserError(f"{drive} does not exist; check the path, and that the board is plugged in")
    if drive.resolve() == ROOT:
        raise UserError(f"{drive} holds Dotcade's own source; name another folder with --drive")


def _describe(plan: Plan, dry_run: bool, outdated_games: set[str]) -> None:
    for path, backup in plan.backups.items():
        if path in plan.copies and path not in plan.after.files:
            does = "would get" if dry_run else "gets"
            click.echo(f"Your {path} {does} three lines at its top; {backup} has it as it was.")
        else:
            click.echo(f"Your {path} {'would move' if dry_run else 'moves'} to {backup}.")
    boot = plan.drive / protection.boot_file_on(plan.drive)
    if boot.is_file() and protection.is_overruled(boot.read_bytes()):
        _warn(f"give the remount in your {boot.name} disable_concurrent_write_protection=True")
    for game in plan.kept_games:
        state = "stays"
        if game in plan.incomplete_games:
            state = "lacks files, so --add it again"
        elif game in outdated_games:
            state = "was compiled for an earlier CircuitPython, so --add it again"
        click.echo(f"Your game {game} {state}; `{command_line('--remove', game)}` takes it off.")
    if dry_run:
        for verb, paths in (("remove", plan.removals), ("copy", list(plan.copies))):
            for path in paths:
                click.echo(f"Would {verb} {path}")


def _write_while_stopped(plan: Plan, port: str | None, required: bool) -> bool:
    """Whether the board was reached, and so has started."""
    try:
        with running.stopped(port, required) as repl:
            _write(plan)
            click.echo(f"Copied and verified {len(plan.copies)}, removed {len(plan.removals)}.")
            if repl:
                _check_saves_file(plan.drive, repl)
    except running.NotStartedError as error:
        click.echo("The board said:" if error.said else "The board said nothing.")
        for line in error.said:
            click.echo(f"  {line}")
        raise
    return repl is not None


def _check_saves_file(drive: Path, repl: running.Repl) -> None:
    """In pieces, it would share blocks of flash with other files, so the board would not use it."""
    name = protection.SAVES_FILE
    whole = repl.is_in_one_piece(name)
    if whole is None:
        _warn(f"the board did not say whether it can use {name}; flash again with --port")
    elif not (whole or writer.put_in_one_piece(drive, name, repl.is_in_one_piece)):
        _warn(f"{name} finds no room in one piece; move files off the drive, and flash with --port")


def _warn(cure: str) -> None:
    click.echo(f"The saves may not be safe from a power cut: {cure}.")


def _write(plan: Plan) -> None:
    size = sum(map(len, plan.copies.values()))
    try:
        with click.progressbar(length=size, label="Copying", hidden=not size) as bar:
            writer.apply(plan, lambda path: bar.update(len(plan.copies[path])))
    except OSError as error:
        cure = "check the cable and flash again, which finishes the job"
        if error.errno in (errno.EROFS, errno.EACCES):
            cure = 'see "The drive is read-only" in docs/flashing.md'
        elif error.errno == errno.ENOSPC:
            cure = "move some of your files off it and flash again, which finishes the job"
        raise UserError(f"cannot write to {plan.drive}: {error.strerror}; {cure}") from None
    except KeyboardInterrupt:
        raise UserError(f"{plan.drive} is half written; flash again to finish the job") from None
