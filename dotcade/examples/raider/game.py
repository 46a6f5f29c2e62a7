"""A shooter: fly through a cave that never ends, while its raiders come faster and faster."""

from firmware.action import LOST, A, ActionGame, B, Sprite, World

WIDTH, HEIGHT = 64, 32
SHIP = Sprite("""
    .cc..... .cc.....
    occww... yccww...
    .bcccccw obcccccw
    .bb..... .bb.....
""")
RAIDER = Sprite("""
    .pppp. p.pp.p
    pwppwp pwppwp
    pppppp .pppp.
    p.pp.p .p..p.
""")
BLAST = Sprite("""
    ...... ..oo.. r....r
    ..yy.. .y..y. ..r...
    ..ww.. .y..y. ...r..
    ...... ..oo.. r....r
""")
SHOT = Sprite("yw")
ROCK = Sprite("mmmm\nmnmm\nmmmn\nnmmm")
PEAK = Sprite(".m..\n.mm.\nmmm.\nmnmm")
TILES = {"#": ROCK, "^": PEAK, "v": PEAK.flip_y()}
CAVE = (
    "..........v...v#v.........vv..........v##v......",
    "...............v.......................vv.......",
    "................................................",
    "................................................",
    "................................................",
    "................................................",
    "......................^.........^...............",
    "^^....^^.....^.....^^###^.....^^#^....^......^^#",
)
TUNE = (
    "120 E3 E3 E4 E3 G3 E3 D4 B3 C3 C3 C4 C3 E3 C3 B3 G3 D3 D3 D4 D3 F#3 D3 C4 A3 "
    "B2 B2 B3 B2 D#4- F#4- E4- B4- G4 F#4 E4- C5- G4- E4 D4 C4- A4 F#4 D4 F#4 B4- D#4-"
)


class Raider(World):
    def start(self):
        self.x, self.y = 4, 14
        self.ticks = self.score = self.reloading = self.next_raider = 0
        self.lives, self.bombs = 3, 2
        self.shield = 48  # Ticks for which nothing can hurt the ship.
        self.shots, self.raiders, self.blasts = [], [], []  # Each is [x, y, age].
        self.music = TUNE

    def update(self, pad):
        self.ticks += 1
        self.x = max(0, min(self.x + pad.dx, WIDTH - SHIP.width))
        self.y = max(0, min(self.y + pad.dy, HEIGHT - SHIP.height))
        self.reloading -= 1
        if pad.down(A) and self.reloading <= 0:
            self.reloading = 6
            self.shots.append([self.x + SHIP.width, self.y + 2, 0])
            self.sound("20 B6 E6")
        if pad.pressed(B) and self.bombs:
            self.bombs -= 1
            while self.raiders:
                self.destroy(self.raiders[0])
            self.sound("sunk")
        if self.ticks >= self.next_raider and len(self.raiders) < 6:
            self.next_raider = self.ticks + max(40 - self.ticks // 100, 10)
            self.raiders.append([WIDTH, 4 + self.random(16), 0])
        self.move_all()
        self.collide()

    def move_all(self):
        for shot in self.shots:
            shot[0] += 3
        for raider in self.raiders:
            raider[0] -= 1
            raider[2] += 1
            if raider[2] % 2:  # It weaves: eight ticks down, eight up.
                raider[1] += -1 if raider[2] // 8 % 2 else 1
        for blast in self.blasts:
            blast[2] += 1
        self.shots = [shot for shot in self.shots if shot[0] < WIDTH]
        self.raiders = [raider for raider in self.raiders if raider[0] > -RAIDER.width]
        self.blasts = [blast for blast in self.blasts if blast[2] < 3 * BLAST.frames]

    def collide(self):
        along = self.x + self.ticks // 2  # The cave moves a pixel in two ticks.
        crashed = SHIP.touches(along, self.y, CAVE, TILES, wraps=True, exact=True)
        for raider in self.raiders[:]:
            crashed = crashed or SHIP.overlaps(self.x, self.y, RAIDER, raider[0], raider[1])
            for shot in self.shots:
                if SHOT.overlaps(shot[0], shot[1], RAIDER, raider[0], raider[1]):
                    self.shots.remove(shot)
                    self.destroy(raider)
                    break
        if self.shield:
            self.shield -= 1
        elif crashed:
            self.lives, self.shield = self.lives - 1, 48
            self.blasts.append([self.x, self.y, 0])
            self.sound("hit")
            if not self.lives:
                self.result = LOST

    def destroy(self, raider):
        self.raiders.remove(raider)
        self.blasts.append([raider[0], raider[1], 0])
        self.score += 1
        self.sound("20 D4 A3 D3")
        if self.score % 25 == 0:
            self.bombs = min(self.bombs + 1, 3)

    def draw(self, screen):
        screen.tiles(CAVE, -(self.ticks // 2), 0, TILES, wraps=True)
        screen.text(1, 1, self.score, "w")
        for life in range(self.lives):
            screen.fill(WIDTH - 3 - 3 * life, 1, 2, 1, "c")
        for bomb in range(self.bombs):
            screen.fill(WIDTH - 3 - 3 * bomb, 3, 2, 1, "o")
        for x, y, age in self.raiders:
            screen.sprite(RAIDER.frame(age // 4), x, y)
        for x, y, _ in self.shots:
            screen.sprite(SHOT, x, y)
        if self.shield % 4 < 2:
            screen.sprite(SHIP.frame(self.ticks // 2), self.x, self.y)
        for x, y, age in self.blasts:
            screen.sprite(BLAST.frame(age // 3), x, y)


GAME = ActionGame(
    Raider,
    size=(WIDTH, HEIGHT),
    uses_b=True,
    colours={"m": (170, 110, 60), "n": (110, 60, 40)},
    help="Hold [A] to fire, and keep off the rock.\n[B] drops a bomb.\n"
    "Every 25 raiders earn another.",
)
