"""The way into a puzzle. It leaves the game's unfinished match in the saves."""

from __future__ import annotations

from firmware.game import RefusedError
from firmware.memory.modules import load
from firmware.memory.pieces import Numbers
from firmware.model.match import Match
from firmware.model.record import COMPUTER, HARD, PUZZLE, Record
from firmware.shell.routes import PLAY, WHOLE_FRAME, Route

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.shell.arcade import Arcade


def start_puzzle(arcade: Arcade, name: str, options: dict[str, str]) -> Route:
    """With no `puzzle` among the options, the one that is due."""
    return Route(PLAY, game=name, work=_starting(arcade, options.get(PUZZLE, "")))


def _starting(arcade: Arcade, wanted: str) -> Iterator[int]:
    game, name = arcade.game, arcade.name
    puzzles = load("firmware.model.puzzles").Puzzles(game, name, arcade.store)
    if wanted and not (wanted.isdigit() and 0 < int(wanted) <= puzzles.count):
        raise RefusedError(f"{name} has no puzzle {wanted}; use 1 to {puzzles.count}")
    number = int(wanted) if wanted else puzzles.due()
    record = Record(name, COMPUTER, HARD, setup=puzzles.setup(number), assisted=True)
    record.moves = Numbers()
    yield WHOLE_FRAME
    match = Match(game, record)
    record.side = match.rules.turn
    arcade.save()
    kind = load("firmware.model.puzzle_session").PuzzleSession
    arcade.session = kind(match, arcade.store, puzzles, number)
