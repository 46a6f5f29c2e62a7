from firmware.action import A, ActionGame, Sprite, World

HERO = Sprite("hero.png", frames=3)
SHEET = Sprite("GGGG gggg .yy.\nooko gggg yyyy\noooo dddd .yy.")
SOLID = {"#": SHEET.frame(0), "=": SHEET.frame(1)}
COINS = {"o": SHEET.frame(2)}
LEVEL = [
    "=..............................=",
    "=...........o.o................=",
    "=..........=====.......o.......=",
    "=..............................=",
    "=......o..............===......=",
    "=..............................=",
    "=...........o.....o........o...=",
    "################################",
]


class Hop(World):
    def start(self):
        self.level = [list(row) for row in LEVEL]
        self.x, self.y, self.fall, self.score = 8, 4, 0, 0

    def update(self, pad):
        if not HERO.touches(self.x + pad.dx, self.y, self.level, SOLID):
            self.x += pad.dx
        step = -1 if self.fall < 0 else 1
        if HERO.touches(self.x, self.y + step, self.level, SOLID):
            self.fall = -12 if step > 0 and pad.pressed(A) else 0
        else:
            self.y, self.fall = self.y + step, self.fall + 1
        if coin := HERO.touches(self.x, self.y, self.level, COINS):
            self.level[coin[1]][coin[0]] = "."
            self.score += 1

    def draw(self, screen):
        screen.clear("s")
        screen.camera(self.x - 16, self.y - 6, within=(128, 24))
        screen.tiles(self.level, 0, 0, SOLID)
        screen.tiles(self.level, 0, 0, COINS)
        screen.sprite(HERO.frame(self.x // 2).flip_x(self.fall < 0), self.x, self.y)
        screen.camera()
        screen.text(6, 1, self.score, "w")


GAME = ActionGame(Hop, size=(41, 20), colours={"s": (20, 30, 90)})
