"""Reversi, written with no thought for speed. A player with no move is passed over."""

from firmware.kit import COMPUTER, DRAW, FIRST, FRIEND, SECOND, BoardView, Game, Rules, Search

WAYS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


class Reversi(Rules):
    def start(self):
        self.rows = [[0] * 8 for _ in range(8)]
        self.rows[3][4] = self.rows[4][3] = 1
        self.rows[3][3] = self.rows[4][4] = 2

    def flips(self, cell):
        found = []
        for dx, dy in WAYS:
            x, y, line = cell % 8 + dx, cell // 8 + dy, []
            while 0 <= x < 8 and 0 <= y < 8 and self.rows[y][x] == 2 - self.turn:
                line.append((x, y))
                x, y = x + dx, y + dy
            if line and 0 <= x < 8 and 0 <= y < 8 and self.rows[y][x] == 1 + self.turn:
                found += line
        return found

    def legal(self, move):
        return move < 64 and not self.rows[move // 8][move % 8] and bool(self.flips(move))

    def moves(self):
        return [cell for cell in range(64) if self.legal(cell)]

    def can_move(self):
        return any(self.legal(cell) for cell in range(64))

    def play(self, move):
        for x, y in self.flips(move) + [(move % 8, move // 8)]:  # noqa: RUF005
            self.rows[y][x] = 1 + self.turn
        for _ in range(2):
            self.turn ^= 1
            if self.can_move():
                return
        lead = sum(row.count(1) - row.count(2) for row in self.rows)
        self.result = FIRST if lead > 0 else SECOND if lead else DRAW

    def worth(self):
        total = 0
        for y in range(8):
            for x in range(8):
                if self.rows[y][x]:
                    value = (5 if x in (0, 7) else 1) * (5 if y in (0, 7) else 1)
                    total += value if self.rows[y][x] == 1 + self.turn else -value
        return total


class ReversiView(BoardView):
    columns = rows = 8

    def look(self, cell):
        return self.rules.rows[cell // 8][cell % 8]


GAME = Game(Reversi, ReversiView, modes=(COMPUTER, FRIEND), opponent=Search)
