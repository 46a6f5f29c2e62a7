"""A game in real time. Left alone, the worm winds through the whole field and then bites itself."""

from firmware.kit import DOWN, LOST, MOVES, UP, ButtonView, Game, Rules, colours

SIZE = 16
TURNS = {UP: -SIZE, DOWN: SIZE}


class Worm(Rules):
    def start(self) -> None:
        self.field = bytearray(SIZE * SIZE)
        self.head = self.length = 0

    def legal(self, move: int) -> bool:
        return move in MOVES

    def play(self, move: int) -> None:
        self.head = (self.head + TURNS.get(move, 1)) % len(self.field)
        if self.field[self.head]:
            self.result = LOST
        self.field[self.head] = 1
        self.length += 1

    def score(self) -> int:
        return self.length


class WormView(ButtonView):
    columns = rows = SIZE
    looks = (colours.CELL, colours.GREEN)

    def look(self, cell: int) -> int:
        return int(self.rules.field[cell])


GAME = Game(Worm, WormView, tick_ms=100, highest_wins=True, help="Do not cross your own trail.")
