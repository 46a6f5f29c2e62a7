"""Options that several benchmarks share."""

from pathlib import Path

import click

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
uf2_option = click.option("--uf2", type=FILE, required=True, help="CircuitPython for the Pico.")
bootrom_option = click.option("--bootrom", type=FILE, required=True, help="The RP2040's boot ROM.")
