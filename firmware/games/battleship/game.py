from firmware.game import Game
from firmware.games.battleship.fleet import random_fleet
from firmware.games.battleship.opponent import BattleshipOpponent
from firmware.games.battleship.placing import PlacingView, blank_setup
from firmware.games.battleship.rules import Battleship
from firmware.games.battleship.view import BattleView
from firmware.record import COMPUTER, FRIEND, SOLO
from firmware.rng import Rng


def setup(mode: str, rng: Rng) -> bytes:
    return random_fleet(rng) + (b"" if mode == SOLO else random_fleet(rng))


GAME = Game(
    Battleship,
    BattleView,
    modes=(SOLO, COMPUTER, FRIEND),
    opponent=BattleshipOpponent,
    setup=setup,
    blank_setup=blank_setup,
    setup_view=PlacingView,
    help="help_battleship",
    undo=False,
    sides=False,
    score_text="shots",
)
