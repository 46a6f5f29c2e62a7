"""A puzzle for one, which reads a data file. The cells listed there solve it."""

from firmware.kit import WON, BoardView, Game, Rules, colours

SIZE = 5


class Lights(Rules):
    def start(self) -> None:
        self.lit = bytearray(SIZE * SIZE)
        with open(__file__.replace("game.py", "puzzle.txt")) as puzzle:
            for cell in puzzle.read().split():
                self.flip(int(cell))

    def legal(self, move: int) -> bool:
        return 0 <= move < SIZE * SIZE

    def play(self, move: int) -> None:
        self.flip(move)
        if not any(self.lit):
            self.result = WON

    def flip(self, middle: int) -> None:
        for cell in range(SIZE * SIZE):
            if abs(cell % SIZE - middle % SIZE) + abs(cell // SIZE - middle // SIZE) <= 1:
                self.lit[cell] ^= 1


class LightsView(BoardView):
    columns = rows = SIZE
    looks = (colours.CELL, colours.YELLOW)

    def look(self, cell: int) -> int:
        return int(self.rules.lit[cell])


GAME = Game(Lights, LightsView, help="Put out all the lights.")
