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
from firmware.games.gomoku.chart import (
    BEARINGS,
    FORK,
    KINDS,
    MOST_SHARP,
    POINT_MASK,
    RIVALS,
    SHARP,
    STONE_LOG,
    Chart,
)
from firmware.games.gomoku.judge import CHECKED, PRESSED, Judge
from firmware.games.gomoku.node import LIKELY
from firmware.games.gomoku.rules import Gomoku

# How much of a position's chance comes from the next one's, and not from its own search.
FORESIGHT = 0.8
MOST_CHOICES = 128
WORTH_COUNT = max(RIVALS) + 64
_KINDS, _RIVALS, _BEARINGS = (np.frombuffer(table, np.uint8) for table in (KINDS, RIVALS, BEARINGS))

Bytes = NDArray[np.uint8]


@dataclass
class Lessons:
    counts: Bytes  # Position, side to move or other, worth: the number of points that have it.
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
    """Collects the lessons of one game after another."""

    def __init__(self) -> None:
        self._chart = Chart(array("i", [0] * WORTH_COUNT), STONE_LOG)
        self._judge = Judge(self._chart)
        self.counts: list[Bytes] = []
        self.sharpest: list[Bytes] = []
        self.chances: list[NDArray[np.float32]] = []
        self.choices: list[list[Bytes]] = [[], [], []]

    def read(self, moves: list[int], searches: list[list[int] | None], last: float) -> None:
        chart = self._chart
        sum(chart.sync(Gomoku()))
        seen, chances = [], []
        for ply, chance in enumerate(chances_of(moves, searches, last)):
            if search := searches[ply]:
                kinds = _KINDS[np.frombuffer(chart.codes, np.uint8)]
                sides = kinds.reshape(-1, 2).T[:: -1 if ply % 2 else 1]
                seen.append(sides)
                chances.append(chance)
                if search[1] > -LIKELY:
                    self._survey(kinds, ply % 2)
                    self._add_choice(sides, search[0], moves[ply - 1], moves[ply - 2])
            chart.place(2 * moves[ply] + ply % 2)
            chart.logged = 0
        if seen:
            self._add_positions(np.array(seen), np.array(chances, np.float32))

    def lessons(self) -> Lessons:
        if not (self.counts and all(self.choices)):
            raise UserError("too few positions to learn from; play more games")
        return Lessons(
            np.concatenate(self.counts),
            np.concatenate(self.sharpest),
            np.concatenate(self.chances),
            [np.array(rows) for rows in self.choices],
        )

    def _add_positions(self, kinds: Bytes, chances: NDArray[np.float32]) -> None:
        sharpest = kinds.max(2)
        # The search knows the value of the rest without asking the judge.
        undecided = (sharpest[:, 0] < FORK) | (sharpest[:, 1] >= SHARP)
        worths = (kinds + _RIVALS[kinds[:, ::-1]]).reshape(2 * len(kinds), -1)
        places = worths + WORTH_COUNT * np.arange(len(worths))[:, None]
        counts = np.bincount(
            places[kinds.reshape(worths.shape) > 0], minlength=WORTH_COUNT * len(worths)
        )
        self.counts.append(counts.reshape(len(kinds), 2, -1)[undecided].astype(np.uint8))
        self.sharpest.append(sharpest[undecided])
        self.chances.append(chances[undecided])

    def _survey(self, kinds: Bytes, side: int) -> None:
        """A sync for each position would take ten times as long as listing the sharp points."""
        sharp = array("H", np.flatnonzero(kinds >= SHARP)[:MOST_SHARP].tolist())
        self._chart.sharp[: len(sharp)], self._chart.sharp_count = sharp, len(sharp)
        self._judge.survey(side)

    def _add_choice(self, sides: Bytes, best: int, last: int, before: int) -> None:
        judge = self._judge
        if judge.threat == CHECKED:
            judge.gather(True)
            cells = np.unique(np.array(judge.points[: judge.total], int) >> 1)
        else:
            cells = np.flatnonzero(sides[0] | sides[1])
        others = cells[cells != best]
        if 0 < len(others) < len(cells):
            order = np.append(best, others)[:MOST_CHOICES]
            before = (judge.other & POINT_MASK) >> 1 if judge.threat == PRESSED else before
            rows = np.zeros((4, MOST_CHOICES), np.uint8)
            rows[:2, : len(order)] = sides[:, order]
            rows[2:, : len(order)] = _BEARINGS[order - last], _BEARINGS[order - before]
            self.choices[judge.threat].append(rows.T)


def read_lessons(paths: Iterable[Path]) -> Lessons:
    reader = Reader()
    for path in paths:
        for number, line in enumerate(path.read_bytes().splitlines(), 1):
            try:
                reader.read(**json.loads(line))
            except (ValueError, TypeError, IndexError):
                raise UserError(f"{path}, line {number}: not a game from gomoku_games") from None
    return reader.lessons()
