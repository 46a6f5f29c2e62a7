"""A game's review on the desktop: the console's own, with far more time for each move."""

from collections.abc import Iterator

from dotcade.files.games import GAMES, start_of
from firmware.games.four.analyst import Analyst as FourAnalyst
from firmware.games.gomoku.analyst import Analyst as GomokuAnalyst
from firmware.games.rows import Rows
from firmware.games.rows_review import Review
from firmware.model.record import Record
from firmware.model.rng import Rng

ANALYSTS: dict[str, type[FourAnalyst | GomokuAnalyst]] = {
    "four": FourAnalyst,
    "gomoku": GomokuAnalyst,
}


def steps(review: Review, record: Record, advised: bool = True) -> Iterator[int]:
    """A board that is short of heap has no room to be `advised` by the opponent."""
    position, opponent = start_of(record), GAMES[record.game].opponent
    assert isinstance(position, Rows)
    assert opponent
    adviser = opponent(Rng(0)) if advised else None
    return review.run(position, ANALYSTS[record.game](position, adviser, review.deep))
