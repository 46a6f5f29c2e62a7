"""Paints a frame as round, glowing LEDs. It needs no display."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from math import exp, hypot, sqrt
from typing import Protocol

import pygame
from PIL import Image, ImageChops

from simulator.drawing import Rgb

BOARD: Rgb = (7, 7, 9)  # Between the LEDs.
_UNLIT: Rgb = (11, 11, 12)  # What a dark LED's lens adds to that.
_RADIUS = 0.37  # In pitches, as are all distances here.
_SPAN = 3  # An LED's light reaches the cells around it and no further.


class Face(Protocol):
    """What a panel looks like. A Profile is one."""

    @property
    def width(self) -> int: ...

    @property
    def height(self) -> int: ...

    def as_lit(self, colour: int) -> int: ...


class Leds:
    """`surface` shows the last frame drawn, at `scale` pixels to an LED."""

    def __init__(self, profile: Face, scale: int) -> None:
        self.scale = scale
        self.surface = pygame.Surface((profile.width * scale, profile.height * scale), depth=32)
        self._profile = profile
        self._dark = self.surface.copy()
        self._dark.fill(BOARD)
        lens = _surface(_tinted(_masks(scale)[0], _UNLIT))
        self._places = [
            ((x - 1) * scale, (y - 1) * scale)
            for y in range(profile.height)
            for x in range(profile.width)
        ]
        self._dark.fblits([(lens, place) for place in self._places], pygame.BLEND_RGB_ADD)
        self._pixels = b""
        self._palette: tuple[int, ...] = ()
        self._lights: list[pygame.Surface | None] = []

    def draw(self, pixels: bytes, palette: Sequence[int]) -> list[pygame.Rect]:
        """Repaint what differs from the last frame, and return those parts of the surface."""
        if tuple(palette) != self._palette:
            self._palette, self._pixels = tuple(palette), b""
            lit = [self._profile.as_lit(colour) for colour in palette]
            self._lights = [_light(colour, self.scale) if colour else None for colour in lit]
            self._lights += [None] * (256 - len(lit))
        whole = pygame.Rect(0, 0, self._profile.width, self._profile.height)
        changes = list(_changes(self._pixels, pixels, whole.width)) if self._pixels else [whole]
        self._pixels = pixels
        return [self._repaint(cells.inflate(2, 2).clip(whole), whole) for cells in changes]

    def _repaint(self, cells: pygame.Rect, whole: pygame.Rect) -> pygame.Rect:
        area = pygame.Rect([side * self.scale for side in cells])
        near = cells.inflate(2, 2).clip(whole)
        lights, sprites = self._lights, []
        for y in range(near.top, near.bottom):
            row = slice(y * whole.width + near.left, y * whole.width + near.right)
            sprites += [
                (light, place)
                for index, place in zip(self._pixels[row], self._places[row], strict=True)
                if (light := lights[index]) is not None
            ]
        self.surface.set_clip(area)
        self.surface.blit(self._dark, area, area)
        self.surface.fblits(sprites, pygame.BLEND_RGB_ADD)
        self.surface.set_clip(None)
        return area


def srgb(colour: int) -> Rgb:
    """The screen colour that is as bright as a 0xRRGGBB drive level, which is linear."""
    red, green, blue = (
        round(255 * (1.055 * (level / 255) ** (1 / 2.4) - 0.055)) if level else 0
        for level in colour.to_bytes(3)
    )
    return red, green, blue


def _changes(old: bytes, new: bytes, width: int) -> Iterator[pygame.Rect]:
    """A box round each run of changed rows."""
    box = None
    for y, start in enumerate(range(0, len(new), width)):
        before, after = old[start : start + width], new[start : start + width]
        if before != after:
            bits = int.from_bytes(before, "little") ^ int.from_bytes(after, "little")
            left, right = ((bits & -bits).bit_length() - 1) // 8, (bits.bit_length() + 7) // 8
            row = pygame.Rect(left, y, right - left, 1)
            box = box.union(row) if box else row
        elif box and y > box.bottom + 2:  # Nearer than that, two boxes would repaint the same rows.
            yield box
            box = None
    if box:
        yield box


@lru_cache(maxsize=128)
def _light(colour: int, scale: int) -> pygame.Surface:
    """What one lit LED adds to the dark panel."""
    lens, halo, die = _masks(scale)
    red, green, blue = colour.to_bytes(3)
    # The halo and the white-hot die follow the light itself, so dim LEDs stay crisp.
    light = ImageChops.add(_tinted(lens, srgb(colour)), _tinted(halo, (red, green, blue)))
    light = ImageChops.add(light, _tinted(die, (max(red, green, blue),) * 3))
    return _surface(ImageChops.subtract(light, _tinted(lens, _UNLIT)))


@lru_cache(maxsize=4)
def _masks(scale: int) -> tuple[Image.Image, Image.Image, Image.Image]:
    """The lens, the halo round it and the die within it."""
    size = _SPAN * scale
    offsets = [(index + 0.5) / scale - _SPAN / 2 for index in range(size)]
    distances = [hypot(x, y) for y in offsets for x in offsets]
    radius = max(_RADIUS, 1 / scale)  # A few pixels cannot be round, but can be bright.

    def mask(strength: Callable[[float], float]) -> Image.Image:
        return Image.frombytes("L", (size, size), bytes(int(255 * strength(d)) for d in distances))

    def lens(distance: float) -> float:
        cover = min(max((radius - distance) * scale + 0.5, 0), 1) if distance < 0.6 else 0
        return cover * (1 - 0.16 * (distance / radius) ** 2)

    def halo(distance: float) -> float:
        fade = max(1 - distance / (_SPAN / 2), 0)
        return (0.2 * fade * sqrt(fade) + 0.5 * fade**7) * (1 - lens(distance))

    return mask(lens), mask(halo), mask(lambda distance: 0.3 * exp(-((distance / 0.17) ** 2)))


def _tinted(mask: Image.Image, colour: Rgb) -> Image.Image:
    return ImageChops.multiply(mask.convert("RGB"), Image.new("RGB", mask.size, colour))


def _surface(image: Image.Image) -> pygame.Surface:
    """In the panel's own pixel format, which pygame adds with vector instructions."""
    surface = pygame.Surface(image.size, depth=32)
    surface.blit(pygame.image.frombytes(image.tobytes(), image.size, "RGB"))
    return surface
