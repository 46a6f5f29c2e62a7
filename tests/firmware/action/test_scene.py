"""What an action game draws, against a plain drawing of every pixel in every frame."""

import random

import pytest

from firmware.action import Sprite
from firmware.action.scene import Scene
from firmware.ui.canvas import Canvas
from firmware.ui.font import Font
from hal.drivers.indexed import IndexedDisplay
from hal.framebuffer import Framebuffer

WIDTH, HEIGHT = 21, 13
INKS = {"k": 0, "r": 1, "b": 2, "y": 3}
ARTS = ("r.b\n.y.\nkrr", "rrbb.yy.r" * 6 + "\n" + "b" * 54, "y\nr\n.\nb\nr")
TILE_ARTS = {"#": "rb.\nyyy", "^": ".b.\nb.b"}
SPRITES = [Sprite(art) for art in ARTS]
TILES = {letter: Sprite(art) for letter, art in TILE_ARTS.items()}
FONT = Font([("1?", ".# ##\n## .#\n.# #.\n.# ..\n.# #.")])


def dots_of(art, x, y):
    rows = enumerate(art.split("\n"))
    return [(x + i, y + j, ink) for j, row in rows for i, ink in enumerate(row) if ink != "."]


class Plain:
    """Takes the same calls, with each sprite's number in its place."""

    def __init__(self):
        self.ground, self.dots = "k", []

    def clear(self, colour):
        self.ground = colour

    def sprite(self, number, x, y):
        self.dots += dots_of(ARTS[number], x, y)

    def fill(self, x, y, width, height, colour):
        self.dots += dots_of("\n".join([colour * width] * height), x, y)

    def pixel(self, x, y, colour):
        self.dots.append((x, y, colour))

    def line(self, x, y, end_x, end_y, colour):
        for step in range(abs(end_x - x) + 1):  # Only diagonals come here.
            self.pixel(x + step * (1 if end_x > x else -1), y + step, colour)

    def text(self, x, y, text, colour):
        self.dots += dots_of(".#\n##\n.#\n.#\n.#".replace("#", colour), x, y)

    def tiles(self, rows, x, y, sprites=None, wraps=False):
        across, down = (3, 2) if sprites else (1, 1)
        for j in range(-30, 30) if wraps else range(len(rows)):
            for i in range(-30, 40) if wraps else range(len(rows[0])):
                letter = rows[j % len(rows)][i % len(rows[0])]
                art = TILE_ARTS.get(letter, ".") if sprites else letter
                self.dots += dots_of(art, x + i * across, y + j * down)

    def pixels(self, display, left, top, scale):
        picture = {(x, y): ink for x, y, ink in self.dots}
        for y in range(display.height):
            for x in range(display.width):
                at = (x - left) // scale, (y - top) // scale
                inside = 0 <= at[0] < WIDTH and 0 <= at[1] < HEIGHT
                yield INKS[picture.get(at, self.ground)] if inside else 0


def any_call(chance):
    x, y, ink = chance.randint(-6, WIDTH), chance.randint(-5, HEIGHT), chance.choice("krby")
    size, wraps = chance.randint(0, 7), chance.random() < 0.2

    def rows(letters):
        return ["".join(chance.choices(letters, k=5)) for _ in range(3)]

    return chance.choice(
        [
            ("sprite", chance.randrange(3), x, y),
            ("sprite", 0, x, y),
            ("fill", x, y, size, chance.randint(1, 6), ink),
            ("pixel", x, y, ink),
            ("line", x, y, x + size * chance.choice((-1, 1)), y + size, ink),
            ("text", x, y, 1, ink),
            ("tiles", rows("..#^"), x, y, TILES, wraps),
            ("tiles", rows("...rb"), x, y, None, wraps),
            ("clear", ink),
        ]
    )


def scene_on(display, left=0, top=0, scale=1):
    display.set_palette((0, 1, 2, 3))
    canvas = Canvas(display)
    canvas.font = FONT
    scene = Scene(canvas, WIDTH, HEIGHT)
    scene._place(left, top, scale, INKS)
    return scene


