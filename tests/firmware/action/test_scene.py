"""What an action game draws, against a plain drawing of every pixel in every frame."""

import itertools
import random
from array import array
from contextlib import nullcontext

import pytest

from firmware.action import Sprite
from firmware.action.scene import Scene
from firmware.memory import modules, painting
from firmware.memory.lifetimes import OPPONENT
from firmware.ui.canvas import Canvas
from firmware.ui.font import Font
from hal.drivers.bitmap import BitmapDisplay
from hal.drivers.indexed import IndexedDisplay
from hal.framebuffer import Framebuffer
from tests.stand_ins.bitmaps import Bitmap
from tests.stand_ins.circuitpython import Machine

WIDTH, HEIGHT = 21, 13
MARGIN = 2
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
        self.ground, self.dots, self.seen, self.x, self.y = "k", [], [], 0, 0

    def camera(self, x, y):
        self.seen += [(i - self.x, j - self.y, ink) for i, j, ink in self.dots]
        self.dots, self.x, self.y = [], x, y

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
        self.camera(0, 0)
        picture = {(x, y): ink for x, y, ink in self.seen}
        for y in range(display.height):
            for x in range(display.width):
                at = (x - left) // scale, (y - top) // scale
                inside = 0 <= at[0] < WIDTH and 0 <= at[1] < HEIGHT
                yield INKS[picture.get(at, self.ground)] if inside else MARGIN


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
            ("tiles", list(map(list, rows(".#^"))), x, y, TILES, wraps),
            ("clear", ink),
            ("camera", x // 3, y // 3),
        ]
    )


def scene_on(display, left=0, top=0, scale=1):
    display.set_palette((0, 0x400000, 0x40, 0x404000))
    display.fill_rect(0, 0, display.width, display.height, MARGIN)
    canvas = Canvas(display)
    canvas.font = FONT
    scene = Scene(canvas, WIDTH, HEIGHT)
    scene._place(left, top, scale, INKS)
    return scene


class Rectangles(Framebuffer):
    """As a maker's driver that draws straight into its part."""

    blitters, has_pixels = ("hal.drivers.bitmap_blitter", "hal.blitter"), False


class WideInks(BitmapDisplay):
    """As a HUB75 panel's. One of its inks is what a clear pixel would otherwise be."""

    def __init__(self, width, height):
        super().__init__(width, height, memoryview(array("H", [0] * (width * height))))

    def set_palette(self, colours):
        self.inks = [0, 255, 0xF800, 254]

    def snapshot(self):
        return bytes(map(self.inks.index, self.pixels))


@pytest.fixture(params=["slices", "bitmaptools", "bitmaptools in a worn heap"])
def way(request, monkeypatch):
    with nullcontext() if request.param == "slices" else Machine("raspberry_pi_pico").running():
        monkeypatch.setattr(Bitmap, "largest", 1 << 20)
        yield request.param
    modules.end(OPPONENT)


