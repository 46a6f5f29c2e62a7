"""dotcade run"""

import secrets
from pathlib import Path
from typing import BinaryIO

import click

from boards.profile import Profile
from dotcade.options import board_option
from dotcade.scripts.parser import read_script
from dotcade.scripts.runner import Runner
from firmware.rng import SEEDS
from firmware.shell.arcade import BUILT_IN
from simulator.headless import headless


@click.command()
@click.argument("script", type=click.File("rb"))
@board_option
@click.option("--seed", type=int, help="Makes the run repeatable.  [default: random]")
@click.option(
    "--data",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep saves and settings here. Without it, nothing is stored.",
)
def command(script: BinaryIO, profile: Profile, seed: int | None, data: Path | None) -> None:
    """Play a script headless, in virtual time. SCRIPT may be - for standard input."""
    steps = read_script(getattr(script, "name", "<stdin>"), script, BUILT_IN)
    remote = headless(profile, secrets.randbelow(SEEDS) if seed is None else seed, data)
    try:
        Runner(remote, profile).run(steps)
    finally:
        remote.shell.close()
