"""Holds gomoku's review against another engine: python -m benchmarks.review ENGINE

ENGINE is a command that takes INFO max_node, and prints `Eval +M9` for a forced win, as Rapfi does.
The games are between the console's levels, under each rule in turn.
"""

import re
import subprocess
import time
from collections import Counter
from collections.abc import Iterator
from subprocess import PIPE

import click

from dotcade.engines.openings import random_openings
from dotcade.engines.process import Entrant
from dotcade.engines.protocol import RULE_NUMBERS, cell_name, free_cell
from dotcade.errors import UserError
from dotcade.files.stones import board_of, empty_record
from dotcade.reviewing import steps
from firmware.games.gomoku.opponent import GomokuOpponent
from firmware.games.gomoku.prover import Prover
from firmware.games.gomoku.rules import FREESTYLE, RULES, Gomoku
from firmware.games.rows_review import LOSING_MOVE, MISSED_WIN, Finding, Review
from firmware.model.record import Record
from firmware.model.rng import Rng
from firmware.model.rules import RESULTS

DEPTHS = ("console", "short", "desktop")
_PAIRS = [("easy", "casual"), ("fair", "normal"), ("casual", "casual"), ("easy", "easy")]
_LONGEST = 70
_WON = 30_000
_PAUSE_S = 0.02  # Rapfi can drop a command that comes sooner after its move.
_PROVING_LINES = 30_000_000


def game(seed: int) -> Record:
    rule = RULES[seed % len(RULES)]
    side = 20 if rule == FREESTYLE else 15
    record = empty_record(side, side, rule)
    board, opponent = board_of(record), GomokuOpponent(Rng(seed))
    for move in random_openings(1, "gomoku", side, seed)[0]:
        board.play(move)
    while not board.result and len(board.moves) < _LONGEST:
        sum(opponent.think(board, _PAIRS[seed % len(_PAIRS)][board.turn ^ seed >> 2 & 1]))
        board.play(opponent.move)
    record.moves = list(board.moves)
    return record


class Judge:
    def __init__(self, engine: subprocess.Popen[str], nodes: int) -> None:
        self._engine, self._nodes = engine, nodes

    def value(self, board: Gomoku) -> int:
        """For the side to move. A move that is forced gets no value, so that is played."""
        if board.result:
            return -_WON * bool(board.line)
        move, said = self._think(board)
        if values := re.findall(r"Eval ([-+]?)(M?)(\d+|\*)", said):
            sign, mate, number = values[-1]
            return (_WON if mate else int(number)) * (-1 if sign == "-" else 1)
        board.play(move)
        value = -self.value(board)
        board.take_back(move)
        return value

    def loses(self, board: Gomoku, winner: int) -> bool:
        """Whether the engine does, if it defends against the prover."""
        prover = Prover(board, 32768)
        while not board.result:
            if board.turn != winner:
                board.play(self._think(board)[0])
            elif sum(prover.win(board, _PROVING_LINES)) and prover.plies:
                board.play(prover.move)
            else:
                return False
        return board.result == RESULTS[winner]

    def _think(self, board: Gomoku) -> tuple[int, str]:
        info = f"rule {RULE_NUMBERS[board.rule]}", f"max_node {self._nodes}", "timeout_turn 600000"
        lines = [f"START {board.width}", *(f"INFO {line}" for line in info), "BOARD"]
        for at, cell in enumerate(board.moves):
            lines.append(f"{cell_name(cell, board.width)},{1 + (at % 2 != board.turn)}")
        time.sleep(_PAUSE_S)
        print(*lines, "DONE", sep="\n", file=self._engine.stdin, flush=True)
        said = ""
        for line in self._engine.stdout or ():
            if line[0].isdigit():
                return free_cell(board, line), said
            said += line
        raise click.ClickException(f"the engine made no move, and said {said!r}")


def after(record: Record, at: int, move: int) -> Gomoku:
    board = board_of(record)
    for made in [*list(record.moves)[:at], move]:
        board.play(made)
    return board


def of_the_win(judge: Judge, record: Record, finding: Finding) -> Iterator[tuple[str, bool]]:
    """What is claimed, and whether the engine disputes it."""
    missed = finding.kind == MISSED_WIN
    board = after(record, finding.at, finding.better if missed else record.moves[finding.at])
    unseen = judge.value(board) != (-_WON if missed else _WON)
    yield "wins at a look", unseen
    yield "wins once played out", unseen and not judge.loses(board, board.turn ^ missed)


def of_the_rest(
    judge: Judge, record: Record, finding: Finding, proved: bool
) -> Iterator[tuple[str, bool]]:
    if finding.kind == MISSED_WIN:
        return
    better = -judge.value(after(record, finding.at, finding.better))
    yield "defences", better == -_WON
    if not proved:
        got = -judge.value(after(record, finding.at, record.moves[finding.at]))
        yield "estimates", got != -_WON if finding.kind == LOSING_MOVE else better <= got


def judged(judge: Judge, record: Record, depth: str, only_wins: bool) -> Iterator[tuple[str, bool]]:
    review = Review(record, depth == "desktop")
    sum(steps(review, record, depth != "short"))
    for finding in review.findings:
        if proved := finding.kind == MISSED_WIN or finding.line:
            yield from of_the_win(judge, record, finding)
        if not only_wins:
            yield from of_the_rest(judge, record, finding, bool(proved))


@click.command(help=__doc__)
@click.argument("engine")
@click.option("--depth", type=click.Choice(DEPTHS), default=DEPTHS[0], show_default=True)
@click.option("--games", type=click.IntRange(1), default=40, show_default=True)
@click.option("--seed", default=0, help="The first game's.")
@click.option("--nodes", type=click.IntRange(1), default=30_000, show_default=True)
@click.option("--only-wins", is_flag=True, help="Judge only the wins that were proved.")
def main(engine: str, depth: str, games: int, seed: int, nodes: int, only_wins: bool) -> None:
    try:
        command = Entrant("judge", engine).arguments()
    except UserError as error:
        raise click.ClickException(str(error)) from None
    counts: Counter[tuple[str, bool]] = Counter()
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, text=True) as process:
        for number in range(seed, seed + games):
            counts.update(judged(Judge(process, nodes), game(number), depth, only_wins))
            disputes = (
                f"{counts[claim, True]} of {counts[claim, True] + counts[claim, False]} {claim}"
                for claim in sorted({claim for claim, _ in counts})
            )
            click.echo(f"Disputed up to game {number}: {'; '.join(disputes)}")


if __name__ == "__main__":
    main()
