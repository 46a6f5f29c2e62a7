from firmware.game import Game, Option
from firmware.games.battleship.fleet import HIDDEN, LENGTHS, UNPLACED, random_fleet
from firmware.games.battleship.rules import Battleship
from firmware.games.battleship.view import BattleView
from firmware.memory.lifetimes import OPPONENT
from firmware.memory.modules import load
from firmware.model.record import COMPUTER, FRIEND, SOLO, Record
from firmware.model.rng import Rng


def setup(mode: str, rng: Rng) -> bytes:
    return random_fleet(rng) + (b"" if mode == SOLO else random_fleet(rng))


def blank_setup(record: Record) -> bytes:
    if record.mode == SOLO:
        return record.setup
    empty = bytes((UNPLACED,)) * len(LENGTHS)
    return (record.setup[: len(LENGTHS)] if record.mode == COMPUTER else empty) + empty


def hide(setup: bytes, side: int) -> bytes:
    """The second player's fleet comes first."""
    return setup[: len(LENGTHS)] + HIDDEN if side else HIDDEN + setup[len(LENGTHS) :]


def rules(setup: bytes) -> Battleship:
    if HIDDEN not in setup:
        return Battleship(setup)
    return load("firmware.games.battleship.blind").Blind(setup)  # A linked match.


GAME = Game(
    rules,
    BattleView,
    modes=(SOLO, COMPUTER, FRIEND),
    opponent=lambda rng: load("firmware.games.battleship.opponent", OPPONENT).BattleshipOpponent(
        rng
    ),
    options=(Option("setup", ("random", "own"), modes=(COMPUTER, FRIEND), setup=blank_setup),),
    setup=setup,
    setup_view=lambda *uses: load("firmware.games.battleship.placing").PlacingView(*uses),
    help="help_battleship",
    undo=False,
    sides=False,
    score_text="shots",
    hide=hide,
)
