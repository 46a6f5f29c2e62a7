"""Gomoku and four-in-a-row behind the Gomocup protocol."""

import random
import time
from itertools import cycle

from dotcade.engines import swap2
from dotcade.engines.brain import Brain, Inbox, UnplayedError
from dotcade.engines.clock import MatchClock
from dotcade.engines.protocol import (
    RULE_NUMBERS,
    cell_at,
    cell_name,
    empty_board,
    free_cell,
    numbers,
    quoted,
)
from firmware.games.gomoku.rules import FREESTYLE, RENJU, Gomoku
from firmware.games.rows import O, Rows, X
from firmware.games.rows_position import arrange
from firmware.model.rules import Opponent

OWN, THEIRS = 1, 2
_YIXIN_RENJU = "2"  # To any other manager, this rule is a continuous game.
# Yixin-Board sends these unasked. `choose` has obeyed YXSTOP by the time that it is read.
_YIXIN_NOTICES = ("YXSHOWINFO", "YXHASHCLEAR", "YXBLOCKRESET", "YXSTOP")


class RowsBrain(Brain):
    """A command that is refused leaves the position as it was."""

    def __init__(
        self, game: str, opponent: Opponent, level: str, inbox: Inbox, seed: int | None = None
    ) -> None:
        super().__init__(opponent, level, inbox)
        self._game = game
        self._size: tuple[int, int] | None = None
        self._stones: dict[int, int] = {}  # Each cell's owner, in the order of arrival.
        self._clock = MatchClock(needs_limit=level == "max")
        self._rule = "0"
        self._yixin = False  # Whether the manager has shown itself to be Yixin-Board.
        self._chance = random.Random(seed)
        self._ignored: dict[str, str] = {}
        self.handlers |= {
            "START": self._start_square,
            "RECTSTART": lambda arguments: self._start(*numbers(arguments, "width,height")),
            "RESTART": self._restart,
            "BEGIN": self._begin,
            "TURN": self._turn,
            "BOARD": self._board,
            "TAKEBACK": self._take_back,
            "INFO": self._info,
            "YXBOARD": self._silent_board,
            **dict.fromkeys(_YIXIN_NOTICES, self._notice),
        }
        if game == "gomoku":
            self.handlers |= {"SWAP2BOARD": self._swap2, "YXSHOWFORBID": self._show_forbidden}

    def _start_square(self, arguments: str) -> str:
        sides = arguments.split()
        if len(sides) != 2:
            return self._start(*numbers(arguments, "size") * 2)
        self._yixin = True
        return self._start(*numbers(",".join(sides), "width,height"))

    def _notice(self, arguments: str) -> None:
        self._yixin = True

    def _start(self, width: int, height: int) -> str:
        empty_board(self._game, width, height)  # Refuses a size that is not played.
        self._size = width, height
        self._stones = {}
        self._clock.new_game()
        return "OK"

    def _restart(self, arguments: str) -> str:
        board = self._empty_board()
        return self._start(board.width, board.height)

    def _info(self, arguments: str) -> None:
        key, _, value = arguments.lower().partition(" ")
        if key == "rule":
            self._rule = value
        elif key in MatchClock.KEYS:
            try:
                self._clock.set(key, *numbers(value, "milliseconds"))
            except ValueError as error:
                self._ignored[key] = f"MESSAGE ignored INFO {key}: {error}"

    def _begin(self, arguments: str) -> str:
        if self._stones:
            raise ValueError("the game has begun; send RESTART first")
        return self._answer({})

    def _turn(self, arguments: str) -> str:
        stones = dict(self._stones)
        if self._position(stones).result:
            raise ValueError("the game is over")
        self._add(stones, *numbers(arguments, "x,y"), THEIRS)
        return self._answer(stones)

    def _board(self, arguments: str) -> str | None:
        stones = self._read_stones()
        return None if stones is None else self._answer(stones)

    def _silent_board(self, arguments: str) -> None:
        self._stones, self._yixin = self._read_stones() or {}, True

    def _read_stones(self) -> dict[int, int] | None:
        # Read to DONE before judging, so that a bad board gets one ERROR and not one a line.
        lines = self.inbox.block()
        if lines is None:
            return None
        stones: dict[int, int] = {}
        for line in lines:
            self._add(stones, *numbers(line, "x,y,owner"))
        return stones

    def _swap2(self, arguments: str) -> str | None:
        """Lay three stones, or choose a colour for three or five."""
        lines = self.inbox.block()
        if lines is None:
            return None
        if len(lines) not in (0, 3, 5):
            raise ValueError(f"swap2 has 0, 3 or 5 stones, not {len(lines)}")
        started, board = time.monotonic(), self._ruled_board()
        seconds = self._clock.seconds_for_move()
        if not lines:
            cells = swap2.offer(self._ruled_board, self._chance, started + seconds)
            reply = " ".join(cell_name(cell, board.width) for cell in cells)
        else:
            for line in lines:
                board.play(free_cell(board, line))
            cells, reply = list(board.moves), "SWAP"
            if swap2.prospects(board, started + seconds / 4) >= 0:
                return self._answer(dict(zip(cells, cycle((THEIRS, OWN)))), started)
        self._stones = dict(zip(cells, cycle((OWN, THEIRS))))
        self._clock.spend(time.monotonic() - started)
        return reply

    def _show_forbidden(self, arguments: str) -> str:
        board, owners = self._ruled_board(), list(self._stones.values())
        assert isinstance(board, Gomoku)
        cells = []
        if owners and owners.count(OWN) == owners.count(THEIRS):  # The first player is to move.
            for cell, owner in self._stones.items():
                board.cells[cell] = X if owner == owners[0] else O
            cells = [cell for cell in range(len(board.cells)) if board.forbidden(cell)]
        points = "".join(f"{cell % board.width:02}{cell // board.width:02}" for cell in cells)
        return f"FORBID {points}."

    def _take_back(self, arguments: str) -> str:
        x, y = numbers(arguments, "x,y")
        if not self._stones.pop(cell_at(self._empty_board(), x, y), None):
            raise ValueError(f"{x},{y} is empty")
        return "OK"

    def _add(self, stones: dict[int, int], *stone: int) -> None:
        x, y, owner = stone
        cell = cell_at(self._empty_board(), x, y)
        if cell in stones:
            raise ValueError(f"{x},{y} is taken")
        if owner not in (OWN, THEIRS):
            raise ValueError(f"the owner of {x},{y} must be 1 or 2; games are not continuous")
        stones[cell] = owner

    def _answer(self, stones: dict[int, int], started: float | None = None) -> str:
        started = started or time.monotonic()
        position = self._position(stones)
        self._stones = stones  # Even a winning stone stands, so that it can be taken back.
        if position.result:
            raise ValueError("the game is over")
        move = self.choose(position, started + self._clock.seconds_for_move())
        stones[move] = OWN
        self._clock.spend(time.monotonic() - started)
        messages, self._ignored = self._ignored.values(), {}
        return "\n".join([*messages, cell_name(move, position.width)])

    def _empty_board(self) -> Rows:
        if self._size is None:
            raise ValueError("there is no board yet; send START first")
        return empty_board(self._game, *self._size)

    def _ruled_board(self) -> Rows:
        board = self._empty_board()
        played = RULE_NUMBERS if self._game == "gomoku" else {FREESTYLE: 0}
        for rule, number in played.items():
            if self._rule == str(number) or (
                rule == RENJU and self._yixin and self._rule == _YIXIN_RENJU
            ):
                return empty_board(self._game, board.width, board.height, rule)
        known = ", ".join(f"{number} ({rule})" for rule, number in played.items())
        raise UnplayedError(f"rule {quoted(self._rule)} is not played; Dotcade plays {known}")

    def _position(self, stones: dict[int, int]) -> Rows:
        """The board with this engine to move, and with its history if the stones alternate."""
        board = self._ruled_board()
        turn = len(stones) % 2
        colours = {OWN: turn + 1, THEIRS: 2 - turn}
        if all(colours[owner] == at % 2 + 1 for at, owner in enumerate(stones.values())):
            for cell in stones:
                board.play(cell)
        else:
            cells = bytearray(len(board.cells))
            for cell, owner in stones.items():
                cells[cell] = colours[owner]
            arrange(board, bytes(cells), turn)
        return board
