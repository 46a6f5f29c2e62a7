"""Gomoku and four-in-a-row behind the Gomocup protocol."""

import time

from dotcade.engines.brain import Brain, Inbox
from dotcade.engines.clock import MatchClock
from dotcade.engines.protocol import cell_at, cell_name, empty_board, numbers, quoted
from firmware.games.rows import Rows
from firmware.rules import Opponent

OWN, THEIRS = 1, 2


class RowsBrain(Brain):
    """A command that is refused leaves the position as it was."""

    def __init__(self, game: str, opponent: Opponent, level: str, inbox: Inbox) -> None:
        super().__init__(opponent, level, inbox)
        self._game = game
        self._size: tuple[int, int] | None = None
        self._stones: dict[int, int] = {}  # Each cell's owner, in the order of arrival.
        self._clock = MatchClock(needs_limit=level == "max")
        self._rule = "0"
        self._ignored: dict[str, str] = {}
        self.handlers |= {
            "START": lambda arguments: self._start(*numbers(arguments, "size") * 2),
            "RECTSTART": lambda arguments: self._start(*numbers(arguments, "width,height")),
            "RESTART": self._restart,
            "BEGIN": self._begin,
            "TURN": self._turn,
            "BOARD": self._board,
            "TAKEBACK": self._take_back,
            "INFO": self._info,
        }

    def _start(self, width: int, height: int) -> str:
        board = empty_board(self._game, width, height)
        self._size = width, height
        self._stones = {}
        self._clock.new_game()
        # The opponent builds its tables now, and not on the first move's time.
        board.play(0)
        for _ in self.opponent.think(board, "easy"):
            pass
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
        # Read to DONE before judging, so that a bad board gets one ERROR and not one a line.
        lines: list[str] = []
        for name, rest in self.inbox:
            if name == "DONE":
                stones: dict[int, int] = {}
                for line in lines:
                    self._add(stones, *numbers(line, "x,y,owner"))
                return self._answer(stones)
            lines.append(f"{name} {rest}".strip())
        return None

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

    def _answer(self, stones: dict[int, int]) -> str:
        started = time.monotonic()
        if self._rule != "0":
            raise ValueError(f"rule {quoted(self._rule)} is not played; only 0, freestyle, is")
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

    def _position(self, stones: dict[int, int]) -> Rows:
        """The board with this engine to move, and with its history if the stones alternate."""
        board = self._empty_board()
        turn = len(stones) % 2
        colours = {OWN: turn + 1, THEIRS: 2 - turn}
        if all(colours[owner] == at % 2 + 1 for at, owner in enumerate(stones.values())):
            for cell in stones:
                board.play(cell)
        else:
            cells = bytearray(len(board.cells))
            for cell, owner in stones.items():
                cells[cell] = colours[owner]
            board.arrange(bytes(cells), turn)
        return board
