"""`dotcade review`."""

import json
import sys
from pathlib import Path

import click

from dotcade.errors import UserError
from dotcade.files import read_game, sgf, write_file
from dotcade.files.games import start_of
from dotcade.files.sgf_syntax import read_trees
from dotcade.options import number_option
from dotcade.printing.page import FORMATS
from dotcade.printing.review import draw_review
from dotcade.reviewing import ANALYSTS, steps
from dotcade.reviewing.annotating import annotated
from dotcade.reviewing.words import in_order, kind_of, sentences
from firmware.games.rows import Rows
from firmware.games.rows_review import Review
from firmware.model.record import Record


@click.command("review")
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "-o",
    "--output",
    metavar="OUT",
    type=click.Path(path_type=Path),
    help="Also write an .sgf with comments and variations, or a .pdf or .png with a graph.",
)
@click.option("--json", "as_json", is_flag=True, help="Print each finding as a line of JSON.")
@number_option
def command(file: Path, output: Path | None, as_json: bool, number: int | None) -> None:
    """Name the mistakes in a game of gomoku or four-in-a-row.

    FILE is a .dotcade, .psq, .sgf or .xvo file. Cells are named from A1 at the top left.
    """
    record, facts = read_game(file, number), {}
    if file.suffix.lower() == ".sgf":  # Nobody played its opening stones, so they are not judged.
        game = read_trees(file.read_bytes())[(number or 1) - 1]
        record, facts = sgf.record_in(game, in_turns=False), game.sequence[0]
    if record.game not in ANALYSTS:
        raise UserError(f"{file} holds {record.game}; give a game of gomoku or four-in-a-row")
    if output:
        _check(output, file, record)
    review = Review(record, deep=True)
    left, hidden = len(record.moves), not sys.stderr.isatty()
    with click.progressbar(length=left, label="Reviewing", file=sys.stderr, hidden=hidden) as bar:
        for _ in steps(review, record):
            if review.left < left:
                bar.update(1)
                left -= 1
    for line in (_json if as_json else sentences)(record, review):
        click.echo(line)
    if output and output.suffix.lower() in FORMATS:
        write_file(output, draw_review(record, review).encode(output.suffix.lower()))
    elif output:
        write_file(output, annotated(record, review, facts))


def _check(output: Path, file: Path, record: Record) -> None:
    """Before the review, which takes a while."""
    suffixes = (".sgf",) * (record.game == "gomoku") + FORMATS
    if output.suffix.lower() not in suffixes:
        raise UserError(
            f"{output}: for a review of this game, end the name in {' or '.join(suffixes)}"
        )
    if not output.parent.is_dir():
        raise UserError(f"{output}: cannot be written: there is no folder {output.parent}")
    if output.exists() and output.samefile(file):
        raise UserError(
            f"{output}: the review would replace the game's own file; give another name"
        )


def _json(record: Record, review: Review) -> list[str]:
    board = start_of(record)
    assert isinstance(board, Rows)
    return [
        json.dumps(
            {
                "move": finding.at + 1,
                "kind": kind_of(finding),
                "better": divmod(finding.better, board.width)[::-1],
            }
        )
        for finding in in_order(review)
    ]
