"""Finds the moves that mattered in a game of rows. Each game's `analyst.py` weighs its positions.

A score is for the side to move, from -SURE to SURE. Only a proof gives either of those.
"""

from __future__ import annotations

from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Protocol

    from firmware.games.rows import Rows
    from firmware.model.record import Record

    class Analyst(Protocol):
        score: int  # Of the position.
        got: int  # Of the move that was played.
        better: int  # The move that was played, unless it can show one that is much better.

        def weigh(self, position: Rows, played: int, got: int, lines: int) -> Iterator[int]:
            """`got` is what the rest of the game has shown. One search may take `lines`."""

        def weigh_last(self, position: Rows, lines: int) -> Iterator[int]:
            """Set the `score` of a game that stops short, as when a player resigns."""

        def follow(self, position: Rows, winner: int, lines: int) -> Iterator[int]:
            """Make the moves by which this side wins, if it can prove that it does."""


MISSED_WIN, LOSING_MOVE, MISTAKE = "missed_win", "losing_move", "mistake"  # Keys of words.
SURE, LIKELY = 100, 99  # A win that is proved, and one against which no defence was found.
DIRE = 90  # So far behind, a side is often lost, though no search shows it.
_MOVE_LINES = 100
_LINES, _DEEP_LINES = 300_000, 4_000_000  # For one search: on a console, and on the desktop.
# A console spends at most this share of what is left of its patience on one search, so that even a
# Pico has its first finding within 15 s.
_PATIENCE, _SHARES, _LEAST_LINES = 1_400_000, 5, 20_000


class Finding:
    """`at` counts from 0. `line` is forced: it begins with the missed win, or the move played."""

    line: array[int] | None = None  # Until it has been looked for. It is empty if there is none.

    def __init__(self, at: int, kind: str, better: int, forced: bool) -> None:
        self.at, self.kind, self.better = at, kind, better
        if not forced:
            self.line = array("H")


class Review:
    """Works back from the end, since what happened next says where to look.

    `findings` has the latest move first. `scores` has one for each position from `left` on.
    """

    _decided = False  # Whether the losing move has been found, or there is none.

    def __init__(self, record: Record, deep: bool = False) -> None:
        self._moves = record.moves
        self.deep, self._lines = deep, _DEEP_LINES if deep else _LINES
        self.findings: list[Finding] = []
        self.left = len(record.moves)  # The moves that are yet to be weighed.
        self.scores = array("b", bytes(self.left + 1))

    def run(self, position: Rows, analyst: Analyst) -> Iterator[int]:
        """Takes the first position for its own. If it is dropped, another call goes on."""
        moves, spent = self._moves, 0
        while True:
            for finding in self.findings:
                if finding.line is None:
                    yield from self._seek(position, finding.at)
                    yield from self._play_out(position, analyst, finding)
            if not self.left:
                return
            lines = self._lines
            if not (self.deep or self.findings) and abs(self.scores[self.left]) >= LIKELY:
                lines = max(min(lines, (_PATIENCE - spent) // _SHARES), _LEAST_LINES)
            yield from self._seek(position, self.left)
            if self.left == len(moves):
                yield from self._weigh_the_end(position, analyst, lines)
            at = self.left - 1
            position.take_back(moves[at])
            for work in analyst.weigh(position, moves[at], -self.scores[at + 1], lines):
                spent += work
                yield work
            self._note(at, analyst)

    def _seek(self, position: Rows, count: int) -> Iterator[int]:
        while len(position.moves) != count:
            if len(position.moves) > count:
                position.take_back(position.moves[-1])
            else:
                position.play(self._moves[len(position.moves)])
            yield _MOVE_LINES

    def _weigh_the_end(self, position: Rows, analyst: Analyst, lines: int) -> Iterator[int]:
        if position.result:
            self.scores[-1] = -SURE * bool(position.line)
        else:
            yield from analyst.weigh_last(position, lines)
            self.scores[-1] = analyst.score

    def _note(self, at: int, analyst: Analyst) -> None:
        score, got, better = analyst.score, analyst.got, analyst.better
        self.left, self.scores[at], self.scores[at + 1] = at, score, -got
        if better == self._moves[at]:
            return
        ending = self.scores[-1] * (-1) ** (len(self._moves) - at)
        losing = got <= -LIKELY and ending <= -LIKELY and not self._decided
        if losing:
            self._decided = True
            self.findings.append(Finding(at, LOSING_MOVE, better, True))
        if score == SURE:
            self.findings.append(Finding(at, MISSED_WIN, better, True))
        elif not losing and (got == -SURE or score > -DIRE):  # Or else it lost next to nothing.
            self.findings.append(Finding(at, MISTAKE, better, got <= -LIKELY))

    def _play_out(self, position: Rows, analyst: Analyst, finding: Finding) -> Iterator[int]:
        missed, at = finding.kind == MISSED_WIN, finding.at
        position.play(finding.better if missed else self._moves[at])
        yield from analyst.follow(position, position.turn ^ missed, self._lines)
        end = len(position.moves) if position.line else at
        finding.line = array("H", [position.moves[index] for index in range(at, end)])
        yield from self._seek(position, at)
