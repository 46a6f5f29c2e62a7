from firmware.game import Game
from firmware.games.four.opponent import FourOpponent
from firmware.games.four.rules import Four
from firmware.games.four.view import FourView
from firmware.record import COMPUTER, FRIEND

GAME = Game(
    Four,
    FourView,
    modes=(FRIEND, COMPUTER),
    opponent=FourOpponent,
    help="help_four",
    score_text="moves",
)
