from firmware.kit import DOWN, LEFT, LOST, MOVES, RIGHT, UP, WON, ButtonView, Game, Rules, colours

SIZE = 16
EMPTY, BODY, APPLE = 0, 1, 2
STEPS = {UP: (0, -1), DOWN: (0, 1), LEFT: (-1, 0), RIGHT: (1, 0)}


class Snake(Rules):
    def start(self):
        self.field = [BODY] * 3 + [EMPTY] * (SIZE * SIZE - 3)
        self.body = [2, 1, 0]
        self.dx, self.dy = STEPS[RIGHT]
        self.drop_apple()

    def legal(self, move):
        return move in MOVES and STEPS.get(move) != (-self.dx, -self.dy)

    def play(self, move):
        if move in STEPS:
            self.dx, self.dy = STEPS[move]
        x, y = self.body[0] % SIZE + self.dx, self.body[0] // SIZE + self.dy
        head = y % SIZE * SIZE + x % SIZE
        self.ate = self.field[head] == APPLE
        if not self.ate:
            self.field[self.body.pop()] = EMPTY
        if self.field[head] == BODY:
            self.result = LOST
        self.field[head] = BODY
        self.body.insert(0, head)
        if self.ate:
            self.drop_apple()

    def drop_apple(self):
        free = [cell for cell in range(SIZE * SIZE) if self.field[cell] == EMPTY]
        if free:
            self.field[free[self.random(len(free))]] = APPLE
        else:
            self.result = WON

    def score(self):
        return len(self.body) - 3


class SnakeView(ButtonView):
    columns = rows = SIZE
    looks = (colours.CELL, colours.BLUE, colours.YELLOW)

    def look(self, cell):
        return self.rules.field[cell]

    def played(self, move):
        super().played(move)
        if self.rules.ate:
            self.sound.play("40 C6 E6 G6")


GAME = Game(Snake, SnakeView, tick_ms=150, highest_wins=True, help="Eat, but not your tail.")
