"""An attempt at a puzzle. Only its success is stored, so it takes no match's place in the saves."""

from __future__ import annotations

from firmware.model.record import HARD, PUZZLE
from firmware.model.rules import Opponent
from firmware.model.session import Session

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from firmware.model.match import Match
    from firmware.model.puzzles import Puzzles
    from firmware.model.rng import Rng
    from firmware.saves.store import Store

# In place of a count of moves: the win is gone, or the console cannot tell yet.
REFUTED, UNSETTLED = 0, -1


class Defender(Opponent):
    """It thinks of the best defence, and says what holds once that move is made."""

    # The moves in which the solver wins, or REFUTED. Before a thought, what it was a turn ago.
    needed = UNSETTLED
    forced = -1  # The solver's answer, if there is no choice.

    def solve(self, position: Any, needed: int) -> Iterator[int]:
        """As `think`, but for the solver, whose win is known to take so many moves."""
        raise NotImplementedError


class PuzzleSession(Session):
    """Its record is that of a match against the computer, which is what a slot or a file gets."""

    opponent: Defender | None
    mistake: int | None = None  # The count of moves before the one that threw the win away.
    refuting = False  # Whether the console is still playing out why it did.

    def __init__(self, match: Match, store: Store, puzzles: Puzzles, number: int) -> None:
        super().__init__(match, store)
        self.puzzles = puzzles
        self.puzzle = number
        self.key = ""
        self.options = {"mode": PUZZLE, PUZZLE: str(number)}  # The next, once this is solved.
        self._needs = [puzzles.lengths[number - 1]]  # At each of the solver's turns.
        self._forced = -1

    def needed(self) -> int:
        """The moves in which the solver wins, as of their last turn: or REFUTED, or UNSETTLED."""
        return self._needs[len(self.match.movers) // 2] if self.mistake is None else REFUTED

    def over(self) -> bool:
        return bool(self.match.rules.result) and not self.match.outcome()

    def worth_keeping(self) -> bool:
        return False

    def make_opponent(self, rng: Rng) -> None:
        self.opponent = self.puzzles.source.defender()

    def think(self) -> Iterator[int]:
        defender, turn = self.opponent, len(self.match.movers) // 2
        assert defender
        defender.needed = self.needed()
        yield from defender.think(self.match.rules, HARD)
        self.chosen, self._forced = defender.move, defender.forced
        self._needs[turn + 1 :] = [defender.needed]
        if defender.needed == REFUTED and self.mistake is None:
            while self._needs[turn] == UNSETTLED:
                turn -= 1
            self.mistake, self.refuting = 2 * turn, True

    def hint(self) -> Iterator[int]:
        assert self.opponent
        yield from self.opponent.solve(self.match.rules, self.needed())

    def play(self, move: int) -> None:
        """A refutation goes on for as long as the solver's moves are forced."""
        defending = self.match.computer_to_move()
        super().play(move)
        if self.match.rules.result:
            self.refuting = False
        elif self.refuting and defending:
            self.refuting = self._forced >= 0
            self.chosen = self._forced if self.refuting else None

    def rewind(self, count: int) -> Iterator[int]:
        """To before the mistake at least, since nothing after it can win."""
        if self.mistake is not None:
            count = min(count, self.mistake)
        self.mistake, self.refuting = None, False
        yield from super().rewind(count)

    def save(self) -> None:
        if not self.match.changed:
            return
        self.fits = True
        if self._score_due and self.over():
            self.fits = self.puzzles.note_solved(self.puzzle)
            self.options[PUZZLE] = str(self.puzzles.due(self.puzzle))
        self._score_due, self.match.changed = not self.fits, False
