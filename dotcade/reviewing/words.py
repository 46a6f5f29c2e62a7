"""What a review says of each finding."""

from collections.abc import Sequence

from dotcade.files.games import cell_names, start_of
from firmware.games.rows_review import DIRE, LOSING_MOVE, MISSED_WIN, SURE, Finding, Review
from firmware.model.record import Record


def in_order(review: Review) -> list[Finding]:
    return review.findings[::-1]


def kind_of(finding: Finding) -> str:
    return finding.kind.replace("_", " ")


def mover(record: Record, finding: Finding) -> int:
    return start_of(record).turn ^ finding.at & 1


def verdict(
    record: Record, review: Review, finding: Finding, better: str, sequel: Sequence[str] = ()
) -> str:
    """`better` and the `sequel` of the line's first move are by names that the reader knows."""
    side, moves = mover(record, finding), " ".join(sequel)
    if finding.kind == MISSED_WIN:
        win = f"{'XO'[side]} could have won by force with {better}{moves and ', then '}{moves}."
        return win + " The move played wins more slowly." * (review.scores[finding.at + 1] == -SURE)
    if review.scores[finding.at] <= -DIRE:
        better += ", though the game may have been lost already"
    if finding.line:
        return f"{'OX'[side]} can now win by force{moves and ': '}{moves}. Better was {better}."
    harm = "it loses" if finding.kind == LOSING_MOVE else "it gives up much"
    return f"By the computer's estimate, {harm}. Better was {better}."


def sentences(record: Record, review: Review) -> list[str]:
    """One for each finding, with cells named as on a printed page."""
    names, said = cell_names(start_of(record)), []
    for finding in in_order(review):
        move = f"{'XO'[mover(record, finding)]} {names[record.moves[finding.at]]}"
        sequel = [names[cell] for cell in finding.line or ()][1:]
        words = verdict(record, review, finding, names[finding.better], sequel)
        said.append(f"{finding.at + 1}. {move}, {kind_of(finding)}. {words}")
    return said or ["No mistakes were found."]