@pytest.mark.sampled(every=5)
@pytest.mark.parametrize("kind", [Framebuffer, IndexedDisplay])
@pytest.mark.parametrize("place", [(0, 0, 1), (5, 3, 1), (2, 1, 2)])
def test_repainting_what_changed_gives_the_whole_picture(kind, place):
    display, chance, calls = kind(46, 28), random.Random(str(place)), []
    scene = scene_on(display, *place)
    for _ in range(120):
        at = chance.randrange(len(calls) + 1)
        calls[at : at + chance.randrange(2) + len(calls) // 9] = [any_call(chance)]
        plain = Plain()
        for name, *given in calls:
            getattr(plain, name)(*given)
            getattr(scene, name)(*[SPRITES[given[0]], *given[1:]] if name == "sprite" else given)
        scene._finish()
        assert list(display.snapshot()) == list(plain.pixels(display, *place))


def test_only_what_a_moving_thing_touches_is_painted_again():
    display, painted = Framebuffer(WIDTH, HEIGHT), []
    display.plot = lambda at, offsets, colour: painted.append(at)
    scene = scene_on(display)
    for x in 0, 1:
        painted.clear()
        scene.tiles(["#" * 7] * 6, 0, 0, TILES)
        scene.pixel(x, 0, "k")
        scene._finish()
    assert 0 < len(set(painted)) <= 2  # Of 42 tiles.


def test_a_map_of_lists_may_change_in_place():
    display, rows = Framebuffer(WIDTH, HEIGHT), [list("r.")]
    scene = scene_on(display)
    for rows[0][1] in "by":
        scene.tiles(rows, 0, 0)
        scene._finish()
    assert list(display.pixels[:3]) == [1, 3, 0]


@pytest.mark.parametrize("end", [(9, 3), (3, 9), (-4, 1), (-1, -5), (10**9, 10**9 + 1)])
def test_a_line_has_a_pixel_for_each_step_between_its_ends(end):
    display = Framebuffer(WIDTH, HEIGHT)
    scene = scene_on(display)
    scene.line(5, 5, 5 + end[0] % 10**6, 5 + end[1] % 10**6, "k")
    scene.line(5.5, 5, 5 + end[0], 5 + end[1], "r")
    scene._finish()
    lit = {(at % WIDTH - 5, at // WIDTH - 5) for at, ink in enumerate(display.pixels) if ink}
    steps = max(map(abs, end))
    for x, y in lit:
        assert abs(x * end[1] - y * end[0]) <= steps / 2
    assert len(lit) == min(steps + 1, 8 if end[1] > 7 else 99)


def test_frames_and_flips():
    sprite, display = Sprite("rb. y..\n... ..."), Framebuffer(WIDTH, HEIGHT)
    scene = scene_on(display)
    scene.sprite(sprite.flip_x(), 0, 0)
    scene.sprite(sprite.flip_y().frame(3), 3, 0)
    scene._finish()
    assert [list(row[:5]) for row in display.rows()][:2] == [[0, 2, 1, 0, 0], [0, 0, 0, 3, 0]]
    assert sprite.flip_x().flip_x() is sprite.flip_x(False) is sprite.frame(2) is sprite


def test_sprites_overlap_where_they_share_a_pixel():
    for other in range(3):
        for x in range(-56, 5):
            for y in range(-6, 5):
                own = {dot[:2] for dot in dots_of(ARTS[0], 1, 1)}
                shared = own & {dot[:2] for dot in dots_of(ARTS[other], x, y)}
                assert SPRITES[0].overlaps(1, 1, SPRITES[other], x, y) == bool(shared)


@pytest.mark.parametrize("art", ["rr\nr", "r r\nr", "", None, "é"])
def test_ragged_art_is_refused(art):
    with pytest.raises(ValueError, match=r"[Ss]prite"):
        Sprite(art)
