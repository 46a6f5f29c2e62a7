"""Shots that each level needs to sink a fleet: python -m benchmarks.battleship"""

import math
import random
import statistics
from collections.abc import Iterator

import click

from benchmarks.thinking import Cost, count_lines, decide, describe
from firmware.games.battleship.fleet import LENGTHS, UPRIGHT, decks, surroundings
from firmware.games.battleship.opponent import BattleshipOpponent
from firmware.games.battleship.rules import Battleship
from firmware.model.rng import Rng

COUNTED_GAMES = 10


def uniform_fleets(seed: int) -> Iterator[bytes]:
    """Every legal fleet is equally likely, since any clash starts the whole fleet again."""
    chance = random.Random(seed)
    options = [
        [
            (place, sum(1 << cell for cell in ship), sum(1 << cell for cell in surroundings(ship)))
            for place in range(2 * UPRIGHT)
            if (ship := decks(place, length))
        ]
        for length in LENGTHS
    ]
    while True:
        fleet, blocked = [], 0
        for places in options:
            place, cells, around = chance.choice(places)
            if cells & blocked:
                break
            fleet.append(place)
            blocked |= around
        else:
            yield bytes(fleet)


def shots_to_sink(fleet: bytes, level: str, seed: int, costs: list[Cost] | None = None) -> int:
    game, opponent = Battleship(fleet), BattleshipOpponent(Rng(seed))
    while not game.result:
        if costs is None:
            decide(opponent, game.visible(), level)
        else:
            costs.append(count_lines(opponent, game.visible(), level))
        assert game.legal(opponent.move)
        game.play(opponent.move)
    return game.score()


@click.command()
@click.option("--fleets", "count", type=click.IntRange(2), default=2000, show_default=True)
@click.option("--seed", default=0, show_default=True)
def main(count: int, seed: int) -> None:
    fleets = [fleet for _, fleet in zip(range(count), uniform_fleets(seed), strict=False)]
    below: list[int] = []
    for level in ("easy", "normal", "hard"):
        shots = [shots_to_sink(fleet, level, at) for at, fleet in enumerate(fleets)]
        error = statistics.stdev(shots) / math.sqrt(count)
        click.echo(f"{level}: {statistics.mean(shots):.2f} +/- {error:.2f} shots")
        if below:
            # Each game is set against the next fleet's, as two players have different fleets.
            pairs = zip(shots, below[1:] + below[:1], strict=True)
            points = sum((own < other) + (own == other) / 2 for own, other in pairs)
            click.echo(f"  needs fewer shots than the level below in {points / count:.0%}")
        below = shots
        costs: list[Cost] = []
        for at, fleet in enumerate(fleets[:COUNTED_GAMES]):
            shots_to_sink(fleet, level, at, costs)
        click.echo(f"  {describe(costs)}")


if __name__ == "__main__":
    main()
