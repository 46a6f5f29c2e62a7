"""dotcade play"""

import secrets
import signal
import sys
from pathlib import Path

import click
from click.core import ParameterSource

from boards.profile import Profile
from dotcade.options import add_option, board_option, data_folder, program_option
from dotcade.playing import lines
from dotcade.playing.options import code_option, join_option, listen_option, seed_option
from dotcade.programs.program import Program
from firmware.model.rng import SEEDS

_FOLDER = click.Path(file_okay=False, path_type=Path)
_EXCLUDES = {
    "file": ("game",),
    "program": ("file", "game", "added", "pace", "port", "listen", "join"),
    "hardware": ("file", "game", "port", "pace", "captures"),
    "port": ("file", "game", "seed", "data", "added", "pace", "listen", "join"),
}


@click.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
@click.option(
    "--game",
    metavar="NAME",
    help="Go straight to battleship, four or gomoku; to an example: blocks, rally, raider or "
    "checkers; or to your own.",
)
@board_option
@seed_option
@click.option(
    "--data",
    metavar="DIR",
    type=_FOLDER,
    help="Keep saves and settings here.  [default: your user's data folder]",
)
@add_option
@program_option
@click.option("--pace", is_flag=True, help="Let the computer think as slowly as on the board.")
@click.option(
    "--captures",
    metavar="DIR",
    type=_FOLDER,
    default=Path(),
    help="Put screenshots, recordings and printed pages here.  [default: the current folder]",
)
@click.option("--port", help="Show and steer the board on this serial port or pyserial URL.")
@click.option("--hardware", is_flag=True, help="Play on this Raspberry Pi's own panel and buttons.")
@listen_option
@join_option
@code_option
@click.pass_context
def command(
    context: click.Context,
    file: Path | None,
    game: str | None,
    profile: Profile,
    seed: int | None,
    data: Path | None,
    added: tuple[Path, ...],
    pace: bool,
    captures: Path,
    port: str | None,
    hardware: bool,
    listen: str | None = None,
    join: str | None = None,
    code: str | None = None,
    program: Program | None = None,
) -> None:
    """Open the simulator. FILE is a saved game: .dotcade, .psq, .sgf or .xvo."""
    given = {
        parameter.name: parameter.opts[0].replace("file", "FILE")
        for parameter in context.command.params
        if context.get_parameter_source(parameter.name or "") is ParameterSource.COMMANDLINE
    }
    for name, others in _EXCLUDES.items():
        for other in others:
            if name in given and other in given:
                raise click.UsageError(f"{given[other]} cannot be used with {given[name]}.")
    seed = secrets.randbelow(SEEDS) if seed is None else seed
    data = data or data_folder()
    # Unwinding saves the game, ends any recording, and puts a Pi's LEDs out.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: sys.exit(0))  # Its terminal has been closed.
    line = context.with_resource(lines.opened(listen, join, code))

    # Each way of playing imports only its own libraries.
    if hardware:
        from dotcade.playing.hardware import play_on_hardware

        play_on_hardware(profile, seed, data, added, line, program)
    elif program:
        from dotcade.playing.program import play_program

        play_program(program, profile, seed, data, captures)
    elif port is not None:
        from dotcade.playing.mirrored import play_mirrored

        play_mirrored(port, profile if "profile" in given else None, captures)
    else:
        from dotcade.files import titles_in
        from dotcade.kit.folder import with_examples
        from dotcade.playing.session import Session
        from dotcade.playing.simulated import play_simulated

        added = tuple(with_examples(added, [game or ""]))
        session = Session(profile, seed, data, added, pace, line)
        if file and not titles_in(file):
            session.read(file)  # A bad one is refused before a window opens.
        if game is not None:
            session.enter(game)
        play_simulated(session, captures, file)
