"""Four in a row with falling pieces, whose `worth` costs far more than its `moves`."""

from firmware.kit import COMPUTER, DRAW, FIRST, FRIEND, SECOND, BoardView, Game, Rules, Search

LINES = [
    bytes((y + dy * i) * 7 + x + dx * i for i in range(4))
    for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1))
    for x in range(7 - 3 * dx)
    for y in range(6)
    if 0 <= y + 3 * dy < 6
]


class Drop(Rules):
    def start(self):
        self.board = [0] * 42

    def moves(self):
        return [column for column in (3, 2, 4, 1, 5, 0, 6) if not self.board[column]]

    def play(self, move):
        while move < 35 and not self.board[move + 7]:
            move += 7
        self.board[move] = mark = 1 + self.turn
        for line in LINES:
            if self.board[line[0]] == mark and all(self.board[cell] == mark for cell in line):
                self.result = SECOND if self.turn else FIRST
        if not (self.result or self.moves()):
            self.result = DRAW
        self.turn ^= 1

    def worth(self):
        total = 0
        for line in LINES:
            marks = [self.board[cell] for cell in line]
            ours, theirs = marks.count(1 + self.turn), marks.count(2 - self.turn)
            total += ours * ours * (not theirs) - theirs * theirs * (not ours)
        return total


class DropView(BoardView):
    columns, rows = 7, 6

    def look(self, cell):
        return self.rules.board[cell]


GAME = Game(Drop, DropView, modes=(COMPUTER, FRIEND), opponent=Search)
