"""Holds the console's review against solved positions: python -m benchmarks.review_solved FILE...

A line of JSON has `moves`, as `[x, y]`. In four-in-a-row it lists all `best` moves, and every move
is tried. In gomoku it has `vcf_plies`, the length of a win by fours, which a far move passes over.
"""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from benchmarks.options import FILE
from dotcade.reviewing import steps
from firmware.games.four.rules import SIZE as FOUR_SIDE
from firmware.games.gomoku.prover import SURE_PLIES
from firmware.games.gomoku.rules import SIZE
from firmware.games.rows_review import MISSED_WIN, Finding, Review
from firmware.model.record import Record


def of_the_last_move(record: Record) -> list[Finding]:
    review, last = Review(record), len(record.moves) - 1
    for _ in steps(review, record):
        if review.left <= last:
            break
    return review.findings


def trials(solved: dict[str, Any]) -> Iterator[tuple[str, bool]]:
    """What was tried, and whether the review was right."""
    side = FOUR_SIDE if "best" in solved else SIZE
    moves, best = ([y * side + x for x, y in solved.get(key, ())] for key in ("moves", "best"))
    free = [cell for cell in range(side * side) if cell not in moves]
    for cell in free if best else ():
        better = {found.better for found in of_the_last_move(Record("four", moves=[*moves, cell]))}
        yield "moves of four-in-a-row", bool(better) != (cell in best) and better <= set(best)
    if 0 < (solved.get("vcf_plies") or 0) <= SURE_PLIES:
        far = max(free, key=lambda cell: min(abs(cell - move) for move in moves))
        findings = of_the_last_move(Record("gomoku", moves=[*moves, far]))
        yield "missed wins by fours", any(found.kind == MISSED_WIN for found in findings)


@click.command(help=__doc__)
@click.argument("files", type=FILE, nargs=-1, required=True)
def main(files: tuple[Path, ...]) -> None:
    lines = [line for file in files for line in file.read_text().splitlines()]
    counts = Counter(trial for line in lines for trial in trials(json.loads(line)))
    for kind in sorted({kind for kind, _ in counts}):
        right = counts[kind, True]
        click.echo(f"Right in {right} of {right + counts[kind, False]} {kind}")


if __name__ == "__main__":
    main()
