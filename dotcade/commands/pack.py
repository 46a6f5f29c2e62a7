"""dotcade pack"""

from pathlib import Path

import click

from boards.profile import Profile
from dotcade.errors import UserError
from dotcade.files import write_file
from dotcade.flashing import bootloader
from dotcade.flashing.contents import console_with_games, why_source
from dotcade.flashing.packing import packed, read_circuitpython
from dotcade.flashing.program import program_on_drive
from dotcade.options import add_option, board_option, program_option, refuse_beside_program
from dotcade.programs.program import Program


@click.command()
@click.option(
    "--uf2",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="CircuitPython for the board.",
)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    required=True,
    help="The file to write, such as console.uf2.",
)
@board_option
@add_option
@program_option
@click.option("--source", is_flag=True, help="Pack source files, rather than compiled ones.")
def command(
    uf2: Path | None,
    output: Path,
    profile: Profile,
    added: tuple[Path, ...],
    source: bool,
    program: Program | None,
) -> None:
    """Write one file with CircuitPython and the console, to drag onto a board.

    The file replaces everything on that board's CIRCUITPY drive, but not its saves.
    """
    _check_output(output, uf2)
    system = read_circuitpython(uf2, profile)
    forced_source = None if source else why_source(system.version)
    compiled = not (source or forced_source)
    if program:
        refuse_beside_program(add=added)
        files = program_on_drive(program, profile, compiled)
    else:
        files = console_with_games(profile, added, compiled, board_id=system.board.id)
    data = packed(system, files, profile)
    write_file(output, data)
    if forced_source:
        click.echo(forced_source)
    click.echo(
        f"{output} ({len(data) / (1 << 20):.1f} MB): {profile.name} and CircuitPython "
        f"{system.version}, for the {system.board.title}.\n"
        "Hold BOOTSEL while you plug the board in, and drag the file onto the drive that appears.\n"
        "That replaces everything on the board's CIRCUITPY drive. Its saves stay."
    )


def _check_output(output: Path, uf2: Path | None) -> None:
    if output.suffix.lower() != ".uf2":
        raise UserError(f"{output}: give the file a name that ends in .uf2")
    if uf2 and output.exists() and output.samefile(uf2):
        raise UserError(f"{output} is the CircuitPython file; give the packed one another name")
    if bootloader.is_bootloader(output.parent):
        raise UserError(f"{output.parent} is a board; write the file elsewhere, then drag it there")
