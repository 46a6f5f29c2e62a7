from firmware.game import Game
from firmware.games.gomoku.opponent import GomokuOpponent
from firmware.games.gomoku.rules import Gomoku
from firmware.games.gomoku.view import GomokuView
from firmware.record import COMPUTER, FRIEND

GAME = Game(
    Gomoku,
    GomokuView,
    modes=(COMPUTER, FRIEND),
    opponent=GomokuOpponent,
    help="help_gomoku",
    score_text="moves",
)
