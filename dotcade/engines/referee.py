"""Plays games between two engines and judges them by the firmware's rules."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

from dotcade.engines.process import Entrant, ForfeitError, Timing, running
from dotcade.engines.protocol import empty_board
from firmware.games.gomoku.rules import FREESTYLE
from firmware.model.rules import DRAW, RESULTS


@dataclass(frozen=True)
class Outcome:
    number: int
    first: str
    moves: list[int]
    winner: str | None
    forfeit: str | None = None


@dataclass(frozen=True)
class Match:
    """Each opening is played twice in a row, with the colours swapped."""

    a: Entrant
    b: Entrant
    game: str
    size: int
    openings: list[list[int]]
    timing: Timing
    rule: str = FREESTYLE

    def play(self, games: int, jobs: int, report: Callable[[Outcome], None]) -> None:
        unplayed = iter(range(games))

        async def work() -> None:
            for index in unplayed:
                report(await self._play_game(index))

        async def work_together() -> None:
            async with asyncio.TaskGroup() as workers:
                for _ in range(min(jobs, games)):
                    workers.create_task(work())

        try:
            asyncio.run(work_together())
        except ExceptionGroup as failures:
            raise failures.exceptions[0] from None

    async def _play_game(self, index: int) -> Outcome:
        sides = (self.b, self.a) if index % 2 else (self.a, self.b)
        board = empty_board(self.game, self.size, self.size, self.rule)
        for cell in self.openings[index // 2 % len(self.openings)]:
            board.play(cell)
        forfeit = None
        async with running(sides[0], self.timing) as one, running(sides[1], self.timing) as other:
            engines = one, other
            try:
                for side in (0, 1):
                    await engines[side].start(self.size, self.rule)
                while board.result is None:
                    side = board.turn
                    board.play(await engines[side].move(board))
            except ForfeitError as error:
                forfeit = f"{sides[side].name} {error}"
                board.result = RESULTS[1 - side]
        winner = None if board.result == DRAW else sides[RESULTS.index(board.result)].name
        return Outcome(index + 1, sides[0].name, list(board.moves), winner, forfeit)
