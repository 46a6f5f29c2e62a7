"""dotcade run"""

import secrets
import sys
from contextlib import ExitStack, redirect_stdout
from pathlib import Path
from typing import BinaryIO

import click
from click.core import ParameterSource

from boards.profile import Profile
from dotcade.errors import UserError
from dotcade.kit.folder import with_examples
from dotcade.options import add_option, board_option, program_option, refuse_beside_program
from dotcade.playing import lines
from dotcade.playing.options import code_option, join_option, listen_option, seed_option
from dotcade.programs.program import Program
from dotcade.scripts import consoles
from dotcade.scripts.linked import LinkedRunner
from dotcade.scripts.parser import read_script
from dotcade.scripts.runner import Runner
from firmware.host.remote import Remote
from firmware.model.rng import SEEDS

_OUTPUT = click.Path(dir_okay=False, writable=True, path_type=Path)


@click.command()
@click.argument("file", metavar="SCRIPT", type=click.File("rb"))
@board_option
@seed_option
@click.option(
    "--data",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep saves and settings here. Without it, nothing is stored.",
)
@add_option
@program_option
@click.option("--port", help="Run on the board on this serial port or pyserial URL.")
@click.option("--gif", type=_OUTPUT, help="Record the panel in this file.")
@click.option("--wav", type=_OUTPUT, help="Record the buzzer in this file.")
@listen_option
@join_option
@code_option
@click.pass_context
def command(
    context: click.Context,
    file: BinaryIO,
    profile: Profile,
    seed: int | None,
    data: Path | None,
    added: tuple[Path, ...],
    port: str | None,
    gif: Path | None,
    wav: Path | None,
    listen: str | None = None,
    join: str | None = None,
    code: str | None = None,
    program: Program | None = None,
) -> None:
    """Play a script headless, in virtual time. SCRIPT may be - for standard input.

    --board and --seed override the script's own lines.
    """
    if port is not None and (listen, join) != (None, None):
        raise click.UsageError("--port cannot be used with --listen or --join.")
    if program:
        refuse_beside_program(add=added, port=port, listen=listen, join=join)
    script = read_script(getattr(file, "name", "<stdin>"), file)
    if data and script.saves:
        raise UserError(f"{script.name} brings its own saves, so leave out --data")
    if seed is None:
        seed = secrets.randbelow(SEEDS) if script.seed is None else script.seed
    chosen = context.get_parameter_source("profile") is ParameterSource.COMMANDLINE
    named = [step.arguments[0] for step in script.steps if step.verb in ("start", "resume")]
    games = with_examples(added, named)
    setup = script, profile if chosen else None, seed, data
    states = sys.stdout
    with ExitStack() as stack:
        stack.enter_context(redirect_stdout(sys.stderr))  # For whatever an added game prints.
        line = stack.enter_context(lines.opened(listen, join, code))
        if program:
            console = consoles.with_program(*setup, program)
        elif port is None:
            console = consoles.simulated(*setup, games, line)
        else:
            console = consoles.on_board(*setup, games, port)
        target, profile = stack.enter_context(console)
        if gif or wav:
            from dotcade.scripts.filming import filming  # Only pictures wait for pygame.

            stack.enter_context(filming(script, target, profile, gif, wav))
        if line and isinstance(target, Remote):
            LinkedRunner(target, profile, states).run(script)
        else:
            Runner(target, profile, states).run(script)
