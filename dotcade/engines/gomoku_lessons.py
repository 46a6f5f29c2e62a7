"""Turns games of gomoku self-play into examples for gomoku_fit. It needs numpy."""

import json
import math
from array import array
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from dotcade.errors import UserError
from firmware.games.gomoku.chart import BEARINGS, FORK, KINDS, MOST_SHARP, SHARP, STONE_LOG, Chart
from firmware.games.gomoku.judge import CHECKED, PRESSED, Judge
from firmware.games.gomoku.node import LIKELY
from firmware.games.gomoku.rules import Gomoku

# How much of a position's chance comes from the next one's, and not from its own search.
FORESIGHT = 0.8
MOST_CHOICES = 128

Bytes = NDArray[np.uint8]


@dataclass
class Lessons:
    counts: Bytes  # Position, side to move or other, kind: the number of such points.
    sharpest: Bytes  # Position, side to move or other: the highest kind.
    chances: NDArray[np.float32]  # That the side to move wins.
    # For each threat: position, move (the best first, zeros last), what its four scores read.
    choices: list[Bytes]


def chances_of(moves: list[int], searches: list[list[int] | None], last: float) -> list[float]:
    """Work back from the last position's chance, starting afresh at each random move."""
    chances = [last]
    for move, search in zip(moves[::-1], searches[::-1], strict=True):
        chance = 1 - chances[-1]
        if search:
            own = 1 / (1 + math.exp(-search[1] / 200))
            chance = own + FORESIGHT * (chance - own) if move == search[0] else own
        chances.append(chance)
    return chances[:0:-1]


class Reader:
    def __init__(self) -> None:
        self._chart = Chart(array("i", [0] * 64), STONE_LOG)
        self._judge = Judge(self._chart)
        self.counts: list[Bytes] = []
        self.sharpest: list[tuple[int, int]] = []
        self.chances: list[float] = []
        self.choices: list[list[Bytes]] = [[], [], []]

    def read(self, moves: list[int], searches: list[list[int] | None], last: float) -> None:
        chart, judge = self._chart, self._judge
        sum(chart.sync(Gomoku()))
        for ply, chance in enumerate(chances_of(moves, searches, last)):
            side = ply % 2
            if search := searches[ply]:
                # A sync for each position would take ten times as long as listing these here.
                kinds = np.frombuffer(KINDS, np.uint8)[np.frombuffer(chart.codes, np.uint8)]
                sharp = array("H", np.flatnonzero(kinds >= SHARP)[:MOST_SHARP].tolist())
                chart.sharp[: len(sharp)], chart.sharp_count = sharp, len(sharp)
                judge.survey(side)
                own, other = kinds[side::2], kinds[1 - side :: 2]
                if judge.own < FORK << 10 or judge.other >= SHARP << 10:  # Or it is plainly won.
                    tally = [np.bincount(column, minlength=64) for column in (own, other)]
                    self.counts.append(np.array(tally).astype(np.uint8))
                    self.sharpest.append((judge.own >> 10, judge.other >> 10))
                    self.chances.append(chance)
                if search[1] > -LIKELY:
                    self._add_choice(own, other, search[0], moves[ply - 1], moves[ply - 2])
            chart.place(2 * moves[ply] + side)
            chart.logged = 0

    def _add_choice(self, own: Bytes, other: Bytes, best: int, last: int, before: int) -> None:
        judge = self._judge
        if judge.threat == CHECKED:
            judge.gather(True)
            cells = {point >> 1 for point in judge.points[: judge.total]}
        else:
            cells = set(np.flatnonzero(own | other).tolist())
        if best in cells and len(cells) > 1:
            order = np.array([best, *sorted(cells - {best})][:MOST_CHOICES])
            before = judge.other >> 1 & 511 if judge.threat == PRESSED else before
            bearings = np.frombuffer(BEARINGS, np.uint8)
            rows = np.zeros((4, MOST_CHOICES), np.uint8)
            columns = own[order], other[order], bearings[order - last], bearings[order - before]
            rows[:, : len(order)] = columns
            self.choices[judge.threat].append(rows.T)


def read_lessons(paths: Iterable[Path]) -> Lessons:
    reader = Reader()
    for path in paths:
        for number, line in enumerate(path.read_bytes().splitlines(), 1):
            try:
                reader.read(**json.loads(line))
            except (ValueError, TypeError, IndexError):
                raise UserError(f"{path}, line {number}: not a game from gomoku_games") from None
    if not (reader.counts and all(reader.choices)):
        raise UserError("too few positions to learn from; play more games")
    return Lessons(
        np.array(reader.counts),
        np.array(reader.sharpest, np.uint8),
        np.array(reader.chances, np.float32),
        [np.array(rows) for rows in reader.choices],
    )
