"""The cost and the score of each level of gomoku, and the wins that hard converts.

Run it as python -m benchmarks.gomoku. `dotcade match` measures strength against other engines.
"""

import asyncio
import json
import statistics
from collections import defaultdict
from itertools import pairwise
from pathlib import Path

import click

from benchmarks.options import FILE
from benchmarks.thinking import Cost, count_lines, decide, describe
from dotcade.engines.openings import random_openings
from dotcade.engines.process import Entrant, ForfeitError, Timing, running
from dotcade.engines.protocol import free_cell
from dotcade.errors import UserError
from firmware.games.gomoku import judge
from firmware.games.gomoku.game import GAME
from firmware.games.gomoku.opponent import GomokuOpponent
from firmware.games.gomoku.rules import FREESTYLE, RULES, SIZE, Gomoku
from firmware.model.record import HARD
from firmware.model.rng import Rng
from firmware.model.rules import DRAW, RESULTS

SHORT_WIN = 11
GROUPS = (f"wins by fours of up to {SHORT_WIN} plies", "longer wins by fours", "other wins")
SHIPPED = Path(judge.__file__).with_name("weights.bin")

Player = tuple[str, Path]  # A level, and its weights.


def opened(seed: int, size: int = SIZE, rule: str = FREESTYLE) -> Gomoku:
    game = Gomoku(size=str(size), rule=rule)
    for cell in random_openings(1, "gomoku", size, seed)[0]:
        game.play(cell)
    return game


def move_costs(level: str, seed: int, size: int = SIZE, rule: str = FREESTYLE) -> list[Cost]:
    """Of one side of a game between equals, whose positions are the slowest to settle."""
    game, costs = opened(seed, size, rule), []
    counted, rival = GomokuOpponent(Rng(seed)), GomokuOpponent(Rng(seed + 1))
    while not game.result:
        if game.turn == seed % 2:
            costs.append(count_lines(counted, game, level))
            game.play(counted.move)
        else:
            game.play(decide(rival, game, level))
    return costs


def pair_score(players: tuple[Player, Player], seed: int) -> float:
    """The first player's share of two games from one opening, with the colours swapped."""
    points = 0.0
    for side in (0, 1):
        game, opponents = opened(seed), (GomokuOpponent(Rng(seed)), GomokuOpponent(Rng(seed + 1)))
        while not game.result:
            level, weights = players[game.turn != side]
            # The chart's totals follow from the weights, so each side has a chart of its own.
            judge.read_weights(str(weights))
            game.play(decide(opponents[game.turn], game, level))
        points += 0.5 if game.result == DRAW else game.result == RESULTS[side]
    judge.read_weights(str(SHIPPED))
    return points / 2


def score(players: tuple[Player, Player], pairs: int) -> str:
    """With its standard error."""
    scores = [pair_score(players, seed) for seed in range(pairs)]
    return f"{statistics.mean(scores):.1%} +/- {statistics.stdev(scores) / pairs**0.5:.1%}"


def won_positions(path: Path) -> dict[str, list[Gomoku]]:
    """Each line is JSON: the `moves` as [x, y], and `vcf_plies` for a win by fours, or null."""
    groups = defaultdict(list)
    for number, line in enumerate(path.read_text("utf-8-sig", "replace").splitlines(), 1):
        if line.strip():
            try:
                entry, game = json.loads(line), Gomoku()
                for x, y in entry["moves"]:
                    game.play(free_cell(game, f"{x},{y}"))
                plies = entry["vcf_plies"]
                groups[GROUPS[plies > SHORT_WIN if plies else 2]].append(game)
            except (ValueError, KeyError, TypeError) as error:
                raise UserError(f"{path}, line {number}: not a position ({error})") from None
    return {group: groups[group] for group in GROUPS if group in groups}


async def converts(game: Gomoku, defender: Entrant, timing: Timing) -> bool:
    attacker, side = GomokuOpponent(Rng(0)), game.turn
    async with running(defender, timing) as engine:
        await engine.start(SIZE)
        while not game.result:
            game.play(
                decide(attacker, game, HARD) if game.turn == side else await engine.move(game)
            )
    return game.result == RESULTS[side]


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(0), default=20, help="To count lines in, each level.")
@click.option("--master", is_flag=True, help="Include that level, which takes 30 times as long.")
@click.option("--size", type=click.IntRange(5, SIZE), default=SIZE, help="Of those games.")
@click.option("--rule", type=click.Choice(RULES), default=FREESTYLE, help="Of those games.")
@click.option("--ladder", type=click.IntRange(2), help="Pairs of games against the level below.")
@click.option("--weights", type=FILE, help="Play these against the shipped ones, at hard.")
@click.option("--pairs", type=click.IntRange(2), default=100, help="Of games with those weights.")
@click.option("--wins", type=FILE, help="Won positions, to play out against the defender.")
@click.option("--defender", default="dotcade brain --level max", help="A Gomocup engine's command.")
@click.option("--info", multiple=True, help="An INFO line for the defender.")
@click.option("--time", "move_ms", type=click.IntRange(1), default=1000, help="The defender's ms.")
def main(
    games: int,
    master: bool,
    wins: Path | None,
    defender: str,
    info: tuple[str, ...],
    move_ms: int,
    size: int,
    rule: str,
    ladder: int | None,
    weights: Path | None,
    pairs: int,
) -> None:
    entrant, timing = Entrant("defender", defender, info), Timing(move_ms, 2000, 20)
    levels = GAME.levels if master else GAME.levels[:-1]
    try:
        groups = won_positions(wins) if wins else {}
        for level in levels if games else ():
            costs = [cost for seed in range(games) for cost in move_costs(level, seed, size, rule)]
            click.echo(f"{level}, {len(costs)} moves: {describe(costs)}")
        for below, level in pairwise(levels) if ladder else ():
            taken = score(((level, SHIPPED), (below, SHIPPED)), ladder or 0)
            click.echo(f"{level} takes {taken} from {below}")
        if weights:
            if weights.stat().st_size != SHIPPED.stat().st_size:
                raise UserError(f"{weights} is not a file of weights from gomoku_train")
            taken = score(((HARD, weights), (HARD, SHIPPED)), pairs)
            click.echo(f"{weights} takes {taken} from the shipped weights")
        for group, positions in groups.items():
            won = sum(asyncio.run(converts(game, entrant, timing)) for game in positions)
            click.echo(f"hard converts {won} of {len(positions)} {group}")
    except UserError as error:
        raise click.ClickException(str(error)) from None
    except ForfeitError as error:
        raise click.ClickException(f"the defender {error}") from None


if __name__ == "__main__":
    main()
