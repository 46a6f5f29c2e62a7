"""Bat and ball, for two players or against the console. The first to seven points wins."""

from firmware.action import FIRST, FRIEND, SECOND, SOLO, A, ActionGame, World

WIDTH, HEIGHT = 32, 16
BAT = 4  # Pixels long.
WINNING_POINTS = 7
# Places and speeds are in sixteenths of a pixel: whole numbers come out alike on every machine.
FINE = 16
BAT_SPEED, ROBOT_SPEED = 9, 4
SERVE_SPEED, TOP_SPEED = 5, 15
LOWEST_BAT, LOWEST_BALL = (HEIGHT - BAT) * FINE, HEIGHT * FINE - 1
BAT_COLUMNS = (WIDTH - 1, 0)  # The first player is on the right, as the arrow keys are.
TUNE = (
    "140 C3 . G3 . C4 . G3 . A2 . E3 . A3 . E3 . F2 . C3 . F3 . A3 . G2 . D3 . G3 A3 B3 . "
    "C3 . G3 . E4 . C4 . A2 . E3 . C4 . A3 . F3 . A3 . G3 . B3 . C4 . G3 . C3- . ."
)


class Rally(World):
    def start(self):
        self.bats = [LOWEST_BAT // 2, LOWEST_BAT // 2]  # Where each one's top is.
        self.points = [0, 0]
        self.hand_ball_to(0)
        self.music = TUNE

    def hand_ball_to(self, player):
        self.server = player
        self.waiting = 100  # Ticks until it serves itself.
        self.dx = SERVE_SPEED if player else -SERVE_SPEED
        self.dy = self.random(9) - 4
        self.hold_ball()

    def hold_ball(self):
        self.x = (1 if self.server else WIDTH - 2) * FINE + FINE // 2
        self.y = self.bats[self.server] + BAT * FINE // 2

    def update(self, first, second=None):
        """With one player there is no second pad, and the console takes that bat."""
        self.move_bat(0, first.dy * BAT_SPEED)
        self.move_bat(1, second.dy * BAT_SPEED if second else self.robot_step())
        if self.waiting:
            pad = second if self.server else first
            self.waiting = 0 if pad and pad.pressed(A) else self.waiting - 1
            self.hold_ball()
        else:
            self.move_ball()

    def move_bat(self, player, step):
        self.bats[player] = max(0, min(self.bats[player] + step, LOWEST_BAT))

    def robot_step(self):
        """It follows the ball only in its own half, so a steep shot can beat it."""
        coming = self.dx < 0 and self.x < WIDTH * FINE // 2
        goal = self.y if coming else HEIGHT * FINE // 2
        return max(-ROBOT_SPEED, min(goal - self.bats[1] - BAT * FINE // 2, ROBOT_SPEED))

    def move_ball(self):
        self.x += self.dx
        self.y += self.dy
        if not 0 <= self.y <= LOWEST_BALL:
            self.y = max(0, min(self.y, LOWEST_BALL))
            self.dy = -self.dy
            self.sound("20 E5")
        player = 0 if self.dx > 0 else 1  # The one whose turn it is to hit.
        along = self.y // FINE - self.bats[player] // FINE
        if self.x // FINE == BAT_COLUMNS[player] and 0 <= along < BAT:
            self.hit(player)
        elif not 0 <= self.x < WIDTH * FINE:
            self.win_point(1 - player)

    def hit(self, player):
        """Each hit is faster, and the bat's ends send the ball off more steeply."""
        speed = min(abs(self.dx) + 1, TOP_SPEED)
        self.dx = speed if player else -speed
        off_centre = self.y - self.bats[player] - BAT * FINE // 2
        self.dy = off_centre // 4 + self.random(3) - 1
        self.sound("20 C6 G6" if player else "20 G5 C6")

    def win_point(self, player):
        self.points[player] += 1
        self.sound("60 G5 E5 C5-")
        self.hand_ball_to(1 - player)
        if self.points[player] == WINNING_POINTS:
            self.result = SECOND if player else FIRST

    def draw(self, screen):
        for y in range(0, HEIGHT, 4):
            screen.fill(WIDTH // 2 - 1, y + 1, 2, 2, "d")
        for player in 0, 1:
            screen.fill(BAT_COLUMNS[player], self.bats[player] // FINE, 1, BAT, "XO"[player])
        screen.pixel(self.x // FINE, self.y // FINE, "w")
        if self.waiting:
            screen.text(WIDTH // 2 + 4, 1, self.points[0], "X")
            screen.text(WIDTH // 2 - 7, 1, self.points[1], "O")


GAME = ActionGame(
    Rally,
    size=(WIDTH, HEIGHT),
    tick_ms=20,
    modes=(SOLO, FRIEND),
    help="Up and down move your bat, and [A] serves.\nThe first to seven wins.\n"
    "On a keyboard, the second player has W, S and F.",
)
