"""The strength and cost of each level of four-in-a-row: python -m benchmarks.four"""

import json
import random
from pathlib import Path

import click

from benchmarks.thinking import Cost, count_lines, decide, describe
from firmware.games.four.opponent import FourOpponent
from firmware.games.four.rules import SIZE, Four
from firmware.model.rng import Rng
from firmware.model.rules import DRAW, RESULTS

LEVELS = ("easy", "normal", "hard")
COUNTED_GAMES = 30


def points(level: str, rival: str, seed: int, costs: list[Cost] | None = None) -> float:
    """What `level` earns from one game, which it begins if the seed is even."""
    game, opponent, side = Four(), FourOpponent(Rng(seed)), seed % 2
    while not game.result:
        if game.turn == side and costs is not None:
            costs.append(count_lines(opponent, game, level))
        else:
            decide(opponent, game, level if game.turn == side else rival)
        game.play(opponent.move)
    return 0.5 if game.result == DRAW else float(game.result == RESULTS[side])


def solved_positions(path: Path) -> list[tuple[Four, list[int]]]:
    """Each line is JSON with the `moves` so far and all the `best` ones, as [x, y]."""
    solved = []
    for line in filter(str.strip, path.read_text(encoding="utf-8-sig").splitlines()):
        entry, game = json.loads(line), Four()
        for x, y in entry["moves"]:
            game.play(y * SIZE + x)
        solved.append((game, [y * SIZE + x for x, y in entry["best"]]))
    return solved


def judge_random_openings(count: int) -> int:
    """How often hard keeps the value that max keeps, just after the book, where it is hardest."""
    chance, opponent = random.Random(0), FourOpponent(Rng(0))
    right = 0
    for _ in range(count):
        game = Four()
        for cell in chance.sample(range(SIZE * SIZE), chance.randint(4, 6)):
            game.play(cell)
        hard, exact = (decide(opponent, game, level) for level in ("hard", "max"))
        right += hard == exact or _value(game, hard) == _value(game, exact)
    return right


def _value(start: Four, move: int) -> str | None:
    """The result of perfect play after this move."""
    game, opponent = Four(), FourOpponent(Rng(0))
    for cell in (*start.moves, move):
        game.play(cell)
    while not game.result:
        game.play(decide(opponent, game, "max"))
    return game.result


@click.command()
@click.option("--games", type=click.IntRange(1), default=400, show_default=True)
@click.option("--solved", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(games: int, solved: Path | None) -> None:
    for below, level in zip((None, *LEVELS), LEVELS, strict=False):
        costs: list[Cost] = []
        for seed in range(COUNTED_GAMES):
            points(level, "normal", seed, costs)
        click.echo(f"{level}: {describe(costs)}")
        if below:
            results = [points(level, below, seed) for seed in range(games)]
            tally = f"won {results.count(1)}, lost {results.count(0)}, drew {results.count(0.5)}"
            click.echo(f"  scores {sum(results) / games:.0%} against {below} ({tally})")
        if solved:
            opponent, right, costs = FourOpponent(Rng(0)), 0, []
            for game, best in solved_positions(solved):
                costs.append(count_lines(opponent, game, level))
                right += opponent.move in best
            click.echo(f"  a best move in {right} of {len(costs)}; {describe(costs)}")
    click.echo(f"hard: a best move in {judge_random_openings(games)} of {games} random openings")


if __name__ == "__main__":
    main()
