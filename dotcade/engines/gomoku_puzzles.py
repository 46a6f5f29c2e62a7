"""Makes gomoku's puzzles from games that the opponent plays against itself, and proves each."""

import random
from collections import Counter
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

import click

from dotcade.files.stones import Stone, position_of
from firmware.games.gomoku.defender import BRIEF, FULL, GomokuDefender, after
from firmware.games.gomoku.opponent import GomokuOpponent
from firmware.games.gomoku.prover import Prover
from firmware.games.gomoku.puzzles import PATH
from firmware.games.gomoku.rules import Gomoku
from firmware.games.gomoku.windows import Windows
from firmware.model.puzzle_session import UNSETTLED
from firmware.model.record import HARD, NORMAL
from firmware.model.rng import SEEDS, Rng

SIZE = 15
WANTED = {2: 8, 3: 20, 4: 22, 5: 22, 6: 18, 7: 14, 8: 3, 9: 2, 10: 1}  # By their length.
# Scattered stones give both sides loose ends, of which long wins are made.
_SCATTERED, _MIDDLE = (8, 14), range(3, SIZE - 3)
_LEAST_PLAYED, _MOST_STONES = 4, 44
_DEEP = 50 * FULL  # The lines in which no shorter win may turn up.
_SLOTS = 16384
_MOST_WINNERS = 6  # Of the first moves. Most only put the solution off.


class Puzzle(NamedTuple):
    """They sort by difficulty."""

    length: int  # The solver's moves.
    threes: int  # Those of them that leave the defender a choice.
    lines: int  # That it takes to find them.
    setup: bytes


def self_play(chance: random.Random) -> Iterator[Gomoku]:
    """The winner's positions in one game, last first."""
    game, opponent = Gomoku(size=str(SIZE)), GomokuOpponent(Rng(chance.randrange(SEEDS)))
    middle = [y * SIZE + x for y in _MIDDLE for x in _MIDDLE]
    opening = chance.sample(middle, chance.randint(*_SCATTERED))
    while not game.result and len(game.moves) < _MOST_STONES + 10:
        if len(game.moves) < len(opening):
            game.play(opening[len(game.moves)])
        else:
            sum(opponent.think(game, NORMAL))
            game.play(opponent.move)
    if game.result:
        game.take_back(-1)
        while len(game.moves) >= len(opening) + _LEAST_PLAYED + 2:
            game.take_back(-1)
            game.take_back(-1)
            yield game


def setup_of(game: Gomoku) -> bytes:
    """With the side to move as X, so that the solver always has the same colour."""
    own, other = (
        [Stone(at % SIZE, at // SIZE, "") for at, found in enumerate(game.cells) if found == stone]
        for stone in (1 + game.turn, 2 - game.turn)
    )
    return bytes((SIZE, SIZE)) + position_of(0, own, other)


def length_of(game: Gomoku, lines: int, most: int = 2 * max(WANTED)) -> int:
    """Of a win that is proved to take `most` moves or fewer, or 0."""
    prover = Prover(game, _SLOTS)
    sum(prover.win(game, lines, 2 * most - 1))
    return (prover.plies + 1) // 2


def answer(game: Gomoku, needed: int) -> int:
    """Make the console's reply, as in a puzzle. Gives the moves that the solver then needs."""
    defender = GomokuDefender()
    defender.needed = needed
    sum(defender.think(game, HARD))
    game.play(defender.move)
    return defender.needed


def solved(setup: bytes, length: int) -> Puzzle | None:
    """If its hints win against the console, whose count of the moves left is right each time."""
    game, solver = Gomoku(setup), GomokuDefender()
    threes = lines = 0
    for needed in range(length, 0, -1):
        lines += sum(solver.solve(game, needed))
        game.play(solver.move)
        if game.result:
            return Puzzle(length, threes, lines, setup) if needed == 1 else None
        threes += length_of(after(game, -1, 0), 0, 1) == 0
        if answer(game, needed) != needed - 1:
            break
    return None


def verdict_on(setup: bytes, length: int, move: int) -> int:
    """The moves that a first move leaves, once any fours of the console's have been blocked."""
    game = Gomoku(setup)
    game.play(move)
    needed = answer(game, length)
    while needed == UNSETTLED:
        prover = Prover(game)
        sum(prover.win(after(game, -1, 1), 0, 1))
        if not prover.plies:
            break
        game.play(prover.move)
        needed = answer(game, needed)
    return needed


def sharpest_first(game: Gomoku) -> list[int]:
    """X's moves, beginning with those that are likeliest to show a puzzle unfair."""
    board, scores = Windows(game), {}
    sum(board.sync(game))
    for move in filter(game.legal, range(len(game.cells))):
        scores[move] = board.place(move, 0), len(board.threes[0])
        board.lift()
    return sorted(scores, key=scores.__getitem__, reverse=True)


def is_fair(setup: bytes, length: int) -> bool:
    """Whether one first move is the best, few win, and the console refutes the rest at once.

    The longer the win, the more may be left that take further moves to refute.
    """
    winners, unsettled = [], 0
    for move in sharpest_first(Gomoku(setup)):
        needed = verdict_on(setup, length, move)
        winners += [needed] * (needed > 0)
        unsettled += needed == UNSETTLED
        quickest = sum(needed < length for needed in winners)
        if quickest > 1 or len(winners) > _MOST_WINNERS or unsettled > max(length - 3, 1):
            return False
    return length - 1 in winners


def puzzle_from(chance: random.Random, wanted: Counter[int]) -> Puzzle | None:
    """The longest of one game that is still wanted."""
    wins = []
    for game in self_play(chance):
        if not (length := length_of(game, FULL)):
            break
        if len(game.moves) <= _MOST_STONES:
            wins.append((length, setup_of(game)))
    for length, setup in sorted(wins, reverse=True):
        game = Gomoku(setup)
        # With no threat to fear, a side that is ahead could win by almost any move.
        if length < min(+wanted) or length_of(after(game, -1, 1), BRIEF // 2) < 2:
            continue
        while shorter := length_of(game, BRIEF, length - 1):
            length = shorter
        suits = wanted[length] and is_fair(setup, length) and not length_of(game, _DEEP, length - 1)
        if suits and (puzzle := solved(setup, length)):
            return puzzle
    return None


def packed(puzzles: list[Puzzle]) -> bytes:
    """As firmware.model.puzzles reads them."""
    lengths, _, _, setups = zip(*sorted(puzzles), strict=True)
    return bytes([len(setups), *lengths, *map(len, setups)]) + b"".join(setups)


@click.command(help=__doc__)
@click.option("--seed", default=0, show_default=True)
@click.option("-o", "output", type=click.Path(dir_okay=False, path_type=Path), default=PATH)
def main(seed: int, output: Path) -> None:
    wanted, puzzles = Counter(WANTED), []
    for number in count():
        if puzzle := puzzle_from(random.Random(f"{seed} {number}"), wanted):
            puzzles.append(puzzle)
            wanted[puzzle.length] -= 1
            click.echo(f"Game {number}: a win in {puzzle.length}; {wanted.total()} more to find")
            if not wanted.total():
                break
    output.write_bytes(packed(puzzles))


if __name__ == "__main__":
    main()
