from firmware.game import Game, Option
from firmware.games.gomoku.rules import RULES, SIZES, Gomoku
from firmware.games.gomoku.tables import MASTER_LINES, TABLES
from firmware.games.gomoku.view import GomokuView
from firmware.memory.lifetimes import OPPONENT
from firmware.memory.modules import load
from firmware.model.record import COMPUTER, FRIEND

GAME = Game(
    Gomoku,
    GomokuView,
    modes=(COMPUTER, FRIEND),
    opponent=lambda rng: load("firmware.games.gomoku.opponent", OPPONENT).GomokuOpponent(rng),
    levels=("easy", "casual", "fair", "normal", "tough", "hard", "master"),
    options=(Option("size", SIZES), Option("rule", RULES)),
    help="help_gomoku",
    score_text="moves",
)
GAME.tables = TABLES
GAME.needs_speed = MASTER_LINES // 10  # So that its longest thought takes ten seconds.
GAME.reviewed = True
GAME.puzzles = True
