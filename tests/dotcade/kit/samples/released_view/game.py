"""Written against 1.0, with the parts of BoardView that its manual left out."""

from firmware.kit import BoardView, Game, Rules
from firmware.ui.label import Label


class Marks(Rules):
    def start(self):
        self.marks = [self.random(2) for _ in range(25)]
        self.music = self.world = self.size = self.snapshot = "the maker's own"

    def legal(self, move):
        return move < 25

    def play(self, move):
        self.marks[move] = 2


class MarksView(BoardView):
    def arrange(self):
        self.parts.append(self.add_grid(self.looks, 3, 1).centre(0, 0, 32, 32))
        self.label = Label(self.canvas, 33, 0, 31)
        self.side_parts.append(self.label)

    def look(self, cell):
        return self.rules.marks[cell]

    def status(self):
        return f"{sum(self.cells)}/{len(self.grids)}"

    def draw(self, ms):
        super().draw(ms)
        self.said = self.label.text


GAME = Game(Marks, MarksView)
