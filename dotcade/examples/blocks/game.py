"""Falling blocks: fill a row to clear it. Every ten rows, they fall faster."""

from firmware.action import DOWN, LOST, UP, A, ActionGame, World

WIDTH, HEIGHT = 10, 16  # Of the well.
EMPTY_ROW = "." * WIDTH
# A piece is a colour, the size of the square that it turns in, and its four cells there.
PIECES = (
    ("c", 4, ((0, 1), (1, 1), (2, 1), (3, 1))),
    ("y", 2, ((0, 0), (1, 0), (0, 1), (1, 1))),
    ("v", 3, ((1, 0), (0, 1), (1, 1), (2, 1))),
    ("G", 3, ((1, 0), (2, 0), (0, 1), (1, 1))),
    ("r", 3, ((0, 0), (1, 0), (1, 1), (2, 1))),
    ("b", 3, ((0, 0), (0, 1), (1, 1), (2, 1))),
    ("o", 3, ((2, 0), (0, 1), (1, 1), (2, 1))),
)
POINTS = (0, 10, 30, 50, 80)  # For clearing this many rows at once.
FALL_TICKS = (20, 16, 13, 10, 8, 6, 5, 4, 3, 2)  # For each of ten levels.
TUNE = (
    "160 D4 A4 D5 A4 F4 A4 C5- A#3 F4 A#4 F4 D4 F4 A4- C4 G4 C5 G4 E4 G4 A#4- A3 E4 A4 C#5 E5- A4- "
    "F5- E5 D5 A4- D5- D5- C5 A#4 F4- A#4- G4 A#4 D5 G5 F5 E5 D5 C#5 D5- A4- D4- . ."
)


class Blocks(World):
    ticks = score = rows = 0

    def start(self):
        self.well = [EMPTY_ROW] * HEIGHT  # A letter for each block that has landed.
        self.flashing = 0  # Ticks until the full rows go.
        self.sliding = 0  # Ticks for which left or right has been held.
        self.bag, self.music = [], TUNE
        self.coming = self.pick()
        self.bring_piece()

    def pick(self):
        """Every piece comes once before any comes again."""
        self.bag = self.bag or list(PIECES)
        return self.bag.pop(self.random(len(self.bag)))

    def bring_piece(self):
        self.colour, self.size, self.cells = self.coming
        self.coming = self.pick()
        self.x, self.y, self.waited = (WIDTH - self.size) // 2, 0, 0
        if not self.fits(self.cells, self.x, self.y):
            self.result = LOST

    def fits(self, cells, left, top):
        for x, y in cells:
            inside = 0 <= left + x < WIDTH and top + y < HEIGHT
            if not inside or self.well[top + y][left + x] != ".":
                return False
        return True

    def lowest(self):
        """Where the piece would land."""
        y = self.y
        while self.fits(self.cells, self.x, y + 1):
            y += 1
        return y

    def update(self, pad):
        self.ticks += 1
        if self.flashing:
            self.flashing -= 1
            if not self.flashing:
                self.clear_rows()
            return
        # A tap moves it one step, and holding on keeps it moving.
        self.sliding = self.sliding + 1 if pad.dx else 0
        if self.sliding == 1 or self.sliding > 5:
            self.move(self.cells, pad.dx)
        if pad.pressed(A):
            self.turn()
        self.waited += 1
        if pad.pressed(UP):
            self.y = self.lowest()
            self.land()
        elif pad.down(DOWN) or self.waited >= FALL_TICKS[min(self.rows // 10, 9)]:
            self.fall()

    def move(self, cells, dx):
        fits = self.fits(cells, self.x + dx, self.y)
        if fits:
            self.cells, self.x = cells, self.x + dx
        return fits

    def turn(self):
        turned = [(self.size - 1 - y, x) for x, y in self.cells]
        for nudge in (0, -1, 1, -2, 2):  # Away from a wall, if it must.
            if self.move(turned, nudge):
                self.sound("20 A6")
                return

    def fall(self):
        self.waited = 0
        if self.fits(self.cells, self.x, self.y + 1):
            self.y += 1
        else:
            self.land()

    def land(self):
        for x, y in self.cells:
            row = self.well[self.y + y]
            self.well[self.y + y] = row[: self.x + x] + self.colour + row[self.x + x + 1 :]
        if all("." in row for row in self.well):
            self.sound("20 G3 C3")
            self.bring_piece()
        else:
            self.sound("40 D5 F5 A5 D6 F6 A6")
            self.flashing = 8

    def clear_rows(self):
        kept = [row for row in self.well if "." in row]
        cleared = HEIGHT - len(kept)
        self.well = [EMPTY_ROW] * cleared + kept
        self.score += POINTS[cleared] * (1 + self.rows // 10)
        self.rows += cleared
        self.bring_piece()

    def draw(self, screen):
        screen.fill(0, 0, 1, HEIGHT, "g")
        screen.fill(WIDTH + 1, 0, 1, HEIGHT, "g")
        screen.tiles(self.well, 1, 0)
        screen.fill(WIDTH + 1, HEIGHT - self.rows % 10, 1, self.rows % 10, "p")
        if not screen.score_is_shown:  # Two digits fit beside the well, and more roll past.
            top = 4 if self.score < 100 else HEIGHT - self.ticks // 2 % 40
            for place, digit in enumerate(str(self.score)):
                screen.text(WIDTH + 3, top + 6 * place, digit, "w")
            screen.fill(WIDTH + 2, 0, 4, 3, "k")
        self.draw_piece(screen, self.coming[2], WIDTH + 2, 0, self.coming[0])
        if self.flashing:
            for y, row in enumerate(self.well):
                if "." not in row:
                    screen.fill(1, y, WIDTH, 1, "w" if self.flashing & 2 else "k")
        else:
            self.draw_piece(screen, self.cells, self.x + 1, self.lowest(), "d")
            self.draw_piece(screen, self.cells, self.x + 1, self.y, self.colour)

    def draw_piece(self, screen, cells, left, top, colour):
        for x, y in cells:
            screen.pixel(left + x, top + y, colour)


GAME = ActionGame(
    Blocks,
    size=(16, 16),
    colours={"v": (170, 70, 255)},
    help="Fill a row to clear it.\n[A] turns the piece.\nDown hurries it, and up drops it.",
)
