"""Times each opponent at hard on a board, with its panel running.

Flash the board with --source, which keeps every name. Then copy this file over its code.py and read
the serial console.
"""

from __future__ import annotations

from time import monotonic_ns

from boards import boot
from firmware import modules
from firmware.games.battleship.fleet import random_fleet
from firmware.games.battleship.rules import Battleship
from firmware.games.four.rules import Four
from firmware.games.gomoku.rules import Gomoku
from firmware.rng import Rng

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.rules import Opponent, Rules


def timed_move(opponent: Opponent, game: Rules) -> tuple[int, int, int]:
    """The microseconds in all and in the longest slice, and the estimated lines."""
    modules.collect()
    total = longest = lines = 0
    before = monotonic_ns()
    for estimate in opponent.think(game.visible(), "hard"):
        took = (monotonic_ns() - before) // 1000
        total, longest, lines = total + took, max(longest, took), lines + estimate
        before = monotonic_ns()
    game.play(opponent.move)
    return total, longest, lines


def measure(name: str, class_name: str, games: list[Rules]) -> None:
    moves = total = slowest = longest = lines = 0
    free, began = modules.free() or 0, monotonic_ns()
    module = __import__(f"firmware.games.{name}.opponent", None, None, (class_name,))
    print(name, "import ms:", (monotonic_ns() - began) // 1_000_000)
    opponent = getattr(module, class_name)(Rng(1))
    for game in games:
        while not game.result:
            took, slice_took, estimate = timed_move(opponent, game)
            moves, total, lines = moves + 1, total + took, lines + estimate
            slowest, longest = max(slowest, took), max(longest, slice_took)
    taken = free - (modules.free() or 0)
    print(name, "heap:", taken, "lines a second:", lines * 1_000_000 // total)
    print(name, moves, "moves, ms: mean", total // moves // 1000, "most", slowest // 1000)
    print(name, "longest slice us:", longest)


if __name__ == "__main__":
    console = boot.build_console()
    measure("gomoku", "GomokuOpponent", [Gomoku()])
    costly = Four()
    for cell in (14, 1, 22, 5):  # The next move takes the whole budget.
        costly.play(cell)
    measure("four", "FourOpponent", [Four(), Four(), Four(), costly])
    measure("battleship", "BattleshipOpponent", [Battleship(random_fleet(Rng(1)))])
    print("DONE")
