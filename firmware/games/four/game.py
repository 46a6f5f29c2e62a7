from firmware.game import Game
from firmware.games.four.rules import Four
from firmware.games.four.view import FourView
from firmware.memory.lifetimes import OPPONENT
from firmware.memory.modules import load
from firmware.model.record import COMPUTER, FRIEND

GAME = Game(
    Four,
    FourView,
    modes=(FRIEND, COMPUTER),
    opponent=lambda rng: load("firmware.games.four.opponent", OPPONENT).FourOpponent(rng),
    help="help_four",
    score_text="moves",
)
GAME.reviewed = True