@pytest.mark.sampled(every=5)
@pytest.mark.parametrize("kind", [IndexedDisplay, WideInks, Rectangles])
@pytest.mark.parametrize("place", [(0, 0, 1, 21), (5, 3, 1, 44), (2, 1, 2, 47)])
def test_every_way_of_painting_gives_the_plain_picture(way, kind, place):
    *place, width = place
    display, chance, calls = kind(width, 28), random.Random(str(place)), []
    Bitmap.largest = 140 if "worn" in way else Bitmap.largest
    scene = scene_on(display, *place)
    assert ("bitmap" in type(scene._blitter).__module__) == (way != "slices")
    assert (getattr(scene._blitter, "_rows", HEIGHT) < HEIGHT) == ("worn" in way)
    Bitmap.largest = 1 << 20
    for _ in range(30):
        at = chance.randrange(len(calls) + 1)
        calls[at : at + chance.randrange(2) + len(calls) // 9] = [any_call(chance)]
        plain, whole = Plain(), False
        for name, *given in calls:
            getattr(plain, name)(*given)
        while not whole:
            for name, *given in calls:
                given = [SPRITES[given[0]], *given[1:]] if name == "sprite" else given
                getattr(scene, name)(*given)
            whole = scene._finish()
        assert list(display.snapshot()) == list(plain.pixels(display, *place))


def test_what_lies_far_outside_is_not_drawn(way):
    display = IndexedDisplay(WIDTH, HEIGHT)
    scene = scene_on(display)
    for x, y in itertools.permutations((0, 10**12, -(10**12)), 2):
        scene.sprite(SPRITES[0], x, y)
        scene.fill(x, y, 5, 5, "r")
        scene.text(x, y, 1, "r")
        scene.tiles(["##"], x, y, TILES)
    scene._finish()
    assert not any(display.pixels)


@pytest.mark.parametrize(("left", "rows"), [(None, 26), (30_000, 26), (15_200, 13), (9000, 7)])
def test_a_full_heap_is_left_room_to_save(way, monkeypatch, left, rows):
    monkeypatch.setattr(painting, "free", lambda: left)
    scene = scene_on(WideInks(44, 28), scale=2)
    assert getattr(scene._blitter, "_rows", rows) == rows


def test_a_board_does_not_show_the_same_picture_again(way):
    scene, shown = scene_on(IndexedDisplay(WIDTH, HEIGHT)), []
    for x in 0, 0, 1:
        scene._canvas.changed = False
        scene.pixel(x, 0, "r")
        scene._finish()
        shown.append(scene._canvas.changed)
    assert shown == [True, way == "slices", True]


def test_the_camera_keeps_within_a_level_and_starts_each_frame_at_the_corner():
    display = Framebuffer(WIDTH, HEIGHT)
    scene = scene_on(display)
    scene.camera(500, -5, within=(40, HEIGHT))
    scene.pixel(39, 0, "r")
    scene._finish()
    assert display.pixels.index(1) == WIDTH - 1
    scene.pixel(3, 0, "r")
    scene._finish()
    assert display.pixels.index(1) == 3


def test_a_map_may_have_any_letters_and_its_tiles_may_change_in_place():
    display, tiles = Framebuffer(WIDTH, HEIGHT), {}
    scene = scene_on(display)
    for ink in "rb":
        tiles["█"] = tiles[7] = Sprite(ink)
        scene.tiles([".█", [7, 0]], 0, 0, tiles)
        scene._finish()
    assert [list(row[:2]) for row in display.rows()][:2] == [[0, 2], [2, 0]]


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


@pytest.mark.parametrize("wraps", [False, True])
@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize("tiles", [TILES, {"^": TILES["^"]}, None])
def test_a_sprite_touches_the_first_tile_that_it_would_cover(wraps, exact, tiles):
    rows, (across, down) = ["..#.", "....", "^..#"], (3, 2) if tiles else (1, 1)

    def dots(art, x, y):
        return {dot[:2] for dot in dots_of(art if exact else art.replace(".", "r"), x, y)}

    cells = itertools.product(*(range(-5, 17) if wraps else range(count) for count in (3, 4)))
    solid = [
        ((i % 4, j % 3), dots(TILE_ARTS[letter] if tiles else "r", i * across, j * down))
        for j, i in cells
        if (letter := rows[j % 3][i % 4]) in (tiles or TILES)
    ]
    for x, y in itertools.product(range(-4, 14), range(-4, 8)):
        own = dots(ARTS[0], x, y)
        first = next((cell for cell, theirs in solid if own & theirs), None)
        assert SPRITES[0].touches(x, y, rows, tiles, wraps, exact) == first


@pytest.mark.parametrize("art", ["rr\nr", "r r\nr", "", None, "é"])
def test_ragged_art_is_refused(art):
    with pytest.raises(ValueError, match=r"[Ss]prite"):
        Sprite(art)
