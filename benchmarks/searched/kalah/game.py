"""Kalah: a player whose last seed falls into their own store moves again."""

from firmware.kit import COMPUTER, DRAW, FIRST, FRIEND, SECOND, BoardView, Game, Rules, Search


class Kalah(Rules):
    def start(self):
        self.pits = ([4] * 6 + [0]) * 2

    def moves(self):
        return [pit for pit in range(7 * self.turn, 7 * self.turn + 6) if self.pits[pit]]

    def play(self, move):
        pits, store = self.pits, 7 * self.turn + 6
        seeds, pits[move] = pits[move], 0
        while seeds:
            move = (move + 1) % 14
            if move != 19 - store:
                pits[move] += 1
                seeds -= 1
        if move != store:
            if move // 7 == self.turn and pits[move] == 1 and pits[12 - move]:
                pits[store] += 1 + pits[12 - move]
                pits[move] = pits[12 - move] = 0
            self.turn ^= 1
        if not (sum(pits[:6]) and sum(pits[7:13])):
            lead = sum(pits[:7]) - sum(pits[7:])
            self.result = FIRST if lead > 0 else SECOND if lead else DRAW

    def worth(self):
        return self.pits[7 * self.turn + 6] - self.pits[13 - 7 * self.turn]


class KalahView(BoardView):
    columns, rows = 7, 2
    legal_only = True

    def look(self, cell):
        return min(self.rules.pits[cell], 1) * (1 + cell // 7)


GAME = Game(Kalah, KalahView, modes=(COMPUTER, FRIEND), opponent=Search)
