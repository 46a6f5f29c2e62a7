"""Options that `play` and `run` share."""

import click

seed_option = click.option("--seed", type=int, help="Makes the play repeatable.  [default: random]")
listen_option = click.option(
    "--listen",
    metavar="[HOST:]PORT",
    help="Wait for another console to link with.  [default HOST: this computer alone]",
)
join_option = click.option(
    "--join",
    metavar="HOST:PORT|DEVICE",
    help="Link with a console that listens there, or with a board on that serial device.",
)
code_option = click.option(
    "--code", help="The code that the listener shows. With --listen, the one that it is to ask for."
)
