"""Weighs the moves of a game for its review: by proof, or else by the opponent's estimate."""

from __future__ import annotations

from firmware.games.gomoku.prover import SURE_PLIES, Prover
from firmware.games.rows_review import DIRE, LIKELY, SURE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator
    from typing import Any

    from firmware.games.rows import Rows

_GLANCE = 8  # Every move gets the lines of a search divided by this. One that stands out gets all.
_LARGE = 70  # The least score that a mistake throws away.
_WON = 8000  # The adviser's value, once it has found no defence.
_LEAST_ADVICE = 50_000  # The lines that it takes just to read a position with a stone less.
_MOST_FORCED = 6  # Moves that it follows to reach a position which it has an opinion of.
_DEFENCES = 3
_CLOSER = 5  # Times the lines, for a second look at a defence that is barely one.


class Analyst:
    """The `adviser` is the game's opponent. With none, it finds only what it can prove."""

    score = got = better = 0

    def __init__(self, position: Rows, adviser: Any, deep: bool = False) -> None:
        self._prover = Prover(position, 32768 if deep else 128)
        self._adviser, self._level = adviser, "max" if deep else "hard"
        self._deep, self._advice = deep, -1
        self._threat = -1  # The first move of the last win that was proved.

    def weigh(self, position: Rows, played: int, got: int, lines: int) -> Iterator[int]:
        prover = self._prover
        self.score = self.got = got
        self.better = played
        yield from prover.win(position, 0 if abs(got) >= LIKELY else lines // _GLANCE)
        if prover.plies:
            yield from self._won(position, played, lines)
        elif got >= LIKELY:
            self._threat = played
        elif got <= -LIKELY:
            yield from self._defend(position, played, lines)
        elif self._adviser:
            yield from self._compare(position, played, lines)
        if self.score == LIKELY and self.better != played:
            position.play(self.better)
            yield from prover.loss(position, lines)
            position.take_back(self.better)
            self.score = SURE if prover.plies else LIKELY

    def weigh_last(self, position: Rows, lines: int) -> Iterator[int]:
        for search, score in ((self._prover.win, SURE), (self._prover.loss, -SURE)):
            yield from search(position, lines)
            if self._prover.plies:
                self.score = score
                return
        self.score = (yield from self._estimate(position, lines)) if self._adviser else 0

    def follow(self, position: Rows, winner: int, lines: int) -> Iterator[int]:
        prover = self._prover
        line: list[int] = []
        if not position.result:
            yield from (prover.win if position.turn == winner else prover.loss)(position, 3 * lines)
            yield from prover.play_out(position, 3 * lines, prover.plies, line)
        for move in line:
            position.play(move)
            yield 300

    def _won(self, position: Rows, played: int, lines: int) -> Iterator[int]:
        """A slower win is no miss, unless an idle move passed over a short one."""
        prover = self._prover
        plies, move = prover.plies, prover.move
        self.score, self._threat = SURE, move
        if move == played:
            self.got = SURE
            return
        idle = plies == 1 or (plies <= SURE_PLIES and not prover.threatens(played))
        position.play(played)
        if abs(self.got) < SURE and not position.result:
            yield from prover.loss(position, lines)
            if prover.plies:
                self.got = SURE
            elif self.got > -LIKELY and self._adviser and plies > SURE_PLIES:
                self.got = max(self.got, -(yield from self._estimate(position, lines)))
        kept = self.got >= (SURE if plies <= SURE_PLIES else SURE - _LARGE // 2)
        if not position.line and (idle or not kept):
            self.better = move
        position.take_back(played)

    def _defend(self, position: Rows, played: int, lines: int) -> Iterator[int]:
        """The move that was played loses. Is there one that does not?"""
        prover, tried, self.score = self._prover, [played, -1], -LIKELY
        advised = self._adviser and lines >= _LEAST_ADVICE
        yield from prover.loss(position, lines // _GLANCE if advised else lines)
        moves = [prover.move, self._threat]
        if advised and not prover.plies:
            if (yield from self._estimate(position, lines)) == -LIKELY:
                return
            moves.insert(0, self._advice)
        while moves and not prover.plies and len(tried) < 2 + _DEFENCES:
            move = moves.pop(0)
            if move not in tried and position.legal(move):
                tried.append(move)
                score = yield from self._try(position, move, lines)
                if self._deep and -LIKELY < score <= -DIRE:
                    score = yield from self._try(position, move, _CLOSER * lines)
                if score > -LIKELY:
                    self.score, self.better = score, move
                    return
                moves.append(self._threat)
                yield from prover.loss(position, lines // _GLANCE if advised else lines)
                moves.append(prover.move)
        if prover.plies:
            self.score = -SURE

    def _compare(self, position: Rows, played: int, lines: int) -> Iterator[int]:
        """Nothing is proved either way."""
        score = yield from self._estimate(position, lines // _GLANCE)
        if self._advice != played and score - self.got >= _LARGE // 2:
            score = yield from self._estimate(position, lines)
        move = self._advice
        if move == played:
            return
        self.score = max(score, self.got)
        if score - self.got < _LARGE:
            return
        self.got = yield from self._try(position, played, lines)
        score = min(score, (yield from self._try(position, move, lines)))
        self.score = max(score, self.got, -LIKELY)
        if score - self.got >= _LARGE:
            self.better = move

    def _try(self, position: Rows, move: int, lines: int) -> Generator[int, None, int]:
        """The score of a move that is not known to win."""
        prover, score = self._prover, 0
        position.play(move)
        if not position.result:
            if self._adviser and lines >= _LEAST_ADVICE:
                score = -(yield from self._estimate(position, lines))
            yield from prover.win(position, lines if score > -LIKELY else 0)
            if prover.plies:
                score, self._threat = -SURE, prover.move
        position.take_back(move)
        return score

    def _estimate(self, position: Rows, lines: int) -> Generator[int, None, int]:
        """The adviser's score. It leaves its move in `_advice`."""
        adviser, start, value = self._adviser, len(position.moves), 0
        for made in range(_MOST_FORCED):
            for work in adviser.think(position, self._level):
                lines -= work
                yield work
                if lines < 0 and adviser.search.value:
                    break
            if not made:
                self._advice = adviser.move
            value = adviser.search.value * (-1) ** made
            if value:  # It gives none to a move that needs no search.
                break
            position.play(adviser.move)
            if position.result:
                value = 2 * _WON * (-1) ** made * bool(position.line)
                break
        while len(position.moves) > start:
            position.take_back(position.moves[-1])
        # The judge learned on open boards. On a crowded one it favours whoever is to move.
        x = min(abs(value) // 20, 60) * (2 * position.free > len(position.cells))
        # 98 tanh(value / 400), since 200 is one unit of log-odds.
        score = LIKELY if abs(value) > _WON else 98 * x * (10800 + x * x) // (216000 + 180 * x * x)
        return score if value > 0 else -score
