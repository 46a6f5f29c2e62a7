"""Smooth shapes and text for the case."""

from functools import lru_cache

import pygame

Rgb = tuple[int, int, int]

BRIGHT: Rgb = (236, 238, 243)
MUTED: Rgb = (158, 163, 176)
ACCENT: Rgb = (255, 160, 40)
_FINE = 4  # Shapes are drawn this many times too large, and then shrunk.


def text(words: str, size: int, colour: Rgb, width: int = 0) -> pygame.Surface:
    """Wrapped, if a `width` is given."""
    printable = "".join(c if c.isprintable() or c == "\n" else "?" for c in words)
    return _font(size).render(printable, True, colour, wraplength=width)


def shortened(words: str, size: int, width: int) -> str:
    """With as much cut from the middle as it takes to fit."""
    keep, short = min(len(words) // 2, width // 4), words
    while keep and text(short, size, BRIGHT).width > width:
        keep -= 1
        short = f"{words[:keep]}…{words[len(words) - keep :]}"
    return short


def put(surface: pygame.Surface, item: pygame.Surface, **place: object) -> pygame.Rect:
    return surface.blit(item, item.get_rect(**place))


def slab(surface: pygame.Surface, rect: pygame.Rect, radius: int, colour: Rgb) -> None:
    """A rectangle with round corners, which may be as round as a disc."""
    disc = _disc(radius, colour)
    for corner in ("topleft", "topright", "bottomleft", "bottomright"):
        put(surface, disc, **{corner: getattr(rect, corner)})
    surface.fill(colour, rect.inflate(-2 * radius, 0))
    surface.fill(colour, rect.inflate(0, -2 * radius))


def arrow(quarter_turns: int, size: int, colour: Rgb) -> pygame.Surface:
    """It points up before it is turned anticlockwise."""
    side = size * _FINE
    large = _clear(side, colour)
    pygame.draw.polygon(
        large, colour, [(side / 2, side / 8), (side, side * 7 / 8), (0, side * 7 / 8)]
    )
    large = pygame.transform.rotate(large, 90 * quarter_turns)
    return pygame.transform.smoothscale(large, (size, size))


def shade(colour: Rgb, factor: float) -> Rgb:
    red, green, blue = (min(round(channel * factor), 255) for channel in colour)
    return red, green, blue


@lru_cache(maxsize=128)
def _disc(radius: int, colour: Rgb) -> pygame.Surface:
    large = _clear(2 * radius * _FINE, colour)
    pygame.draw.circle(large, colour, large.get_rect().center, radius * _FINE)
    return pygame.transform.smoothscale(large, (2 * radius, 2 * radius))


def _clear(side: int, colour: Rgb) -> pygame.Surface:
    surface = pygame.Surface((side, side), pygame.SRCALPHA)
    surface.fill((*colour, 0))
    return surface


@lru_cache
def _font(size: int) -> pygame.font.Font:
    """pygame's own, which has Cyrillic and Greek for file names."""
    pygame.font.init()
    return pygame.font.Font(None, size)
