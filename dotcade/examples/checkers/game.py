"""Checkers, by the English rules. The console brings the opponent, the hints and the picking."""

from firmware.kit import (
    COMPUTER,
    DRAW,
    FIRST,
    FRIEND,
    SECOND,
    Game,
    PieceView,
    Rules,
    Search,
    colours,
    shapes,
)

SIZE = 8
CELLS = SIZE * SIZE
EMPTY, MEN, KINGS, UNUSED = 0, (1, 2), (3, 4), 5  # Of a pair, the first player's comes first.
OWNERS = (None, 0, 1, 0, 1)  # By piece.
SQUARES = [cell for cell in range(CELLS) if (cell // SIZE + cell % SIZE) % 2]
UPWARDS, DOWNWARDS = ((-1, -1), (1, -1)), ((-1, 1), (1, 1))
WAYS = (None, UPWARDS, DOWNWARDS, UPWARDS + DOWNWARDS, UPWARDS + DOWNWARDS)  # By piece.
DRAWN_AFTER = 50  # Moves in a row in which no man moves and nothing is taken.


class Checkers(Rules):
    def start(self):
        self.board = bytearray([UNUSED] * CELLS)
        for cell in SQUARES:
            row = cell // SIZE
            self.board[cell] = MEN[1] if row < 3 else MEN[0] if row > 4 else EMPTY
        self.quiet = 0
        self.allowed = self.moves_from(SQUARES)

    def moves(self):
        return self.allowed

    def moves_from(self, cells):
        """A player who can jump has to."""
        board, steps, jumps = self.board, [], []
        for cell in cells:
            piece = board[cell]
            if OWNERS[piece] != self.turn:
                continue
            x, y = cell % SIZE, cell // SIZE
            for dx, dy in WAYS[piece]:
                if not (0 <= x + dx < SIZE and 0 <= y + dy < SIZE):
                    continue
                step = dy * SIZE + dx
                beside = board[cell + step]
                if beside == EMPTY:
                    steps.append(cell * CELLS + cell + step)
                elif OWNERS[beside] != self.turn:
                    inside = 0 <= x + 2 * dx < SIZE and 0 <= y + 2 * dy < SIZE
                    if inside and board[cell + 2 * step] == EMPTY:
                        jumps.append(cell * CELLS + cell + 2 * step)
        return jumps or steps

    def play(self, move):
        board, (start, end) = self.board, divmod(move, CELLS)
        piece = board[start]
        crowned = piece in MEN and end // SIZE in (0, SIZE - 1)
        board[start], board[end] = EMPTY, KINGS[self.turn] if crowned else piece
        self.quiet = 0 if piece in MEN or is_jump(move) else self.quiet + 1
        if is_jump(move):
            board[(start + end) // 2] = EMPTY
            self.allowed = self.moves_from([end])
            if self.allowed and is_jump(self.allowed[0]) and not crowned:
                return  # The same player jumps on.
        self.turn = 1 - self.turn
        self.allowed = self.moves_from(SQUARES)
        if not self.allowed:
            self.result = FIRST if self.turn else SECOND
        elif self.quiet == DRAWN_AFTER:
            self.result = DRAW

    def worth(self):
        """To the player whose turn it is. A lead counts for more, the fewer pieces are left."""
        board, values = self.board, [0, 0]
        for cell in SQUARES:
            piece, row = board[cell], cell // SIZE
            if piece in KINGS:
                values[OWNERS[piece]] += 160 - abs(2 * (cell % SIZE) - 7) - abs(2 * row - 7)
            elif piece in MEN:
                values[OWNERS[piece]] += 100 + (row if OWNERS[piece] else 7 - row)
        return 10_000 * (values[self.turn] - values[1 - self.turn]) // sum(values)


def is_jump(move):
    return abs(move // CELLS - move % CELLS) > SIZE + 1


class CheckersView(PieceView):
    columns = rows = SIZE
    cursor = (2, 5)
    symbols = ".xoXO "
    looks = (
        colours.CELL,
        (colours.CELL, colours.FIRST, shapes.ring),
        (colours.CELL, colours.SECOND, shapes.ring),
        (colours.CELL, colours.FIRST, shapes.block),
        (colours.CELL, colours.SECOND, shapes.block),
        colours.BLACK,
    )

    def look(self, cell):
        piece = self.rules.board[cell]
        return EMPTY if piece == UNUSED and self.canvas.mono else piece


HELP = """[A] picks a piece, and then where it goes.
You must jump if you can.
A piece on the far row becomes a king, which also moves back."""

GAME = Game(Checkers, CheckersView, modes=(COMPUTER, FRIEND), opponent=Search, help=HELP)
