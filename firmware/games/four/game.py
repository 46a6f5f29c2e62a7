from firmware.game import Game, later
from firmware.games.four.rules import Four
from firmware.games.four.view import FourView
from firmware.model.record import COMPUTER, FRIEND

GAME = Game(
    Four,
    FourView,
    modes=(FRIEND, COMPUTER),
    opponent=later("firmware.games.four.opponent", "FourOpponent"),
    help="help_four",
    score_text="moves",
)
