"""dotcade prove"""

import sys

import click

from dotcade.engines.four_positions import picture
from dotcade.engines.four_proof import first_positions, walk


@click.command()
def command() -> None:
    """Prove that hard never loses four-in-a-row.

    Walks every game from the empty board, as either side: each choice that the opponent's
    randomness can make, and each reply to it. Takes about a minute.
    """
    positions = most_lines = 0
    steps = walk(first_positions())
    with click.progressbar(
        steps, label="Positions", show_pos=True, update_min_steps=1000, file=sys.stderr
    ) as bar:
        for step in bar:
            if step.loses:
                click.echo(f"Hard (X) moves here, and can then lose:\n{picture(step.position)}")
                sys.exit(1)
            positions += 1
            most_lines = max(most_lines, step.lines)
    click.echo(f"Hard never loses: {positions:,} positions, as first and as second player.")
    click.echo(f"Its longest think is about {most_lines:,} lines.")
