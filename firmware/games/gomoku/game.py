from firmware.game import Game, Option, later
from firmware.games.gomoku.rules import RULES, SIZES, Gomoku
from firmware.games.gomoku.view import GomokuView
from firmware.model.record import COMPUTER, FRIEND

GAME = Game(
    Gomoku,
    GomokuView,
    modes=(COMPUTER, FRIEND),
    opponent=later("firmware.games.gomoku.opponent", "GomokuOpponent"),
    levels=("easy", "casual", "fair", "normal", "tough", "hard"),
    options=(Option("size", SIZES), Option("rule", RULES)),
    help="help_gomoku",
    score_text="moves",
)
GAME.tables = 768, 1392, 1024, 1024, 944, 800  # In the order in which they are made.
