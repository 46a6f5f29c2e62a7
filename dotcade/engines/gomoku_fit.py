"""Fits the gomoku opponent's weights to its own games. It needs numpy.

python -m dotcade.engines.gomoku_fit GAMES...   (gomoku_games writes them)
"""

from bisect import bisect
from collections.abc import Callable
from itertools import combinations_with_replacement
from pathlib import Path

import click
import numpy as np
from numpy.typing import NDArray

from dotcade.engines import gomoku_patterns as patterns
from dotcade.engines.gomoku_lessons import WORTH_COUNT, Lessons, read_lessons
from dotcade.errors import UserError
from firmware.games.gomoku.chart import CHAIN, FORK, SHARP

PATH = patterns.PATH.with_name("weights.bin")
KINDS = patterns.kinds()
TIERS = [
    kind - FORK + 3 if kind >= FORK else (kind >= SHARP) + (kind >= CHAIN)
    for kind in range(len(KINDS))
]
UNITS, TOTALS = 8, 3
SIGNS = np.array([-1, 1] * (UNITS // 2), np.float32)
BATCH = 256
SCORE_COLUMNS = (0, 64, 128, 137, 146, 210)  # Where each of a move's five scores starts.
# Eight grades of kind, coarse enough that each pair of them can have a score.
GRADES = [bisect((1, 2, 3, 7, 25, 26, SHARP), kind) for kind in range(len(KINDS))]
_UNIT_SCALE = (200 / 4 * 256) ** 0.5  # Makes one unit of log-odds 200.

Floats = NDArray[np.float32]
Rows = NDArray[np.int64]


def likeness() -> Floats:
    """Each kind as its shapes, their pairs and itself, so that rare kinds learn from others."""
    shapes = sorted({shape for kind in KINDS for shape in kind})
    pairs = list(combinations_with_replacement(shapes, 2))
    rows = [
        [kind.count(shape) for shape in shapes]
        + [0.35 * kind.count(a) * (kind.count(b) - (a == b)) * (1 + (a != b)) for a, b in pairs]
        + [0.5 * (kind == other) * bool(kind) for other in KINDS]
        for kind in KINDS
    ]
    return np.array(rows, np.float32)


def descend(
    weights: list[Floats],
    rates: list[float],
    slopes: Callable[[Rows], list[Floats]],
    examples: int,
    epochs: int,
) -> None:
    """Adam, in place, with rates that fall to nothing."""
    chance = np.random.default_rng(0)
    means, squares = [0 * w for w in weights], [0 * w for w in weights]
    steps = -(-epochs * examples // BATCH)
    for step in range(steps):
        batch = slopes(chance.integers(examples, size=BATCH))
        for w, rate, slope, mean, square in zip(weights, rates, batch, means, squares, strict=True):
            slope += w * (2 * BATCH / examples)
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            w -= rate * (1 - step / steps) * mean / (np.sqrt(square) + 1e-3)


def pack_values(units: Floats, worths: Floats, biases: Floats) -> bytes:
    """In the judge's order. It shifts a unit's sum by six bits, and the squares' total by eight."""
    tables = (
        np.rint(units.T * _UNIT_SCALE * 64).astype("<i2"),
        (np.rint(worths).astype(int) << [0, 10, 20]).sum(1).astype("<i4"),
        np.array(TIERS, np.uint8),
        np.rint(biases.T * _UNIT_SCALE).astype("<i2"),
    )
    return b"".join(table.tobytes() for table in tables)


def first_weights() -> bytes:
    """Where training starts: more and longer lines are better, for the side to move above all."""
    strengths = np.sqrt([sum(kind) for kind in KINDS]).astype(np.float32)
    worths = np.tile(strengths[:, None], (WORTH_COUNT // len(KINDS), TOTALS))
    units = np.zeros((2 * TOTALS, UNITS), np.float32)
    units[0, 1], units[TOTALS, 0] = 0.012, 0.01
    scores = np.zeros(SCORE_COLUMNS[-1], np.uint8)
    scores[: 2 * len(KINDS)] = np.append(10 * strengths, 8 * strengths)
    biases = np.ones((12, UNITS), np.float32)
    return pack_values(units, worths, biases) + bytes(GRADES) + 3 * scores.tobytes()


def fit_values(lessons: Lessons, epochs: int, seed: int) -> bytes:
    counts, chances = lessons.counts, lessons.chances
    tiers = np.eye(12, dtype=np.uint8)[np.array(TIERS)[lessons.sharpest] + [0, 6]].sum(1, np.uint8)
    chance, kinds = np.random.default_rng(seed), likeness()
    # Each further set of worths is the one before it, plus a change that depends on the shapes.
    sets = np.tri(WORTH_COUNT // len(KINDS), dtype=np.float32)
    basis = np.hstack([np.kron(sets[:, :1], kinds), np.kron(sets[:, 1:], kinds[:, : -len(KINDS)])])
    shared = np.zeros((basis.shape[1], TOTALS), np.float32)
    shared[:6] = np.outer([0.01, 0.01, 0.04, 0.15, 0.2, 0.4], np.ones(TOTALS))
    shared *= chance.uniform(0.3, 1.7, shared.shape)
    inputs = chance.normal(0, 0.1, (2 * TOTALS, UNITS)).astype(np.float32)
    biases = np.full((12, UNITS), 0.2, np.float32)
    rounded: Floats | None = None

    def slopes(rows: Rows) -> list[Floats]:
        worths = np.maximum(basis @ shared, 0) if rounded is None else rounded
        seen = counts[rows].reshape(-1, WORTH_COUNT).astype(np.float32)
        totals = (seen @ worths).reshape(len(rows), -1)
        units = np.maximum(totals @ inputs + tiers[rows] @ biases, 0)
        errors[rows] = 1 / (1 + np.exp(-(units**2 @ SIGNS / 4).clip(-30, 30))) - chances[rows]
        back = errors[rows, None] * SIGNS * units / 2
        by_kind = seen.T @ (back @ inputs.T).reshape(-1, TOTALS)
        by_kind *= (worths > 0) | (by_kind < 0)
        return [totals.T @ back, tiers[rows].T @ back, basis.T @ by_kind]

    errors = np.zeros(len(chances), np.float32)
    descend([inputs, biases, shared], [0.005, 0.01, 0.001], slopes, len(chances), epochs)
    # Ten bits hold a total, so round the worths with room to spare and let the units adapt.
    worths = np.maximum(basis @ shared, 0)
    scale = 800 / np.quantile(counts.reshape(-1, WORTH_COUNT) @ worths, 0.9999, axis=0).clip(1)
    whole = np.rint(worths * scale)
    rounded = (whole / scale).astype(np.float32)
    descend([inputs, biases], [0.002] * 2, lambda rows: slopes(rows)[:2], len(chances), epochs // 4)
    click.echo(f"{len(chances):,} positions: mean squared error {np.mean(errors**2):.5f}")
    return pack_values(inputs / np.tile(scale, 2)[:, None], whole, biases)


def fit_scores(choices: NDArray[np.uint8], epochs: int) -> bytes:
    """Softmax over each position's moves, of which the first was the search's choice."""
    kinds, grades = likeness(), np.array(GRADES, np.uint8)
    plain = SCORE_COLUMNS[-1] - 128  # The scores that are not by a kind share nothing.
    basis = np.zeros((SCORE_COLUMNS[-1], 2 * kinds.shape[1] + plain), np.float32)
    basis[:64, : kinds.shape[1]] = basis[64:128, kinds.shape[1] : -plain] = kinds
    basis[128:, -plain:] = np.eye(plain)
    shared = np.zeros(basis.shape[1], np.float32)

    def slopes(rows: Rows) -> list[Floats]:
        moves = choices[rows]
        listed = moves[:, :, 0] | moves[:, :, 1] > 0
        read = moves[listed]
        pairs = grades[read[:, 0]] * 8 + grades[read[:, 1]]
        columns = np.column_stack([read, pairs]) + np.array(SCORE_COLUMNS[:-1])
        odds = np.zeros(listed.shape)
        odds[listed] = np.exp((basis @ shared)[columns].sum(1))
        odds /= odds.sum(1, keepdims=True)
        odds[:, 0] -= 1
        by_column = np.bincount(columns.ravel(), odds[listed].repeat(5), len(basis))
        return [basis.T @ by_column.astype(np.float32)]

    descend([shared], [0.03], slopes, len(choices), epochs)
    tables = np.split(np.rint(basis @ shared * 16).astype(int), SCORE_COLUMNS[1:-1])
    return b"".join(bytes((table - table.min()).clip(0, 255).tolist()) for table in tables)


def fit(lessons: Lessons, epochs: int, seed: int) -> bytes:
    """A whole weights.bin."""
    scores = [fit_scores(choices, max(epochs // 8, 1)) for choices in lessons.choices]
    return fit_values(lessons, epochs, seed) + bytes(GRADES) + b"".join(scores)


@click.command()
@click.argument("games", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--epochs", type=click.IntRange(4), default=40, help="Passes over the positions.")
@click.option("--seed", type=click.IntRange(0), default=0, help="For the network's first weights.")
@click.option("-o", "output", default=PATH, type=click.Path(dir_okay=False, path_type=Path))
def main(games: tuple[Path, ...], epochs: int, seed: int, output: Path) -> None:
    """Fit the weights to files of GAMES."""
    try:
        output.write_bytes(fit(read_lessons(games), epochs, seed))
    except (UserError, OSError) as error:
        raise click.ClickException(str(error)) from None


if __name__ == "__main__":
    main()
