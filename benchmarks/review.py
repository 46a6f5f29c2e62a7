"""Holds gomoku's review against another engine: python -m benchmarks.review ENGINE

ENGINE is a command that takes INFO max_node, and prints `Eval +M9` for a forced win, as Rapfi does.
The games are between the console's levels, under each rule in turn.
"""

import re
import subprocess
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile
from statistics import median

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
_PAIRS = [("easy", "casual"), ("fair", "normal"), ("casual", "casual"), ("tough", "normal")]
_LONGEST = 70
_WON = 30_000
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
    def __init__(self, command: list[str], nodes: int) -> None:
        self._command, self._nodes = command, nodes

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
        pipe, said = subprocess.PIPE, ""
        with subprocess.Popen(self._command, stdin=pipe, stdout=pipe, text=True) as engine:
            print(*lines, "DONE", sep="\n", file=engine.stdin, flush=True)
            for line in engine.stdout or ():
                if line[0].isdigit():
                    engine.kill()
                    return free_cell(board, line), said
                said += line
        raise click.ClickException(f"the engine made no move, and said {said!r}")


def verdicts(judge: Judge, record: Record, finding: Finding) -> Iterator[tuple[str, bool]]:
    """What the finding says, and whether the engine disputes it."""

    def after(move: int) -> Gomoku:
        board = board_of(record)
        for made in [*list(record.moves)[: finding.at], move]:
            board.play(made)
        return board

    missed, played = finding.kind == MISSED_WIN, record.moves[finding.at]
    got, better = -judge.value(after(played)), -judge.value(after(finding.better))
    if missed or finding.line:
        unseen = better != _WON if missed else got != -_WON
        yield "forced wins, at a look", unseen
        board = after(finding.better if missed else played)
        yield "forced wins, once played out", unseen and not judge.loses(board, board.turn ^ missed)
    elif finding.kind == LOSING_MOVE:
        yield "losing moves by estimate", got != -_WON
    else:
        yield "mistakes by estimate", better <= got
    if missed:
        yield "wins thrown away", got == _WON
    else:
        yield "better moves that do not lose", better == -_WON


@click.command(help=__doc__)
@click.argument("engine")
@click.option("--depth", type=click.Choice(DEPTHS), default=DEPTHS[0], show_default=True)
@click.option("--games", type=click.IntRange(1), default=120, show_default=True)
@click.option("--seed", default=0, help="The first game's.")
@click.option("--nodes", type=click.IntRange(1), default=30_000, show_default=True)
def main(engine: str, depth: str, games: int, seed: int, nodes: int) -> None:
    try:
        judge = Judge(Entrant("judge", engine).arguments(), nodes)
    except UserError as error:
        raise click.ClickException(str(error)) from None
    said: Counter[str] = Counter()
    disputed: Counter[str] = Counter()
    firsts = []
    for number in range(seed, seed + games):
        record = game(number)
        review = Review(record, depth == "desktop")
        work = steps(review, record, depth != "short")
        firsts.append(sum(takewhile(lambda _: not review.findings, work)))  # noqa: B023
        sum(work)
        for finding in review.findings:
            for claim, denied in verdicts(judge, record, finding):
                said[claim] += 1
                disputed[claim] += denied
                if denied:
                    click.echo(f"Game {number}, move {finding.at + 1}: one of the {claim}")
    for claim, count in said.items():
        click.echo(f"Disputed: {disputed[claim]} of {count} {claim}")
    click.echo(f"Lines to the first finding: median {median(firsts):,.0f}, most {max(firsts):,}")


if __name__ == "__main__":
    main()
