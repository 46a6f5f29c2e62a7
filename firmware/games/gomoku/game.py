from firmware.game import Game, later
from firmware.games.gomoku.rules import Gomoku
from firmware.games.gomoku.view import GomokuView
from firmware.record import COMPUTER, FRIEND

GAME = Game(
    Gomoku,
    GomokuView,
    modes=(COMPUTER, FRIEND),
    opponent=later("firmware.games.gomoku.opponent", "GomokuOpponent"),
    help="help_gomoku",
    score_text="moves",
)
