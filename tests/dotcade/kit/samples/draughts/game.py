"""Its view picks a piece and then a target by itself, so few presses make a move."""

from firmware.kit import FIRST, FRIEND, SECOND, A, BoardView, Game, Rules, colours


class Draughts(Rules):
    def start(self):
        dark = [(cell + cell // 8) % 2 for cell in range(64)]
        self.men = [dark[cell] * (1 if cell >= 40 else 2 if cell < 24 else 0) for cell in range(64)]
        self.kings = []
        self.open = self.find_moves()

    def find_moves(self):
        steps, jumps = [], []
        for cell, man in enumerate(self.men):
            if man == self.turn + 1:
                for dy in (-1, 1) if cell in self.kings else (2 * self.turn - 1,):
                    for dx in (-1, 1):
                        if self.at(cell, dx, dy) == 0:
                            steps.append(cell * 65 + dx + 8 * dy)
                        elif (
                            self.at(cell, dx, dy) == 3 - man and self.at(cell, 2 * dx, 2 * dy) == 0
                        ):
                            jumps.append(cell * 65 + 2 * dx + 16 * dy)
        return jumps or steps

    def at(self, cell, dx, dy):
        x, y = cell % 8 + dx, cell // 8 + dy
        return self.men[y * 8 + x] if 0 <= x < 8 and 0 <= y < 8 else None

    def legal(self, move):
        return move in self.open

    def play(self, move):
        start, end = divmod(move, 64)
        taken = (start + end) // 2 if abs(start - end) > 9 else start
        self.men[end], self.men[start], self.men[taken] = self.men[start], 0, 0
        crowned = start in self.kings or end // 8 in (0, 7)
        self.kings = [cell for cell in self.kings if self.men[cell]] + [end] * crowned
        self.turn = 1 - self.turn
        self.open = self.find_moves()
        if not self.open:
            self.result = FIRST if self.turn else SECOND


class DraughtsView(BoardView):
    columns = rows = 8
    looks = (colours.CELL, colours.FIRST, colours.SECOND, colours.YELLOW)
    piece = None

    def look(self, cell):
        return 3 if cell == self.piece else self.rules.men[cell]

    def press(self, button):
        cell = super().press(button)
        if button != A:
            return None
        start, self.piece = self.piece, None
        if start is None and self.rules.men[cell] == self.rules.turn + 1:
            self.piece = cell
        self.refresh()
        return None if start is None else start * 64 + cell

    def back_out(self):
        piece, self.piece = self.piece, None
        self.refresh()
        return piece is not None


GAME = Game(Draughts, DraughtsView, modes=(FRIEND,))
