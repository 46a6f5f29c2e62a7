"""dotcade brain"""

import importlib
import random

import click

from dotcade.engines.battleship_brain import BattleshipBrain
from dotcade.engines.brain import Inbox
from dotcade.engines.rows_brain import RowsBrain
from dotcade.errors import UserError
from firmware.games.gomoku import opponent as gomoku
from firmware.model.record import LEVELS
from firmware.model.rng import SEEDS, Rng


@click.command()
@click.option(
    "--game",
    type=click.Choice(["gomoku", "four", "battleship"]),
    default="gomoku",
    show_default=True,
)
@click.option(
    "--level",
    type=click.Choice(list(gomoku.LEVELS)),
    default="max",
    show_default=True,
    help="One of the console's levels, or max, which uses the time that the protocol allows.",
)
@click.option("--seed", type=int, help="Repeat the same choices.")
def command(game: str, level: str, seed: int | None) -> None:
    """Run an opponent on standard input and output.

    Gomoku and four speak the Gomocup protocol: try START 20 (START 5 for four), BEGIN and
    TURN x,y. Battleship answers NEW with a shot, and MISS, HIT or SUNK with the next. END leaves.
    """
    if game != "gomoku" and level not in (*LEVELS, "max"):
        raise UserError(f"only gomoku has the level {level}; use {', '.join(LEVELS)} or max")
    module = importlib.import_module(f"firmware.games.{game}.opponent")
    rng = Rng(random.randrange(SEEDS) if seed is None else seed)
    opponent = getattr(module, f"{game.title()}Opponent")(rng)
    # Not sys.stdin itself, which Python cannot close on exit while a thread is reading it.
    lines = open(0, encoding="utf-8-sig", errors="replace", closefd=False)  # noqa: SIM115
    inbox = Inbox(lines)
    brain = (
        BattleshipBrain(opponent, level, inbox)
        if game == "battleship"
        else RowsBrain(game, opponent, level, inbox, seed)
    )
    for reply in brain.replies():
        click.echo(reply)
