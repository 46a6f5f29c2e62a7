"""dotcade boards"""

import textwrap
from collections.abc import Sequence
from pathlib import Path

import click

from boards.profile import DEFAULT, Profile, load_profile, names
from dotcade.errors import UserError
from dotcade.files import write_file
from dotcade.options import profile_named
from dotcade.quoting import command_line
from dotcade.wiring import diagram, guide

_BULLETS = textwrap.TextWrapper(80, "  - ", "    ", break_long_words=False, break_on_hyphens=False)


@click.command()
@click.argument("name", required=False)
@click.option(
    "-o",
    "--output",
    metavar="FILE.svg",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also draw the wiring diagram.",
)
def command(name: str | None, output: Path | None) -> None:
    """List the builds, or show one's parts, power and wiring.

    NAME is a built-in profile, or a TOML file of your own.
    """
    if output and output.suffix.lower() != ".svg":
        raise UserError(f"{output}: the diagram is an SVG, so give it a name that ends in .svg")
    if not name:
        if output:
            example = command_line("dotcade", "boards", DEFAULT, "-o", output)
            raise UserError(f"say which build to draw: {example}")
        _list_profiles()
        return
    profile = profile_named(name)
    if output:
        write_file(output, diagram.draw(profile).encode())
    _show(profile)
    if output:
        click.echo(f"\nThe diagram is in {output}.")


def _list_profiles() -> None:
    _table([(p.name, p.panel.title, guide.computers(p)) for p in map(load_profile, names())])
    click.echo(f"\n{DEFAULT} is the default. `dotcade boards NAME` shows parts and wiring.")


def _show(profile: Profile) -> None:
    click.secho(profile.name, bold=True)
    _list("Parts", guide.parts(profile))
    _list("Memory", guide.memory(profile))
    _list("Power", guide.power(profile))
    if wires := guide.connections(profile):
        click.secho("\nWiring", bold=True)
        _table([(wire.pin, wire.place, wire.end) for wire in wires], "  ")
    _list("Then", guide.preparation(profile))


def _list(heading: str, items: list[str]) -> None:
    if items:
        click.secho(f"\n{heading}", bold=True)
    for item in items:
        # A command stays on one line, so that it can be copied.
        click.echo(f"  - {item}" if item.startswith(guide.RUN) else _BULLETS.fill(item))


def _table(rows: Sequence[tuple[str, str, str]], indent: str = "") -> None:
    first, second, _ = (max(map(len, column)) for column in zip(*rows, strict=True))
    for row in rows:
        click.echo(f"{indent}{row[0]:{first}}  {row[1]:{second}}  {row[2]}")
