"""Compares renju's forbidden points with another engine's: python -m benchmarks.renju ENGINE

ENGINE is a command that answers Yixin-Board's YXSHOWFORBID, as Rapfi does.
"""

import random
import re
import subprocess
from collections import Counter

import click

from dotcade.engines.process import Entrant
from dotcade.engines.protocol import RULE_NUMBERS, cell_name
from dotcade.errors import UserError
from firmware.games.gomoku.rules import RENJU, Gomoku

SIDE = 15
_OTHERS_NEAR = 0.25  # The share of the second player's stones that fall among the first's.


def crowded(chance: random.Random) -> Gomoku:
    """The first player is to move. Its stones crowd a small square, so that threes cross often."""
    side = chance.randint(5, 11)
    left, top = chance.randint(0, SIDE - side), chance.randint(0, SIDE - side)
    square = [(top + y) * SIDE + left + x for y in range(side) for x in range(side)]
    game = Gomoku(size=str(SIDE))  # Freestyle, so that a stone may stand on a forbidden point.
    stones = 2 * chance.randint(4, side * side // 3)
    while len(game.moves) < stones:
        near = not game.turn or chance.random() < _OTHERS_NEAR
        cell = chance.choice(square if near else range(SIDE * SIDE))
        if game.legal(cell):
            game.play(cell)
            if game.result:
                game.take_back(cell)
    game_of_renju = Gomoku(size=str(SIDE), rule=RENJU)
    for cell in game.moves:
        game_of_renju.play(cell)
    return game_of_renju


def forbidden_by(engine: list[str], games: list[Gomoku]) -> list[set[int]]:
    lines = [f"START {SIDE}", f"INFO rule {RULE_NUMBERS[RENJU]}"]
    for game in games:
        stones = (f"{cell_name(cell, SIDE)},{at % 2 + 1}" for at, cell in enumerate(game.moves))
        lines += ["YXBOARD", *stones, "DONE", "YXSHOWFORBID"]
    said = subprocess.run(
        engine, input="\n".join([*lines, "END", ""]), capture_output=True, text=True
    ).stdout
    answers = re.findall(r"^FORBID ?(\d*)\.", said, re.MULTILINE)
    if len(answers) != len(games):
        raise UserError(f"the engine answered {len(answers)} of {len(games)} YXSHOWFORBID")
    return [
        {int(y) * SIDE + int(x) for x, y in re.findall("(..)(..)", answer)} for answer in answers
    ]


@click.command(help=__doc__)
@click.argument("engine")
@click.option("--positions", type=click.IntRange(1), default=10_000, show_default=True)
@click.option("--seed", default=0)
def main(engine: str, positions: int, seed: int) -> None:
    chance = random.Random(seed)
    games = [crowded(chance) for _ in range(positions)]
    try:
        answers = forbidden_by(Entrant("judge", engine).arguments(), games)
    except UserError as error:
        raise click.ClickException(str(error)) from None
    fouls: Counter[str] = Counter()
    differing = 0
    for game, theirs in zip(games, answers, strict=True):
        ours = {cell: foul for cell in range(SIDE * SIDE) if (foul := game.forbidden(cell))}
        fouls.update(ours.values())
        if ours.keys() != theirs:
            differing += 1
            disputed = (cell_name(cell, SIDE) for cell in ours.keys() ^ theirs)
            moves = (cell_name(cell, SIDE) for cell in game.moves)
            click.echo(f"Disputed: {' '.join(disputed)}, after {' '.join(moves)}")
    counts = ", ".join(f"{count:,} {foul}" for foul, count in fouls.most_common())
    click.echo(f"{differing} of {positions:,} positions differ. Forbidden points: {counts}")


if __name__ == "__main__":
    main()
